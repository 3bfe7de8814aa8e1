#include "semantic/infer/values/invoke.h"

#include "python/literal.h"
#include "semantic/infer/values/access.h"
#include "semantic/infer/values/operation.h"
#include "semantic/infer/values/solver.h"

enum { MOST_SPLIT = 8 }; /* members of a union, each of which tries the overloads by itself */

static const struct type *literal_of(struct job *job, struct str class, struct str value) {
    struct type *literal = type_new(job->arena, TYPE_LITERAL);
    literal->name = class;
    literal->value = value;
    return literal;
}

const struct type *argument_literal(struct job *job, const struct argument *argument) {
    const struct syntax *node = argument->node;
    int64_t number;
    if (syntax_is(node, SYNTAX_TRUE) || syntax_is(node, SYNTAX_FALSE))
        return literal_of(job, shape_bool.name,
                          node->kind == SYNTAX_TRUE ? STR("True") : STR("False"));
    if (literal_integer(node, &number))
        return literal_of(job, shape_int.name,
                          str_from(arena_format(job->arena, "%lld", (long long)number)));
    if (syntax_is(node, SYNTAX_STRING)) {
        struct str text = literal_string(job->arena, node);
        return literal_of(job, shape_str.name,
                          str_from(arena_format(job->arena, "'%.*s'", (int)text.len, text.data)));
    }
    const struct entity *member = argument->object.entity;
    struct entity *class = entity_is(member, KIND_ATTRIBUTE) && member->flags & BINDING_HAS_VALUE
                               ? class_of_type(job, argument->object.type)
                               : NULL;
    bool is_member = class && class->flags & BINDING_ENUM &&
                     class_find_declared(job, class, member->name).entity == member;
    return is_member ? literal_of(job, argument->object.type->name, member->name) : NULL;
}

static bool wants_literal(struct job *job, const struct type *wanted) {
    wanted = shape_expand(job, wanted);
    EACH_OPTION (option, wanted)
        if (option->kind == TYPE_LITERAL)
            return true;
    return false;
}

static enum verdict fit_argument(struct solver *solver, const struct type *wanted,
                                 const struct argument *argument) {
    static const struct type lambda = {TYPE_CALLABLE, .inner = &type_never};
    struct job *job = solver->job;
    const struct type *given = argument->object.type;
    if (!given) {
        size_t count = solver->constraints.count;
        enum verdict fit = solver_fit(solver, wanted, &lambda);
        solver->constraints.count = count;
        return fit;
    }
    if (argument->kind == ARGUMENT_SPREAD)
        given = operation_iterate(job, given, false);
    else if (argument->node && wants_literal(job, wanted)) {
        const struct type *literal = argument_literal(job, argument);
        given = literal ? literal : given;
    }
    return solver_fit(solver, wanted, given);
}

/* Gives each argument its parameter, or NULL. Says whether their numbers and names agree. */
static enum verdict pair_up(struct job *job, struct type_fields parameters,
                            const struct invocation *call, const struct type_field **paired) {
    struct matcher matcher = matcher_begin(job->arena, parameters);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const struct argument *argument = &call->arguments.items[i];
        if (argument->kind == ARGUMENT_NAMED && !job_spend(job, parameters.count))
            return VERDICT_NO;
        paired[i] = matcher_take(&matcher, argument->kind, argument->keyword);
    }
    matcher_end(&matcher);
    return matcher.mismatch ? VERDICT_NO : matcher.is_doubtful ? VERDICT_UNDECIDED : VERDICT_YES;
}

