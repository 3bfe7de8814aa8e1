#include "query/api/api.h"

#include "python/names.h"
#include "semantic/symbols/all_names.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"

bool api_owns(const struct api *api, const struct module *module) {
    /* An extension module such as _yaml stands beside its package. */
    return name_shares_top(module->name, api->package) ||
           (module->name[0] == '_' && module->origin == api->origin);
}

static bool counts_though_private(const struct api *api, const struct symbol *entry) {
    return api->has_private && entry->kind != KIND_CROSS_REF &&
           !name_is_special(str_from(entry->name)) &&
           !(entry->flags & (BINDING_SYNTHETIC | BINDING_GENERATED | BINDING_FOREIGN));
}

static struct api_name name_for(struct index *index, const char *path, const struct symbol *entry) {
    const struct symbol *definition = resolve_links(index, entry);
    return (struct api_name){path, definition,
                             definition ? definition->fullname : symbol_target(index, entry)};
}

/* What __all__ lists and mypy did not bind. A submodule has a place of its own. */
static void add_unbound(struct api *api, struct module *module, const char *path) {
    struct index *index = api->index;
    struct arena *arena = &index->arena;
    bool has_getattr = index_symbol(index, module, STR("__getattr__"));
    VEC_EACH (const char *, listed, all_names_of(index, module)->names) {
        if (index_symbol(index, module, str_from(*listed)))
            continue;
        struct api_name name = {arena_format(arena, "%s.%s", path, *listed), NULL,
                                arena_format(arena, "%s.%s", module->name, *listed),
                                .is_served = true};
        if (index_module(index, str_from(name.fullname)))
            continue;
        const struct symbol *starred = export_behind_stars(index, module, *listed);
        if (starred)
            name = name_for(index, name.path, starred);
        if ((starred || has_getattr) && map_add(&api->by_path, arena, str_from(name.path)))
            VEC_PUSH(arena, api->names, name);
    }
}

/* Adds a module's exports under `path`. A private module that is exported has no other place, so
 * its exports follow, once. */
static void add_exports(struct api *api, struct module *module, const char *path,
                        struct map *opened) {
    struct index *index = api->index;
    struct arena *arena = &index->arena;
    struct symbols table = symbol_table(index, module->symbol);
    bool is_unsure = false;
    VEC_EACH (const struct symbol *, entry, table) {
        if (!counts_though_private(api, *entry) && !export_is_deliberate(index, *entry)) {
            is_unsure |= export_is_unknown(index, *entry);
            continue;
        }
        struct api_name name =
            name_for(index, arena_format(arena, "%s.%s", path, (*entry)->name), *entry);
        const struct symbol *definition = name.definition;
        if (map_add(&api->by_path, arena, str_from(name.path)))
            VEC_PUSH(arena, api->names, name);
        if (definition && definition->kind == KIND_MODULE &&
            name_shares_top(name.fullname, api->package) &&
            name_has_private_part(name.fullname + strcspn(name.fullname, ".")) &&
            map_add(opened, arena, symbol_key(definition)))
            add_exports(api, definition->module, name.path, opened);
    }
    add_unbound(api, module, path);
    api->unsure_modules += is_unsure;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct api_name *)a)->path, ((const struct api_name *)b)->path);
}

