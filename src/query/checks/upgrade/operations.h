/* What a file does to values without naming a method: operators, statements and built-ins. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_OPERATIONS_H
#define MCIDX_QUERY_CHECKS_UPGRADE_OPERATIONS_H

#include "base/vec.h"
#include "python/syntax.h"

enum operation_kind {
    OPERATION_METHOD, /* Python calls `method`. That covers calls and subscripts */
    OPERATION_HASH,
    OPERATION_UNPACK, /* the operand is the targets, whose number is fixed */
    OPERATION_ATTRIBUTE,
    OPERATION_PASS,    /* it is an argument, an index or what `in` looks for */
    OPERATION_DISPLAY, /* it is written as a dict */
};

struct operation {
    enum operation_kind kind;
    const struct syntax *operand;
    const struct syntax *whole; /* the node that does it */
    struct str method;
};

struct operations {
    VEC_OF(struct operation);
};

struct operations operations_find(struct arena *arena, const struct syntax *module);

#endif
