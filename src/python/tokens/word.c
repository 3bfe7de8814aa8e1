#include "python/tokens/word.h"

#include "base/utf8.h"

#include <utf8proc.h>

enum {
    SLOT_COUNT = 128,
    LONGEST_KEYWORD = 8,
};

/* No two keywords share a slot, or the compiler would warn of it. */
#define SLOT(first, last, len) (((first)*1U + (last)*11U + (len)) % SLOT_COUNT)

static const struct {
    char text[LONGEST_KEYWORD + 1];
    uint8_t kind;
} keywords[SLOT_COUNT] = {
    [SLOT('a', 'd', 3)] = {"and", TOKEN_AND},
    [SLOT('a', 's', 2)] = {"as", TOKEN_AS},
    [SLOT('a', 't', 6)] = {"assert", TOKEN_ASSERT},
    [SLOT('a', 'c', 5)] = {"async", TOKEN_ASYNC},
    [SLOT('a', 't', 5)] = {"await", TOKEN_AWAIT},
    [SLOT('b', 'k', 5)] = {"break", TOKEN_BREAK},
    [SLOT('c', 's', 5)] = {"class", TOKEN_CLASS},
    [SLOT('c', 'e', 8)] = {"continue", TOKEN_CONTINUE},
    [SLOT('d', 'f', 3)] = {"def", TOKEN_DEF},
    [SLOT('d', 'l', 3)] = {"del", TOKEN_DEL},
    [SLOT('e', 'f', 4)] = {"elif", TOKEN_ELIF},
    [SLOT('e', 'e', 4)] = {"else", TOKEN_ELSE},
    [SLOT('e', 't', 6)] = {"except", TOKEN_EXCEPT},
    [SLOT('F', 'e', 5)] = {"False", TOKEN_FALSE},
    [SLOT('f', 'y', 7)] = {"finally", TOKEN_FINALLY},
    [SLOT('f', 'r', 3)] = {"for", TOKEN_FOR},
    [SLOT('f', 'm', 4)] = {"from", TOKEN_FROM},
    [SLOT('g', 'l', 6)] = {"global", TOKEN_GLOBAL},
    [SLOT('i', 'f', 2)] = {"if", TOKEN_IF},
    [SLOT('i', 't', 6)] = {"import", TOKEN_IMPORT},
    [SLOT('i', 'n', 2)] = {"in", TOKEN_IN},
    [SLOT('i', 's', 2)] = {"is", TOKEN_IS},
    [SLOT('l', 'a', 6)] = {"lambda", TOKEN_LAMBDA},
    [SLOT('N', 'e', 4)] = {"None", TOKEN_NONE},
    [SLOT('n', 'l', 8)] = {"nonlocal", TOKEN_NONLOCAL},
    [SLOT('n', 't', 3)] = {"not", TOKEN_NOT},
    [SLOT('o', 'r', 2)] = {"or", TOKEN_OR},
    [SLOT('p', 's', 4)] = {"pass", TOKEN_PASS},
    [SLOT('r', 'e', 5)] = {"raise", TOKEN_RAISE},
    [SLOT('r', 'n', 6)] = {"return", TOKEN_RETURN},
    [SLOT('T', 'e', 4)] = {"True", TOKEN_TRUE},
    [SLOT('t', 'y', 3)] = {"try", TOKEN_TRY},
    [SLOT('w', 'e', 5)] = {"while", TOKEN_WHILE},
    [SLOT('w', 'h', 4)] = {"with", TOKEN_WITH},
    [SLOT('y', 'd', 5)] = {"yield", TOKEN_YIELD},
};

enum token_kind word_kind(const char *start, size_t len) {
    const unsigned char *word = (const unsigned char *)start;
    size_t slot = SLOT(word[0], word[len - 1], len);
    const char *keyword = keywords[slot].text;
    size_t same = 0;
    while (same < len && (unsigned char)keyword[same] == word[same])
        same++;
    return same == len && !keyword[same] ? keywords[slot].kind : TOKEN_NAME;
}

/* Unicode's ID_Continue, and whatever is newer than utf8proc's tables. */
static bool belongs_in_name(uint32_t code) {
    static const uint32_t others[][2] = {
        {0xb7, 0xb7},     {0x387, 0x387},   {0x1369, 0x1371}, {0x19da, 0x19da}, {0x200c, 0x200d},
        {0x2118, 0x2118}, {0x212e, 0x212e}, {0x30fb, 0x30fb}, {0xff65, 0xff65},
    };
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    if (category <= UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ND ||
        category == UTF8PROC_CATEGORY_NL || category == UTF8PROC_CATEGORY_PC)
        return true;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (code >= others[i][0] && code <= others[i][1])
            return true;
    return false;
}

struct word word_at(const char *start, const char *end) {
    const char *at = start;
    bool is_ascii = true;
    for (;;) {
        while (word_has_ascii(*at))
            at++;
        if ((unsigned char)*at < 0x80)
            break;
        struct utf8_char c = utf8_at((struct str){at, (size_t)(end - at)}, 0);
        if (!c.is_valid || !belongs_in_name(c.code))
            break;
        at += c.len;
        is_ascii = false;
    }
    size_t len = (size_t)(at - start);
    return (struct word){len, len ? word_kind(start, len) : TOKEN_INVALID, is_ascii};
}
