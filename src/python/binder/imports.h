/* The import statements of a source, wherever they stand. */
#ifndef MCIDX_PYTHON_BINDER_IMPORTS_H
#define MCIDX_PYTHON_BINDER_IMPORTS_H

#include "python/binder/statements.h"
#include "python/parse.h"

/* What a source's relative imports start from. */
struct importer {
    const char *module;
    bool is_package;
};

/* One name of one statement. */
struct written_import {
    struct str module; /* absolute; but with its dots if they lead above the top package */
    struct str name;   /* in `from module import name`; otherwise, and for `*`, "no value" */
    bool is_from, is_star;
    uint32_t line;
    struct reach reach;
};

struct written_imports {
    VEC_OF(struct written_import);
};

/* In the order of the text. */
struct written_imports imports_read(struct arena *arena, const struct syntax_tree *tree,
                                    struct importer importer, const char *python_version);

/* The module that an IMPORT_FROM names, as in a written_import. */
struct str imports_source_of(struct arena *arena, const struct syntax *statement,
                             struct importer importer);

/* first.second, which ends in NUL. A `first` that is only dots gets no further one. */
struct str imports_join(struct arena *arena, struct str first, struct str second);

/* Whether it starts with #!, or has a branch that runs only when it is the main program. */
bool imports_show_a_script(const struct syntax_tree *tree);

/* For each line, the enum import_kind that an import would have there. */
const uint8_t *imports_timings(struct arena *arena, const struct syntax_tree *tree,
                               const char *python_version);

#endif
