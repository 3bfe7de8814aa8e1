#include "semantic/infer/derive/fixtures.h"

#include "base/patterns.h"
#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/derive/tables.h"
#include "semantic/infer/names/callee.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/operation.h"

/* The name that a FUNCTION in `scope` is a fixture by. "No value" if it is none. */
static struct str fixture_name(struct job *job, struct scope *scope,
                               const struct syntax *function) {
    if (function->kind != SYNTAX_FUNCTION)
        return (struct str){0};
    SYNTAX_EACH (decorator, function->child[FUNCTION_DECORATORS]) {
        const struct syntax *callee =
            decorator->kind == SYNTAX_CALL ? decorator->child[0] : decorator;
        if (decorator_is_marker(decorator) ||
            !has_trait(callee_traits(job, scope, callee, derive_named(job, scope, callee)),
                       TRAIT_DEFINES_FIXTURE))
            continue;
        const struct syntax *given = syntax_keyword(decorator, STR("name"));
        return given ? literal_string(job->arena, given) : function->name;
    }
    return (struct str){0};
}

static const struct site *site_of(struct job *job, struct entity *function) {
    if (entity_is_function(function) && function->symbol)
        function = entity_in_source(job, function);
    return entity_is_function(function) ? function->sites.items : NULL;
}

/* A fixture that asks for its own name gets the one that it overrides. */
static struct entity *if_fixture(struct job *job, struct entity *entity, struct str name,
                                 const struct scope *asker) {
    const struct site *site = site_of(job, entity);
    return site && site->name != asker->node &&
                   str_equal(fixture_name(job, site->scope, site->name), name)
               ? entity
               : NULL;
}

/* The binding in a scope that is a fixture by another name than its own, or NULL. */
static struct entity *renamed_in(struct job *job, struct scope *scope, struct str name) {
    job_ask(job, ASK_BODY, ASK_DECORATORS);
    if (!scope->fixtures) {
        scope->fixtures = ARENA_NEW(job->arena, struct map);
        struct entities bindings = scope_bindings(job, scope);
        VEC_EACH (struct entity *, binding, bindings) {
            struct str given = fixture_name(job, scope, (*binding)->sites.items->name);
            if (given.len && !str_equal(given, (*binding)->name))
                map_put(scope->fixtures, job->arena, given, *binding);
        }
    }
    return binding_meaning(job, map_get(scope->fixtures, name));
}

static struct entity *in_module(struct job *job, struct entity *module, struct str name,
                                const struct scope *asker);

/* pytest_plugins is one name, or a list of them. */
static struct entity *in_plugins(struct job *job, struct unit *unit, const struct syntax *list,
                                 struct str name, const struct scope *asker) {
    if (list->kind == SYNTAX_STRING)
        return in_module(job, module_import(job, unit, literal_string(job->arena, list)), name,
                         asker);
    struct entity *found = NULL;
    SYNTAX_EACH (item, list)
        found = found ? found : in_plugins(job, unit, item, name, asker);
    return found;
}

static struct entity *in_module(struct job *job, struct entity *module, struct str name,
                                const struct scope *asker) {
    struct unit *unit = module ? module_source(job, module) : NULL;
    if (!unit || !job_spend(job, 1) || !job_descend(job))
        return NULL;
    struct scope *scope = unit_scope(job, unit);
    struct entity *found = if_fixture(job, renamed_in(job, scope, name), name, asker);
    if (!found)
        found = if_fixture(job, module_written_member(job, module, name), name, asker);
    job_ask(job, ASK_NAME, STR("pytest_plugins"));
    const struct entity *plugins = found ? NULL : scope_binding(job, scope, STR("pytest_plugins"));
    if (plugins && site_value(plugins->sites.items))
        found = in_plugins(job, unit, site_value(plugins->sites.items), name, asker);
    job_ascend(job);
    return found;
}

/* Those in the file's folder and in each above it, whatever packages there are. */
static struct entity *in_conftests(struct job *job, const struct scope *asker, struct str name) {
    struct entity *found = NULL;
    const char *conftest = "conftest";
    for (const char *at = asker->unit->source.path; at && !found; at = strchr(at + 1, '/')) {
        conftest = arena_format(job->arena, ".%s", conftest);
        found = in_module(job, module_import(job, asker->unit, str_from(conftest)), name, asker);
    }
    return found;
}

struct entity *fixture_named(struct job *job, struct scope *scope, struct str name) {
    struct entity *found = NULL, *module = scope->unit->module;
    for (struct scope *around = scope; around && !found; around = around->parent) {
        if (around->kind != SCOPE_CLASS)
            continue;
        struct entity *member = renamed_in(job, around, name);
        found = if_fixture(
            job, member ? member : class_find_declared(job, scope_class(job, around), name).entity,
            name, scope);
    }
    found = found ? found : in_module(job, module, name, scope);
    return found ? found : in_conftests(job, scope, name);
}

bool fixture_is_asked(struct job *job, struct scope *function, const struct syntax *parameter) {
    struct scope *around = scope_around(function);
    struct str name = function->node->name;
    struct cstr_vec patterns = job->unit->source.test_names;
    enum parameter_kind kind = syntax_parameter_kind(parameter);
    if (!around->fullname || parameter->child[PARAMETER_DEFAULT] ||
        (kind != PARAMETER_POSITIONAL && kind != PARAMETER_KEYWORD_ONLY))
        return false;
    bool asks = str_starts_with(name, STR("test")) ||
                (patterns.count && patterns_match_any(patterns, arena_cstr(job->arena, name))) ||
                fixture_name(job, around, function->node).data;
    return asks && !table_column(job, function, parameter->name).decorator;
}

const struct type *fixture_type(struct job *job, struct entity *fixture) {
    const struct site *site = site_of(job, fixture);
    const struct type *result = shape_erase(job, derive_returned(job, site), &type_any);
    return site->name->flags & SYNTAX_IS_GENERATOR
               ? operation_iterate(job, result, site->name->flags & SYNTAX_IS_ASYNC)
               : result;
}
