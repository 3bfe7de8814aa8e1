/* The values that a source gives to parameters, to an enum's members, and to @dataclass. */
#ifndef MCIDX_MEANING_GIVEN_H
#define MCIDX_MEANING_GIVEN_H

#include "meaning/member.h"
#include "meaning/subtype.h"
#include "meaning/value.h"

/* For a field of a call's signature. A dataclass's or a named tuple's default is its field's. */
struct written_value given_default(struct index *index, const struct call_form *form,
                                   size_t position);

/* From each name of an enum's members to its struct written_value. Without the source, only what
 * mypy keeps is known. */
struct map given_enum_values(struct index *index, const struct symbol *class, bool uses_source);

/* Whether an option of a dataclass is true, as in @dataclass(eq=False). */
enum verdict given_dataclass_option(struct index *index, const struct symbol *class,
                                    struct str keyword, bool by_default);

#endif
