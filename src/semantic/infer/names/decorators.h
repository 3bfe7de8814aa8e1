/* What the decorators of a FUNCTION or a CLASS say by their names alone, before any is resolved. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_DECORATORS_H
#define MCIDX_SEMANTIC_INFER_NAMES_DECORATORS_H

#include "semantic/infer/job.h"

/* The BINDING_* flags that its own text gives it. */
unsigned definition_flags(const struct syntax *definition);

/* KIND_METHOD or KIND_PROPERTY. */
enum kind definition_method_kind(const struct syntax *method);

/* Whether a decorator only says what sort of method it stands on, as @property does. */
bool decorator_is_marker(const struct syntax *decorator);

#endif
