#include "semantic/infer/values/solver.h"

#include "python/names.h"
#include "semantic/infer/values/access.h"
#include "semantic/types/arguments.h"

enum { MOST_STEPS = 2000, MOST_DEPTH = 10, DEEPEST_STRUCTURE = 4 };

static void add_constraint(struct solver *solver, struct str name, const struct type *type,
                           bool is_weak) {
    VEC_PUSH(solver->job->arena, solver->constraints, (struct constraint){name, type, is_weak});
}

/* What an unknown value fills in is unknown too. */
static void constrain_to_any(struct solver *solver, const struct type *wanted) {
    if (shape_is_free(wanted)) {
        add_constraint(solver, wanted->name, &type_any, false);
        return;
    }
    VEC_EACH (const struct type *, item, wanted->items)
        constrain_to_any(solver, *item);
    if (wanted->inner && wanted->kind != TYPE_VARIABLE)
        constrain_to_any(solver, wanted->inner);
}

/* For a position where the given type is only an upper limit, such as a callback's parameter. */
static void hint(struct solver *solver, const struct type *wanted, const struct type *given) {
    size_t first = solver->constraints.count;
    if (shape_has_free(wanted) && !shape_is_unknown(given))
        solver_fit(solver, wanted, given);
    for (size_t i = first; i < solver->constraints.count; i++)
        solver->constraints.items[i].is_weak = true;
}

static enum verdict fit_variable(struct solver *solver, const struct type *variable,
                                 const struct type *given) {
    enum verdict fit = variable->inner ? solver_fit(solver, variable->inner, given) : VERDICT_YES;
    if (given->kind != TYPE_NEVER && fit != VERDICT_NO)
        add_constraint(solver, variable->name, given, shape_is_free(given));
    return fit;
}

/* A bare variable takes only what no other member does. */
static enum verdict fit_union(struct solver *solver, const struct type *wanted,
                              const struct type *given) {
    enum verdict best = VERDICT_NO;
    for (int takes_variables = 0; takes_variables < 2 && best == VERDICT_NO; takes_variables++)
        EACH_OPTION (option, wanted) {
            if (shape_is_free(option) != takes_variables)
                continue;
            size_t count = solver->constraints.count;
            enum verdict fit = solver_fit(solver, option, given);
            if (fit == VERDICT_YES)
                return fit;
            if (fit <= best)
                solver->constraints.count = count;
            else
                best = fit;
        }
    return best;
}

static enum verdict fit_items(struct solver *solver, struct types wanted, struct types given,
                              struct type_parameters parameters) {
    enum verdict fit = VERDICT_YES;
    for (size_t i = 0; i < wanted.count; i++) {
        const struct type *item = wanted.items[i];
        if (item->kind == TYPE_UNPACK || (i < given.count && given.items[i]->kind == TYPE_UNPACK))
            return verdict_least(fit, VERDICT_UNDECIDED);
        const struct type *other = i < given.count ? given.items[i] : &type_any;
        if (i < parameters.count && parameters.items[i].variance == CONTRAVARIANT)
            hint(solver, item, other);
        else
            fit = verdict_least(fit, solver_fit(solver, item, other));
    }
    return fit;
}

/* A record has what @dataclass adds to a class, but a source does not. */
static bool is_generated(struct job *job, const struct type *given, struct str name) {
    struct entity *class =
        str_starts_with(name, STR("__dataclass_"))
            ? class_of_type(job, given->kind == TYPE_CLASS ? given->inner : given)
            : NULL;
    struct entities mro = class ? class_lineage(job, class)->mro : (struct entities){0};
    VEC_EACH (struct entity *, ancestor, mro)
        if ((*ancestor)->flags & BINDING_DATACLASS)
            return true;
    return false;
}

static enum verdict fit_member(struct solver *solver, const struct type *protocol,
                               const struct type *given, struct str name) {
    if (name_is_class_machinery(name))
        return VERDICT_YES;
    const struct type *offered = access_type(solver->job, given, name);
    if (!offered)
        return is_generated(solver->job, given, name) ? VERDICT_YES : VERDICT_NO;
    if (solver->depth > DEEPEST_STRUCTURE || (!protocol->items.count && name_is_special(name)))
        return VERDICT_YES;
    const struct type *wanted = access_type(solver->job, protocol, name);
    enum verdict fit = wanted ? solver_fit(solver, wanted, offered) : VERDICT_YES;
    return fit == VERDICT_UNDECIDED && !protocol->items.count ? VERDICT_YES : fit;
}

