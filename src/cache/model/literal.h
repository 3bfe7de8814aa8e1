/* The value of a Literal type or a Final variable, in one form for both encodings. */
#ifndef MCIDX_CACHE_MODEL_LITERAL_H
#define MCIDX_CACHE_MODEL_LITERAL_H

#include "base/arena.h"
#include "base/buf.h"

struct literal {
    struct str text; /* no value if there is no literal */
    bool is_string;  /* if not, the text is already as Python prints the value */
};

struct literal literal_from_bool(bool value);
struct literal literal_from_float(struct arena *arena, double value);
struct literal literal_from_complex(struct arena *arena, double real, double imaginary);

/* An integer of any size, from its little-endian magnitude. */
struct literal literal_from_magnitude(struct arena *arena, struct str magnitude, bool is_negative);

/* Appends a value as Python prints it. `class` is its class's fullname, if that is known. */
void literal_print(struct buf *out, struct literal value, struct str class);

#endif
