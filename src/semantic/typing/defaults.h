/* The values that a source gives to parameters, to @dataclass and to __match_args__. */
#ifndef MCIDX_SEMANTIC_TYPING_DEFAULTS_H
#define MCIDX_SEMANTIC_TYPING_DEFAULTS_H

#include "semantic/typing/member.h"
#include "semantic/typing/subtype.h"
#include "semantic/typing/value.h"

/* For a field of a call's signature. A dataclass's or a named tuple's default is its field's. */
struct written_value defaults_of_parameter(struct index *index, const struct call_form *form,
                                           size_t position);

/* Whether an option of a dataclass is true, as in @dataclass(eq=False). */
enum verdict defaults_dataclass_option(struct index *index, const struct symbol *class,
                                       struct str keyword, bool by_default);

/* Whether the value that a class body gives to a field can be read from the class afterwards. */
enum verdict defaults_field_stays(struct index *index, const struct symbol *class,
                                  const struct symbol *field);

struct match_names {
    bool is_known;
    bool is_generated;     /* from the fields of a dataclass or a named tuple */
    struct cstr_vec names; /* NULL for one that is not known */
};

/* The attributes that `case C(a, b)` matches by position. */
struct match_names defaults_match_names(struct index *index, const struct symbol *class);

#endif
