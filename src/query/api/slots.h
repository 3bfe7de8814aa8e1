/* The places in a definition where a caller needs a type, and what is wrong with each by itself. */
#ifndef MCIDX_QUERY_API_SLOTS_H
#define MCIDX_QUERY_API_SLOTS_H

#include "semantic/symbols/declaration.h"

/* These go with CAUSE_*, and only a strict count has them. */
enum {
    CAUSE_INFERRED = CAUSE_EXPLICIT << 1,
    CAUSE_INCOMPLETE_CLASS = CAUSE_EXPLICIT << 2,
};

/* An Any that was asked for is no gap. */
static inline unsigned causes_of_gaps(unsigned causes) {
    return causes & ~(unsigned)CAUSE_EXPLICIT;
}

struct slot {
    const char *role;      /* "parameter", "return", "type", "base", "setter" or "decorator" */
    const char *parameter; /* for that role */
    struct annotation type;
};

struct slots {
    VEC_OF(struct slot);
};

/* A class has its bases, and not its members or keys. The result lives in the index. */
struct slots slots_of(struct index *index, const struct symbol *definition, bool is_strict);

#endif
