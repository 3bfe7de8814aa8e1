#include "api/api.h"

#include "lookup/exports.h"
#include "lookup/members.h"
#include "lookup/resolve.h"
#include "model/names.h"

bool api_owns(const struct api *api, const struct module *module) {
    /* An extension module such as _yaml stands beside its package. */
    return name_shares_top(module->name, api->package) ||
           (module->name[0] == '_' && module->origin == api->origin);
}

/* Adds a module's exports under `path`. A private module that is exported has no other place, so
 * its exports follow, once. */
static void add_exports(struct api *api, const struct module *module, const char *path,
                        struct map *opened) {
    struct index *index = api->index;
    struct arena *arena = &index->arena;
    struct symbols table = symbol_table(index, module->symbol);
    VEC_EACH (const struct symbol *, entry, table) {
        if (!export_is_deliberate(index, *entry))
            continue;
        const struct symbol *definition = resolve_links(index, *entry);
        struct api_name name = {arena_format(arena, "%s.%s", path, (*entry)->name), definition,
                                definition ? definition->fullname : symbol_target(index, *entry)};
        if (map_add(&api->by_path, arena, str_from(name.path)))
            VEC_PUSH(arena, api->names, name);
        if (definition && definition->kind == KIND_MODULE &&
            name_shares_top(name.fullname, api->package) &&
            name_has_private_part(name.fullname + strcspn(name.fullname, ".")) &&
            map_add(opened, arena, symbol_key(definition)))
            add_exports(api, definition->module, name.path, opened);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct api_name *)a)->path, ((const struct api_name *)b)->path);
}

static void prefer(struct map *best, struct arena *arena, struct str key, struct api_name *name) {
    const struct api_name *rival = map_get(best, key);
    if (!rival || export_path_is_better(name->definition, name->path, rival->path))
        map_put(best, arena, key, name);
}

/* A definition that is exported under two different names has both listed. */
static struct str spelling_key(struct arena *arena, const struct api_name *name) {
    return str_from(arena_format(arena, "%lld %s", (long long)name->definition->id,
                                 name_last_part(name->path)));
}

static void choose_preferred(struct api *api) {
    struct arena *arena = &api->index->arena;
    struct map by_spelling = {0};
    VEC_EACH (struct api_name, name, api->names) {
        map_put(&api->by_path, arena, str_from(name->path), name);
        if (name->definition) {
            prefer(&by_spelling, arena, spelling_key(arena, name), name);
            prefer(&api->preferred, arena, symbol_key(name->definition), name);
        }
    }
    VEC_EACH (struct api_name, name, api->names)
        name->is_preferred =
            !name->definition || map_get(&by_spelling, spelling_key(arena, name)) == name;
}

struct api api_collect(struct index *index, const char *package) {
    struct modules modules = index_modules(index, package);
    struct api api = {index, package, modules.count ? modules.items[0]->origin : ORIGIN_PROJECT};
    struct map opened = {0};
    VEC_EACH (struct module *, item, modules) {
        const struct module *module = *item;
        const char *below = module->name + strlen(package);
        if (name_has_private_part(below) || name_is_special(str_from(name_last_part(below))))
            continue;
        /* Its package came first, and may have exported it, or a name that hides it. */
        if (*below && map_add(&api.by_path, &index->arena, str_from(module->name)))
            VEC_PUSH(&index->arena, api.names,
                     (struct api_name){module->name, module->symbol, module->name});
        add_exports(&api, module, module->name, &opened);
    }
    VEC_SORT(api.names, compare_paths);
    choose_preferred(&api);
    return api;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const struct symbol *const *)a)->name,
                  (*(const struct symbol *const *)b)->name);
}

struct symbols api_members(const struct api *api, const struct symbol *class) {
    struct index *index = api->index;
    struct symbols members = {0};
    struct map seen = {0};
    struct map covered = {0}; /* the ancestors whose members are listed with another class */
    struct symbols ancestors = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, item, ancestors) {
        const struct symbol *ancestor = *item;
        if (item != ancestors.items && map_get(&api->preferred, symbol_key(ancestor))) {
            struct cstr_vec above = symbol_ancestors(index, ancestor);
            VEC_EACH (const char *, name, above)
                map_add(&covered, &index->arena, str_from(*name));
        }
        if (!api_owns(api, ancestor->module) || map_get(&covered, str_from(ancestor->fullname)))
            continue;
        struct symbols table = symbol_table(index, ancestor);
        VEC_EACH (const struct symbol *, entry, table)
            if (member_is_public(*entry) &&
                map_add(&seen, &index->arena, str_from((*entry)->name)) &&
                (item == ancestors.items ||
                 symbol_equal(resolve_member(index, class, (*entry)->name), *entry)))
                VEC_PUSH(&index->arena, members, *entry);
    }
    VEC_SORT(members, compare_names);
    return members;
}

static void list_members(const struct api *api, const char *path, const struct symbol *class,
                         struct api_names *listing) {
    struct index *index = api->index;
    struct arena *arena = &index->arena;
    VEC_EACH (const struct dict_key, key, symbol_declaration(index, class)->keys)
        VEC_PUSH(arena, *listing,
                 (struct api_name){arena_format(arena, "%s.%s", path, key->name), class,
                                   arena_format(arena, "%s.%s", class->fullname, key->name), key,
                                   true});
    struct symbols members = api_members(api, class);
    VEC_EACH (const struct symbol *, entry, members) {
        const struct symbol *member = resolve_links(index, *entry);
        const char *member_path = arena_format(arena, "%s.%s", path, (*entry)->name);
        VEC_PUSH(arena, *listing,
                 (struct api_name){member_path, member,
                                   member ? member->fullname : symbol_target(index, *entry),
                                   .is_preferred = true});
        if (member && symbol_is_nested_class(member, class))
            list_members(api, member_path, member, listing);
    }
}

struct api_names api_listing(const struct api *api) {
    struct api_names listing = {0};
    VEC_EACH (const struct api_name, name, api->names) {
        const struct symbol *definition = name->definition;
        if (name->is_preferred)
            VEC_PUSH(&api->index->arena, listing, *name);
        if (definition && definition->kind == KIND_CLASS &&
            map_get(&api->preferred, symbol_key(definition)) == name)
            list_members(api, name->path, definition, &listing);
    }
    return listing;
}
