#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/operation.h"

static const struct object unknown = {&type_any};

/* A local variable that holds a module is as good as an import. */
static struct object walk_name(struct walker *walker, const struct syntax *node,
                               struct name_use use) {
    struct job *job = walker->job;
    struct entity *binding = scope_find(job, walker->scope, node->name, node->start);
    struct cell *cell = binding ? flow_root(&walker->flow, binding, false) : NULL;
    struct object known = cell ? cell->now : (struct object){0};
    bool is_import = entity_is(binding, KIND_CROSS_REF) ||
                     (cell && entity_is(known.entity, KIND_MODULE) && !binding->fullname);
    struct entity *meaning =
        is_import && known.entity ? known.entity : binding_meaning(job, binding);
    record_binding(walker, node, use, binding, meaning);
    if (job->fuel <= 0 && entity_is_variable(meaning))
        return unknown;
    return flow_read(&walker->flow, cell, known.type ? known : declared_object(job, meaning));
}

/* What an item of a container goes by, if its index is a constant. */
static struct str key_of_index(const struct walker *walker, const struct syntax *index) {
    const struct syntax *constant = index->kind == SYNTAX_UNARY ? index->child[0] : index;
    if (constant->kind != SYNTAX_INTEGER && constant->kind != SYNTAX_STRING)
        return (struct str){0};
    return constant == index ? index->spelling
                             : syntax_text(walker->scope->unit->source.tree->text, index);
}

struct cell *walker_cell(struct walker *walker, const struct syntax *node) {
    struct entity *binding;
    switch (node->kind) {
    case SYNTAX_NAME:
        binding = scope_find(walker->job, walker->scope, node->name, node->start);
        return binding ? flow_root(&walker->flow, binding, true) : NULL;
    case SYNTAX_WALRUS:
        return walker_cell(walker, node->child[0]);
    case SYNTAX_ATTRIBUTE:
        return flow_child(&walker->flow, walker_cell(walker, node->child[0]), node->name, true);
    case SYNTAX_SUBSCRIPT:
        return flow_child(&walker->flow, walker_cell(walker, node->child[0]),
                          key_of_index(walker, node->child[1]), true);
    default:
        return NULL;
    }
}

static struct object reached(struct walker *walker, const struct syntax *node, struct name_use use,
                             const struct access *access, struct referent *referent) {
    use.flags |= OCCURRENCE_IS_ATTRIBUTE;
    record_access(walker, node, use, access);
    if (referent)
        *referent = (struct referent){*access, use.flags};
    return access->object;
}

struct object walk_member(struct walker *walker, const struct syntax *node, struct object receiver,
                          struct name_use use, struct referent *referent) {
    struct access access = access_member(walker->job, receiver, node->name);
    use.flags |= exactness_of(receiver);
    if (entity_is(receiver.entity, KIND_CLASS) && str_equal(node->name, STR("__members__")))
        escape_by_name(walker, node, receiver.entity);
    if (!access.targets.count && !walker->is_quiet)
        access.imported_as = name_by_import(walker->job, walker->scope, node);
    struct object object = reached(walker, node, use, &access, referent);
    if (referent)
        referent->receiver = receiver.type;
    return flow_read(&walker->flow, flow_child(&walker->flow, receiver.cell, node->name, false),
                     object);
}

/* super() stands for the class around the method, and for its first parameter. */
static struct access access_through(struct walker *walker, const struct invocation *super,
                                    struct str name) {
    struct job *job = walker->job;
    struct scope *method = scope_method(walker->scope);
    struct entity *class = NULL;
    const struct type *receiver = &type_any;
    if (super->arguments.count == 2) {
        const struct type *first = super->arguments.items[0].object.type;
        class = class_of_class_type(job, first);
        receiver = super->arguments.items[1].object.type;
    } else if (method && !super->arguments.count) {
        class = scope_class(job, scope_around(method));
        if (method->node->child[FUNCTION_PARAMETERS]->count &&
            scope_bound(job, method)->names.count)
            receiver =
                declared_type(job, scope_binding(job, method, method->bound->names.items[0]->name));
    }
    return class ? access_super(job, class, receiver, name)
                 : (struct access){.is_open = true, .object = unknown};
}

static struct object result_of(const struct walked_call *call) {
    bool is_guard = call->result->kind == TYPE_GUARD || call->result->kind == TYPE_IS;
    return object_of(is_guard ? &shape_bool : call->result);
}

