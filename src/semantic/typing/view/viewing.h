/* What the parts of semantic/typing/member.h share while they work out one definition. */
#ifndef MCIDX_SEMANTIC_TYPING_VIEW_VIEWING_H
#define MCIDX_SEMANTIC_TYPING_VIEW_VIEWING_H

#include "semantic/typing/member.h"

/* Of aliases of aliases, and of objects whose __call__ or __get__ is such an object again. */
enum { VIEWING_MOST_DEPTH = 8 };

struct viewing {
    struct viewpoint view;
    struct arena *arena;
    const struct symbol *definition;
    const struct symbol *class;       /* whose table holds it; or NULL */
    struct substitution substitution; /* for that class's variables */
    int depth;
    struct member member;
};

/* member_view(), for a definition that is met `depth` steps from the one that was asked about. */
struct member view_at(struct viewpoint view, const struct symbol *definition, int depth);

/* Each fills `member` for its kind of definition. */
void view_function(struct viewing *viewing);
void view_property(struct viewing *viewing);
void view_variable(struct viewing *viewing);

/* A stored type, with the arguments of the instance that it is reached through. */
const struct type *viewing_declared(const struct viewing *viewing, const char *text);

const struct type *viewing_unaliased(const struct viewing *viewing, const struct type *type);
bool viewing_is_function(const struct viewing *viewing, const struct type *type);
bool viewing_is_instance(const struct viewing *viewing, const struct type *type,
                         const char *fullname);

/* Drops the first parameter. `self: T` is the older way to write Self. */
void viewing_bind(const struct viewing *viewing, struct call_form *form);

/* The calls that a value of a type takes. */
struct call_forms viewing_calls(const struct viewing *viewing, const struct type *type);

/* Fills `member` with what a descriptor gives and takes. Returns false if `object` is none. */
bool viewing_read_descriptor(struct viewing *viewing, const struct type *object);

const struct type *callable_with_result(struct arena *arena, const struct type *callable,
                                        const struct type *result);
const struct type *type_of_calls(struct arena *arena, struct call_forms forms);

#endif
