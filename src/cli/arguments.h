/* Reads the names, packages and filters on a command line. Each function that fails has said why
 * on stderr. */
#ifndef MCIDX_CLI_ARGUMENTS_H
#define MCIDX_CLI_ARGUMENTS_H

#include "cli/call.h"
#include "query/names/naming.h"
#include "semantic/symbols/filter.h"

extern const struct option option_in, option_origin;
#define FILTER_OPTIONS &option_in, &option_origin

struct namer argument_namer(struct call *call);

/* Says nothing yet, so that an answer can come first. argument_explain() then says why the name
 * has no definition, or what else it might have meant. */
struct naming argument_naming(struct call *call, const char *typed, enum naming_reach reach);
void argument_explain(struct call *call, const struct naming *naming);

/* Both steps, for a command that needs one definition. NULL if there is none. */
const struct symbol *argument_definition(struct call *call, const char *typed,
                                         enum naming_reach reach);

/* The name of a package that has modules in the index, or NULL. */
const char *argument_package(struct call *call, const char *typed);

/* Says why a name is no module's. */
void argument_reject_module(struct call *call, const char *name);

/* Reads --in and --origin. */
bool argument_filter(struct call *call, struct filter *filter);

#endif
