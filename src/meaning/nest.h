/* Stands in for an alias that is nested too deeply to be expanded. */
#ifndef MCIDX_MEANING_NEST_H
#define MCIDX_MEANING_NEST_H

#include "lookup/typing.h"

/* A digest of how an alias and all the aliases under it are written. */
uint64_t nest_digest(struct index *index, const struct symbol *alias);

#endif
