#include "semantic/infer/derive/parameters.h"

#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/callee.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/operation.h"
#include "semantic/infer/walk/walker.h"

/* A name's place in a table of values, as in parametrize("a, b", rows). */
struct column {
    const struct syntax *decorator; /* NULL if no table has the name */
    struct scope *scope;            /* that the decorator stands in */
    size_t position;
    bool is_alone; /* so a row is the value itself */
};

static void find_in_names(struct job *job, const struct syntax *decorator, struct str name,
                          struct column *column) {
    const struct syntax *names = decorator->child[1];
    struct str text = literal_string(job->arena, names);
    size_t count = 0;
    for (size_t at = 0; text.len; count++) {
        struct str word = name_next_in(text, &at);
        if (!word.data)
            break;
        if (str_equal(word, name))
            *column = (struct column){decorator, .position = count};
    }
    column->is_alone = count == 1;
    for (size_t i = 0;
         (names->kind == SYNTAX_TUPLE || names->kind == SYNTAX_LIST) && i < names->count; i++)
        if (str_equal(literal_string(job->arena, names->child[i]), name))
            *column = (struct column){decorator, .position = i};
}

static struct column column_of(struct job *job, const struct scope *scope, struct str name) {
    struct column column = {0};
    for (; !column.decorator && scope->parent && scope->node->kind != SYNTAX_LAMBDA;
         scope = scope_around(scope)) {
        SYNTAX_EACH (decorator, scope->node->child[FUNCTION_DECORATORS])
            if (!column.decorator && decorator->kind == SYNTAX_CALL && decorator->count > 1 &&
                job_spend(job, 1))
                find_in_names(job, decorator, name, &column);
        column.scope = scope_around(scope);
    }
    return column;
}

bool parameters_are_listed(struct job *job, const struct scope *function, struct str name) {
    return column_of(job, function, name).decorator;
}

static bool calls(struct walker *walker, const struct syntax *node, enum trait trait) {
    struct job *job = walker->job;
    return node->kind == SYNTAX_CALL &&
           has_trait(callee_traits(job, walker->scope, node->child[0],
                                   derive_named(job, walker->scope, node->child[0])),
                     trait);
}

static const struct type *item_of(struct job *job, const struct type *row, size_t position) {
    const struct type *tuple = shape_tuple(job, shape_upper(job, row));
    return tuple && position < tuple->items.count ? tuple->items.items[position] : &type_any;
}

static const struct type *value_in(struct walker *walker, const struct syntax *row,
                                   struct column column) {
    size_t first = calls(walker, row, TRAIT_MAKES_ROW);
    if (!first && column.is_alone)
        return walk_expression(walker, row).type;
    if (!first && row->kind != SYNTAX_TUPLE && row->kind != SYNTAX_LIST)
        return item_of(walker->job, walk_expression(walker, row).type, column.position);
    for (size_t at = 0; first + at < row->count; at++) {
        const struct syntax *value = row->child[first + at];
        if (value->kind == SYNTAX_STARRED)
            return item_of(walker->job, walk_expression(walker, value->child[0]).type,
                           column.position - at);
        if (at == column.position && argument_form_of(value) == ARGUMENT_PLAIN)
            return walk_expression(walker, value).type;
    }
    return &type_any;
}

/* With indirect=, a fixture gets the values and gives what it likes. */
static const struct type *listed_type(struct job *job, struct column column) {
    struct walker walker = walker_quiet(job, column.scope);
    const struct syntax *decorator = column.decorator;
    SYNTAX_EACH (argument, decorator)
        if (argument->kind == SYNTAX_KEYWORD && str_equal(argument->name, STR("indirect")))
            return &type_any;
    const struct syntax *rows = decorator->count > 2 ? decorator->child[2] : NULL;
    if ((!syntax_is(rows, SYNTAX_LIST) && !syntax_is(rows, SYNTAX_TUPLE)) ||
        !calls(&walker, decorator, TRAIT_LISTS_VALUES))
        return &type_any;
    job_ask(job, ASK_BODY, ASK_DECORATORS);
    const struct type *type = NULL;
    SYNTAX_EACH (row, rows)
        type = shape_unite(
            job, type, row->kind == SYNTAX_STARRED ? &type_any : value_in(&walker, row, column));
    return type ? shape_bounded(type) : &type_any;
}

static const struct type *decorated_as(struct job *job, struct scope *function) {
    const struct syntax *decorators = function->node->child[FUNCTION_DECORATORS];
    if (!decorators->count || decorator_is_marker(syntax_last(decorators)))
        return NULL;
    struct walker walker = walker_quiet(job, scope_around(function));
    const struct type *decorator = walk_expression(&walker, syntax_last(decorators)).type;
    struct argument argument = {.object = {&type_any}};
    return decorator->kind == TYPE_CALLABLE
               ? invoke_wanted(job, decorator, &(struct invocation){{&argument, 1}}, false)[0]
               : NULL;
}

/* A constructor need not agree with its base's, and an operator's operand may be anything. */
static const struct type *overridden(struct job *job, struct scope *function) {
    struct str name = function->node->name;
    if (scope_around(function)->kind != SCOPE_CLASS || str_starts_with(name, STR("__")))
        return NULL;
    struct entities mro = class_lineage(job, scope_class(job, scope_around(function)))->mro;
    struct entity *method = NULL;
    for (size_t i = 1; i < mro.count && !method; i++)
        method = class_find_declared(job, mro.items[i], name).entity;
    const struct type *type = entity_is_function(method) ? declared_type(job, method) : &type_any;
    return type->kind == TYPE_CALLABLE ? type : NULL;
}

struct callers parameters_callers(struct job *job, struct scope *function) {
    return (struct callers){decorated_as(job, function), overridden(job, function)};
}

const struct type *parameters_given(struct job *job, struct scope *function, struct callers callers,
                                    size_t position) {
    const struct syntax *parameter = function->node->child[FUNCTION_PARAMETERS]->child[position];
    enum parameter_kind kind = syntax_parameter_kind(parameter);
    struct column column = column_of(job, function, parameter->name);
    if (column.decorator)
        return listed_type(job, column);
    const struct type *passed =
        kind <= PARAMETER_POSITIONAL ? invoke_passes(job, callers.decorated_as, position) : NULL;
    if (passed)
        return passed;
    /* A caller that knows the subclass may pass something else. */
    for (size_t i = 0; callers.overridden && i < callers.overridden->fields.count; i++) {
        const struct type_field *above = &callers.overridden->fields.items[i];
        if (above->kind == kind && str_equal(above->name, parameter->name))
            return shape_unite(job, shape_erase(job, above->type, &type_any), &type_any);
    }
    return &type_any;
}
