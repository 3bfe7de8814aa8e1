#include "project/spelling.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdint.h>

static bool drop_ends(struct str *text, struct str start, struct str end) {
    if (text->len < start.len + end.len || !str_starts_with(*text, start) ||
        !str_ends_with(*text, end))
        return false;
    *text = str_slice(*text, start.len, text->len - end.len);
    return true;
}

struct str spelling_trim(const char *typed) {
    static const struct str blanks[] = {
        STR_INIT(" "),      STR_INIT("\t"),     STR_INIT("\r"),     STR_INIT("\n"),
        STR_INIT("\u00a0"), STR_INIT("\u200b"), STR_INIT("\ufeff"),
    };
    static const struct str quotes[][2] = {
        {STR_INIT("\""), STR_INIT("\"")},         {STR_INIT("'"), STR_INIT("'")},
        {STR_INIT("`"), STR_INIT("`")},           {STR_INIT("\u201c"), STR_INIT("\u201d")},
        {STR_INIT("\u2018"), STR_INIT("\u2019")},
    };
    struct str text = str_from(typed);
    for (size_t len = SIZE_MAX; len != text.len;) {
        len = text.len;
        for (size_t i = 0; i < COUNT_OF(blanks); i++) {
            drop_ends(&text, blanks[i], STR(""));
            drop_ends(&text, STR(""), blanks[i]);
        }
        for (size_t i = 0; i < COUNT_OF(quotes); i++)
            drop_ends(&text, quotes[i][0], quotes[i][1]);
    }
    return text;
}

const char *spelling_clean(struct arena *arena, const char *typed) {
    char *name = arena_cstr(arena, spelling_trim(typed));
    if (strchr(name, '<')) /* one of mypy's own, which may hold anything */
        return name;
    name = arena_cstr(arena, utf8_normalise(arena, str_from(name)));
    if (cstr_ends_with(name, ")") || cstr_ends_with(name, "]"))
        name[strcspn(name, "([")] = '\0';
    size_t len = 0;
    for (const char *at = name; *at; at++) {
        if (*at != ':')
            name[len++] = *at;
        else if (at[1] != ':') /* an entry point's pkg.mod:name, or pytest's Class::name */
            name[len++] = '.';
    }
    name[len] = '\0';
    return name;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours; letter case is free. */
static size_t edit_distance(struct str a, struct str b) {
    enum { LONGEST = 64 };
    if (a.len >= LONGEST || b.len >= LONGEST)
        return SIZE_MAX;
    size_t rows[3][LONGEST] = {{0}};
    for (size_t i = 0; i <= a.len; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b.len; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.len % 3][b.len];
}

void speller_offer(struct speller *speller, const char *name) {
    size_t distance = edit_distance(speller->typed, str_from(name));
    size_t tolerated = speller->typed.len < 3 ? 0 : speller->typed.len < 6 ? 1 : 2;
    if (distance > (speller->count ? speller->distance : tolerated) ||
        str_equal(speller->typed, str_from(name)))
        return;
    if (distance < speller->distance)
        speller->count = 0;
    speller->distance = distance;
    for (size_t i = 0; i < speller->count; i++)
        if (cstr_equal(speller->nearest[i], name))
            return;
    if (speller->count < MOST_SUGGESTIONS)
        speller->nearest[speller->count++] = name;
}