static enum verdict fit_protocol(struct solver *solver, struct entity *class,
                                 const struct type *wanted, const struct type *given) {
    struct job *job = solver->job;
    enum verdict fit = VERDICT_YES;
    struct entities mro = class_lineage(job, class)->mro;
    VEC_EACH (struct entity *, base, mro) {
        if (!(class_lineage(job, *base)->flags & BINDING_PROTOCOL))
            continue;
        job_ask(job, ASK_BODY, (*base)->name);
        if ((*base)->symbol) {
            struct symbols table = symbol_table(job->index, (*base)->symbol);
            for (size_t i = 0; i < table.count && fit != VERDICT_NO; i++)
                fit = verdict_least(
                    fit, fit_member(solver, wanted, given, str_from(table.items[i]->name)));
        } else {
            struct entities table = scope_bindings(job, class_body(job, *base));
            for (size_t i = 0; i < table.count && fit != VERDICT_NO; i++)
                fit = verdict_least(fit, fit_member(solver, wanted, given, table.items[i]->name));
        }
    }
    return fit;
}

static bool is_a(struct job *job, const struct type *given, const struct type *class) {
    return shape_argument(job, given, class->name, 0);
}

/* An int will do for a float, and either for a complex. */
static bool is_promoted(struct job *job, const struct type *wanted, const struct type *given) {
    bool wants_complex = type_is_named(wanted, shape_complex.name);
    return (wants_complex && is_a(job, given, &shape_float)) ||
           ((wants_complex || type_is_named(wanted, shape_float.name)) &&
            is_a(job, given, &shape_int));
}

static enum verdict fit_instance(struct solver *solver, const struct type *wanted,
                                 const struct type *given) {
    struct job *job = solver->job;
    struct entity *class = class_of_type(job, wanted);
    if (!class)
        return VERDICT_UNDECIDED;
    const struct lineage *lineage = class_lineage(job, class);
    const struct type *instance = access_instance(job, given);
    const struct type *view = class_view(job, instance, class);
    if (view)
        return fit_items(solver, wanted->items, view->items, lineage->parameters);
    struct entity *other = class_of_type(job, instance);
    if (!other || class_lineage(job, other)->flags & BINDING_UNKNOWN_BASE) {
        constrain_to_any(solver, wanted);
        return VERDICT_UNDECIDED;
    }
    if (lineage->flags & BINDING_PROTOCOL)
        return fit_protocol(solver, class, wanted, given);
    if (lineage->flags & BINDING_TYPED_DICT)
        return shape_argument(job, given, STR("typing.Mapping"), 0) ? VERDICT_UNDECIDED
                                                                    : VERDICT_NO;
    return is_promoted(job, wanted, given) ? VERDICT_YES : VERDICT_NO;
}

static void fit_parameters(struct solver *solver, const struct type *wanted,
                           const struct type *given) {
    bool is_open = type_has_open_end(wanted);
    size_t fixed = wanted->fields.count - (is_open ? 2 : 0), taken = 0;
    for (; taken < fixed && taken < given->fields.count &&
           given->fields.items[taken].kind <= PARAMETER_POSITIONAL;
         taken++)
        hint(solver, wanted->fields.items[taken].type, given->fields.items[taken].type);
    if (!is_open || wanted->has_ellipsis)
        return;
    struct type *rest = type_new(solver->job->arena, TYPE_PARAMETERS);
    rest->has_ellipsis = given->has_ellipsis;
    for (size_t i = taken; i < given->fields.count; i++)
        VEC_PUSH(solver->job->arena, rest->fields, given->fields.items[i]);
    add_constraint(solver, wanted->fields.items[fixed + 1].type->name, rest, true);
}

/* Whether a function takes the arguments that every call of `wanted` has. */
static bool takes_calls_of(struct job *job, const struct type *given, const struct type *wanted) {
    if (given->inner == &type_never || type_has_open_end(wanted))
        return true; /* The first is a lambda that has not been walked. */
    struct matcher matcher = matcher_begin(job->arena, given->fields);
    VEC_EACH (const struct type_field, field, wanted->fields)
        if (field->kind <= PARAMETER_POSITIONAL && !field->has_default)
            matcher_take(&matcher, ARGUMENT_PLAIN, field->name);
    return !matcher.mismatch;
}

static enum verdict fit_callable(struct solver *solver, const struct type *wanted,
                                 const struct type *given) {
    if (given->kind == TYPE_CLASS)
        return solver_fit(solver, wanted->inner, given->inner);
    if (!type_is_function(given))
        given = access_type(solver->job, given, STR("__call__"));
    if (!given)
        return VERDICT_NO;
    if (given->kind == TYPE_CALLABLE) {
        if (!takes_calls_of(solver->job, given, wanted))
            return VERDICT_NO;
        fit_parameters(solver, wanted, given);
        return solver_fit(solver, wanted->inner, given->inner);
    }
    /* Overloads tell the result only if they agree on it. */
    const struct type *result = NULL;
    if (given->kind == TYPE_OVERLOADED)
        VEC_EACH (const struct type *, item, given->items)
            result = shape_agree(solver->job, result, (*item)->inner ? (*item)->inner : &type_any);
    return solver_fit(solver, wanted->inner, result ? result : &type_any);
}

