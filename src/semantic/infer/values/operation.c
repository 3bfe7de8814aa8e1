#include "semantic/infer/values/operation.h"

#include "python/literal.h"
#include "semantic/infer/values/declared.h"

static const struct type *or_any(const struct type *type) {
    return type && type->kind != TYPE_NEVER ? type : &type_any;
}

static const struct type *method_result(struct job *job, const struct type *type, struct str name) {
    const struct type *result = NULL;
    type = shape_expand(job, type);
    EACH_OPTION (option, type)
        if (option->kind != TYPE_NONE)
            result = shape_unite(job, result, or_any(invoke_method(job, option, name, NULL, NULL)));
    return or_any(result);
}

static const struct type *element_of(struct job *job, const struct type *iterable) {
    const struct type *tuple = shape_tuple(job, iterable), *element = NULL;
    if (tuple) {
        VEC_EACH (const struct type *, item, tuple->items)
            element = shape_unite(job, element, *item);
        return element ? element : &type_never;
    }
    if (shape_is_empty_container(iterable))
        return &type_never;
    const struct type *iterator = invoke_method(job, iterable, STR("__iter__"), NULL, NULL);
    if (iterator)
        return method_result(job, iterator, STR("__next__"));
    return or_any(invoke_method(job, iterable, STR("__getitem__"), &shape_int, NULL));
}

const struct type *operation_iterate(struct job *job, const struct type *iterable, bool is_async) {
    if (is_async)
        return operation_await(
            job,
            method_result(job, method_result(job, iterable, STR("__aiter__")), STR("__anext__")));
    const struct type *element = NULL;
    iterable = shape_expand(job, iterable);
    EACH_OPTION (option, iterable)
        if (option->kind != TYPE_NONE)
            element = shape_unite(job, element, element_of(job, option));
    return or_any(element);
}

const struct type *operation_await(struct job *job, const struct type *awaitable) {
    const struct type *result = NULL;
    const struct type *generator =
        shape_expand(job, method_result(job, awaitable, STR("__await__")));
    EACH_OPTION (option, generator)
        result = shape_unite(job, result,
                             or_any(shape_argument(job, option, STR("typing.Generator"), 2)));
    return or_any(result);
}

const struct type *operation_enter(struct job *job, const struct type *manager, bool is_async) {
    return is_async ? operation_await(job, method_result(job, manager, STR("__aenter__")))
                    : method_result(job, manager, STR("__enter__"));
}

bool operation_swallows(struct job *job, const struct type *manager, bool is_async) {
    const struct type *result =
        is_async ? operation_await(job, method_result(job, manager, STR("__aexit__")))
                 : method_result(job, manager, STR("__exit__"));
    return type_is_named(result, shape_bool.name) ||
           (result->kind == TYPE_LITERAL && str_equal(result->value, STR("True")));
}

struct str operation_unary_method(enum syntax_operator op) {
    return op == OPERATOR_ADD        ? STR("__pos__")
           : op == OPERATOR_SUBTRACT ? STR("__neg__")
                                     : STR("__invert__");
}

const struct type *operation_unary(struct job *job, enum syntax_operator op,
                                   const struct type *operand) {
    return method_result(job, operand, operation_unary_method(op));
}

#define ARITHMETIC(name)                                                                           \
    { STR_INIT("__" name "__"), STR_INIT("__r" name "__"), STR_INIT("__i" name "__") }
#define COMPARISON(name, mirror)                                                                   \
    { STR_INIT("__" name "__"), STR_INIT("__" mirror "__") }

static const struct operator_methods operator_methods[OPERATOR_NOT_IN + 1] = {
    [OPERATOR_ADD] = ARITHMETIC("add"),
    [OPERATOR_SUBTRACT] = ARITHMETIC("sub"),
    [OPERATOR_MULTIPLY] = ARITHMETIC("mul"),
    [OPERATOR_MATRIX_MULTIPLY] = ARITHMETIC("matmul"),
    [OPERATOR_DIVIDE] = ARITHMETIC("truediv"),
    [OPERATOR_FLOOR_DIVIDE] = ARITHMETIC("floordiv"),
    [OPERATOR_MODULO] = ARITHMETIC("mod"),
    [OPERATOR_POWER] = ARITHMETIC("pow"),
    [OPERATOR_SHIFT_LEFT] = ARITHMETIC("lshift"),
    [OPERATOR_SHIFT_RIGHT] = ARITHMETIC("rshift"),
    [OPERATOR_BIT_OR] = ARITHMETIC("or"),
    [OPERATOR_BIT_XOR] = ARITHMETIC("xor"),
    [OPERATOR_BIT_AND] = ARITHMETIC("and"),
    [OPERATOR_EQUAL] = COMPARISON("eq", "eq"),
    [OPERATOR_NOT_EQUAL] = COMPARISON("ne", "ne"),
    [OPERATOR_LESS] = COMPARISON("lt", "gt"),
    [OPERATOR_LESS_EQUAL] = COMPARISON("le", "ge"),
    [OPERATOR_GREATER] = COMPARISON("gt", "lt"),
    [OPERATOR_GREATER_EQUAL] = COMPARISON("ge", "le"),
};

static const struct type *concatenated(struct job *job, const struct type *a,
                                       const struct type *b) {
    struct type *tuple = type_new(job->arena, TYPE_TUPLE);
    VEC_EACH (const struct type *, item, a->items)
        VEC_PUSH(job->arena, tuple->items, *item);
    VEC_EACH (const struct type *, item, b->items)
        VEC_PUSH(job->arena, tuple->items, *item);
    return shape_bounded(tuple);
}

