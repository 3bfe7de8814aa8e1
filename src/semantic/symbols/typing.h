/* Types as an index gives them meaning: the classes and aliases behind their names, and the types
 * of declarations. Results live in the index, or in `arena` where there is one. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_TYPING_H
#define MCIDX_SEMANTIC_SYMBOLS_TYPING_H

#include "semantic/symbols/declaration.h"
#include "semantic/types/substitute.h"

/* Of a generic class or alias, with the variances that are known. */
struct type_parameters symbol_type_parameters(struct index *index, const struct symbol *symbol);

/* A TYPE_CALLABLE for each of a function's signatures as it is written, with `self` and its type.
 * What is not annotated is Any. */
struct types symbol_callables(struct index *index, const struct symbol *function);

/* The type that a method's signature gives `self` or `cls`, if that says more than its own class
 * does. Otherwise NULL. */
const struct type *symbol_explicit_self(struct index *index, const struct symbol *method,
                                        size_t overload);

/* An instance of a class, with its own type variables as arguments. */
const struct type *class_instance(struct index *index, struct arena *arena,
                                  const struct symbol *class);

/* False for what mypy only treats as one because of a metaclass or a base, such as a pydantic
 * model. An index of format 1 cannot tell the two apart. */
bool class_is_dataclass(struct index *index, const struct symbol *class);

/* Replaces an alias with its target until the type is none. Its parts are left alone, since an
 * alias may be recursive. */
const struct type *type_unalias(struct index *index, struct arena *arena, const struct type *type);

/* The class that an instance, a literal or a tuple is of. NULL for any other type, for an alias,
 * and if it is not in the index. */
const struct symbol *type_class(struct index *index, const struct type *type);

/* Such a type as an instance of an ancestor, with the arguments that the bases pass on. NULL if its
 * class has no such ancestor. */
const struct type *type_as_ancestor(struct index *index, struct arena *arena,
                                    const struct type *type, const struct symbol *ancestor);

#endif
