/* What the commands that print lists share: headings, and lines that end in a place. */
#ifndef MCIDX_CLI_OUTPUT_LISTS_H
#define MCIDX_CLI_OUTPUT_LISTS_H

#include "cli/output/answers.h"

/* Says on stderr if parts of the project's files could not be read, so that `what` may be missing.
 */
void list_note_unread(struct call *call, const char *what);

/* The JSON fields `module`, `origin`, `path` and `line`. */
void list_module_json(struct call *call, const struct module *module, struct position position);
void list_symbol_json(struct call *call, const struct symbol *symbol, struct position position);

/* The column at which places start, for names of up to `widest` columns after an indent. */
size_t list_place_column(size_t widest);

/* Ends a line with a place, and an optional remark. */
void list_end_line(struct call *call, size_t column, struct position position, const char *remark);

/* A heading with a count, after a blank line unless it is the first. */
void list_heading(struct call *call, bool is_first, const char *title, size_t count);

/* "a.py, b.py and 7 more" */
const char *list_files(struct call *call, struct cstr_vec paths, size_t most);

#endif
