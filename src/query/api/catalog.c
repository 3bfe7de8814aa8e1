#include "query/api/catalog.h"

#include "semantic/typing/stub.h"

/* What a name is only said to equal, or NULL. A class is described under one of its names only. */
static const char *equal_of(const struct api *api, const struct api_name *name) {
    if (!name->definition)
        return name->fullname;
    const struct api_name *first = name->definition->kind == KIND_CLASS
                                       ? map_get(&api->preferred, symbol_key(name->definition))
                                       : NULL;
    return first && !cstr_equal(first->path, name->path) ? first->path : NULL;
}

static struct catalog_entry entry_for(const struct api *api, const struct api_name *name) {
    struct index *index = api->index;
    struct catalog_entry entry = {name->path, name->fullname,
                                  .is_member = !map_get(&api->by_path, str_from(name->path))};
    if (name->definition)
        entry.kind = kind_names[name->key ? KIND_ATTRIBUTE : name->definition->kind];
    const char *equal = equal_of(api, name);
    if (name->key)
        VEC_PUSH(&index->arena, entry.summaries, stub_key(index, name->key, name->path));
    else if (name->is_served)
        VEC_PUSH(&index->arena, entry.summaries,
                 arena_format(&index->arena, "%s  # from __getattr__", name->path));
    else if (equal || !name->definition)
        VEC_PUSH(&index->arena, entry.summaries,
                 arena_format(&index->arena, "%s = %s", name->path, equal ? equal : "..."));
    else
        entry.summaries = stub_summaries(index, name->definition, name->path);
    return entry;
}

struct catalog catalog_of(const struct api *api) {
    struct catalog catalog = {0};
    struct api_names listing = api_listing(api);
    VEC_EACH (const struct api_name, name, listing)
        VEC_PUSH(&api->index->arena, catalog, entry_for(api, name));
    return catalog;
}
