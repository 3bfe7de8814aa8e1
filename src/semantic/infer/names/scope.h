/* Python's scopes, and what the names in them mean. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_SCOPE_H
#define MCIDX_SEMANTIC_INFER_NAMES_SCOPE_H

#include "python/binder/all_list.h"
#include "python/binder/binder.h"
#include "semantic/infer/names/entity.h"

/* A source file: the job's own, or one that it consulted. */
struct unit {
    struct infer_source source;
    struct entity *module;          /* the index's, if the file is checked */
    struct scope *scope;            /* see unit_scope() */
    struct map starred;             /* what module_starred() has found */
    struct all_changes all_changes; /* empty until they are needed */
};

enum scope_kind {
    SCOPE_MODULE,
    SCOPE_CLASS,
    SCOPE_FUNCTION, /* or lambda */
    SCOPE_COMPREHENSION,
    SCOPE_TYPE_PARAMETERS,
};

/* What a function knew of a variable when it defined an inner one. */
struct capture {
    struct entity *variable;
    struct object object;
};

struct scope {
    enum scope_kind kind;
    const struct syntax *node;
    struct scope *parent;
    struct unit *unit;
    const char *fullname; /* NULL if it is local */
    const char *user;     /* the innermost fullname */

    const struct bound_scope *bound; /* of a definition, NULL until scope_bound() */
    struct entity **entities;        /* see scope_binding() */
    struct entity *class;            /* see scope_class() */
    struct map *fixtures;            /* kept by derive/fixtures.c */

    /* Kept by walk/. */
    bool is_met, is_entered;
    VEC(struct capture) captures;
    const struct type *result; /* what a function was seen to return, once it has been walked */
};

/* A variable of a function, which is known from walking that function and in no other way. */
static inline bool entity_is_local_variable(const struct entity *entity) {
    return entity->kind == KIND_VARIABLE && !entity->fullname;
}

struct scope *unit_scope(struct job *job, struct unit *unit);

/* The scope of a FUNCTION, CLASS or TYPE_ALIAS that stands in `around`. There is one for each. */
struct scope *scope_of_definition(struct job *job, struct scope *around, const struct syntax *node);

/* A new scope for a LAMBDA or a comprehension. */
struct scope *scope_of_expression(struct job *job, struct scope *around, const struct syntax *node);

/* The scope that a definition's statement stands in. Its `parent` may hold type parameters. */
static inline struct scope *scope_around(const struct scope *scope) {
    return scope->parent->kind == SCOPE_TYPE_PARAMETERS ? scope->parent->parent : scope->parent;
}

void scope_bind(struct job *job, struct scope *scope, const struct bound_scope *bound);

/* A body's names are sought just before it is walked, which then finds its nodes in the CPU's
 * cache. */
static inline const struct bound_scope *scope_bound(struct job *job, struct scope *scope) {
    if (!scope->bound)
        scope_bind(job, scope, binder_scope(scope->unit->source.binder, scope->node));
    return scope->bound;
}

/* What the scope itself binds by a name, or NULL; and all of that, in the order of the text. */
struct entity *scope_binding_hashed(struct job *job, struct scope *scope, uint64_t digest);
static inline struct entity *scope_binding(struct job *job, struct scope *scope, struct str name) {
    return scope_binding_hashed(job, scope, hash_key(name));
}
struct entities scope_bindings(struct job *job, struct scope *scope);

/* The binding that a name has where it is read at `offset`. It may be another module's, through a
 * `*`, or a builtin. NULL if there is none. */
struct entity *scope_find(struct job *job, struct scope *scope, struct str name, uint32_t offset);

/* The binding that an assignment in `scope` changes, or NULL. */
struct entity *scope_find_stored(struct job *job, struct scope *scope, struct str name);

/* A name in the body of any `class` statement that makes the binding `class`, which may be NULL. */
struct entity *scope_find_in_class(struct job *job, const struct entity *class, struct str name);

/* The slow part of binding_meaning(). */
struct entity *binding_find_meaning(struct job *job, struct entity *binding);

/* The definition that a binding stands for: what it imports, or the index's entry for it, or else
 * itself. NULL for NULL, and for an import that leads nowhere. */
static inline struct entity *binding_meaning(struct job *job, struct entity *binding) {
    if (!binding || !binding->sites.count ||
        (!binding->fullname && binding->kind != KIND_CROSS_REF))
        return binding;
    return binding->has_meaning ? binding->meaning : binding_find_meaning(job, binding);
}

/* The entry that the index has for a binding of a module or a class, or NULL. */
const struct symbol *binding_symbol(struct job *job, const struct entity *binding);

/* The class whose body a scope is. */
struct entity *scope_class(struct job *job, struct scope *body);

/* The innermost method around a scope, which may be the scope itself; or NULL. */
struct scope *scope_method(struct scope *scope);

#endif
