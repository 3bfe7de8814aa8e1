/* Which classes satisfy a protocol, by their members and the signatures of those. */
#ifndef MCIDX_SEMANTIC_TYPING_PROTOCOL_H
#define MCIDX_SEMANTIC_TYPING_PROTOCOL_H

#include "semantic/symbols/index.h"
#include "semantic/types/verdict.h"

/* What a protocol asks for: its own members, and those of the protocols that it extends. */
struct symbols protocol_members(struct index *index, const struct symbol *protocol);

/* Of an instance of `class`, for some arguments of either's type variables. It is undecided if what
 * the class lacks may come from an unknown base, or from __getattr__. */
enum verdict protocol_conformance(struct index *index, const struct symbol *protocol,
                                  const struct symbol *class);

/* The classes that conform without inheriting from it, own code first; other protocols aside.
 * A protocol with no members gets none, since it would be every class. */
struct symbols protocol_implementers(struct index *index, const struct symbol *protocol);

#endif
