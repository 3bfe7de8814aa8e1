/* The lines on which a Python file binds the names of its module and its classes. */
#ifndef MCIDX_SOURCE_OUTLINE_H
#define MCIDX_SOURCE_OUTLINE_H

#include "base/map.h"

enum statement {
    STATEMENT_CLASS = 1 << 0,
    STATEMENT_DEF = 1 << 1,
    STATEMENT_ASSIGNMENT = 1 << 2, /* also `type`, `for`, `with` and := */
    STATEMENT_IMPORT = 1 << 3,
    STATEMENT_ON_SELF = 1 << 4, /* self.x = ..., in a method */
};

/* A module's or a class's names. Zeroed, it knows none. */
struct outline {
    struct map names, names_on_self;
};

/* Leaves out the branches that mypy would for this version of Python. Keeps nothing of `text`. */
struct outline outline_scan(struct arena *arena, struct str text, const char *python_version);

/* The line of the statement that mypy took as the definition, if it is one of `statements`: the
 * first that binds the name. It is the line that Python's `ast` gives, or 0 if there is any
 * doubt. */
int outline_line(const struct outline *outline, const char *qualname, unsigned statements);

#endif
