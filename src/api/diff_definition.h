/* Compares two versions of a definition of any kind, and of a class's members. */
#ifndef MCIDX_API_DIFF_DEFINITION_H
#define MCIDX_API_DIFF_DEFINITION_H

#include "api/change.h"

void diff_definition(struct comparison *comparison, const struct pair *pair);

/* Adds a change for a name that only one side has. `definition` may be NULL. */
void diff_presence(struct comparison *comparison, const char *path, enum change_kind kind,
                   const struct symbol *definition, enum verdict breaks);

#endif
