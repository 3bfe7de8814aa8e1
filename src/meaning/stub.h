/* Writes definitions as a stub file would. */
#ifndef MCIDX_MEANING_STUB_H
#define MCIDX_MEANING_STUB_H

#include "lookup/declaration.h"

/* The lines for a definition, without a class's members. A signature that is longer than `width`
 * gets a line for each parameter. */
struct cstr_vec stub_lines(struct index *index, const struct symbol *symbol, size_t width);

/* One line for each overload, under `name`, with any decorators in front. For lists. */
struct cstr_vec stub_summaries(struct index *index, const struct symbol *symbol, const char *name);

/* "async def name(a: int) -> str". With a NULL name, only "(a: int) -> str". */
const char *stub_signature(struct index *index, const struct symbol *function,
                           const struct signature *signature, const char *name);

/* As `symbols.type` has it, but with an async def's result as it was written. May be NULL. */
const char *stub_type(struct index *index, const struct symbol *symbol);

/* "key: NotRequired[int]", under `name`. */
const char *stub_key(struct index *index, const struct dict_key *key, const char *name);

#endif
