/* Whether a class's member can stand for the one that a protocol asks for. */
#ifndef MCIDX_MEANING_FIT_H
#define MCIDX_MEANING_FIT_H

#include "lookup/index.h"

/* False only if the declarations rule it out, whatever their type variables stand for. As in mypy,
 * the names of positional parameters do not count. */
bool fit_is_possible(struct index *index, const struct symbol *given, const struct symbol *wanted);

#endif
