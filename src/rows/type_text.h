/* Writes types in Python's syntax, and notes on the way what they name and why they hold Any. */
#ifndef MCIDX_ROWS_TYPE_TEXT_H
#define MCIDX_ROWS_TYPE_TEXT_H

#include "base/buf.h"
#include "base/vec.h"
#include "model/model.h"
#include "model/parameter.h"

/* Start from {arena}, and release `text` at the end. */
struct type_text {
    struct arena *arena; /* for `named` */
    struct buf text;
    VEC(struct str) named; /* classes and aliases, with repeats */
    unsigned any_causes;
};

void type_text_clear(struct type_text *out);

/* A NULL type is written as Any. */
void type_text_add(struct type_text *out, const struct mypy_type *type);

/* These write a part of a callable type, with its type guard or its unpacked keywords. */
void type_text_add_return(struct type_text *out, const struct mypy_type *callable);
void type_text_add_parameter(struct type_text *out, const struct mypy_type *callable,
                             size_t position);

/* Writes type parameters as between the brackets of `class C[T: int, *Ts, **P]`. */
void type_text_add_variables(struct type_text *out, struct mypy_types variables);

/* Writes a type variable's constraints in brackets, or else its bound unless that is `object`. */
void type_text_add_bound(struct type_text *out, const struct mypy_type *bound,
                         struct mypy_types constraints);

/* Writes a value as Python prints it. `class` is its class's fullname, if that is known. */
void type_text_add_value(struct type_text *out, struct literal value, struct str class);

/* A parameter as a function or a callable type lists it. */
struct argument {
    struct str name;
    enum parameter_kind kind;
    bool has_default;
};

struct argument argument_at(struct int_list kinds, struct str_list names, size_t position);

static inline const struct mypy_type *type_at(struct mypy_types list, size_t position) {
    return position < list.count ? list.items[position] : NULL;
}

static inline bool type_is_a(const struct mypy_type *type, enum object_class class) {
    return type && type->head.class == class;
}

#endif
