#include "semantic/symbols/exports.h"

#include "python/names.h"
#include "semantic/symbols/all_names.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "sql.h"

enum { MOST_NESTING = 1000 }; /* of modules that pass a name on with `*` */

struct exports {
    bool has_source;
    bool hides_imports; /* mypy marked those that are no re-exports, as for a stub or --strict */
    bool knows_stars;
    struct map starred; /* the public names of the modules that it imports `*` from */
};

static bool is_deliberate(struct index *index, const struct symbol *entry, int nesting);

/* Classes that mypy makes up are hidden too, and a submodule may be. Neither says anything. */
static bool is_hidden_import(struct index *index, const struct symbol *entry) {
    return entry->kind == KIND_CROSS_REF && entry->flags & BINDING_HIDDEN &&
           !cstr_equal(symbol_target(index, entry), entry->fullname);
}

static struct exports *exports_of(struct index *index, struct module *module) {
    if (module->exports)
        return module->exports;
    struct exports *exports = module->exports = ARENA_NEW(&index->arena, struct exports);
    exports->has_source = written_matches_cache(index, module);
    exports->hides_imports = module->is_stub;
    struct symbols table = exports->has_source || module->is_stub
                               ? (struct symbols){0}
                               : symbol_table(index, module->symbol);
    VEC_EACH (const struct symbol *, entry, table)
        exports->hides_imports |= is_hidden_import(index, *entry);
    return exports;
}

/* What a `*` brings along that its source had only imported for itself is no export. Nor is
 * `from typing import *`, which only saves a module's author a list. */
static bool is_starred_export(struct index *index, const struct symbol *entry, int nesting) {
    struct module *module = entry->module;
    struct exports *exports = exports_of(index, module);
    if (nesting == MOST_NESTING)
        return true;
    struct cstr_vec sources = {0};
    if (!exports->knows_stars)
        sources = index_texts(index, sql_modules_starred_by, VALUES(value_int(module->id)));
    exports->knows_stars = true;
    VEC_EACH (const char *, name, sources) {
        const struct module *source = index_module(index, str_from(*name));
        if (!source || cstr_equal(*name, "typing"))
            continue;
        struct symbols table = symbol_table(index, source->symbol);
        VEC_EACH (const struct symbol *, offered, table)
            if (is_deliberate(index, *offered, nesting + 1))
                map_add(&exports->starred, &index->arena, str_from((*offered)->name));
    }
    return map_get(&exports->starred, str_from(entry->name));
}

static bool is_only_for_type_checkers(struct index *index, const struct symbol *entry,
                                      const struct symbol *definition) {
    if (exports_of(index, entry->module)->has_source)
        return written_place(index, entry).flags & PLACE_FOR_TYPING;
    return db_number(index->db, sql_import_kind,
                     VALUES(value_int(entry->module->id), value_cstr(definition->module->name))) ==
           IMPORT_TYPING;
}

/* Most packages mark no re-exports. One gathers what is under it, and gives a face to its
 * distribution's private modules. Other imports are for the module's own use. */
static bool is_gathered(struct index *index, const struct symbol *entry) {
    const struct module *module = entry->module;
    const struct symbol *definition = module->is_package ? resolve_links(index, entry) : NULL;
    if (!definition)
        return false;
    const char *home = definition->module->name;
    bool is_its_own = name_is_within(home, module->name) ||
                      (name_shares_top(home, module->name) && definition->kind != KIND_MODULE &&
                       name_has_private_part(home));
    return is_its_own && !is_only_for_type_checkers(index, entry, definition);
}

/* No importer gets it: the module deletes it, or binds it only as the main program. */
static bool is_out_of_reach(struct index *index, const struct symbol *entry) {
    return exports_of(index, entry->module)->has_source &&
           written_place(index, entry).flags & (PLACE_IN_SCRIPT | PLACE_DELETED);
}

static bool is_import(const struct symbol *entry) {
    return entry->kind == KIND_CROSS_REF || entry->flags & BINDING_FOREIGN;
}

static bool is_reexport(struct index *index, const struct symbol *entry, int nesting) {
    const struct exports *exports = exports_of(index, entry->module);
    if (entry->module->is_stub || (exports->hides_imports && entry->flags & BINDING_EXPORTED))
        return true;
    if (entry->kind == KIND_CROSS_REF && is_gathered(index, entry))
        return true;
    unsigned flags = exports->has_source ? written_place(index, entry).flags : 0;
    return flags & PLACE_REEXPORTED ||
           (flags & (PLACE_ASSIGNED | PLACE_IMPORTED)) == PLACE_ASSIGNED || /* name = a_module */
           (flags & PLACE_STARRED && is_starred_export(index, entry, nesting));
}

static bool is_deliberate(struct index *index, const struct symbol *entry, int nesting) {
    static const char *const machinery[] = {"__all__", "__getattr__", "__dir__"};
    for (size_t i = 0; i < COUNT_OF(machinery); i++)
        if (cstr_equal(entry->name, machinery[i]))
            return false;
    if (entry->flags & BINDING_SYNTHETIC)
        return false;
    const struct all_names *all = all_names_of(index, entry->module);
    if (map_get(&all->listed, str_from(entry->name)))
        return true;
    if (all->is_complete || name_is_private(str_from(entry->name)) || entry->flags & BINDING_HIDDEN)
        return false;
    return (!is_import(entry) || is_reexport(index, entry, nesting)) &&
           !is_out_of_reach(index, entry);
}

bool export_is_deliberate(struct index *index, const struct symbol *entry) {
    return is_deliberate(index, entry, 0);
}

