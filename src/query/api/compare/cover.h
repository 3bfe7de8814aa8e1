/* Finds the new overloads that take the calls of an old signature, alone or between them. */
#ifndef MCIDX_QUERY_API_COMPARE_COVER_H
#define MCIDX_QUERY_API_COMPARE_COVER_H

#include "query/api/compare/call.h"
#include "semantic/typing/union_index.h"

/* The new signatures of one name, filed so that a search need not try them all. */
struct overload_set {
    struct comparison *comparison;
    const struct pair *pair;
    struct call_forms forms;
    struct map by_parameters;
    const struct type_field *telling; /* the parameter whose type best tells them apart */
    size_t telling_position;
    struct union_index union_index; /* of that parameter's types */
};

struct overload_set cover_prepare(struct comparison *comparison, const struct pair *pair,
                                  struct call_forms newer);

struct call_fits {
    VEC_OF(struct call_fit);
};

struct cover {
    struct call_fit nearest; /* of the whole old signature */
    enum verdict takes_calls;
    /* If that does not take all its calls, the nearest fit for each part of them. */
    struct call_fits parts;
};

/* `hint` is the number of the overload to try first. */
struct cover cover_find(const struct overload_set *set, const struct call_form *older, size_t hint);

#endif
