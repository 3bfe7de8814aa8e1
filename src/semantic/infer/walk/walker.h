/* Goes through one body: a module with its classes, or a function. */
#ifndef MCIDX_SEMANTIC_INFER_WALK_WALKER_H
#define MCIDX_SEMANTIC_INFER_WALK_WALKER_H

#include "semantic/infer/names/callee.h"
#include "semantic/infer/values/access.h"
#include "semantic/infer/values/invoke.h"
#include "semantic/infer/walk/flow.h"

struct walker {
    struct job *job;
    struct scope *scope;
    struct scope
        *body; /* the module's or the function's; NULL where only an expression is asked about */
    const char *user;
    bool is_quiet; /* it records nothing */
    struct flow flow;
    struct occurrences occurrences;
    struct loop *loop;                   /* the innermost */
    const struct type *returns, *yields; /* NULL until one is met */
    const struct type *result;           /* as it is declared, or NULL */
    const struct type *sent;             /* what a `yield` gives; NULL if that is not known */
    const struct syntax *discarded;      /* the last expression that was a statement */
    const struct syntax *untested; /* the last operand of an `and` or `or` whose value is wanted */
    struct object previous;        /* for a SYNTAX_PREVIOUS */
};

/* One that only works out types, from declarations, in any scope of any file. */
static inline struct walker walker_quiet(struct job *job, struct scope *scope) {
    return (struct walker){job, scope, .user = scope->user, .is_quiet = true, .flow = {job}};
}

/* Whether it can leave out a node whose value nothing needs. */
static inline bool walker_may_skip(const struct walker *walker, const struct syntax *node) {
    return walker->is_quiet && !(node->content & SYNTAX_HOLDS_EFFECT);
}

/* record.c */

/* How a name is used. It goes with every step of the walk, and fits in two registers. */
struct name_use {
    enum use_role role;
    unsigned flags;
    const struct syntax *call;
};

/* What is looked up on a class by its name is no subclass's. */
static inline unsigned exactness_of(struct object receiver) {
    return entity_names_a_class(receiver.entity) ? OCCURRENCE_IS_EXACT : 0;
}

/* `named` has the name and its place. `target` may be NULL or local, and then there is none. */
void record(struct walker *walker, const struct syntax *named, struct name_use use,
            const struct entity *target);
/* One without a target. `imported_as` may be NULL: see name_by_import(). */
void record_unknown(struct walker *walker, const struct syntax *named, struct name_use use,
                    const char *imported_as);
void record_member(struct walker *walker, const struct syntax *named, struct name_use use,
                   struct access_target target);
void record_access(struct walker *walker, const struct syntax *named, struct name_use use,
                   const struct access *access);

/* A name that means `meaning` through `binding`, unless both are local. Either may be NULL. */
void record_binding(struct walker *walker, const struct syntax *named, struct name_use use,
                    struct entity *binding, const struct entity *meaning);
void record_lost(struct walker *walker, const struct syntax *lost);

static inline void record_type(struct walker *walker, const struct syntax *node,
                               const struct type *type) {
    struct job *job = walker->job;
    if (job->keeps_types && !walker->is_quiet && type)
        map_put(&job->result.types, job->arena, pointer_key(&node), (void *)shape_upper(job, type));
}

/* expressions/expression.c */

/* What a NAME or an ATTRIBUTE was found to be. */
struct referent {
    struct access access;
    unsigned flags;              /* of its occurrence */
    const struct type *receiver; /* NULL for a NAME, and through super() */
};

struct object walk_expression(struct walker *walker, const struct syntax *node);

/* The same, but a NAME or an ATTRIBUTE is recorded as `use`. `referent` may be NULL. */
struct object walk_used(struct walker *walker, const struct syntax *node, struct name_use use,
                        struct referent *referent);

/* An ATTRIBUTE whose value has been walked. */
struct object walk_member(struct walker *walker, const struct syntax *node, struct object receiver,
                          struct name_use use, struct referent *referent);

struct argument walk_operand(struct walker *walker, const struct syntax *node);

/* The cell that an expression names, which is made if need be; NULL if it names none. */
struct cell *walker_cell(struct walker *walker, const struct syntax *node);

/* expressions/display.c */

/* Any expression, where the type that is wanted of it may tell a lambda's parameters. `wanted` may
 * be NULL, here and below. */
struct object walk_wanted(struct walker *walker, const struct syntax *node,
                          const struct type *wanted);

struct object walk_display(struct walker *walker, const struct syntax *node,
                           const struct type *wanted);
struct object walk_comprehension(struct walker *walker, const struct syntax *node);

const struct type *walk_lambda(struct walker *walker, const struct syntax *node,
                               const struct type *wanted);

/* expressions/calls.c */

struct walked_call {
    struct object callee;
    struct invocation call;
    const struct type *result; /* may be a TYPE_GUARD or a TYPE_IS */
    unsigned traits;           /* of the callee; none for a quiet walker */
};

struct walked_call walk_call(struct walker *walker, const struct syntax *node);

/* Records the __init__ and __new__ that run if `callee`, the value of `node`, is a class. */
void walk_construction(struct walker *walker, const struct syntax *node, struct object callee,
                       const struct syntax *call);

/* expressions/keywords.c */

/* A KEYWORD of the CALL `node`, whose callee was found to be `referent`. */
void walk_keyword(struct walker *walker, const struct syntax *keyword, const struct syntax *node,
                  const struct walked_call *walked, const struct referent *referent);

/* expressions/test.c */

/* What follows from a test, beyond the state that it leaves. */
struct outcome {
    struct flow_facts yes, no;
    const struct type *type; /* of its value */
};

