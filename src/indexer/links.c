#include "indexer/links.h"

struct link {
    uint64_t digest;
    int64_t id;
};

/* Returns whether it was new. */
static bool add_key(struct id_table *set, uint64_t key) {
    int64_t *place = id_table_place(set, key);
    bool is_new = !*place;
    *place = 1;
    return is_new;
}

static void end_version(struct links *links) {
    VEC_EACH (const struct link, link, links->targets)
        if (add_key(&links->plain, link->digest))
            VEC_PUSH(&links->arena, links->unexplained,
                     (struct resolved_link_target){links->python_version, link->id});
    links->targets.count = 0;
    id_table_release(&links->plain);
    id_table_release(&links->linked);
}

void links_add_module(struct links *links, const char *python_version, const char *module) {
    if (!cstr_equal(python_version, links->python_version))
        end_version(links);
    links->python_version = python_version;
    add_key(&links->plain, term_digest(str_from(module)));
}

void links_add_binding(struct links *links, const struct binding_row *row, int64_t target_id) {
    if (row->link_digest)
        add_key(&links->plain, row->link_digest);
    if (target_id && add_key(&links->linked, row->target.digest))
        VEC_PUSH(&links->arena, links->targets, (struct link){row->target.digest, target_id});
}

struct resolved_link_targets links_unexplained(struct links *links) {
    end_version(links);
    return links->unexplained;
}

void links_release(struct links *links) {
    id_table_release(&links->plain);
    id_table_release(&links->linked);
    arena_release(&links->arena);
}