static enum verdict fit_tuple(struct solver *solver, const struct type *wanted,
                              const struct type *given) {
    const struct type *tuple = shape_tuple(solver->job, given);
    if (tuple && shape_tuple(solver->job, wanted) && tuple->items.count != wanted->items.count)
        return VERDICT_NO;
    if (tuple)
        return fit_items(solver, wanted->items, tuple->items, (struct type_parameters){0});
    return shape_argument(solver->job, given, STR("builtins.tuple"), 0) ? VERDICT_UNDECIDED
                                                                        : VERDICT_NO;
}

static enum verdict fit_option(struct solver *solver, const struct type *wanted,
                               const struct type *given) {
    struct job *job = solver->job;
    switch (wanted->kind) {
    case TYPE_NONE:
    case TYPE_LITERAL:
        return type_equal(wanted, given) ? VERDICT_YES : VERDICT_NO;
    case TYPE_NEVER:
        return VERDICT_NO;
    case TYPE_NAMED:
        return fit_instance(solver, wanted, given);
    case TYPE_TUPLE:
        return fit_tuple(solver, wanted, given);
    case TYPE_CLASS:
    case TYPE_FORM:
        if (given->kind == TYPE_CLASS)
            return solver_fit(solver, wanted->inner, given->inner);
        if (!shape_argument(job, given, STR("builtins.type"), 0))
            return VERDICT_NO;
        return solver_fit(solver, wanted->inner, &type_any);
    case TYPE_CALLABLE:
        return fit_callable(solver, wanted, given);
    case TYPE_OVERLOADED:
        return wanted->items.count ? solver_fit(solver, wanted->items.items[0], given)
                                   : VERDICT_UNDECIDED;
    default:
        return VERDICT_UNDECIDED;
    }
}

static enum verdict fit_expanded(struct solver *solver, const struct type *wanted,
                                 const struct type *given) {
    if (shape_is_free(wanted))
        return fit_variable(solver, wanted, given);
    if (wanted->kind == TYPE_ANY || type_is_named(wanted, shape_object.name) ||
        given->kind == TYPE_NEVER)
        return VERDICT_YES;
    if (shape_is_unknown(given)) {
        constrain_to_any(solver, wanted);
        return VERDICT_UNDECIDED;
    }
    if (given->kind == TYPE_UNION) {
        enum verdict fit = VERDICT_YES;
        EACH_OPTION (option, given)
            fit = verdict_least(fit, solver_fit(solver, wanted, option));
        return fit;
    }
    if (wanted->kind == TYPE_UNION)
        return fit_union(solver, wanted, given);
    if (wanted->kind == TYPE_VARIABLE)
        return str_equal(wanted->name, given->name) ? VERDICT_YES : VERDICT_NO;
    if (given->kind == TYPE_VARIABLE)
        return solver_fit(solver, wanted, given->inner ? given->inner : &shape_object);
    return fit_option(solver, wanted, given);
}

enum verdict solver_fit(struct solver *solver, const struct type *wanted,
                        const struct type *given) {
    struct job *job = solver->job;
    if (++solver->steps > MOST_STEPS || solver->depth > MOST_DEPTH || !job_spend(job, 1) ||
        !job_descend(job)) {
        constrain_to_any(solver, wanted);
        return VERDICT_UNDECIDED;
    }
    solver->depth++;
    bool are_guards =
        wanted->kind == given->kind && (wanted->kind == TYPE_GUARD || wanted->kind == TYPE_IS);
    enum verdict fit = VERDICT_NO;
    if (are_guards)
        fit = solver_fit(solver, wanted->inner, given->inner);
    else if (wanted->kind != TYPE_GUARD && wanted->kind != TYPE_IS)
        fit = fit_expanded(solver, shape_expand(job, wanted), shape_expand(job, given));
    solver->depth--;
    job_ascend(job);
    return fit;
}

const struct type *solver_apply(const struct solver *solver, const struct type *type) {
    struct job *job = solver->job;
    struct substitution solution = {0};
    for (int takes_weak = 0; takes_weak < 2; takes_weak++)
        VEC_EACH (const struct constraint, constraint, solver->constraints) {
            if (constraint->is_weak != takes_weak)
                continue;
            struct substitute *known = NULL;
            VEC_EACH (struct substitute, other, solution)
                known = str_equal(other->name, constraint->name) ? other : known;
            if (!known)
                VEC_PUSH(job->arena, solution,
                         (struct substitute){constraint->name, constraint->type});
            else if (!constraint->is_weak)
                known->type = shape_join(job, known->type, constraint->type);
        }
    return shape_substitute(job, type, solution);
}
