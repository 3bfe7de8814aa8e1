/* The values of constants in a syntax tree. */
#ifndef MCIDX_PYTHON_LITERAL_H
#define MCIDX_PYTHON_LITERAL_H

#include "base/vec.h"
#include "python/syntax.h"

/* The value of a STRING or BYTES, with its pieces joined and its escapes read; "no value" for NULL
 * and for any other node. It borrows the text where it can, so it does not end in NUL. An escape
 * \N{...} stays as it is written. */
struct str literal_string(struct arena *arena, const struct syntax *node);

struct literal_offsets {
    VEC_OF(uint32_t);
};

/* The same, and for each byte of the value and for its end, the offset in the node's spelling. */
struct str literal_string_mapped(struct arena *arena, const struct syntax *node,
                                 struct literal_offsets *offsets);

/* False unless `node`, which may be NULL, is an INTEGER that fits, with or without a sign. */
bool literal_integer(const struct syntax *node, int64_t *value);

/* The first paragraph of the docstring of a BLOCK, on one line. NULL if there is none. */
const char *literal_summary(struct arena *arena, const struct syntax *block);

/* Whether a node, which may be NULL, is a tuple, a list or a set of nothing but plain strings. */
bool literal_is_strings(const struct syntax *node);

#endif