static struct object walk_attribute(struct walker *walker, const struct syntax *node,
                                    struct name_use use, struct referent *referent) {
    const struct syntax *value = node->child[0];
    if (value->kind != SYNTAX_CALL) {
        struct name_use inner = {use.role == USE_TYPE ? USE_TYPE : USE_READ};
        return walk_member(walker, node, walk_used(walker, value, inner, NULL), use, referent);
    }
    struct walked_call call = walk_call(walker, value);
    if (entity_special(call.callee.entity) != SPECIAL_SUPER)
        return walk_member(walker, node, result_of(&call), use, referent);
    struct access access = access_through(walker, &call.call, node->name);
    use.flags |= OCCURRENCE_THROUGH_SUPER;
    return reached(walker, node, use, &access, referent);
}

struct argument walk_operand(struct walker *walker, const struct syntax *node) {
    return (struct argument){.node = node, .object = walk_expression(walker, node)};
}

/* As list[int] or Optional[str], and not as Colour["RED"]. */
static bool takes_types(struct job *job, struct object object) {
    enum special special = entity_special(object.entity);
    if (special != SPECIAL_NONE && special <= SPECIAL_LAST_FORM)
        return true;
    return entity_names_a_class(object.entity) &&
           !access_type(job, object.type, STR("__getitem__"));
}

static struct object walk_subscript(struct walker *walker, const struct syntax *node,
                                    struct name_use use) {
    struct job *job = walker->job;
    struct name_use inner = {USE_READ, use.flags & OCCURRENCE_IS_BASE};
    struct object container = walk_used(walker, node->child[0], inner, NULL);
    if (takes_types(job, container)) {
        const struct type *type = walk_type_application(walker, node, container.entity);
        return object_of(type_wrapping(job->arena, TYPE_CLASS, shape_make_rigid(job, type)));
    }
    struct argument index = walk_operand(walker, node->child[1]);
    imply(walker, node->child[0], container.type, STR("__getitem__"), (struct str){0});
    walk_key(walker, index.node, container.type);
    if (entity_is(container.entity, KIND_CLASS) && index.node->kind != SYNTAX_STRING)
        escape_by_name(walker, node, container.entity);
    struct cell *cell =
        flow_child(&walker->flow, container.cell, key_of_index(walker, index.node), false);
    return flow_read(&walker->flow, cell,
                     object_of(operation_subscript(job, container.type, index)));
}

/* In a < b < c, each comparison has its own two operands. */
static struct object walk_operators(struct walker *walker, const struct syntax *node) {
    const struct syntax *before = node->child[0];
    struct argument left = walk_operand(walker, before);
    bool is_chain = node->kind == SYNTAX_COMPARE && node->count > 2;
    SYNTAX_EACH_FROM (operand, node, 1) {
        struct argument right = walk_operand(walker, operand);
        imply_operator(walker, before, operand->joint, left.object.type, right, false);
        if (operand->joint == OPERATOR_IN || operand->joint == OPERATOR_NOT_IN)
            walk_key(walker, before, right.object.type);
        left = is_chain ? right
                        : (struct argument){.object = {operation_binary(walker->job, operand->joint,
                                                                        left, right, false)}};
        before = operand;
    }
    return is_chain ? unknown : left.object;
}

/* What has one operand, and calls a special method of it. */
static struct object walk_unary(struct walker *walker, const struct syntax *node) {
    const struct type *type = walk_expression(walker, node->child[0]).type;
    struct str none = {0};
    SYNTAX_EACH_FROM (format, node, 1)
        walk_expression(walker, format);
    switch (node->kind) {
    case SYNTAX_NOT:
        imply_truth(walker, node->child[0], type);
        return object_of(&shape_bool);
    case SYNTAX_AWAIT:
        imply(walker, node->child[0], type, STR("__await__"), none);
        return object_of(operation_await(walker->job, type));
    case SYNTAX_FIELD: {
        bool shows = cstr_starts_with(
            walker->scope->unit->source.tree->text.data + node->child[0]->end, "!r");
        imply(walker, node->child[0], type, shows ? STR("__repr__") : STR("__format__"),
              shows ? none : STR("__str__"));
        return unknown;
    }
    default:
        imply(walker, node->child[0], type, operation_unary_method(node->op), none);
        return object_of(operation_unary(walker->job, node->op, type));
    }
}

static void walk_parts(struct walker *walker, const struct syntax *node) {
    SYNTAX_EACH (part, node)
        walk_expression(walker, part);
}

