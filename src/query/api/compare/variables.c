#include "query/api/compare/variables.h"

/* The variables of a signature that are not its class's, in the order of their first use. */
struct finder {
    struct arena *arena;
    struct substitution outer;
    struct substitution found; /* with no types yet */
};

static const struct type *find_variables(void *context, const struct type *type) {
    struct finder *finder = context;
    if (type->kind != TYPE_VARIABLE && type->kind != TYPE_SPEC_KWARGS)
        return type_map(finder->arena, type, find_variables, finder);
    VEC_EACH (const struct substitute, known, finder->found)
        if (str_equal(known->name, type->name))
            return type;
    if (!substitution_get(finder->outer, type->name))
        VEC_PUSH(finder->arena, finder->found, (struct substitute){type->name});
    return type;
}

static struct substitution variables_of(struct arena *arena, const struct call_form *form,
                                        struct substitution outer) {
    struct finder finder = {arena, outer};
    find_variables(&finder, form->callable);
    if (form->receiver)
        find_variables(&finder, form->receiver);
    return finder.found;
}

/* A decorator's result, or a function under another name, declares none. */
static const struct type_parameter *declaration_of(const struct call_form *form, struct str name) {
    VEC_EACH (const struct type_parameter, variable, form->variables)
        if (str_equal(variable->name, name) && variable->kind == VARIABLE_PLAIN)
            return variable;
    return NULL;
}

struct solver {
    struct type_context *type_context;
    struct arena *arena;
    struct substitution variables; /* the first answer for each stands */
};

static void answer(struct solver *solver, struct str name, const struct type *type) {
    VEC_EACH (struct substitute, variable, solver->variables)
        if (!variable->type && str_equal(variable->name, name))
            variable->type = type;
}

static void solve(struct solver *solver, const struct type *pattern, const struct type *given);

/* A bare variable gets the members that no other member of the pattern is there for. */
static void solve_union(struct solver *solver, const struct type *pattern,
                        const struct type *given) {
    struct map others = {0};
    VEC_EACH (const struct type *, member, pattern->items)
        if ((*member)->kind != TYPE_VARIABLE)
            map_put(&others, solver->arena, (*member)->name.data ? (*member)->name : STR(""),
                    (void *)*member);
    struct types members = normal_form_members(&given);
    struct types rest = {0};
    VEC_EACH (const struct type *, member, members) {
        const struct type *other =
            map_get(&others, (*member)->name.data ? (*member)->name : STR(""));
        if (other)
            solve(solver, other, *member);
        else
            VEC_PUSH(solver->arena, rest, *member);
    }
    VEC_EACH (const struct type *, member, pattern->items)
        if (rest.count && ((*member)->kind == TYPE_VARIABLE || rest.count == 1))
            solve(solver, *member,
                  type_normalize(solver->type_context, type_union(solver->arena, rest)));
}

/* Both are normal forms. */
static void solve(struct solver *solver, const struct type *pattern, const struct type *given) {
    struct index *index = solver->type_context->index;
    if (pattern->kind == TYPE_VARIABLE) {
        answer(solver, pattern->name, given);
        return;
    }
    if (pattern->kind == TYPE_UNION) {
        solve_union(solver, pattern, given);
        return;
    }
    if (pattern->kind == TYPE_NAMED)
        given = pattern->items.count
                    ? type_as_ancestor(index, solver->arena, given, type_class(index, pattern))
                    : NULL;
    if (!given || given->kind != pattern->kind)
        return;
    if (pattern->kind == TYPE_SPEC_KWARGS)
        answer(solver, pattern->name, type_variable(solver->arena, given->name));
    if (pattern->inner)
        solve(solver, pattern->inner, given->inner);
    for (size_t i = 0; i < pattern->items.count && i < given->items.count; i++)
        solve(solver, pattern->items.items[i],
              type_normalize(solver->type_context, given->items.items[i]));
    for (size_t i = 0; i < pattern->fields.count && i < given->fields.count; i++)
        solve(solver, pattern->fields.items[i].type, given->fields.items[i].type);
}

