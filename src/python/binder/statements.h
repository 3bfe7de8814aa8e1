/* Goes through the statements of one scope, and says when each runs and whether mypy reads it. */
#ifndef MCIDX_PYTHON_BINDER_STATEMENTS_H
#define MCIDX_PYTHON_BINDER_STATEMENTS_H

#include "python/syntax.h"
#include "store/format.h"

/* What the branches around a statement come to. Zeroed, it is the top of a module. */
struct reach {
    enum import_kind timing; /* that an import would have here; never IMPORT_IMPLIED */
    bool is_skipped;         /* mypy does not read it */
    bool is_conditional;     /* mypy reads it, but another branch may run in its place */
    /* The innermost branch that mypy reads or skips by an option that we do not know. */
    const struct syntax *doubt;
};

struct statement_visitor {
    const char *python_version;
    void (*visit)(void *context, const struct syntax *statement, struct reach reach);
    void *context;
    const char *platform; /* that mypy assumed, or NULL. At run time any platform may be. */
    struct str type_checking_alias; /* as in a condition_setting */
};

/* Visits the statements of `block` in order, with those in its branches and loops, and each
 * HANDLER and CASE. It enters no function and no class. */
void statements_visit(const struct statement_visitor *visitor, const struct syntax *block,
                      struct reach reach);

/* Visits the body of a FUNCTION or a CLASS that was met at `reach`. */
void statements_enter(const struct statement_visitor *visitor, const struct syntax *definition,
                      struct reach reach);

#endif