struct outcome walk_test(struct walker *walker, const struct syntax *node);
struct object walk_conditional(struct walker *walker, const struct syntax *node);

/* statements/pattern.c */

void walk_match(struct walker *walker, const struct syntax *node);

/* expressions/annotation.c. Type variables come back free. */

const struct type *walk_annotation(struct walker *walker, const struct syntax *node);

/* A SUBSCRIPT whose value, `generic`, has been walked. */
const struct type *walk_type_application(struct walker *walker, const struct syntax *node,
                                         struct entity *generic);

/* Which special form an annotation is, if it is one without brackets. */
enum special annotation_bare_form(struct job *job, struct scope *scope, const struct syntax *node);

/* Adds the type variables in a type that `found` lacks, in the order in which they are written. */
void annotation_variables(struct job *job, const struct type *type, struct type_parameters *found);

/* What the first comment `# type:` from `line` to `last_line` holds, or NULL. */
const struct syntax *walker_type_comment(struct walker *walker, uint32_t line, uint32_t last_line);

/* statements/target.c */

/* `object` has no type where the target is deleted. */
void walk_target(struct walker *walker, const struct syntax *target, struct object object);

/* The same for a node that binds its own name: a HANDLER, a pattern or a NAME. */
void walk_bound_name(struct walker *walker, const struct syntax *named, struct object object);

/* Gives a parameter, or a variable that a function has captured, its value on entry. */
void walker_start_with(struct walker *walker, struct entity *variable, struct object object);

/* Notes that an inner function has declared one of this function's variables `nonlocal`. */
void walker_share(struct walker *walker, struct entity *variable);

void walk_assignment(struct walker *walker, const struct syntax *node);

/* Notes that a container, the value of `node`, gets its first item. `value` is NULL but in a dict.
 */
void walker_fill(struct walker *walker, const struct syntax *node, const struct type *container,
                 const struct type *item, const struct type *value);

/* statements/statement.c */

void walk_block(struct walker *walker, const struct syntax *block);

/* statements/imports.c */

void walk_import(struct walker *walker, const struct syntax *node);

/* statements/definition.c */

void walk_definition(struct walker *walker, const struct syntax *node);

/* body.c */

/* The types of a FUNCTION's header as a callable. Those that are not written are NULL. */
struct type *walk_signature(struct walker *walker, struct scope *function);

/* Walks a module or a function, unless that has begun already. */
void walk_body(struct job *job, struct scope *scope);

/* escapes.c */

/* Notes it if an assignment or a return passes an instance off as another type. Both types may be
 * NULL. */
void escape_by_value(struct walker *walker, const struct syntax *node, const struct type *given,
                     const struct type *declared);

/* Notes that the attributes of a class, which may be NULL, are read with their names. */
void escape_by_dict(struct walker *walker, const struct syntax *node, struct entity *class);

/* If a class, which may be NULL, is an enum: notes that its members' names are used as text. */
void escape_by_name(struct walker *walker, const struct syntax *node, struct entity *class);

/* As escape_by_value(), for what is stored in a container, and in a variable without an annotation.
 */
void escape_as_item(struct walker *walker, const struct syntax *node, const struct type *given,
                    const struct type *container);
void escape_into_variable(struct walker *walker, const struct syntax *node,
                          const struct type *given, struct entity *variable);

/* A class whose body takes another's method passes for that one, and so does what its __new__
 * returns. */
void escape_by_borrowing(struct walker *walker, const struct syntax *node,
                         const struct entity *value);
void escape_from_new(struct walker *walker, const struct syntax *node, const struct type *given);

/* `yield from` calls send(), throw() and close() on an iterator that has them. */
void escape_by_delegation(struct walker *walker, const struct syntax *node,
                          const struct type *given);

/* As escape_by_value(), for the arguments of a call, which may also be displays with keys. */
void escape_by_call(struct walker *walker, const struct syntax *node,
                    const struct walked_call *walked);
/* In Class.method(value), `receiver` is the class. It may be NULL. */
void escape_as_self(struct walker *walker, const struct walked_call *walked,
                    const struct type *receiver);

/* implied.c. `type` may be NULL, and `fallback`, for a class without `name`, "no value". */
void imply(struct walker *walker, const struct syntax *operand, const struct type *type,
           struct str name, struct str fallback);
void imply_truth(struct walker *walker, const struct syntax *operand, const struct type *type);
void imply_iteration(struct walker *walker, const struct syntax *operand, const struct type *type,
                     bool is_async);
/* `before` is the operand that the operator follows. */
void imply_operator(struct walker *walker, const struct syntax *before, enum syntax_operator op,
                    const struct type *left, struct argument right, bool is_in_place);
void imply_call(struct walker *walker, const struct syntax *node, const struct walked_call *walked);

/* expressions/strings.c */

/* A string that is the key of a TypedDict; and those of a display that stands for one. The type
 * may be NULL. */
void walk_key(struct walker *walker, const struct syntax *node, const struct type *dict);
void walk_keys(struct walker *walker, const struct syntax *display, const struct type *dict);

/* A string that may be a dotted path. */
void walk_string(struct walker *walker, const struct syntax *node);

/* The strings that a CALL patches, imports or adds to __all__. */
void walk_string_arguments(struct walker *walker, const struct syntax *node,
                           const struct walked_call *walked);

/* The strings in a value that goes into __all__. */
void walk_exports(struct walker *walker, const struct syntax *node);

/* The string of getattr(receiver, "name"). Gives the member's type, or NULL if it is no name. */
const struct type *walk_member_string(struct walker *walker, const struct syntax *node,
                                      struct object receiver);

#endif
