#include "rows/rows.h"

#include "base/hash.h"
#include "base/utf8.h"

uint64_t term_digest(struct str storable) {
    return hash_str(0, storable);
}

struct term term_make(struct arena *arena, struct str text) {
    struct str storable = utf8_storable(arena, text);
    return (struct term){storable, text.data ? term_digest(storable) : 0};
}
