/* Expressions that stand for types. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"

/* The indices of a SUBSCRIPT. */
struct indices {
    const struct syntax *const *items;
    size_t count;
};

static struct indices indices_of(const struct syntax *subscript) {
    const struct syntax *index = subscript->child[1];
    return index->kind == SYNTAX_TUPLE ? (struct indices){index->child, index->count}
                                       : (struct indices){&subscript->child[1], 1};
}

static struct types walk_each(struct walker *walker, struct indices indices) {
    struct types types = {0};
    for (size_t i = 0; i < indices.count; i++) {
        const struct type *type = walk_annotation(walker, indices.items[i]);
        VEC_PUSH(walker->job->arena, types, type);
    }
    return types;
}

static struct type *parameters_of(struct job *job, struct types types) {
    struct type *parameters = type_new(job->arena, TYPE_PARAMETERS);
    VEC_EACH (const struct type *, type, types)
        VEC_PUSH(job->arena, parameters->fields, (struct type_field){.type = *type});
    return parameters;
}

static void add_open_end(struct job *job, struct type *parameters, const struct type *end) {
    type_add_open_end(job->arena, parameters,
                      end->kind == TYPE_VARIABLE ? end->name : (struct str){0});
}

static const struct type *callable_of(struct job *job, const struct type *parameters,
                                      const struct type *result) {
    struct type *callable = type_wrapping(job->arena, TYPE_CALLABLE, result);
    if (parameters->kind == TYPE_PARAMETERS) {
        callable->fields = parameters->fields;
        callable->has_ellipsis = parameters->has_ellipsis;
    } else {
        add_open_end(job, callable, parameters);
    }
    return callable;
}

static const struct type *walk_literals(struct walker *walker, struct indices indices) {
    struct types options = {0};
    for (size_t i = 0; i < indices.count; i++) {
        struct argument value = {.node = indices.items[i], .object = {&shape_str}};
        if (value.node->kind != SYNTAX_STRING)
            value.object = walk_used(walker, value.node, (struct name_use){USE_TYPE}, NULL);
        const struct type *literal = argument_literal(walker->job, &value);
        const struct type *type = value.object.type;
        VEC_PUSH(walker->job->arena, options,
                 literal                    ? literal
                 : type->kind == TYPE_CLASS ? type->inner
                                            : type);
    }
    return type_union(walker->job->arena, options);
}

static const struct type *tuple_of(struct job *job, struct indices indices, struct types items) {
    if (indices.count == 2 && indices.items[1]->kind == SYNTAX_ELLIPSIS)
        return shape_instance(job, STR("builtins.tuple"), items.items[0], NULL);
    struct type *tuple = type_new(job->arena, TYPE_TUPLE);
    tuple->items = items;
    return tuple;
}

static void collect_variables(struct job *job, const struct type *type,
                              struct type_parameters *found) {
    if (type->kind == TYPE_VARIABLE || type->kind == TYPE_SPEC_KWARGS) {
        VEC_EACH (const struct type_parameter, known, *found)
            if (str_equal(known->name, type->name))
                return;
        VEC_PUSH(job->arena, *found,
                 (struct type_parameter){type->name, .variance = VARIANCE_UNKNOWN,
                                         .bound = type->inner});
        return;
    }
    VEC_EACH (const struct type *, item, type->items)
        collect_variables(job, *item, found);
    VEC_EACH (const struct type_field, field, type->fields)
        collect_variables(job, field->type, found);
    if (type->inner)
        collect_variables(job, type->inner, found);
}

void annotation_variables(struct job *job, const struct type *type, struct type_parameters *found) {
    collect_variables(job, shape_bounded(type), found);
}

static const struct type *applied(struct job *job, struct entity *generic, struct types arguments) {
    const struct type *type = generic ? declared_as_type(job, generic) : &type_any;
    if (type->kind == TYPE_NAMED && !type->items.count)
        return type_named(job->arena, type->name, arguments);
    /* An alias that the index lacks has been spelled out. */
    struct type_parameters parameters = {0};
    annotation_variables(job, type, &parameters);
    return shape_substitute(job, type, substitution_of(job->arena, parameters, arguments));
}