const struct symbol *export_behind_stars(struct index *index, const struct module *module,
                                         const char *name) {
    VEC(const struct module *) queue = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, queue, module);
    for (size_t i = 0; i < queue.count; i++) {
        const struct symbol *entry = index_symbol(index, queue.items[i], str_from(name));
        if (entry)
            return entry;
        struct cstr_vec sources =
            index_texts(index, sql_modules_starred_by, VALUES(value_int(queue.items[i]->id)));
        VEC_EACH (const char *, source_name, sources) {
            struct module *source = index_module(index, str_from(*source_name));
            if (source && map_get(&all_names_of(index, source)->listed, str_from(name)) &&
                map_add(&seen, &index->arena, str_from(source->name)))
                VEC_PUSH(&index->arena, queue, source);
        }
    }
    return NULL;
}

bool export_is_unknown(struct index *index, const struct symbol *entry) {
    const struct exports *exports = exports_of(index, entry->module);
    return !exports->has_source && !exports->hides_imports && is_import(entry) &&
           !name_is_private(str_from(entry->name)) &&
           !all_names_of(index, entry->module)->is_complete;
}

bool export_is_importable(struct index *index, const struct symbol *entry) {
    if (export_is_deliberate(index, entry))
        return true;
    const struct symbol *definition = resolve_links(index, entry);
    return !all_names_of(index, entry->module)->is_complete &&
           !(entry->flags & (BINDING_HIDDEN | BINDING_SYNTHETIC)) &&
           !name_is_private(str_from(entry->name)) && !is_out_of_reach(index, entry) &&
           !(definition && is_only_for_type_checkers(index, entry, definition));
}

bool member_is_public(struct index *index, const struct symbol *entry) {
    if (!(entry->flags & BINDING_PUBLIC))
        return member_is_unnamed_field(entry);
    if (!name_is_special(str_from(entry->name)))
        return true;
    /* Special attributes, and most special methods that plugins add, vary with mypy's release. */
    if (entry->flags & BINDING_GENERATED)
        return entry->kind == KIND_METHOD &&
               strstr("__init__ __new__ __lt__ __le__ __gt__ __ge__", entry->name);
    if (entry->kind != KIND_ATTRIBUTE)
        return entry->kind != KIND_CROSS_REF;
    enum type_kind held = index_type(index, symbol_declaration(index, entry)->type.text)->kind;
    return held == TYPE_CALLABLE || held == TYPE_OVERLOADED; /* as in __radd__ = __add__ */
}

/* Lower is better. The shortest path alone is often an accident. */
static int rank_of(const struct symbol *definition, const char *path) {
    struct str holder = name_parent(str_from(path));
    struct str home = str_from(definition->module->name);
    bool is_above =
        str_starts_with(home, holder) && (home.len == holder.len || home.data[holder.len] == '.');
    return 8 * name_has_private_part(path) +
           4 * !cstr_equal(name_last_part(path), definition->name) +
           2 * !name_shares_top(path, home.data) + !is_above;
}

bool export_path_is_better(const struct symbol *definition, const char *path, const char *other) {
    int order = rank_of(definition, path) - rank_of(definition, other);
    if (!order)
        order = (int)name_part_count(path) - (int)name_part_count(other);
    return (order ? order : strcmp(path, other)) < 0;
}

/* Python reaches these through os.path, which picks the right one for the platform. */
static bool is_behind_os_path(const struct module *module) {
    return module->origin == ORIGIN_STDLIB &&
           (cstr_equal(module->name, "posixpath") || cstr_equal(module->name, "ntpath") ||
            cstr_equal(module->name, "genericpath"));
}

/* A package may add to its __all__ in a loop, as torch does. Its import of something from a private
 * module under it is then still a better path than the private one. */
static bool is_only_way_in(const struct symbol *definition, const struct symbol *entry) {
    return entry->module->is_package && !(entry->flags & BINDING_HIDDEN) &&
           name_is_within(definition->module->name, entry->module->name) &&
           name_has_private_part(definition->module->name) &&
           !name_has_private_part(entry->fullname);
}

static const char *top_level_path(struct index *index, const struct symbol *definition) {
    const char *best = export_is_deliberate(index, definition) ? definition->fullname : NULL;
    struct symbols entries = index_links_to(index, definition->fullname);
    VEC_EACH (const struct symbol *, item, entries) {
        const struct symbol *entry = *item;
        if (is_behind_os_path(definition->module) && cstr_equal(entry->module->name, "os.path"))
            return entry->fullname;
        /* A library's names are not to be had from whoever happens to pass them on. */
        bool is_kin = entry->module->origin == definition->module->origin;
        if (is_kin && !symbol_is_member(entry) &&
            (!best || export_path_is_better(definition, entry->fullname, best)) &&
            (export_is_deliberate(index, entry) || is_only_way_in(definition, entry)) &&
            symbol_equal(resolve_links_and_aliases(index, entry), definition))
            best = entry->fullname;
    }
    return best ? best : definition->fullname;
}

const char *export_import_path(struct index *index, const struct symbol *definition) {
    if (definition->kind == KIND_MODULE)
        return definition->fullname;
    size_t top_len = strcspn(definition->qualname, ".");
    const struct symbol *top =
        index_symbol(index, definition->module, (struct str){definition->qualname, top_len});
    return top ? arena_format(&index->arena, "%s%s", top_level_path(index, top),
                              definition->qualname + top_len)
               : definition->fullname;
}

struct symbols members_own(struct index *index, const struct symbol *owner) {
    struct symbols table = symbol_table(index, owner);
    struct symbols members = {0};
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        if (!(entry->flags & BINDING_SYNTHETIC) &&
            (!is_import(entry) || owner->kind != KIND_MODULE || export_is_deliberate(index, entry)))
            VEC_PUSH(&index->arena, members, entry);
    }
    return members;
}
