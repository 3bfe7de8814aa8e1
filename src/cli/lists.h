/* What the commands that print lists share: filters, and lines that end in a place. */
#ifndef MCIDX_CLI_LISTS_H
#define MCIDX_CLI_LISTS_H

#include "cli/answers.h"
#include "lookup/filter.h"

extern const struct option option_in, option_origin;
#define FILTER_OPTIONS &option_in, &option_origin

/* A module or package as the user named it: by name, by path, or as PACKAGE.* */
struct module_choice {
    const char *name;
    bool with_submodules;
};

struct module_choice list_module_choice(struct call *call, const char *typed);

/* The name of a package that has modules in the index. Otherwise says why not, and returns NULL. */
const char *list_package(struct call *call, const char *typed);

/* For an answer about a whole package or project: says on stderr if mypy left files of it out. */
void list_note_absent(struct call *call);

/* Says on stderr why a name is no module's. */
void list_reject_module(struct call *call, const char *name);

/* Reads --in and --origin, or adds a package as --in does. Each fails, and says why, if a package
 * is not in the index. */
bool list_filter(struct call *call, struct filter *filter);
bool list_add_package(struct call *call, const char *typed, struct filter *filter);

/* The JSON fields `module`, `origin`, `path` and `line`. */
void list_symbol_json(struct call *call, const struct symbol *symbol, struct position position);

/* The column at which places start, for names of up to `widest` columns after an indent. */
size_t list_place_column(size_t widest);

/* Ends a line with a place, and an optional remark. */
void list_end_line(struct call *call, size_t column, struct position position, const char *remark);

/* A heading with a count, after a blank line unless it is the first. */
void list_heading(struct call *call, bool is_first, const char *title, size_t count);

#endif