const struct type *walk_type_application(struct walker *walker, const struct syntax *node,
                                         struct entity *generic) {
    struct job *job = walker->job;
    struct indices indices = indices_of(node);
    enum special special = entity_special(generic);
    if (special == SPECIAL_LITERAL)
        return walk_literals(walker, indices);
    for (; special == SPECIAL_ANNOTATED && indices.count > 1; indices.count--)
        walk_expression(walker, indices.items[indices.count - 1]);
    struct types arguments = walk_each(walker, indices);
    const struct type *first = arguments.count ? arguments.items[0] : &type_any;
    const struct type *last = arguments.count ? arguments.items[arguments.count - 1] : &type_any;
    switch (special) {
    case SPECIAL_ANNOTATED:
    case SPECIAL_QUALIFIER:
        return first;
    case SPECIAL_CALLABLE:
        return callable_of(job, first, last);
    case SPECIAL_CONCATENATE: {
        arguments.count -= arguments.count > 0;
        struct type *parameters = parameters_of(job, arguments);
        add_open_end(job, parameters, last);
        return parameters;
    }
    case SPECIAL_OPTIONAL:
        VEC_PUSH(job->arena, arguments, &type_none);
        return type_union(job->arena, arguments);
    case SPECIAL_UNION:
        return type_union(job->arena, arguments);
    case SPECIAL_GENERIC: /* Only their variables matter. */
    case SPECIAL_PROTOCOL:
    case SPECIAL_TUPLE:
        return tuple_of(job, indices, arguments);
    case SPECIAL_TYPE:
        return type_wrapping(job->arena, TYPE_CLASS, first);
    case SPECIAL_TYPE_GUARD:
        return type_wrapping(job->arena, TYPE_GUARD, first);
    case SPECIAL_TYPE_IS:
        return type_wrapping(job->arena, TYPE_IS, first);
    case SPECIAL_UNPACK:
        return type_wrapping(job->arena, TYPE_UNPACK, first);
    default:
        return applied(job, generic, arguments);
    }
}

static const struct type *self_type(struct walker *walker) {
    struct scope *scope = walker->scope;
    while (scope && scope->kind != SCOPE_CLASS)
        scope = scope->parent;
    if (!scope)
        return &type_any;
    struct type *self = type_variable(walker->job->arena, STR("Self"));
    self->inner = class_bare_type(walker->job, scope_class(walker->job, scope));
    return self;
}

static const struct type *type_named_by(struct walker *walker, struct entity *entity) {
    struct job *job = walker->job;
    switch (entity_special(entity)) {
    case SPECIAL_ANY:
        return &type_any;
    case SPECIAL_CALLABLE:
        return callable_of(job, &type_any, &type_any);
    case SPECIAL_NEVER:
        return &type_never;
    case SPECIAL_SELF:
        return self_type(walker);
    case SPECIAL_TUPLE:
        return shape_instance(job, STR("builtins.tuple"), NULL, NULL);
    case SPECIAL_TYPE:
        return shape_instance(job, STR("builtins.type"), NULL, NULL);
    default:
        return entity ? declared_as_type(job, entity) : &type_any;
    }
}

static struct entity *walk_type_name(struct walker *walker, const struct syntax *node) {
    struct object object = walk_used(walker, node, (struct name_use){USE_TYPE}, NULL);
    if (object.entity || node->kind != SYNTAX_NAME)
        return object.entity;
    /* The flow has a value for an alias, and not its definition. */
    return binding_meaning(walker->job,
                           scope_find(walker->job, walker->scope, node->name, node->start));
}

enum special annotation_bare_form(struct job *job, struct scope *scope, const struct syntax *node) {
    struct walker walker = walker_quiet(job, scope);
    bool is_bare = node->kind == SYNTAX_NAME || node->kind == SYNTAX_ATTRIBUTE;
    return is_bare ? entity_special(walk_type_name(&walker, node)) : SPECIAL_NONE;
}

static const struct type *walk_type(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    switch (node->kind) {
    case SYNTAX_NONE:
        return &type_none;
    case SYNTAX_NAME:
    case SYNTAX_ATTRIBUTE:
        return type_named_by(walker, walk_type_name(walker, node));
    case SYNTAX_SUBSCRIPT:
        return walk_type_application(walker, node, walk_type_name(walker, node->child[0]));
    case SYNTAX_BINARY:
        if (node->child[1]->joint != OPERATOR_BIT_OR)
            break;
        return type_union(job->arena,
                          walk_each(walker, (struct indices){node->child, node->count}));
    case SYNTAX_LIST:
        return parameters_of(job, walk_each(walker, (struct indices){node->child, node->count}));
    case SYNTAX_TUPLE: /* as in a type comment, and for the constraints of a type parameter */
        return tuple_of(job, (struct indices){0},
                        walk_each(walker, (struct indices){node->child, node->count}));
    case SYNTAX_STARRED:
        return type_wrapping(job->arena, TYPE_UNPACK, walk_annotation(walker, node->child[0]));
    case SYNTAX_STRING:
        node = parse_quoted(job->arena, walker->scope->unit->source.tree, node);
        return node ? walk_annotation(walker, node) : &type_any;
    default:
        break;
    }
    walk_expression(walker, node);
    return &type_any;
}

const struct type *walk_annotation(struct walker *walker, const struct syntax *node) {
    walker->job->depth++;
    const struct type *type = walk_type(walker, node);
    walker->job->depth--;
    return type;
}

const struct syntax *walker_type_comment(struct walker *walker, uint32_t line, uint32_t last_line) {
    const struct syntax_tree *tree = walker->scope->unit->source.tree;
    size_t low = 0, high = tree->type_comments.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tree->type_comments.items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == tree->type_comments.count || tree->type_comments.items[low].line > last_line)
        return NULL;
    return parse_type_comment(walker->job->arena, tree, &tree->type_comments.items[low]);
}
