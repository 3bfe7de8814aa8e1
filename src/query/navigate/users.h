/* The places in the project's files that use a definition: the relation `uses`. */
#ifndef MCIDX_QUERY_NAVIGATE_USERS_H
#define MCIDX_QUERY_NAVIGATE_USERS_H

#include "query/navigate/reference.h"

/* Each place once, without its text: the certain ones and then the possible, by depth and place. */
struct references users_find(struct index *index, const struct refs_question *question);

/* The same for something of a library that the index lacks, by the name that it is imported by. */
struct references users_by_import(struct index *index, const struct refs_question *question,
                                  const char *name);

#endif
