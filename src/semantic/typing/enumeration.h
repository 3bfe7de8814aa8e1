/* The values of an enum's members, with auto() worked out. */
#ifndef MCIDX_SEMANTIC_TYPING_ENUMERATION_H
#define MCIDX_SEMANTIC_TYPING_ENUMERATION_H

#include "semantic/typing/value.h"

/* From each member's name to its struct written_value. Without the source, only what mypy keeps is
 * known. */
struct map enumeration_values(struct index *index, const struct symbol *class, bool uses_source);

#endif
