/* pytest gives a test, or a fixture, the values of the fixtures that its parameters name. */
#ifndef MCIDX_SEMANTIC_INFER_DERIVE_FIXTURES_H
#define MCIDX_SEMANTIC_INFER_DERIVE_FIXTURES_H

#include "semantic/infer/names/scope.h"

/* Whether pytest would give a PARAMETER of a function a fixture's value. */
bool fixture_is_asked(struct job *job, struct scope *function, const struct syntax *parameter);

/* The project's fixture that code in `scope` gets by a name, or NULL. */
struct entity *fixture_named(struct job *job, struct scope *scope, struct str name);

/* The type of the value that it gives. */
const struct type *fixture_type(struct job *job, struct entity *fixture);

#endif