static const struct type *binary_option(struct job *job, enum syntax_operator op,
                                        struct argument left, struct argument right,
                                        bool is_in_place) {
    const struct operator_methods *methods = &operator_methods[op];
    const struct type *type = left.object.type, *other = shape_expand(job, right.object.type);
    if (op == OPERATOR_ADD && type->kind == TYPE_TUPLE && other->kind == TYPE_TUPLE)
        return concatenated(job, type, other);
    if (shape_is_empty_container(type) && type_is_named(other, type->name) &&
        (op == OPERATOR_ADD || op == OPERATOR_BIT_OR))
        return other;
    const struct type *result =
        is_in_place ? invoke_operator(job, type, methods->in_place, right) : NULL;
    if (!result)
        result = invoke_operator(job, type, methods->plain, right);
    if (result)
        return result;
    EACH_OPTION (option, other)
        result = shape_unite(job, result, invoke_operator(job, option, methods->reflected, left));
    return result;
}

static bool is_class_or_none(const struct type *type) {
    return type->kind == TYPE_CLASS || type->kind == TYPE_NONE;
}

const struct type *operation_binary(struct job *job, enum syntax_operator op, struct argument left,
                                    struct argument right, bool is_in_place) {
    const struct type *a = left.object.type, *b = right.object.type, *result = NULL;
    if (!operator_methods[op].plain.data)
        return &shape_bool;
    if (op == OPERATOR_BIT_OR && is_class_or_none(a) && is_class_or_none(b))
        return type_wrapping(job->arena, TYPE_CLASS,
                             shape_unite(job, a->inner ? a->inner : a, b->inner ? b->inner : b));
    a = shape_expand(job, a);
    EACH_OPTION (option, a)
        if (option->kind != TYPE_NONE) {
            left.object.type = option;
            result =
                shape_unite(job, result, or_any(binary_option(job, op, left, right, is_in_place)));
        }
    return or_any(result);
}

/* A position that is written as a number, counted from the start. `fallback` if it is left out. */
static bool read_position(const struct syntax *node, size_t count, size_t fallback,
                          size_t *position) {
    int64_t number = (int64_t)fallback;
    if (node && !literal_integer(node, &number))
        return false;
    number += number < 0 ? (int64_t)count : 0;
    *position = number < 0 ? 0 : (uint64_t)number > count ? count : (size_t)number;
    return true;
}

/* NULL unless the index is written in numbers. */
static const struct type *part_of_tuple(struct job *job, struct types items,
                                        const struct syntax *index) {
    size_t start, end;
    if (index->kind != SYNTAX_SLICE)
        return read_position(index, items.count, 0, &start) && start < items.count
                   ? items.items[start]
                   : NULL;
    if (index->child[2] || !read_position(index->child[0], items.count, 0, &start) ||
        !read_position(index->child[1], items.count, items.count, &end))
        return NULL;
    struct type *part = type_new(job->arena, TYPE_TUPLE);
    for (size_t i = start; i < end; i++)
        VEC_PUSH(job->arena, part->items, items.items[i]);
    return part;
}

static const struct type *subscript_option(struct job *job, const struct type *container,
                                           struct argument index) {
    const struct type *upper =
        container->kind == TYPE_VARIABLE ? shape_upper(job, container) : container;
    const struct type *tuple = shape_tuple(job, upper);
    const struct type *result =
        tuple ? part_of_tuple(job, tuple->items, index.node)
              : declared_key(job, upper, literal_string(job->arena, index.node));
    if (result)
        return result;
    result = invoke_operator(job, container, STR("__getitem__"), index);
    /* A key of a type that seems wrong still gets a value. */
    return result ? result : shape_argument(job, upper, STR("typing.Mapping"), 1);
}

const struct type *operation_subscript(struct job *job, const struct type *container,
                                       struct argument index) {
    const struct type *result = NULL;
    container = shape_expand(job, container);
    EACH_OPTION (option, container)
        if (option->kind != TYPE_NONE)
            result = shape_unite(job, result, or_any(subscript_option(job, option, index)));
    return or_any(result);
}

/* NULL if the tuple's length does not suit. */
static const struct type *unpack_tuple(struct job *job, struct types items, size_t position,
                                       size_t count, size_t star) {
    if (star == count ? items.count != count : items.count + 1 < count)
        return NULL;
    if (position != star)
        return items.items[position < star ? position : items.count - (count - position)];
    const struct type *element = &type_never;
    for (size_t i = star; i + count < items.count + star + 1; i++)
        element = shape_join(job, element, items.items[i]);
    return element;
}

const struct type *operation_unpack(struct job *job, const struct type *whole, size_t position,
                                    size_t count, size_t star) {
    const struct type *result = NULL;
    whole = shape_upper(job, whole);
    EACH_OPTION (option, whole) {
        const struct type *tuple = shape_tuple(job, option);
        if (tuple)
            result =
                shape_unite(job, result, unpack_tuple(job, tuple->items, position, count, star));
        else if (option->kind != TYPE_NONE)
            result = shape_unite(job, result, operation_iterate(job, option, false));
    }
    return position == star ? shape_instance(job, STR("builtins.list"), or_any(result), NULL)
                            : or_any(result);
}

struct operator_methods infer_operator_methods(enum syntax_operator op) {
    return operator_methods[op];
}
