/* Finds the values that a module has from elsewhere. */
#include "indexer/rows/rows.h"

#include "base/map.h"

#include <ctype.h>

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* Empty at the end of the text. */
static struct str next_word(struct str text, size_t *at) {
    while (*at < text.len && !is_in_word(text.data[*at]))
        ++*at;
    size_t start = *at;
    while (*at < text.len && is_in_word(text.data[*at]))
        ++*at;
    return str_slice(text, start, *at);
}

/* By its words, since quotes may differ. */
static bool is_spelled(const struct map *words, struct str value) {
    size_t at = 0;
    for (struct str word; (word = next_word(value, &at)).len;)
        if (!map_get(words, word))
            return false;
    return true;
}

void rows_drop_borrowed(struct data_rows *rows, struct str source, struct arena *arena) {
    struct arena scratch = {0};
    struct map words = {0};
    size_t at = 0;
    for (struct str word; (word = next_word(source, &at)).len;)
        map_add(&words, &scratch, word);
    VEC_EACH (struct binding_row, binding, rows->bindings) {
        if (!binding->declaration || is_spelled(&words, binding->declaration->value))
            continue;
        struct declaration_row *kept = ARENA_NEW(arena, struct declaration_row);
        *kept = *binding->declaration;
        kept->value = (struct str){0};
        binding->declaration = kept;
        binding->declaration_digest = declaration_digest(kept);
    }
    arena_release(&scratch);
}
