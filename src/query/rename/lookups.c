/* The code that may reach a definition by its name as a value: by a lookup, or in a registry. */
#include "query/rename/renamer.h"

#include "python/literal.h"
#include "python/names.h"
#include "query/navigate/contents.h"
#include "query/navigate/family.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

#include <ctype.h>

static bool assigns_strings(struct renamer *renamer, const struct use *use) {
    const struct syntax *statement = syntax_above(renamer_path(renamer, use), 1);
    if (syntax_is(statement, SYNTAX_ANNOTATED) && !statement->child[ANNOTATED_VALUE])
        return true;
    /* A list may grow. */
    return (syntax_is(statement, SYNTAX_ASSIGN) || syntax_is(statement, SYNTAX_ANNOTATED)) &&
           syntax_is(syntax_last(statement), SYNTAX_TUPLE) &&
           literal_is_strings(syntax_last(statement));
}

static bool writes_its_keywords(struct renamer *renamer, const struct use *use) {
    const struct syntax *call =
        use->role == USE_CALL ? syntax_above(renamer_path(renamer, use), 1) : NULL;
    if (!syntax_is(call, SYNTAX_CALL))
        return false;
    SYNTAX_EACH (argument, call)
        if (argument->kind == SYNTAX_DOUBLE_STARRED)
            return false;
    return true;
}

/* Whether a use is of a member, of an override of it, or of something unknown by its name. */
static bool may_mean(struct index *index, const struct use *use, const struct symbol *member) {
    const struct symbol *meant = use->target ? resolve_link_target(index, use->target) : NULL;
    const struct symbol *class =
        meant && symbol_is_member(meant) ? symbol_owner(index, meant) : NULL;
    const struct symbol *owner = symbol_owner(index, member);
    return !meant || (class && owner &&
                      (symbol_inherits(index, class, owner->fullname) ||
                       symbol_inherits(index, owner, class->fullname)));
}

/* Whether all the names in an attribute, or in a method's **kwargs, are written out. */
static bool has_written_names(struct renamer *renamer, const struct symbol *list) {
    bool is_method = list->kind == KIND_METHOD, is_given = is_method;
    struct uses uses = occurrences_named(renamer->index, list->name);
    VEC_EACH (const struct use, use, uses) {
        bool is_write = use->role == USE_DEFINITION || use->role == USE_WRITE;
        if (is_write == is_method || !may_mean(renamer->index, use, list))
            continue;
        if (is_method ? !writes_its_keywords(renamer, use) : !assigns_strings(renamer, use))
            return false;
        is_given = true;
    }
    return is_given;
}

/* A string that is written out is a doubt of its own, and a keyword is none. */
static bool is_not_listed(struct renamer *renamer, const char *fullname, const char *name) {
    const struct symbol *list = resolve_link_target(renamer->index, fullname);
    if (list && list->kind == KIND_METHOD) /* A special method is called without its name. */
        return !name_is_special(str_from(list->name)) &&
               !occurrences_of_keyword(renamer->index, name).count &&
               has_written_names(renamer, list);
    return list && list->kind == KIND_ATTRIBUTE && has_written_names(renamer, list);
}

void rename_doubt_computed(struct renamer *renamer, const struct symbol *symbol,
                           struct symbols inheritors) {
    struct spellings places = mentions_computing(renamer->index, symbol, inheritors);
    VEC_EACH (const struct spelling, place, places)
        if (place->kind != MENTION_OPENED_TO_LISTED || symbol->kind == KIND_ATTRIBUTE ||
            !is_not_listed(renamer, place->text, symbol->name))
            renamer_doubt(renamer, DOUBT_PLACE, place->file->path, place->line,
                          "a computed name may reach it");
}

/* As in hasattr(value, "new"), which finds nothing now. */
void rename_doubt_new_name(struct renamer *renamer) {
    struct uses uses = occurrences_without_target(renamer->index, renamer->question->new);
    VEC_EACH (const struct use, use, uses)
        if (use->role == USE_STRING)
            renamer_doubt(renamer, DOUBT_PLACE, use->file->path, use->line,
                          "a lookup of the new name may find it");
}

