/* The project's modules and definitions that nothing uses. A possible use is a use. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_UNUSED_H
#define MCIDX_QUERY_CHECKS_UNUSED_UNUSED_H

#include "project/settings.h"
#include "query/checks/unused/hints.h"
#include "query/names/naming.h"
#include "semantic/symbols/filter.h"

enum {
    UNUSED_USUAL_KINDS = 1 << KIND_MODULE | 1 << KIND_CLASS | 1 << KIND_FUNCTION |
                         1 << KIND_METHOD | 1 << KIND_PROPERTY,
};

struct unused_question {
    unsigned kinds;       /* a bit for each enum kind */
    struct filter filter; /* what to list; uses count wherever they are */
    struct keeping keeping;
    struct outside *outside;
};

struct unused {
    const struct symbol *symbol;
    const char *path; /* relative to the root */
    int line;
    int start_line,
        end_line; /* with its decorators; 0 for a module, and if several statements make it */
};

struct unused_answer {
    VEC(struct unused) found; /* by place; of what is unused as a whole, only the outermost */
    size_t file_count;        /* of those that pass the filter */
    struct cstr_vec blind;    /* the files that import by a name of which nothing is known */
};

/* Reads [unused]. `namer` must start from the folder of the settings. */
bool unused_read_settings(const struct namer *namer, const struct settings *settings,
                          struct keeping *keeping, struct error *error);

struct unused_answer unused_find(struct index *index, const struct unused_question *question);

/* What keeps a definition of the project. Its text is NULL if nothing does. */
struct reason unused_explain(struct index *index, const struct unused_question *question,
                             const struct symbol *definition);

#endif