static struct object walk_yield(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    const struct syntax *value = node->count ? node->child[0] : NULL;
    const struct type *type = value ? walk_expression(walker, value).type : &type_none;
    bool is_from = node->kind == SYNTAX_YIELD_FROM;
    if (is_from) {
        imply_iteration(walker, value, type, false);
        escape_by_delegation(walker, node, type);
    }
    walker->yields =
        shape_unite(job, walker->yields, is_from ? operation_iterate(job, type, false) : type);
    const struct type *result =
        is_from ? shape_argument(job, shape_expand(job, type), STR("typing.Generator"), 2)
                : walker->sent;
    return result ? object_of(result) : unknown;
}

static struct object walk_chain(struct walker *walker, const struct syntax *node) {
    struct object object = unknown;
    SYNTAX_EACH (piece, node) {
        walker->previous = object;
        object = walk_expression(walker, piece);
        object.cell = NULL;
    }
    return object;
}

static struct object walk_walrus(struct walker *walker, const struct syntax *node) {
    struct object object = walk_expression(walker, node->child[1]);
    walk_bound_name(walker, node->child[0], object);
    return object;
}

static struct object walk_boolean(struct walker *walker, const struct syntax *node) {
    walker->untested = syntax_last(node);
    struct outcome outcome = walk_test(walker, node);
    flow_apply(&walker->flow, flow_merge_two(&walker->flow, outcome.yes, outcome.no));
    return object_of(outcome.type);
}

/* What an expression gives whatever its parts are. */
static const struct type *type_of_kind(enum syntax_kind kind) {
    static const struct type *const types[] = {
        [SYNTAX_BYTES] = &shape_bytes,       [SYNTAX_FALSE] = &shape_bool,
        [SYNTAX_FLOAT] = &shape_float,       [SYNTAX_FSTRING] = &shape_str,
        [SYNTAX_IMAGINARY] = &shape_complex, [SYNTAX_INTEGER] = &shape_int,
        [SYNTAX_NONE] = &type_none,          [SYNTAX_SLICE] = &shape_slice,
        [SYNTAX_TRUE] = &shape_bool,
    };
    return (size_t)kind < COUNT_OF(types) && types[kind] ? types[kind] : &type_any;
}

static struct object walk_node(struct walker *walker, const struct syntax *node,
                               struct name_use use, struct referent *referent) {
    switch (node->kind) {
    case SYNTAX_NAME:
        return walk_name(walker, node, use);
    case SYNTAX_ATTRIBUTE:
        return walk_attribute(walker, node, use, referent);
    case SYNTAX_CALL: {
        struct walked_call call = walk_call(walker, node);
        return result_of(&call);
    }
    case SYNTAX_SUBSCRIPT:
        return walk_subscript(walker, node, use);
    case SYNTAX_TUPLE:
    case SYNTAX_LIST:
    case SYNTAX_SET:
    case SYNTAX_DICT:
        return walk_display(walker, node, NULL);
    case SYNTAX_GENERATOR:
    case SYNTAX_LIST_COMPREHENSION:
    case SYNTAX_SET_COMPREHENSION:
    case SYNTAX_DICT_COMPREHENSION:
        return walk_comprehension(walker, node);
    case SYNTAX_LAMBDA:
        return object_of(walk_lambda(walker, node, NULL));
    case SYNTAX_CONDITIONAL:
        return walk_conditional(walker, node);
    case SYNTAX_WALRUS:
        return walk_walrus(walker, node);
    case SYNTAX_OR:
    case SYNTAX_AND:
        return walk_boolean(walker, node);
    case SYNTAX_COMPARE:
    case SYNTAX_BINARY:
        return walk_operators(walker, node);
    case SYNTAX_UNARY:
    case SYNTAX_NOT:
    case SYNTAX_AWAIT:
    case SYNTAX_FIELD:
        return walk_unary(walker, node);
    case SYNTAX_YIELD:
    case SYNTAX_YIELD_FROM:
        return walk_yield(walker, node);
    case SYNTAX_STRING:
        walk_string(walker, node);
        return object_of(&shape_str);
    case SYNTAX_CHAIN:
        return walk_chain(walker, node);
    case SYNTAX_PREVIOUS:
        return walker->previous;
    case SYNTAX_LOST:
        record_lost(walker, node);
        return unknown;
    default:
        walk_parts(walker, node);
        return object_of(type_of_kind(node->kind));
    }
}

struct object walk_used(struct walker *walker, const struct syntax *node, struct name_use use,
                        struct referent *referent) {
    walker->job->depth++;
    struct object object = walk_node(walker, node, use, referent);
    walker->job->depth--;
    record_type(walker, node, object.type);
    return object;
}

struct object walk_expression(struct walker *walker, const struct syntax *node) {
    return walk_used(walker, node, (struct name_use){USE_READ}, NULL);
}
