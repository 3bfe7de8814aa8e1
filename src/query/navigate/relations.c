#include "query/navigate/relations.h"

#include "query/navigate/family.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/protocol.h"
#include "sql.h"

struct finder {
    struct index *index;
    const struct refs_question *question;
    const struct symbol *definition;
    struct references found;
    struct map seen[RELATION_COUNT];
};

static bool wants(const struct finder *finder, enum relation relation) {
    return finder->question->relations & 1U << relation;
}

/* The first way found stands, and the ways are tried from the most direct. Returns NULL if nothing
 * was added. */
static struct reference *add(struct finder *finder, enum relation relation,
                             const struct symbol *from, const char *via) {
    struct index *index = finder->index;
    if (!from || !wants(finder, relation) || from->flags & BINDING_SYNTHETIC ||
        !filter_accepts(&finder->question->filter, from->fullname, from->module) ||
        !map_add(&finder->seen[relation], &index->arena, symbol_key(from)))
        return NULL;
    VEC_PUSH(&index->arena, finder->found,
             (struct reference){relation, .from = from->fullname, from, from->module,
                                finder->definition->fullname, via, symbol_position(index, from),
                                .depth = 1});
    return &finder->found.items[finder->found.count - 1];
}

static void add_all(struct finder *finder, enum relation relation, struct symbols symbols) {
    VEC_EACH (const struct symbol *, symbol, symbols)
        add(finder, relation, *symbol, NULL);
}

static void add_importer(struct finder *finder, const struct symbol *importer, const char *via,
                         struct position position) {
    struct reference *reference = add(finder, RELATION_IMPORTS, importer, via);
    if (reference)
        reference->position = position;
}

static struct value name_of(const struct symbol *symbol) {
    return value_cstr(symbol->fullname);
}

static void find_module_importers(struct finder *finder) {
    struct index *index = finder->index;
    sqlite3_stmt *row = db_query(index->db, sql_importers,
                                 VALUES(name_of(finder->definition), index_version(index)));
    while (db_next(index->db, row)) {
        struct module *module = index_module_by_id(index, db_int(row, 0));
        add_importer(finder, module->symbol, NULL,
                     module_position(finder->index, module, db_int(row, 1)));
    }
}

/* Whether a link is left over from an import that was taken out after mypy ran. */
static bool is_withdrawn(struct index *index, const struct symbol *link) {
    const struct source_file *file = files_of_module(index, link->module);
    return file && file->flags & FILE_CHANGED && !(file->flags & FILE_UNREADABLE) &&
           !written_place(index, link).is_known;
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
        struct symbols entries = index_links_to(index, name->fullname);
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
            if (is_link && !is_own_child && !is_withdrawn(index, entry))
                add_importer(finder, entry->module->symbol, i ? name->fullname : NULL,
                             symbol_position(index, entry));
        }
    }
}

/* No table has a link for an import in a function, or in a branch that mypy passed over. */
static void find_written_importers(struct finder *finder) {
    struct uses uses = occurrences_of_target(finder->index, finder->definition->fullname);
    VEC_EACH (const struct use, use, uses) {
        if (use->role != USE_IMPORT)
            continue;
        /* A module is listed once, so its further imports go by the functions that have them. */
        struct module *module = use->file->module;
        const struct symbol *user = occurrence_user(finder->index, use);
        bool is_further =
            user && map_get(&finder->seen[RELATION_IMPORTS], symbol_key(module->symbol));
        add_importer(finder, is_further ? user : module->symbol, NULL,
                     module_position(finder->index, module, use->line));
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
            if (index_hides(index, from) ||
                (role == ROLE_ALIAS && !map_add(&seen, &index->arena, symbol_key(from))))
                continue;
            if (role == ROLE_ALIAS)
                VEC_PUSH(&index->arena, names, from);
            add(finder, relation_for(finder, from, role), from, i ? name->fullname : NULL);
        }
    }
}

