/* Types as the index stores them and users read them: Python's syntax, with full names except for
 * builtins. Printing what was parsed gives the same text again. */
#ifndef MCIDX_SEMANTIC_TYPES_TEXT_H
#define MCIDX_SEMANTIC_TYPES_TEXT_H

#include "base/buf.h"
#include "semantic/types/type.h"

void type_print(struct buf *out, const struct type *type);
const char *type_text(struct arena *arena, const struct type *type);

/* As between the brackets of `class C[T: int, *Ts, **P]`. Variance has no place there. */
void type_print_parameters(struct buf *out, struct type_parameters parameters);

/* A parameter's constraints in round brackets, or else its bound, if it has either. */
void type_print_bound(struct buf *out, const struct type_parameter *parameter);

/* A bare name is a builtin or a type variable, and only the program can say which. */
struct type_reader {
    struct arena *arena;
    bool (*is_builtin)(void *context, struct str name);
    void *context;
};

/* These never fail: what cannot be read is TYPE_OPAQUE. Results may point into `text`. */
const struct type *type_parse(const struct type_reader *reader, struct str text);
struct type_parameters type_parse_parameters(const struct type_reader *reader, struct str text);
void type_parse_bound(const struct type_reader *reader, struct str text,
                      struct type_parameter *parameter);

/* The word before the brackets of a type that only wraps another, or NULL for any other kind. */
const char *type_wrapper_word(enum type_kind kind);

#endif
