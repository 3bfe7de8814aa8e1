/* Stands in for an alias that is nested too deeply to be expanded. */
#ifndef MCIDX_SEMANTIC_TYPING_ALIAS_DIGEST_H
#define MCIDX_SEMANTIC_TYPING_ALIAS_DIGEST_H

#include "semantic/symbols/typing.h"

/* A digest of how an alias and all the aliases under it are written. */
uint64_t alias_digest(struct index *index, const struct symbol *alias);

#endif
