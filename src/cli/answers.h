/* The parts that several commands' answers share: names that must resolve, and places. */
#ifndef MCIDX_CLI_ANSWERS_H
#define MCIDX_CLI_ANSWERS_H

#include "cli/call.h"
#include "lookup/resolve.h"
#include "project/position.h"

/* Resolves a name as the user typed it. A source file's path names its module. */
struct resolution answer_resolve(struct call *call, const char *typed);

/* The same for a command that needs the definition: a miss is explained on stderr, and gives
 * NULL. */
const struct symbol *answer_definition(struct call *call, const char *typed);

/* Explains a miss on stderr. */
void answer_miss(struct call *call, const struct resolution *resolution);

/* The module whose source is at a path, or NULL. */
struct module *answer_module_at(struct call *call, const char *path);

/* The fields of `resolve`, in an open JSON object. */
void answer_resolution_json(struct call *call, const struct resolution *resolution);

/* `path:line`, or only the path; and the JSON fields `path` and `line`. */
const char *answer_place(struct call *call, struct position position);
void answer_place_json(struct call *call, struct position position);

/* Ends a line with ", a class in PLACE", and a remark if the source is not current. */
void answer_print_kind_and_place(struct call *call, const struct symbol *symbol,
                                 struct position position);

/* Says on stderr how to name the module that the definition hides, if it hides one. */
void answer_note_hidden_module(struct call *call, const struct resolution *resolution);

/* "a class", "an alias". */
const char *answer_a_kind(struct call *call, const struct symbol *symbol);

#endif
