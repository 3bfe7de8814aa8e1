#include "plan/deleted.h"

#include "base/file.h"
#include "base/path.h"
#include "model/names.h"

#include <errno.h>

struct search {
    const char *base;
    struct arena *arena; /* for what is kept */
    struct arena scratch;
    struct map present; /* from a source's full path to the newest candidate that has it */
    struct map wanted;  /* from a file's name to the struct candidates that may be it */
};

static bool is_relative(const char *path) {
    bool has_drive = path[0] && path[1] == ':';
    return path[0] != '/' && !has_drive;
}

bool sources_start_at(const char *base, struct candidates candidates) {
    struct arena scratch = {0};
    struct buf text = {0};
    bool is_found = false;
    for (size_t i = 0; i < candidates.count && !is_found; i++) {
        const struct facts *facts = &candidates.items[i]->now;
        is_found = facts->path && is_relative(facts->path) && facts->source_facts.size > 0 &&
                   source_read(path_join(&scratch, base, facts->path), facts->source_facts,
                               &text) == SOURCE_CURRENT;
    }
    buf_release(&text);
    arena_release(&scratch);
    return is_found;
}

/* The path less the module's own part, after the Python version, whose folders are separate. */
static struct str root_of(const struct facts *facts, struct arena *arena) {
    struct str root = str_from(facts->path);
    size_t parts = name_part_count(facts->module) + name_is_init_file(path_name(facts->path));
    for (; parts > 0 && root.len; parts--) {
        root.len -= str_ends_with(root, STR("/"));
        root.len -= str_after_last(root, '/').len;
    }
    return str_from(
        arena_format(arena, "%s %.*s", facts->python_version, (int)root.len, root.data));
}

static bool is_copy_or_foreign(const char *name, struct folder_items items) {
    VEC_EACH (const struct folder_item, item, items)
        if (cstr_equal(item->name, "pyvenv.cfg") || cstr_equal(item->name, "conda-meta") ||
            (cstr_equal(name, "build") && cstr_starts_with(item->name, "lib")))
            return true;
    return false;
}

static void try_file(struct search *search, const char *relative, struct candidates seekers) {
    const char *path = path_join(&search->scratch, search->base, relative);
    const struct facts *owner = map_get(&search->present, str_from(path));
    struct buf text = {0};
    VEC_EACH (struct candidate *, seeker, seekers) {
        struct facts *facts = &(*seeker)->now;
        const char *ending = arena_format(&search->scratch, "/%s", facts->path);
        /* If mypy has since met the file under its full path, the module was moved there. */
        bool has_moved = owner && owner->data_mtime >= facts->data_mtime &&
                         cstr_equal(owner->python_version, facts->python_version);
        if (facts->source || has_moved || !cstr_ends_with(relative, ending) ||
            source_read(path, facts->source_facts, &text) != SOURCE_CURRENT)
            continue;
        facts->source = arena_strdup(search->arena, relative);
        facts->reason = NULL;
    }
    buf_release(&text);
}

static void search_folder(struct search *search, const char *relative) {
    struct arena listing = {0};
    struct folder_items items = {0};
    folder_list(&listing, path_join(&listing, search->base, relative), &items, &(struct error){0});
    if (relative[0] && is_copy_or_foreign(path_name(relative), items))
        items.count = 0;
    VEC_EACH (const struct folder_item, item, items) {
        if (item->name[0] == '.' || cstr_equal(item->name, "node_modules"))
            continue;
        const struct candidates *seekers = map_get(&search->wanted, str_from(item->name));
        if (seekers)
            try_file(search, path_join(&listing, relative, item->name), *seekers);
        if (item->is_folder)
            search_folder(search, path_join(&listing, relative, item->name));
    }
    arena_release(&listing);
}

static void want(struct search *search, struct candidate *candidate) {
    struct str name = str_from(path_name(candidate->now.path));
    struct candidates *seekers = map_get(&search->wanted, name);
    if (!seekers) {
        seekers = ARENA_NEW(&search->scratch, struct candidates);
        map_put(&search->wanted, &search->scratch, name, seekers);
    }
    VEC_PUSH(&search->scratch, *seekers, candidate);
}

static void note_present(struct search *search, const char *path, struct facts *facts) {
    const struct facts *other = map_get(&search->present, str_from(path));
    if (!other || other->data_mtime < facts->data_mtime)
        map_put(&search->present, &search->scratch, str_from(path), facts);
}

void mark_deleted(struct candidates candidates, const char *base, struct arena *arena) {
    struct search search = {base, arena};
    struct arena *scratch = &search.scratch;
    struct map living_roots = {0};
    struct candidates missing = {0};
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct facts *facts = &(*candidate)->now;
        if (!facts->module || !facts->path[0])
            continue;
        const char *path = path_join(scratch, base, facts->path);
        if (file_exists(path)) {
            map_add(&living_roots, scratch, root_of(facts, scratch));
            note_present(&search, path, facts);
        } else if (errno == ENOENT || errno == ENOTDIR) {
            VEC_PUSH(scratch, missing, *candidate);
        }
    }
    VEC_EACH (struct candidate *, candidate, missing) {
        struct facts *facts = &(*candidate)->now;
        if (!map_get(&living_roots, root_of(facts, scratch)))
            continue;
        facts->reason = "its source was deleted";
        if (is_relative(facts->path))
            want(&search, *candidate);
    }
    if (search.wanted.count)
        search_folder(&search, "");
    arena_release(scratch);
}
