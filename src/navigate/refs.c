#include "navigate/refs.h"

#include "lookup/declaration.h"
#include "navigate/family.h"
#include "sql.h"

const char *const relation_names[] = {"imports", "inherits", "overrides", "accepts", "returns",
                                      "holds",   "aliases",  "uses",      NULL};

struct finder {
    struct index *index;
    const struct symbol *definition;
    unsigned relations;
    const struct filter *filter;
    struct references found;
    struct map seen[RELATION_COUNT];
};

static bool wants(const struct finder *finder, enum relation relation) {
    return finder->relations & 1U << relation;
}

/* The first way found stands, and the ways are tried from the most direct. */
static void add(struct finder *finder, struct reference reference) {
    const struct symbol *from = reference.from;
    struct arena *arena = &finder->index->arena;
    if (from && wants(finder, reference.relation) && !(from->flags & BINDING_SYNTHETIC) &&
        filter_accepts(finder->filter, from->fullname, from->module) &&
        map_add(&finder->seen[reference.relation], arena, symbol_key(from)))
        VEC_PUSH(arena, finder->found, reference);
}

static struct value name_of(const struct symbol *symbol) {
    return value_cstr(symbol->fullname);
}

static void find_module_importers(struct finder *finder) {
    struct index *index = finder->index;
    sqlite3_stmt *row = db_query(index->db, sql_importers,
                                 VALUES(name_of(finder->definition), index_version(index)));
    while (db_next(index->db, row))
        add(finder, (struct reference){index_module_by_id(index, db_int(row, 0))->symbol,
                                       RELATION_IMPORTS, .line = db_int(row, 1)});
}

/* Follows links backwards, and through the aliases that only rename the definition. */
static void find_name_importers(struct finder *finder) {
    struct index *index = finder->index;
    const struct symbol *definition = finder->definition;
    struct symbols names = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, names, definition);
    for (size_t i = 0; i < names.count; i++) {
        const struct symbol *name = names.items[i];
        struct symbols entries = index_symbols(index, sql_bindings_with_target,
                                               VALUES(name_of(name), index_version(index)));
        /* A link to a name that a module has too means the module. */
        bool links_mean_it =
            name->kind == KIND_MODULE || !index_module(index, str_from(name->fullname));
        VEC_EACH (const struct symbol *, item, entries) {
            const struct symbol *entry = *item;
            bool is_link = entry->kind == KIND_CROSS_REF;
            if ((is_link ? !links_mean_it : name->kind == KIND_MODULE) ||
                entry->flags & BINDING_SYNTHETIC ||
                !map_add(&seen, &index->arena, symbol_key(entry)))
                continue;
            VEC_PUSH(&index->arena, names, entry);
            /* mypy may list a submodule in its package though nothing there imports it. */
            bool is_own_child =
                name->kind == KIND_MODULE && cstr_equal(entry->fullname, name->fullname);
            if (is_link && !is_own_child)
                add(finder, (struct reference){entry->module->symbol, RELATION_IMPORTS,
                                               i ? name->fullname : NULL, entry});
        }
    }
}

static bool has_base(struct index *index, const struct symbol *class, const char *fullname) {
    VEC_EACH (const struct base, base, symbol_declaration(index, class)->bases)
        if (cstr_equal(base->fullname, fullname))
            return true;
    return false;
}

static enum relation relation_for(struct finder *finder, const struct symbol *from,
                                  enum role role) {
    switch (role) {
    case ROLE_PARAMETER:
        return RELATION_ACCEPTS;
    case ROLE_RETURN:
        return RELATION_RETURNS;
    case ROLE_ALIAS:
        return RELATION_ALIASES;
    case ROLE_BASE: /* A subclass of list[Item] holds items, and does not inherit from Item. */
        return has_base(finder->index, from, finder->definition->fullname) ? RELATION_INHERITS
                                                                           : RELATION_HOLDS;
    default:
        return RELATION_HOLDS;
    }
}

/* Whatever mentions an alias of the definition refers to it too. */
static void find_mentions(struct finder *finder) {
    struct index *index = finder->index;
    struct symbols names = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, names, finder->definition);
    map_add(&seen, &index->arena, symbol_key(finder->definition));
    for (size_t i = 0; i < names.count; i++) {
        const struct symbol *name = names.items[i];
        sqlite3_stmt *row = db_query(index->db, sql_bindings_that_mention,
                                     VALUES(name_of(name), index_version(index)));
        while (db_next(index->db, row)) {
            const struct symbol *from = index_read_symbol(index, row);
            enum role role = (enum role)db_int(row, SYMBOL_COLUMNS);
            if (role == ROLE_ALIAS && !map_add(&seen, &index->arena, symbol_key(from)))
                continue;
            if (role == ROLE_ALIAS)
                VEC_PUSH(&index->arena, names, from);
            add(finder, (struct reference){from, relation_for(finder, from, role),
                                           i ? name->fullname : NULL});
        }
    }
}

static void find_overriders(struct finder *finder) {
    struct family family = family_of(finder->index, finder->definition);
    VEC_EACH (const struct symbol *, override, family.overrides)
        add(finder, (struct reference){*override, RELATION_OVERRIDES});
}

static void find_users(struct finder *finder) {
    struct index *index = finder->index;
    sqlite3_stmt *row =
        db_query(index->db, sql_users, VALUES(name_of(finder->definition), index_version(index)));
    while (db_next(index->db, row)) {
        const struct module *module = index_module_by_id(index, db_int(row, 0));
        struct str user = db_str(row, 1);
        size_t qualname_at = strlen(module->name) + 1;
        const struct symbol *from =
            user.len > qualname_at
                ? index_symbol(index, module, str_slice(user, qualname_at, user.len))
                : module->symbol;
        const char *via = db_cstr(row, 2, &index->arena);
        add(finder, (struct reference){from, RELATION_USES,
                                       cstr_equal(via, finder->definition->fullname) ? NULL : via});
    }
}

static int compare_references(const void *a, const void *b) {
    const struct reference *first = a;
    const struct reference *second = b;
    int order = (int)first->relation - (int)second->relation;
    return order ? order : symbol_compare(&first->from, &second->from);
}

struct references refs_find(struct index *index, const struct symbol *definition,
                            unsigned relations, const struct filter *filter) {
    const unsigned by_type = 1U << RELATION_INHERITS | 1U << RELATION_ACCEPTS |
                             1U << RELATION_RETURNS | 1U << RELATION_HOLDS | 1U << RELATION_ALIASES;
    struct finder finder = {index, definition, relations, filter};
    if (wants(&finder, RELATION_IMPORTS) && definition->kind == KIND_MODULE)
        find_module_importers(&finder);
    if (wants(&finder, RELATION_IMPORTS))
        find_name_importers(&finder);
    if (relations & by_type && (definition->kind == KIND_CLASS || definition->kind == KIND_ALIAS))
        find_mentions(&finder);
    if (wants(&finder, RELATION_OVERRIDES) && symbol_is_member(definition))
        find_overriders(&finder);
    if (wants(&finder, RELATION_USES))
        find_users(&finder);
    VEC_SORT(finder.found, compare_references);
    return finder.found;
}
