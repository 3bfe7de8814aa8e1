#include "query/checks/upgrade/operations.h"

#include "semantic/infer/infer.h"

struct finder {
    struct arena *arena;
    struct operations found;
    const struct syntax *whole;
};

static void add(struct finder *finder, enum operation_kind kind, const struct syntax *operand) {
    VEC_PUSH(finder->arena, finder->found, (struct operation){kind, operand, finder->whole});
}

static void add_method(struct finder *finder, const struct syntax *operand, struct str method) {
    if (method.data)
        VEC_PUSH(finder->arena, finder->found,
                 (struct operation){OPERATION_METHOD, operand, finder->whole, method});
}

static void add_builtin(struct finder *finder, struct str name, const struct syntax *argument) {
    static const char *const methods[][2] = {
        {"abs", "__abs__"},           {"all", "__iter__"},       {"any", "__iter__"},
        {"bytes", "__bytes__"},       {"enumerate", "__iter__"}, {"float", "__float__"},
        {"int", "__int__"},           {"iter", "__iter__"},      {"len", "__len__"},
        {"list", "__iter__"},         {"next", "__next__"},      {"open", "__fspath__"},
        {"reversed", "__reversed__"}, {"round", "__round__"},    {"set", "__iter__"},
        {"sorted", "__iter__"},       {"sum", "__iter__"},       {"tuple", "__iter__"},
        {"zip", "__iter__"},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (str_equal(name, str_from(methods[i][0])))
            add_method(finder, argument, str_from(methods[i][1]));
    if (str_equal(name, STR("hash")))
        add(finder, OPERATION_HASH, argument);
}

static void add_call(struct finder *finder, const struct syntax *call) {
    const struct syntax *callee = call->child[0];
    add_method(finder, callee, STR("__call__"));
    if (callee->kind == SYNTAX_NAME && call->count > 1)
        add_builtin(finder, callee->name, call->child[1]);
    SYNTAX_EACH_FROM (argument, call, 1)
        add(finder, OPERATION_PASS,
            argument->kind == SYNTAX_KEYWORD ? argument->child[0] : argument);
}

static void add_operators(struct finder *finder, const struct syntax *node) {
    for (size_t i = 1; i < node->count; i++) {
        const struct syntax *left = node->child[i - 1];
        const struct syntax *right = node->child[i];
        struct operator_methods methods = infer_operator_methods(right->joint);
        bool is_search = right->joint == OPERATOR_IN || right->joint == OPERATOR_NOT_IN;
        add_method(finder, left, methods.plain);
        add_method(finder, right, is_search ? STR("__contains__") : methods.reflected);
        if (is_search)
            add(finder, OPERATION_PASS, left);
    }
}

static bool has_fixed_length(const struct syntax *target) {
    if (target->kind != SYNTAX_TUPLE && target->kind != SYNTAX_LIST)
        return false;
    SYNTAX_EACH (item, target)
        if (item->kind == SYNTAX_STARRED)
            return false;
    return true;
}

static void add_with(struct finder *finder, const struct syntax *node) {
    bool is_async = node->flags & SYNTAX_IS_ASYNC;
    SYNTAX_EACH (item, node) {
        if (item->kind != SYNTAX_WITH_ITEM)
            continue;
        add_method(finder, item->child[0], is_async ? STR("__aenter__") : STR("__enter__"));
        add_method(finder, item->child[0], is_async ? STR("__aexit__") : STR("__exit__"));
    }
}

static void add_own(struct finder *finder, const struct syntax *node) {
    const struct syntax *first = node->child[0];
    finder->whole = node;
    switch (node->kind) {
    case SYNTAX_CALL:
        add_call(finder, node);
        break;
    case SYNTAX_ATTRIBUTE:
        add(finder, OPERATION_ATTRIBUTE, first);
        break;
    case SYNTAX_SUBSCRIPT:
        add_method(finder, first,
                   node->flags & SYNTAX_IS_DELETED  ? STR("__delitem__")
                   : node->flags & SYNTAX_IS_STORED ? STR("__setitem__")
                                                    : STR("__getitem__"));
        add(finder, OPERATION_PASS, node->child[1]);
        break;
    case SYNTAX_BINARY:
    case SYNTAX_COMPARE:
        add_operators(finder, node);
        break;
    case SYNTAX_UNARY:
        add_method(finder, first,
                   node->op == OPERATOR_ADD        ? STR("__pos__")
                   : node->op == OPERATOR_SUBTRACT ? STR("__neg__")
                                                   : STR("__invert__"));
        break;
    case SYNTAX_AUGMENTED:
        add_method(finder, first, infer_operator_methods(node->op).in_place);
        add_method(finder, first, infer_operator_methods(node->op).plain);
        break;
    case SYNTAX_AWAIT:
        add_method(finder, first, STR("__await__"));
        break;
    case SYNTAX_FOR:
    case SYNTAX_CLAUSE:
        add_method(finder, node->child[FOR_ITERABLE],
                   node->flags & SYNTAX_IS_ASYNC ? STR("__aiter__") : STR("__iter__"));
        break;
    case SYNTAX_STARRED:
    case SYNTAX_YIELD_FROM:
        add_method(finder, first, STR("__iter__"));
        break;
    case SYNTAX_WITH:
        add_with(finder, node);
        break;
    case SYNTAX_ASSIGN:
        if (has_fixed_length(first))
            add_method(finder, syntax_last(node), STR("__iter__"));
        break;
    case SYNTAX_TUPLE:
    case SYNTAX_LIST:
        if (node->flags & SYNTAX_IS_STORED && has_fixed_length(node))
            add(finder, OPERATION_UNPACK, node);
        break;
    case SYNTAX_SET:
        SYNTAX_EACH (item, node)
            add(finder, OPERATION_HASH, item);
        break;
    case SYNTAX_SET_COMPREHENSION:
    case SYNTAX_PAIR:
        add(finder, OPERATION_HASH, first);
        break;
    case SYNTAX_DICT:
        add(finder, OPERATION_DISPLAY, node);
        break;
    default:
        break;
    }
}

static void add_all(struct finder *finder, const struct syntax *node) {
    if (node->count)
        add_own(finder, node);
    SYNTAX_EACH (child, node)
        add_all(finder, child);
}

struct operations operations_find(struct arena *arena, const struct syntax *module) {
    struct finder finder = {arena};
    add_all(&finder, module);
    return finder.found;
}
