#include "python/coding.h"

#include "python/tokens/word.h"

static size_t span(struct str text, size_t at, const char *members) {
    while (at < text.len && text.data[at] && strchr(members, text.data[at]))
        at++;
    return at;
}

/* Finds `coding[:=] name` in a comment. */
static struct str name_in(struct str comment) {
    for (size_t at = 0; at < comment.len; at++) {
        struct str rest = str_slice(comment, at, comment.len);
        if (!str_starts_with(rest, STR("coding:")) && !str_starts_with(rest, STR("coding=")))
            continue;
        size_t start = span(rest, strlen("coding:"), " \t");
        size_t end = start;
        while (end < rest.len &&
               (word_has_ascii(rest.data[end]) || rest.data[end] == '-' || rest.data[end] == '.'))
            end++;
        if (end > start)
            return str_slice(rest, start, end);
    }
    return (struct str){0};
}

struct str coding_declared(struct str content) {
    size_t at = 0;
    for (int line = 1; line <= 2; line++) {
        size_t start = at = span(content, at, " \t\f");
        while (at < content.len && content.data[at] != '\n' && content.data[at] != '\r')
            at++;
        if (at > start && content.data[start] != '#')
            break;
        struct str name = name_in(str_slice(content, start, at));
        if (name.data || at == content.len)
            return name;
        at += str_starts_with(str_slice(content, at, content.len), STR("\r\n")) ? 2 : 1;
    }
    return (struct str){0};
}

/* Python's spellings, in lower case and without punctuation, between spaces. */
static const struct {
    const char *spellings, *name;
} codings[] = {
    {" utf8 u8 utf cp65001 ", NULL},
    {" ascii usascii us 646 ", "ASCII"},
    {" latin1 latin l1 8859 isolatin1 ", "ISO-8859-1"},
    {" latin2 l2 ", "ISO-8859-2"},
    {" latin3 l3 ", "ISO-8859-3"},
    {" latin4 l4 ", "ISO-8859-4"},
    {" latin5 l5 ", "ISO-8859-9"},
    {" latin6 l6 ", "ISO-8859-10"},
    {" latin7 l7 ", "ISO-8859-13"},
    {" latin8 l8 ", "ISO-8859-14"},
    {" latin9 l9 ", "ISO-8859-15"},
    {" latin10 l10 ", "ISO-8859-16"},
    /* iconv's SHIFT_JIS reads the backslash as a yen sign. */
    {" shiftjis sjis csshiftjis 932 ms932 mskanji windows31j ", "CP932"},
    {" eucjp ujis ", "EUC-JP"},
    {" eucjis2004 eucjisx0213 jisx0213 ", "EUC-JISX0213"},
    {" iso2022jp ", "ISO-2022-JP"},
    {" iso2022jp2 ", "ISO-2022-JP-2"},
    {" iso2022kr ", "ISO-2022-KR"},
    {" euckr korean ksc5601 ksc56011987 ksx1001 949 ms949 uhc ", "CP949"},
    {" gb2312 gb231280 gb23121980 chinese euccn 936 ms936 ", "GBK"},
    {" big5 big5tw csbig5 950 ms950 ", "BIG5"},
    {" big5hkscs hkscs ", "BIG5-HKSCS"},
    {" koi8r ", "KOI8-R"},
    {" koi8u ", "KOI8-U"},
    {" koi8t ", "KOI8-T"},
    {" kz1048 ", "RK1048"},
    {" ptcp154 ", "PT154"},
    {" tis620 ", "TIS-620"},
    {" macroman ", "MACINTOSH"},
    {" maccyrillic ", "MACCYRILLIC"},
    {" maclatin2 maccentraleurope ", "MAC-CENTRALEUROPE"},
    {" utf7 u7 ", "UTF-7"},
};

const char *coding_for_iconv(struct arena *arena, struct str name) {
    /* Emacs adds the kind of line end to a name, and Python allows that for these. */
    static const char *const with_any_ending[][2] = {{"utf-8-", NULL},
                                                     {"latin-1-", "ISO-8859-1"},
                                                     {"iso-8859-1-", "ISO-8859-1"},
                                                     {"iso-latin-1-", "ISO-8859-1"}};
    char *dashed = arena_cstr(arena, name);
    char *bare = ARENA_ARRAY(arena, char, name.len + 1);
    size_t len = 0;
    for (char *c = dashed; *c; c++) {
        if (*c == '_' || *c == '-' || *c == '.')
            *c = '-';
        else
            bare[len++] = *c = (char)(*c | 0x20);
    }
    for (size_t i = 0; i < COUNT_OF(with_any_ending); i++)
        if (cstr_starts_with(dashed, with_any_ending[i][0]))
            return with_any_ending[i][1];
    const char *key = arena_format(arena, " %s ", bare);
    for (size_t i = 0; i < COUNT_OF(codings); i++)
        if (strstr(codings[i].spellings, key))
            return codings[i].name;
    if (cstr_starts_with(bare, "iso8859"))
        return arena_format(arena, "ISO-8859-%s", bare + strlen("iso8859"));
    if (cstr_starts_with(bare, "windows"))
        return arena_format(arena, "CP%s", bare + strlen("windows"));
    return word_has_digit(bare[0]) ? arena_format(arena, "CP%s", bare) : dashed;
}