static bool is_protocol(const struct symbol *symbol) {
    return symbol && symbol->flags & BINDING_PROTOCOL;
}

static void find_implementers(struct finder *finder) {
    struct index *index = finder->index;
    const struct symbol *definition = finder->definition;
    if (is_protocol(definition))
        add_all(finder, RELATION_IMPLEMENTS, protocol_implementers(index, definition));
    const struct symbol *owner = symbol_owner(index, definition);
    if (!is_protocol(owner) || family_is_constructor(definition))
        return;
    struct symbols classes = protocol_implementers(index, owner);
    VEC_EACH (const struct symbol *, class, classes)
        add(finder, RELATION_IMPLEMENTS, resolve_member(index, *class, definition->name), NULL);
}

static void add_local_overrides(struct finder *finder, struct uses uses) {
    struct index *index = finder->index;

    VEC_EACH (const struct use, use, uses) {
        if (!(use->flags & OCCURRENCE_IN_LOCAL_CLASS) ||
            !filter_accepts(&finder->question->filter, use->user, use->file->module))
            continue;
        struct reference reference = reference_at(index, use);
        reference.relation = RELATION_OVERRIDES;
        reference.target = finder->definition->fullname;
        reference.depth = 1;
        VEC_PUSH(&index->arena, finder->found, reference);
    }
}

/* A class in a function is no symbol. One that overrides nothing known may still be a fake. */
static void find_local_overrides(struct finder *finder) {
    struct index *index = finder->index;
    add_local_overrides(finder, occurrences_of_target(index, finder->definition->fullname));
    add_local_overrides(finder, occurrences_without_target(index, finder->definition->name));
}

static void find_for_definition(struct finder *finder) {
    const unsigned by_type = 1U << RELATION_INHERITS | 1U << RELATION_ACCEPTS |
                             1U << RELATION_RETURNS | 1U << RELATION_HOLDS | 1U << RELATION_ALIASES;
    enum kind kind = finder->definition->kind;
    if (wants(finder, RELATION_IMPORTS) && kind == KIND_MODULE)
        find_module_importers(finder);
    if (wants(finder, RELATION_IMPORTS))
        find_name_importers(finder);
    if (wants(finder, RELATION_IMPORTS) && kind != KIND_MODULE &&
        !symbol_is_member(finder->definition))
        find_written_importers(finder);
    if (finder->question->relations & by_type && (kind == KIND_CLASS || kind == KIND_ALIAS))
        find_mentions(finder);
    if (wants(finder, RELATION_IMPLEMENTS))
        find_implementers(finder);
    if (wants(finder, RELATION_OVERRIDES) || wants(finder, RELATION_OVERRIDDEN)) {
        struct family family = family_of(finder->index, finder->definition);
        add_all(finder, RELATION_OVERRIDES, family.overrides);
        add_all(finder, RELATION_OVERRIDDEN, family.overridden);
        if (family.class && wants(finder, RELATION_OVERRIDES))
            find_local_overrides(finder);
    }
}

static int compare_references(const void *a, const void *b) {
    const struct reference *first = a;
    const struct reference *second = b;
    int order = COMPARE(first->relation, second->relation);
    if (!order)
        order = COMPARE(first->is_possible, second->is_possible);
    if (!order)
        order = COMPARE(first->use.file != NULL, second->use.file != NULL);
    if (order || !first->use.file)
        return order ? order : symbol_compare(&first->symbol, &second->symbol);
    order = strcmp(first->use.file->path, second->use.file->path);
    return order ? order : COMPARE(first->position.line, second->position.line);
}

struct references relations_find(struct index *index, const struct refs_question *question) {
    struct finder finder = {index, question};
    VEC_EACH (const struct symbol *, definition, question->definitions) {
        finder.definition = *definition;
        find_for_definition(&finder);
    }
    VEC_SORT(finder.found, compare_references);
    return finder.found;
}