const struct type **invoke_wanted(struct job *job, const struct type *function,
                                  const struct invocation *call, bool has_receiver) {
    size_t count = call->arguments.count;
    const struct type **wanted = ARENA_ARRAY(job->arena, const struct type *, count + 1);
    const struct type_field **paired =
        ARENA_ARRAY(job->arena, const struct type_field *, count + 1);
    struct types overloads =
        function->kind == TYPE_OVERLOADED ? function->items : (struct types){&function, 1};
    VEC_EACH (const struct type *, overload, overloads) {
        struct type_fields parameters = (*overload)->fields;
        if (has_receiver && parameters.count && parameters.items->kind <= PARAMETER_POSITIONAL)
            parameters = (struct type_fields){parameters.items + 1, parameters.count - 1};
        pair_up(job, parameters, call, paired);
        for (size_t i = 0; i < count; i++)
            if (paired[i])
                wanted[i] =
                    shape_unite(job, wanted[i], paired[i]->type ? paired[i]->type : &type_any);
    }
    return wanted;
}

const struct type *invoke_passes(struct job *job, const struct type *wanted, size_t position) {
    wanted = wanted ? shape_expand(job, wanted) : &type_any;
    EACH_OPTION (option, wanted) {
        const struct type *call = access_type(job, option, STR("__call__"));
        if (!call || call->kind != TYPE_CALLABLE)
            continue;
        bool says = position < call->fields.count &&
                    call->fields.items[position].kind <= PARAMETER_POSITIONAL;
        return says ? shape_erase(job, call->fields.items[position].type, &type_any) : NULL;
    }
    return NULL;
}

struct attempt {
    const struct type *callable;
    const struct type_field **paired; /* for each argument, like the next */
    bool *is_unsure;
    struct solver solver;
    enum verdict fit;
};

/* Unless it `chooses` among overloads, only what may solve a variable is looked at. */
static struct attempt attempt(struct job *job, const struct type *callable,
                              const struct invocation *call, bool chooses) {
    size_t count = call->arguments.count;
    struct attempt attempt = {callable,
                              ARENA_ARRAY(job->arena, const struct type_field *, count + 1),
                              ARENA_ARRAY(job->arena, bool, count + 1),
                              {job}};
    attempt.fit = pair_up(job, callable->fields, call, attempt.paired);
    for (size_t i = 0; i < count && !(chooses && attempt.fit == VERDICT_NO); i++) {
        if (!attempt.paired[i] || (!chooses && !shape_has_free(attempt.paired[i]->type)))
            continue;
        enum verdict fit =
            fit_argument(&attempt.solver, attempt.paired[i]->type, &call->arguments.items[i]);
        attempt.is_unsure[i] = fit == VERDICT_UNDECIDED;
        attempt.fit = verdict_least(attempt.fit, fit);
    }
    return attempt;
}

/* A lambda's parameters follow from the other arguments, and its result may solve more. */
static const struct type *conclude(struct job *job, struct attempt *chosen,
                                   struct invocation *call) {
    for (size_t i = 0; i < call->arguments.count; i++) {
        struct argument *argument = &call->arguments.items[i];
        if (argument->object.type || !chosen->paired[i])
            continue;
        const struct type *wanted = chosen->paired[i]->type;
        argument->object.type =
            call->walk_lambda(call->context, argument->node, solver_apply(&chosen->solver, wanted));
        solver_fit(&chosen->solver, wanted, argument->object.type);
    }
    const struct type *result = solver_apply(&chosen->solver, chosen->callable->inner);
    bool makes_empty = !call->arguments.count && result->kind == TYPE_NAMED;
    return shape_erase(job, result, makes_empty ? &type_never : &type_any);
}

static bool has_waiting_lambda(const struct invocation *call) {
    VEC_EACH (const struct argument, argument, call->arguments)
        if (!argument->object.type)
            return true;
    return false;
}

/* Whether an argument that is not known could tell two overloads apart. */
static bool is_alternative(const struct attempt *first, const struct attempt *later,
                           const struct invocation *call) {
    for (size_t i = 0; i < call->arguments.count; i++)
        if (!first->paired[i] || !later->paired[i] ||
            (first->is_unsure[i] && !type_equal(first->paired[i]->type, later->paired[i]->type)))
            return true;
    return false;
}

