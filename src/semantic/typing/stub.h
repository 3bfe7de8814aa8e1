/* Writes definitions as a stub file would. */
#ifndef MCIDX_SEMANTIC_TYPING_STUB_H
#define MCIDX_SEMANTIC_TYPING_STUB_H

#include "semantic/symbols/declaration.h"

/* The lines for any entry, without a class's colon and members, and with the decorators, defaults
 * and names that only the source has. A signature that is longer than `width` gets a line for each
 * parameter. */
struct cstr_vec stub_lines(struct index *index, const struct symbol *symbol, size_t width);

/* A function's signatures with the same defaults and names, each on one line. */
struct cstr_vec stub_written_signatures(struct index *index, const struct symbol *function);

/* The type that a caller meets, if a decorator or a descriptor makes it another than the one that
 * is written. Otherwise NULL. */
const char *stub_seen_as(struct index *index, const struct symbol *definition);

/* The rest go by the cache alone. */

/* One line for each overload, under `name`, with any decorators in front. For lists. */
struct cstr_vec stub_summaries(struct index *index, const struct symbol *symbol, const char *name);

/* As `symbols.type` has it, but with an async def's result as it was written. May be NULL. */
const char *stub_type(struct index *index, const struct symbol *symbol);

/* "key: NotRequired[int]", under `name`. */
const char *stub_key(struct index *index, const struct dict_key *key, const char *name);

#endif
