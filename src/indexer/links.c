#include "indexer/links.h"

struct link {
    uint64_t key;
    struct detour_target target;
};

/* Returns whether it was new. */
static bool add_key(struct id_table *set, uint64_t key) {
    int64_t *place = id_table_place(set, key);
    bool is_new = !*place;
    *place = 1;
    return is_new;
}

void links_add_module(struct links *links, const char *python_version, const char *module) {
    links->python_version = python_version;
    links->salt = term_digest(str_from(python_version));
    add_key(&links->plain, links->salt + term_digest(str_from(module)));
}

void links_add_binding(struct links *links, const struct binding_row *row, int64_t target_id) {
    if (row->link_digest)
        add_key(&links->plain, links->salt + row->link_digest);
    uint64_t key = links->salt + row->target.digest;
    if (target_id && add_key(&links->linked, key))
        VEC_PUSH(&links->arena, links->targets,
                 (struct link){key, {links->python_version, target_id}});
}

struct detour_targets links_unexplained(struct links *links) {
    struct detour_targets targets = {0};
    VEC_EACH (const struct link, link, links->targets)
        if (add_key(&links->plain, link->key))
            VEC_PUSH(&links->arena, targets, link->target);
    return targets;
}

void links_release(struct links *links) {
    id_table_release(&links->plain);
    id_table_release(&links->linked);
    arena_release(&links->arena);
}