/* Overloads that differ only in parameters which a call leaves out say nothing of which runs. */
static void note_rivals(struct job *job, const struct attempt *first, struct types later,
                        struct invocation *call) {
    VEC_EACH (const struct type *, overload, later) {
        if ((*overload)->kind != TYPE_CALLABLE || !(*overload)->inner)
            continue;
        struct attempt rival = attempt(job, *overload, call, false);
        bool is_alike = rival.fit == VERDICT_YES;
        for (size_t i = 0; i < call->arguments.count && is_alike; i++)
            is_alike = first->paired[i] && rival.paired[i] && first->paired[i]->type &&
                       rival.paired[i]->type &&
                       type_equal(first->paired[i]->type, rival.paired[i]->type);
        if (is_alike)
            call->rivals = shape_unite(job, call->rivals, (*overload)->inner);
    }
}

/* The first that fits counts, unless it only may. NULL if none does. */
static const struct type *invoke_overloads(struct job *job, struct types overloads,
                                           struct invocation *call) {
    const struct type *result = NULL;
    struct attempt first = {0};
    for (size_t i = 0; i < overloads.count && result != &type_any; i++) {
        if (overloads.items[i]->kind != TYPE_CALLABLE)
            return &type_any;
        struct attempt tried = attempt(job, overloads.items[i], call, true);
        if (tried.fit == VERDICT_NO || (result && !is_alternative(&first, &tried, call)))
            continue;
        first = result ? first : tried;
        result = shape_agree(job, result, conclude(job, &tried, call));
        if (tried.fit != VERDICT_YES)
            continue;
        const struct entity *class = class_of_type(job, result);
        if (class && entity_is_the_projects(class))
            note_rivals(job, &tried,
                        (struct types){overloads.items + i + 1, overloads.count - i - 1}, call);
        break;
    }
    return result;
}

static const struct type *invoke_split(struct job *job, struct types overloads,
                                       struct invocation *call) {
    VEC_EACH (struct argument, argument, call->arguments) {
        const struct type *whole = argument->object.type, *result = NULL;
        const struct type *expanded = whole ? shape_upper(job, whole) : &type_any;
        if (expanded->kind != TYPE_UNION || expanded->items.count > MOST_SPLIT)
            continue;
        EACH_OPTION (option, expanded) {
            argument->object.type = option;
            result = shape_unite(job, result, invoke_overloads(job, overloads, call));
        }
        argument->object.type = whole;
        if (result || !job_spend(job, call->arguments.count))
            return result;
    }
    return NULL;
}

/* NULL if the arguments do not fit, and that matters. */
static const struct type *invoke_function(struct job *job, const struct type *function,
                                          struct invocation *call, bool must_fit) {
    if (function->kind == TYPE_OVERLOADED || must_fit) {
        struct types overloads =
            function->kind == TYPE_OVERLOADED ? function->items : (struct types){&function, 1};
        const struct type *result = invoke_overloads(job, overloads, call);
        return result ? result : invoke_split(job, overloads, call);
    }
    if (!shape_has_free(function->inner) && !has_waiting_lambda(call))
        return function->inner;
    struct attempt only = attempt(job, function, call, false);
    return conclude(job, &only, call);
}

struct class_member constructor_of(struct job *job, struct entity *class) {
    struct constructors found = class_find_constructors(job, class);
    struct class_member init = found.init, maker = found.maker;
    if (!init.entity || !maker.entity)
        return init.entity ? init : maker;
    return maker.owner != init.owner && class_inherits(job, maker.owner, init.owner) ? maker : init;
}

/* An __init__ gives what its `self` is annotated as, if that is the class being made. */
static const struct type *as_constructor(struct job *job, const struct type *callable,
                                         const struct type *instance, bool is_init) {
    if (callable->kind != TYPE_CALLABLE || !callable->fields.count)
        return &type_any;
    struct type *made = type_new(job->arena, TYPE_CALLABLE);
    *made = *callable;
    const struct type *self = callable->fields.items[0].type;
    if (is_init)
        made->inner = type_is_named(self, instance->name) ? self : instance;
    else if (!type_is_named(callable->inner, instance->name))
        made->inner = instance;
    if (callable->fields.items[0].kind <= PARAMETER_POSITIONAL) {
        made->fields.items++;
        made->fields.capacity = --made->fields.count;
    }
    return made;
}