static void prefer(struct map *best, struct arena *arena, struct str key, struct api_name *name) {
    const struct api_name *alternative = map_get(best, key);
    if (!alternative || export_path_is_better(name->definition, name->path, alternative->path))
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

struct api api_collect(struct index *index, const char *package, bool has_private) {
    struct modules modules = index_modules(index, package);
    struct api api = {index, package, modules.count ? modules.items[0]->origin : ORIGIN_PROJECT,
                      has_private};
    struct map opened = {0};
    VEC_EACH (struct module *, item, modules) {
        struct module *module = *item;
        const char *below = module->name + strlen(package);
        if (!module->is_checked || (!has_private && name_has_private_part(below)) ||
            name_is_special(str_from(name_last_part(below))))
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

const struct symbol *api_entry(struct index *index, const char *path) {
    struct str parent = name_parent(str_from(path));
    const struct module *module = index_module(index, parent);
    const struct symbol *holder =
        module || !parent.data ? NULL
                               : resolve(index, arena_cstr(&index->arena, parent)).definition;
    if (holder && holder->kind == KIND_MODULE)
        module = holder->module;
    return module ? index_symbol(index, module, str_from(name_last_part(path))) : NULL;
}

/* Whether two entries are alike to mypy, so that only a source that one side lacks could tell. */
static bool is_undecidable(struct index *index, const struct symbol *entry,
                           struct index *other_index, const struct symbol *other) {
    return other && !((entry->flags ^ other->flags) & (BINDING_EXPORTED | BINDING_HIDDEN)) &&
           written_matches_cache(index, entry->module) !=
               written_matches_cache(other_index, other->module);
}

/* mypy keeps no trace of a name that only __all__ has. */
static bool may_serve_unseen(struct index *index, const struct api_name *name) {
    const struct module *module = index_module(index, name_parent(str_from(name->fullname)));
    return module && !written_matches_cache(index, module) &&
           index_symbol(index, module, STR("__getattr__"));
}

/* A plain import mostly keeps a moved definition's path alive. Where it was `x as x` on the other
 * side, the re-export itself is what differs. */
static bool is_unmarked(struct index *index, const struct symbol *entry, struct index *other_index,
                        const struct symbol *other) {
    return other && written_place(other_index, other).flags & PLACE_REEXPORTED &&
           written_matches_cache(other_index, other->module) &&
           written_matches_cache(index, entry->module) && !export_is_deliberate(index, entry);
}

const struct api_name *api_find(const struct api *api, const char *path, const struct api *other) {
    struct index *index = api->index;
    const struct api_name *listed = map_get(&api->by_path, str_from(path));
    const struct symbol *entry = listed ? NULL : api_entry(index, path);
    const struct api_name *theirs =
        listed || entry ? NULL : map_get(&other->by_path, str_from(path));
    if (theirs && theirs->is_served && may_serve_unseen(index, theirs))
        return theirs;
    if (!entry)
        return listed;
    const struct symbol *twin = api_entry(other->index, path);
    if (is_unmarked(index, entry, other->index, twin) ||
        !(export_is_importable(index, entry) || is_undecidable(index, entry, other->index, twin)))
        return NULL;
    struct api_name *name = ARENA_NEW(&index->arena, struct api_name);
    *name = name_for(index, path, entry);
    return name;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const struct symbol *const *)a)->name,
                  (*(const struct symbol *const *)b)->name);
}

/* A class, and those of its ancestors whose members are listed with it and with no other class. */
static struct symbols providers_of(const struct api *api, const struct symbol *class,
                                   struct arena *scratch) {
    struct symbols providers = {0};
    struct map covered = {0};
    struct symbols ancestry = members_ancestry(api->index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        if (map_get(&covered, symbol_key(*ancestor)))
            continue;
        if (*ancestor != class && map_get(&api->preferred, symbol_key(*ancestor))) {
            struct symbols above = members_ancestry(api->index, *ancestor);
            VEC_EACH (const struct symbol *, other, above)
                map_add(&covered, scratch, symbol_key(*other));
        } else if (api_owns(api, (*ancestor)->module)) {
            VEC_PUSH(scratch, providers, *ancestor);
        }
    }
    return providers;
}

struct symbols api_members(const struct api *api, const struct symbol *class) {
    struct index *index = api->index;
    struct arena scratch = {0};
    struct symbols members = {0};
    struct map seen = {0};
    struct symbols providers = providers_of(api, class, &scratch);
    struct symbols ancestry = members_ancestry(index, class);
    for (size_t i = 0, done = 0; done < providers.count; i++) {
        bool provides = ancestry.items[i] == providers.items[done];
        done += provides;
        struct symbols table = symbol_table(index, ancestry.items[i]);
        VEC_EACH (const struct symbol *, entry, table)
            if (map_add(&seen, &scratch, str_from((*entry)->name)) && provides &&
                (member_is_public(index, *entry) || counts_though_private(api, *entry)))
                VEC_PUSH(&index->arena, members, *entry);
    }
    arena_release(&scratch);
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
