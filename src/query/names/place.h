/* What the name at path:line:column refers to. */
#ifndef MCIDX_QUERY_NAMES_PLACE_H
#define MCIDX_QUERY_NAMES_PLACE_H

#include "query/names/miss.h"

struct typed_place {
    const char *path; /* NULL if the text is no place */
    int line, column; /* from 1; the column is 0 if there is none */
};

/* Takes path:line:column or path:line, with or without a colon after it. */
struct typed_place place_parse(struct arena *arena, struct str text);

/* Each definition that the name may mean. Without a column the name is the one that the line
 * defines, or else its only one. If there is none, `miss` says why. */
struct symbols place_definitions(struct index *index, const struct module *module,
                                 struct typed_place place, struct miss *miss);

#endif
