/* The code that may reach a definition by its name as a value: by a lookup, or in a registry. */
#include "query/rename/renamer.h"

#include "python/literal.h"
#include "query/names/place.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/resolve.h"

static bool assigns_strings(struct renamer *renamer, const struct use *use) {
    const struct edited_file *draft = draft_of(renamer, use->file);
    const struct syntax *statement =
        draft ? syntax_above(draft_path(renamer, draft, use), 1) : NULL;
    if (syntax_is(statement, SYNTAX_ANNOTATED) && !statement->child[ANNOTATED_VALUE])
        return true;
    /* A list may grow. */
    return (syntax_is(statement, SYNTAX_ASSIGN) || syntax_is(statement, SYNTAX_ANNOTATED)) &&
           syntax_is(syntax_last(statement), SYNTAX_TUPLE) &&
           literal_is_strings(syntax_last(statement));
}

/* Whether an attribute holds only names that are written out, which are then found as strings. */
static bool lists_strings(struct renamer *renamer, const char *fullname) {
    const struct symbol *list = resolve_link_target(renamer->index, fullname);
    if (!list || list->kind != KIND_ATTRIBUTE)
        return false;
    struct uses uses = occurrences_named(renamer->index, list->name);
    bool is_given = false;
    VEC_EACH (const struct use, use, uses) {
        if ((use->role != USE_DEFINITION && use->role != USE_WRITE))
            continue;
        const struct symbol *meant =
            use->target ? resolve_link_target(renamer->index, use->target) : NULL;
        const struct symbol *class =
            meant && symbol_is_member(meant) ? symbol_owner(renamer->index, meant) : NULL;
        if (meant &&
            !(class && symbol_inherits(renamer->index, class,
                                       symbol_owner(renamer->index, list)->fullname)) &&
            meant != list)
            continue;
        if (!assigns_strings(renamer, use))
            return false;
        is_given = true;
    }
    return is_given;
}

void rename_doubt_computed(struct renamer *renamer, const struct symbol *symbol,
                           struct symbols inheritors) {
    struct spellings places = mentions_computing(renamer->index, symbol, inheritors);
    VEC_EACH (const struct spelling, place, places)
        if (place->kind != MENTION_OPENED_TO_LISTED || symbol->kind == KIND_ATTRIBUTE ||
            !lists_strings(renamer, place->text))
            renamer_doubt(renamer, DOUBT_PLACE, place->file->path, place->line,
                          "a computed name may reach it");
}

/* As in handlers[f.__name__] = f. */
static bool is_key(struct renamer *renamer, const struct use *use) {
    const struct edited_file *draft = draft_of(renamer, use->file);
    struct syntax_path path = draft ? draft_path(renamer, draft, use) : (struct syntax_path){0};
    size_t up = 1;
    while (syntax_is(syntax_above(path, up), SYNTAX_OR) ||
           syntax_is(syntax_above(path, up), SYNTAX_ATTRIBUTE) ||
           (syntax_is(syntax_above(path, up), SYNTAX_CALL) &&
            syntax_above(path, up)->child[0] == syntax_above(path, up - 1)))
        up++;
    const struct syntax *holder = syntax_above(path, up), *key = syntax_above(path, up - 1);
    return (syntax_is(holder, SYNTAX_PAIR) && holder->child[0] == key) ||
           (syntax_is(holder, SYNTAX_SUBSCRIPT) && holder->child[1] == key &&
            holder->flags & SYNTAX_IS_STORED);
}

/* The project's function that a value is an argument of, or NULL. */
static const struct symbol *taker_of(struct renamer *renamer, const struct use *use) {
    const struct edited_file *draft = draft_of(renamer, use->file);
    struct syntax_path path = draft ? draft_path(renamer, draft, use) : (struct syntax_path){0};
    size_t up = 1;
    while (syntax_is(syntax_above(path, up), SYNTAX_KEYWORD) ||
           syntax_is(syntax_above(path, up), SYNTAX_LIST) ||
           syntax_is(syntax_above(path, up), SYNTAX_TUPLE))
        up++;
    const struct syntax *call = syntax_above(path, up);
    if (!syntax_is(call, SYNTAX_CALL) || !syntax_is_named(call->child[0]))
        return NULL;
    struct symbols named =
        place_definitions(renamer->index, use->file->module,
                          (struct typed_place){"", (int)call->child[0]->name_line,
                                               (int)call->child[0]->name_column + 1},
                          &(struct miss){0});
    return named.count && renamer_is_own(renamer, named.items[0]) ? named.items[0] : NULL;
}

void rename_doubt_registries(struct renamer *renamer, const struct symbol *symbol) {
    struct uses uses = occurrences_of_target(renamer->index, symbol->fullname);
    struct map takers = {0}; /* the modules that get it as a value */
    VEC_EACH (const struct use, use, uses) {
        if (!(use->flags & OCCURRENCE_IS_HANDED_ON))
            continue;
        const struct symbol *taker = taker_of(renamer, use);
        map_add(&takers, renamer->arena, str_from(use->file->module->name));
        if (taker)
            map_add(&takers, renamer->arena, str_from(taker->module->name));
    }
    struct uses names =
        takers.count ? occurrences_named(renamer->index, "__name__") : (struct uses){0};
    VEC_EACH (const struct use, name, names)
        if (name->flags & OCCURRENCE_IS_ATTRIBUTE &&
            map_get(&takers, str_from(name->file->module->name)) && is_key(renamer, name))
            renamer_doubt(renamer, DOUBT_PLACE, name->file->path, name->line,
                          "it may be registered by its name");
}
