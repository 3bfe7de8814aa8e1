/* Definitions that one name may stand for, as after `try: from fast import f` and `except
 * ImportError: from slow import f`. mypy reads one of them, and either may be there at run time. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_CONDITIONAL_BINDINGS_H
#define MCIDX_SEMANTIC_INFER_NAMES_CONDITIONAL_BINDINGS_H

#include "semantic/infer/names/scope.h"

/* The names of the project's definitions that a binding imports or defines besides its meaning. */
struct names alternatives_of_binding(struct job *job, struct entity *binding);

/* Adds the ambiguities among a module's or a function's statements to the job's result. */
void alternatives_list(struct job *job, struct scope *scope);

#endif
