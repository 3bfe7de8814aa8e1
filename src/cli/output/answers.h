/* The parts that several commands' answers share: what a name stands for, and places. */
#ifndef MCIDX_CLI_OUTPUT_ANSWERS_H
#define MCIDX_CLI_OUTPUT_ANSWERS_H

#include "cli/call.h"
#include "query/names/naming.h"
#include "query/names/position.h"

/* The fields of `resolve`, in an open JSON object. */
void answer_naming_json(struct call *call, const struct naming *naming);

/* `path:line`, or only the path; and the JSON fields `path` and `line`. */
const char *answer_place(struct call *call, struct position position);
void answer_place_json(struct call *call, struct position position);

/* Ends a line with ", a class in PLACE", and a remark if the source is not current. */
void answer_print_kind_and_place(struct call *call, const struct symbol *symbol,
                                 struct position position);

/* "a class", "an alias". */
const char *answer_a_kind(struct call *call, const struct symbol *symbol);

#endif
