#include "query/names/place.h"

#include "semantic/symbols/occurrences.h"

#include <ctype.h>

/* Takes ":123" off the end. Returns -1, and leaves the text alone, if it does not end so. */
static int take_number(struct str *text) {
    enum { MOST_DIGITS = 9 };
    struct str digits = str_after_last(*text, ':');
    if (!digits.len || digits.len > MOST_DIGITS || digits.len + 1 >= text->len)
        return -1;
    int number = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (!isdigit((unsigned char)digits.data[i]))
            return -1;
        number = number * 10 + (digits.data[i] - '0');
    }
    text->len -= digits.len + 1;
    return number;
}

struct typed_place place_parse(struct arena *arena, struct str text) {
    text.len -= str_ends_with(text, STR(":"));
    int last = take_number(&text);
    if (last < 0)
        return (struct typed_place){0};
    int line = take_number(&text);
    const char *path = arena_cstr(arena, text);
    return line < 0 ? (struct typed_place){path, last} : (struct typed_place){path, line, last};
}

static bool covers(const struct use *use, int column) {
    return column > use->column && (size_t)column - (size_t)use->column <= strlen(use->name);
}

/* The occurrences of one name. Empty if the place does not single one out. */
static struct uses pick(struct arena *arena, struct uses line, int column) {
    const struct use *chosen = NULL;
    VEC_EACH (const struct use, use, line)
        if (column ? covers(use, column) : !chosen && use->role == USE_DEFINITION)
            chosen = use; /* The last, since an import may be stored under a longer name. */
    if (!column && !chosen && line.count &&
        line.items[0].column == line.items[line.count - 1].column)
        chosen = line.items;
    struct uses picked = {0};
    VEC_EACH (const struct use, use, line)
        if (chosen && use->column == chosen->column && use->role != USE_CONSTRUCTION)
            VEC_PUSH(arena, picked, *use);
    return picked;
}

static const char *account_for_no_name(struct arena *arena, struct uses line, int column) {
    enum { MOST_NAMED = 8 };
    const char *account = column || !line.count ? "no name is there, or only a local one"
                                                : "the line has several names, so give a column";
    size_t count = 0;
    VEC_EACH (const struct use, use, line)
        if ((use == line.items || use->column != use[-1].column) && count++ < MOST_NAMED)
            account = arena_format(arena, "%s%s %s at %d", account,
                                   count == 1 ? ". The line has" : ",", use->name, use->column + 1);
    return account;
}

static const char *account_for_no_definition(struct arena *arena, const struct use *use) {
    return use->target ? arena_format(arena, "it means %s, which is not in the index", use->target)
                       : arena_format(arena, "what '%s' refers to there cannot be told", use->name);
}

struct symbols place_definitions(struct index *index, const struct module *module,
                                 struct typed_place place, struct miss *miss) {
    struct arena *arena = &index->arena;
    struct symbols definitions = {0};
    const struct source_file *file = files_of_module(index, module);
    if (!file || !(file->flags & FILE_IN_PROJECT) || file->flags & FILE_UNREADABLE) {
        miss->account = "the index has places only in the project's files that were read";
        return definitions;
    }
    struct uses line = occurrences_on_line(index, module, place.line);
    struct uses uses = pick(arena, line, place.column);
    struct map seen = {0};
    VEC_EACH (const struct use, use, uses) {
        const struct symbol *target = use->target ? resolve_link_target(index, use->target) : NULL;
        const struct symbol *definition = target ? resolve_links_and_aliases(index, target) : NULL;
        if (definition && map_add(&seen, arena, symbol_key(definition)))
            VEC_PUSH(arena, definitions, definition);
    }
    if (!uses.count)
        miss->account = account_for_no_name(arena, line, place.column);
    else if (!definitions.count)
        miss->account = account_for_no_definition(arena, &uses.items[uses.count - 1]);
    return definitions;
}
