/* Finds the values that a module has from elsewhere. */
#include "indexer/rows/rows.h"

#include "base/map.h"

#include <ctype.h>

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* By its words, since quotes may differ. */
static bool is_spelled(const struct map *words, struct str value) {
    size_t at = 0;
    for (struct str word; (word = str_next_run(value, &at, is_in_word)).data;)
        if (!map_get(words, word))
            return false;
    return true;
}

void rows_drop_borrowed(struct data_rows *rows, struct str source, struct arena *arena) {
    struct arena scratch = {0};
    struct map words = {0};
    size_t at = 0;
    for (struct str word; (word = str_next_run(source, &at, is_in_word)).data;)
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