/* By position if the two signatures have as many variables, and otherwise by name. */
static const struct type *counterpart(struct substitution older, struct substitution newer,
                                      const struct substitute *variable) {
    VEC_EACH (const struct substitute, other, older)
        if (older.count == newer.count ? other - older.items == variable - newer.items
                                       : str_equal(other->name, variable->name))
            return other->type;
    return &type_any;
}

static struct substitution extended(struct arena *arena, struct substitution outer,
                                    struct substitution inner) {
    struct substitution scope = {0};
    VEC_EACH (const struct substitute, variable, outer)
        VEC_PUSH(arena, scope, *variable);
    VEC_EACH (const struct substitute, variable, inner)
        VEC_PUSH(arena, scope, *variable);
    return scope;
}

/* Whether the parameters are as they were, but for the names of the variables. */
static bool is_only_renamed(struct comparison *comparison, const struct call_fit *fit) {
    VEC_EACH (const struct shift, shift, fit->shifts)
        if (shift->kind == SHIFT_NONE &&
            types_judge(comparison, &fit->pair,
                        (struct type_pair){shift->older->type, shift->newer->type, FLOWS_IN})
                .how)
            return false;
    return true;
}

void variables_match(struct comparison *comparison, struct call_fit *fit) {
    struct arena *arena = comparison->arena;
    struct pair *pair = &fit->pair;
    struct substitution outer = pair->newer_scope;
    struct substitution named = variables_of(arena, fit->older, pair->older_scope);
    struct substitution older = {0};
    VEC_EACH (const struct substitute, variable, named) {
        const struct type_parameter *declared = declaration_of(fit->older, variable->name);
        types_fix_variable(comparison, &older, variable->name,
                           declared ? types_bound(arena, declared) : NULL);
    }
    if (older.count)
        pair->older_scope = extended(arena, pair->older_scope, older);

    struct solver solver = {&comparison->newer.type_context, arena,
                            variables_of(arena, fit->newer, outer)};
    struct substitution newer = solver.variables;
    if (!newer.count)
        return;
    if (newer.count == older.count) {
        pair->newer_scope = extended(arena, outer, (struct substitution){0});
        VEC_EACH (const struct substitute, variable, newer)
            VEC_PUSH(arena, pair->newer_scope,
                     (struct substitute){variable->name, counterpart(older, newer, variable)});
        if (is_only_renamed(comparison, fit))
            return;
    }
    VEC_EACH (const struct shift, shift, fit->shifts)
        if (shift->kind == SHIFT_NONE)
            solve(&solver, type_normalize(solver.type_context, shift->newer->type),
                  types_old_normal_form(comparison, pair, shift->older->type));
    VEC_EACH (const struct substitute, variable, newer)
        answer(&solver, variable->name, counterpart(older, newer, variable));
    pair->newer_scope = extended(arena, outer, newer);
}

void variables_compare_bounds(struct comparison *comparison, const struct call_fit *fit) {
    struct arena *arena = comparison->arena;
    VEC_EACH (const struct type_parameter, variable, fit->newer->variables) {
        const struct type *given = substitution_get(fit->pair.newer_scope, variable->name);
        if (!given || given->kind == TYPE_ANY || variable->kind != VARIABLE_PLAIN)
            continue;
        const struct type_parameter *partner =
            given->kind == TYPE_VARIABLE ? declaration_of(fit->older, given->name) : NULL;
        if (given->kind == TYPE_VARIABLE && !given->inner)
            continue;
        struct type_pair types = {partner ? types_bound(arena, partner) : given,
                                  types_bound(arena, variable), FLOWS_IN};
        struct change change = {
            arena_format(arena, "bound of %s", arena_cstr(arena, variable->name)),
            .touch = TOUCHES_CALLS, .binds_subclasses = true};
        if (types_describe(comparison, &fit->pair, types, &change))
            comparison_add(comparison, &fit->pair, change);
    }
}
