#include "indexer/rows/rows.h"

#include "base/hash.h"
#include "base/map.h"
#include "python/names.h"

enum {
    PRIORITY_FROM_IMPORT = 5,
    PRIORITY_LOW = 20,
    PRIORITY_TYPE_CHECKING = 25,
    PRIORITY_INDIRECT = 30,
};

static struct str dependency_at(const struct meta *meta, size_t position) {
    size_t found = meta->dependencies.count;
    return position < found ? meta->dependencies.items[position]
                            : meta->suppressed.items[position - found];
}

static int64_t item_or(struct int_list list, size_t position, int64_t otherwise) {
    return position < list.count ? list.items[position] : otherwise;
}

/* A key for "this module on this line". */
static int64_t mention_key(struct str module, int64_t line) {
    return (int64_t)hash_str((uint64_t)line, module);
}

/* mypy gives a parent package the priority of an import in a function. What tells the two apart is
 * that a parent is listed with the line of an import of something under it. */
static enum import_kind kind_of(struct str target, int64_t priority, int64_t line, bool is_parent) {
    if (priority == PRIORITY_FROM_IMPORT && line <= 1 && str_equal(target, STR("builtins")))
        return IMPORT_IMPLIED;
    if (priority < PRIORITY_LOW)
        return IMPORT_EAGER;
    if (is_parent)
        return IMPORT_IMPLIED;
    return priority == PRIORITY_TYPE_CHECKING ? IMPORT_TYPING : IMPORT_DEFERRED;
}

void rows_from_imports(const struct meta *meta, struct arena *arena, struct meta_rows *rows) {
    enum { MOST_PARENTS = 32 }; /* keeps the work linear whatever a name holds */
    struct arena scratch = {0};
    struct map parents = {0};
    struct map seen = {0};
    VEC(struct import_row) imports = {0};
    size_t count = meta->dependencies.count + meta->suppressed.count;
    for (size_t i = 0; i < count; i++) {
        struct str parent = name_parent(dependency_at(meta, i));
        if (item_or(meta->priorities, i, PRIORITY_FROM_IMPORT) == PRIORITY_INDIRECT)
            continue;
        for (int up = 0; parent.data && up < MOST_PARENTS; up++, parent = name_parent(parent)) {
            int64_t key = mention_key(parent, item_or(meta->lines, i, 0));
            map_add(&parents, &scratch, id_key(&key));
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct str target = dependency_at(meta, i);
        int64_t priority = item_or(meta->priorities, i, PRIORITY_FROM_IMPORT);
        int64_t line = item_or(meta->lines, i, 0);
        if (!target.data || priority == PRIORITY_INDIRECT)
            continue;
        int64_t key = mention_key(target, line);
        struct import_row row = {term_make(arena, target), line, i < meta->lines.count,
                                 i < meta->dependencies.count,
                                 kind_of(target, priority, line, map_get(&parents, id_key(&key)))};
        if (map_add(&seen, &scratch, id_key(&key)))
            VEC_PUSH(&scratch, imports, row);
    }
    /* Every module's imports are held at once, so they get no more room than they need. */
    rows->imports.items = ARENA_ARRAY(arena, struct import_row, imports.count);
    VEC_EACH (struct import_row, row, imports)
        rows->imports.items[rows->imports.count++] = *row;
    rows->cache_version = meta->cache_version;
    arena_release(&scratch);
}