static const struct type *construct(struct job *job, const struct type *made,
                                    struct invocation *call) {
    struct entity *class = made->kind == TYPE_NAMED ? class_of_type(job, made) : NULL;
    if (!class)
        return made;
    const struct lineage *lineage = class_lineage(job, class);
    bool is_solved = !lineage->parameters.count || made->items.count;
    struct class_member member = constructor_of(job, class);
    if (!member.entity || (is_solved && !has_waiting_lambda(call)))
        return made;
    const struct type *instance = is_solved ? made : lineage->instance;
    const struct type *function = access_unbound(job, member, instance);
    bool is_init = str_equal(member.entity->name, STR("__init__"));
    if (function->kind == TYPE_OVERLOADED) {
        struct type *overloaded = type_new(job->arena, TYPE_OVERLOADED);
        VEC_EACH (const struct type *, item, function->items)
            VEC_PUSH(job->arena, overloaded->items, as_constructor(job, *item, instance, is_init));
        function = overloaded;
    } else {
        function = as_constructor(job, function, instance, is_init);
    }
    const struct type *result =
        type_is_function(function) ? invoke_function(job, function, call, false) : NULL;
    return result && !is_solved && result->kind != TYPE_ANY ? result : made;
}

static const struct type *invoke_option(struct job *job, const struct type *callee,
                                        struct invocation *call) {
    if (callee->kind == TYPE_CLASS)
        return construct(job, callee->inner, call);
    if (type_is_function(callee))
        return invoke_function(job, callee, call, false);
    if (shape_is_unknown(callee) || !job_descend(job))
        return NULL;
    const struct type *inner = callee->kind == TYPE_VARIABLE
                                   ? shape_upper(job, callee)
                                   : access_type(job, callee, STR("__call__"));
    const struct type *result = inner && job_spend(job, 1) ? invoke(job, inner, call) : NULL;
    job_ascend(job);
    return result;
}

const struct type *invoke(struct job *job, const struct type *callee, struct invocation *call) {
    const struct type *result = NULL;
    callee = shape_expand(job, callee);
    EACH_OPTION (option, callee)
        if (option->kind != TYPE_NONE) {
            const struct type *one = invoke_option(job, option, call);
            result = shape_unite(job, result, one ? one : &type_any);
        }
    return result ? result : &type_any;
}

static bool option_needs_arguments(struct job *job, const struct type *callee) {
    if (callee->kind == TYPE_CALLABLE)
        return callee->inner->kind == TYPE_GUARD || callee->inner->kind == TYPE_IS ||
               shape_has_free(callee->inner);
    if (callee->kind != TYPE_CLASS)
        return callee->kind != TYPE_NONE && !shape_is_unknown(callee);
    struct entity *class = class_of_type(job, callee->inner);
    return class && class_lineage(job, class)->parameters.count;
}

bool invoke_needs_arguments(struct job *job, const struct type *callee) {
    callee = shape_expand(job, callee);
    EACH_OPTION (option, callee)
        if (option_needs_arguments(job, option))
            return true;
    return false;
}

const struct type *invoke_method(struct job *job, const struct type *type, struct str name,
                                 const struct type *first, const struct type *second) {
    const struct type *method = access_type(job, type, name);
    struct argument arguments[] = {{.object = {first}}, {.object = {second}}};
    struct invocation call = {{arguments, second ? 2 : first != NULL}};
    return method ? invoke(job, method, &call) : NULL;
}

const struct type *invoke_operator(struct job *job, const struct type *type, struct str name,
                                   struct argument operand) {
    const struct type *method = access_type(job, type, name);
    struct invocation call = {{&operand, 1}};
    if (method && type_is_function(method))
        return invoke_function(job, method, &call, true);
    return method ? invoke(job, method, &call) : NULL;
}
