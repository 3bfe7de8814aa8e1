#include "query/navigate/refs.h"

#include "python/names.h"
#include "query/navigate/excerpt.h"
#include "query/navigate/family.h"
#include "query/navigate/relations.h"
#include "query/navigate/users.h"
#include "sql.h"

const char *const relation_names[] = {
    [RELATION_IMPORTS] = "imports",
    [RELATION_INHERITS] = "inherits",
    [RELATION_IMPLEMENTS] = "implements",
    [RELATION_OVERRIDES] = "overrides",
    [RELATION_OVERRIDDEN] = "overridden",
    [RELATION_ACCEPTS] = "accepts",
    [RELATION_RETURNS] = "returns",
    [RELATION_HOLDS] = "holds",
    [RELATION_ALIASES] = "aliases",
    [RELATION_USES] = "uses",
    [RELATION_COUNT] = NULL,
};

static const struct symbol *known_to_libraries_as(struct index *index,
                                                  const struct symbol *definition) {
    if (definition->module->origin != ORIGIN_PROJECT)
        return definition;
    struct family family = family_of(index, definition);
    VEC_EACH (const struct symbol *, stand_in, family.stand_ins) {
        if ((*stand_in)->module->origin == ORIGIN_PROJECT)
            continue;
        const struct symbol *class = symbol_owner(index, *stand_in);
        if (class && !cstr_equal(class->fullname, "builtins.object") &&
            family_may_be(&family, class))
            return *stand_in;
    }
    return NULL;
}

/* A prefix that ends in a dot names a class or a module whose members are looked up by any name. */
static bool may_compute(struct index *index, const struct module *module,
                        const struct symbol *definition) {
    const char *name = definition->name;
    struct str owner = {definition->fullname, strlen(definition->fullname) - strlen(name)};
    struct string_words words = files_string_words(index, module);
    VEC_EACH (const char *, prefix, words.prefixes)
        if (cstr_starts_with(name, *prefix) || str_equal(owner, str_from(*prefix)))
            return true;
    VEC_EACH (const char *, suffix, words.suffixes)
        if (cstr_ends_with(name, *suffix))
            return true;
    return false;
}

static const char *computer_of(struct index *index, const struct symbol *definition) {
    const char *found = NULL;
    sqlite3_stmt *row =
        db_query(index->db, sql_modules_that_compute_names, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        const struct module *module = index_module_by_id(index, db_int(row, 0));
        if (!found && may_compute(index, module, definition))
            found = module->source;
    }
    return found;
}

static bool is_used_unnamed(const struct symbol *symbol) {
    return symbol->kind != KIND_MODULE && name_is_special(str_from(symbol->name)) &&
           !family_is_constructor(symbol);
}

static struct unsearched unsearched_for(struct index *index, struct symbols definitions) {
    struct unsearched unsearched = {index->format == 1  ? EXTENT_FORMAT_1
                                    : files_root(index) ? EXTENT_PROJECT
                                                        : EXTENT_NO_SOURCES};
    VEC_EACH (const struct symbol *, item, definitions) {
        const struct symbol *definition = *item;
        /* Every special method fits some protocol, and has a note of its own. */
        if (!unsearched.known_as &&
            (definition->module->origin != ORIGIN_PROJECT || !is_used_unnamed(definition)))
            unsearched.known_as = known_to_libraries_as(index, definition);
        if (!unsearched.computer)
            unsearched.computer = computer_of(index, definition);
        if (is_used_unnamed(definition))
            unsearched.special = definition;
    }
    return unsearched;
}

static bool may_have_templates(struct index *index) {
    static const char *const engines[] = {"django",
                                          "flask",
                                          "jinja2",
                                          "mako",
                                          "quart",
                                          "tornado",
                                          "fastapi.templating",
                                          "starlette.templating"};
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (db_number(index->db, sql_is_package_imported,
                      VALUES(value_cstr(engines[i]), index_version(index))))
            return true;
    return false;
}

/* Most strings that spell a name are about something else, so they are no occurrences. */
static void find_strings(struct index *index, const struct refs_question *question,
                         struct unsearched *unsearched) {
    const struct symbol *definition = question->definitions.items[0];
    if (definition->module->origin != ORIGIN_PROJECT || definition->kind == KIND_MODULE)
        return;
    if (symbol_is_member(definition) && !question->keyword && may_have_templates(index))
        unsearched->member = definition->name;
    unsearched->word = question->keyword ? question->keyword : definition->name;
    if (!name_is_special(str_from(unsearched->word)))
        unsearched->spellers = index_texts(
            index, sql_files_with_word, VALUES(value_cstr(unsearched->word), index_version(index)));
}

struct refs_answer refs_find(struct index *index, const struct refs_question *question) {
    struct refs_answer answer = {relations_find(index, question),
                                 question->relations & 1U << RELATION_USES};
    struct references uses =
        answer.has_sought_uses ? users_find(index, question) : (struct references){0};
    VEC_EACH (const struct reference, use, uses)
        VEC_PUSH(&index->arena, answer.references, *use);
    excerpts_add(&index->arena, answer.references);
    if (!answer.has_sought_uses)
        return answer;
    answer.unsearched = unsearched_for(index, question->definitions);
    find_strings(index, question, &answer.unsearched);
    for (size_t i = 0; question->is_transitive && !answer.unsearched.special && i < uses.count; i++)
        if (uses.items[i].symbol && is_used_unnamed(uses.items[i].symbol))
            answer.unsearched.special = uses.items[i].symbol;
    return answer;
}
