/* What a file defines, and the text of a definition, from the source as it is now. */
#ifndef MCIDX_QUERY_NAVIGATE_CONTENTS_H
#define MCIDX_QUERY_NAVIGATE_CONTENTS_H

#include "semantic/symbols/index.h"

struct content {
    const char *fullname;
    enum kind kind;
    size_t depth; /* of the classes around it */
    int start_line, line, end_line;
    const char *header;
};

struct contents {
    VEC_OF(struct content);
};

/* Each statement that defines something, in order. False if the source is not at hand. */
bool contents_of_module(struct index *index, struct module *module, struct contents *contents);

/* The lines of each statement that makes a definition, with its decorators; all of a module.
 * NULL if the source is not at hand, or has no such statement. */
const char *contents_source(struct index *index, const struct symbol *definition);

#endif
