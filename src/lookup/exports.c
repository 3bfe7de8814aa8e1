#include "lookup/exports.h"

#include "base/file.h"
#include "lookup/resolve.h"
#include "model/limits.h"
#include "model/names.h"
#include "source/all_list.h"
#include "sql.h"

/* What a module's __all__ comes to. mypy reads only a literal one: of a computed one it misses some
 * names or all, and marks them private. */
struct exports {
    bool follows_all;  /* __all__ decides, as far as mypy read it */
    struct map missed; /* names that it must have taken from a submodule's __all__ */
};

static bool is_listed(const struct symbol *entry) {
    return entry->flags & BINDING_EXPORTED && !(entry->flags & BINDING_SYNTHETIC) &&
           !cstr_equal(entry->name, "__all__");
}

/* `__all__ += sub.__all__` leaves this trace: `sub` is bound and has an __all__, and every name in
 * that is bound here too, though mypy found none of them listed. */
static void add_missed(struct index *index, const struct map *table, const struct module *source,
                       struct exports *exports) {
    if (!index_symbol(index, source, STR("__all__")))
        return;
    struct symbols offered = symbol_table(index, source->symbol);
    VEC_EACH (const struct symbol *, entry, offered) {
        const struct symbol *here = map_get(table, str_from((*entry)->name));
        if (is_listed(*entry) && (!here || here->kind != KIND_CROSS_REF || is_listed(here)))
            return;
    }
    VEC_EACH (const struct symbol *, entry, offered)
        if (is_listed(*entry))
            map_add(&exports->missed, &index->arena, str_from((*entry)->name));
}

/* An __all__ in which mypy saw no name is empty or computed, and only the source says which. Even a
 * source that has changed is asked, so that both sides of a diff get the same answer. Without one,
 * an annotation is the sign of an empty list. */
static bool is_empty_on_purpose(const struct module *module, const struct symbol *all) {
    struct buf text = {0};
    bool is_empty = file_read(module->source, LIMIT_RECORD_BYTES, &text, &(struct error){0})
                        ? all_list_is_written_empty(buf_str(&text))
                        : all->kind == KIND_VARIABLE && !(all->flags & BINDING_INFERRED);
    buf_release(&text);
    return is_empty;
}

static const struct exports *exports_of(struct index *index, struct module *module) {
    if (module->exports)
        return module->exports;
    struct exports *exports = module->exports = ARENA_NEW(&index->arena, struct exports);
    const struct symbol *all = index_symbol(index, module, STR("__all__"));
    if (!all)
        return exports;
    struct symbols entries = symbol_table(index, module->symbol);
    struct map table = {0};
    bool lists_any = false;
    VEC_EACH (const struct symbol *, entry, entries) {
        map_put(&table, &index->arena, str_from((*entry)->name), (void *)*entry);
        lists_any |= is_listed(*entry);
    }
    VEC_EACH (const struct symbol *, entry, entries) {
        const char *target = (*entry)->kind == KIND_CROSS_REF ? symbol_target(index, *entry) : NULL;
        const struct module *source = target && name_shares_top(target, module->name)
                                          ? index_module(index, str_from(target))
                                          : NULL;
        if (source)
            add_missed(index, &table, source, exports);
    }
    exports->follows_all = lists_any || is_empty_on_purpose(module, all);
    return exports;
}

static bool is_only_for_type_checkers(struct index *index, const struct module *module,
                                      const struct symbol *definition) {
    return db_number(index->db, sql_import_kind,
                     VALUES(value_int(module->id), value_cstr(definition->module->name))) ==
           IMPORT_TYPING;
}

/* With nothing but the code to go by: a package gathers what is under it, and gives a face to its
 * distribution's private modules. Other imports are for the module's own use. */
static bool is_gathered(struct index *index, const struct symbol *entry) {
    const struct module *module = entry->module;
    const struct symbol *definition = module->is_package ? resolve_links(index, entry) : NULL;
    if (!definition || is_only_for_type_checkers(index, module, definition))
        return false;
    const char *home = definition->module->name;
    return name_is_within(home, module->name) ||
           (name_shares_top(home, module->name) && definition->kind != KIND_MODULE &&
            name_has_private_part(home));
}

bool export_is_deliberate(struct index *index, const struct symbol *entry) {
    static const char *const machinery[] = {"__all__", "__getattr__", "__dir__"};
    for (size_t i = 0; i < COUNT_OF(machinery); i++)
        if (cstr_equal(entry->name, machinery[i]))
            return false;
    if (entry->flags & BINDING_SYNTHETIC)
        return false;
    const struct exports *exports = exports_of(index, entry->module);
    if (map_get(&exports->missed, str_from(entry->name)))
        return true;
    if (exports->follows_all)
        return entry->flags & BINDING_EXPORTED;
    if (name_is_private(str_from(entry->name)) || entry->flags & (BINDING_HIDDEN | BINDING_FOREIGN))
        return false;
    return entry->kind != KIND_CROSS_REF || entry->module->is_stub || is_gathered(index, entry);
}

bool export_is_importable(struct index *index, const struct symbol *entry) {
    const struct symbol *definition = resolve_links(index, entry);
    return entry->flags & BINDING_PUBLIC &&
           !(definition && is_only_for_type_checkers(index, entry->module, definition));
}

bool member_is_public(const struct symbol *entry) {
    if (!(entry->flags & BINDING_PUBLIC))
        return member_is_unnamed_field(entry);
    if (!name_is_special(str_from(entry->name)))
        return true;
    /* Special attributes, and most special methods that plugins add, vary with mypy's release. */
    return entry->kind != KIND_ATTRIBUTE && entry->kind != KIND_CROSS_REF &&
           (!(entry->flags & BINDING_GENERATED) ||
            strstr("__init__ __new__ __lt__ __le__ __gt__ __ge__", entry->name));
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
    struct symbols entries =
        index_symbols(index, sql_bindings_with_target,
                      VALUES(value_cstr(definition->fullname), index_version(index)));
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
        bool is_import = entry->kind == KIND_CROSS_REF || entry->flags & BINDING_FOREIGN;
        if (!(entry->flags & BINDING_SYNTHETIC) &&
            (!is_import || owner->kind != KIND_MODULE || export_is_deliberate(index, entry)))
            VEC_PUSH(&index->arena, members, entry);
    }
    return members;
}
