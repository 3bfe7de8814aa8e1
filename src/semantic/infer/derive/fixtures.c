#include "semantic/infer/derive/fixtures.h"

#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/operation.h"

/* By its decorator's name, since pytest itself is often not in the cache. */
static bool is_fixture(const struct syntax *function) {
    return function->kind == SYNTAX_FUNCTION && definition_has_decorator(function, STR("fixture"));
}

/* Whether a string among the decorators' arguments has the name, as for parametrize("a, b", ...).
 */
static bool is_listed(struct job *job, const struct syntax *node, struct str name) {
    struct str text = literal_string(job->arena, node);
    for (size_t at = 0, end = 0; at < text.len; at = ++end) {
        while (end < text.len && text.data[end] != ',' && text.data[end] != ' ')
            end++;
        if (str_equal(str_slice(text, at, end), name))
            return true;
    }
    if (node->kind == SYNTAX_TUPLE || node->kind == SYNTAX_LIST)
        SYNTAX_EACH (item, node)
            if (item->kind == SYNTAX_STRING && is_listed(job, item, name))
                return true;
    return false;
}

static bool is_parametrized(struct job *job, const struct scope *scope, struct str name) {
    for (; scope->parent; scope = scope_around(scope))
        SYNTAX_EACH (decorator, scope->node->child[FUNCTION_DECORATORS])
            if (decorator->kind == SYNTAX_CALL && decorator->count > 1 && job_spend(job, 1) &&
                is_listed(job, decorator->child[1], name))
                return true;
    return false;
}

static const struct site *site_of(struct job *job, struct entity *function) {
    if (entity_is_function(function) && function->symbol)
        function = entity_in_source(job, function);
    return entity_is_function(function) ? function->sites.items : NULL;
}

/* A fixture that asks for its own name gets the one that it overrides. */
static struct entity *if_fixture(struct job *job, struct entity *entity,
                                 const struct scope *asker) {
    const struct site *site = site_of(job, entity);
    return site && site->name != asker->node && is_fixture(site->name) ? entity : NULL;
}

static struct entity *in_module(struct job *job, struct entity *module, struct str name,
                                const struct scope *asker) {
    return if_fixture(job, module_written_member(job, module, name), asker);
}

static struct entity *in_conftests(struct job *job, const struct scope *function, struct str name) {
    struct unit *unit = function->unit;
    struct entity *found = NULL;
    for (struct str package = name_parent(str_from(unit->source.module)); package.data && !found;
         package = name_parent(package)) {
        struct str conftest = name_join(job->arena, package, STR("conftest"));
        found = in_module(job, module_import(job, unit, conftest), name, function);
    }
    return found ? found
                 : in_module(job, module_import(job, unit, STR("conftest")), name, function);
}

struct entity *fixture_find(struct job *job, struct scope *function,
                            const struct syntax *parameter) {
    struct scope *around = scope_around(function);
    struct str name = parameter->name;
    enum parameter_kind kind = syntax_parameter_kind(parameter);
    bool asks = str_starts_with(function->node->name, STR("test")) || is_fixture(function->node);
    if (!asks || !around->fullname || parameter->child[PARAMETER_DEFAULT] ||
        (kind != PARAMETER_POSITIONAL && kind != PARAMETER_KEYWORD_ONLY) ||
        is_parametrized(job, function, name))
        return NULL;
    struct entity *found = NULL;
    for (; around->kind == SCOPE_CLASS && !found; around = scope_around(around))
        found = if_fixture(job, class_find_declared(job, scope_class(job, around), name).entity,
                           function);
    found = found ? found : in_module(job, function->unit->module, name, function);
    return found ? found : in_conftests(job, function, name);
}

const struct type *fixture_type(struct job *job, struct entity *fixture) {
    const struct site *site = site_of(job, fixture);
    const struct type *result = shape_erase(job, derive_returned(job, site), &type_any);
    return site->name->flags & SYNTAX_IS_GENERATOR
               ? operation_iterate(job, result, site->name->flags & SYNTAX_IS_ASYNC)
               : result;
}