/* The function that a value is an argument of, or NULL. */
static const struct symbol *taker_of(struct renamer *renamer, const struct use *use) {
    struct syntax_path path = renamer_path(renamer, use);
    size_t up = 1;
    while (syntax_is(syntax_above(path, up), SYNTAX_KEYWORD) ||
           syntax_is(syntax_above(path, up), SYNTAX_LIST) ||
           syntax_is(syntax_above(path, up), SYNTAX_TUPLE))
        up++;
    return renamer_callee(renamer->index, use->file, syntax_above(path, up));
}

/* Whether a string is still much the same after `parent`, as in name.lower() + "_area". */
static bool carries(const struct syntax *parent, const struct syntax *string) {
    return syntax_is(parent, SYNTAX_OR) || syntax_is(parent, SYNTAX_ATTRIBUTE) ||
           syntax_is(parent, SYNTAX_BINARY) || syntax_is(parent, SYNTAX_FIELD) ||
           syntax_is(parent, SYNTAX_FSTRING) ||
           (syntax_is(parent, SYNTAX_CALL) && parent->child[0] == string);
}

/* As in handlers[f.__name__] = f, and in a method that gives cls.__name__.lower(). */
static bool is_key(struct syntax_path path, bool may_be_returned) {
    size_t up = 1;
    while (carries(syntax_above(path, up), syntax_above(path, up - 1)))
        up++;
    const struct syntax *holder = syntax_above(path, up), *key = syntax_above(path, up - 1);
    return (syntax_is(holder, SYNTAX_PAIR) && holder->child[0] == key) ||
           (syntax_is(holder, SYNTAX_SUBSCRIPT) && holder->child[1] == key) ||
           (may_be_returned && syntax_is(holder, SYNTAX_RETURN) && key->kind == SYNTAX_CALL &&
            key->child[0]->child[0] == syntax_above(path, 0));
}

/* The modules that get a definition as a value. */
static struct map takers_of(struct renamer *renamer, const struct symbol *symbol) {
    struct uses uses = occurrences_of_target(renamer->index, symbol->fullname);
    struct map takers = {0};
    VEC_EACH (const struct use, use, uses) {
        if (!(use->flags & OCCURRENCE_IS_HANDED_ON))
            continue;
        const struct symbol *taker = taker_of(renamer, use);
        map_add(&takers, renamer->arena, str_from(use->file->module->name));
        if (taker)
            map_add(&takers, renamer->arena, str_from(taker->module->name));
    }
    return takers;
}

void rename_doubt_registries(struct renamer *renamer, const struct symbol *symbol) {
    struct map takers = takers_of(renamer, symbol), homes = {0};
    struct symbols ancestry =
        symbol->kind == KIND_CLASS ? members_ancestry(renamer->index, symbol) : (struct symbols){0};
    VEC_EACH (const struct symbol *, ancestor, ancestry)
        map_add(&homes, renamer->arena, str_from((*ancestor)->module->name));
    struct uses names = takers.count || homes.count ? occurrences_named(renamer->index, "__name__")
                                                    : (struct uses){0};
    VEC_EACH (const struct use, name, names) {
        struct str module = str_from(name->file->module->name);
        if (!(name->flags & OCCURRENCE_IS_ATTRIBUTE) ||
            (!map_get(&takers, module) && !map_get(&homes, module)))
            continue;
        struct syntax_path path = renamer_path(renamer, name);
        const struct syntax *attribute = syntax_above(path, 0);
        if (!syntax_is(attribute, SYNTAX_ATTRIBUTE))
            continue;
        bool is_of_class = syntax_spells_class(attribute->child[0]);
        if ((is_of_class ? ancestry.count > 0 : map_get(&takers, module) != NULL) &&
            is_key(path, is_of_class))
            renamer_doubt(renamer, DOUBT_PLACE, name->file->path, name->line,
                          "it may be found by its __name__");
    }
}

bool rename_may_ask_name(struct renamer *renamer, const struct symbol *taker) {
    static const char *const for_own[] = {
        ".__name__",    "__name__\"", "__name__'",    "__qualname__",
        "__set_name__", ".co_name",   ".co_qualname", NULL};
    static const char *const for_parameters[] = {
        "signature(",      "argspec(",        ".__code__", "__kwdefaults__",
        "__annotations__", "get_type_hints(", NULL};
    const char *source = contents_source(renamer->index, taker);
    for (const char *const *asker = renamer->question->parameter ? for_parameters : for_own;
         source && *asker; asker++)
        if (strstr(source, *asker))
            return true;
    /* The repr of a function's code has its name. */
    return !source || (strstr(source, ".__code__") && strstr(source, "repr("));
}

