#include "query/navigate/refs.h"

#include "base/path.h"
#include "python/names.h"
#include "query/navigate/excerpt.h"
#include "query/navigate/family.h"
#include "query/navigate/relations.h"
#include "query/navigate/users.h"
#include "sql.h"

const char *const relation_names[] = {
    [RELATION_IMPORTS] = "imports",       [RELATION_INHERITS] = "inherits",
    [RELATION_IMPLEMENTS] = "implements", [RELATION_OVERRIDES] = "overrides",
    [RELATION_OVERRIDDEN] = "overridden", [RELATION_ACCEPTS] = "accepts",
    [RELATION_RETURNS] = "returns",       [RELATION_HOLDS] = "holds",
    [RELATION_ALIASES] = "aliases",       [RELATION_USES] = "uses",
    [RELATION_MENTIONS] = "mentions",     [RELATION_COUNT] = NULL,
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

static bool is_used_unnamed(const struct symbol *symbol) {
    return symbol->kind != KIND_MODULE && name_is_special(str_from(symbol->name)) &&
           !family_is_constructor(symbol);
}

/* One place is enough, so the descendants are read only if the class itself has none. */
static struct spellings places_computing(struct index *index, const struct symbol *definition) {
    struct family family = family_of(index, definition);
    struct spellings places = mentions_computing(
        index, definition, (struct symbols){&family.class, family.class != NULL});
    if (places.count)
        return places;
    struct symbols inheritors = family_inheritors(&family);
    return inheritors.count > 1 ? mentions_computing(index, definition, inheritors) : places;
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
        if (!unsearched.dynamic_lookups.count && !is_used_unnamed(definition) &&
            !family_is_constructor(definition))
            unsearched.dynamic_lookups = places_computing(index, definition);
        if (is_used_unnamed(definition))
            unsearched.special = definition;
    }
    return unsearched;
}

bool refs_may_be_in_templates(const struct symbol *definition) {
    return definition->module->origin == ORIGIN_PROJECT && definition->kind != KIND_MODULE &&
           !name_is_special(str_from(definition->name));
}

static struct reference mention_at(struct index *index, const struct symbol *definition,
                                   const char *path, int line) {
    return (struct reference){
        RELATION_MENTIONS,
        .from = path,
        .target = definition->fullname,
        .position = {path_join(&index->arena, files_root(index), path), .line = line},
        .is_possible = true,
        .depth = 1};
}

/* A dotted name is that of a definition only if the definition's own name ends it. */
static bool spells(const struct outside_item *item, const char *word, const char *veiled) {
    const char *last = name_last_part(item->text);
    return cstr_equal(last, word) || cstr_equal(last, veiled);
}

static bool has_line(struct references references, const struct reference *reference) {
    VEC_EACH (const struct reference, other, references)
        if (other->position.line == reference->position.line &&
            (other->use.role == USE_STRING || other->relation == RELATION_MENTIONS) &&
            cstr_equal(other->position.path, reference->position.path))
            return true;
    return false;
}

/* Most strings that spell a name are about something else, so they are no uses. */
static void add_mentions(struct index *index, const struct refs_question *question,
                         struct references *references) {
    const struct symbol *definition = question->definitions.items[0];
    const char *word = question->keyword ? question->keyword : definition->name;
    if (!refs_may_be_in_templates(definition) || !files_root(index))
        return;
    struct references known = *references;
    struct spellings strings = mentions_of_word(index, word);
    VEC_EACH (const struct spelling, string, strings) {
        struct reference mention = mention_at(index, definition, string->file->path, string->line);
        mention.module = string->file->module;
        mention.from = mention.module->name;
        if (!has_line(known, &mention) &&
            filter_accepts(&question->filter, mention.from, mention.module))
            VEC_PUSH(&index->arena, *references, mention);
    }
    const char *veiled = veil(&index->arena, str_from(word));
    static const enum outside_list lists[] = {OUTSIDE_NAMES, OUTSIDE_WORDS};
    for (size_t i = 0; question->outside && !question->filter.packages.count && i < COUNT_OF(lists);
         i++) {
        VEC_EACH (const struct outside_item, item, question->outside->of[lists[i]]) {
            if (!spells(item, word, veiled))
                continue;
            struct reference mention = mention_at(index, definition, item->path, item->line);
            if (!references->count ||
                !has_line((struct references){references->items + references->count - 1, 1},
                          &mention))
                VEC_PUSH(&index->arena, *references, mention);
        }
    }
}

struct answering {
    struct index *index;
    const struct refs_question *question;
    struct unsearched *unsearched;
};

static void find_unsearched(void *context) {
    const struct answering *answering = context;
    *answering->unsearched = unsearched_for(answering->index, answering->question->definitions);
}

struct refs_answer refs_find(struct index *index, const struct refs_question *question) {
    struct refs_answer answer = {relations_find(index, question),
                                 question->relations & 1U << RELATION_USES};
    struct references uses =
        answer.has_sought_uses ? users_find(index, question) : (struct references){0};
    if (!answer.references.count)
        answer.references = uses;
    else
        VEC_EACH (const struct reference, use, uses)
            VEC_PUSH(&index->arena, answer.references, *use);
    excerpts_add(&index->arena, answer.references,
                 (struct meanwhile){answer.has_sought_uses ? find_unsearched : NULL,
                                    &(struct answering){index, question, &answer.unsearched}});
    if (question->relations & 1U << RELATION_MENTIONS)
        add_mentions(index, question, &answer.references);
    for (size_t i = 0; question->is_transitive && !answer.unsearched.special && i < uses.count; i++)
        if (uses.items[i].symbol && is_used_unnamed(uses.items[i].symbol))
            answer.unsearched.special = uses.items[i].symbol;
    return answer;
}
