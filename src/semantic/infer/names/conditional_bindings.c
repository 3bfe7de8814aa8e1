#include "semantic/infer/names/conditional_bindings.h"

#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/modules.h"

enum { MOST_ALTERNATIVES = 16 };

static void add_choice(struct job *job, struct entities *choices, struct entity *choice) {
    if (!choice || !choice->fullname || choices->count == MOST_ALTERNATIVES)
        return;
    VEC_EACH (struct entity *, known, *choices)
        if (cstr_equal((*known)->fullname, choice->fullname))
            return;
    VEC_PUSH(job->arena, *choices, choice);
}

static struct entities imported_or_defined(struct job *job, struct entity *binding) {
    struct entities choices = {0};
    VEC_EACH (const struct site, site, binding->sites) {
        if (site->name->kind == SYNTAX_ALIAS)
            add_choice(job, &choices, import_of_site(job, site));
        else if (site->name->kind == SYNTAX_FUNCTION || site->name->kind == SYNTAX_CLASS)
            add_choice(job, &choices, binding);
    }
    return choices;
}

struct names alternatives_of_binding(struct job *job, struct entity *binding) {
    if (binding->sites.count < 2)
        return (struct names){0};
    if (binding->alternatives)
        return *binding->alternatives;
    struct names *alternatives = ARENA_NEW(job->arena, struct names);
    const struct entity *meaning = binding_meaning(job, binding);
    struct entities choices = imported_or_defined(job, binding);
    VEC_EACH (struct entity *, choice, choices)
        if (meaning && entity_is_the_projects(*choice) &&
            !cstr_equal((*choice)->fullname, meaning->fullname))
            VEC_PUSH(job->arena, *alternatives, (*choice)->name);
    binding->alternatives = alternatives;
    return *alternatives;
}

/* Only classes and modules, for the sake of their members: the assignment itself is a use. */
static void add_assigned(struct job *job, struct entities *choices, struct scope *scope,
                         const struct syntax *value) {
    for (; value->kind == SYNTAX_CONDITIONAL; value = value->child[CONDITIONAL_ELSE])
        add_assigned(job, choices, scope, value->child[CONDITIONAL_THEN]);
    struct entity *named = derive_named(job, scope, value);
    /* Any and object only hold the place of a class that is imported for type checkers. */
    if ((entity_is(named, KIND_CLASS) && !named->special) || entity_is(named, KIND_MODULE))
        add_choice(job, choices, named);
}

static void add_ambiguities(struct job *job, struct entities choices) {
    VEC_EACH (struct entity *, one, choices)
        VEC_EACH (struct entity *, other, choices)
            if (one != other && entity_is_the_projects(*one))
                VEC_PUSH(job->arena, job->result.ambiguities,
                         (struct ambiguity){(*one)->fullname, (*other)->fullname});
}

static void list_binding(struct job *job, struct entity *binding) {
    if (binding->sites.count == 1 &&
        !syntax_is(site_value(binding->sites.items), SYNTAX_CONDITIONAL))
        return;
    struct entities choices = imported_or_defined(job, binding);
    /* The flow follows a function's own variables. */
    VEC_EACH (const struct site, site, binding->sites)
        if (binding->fullname && site_value(site))
            add_assigned(job, &choices, site->scope, site_value(site));
    add_ambiguities(job, choices);
}

/* What a `*` in a branch brings may stand for whatever else the file has by that name. */
static void list_stars(struct job *job, const struct scope *scope) {
    struct entities choices = {0};
    add_choice(job, &choices, scope->unit->module);
    VEC_EACH (const struct bound_site, star, scope->bound->stars)
        if (star->statement->column > 0)
            add_choice(job, &choices, module_after_from(job, scope->unit, star->statement));
    add_ambiguities(job, choices);
}

void alternatives_list(struct job *job, struct scope *scope) {
    struct entities bindings = scope_bindings(job, scope);
    VEC_EACH (struct entity *, binding, bindings)
        list_binding(job, *binding);
    if (scope->bound->stars.count)
        list_stars(job, scope);
}
