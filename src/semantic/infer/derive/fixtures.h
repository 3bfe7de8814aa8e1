/* pytest gives a test, or a fixture, the values of the fixtures that its parameters name. */
#ifndef MCIDX_SEMANTIC_INFER_DERIVE_FIXTURES_H
#define MCIDX_SEMANTIC_INFER_DERIVE_FIXTURES_H

#include "semantic/infer/names/scope.h"

/* The project's fixture for a PARAMETER of a function, or NULL. */
struct entity *fixture_find(struct job *job, struct scope *function,
                            const struct syntax *parameter);

/* The type of the value that it gives. */
const struct type *fixture_type(struct job *job, struct entity *fixture);

#endif