void rename_doubt_takers(struct renamer *renamer, const struct symbol *function) {
    struct uses uses = occurrences_of_target(renamer->index, function->fullname);
    VEC_EACH (const struct use, use, uses) {
        const struct symbol *taker =
            use->flags & OCCURRENCE_IS_HANDED_ON ? taker_of(renamer, use) : NULL;
        if (taker && taker->module->origin != ORIGIN_STDLIB &&
            (!renamer_is_own(renamer, taker) || rename_may_ask_name(renamer, taker)))
            renamer_doubt(renamer, DOUBT_PLACE, use->file->path, use->line,
                          "what it is handed to may go by the names of its parameters");
    }
}

/* For a value that `maker` makes in the body of `class`. */
static bool is_told_its_name(struct index *index, const struct symbol *maker,
                             const struct symbol *class) {
    bool is_auto = cstr_equal(maker->fullname, "enum.auto");
    const struct symbol *hook = is_auto ? resolve_member(index, class, "_generate_next_value_")
                                : maker->kind == KIND_CLASS
                                    ? resolve_member(index, maker, "__set_name__")
                                    : NULL;
    return (hook && hook->module->origin != ORIGIN_STDLIB) ||
           (is_auto && symbol_inherits(index, class, "enum.StrEnum"));
}

static void doubt_value(struct renamer *renamer, const struct symbol *attribute) {
    const struct symbol *class = symbol_owner(renamer->index, attribute);
    struct uses uses = occurrences_of_target(renamer->index, attribute->fullname);
    VEC_EACH (const struct use, use, uses) {
        const struct syntax *statement =
            use->role == USE_DEFINITION ? syntax_above(renamer_path(renamer, use), 1) : NULL;
        const struct symbol *maker =
            syntax_is(statement, SYNTAX_ASSIGN) || syntax_is(statement, SYNTAX_ANNOTATED)
                ? renamer_callee(renamer->index, use->file, syntax_last(statement))
                : NULL;
        if (maker && class && is_told_its_name(renamer->index, maker, class))
            renamer_doubt(renamer, DOUBT_PLACE, use->file->path, use->line,
                          "its value is told its name");
    }
}

/* A descriptor may also keep its state under a name made from its own, as `size` does in `_size`.
 */
void rename_doubt_value(struct renamer *renamer, const struct symbol *attribute) {
    const struct symbol *class = symbol_owner(renamer->index, attribute);
    struct symbols members =
        class ? members_with_inherited(renamer->index, class) : (struct symbols){0};
    doubt_value(renamer, attribute);
    VEC_EACH (const struct symbol *, member, members)
        if (*member != attribute && (*member)->kind == KIND_ATTRIBUTE &&
            strchr(attribute->name, '_') && strstr(attribute->name, (*member)->name))
            doubt_value(renamer, *member);
}

/* In small letters and without underscores, so that `IfBlock` is `if_block`. */
static const char *folded(struct arena *arena, const char *name) {
    char *letters = arena_strdup(arena, name), *end = letters;
    for (; *name; name++)
        if (*name != '_')
            *end++ = (char)tolower((unsigned char)*name);
    *end = '\0';
    return letters;
}

/* A visitor finds visit_Name by the name of a class, or another spelling that the project computes.
 */
void rename_doubt_visitors(struct renamer *renamer, const struct symbol *class) {
    struct index *index = renamer->index;
    const char *ending = arena_format(renamer->arena, "_%s", class->name);
    const char *letters = folded(renamer->arena, class->name);
    struct cstr_vec names = index_texts(index, sql_names_in_project, NO_VALUES);
    VEC_EACH (const char *, name, names) {
        if (cstr_starts_with(*name, "test"))
            continue;
        const char *other = folded(renamer->arena, *name);
        if (!cstr_ends_with(other, letters) && !cstr_starts_with(other, letters))
            continue;
        struct symbols handlers = family_namesakes(index, *name);
        VEC_EACH (const struct symbol *, handler, handlers)
            if (renamer_is_own(renamer, *handler) && (*handler)->kind != KIND_CLASS &&
                ((symbol_is_member(*handler) && cstr_ends_with(*name, ending)) ||
                 mentions_of_ends(index, *name).count))
                renamer_doubt_at(renamer, DOUBT_PLACE, *handler,
                                 "this may be found by the name of the class");
    }
}
