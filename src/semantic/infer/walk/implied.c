/* The special methods that syntax and builtins call. Those of the standard library are left out.
 * Each is recorded just after the operand, where no name starts. */
#include "semantic/infer/values/shape.h"
#include "semantic/infer/walk/walker.h"

static struct access_target method_of(struct job *job, const struct type *option, struct str name) {
    struct entity *class = class_of_type(job, access_instance(job, option));
    if (class && entity_is_standard(class))
        return (struct access_target){0};
    return (struct access_target){
        class ? class_find_declared(job, class, name) : (struct class_member){0}, class};
}

static bool is_listed(struct access_target target) {
    const struct entity *method = target.member.entity;
    return method && method->fullname && !entity_is_standard(method);
}

static void record_after(struct walker *walker, const struct syntax *operand,
                         struct access_target target) {
    const char *text = walker->scope->unit->source.tree->text.data;
    uint32_t start = operand->end;
    while (start && text[start - 1] != '\n')
        start--;
    job_spend(walker->job, (operand->end - start) / 64);
    struct syntax place = {SYNTAX_WORD, .name_line = operand->end_line,
                           .name = target.member.entity->name};
    place.name_column = operand->end - start + (uint32_t)strspn(text + operand->end, " \t");
    record_member(walker, &place, (struct name_use){USE_IMPLIED, OCCURRENCE_IS_ATTRIBUTE}, target);
}

void imply(struct walker *walker, const struct syntax *operand, const struct type *type,
           struct str name, struct str fallback) {
    struct job *job = walker->job;
    if (walker->is_quiet || !type || type->kind == TYPE_ANY || job->fuel <= 0)
        return;
    type = shape_upper(job, type);
    EACH_OPTION (option, type) {
        struct access_target target = method_of(job, option, name);
        bool lacks = !target.member.entity || target.member.owner->special == SPECIAL_OBJECT;
        if (lacks && fallback.data)
            target = method_of(job, option, fallback);
        if (is_listed(target))
            record_after(walker, operand, target);
    }
}

void imply_truth(struct walker *walker, const struct syntax *operand, const struct type *type) {
    imply(walker, operand, type, STR("__bool__"), STR("__len__"));
}

void imply_iteration(struct walker *walker, const struct syntax *operand, const struct type *type,
                     bool is_async) {
    struct str start = is_async ? STR("__aiter__") : STR("__iter__");
    size_t before = walker->occurrences.count;
    imply(walker, operand, type, start, is_async ? (struct str){0} : STR("__getitem__"));
    if (walker->occurrences.count == before)
        return;
    const struct type *upper = shape_upper(walker->job, type);
    EACH_OPTION (option, upper) {
        /* An iterator without annotations is taken to return itself. */
        const struct type *iterator = invoke_method(walker->job, option, start, NULL, NULL);
        imply(walker, operand, iterator && iterator->kind != TYPE_ANY ? iterator : option,
              is_async ? STR("__anext__") : STR("__next__"), (struct str){0});
    }
}

/* The right operand is asked if the left has no method for it, or may not take it. */
static bool asks_right(struct job *job, const struct type *left, struct argument right,
                       struct str plain) {
    left = shape_upper(job, left);
    EACH_OPTION (option, left)
        if (!is_listed(method_of(job, option, plain)) ||
            !invoke_operator(job, option, plain, right))
            return true;
    return false;
}

void imply_operator(struct walker *walker, const struct syntax *before, enum syntax_operator op,
                    const struct type *left, struct argument right, bool is_in_place) {
    struct operator_methods methods = infer_operator_methods(op);
    const struct type *other = right.object.type;
    if (op == OPERATOR_IN || op == OPERATOR_NOT_IN)
        imply(walker, before, other, STR("__contains__"), STR("__iter__"));
    if (!methods.plain.data || walker->is_quiet)
        return;
    struct str fallback = op == OPERATOR_NOT_EQUAL ? STR("__eq__") : (struct str){0};
    imply(walker, before, left, is_in_place ? methods.in_place : methods.plain,
          is_in_place ? methods.plain : fallback);
    size_t count = walker->occurrences.count;
    if (!type_equal(left, other) || !str_starts_with(methods.reflected, STR("__r")))
        imply(walker, before, other, methods.reflected, fallback);
    if (walker->occurrences.count > count && !asks_right(walker->job, left, right, methods.plain))
        walker->occurrences.count = count;
}

#define CALLS(function, method, fallback)                                                          \
    { STR_INIT(function), STR_INIT(method), STR_INIT(fallback) }
static const struct {
    struct str function, method, fallback;
} builtins[] = {
    CALLS("abs", "__abs__", ""),
    CALLS("aiter", "__aiter__", ""),
    CALLS("anext", "__anext__", ""),
    CALLS("bool", "__bool__", "__len__"),
    CALLS("bytes", "__bytes__", ""),
    CALLS("complex", "__complex__", "__float__"),
    CALLS("dir", "__dir__", ""),
    CALLS("divmod", "__divmod__", ""),
    CALLS("float", "__float__", "__index__"),
    CALLS("format", "__format__", "__str__"),
    CALLS("hash", "__hash__", ""),
    CALLS("int", "__int__", "__index__"),
    CALLS("iter", "__iter__", "__getitem__"),
    CALLS("len", "__len__", ""),
    CALLS("next", "__next__", ""),
    CALLS("pow", "__pow__", ""),
    CALLS("print", "__str__", "__repr__"),
    CALLS("repr", "__repr__", ""),
    CALLS("reversed", "__reversed__", "__getitem__"),
    CALLS("round", "__round__", ""),
    CALLS("str", "__str__", "__repr__"),
};

static bool iterates(struct str builtin) {
    static const char *const names[] = {"all",       "any",    "dict", "enumerate", "filter",
                                        "frozenset", "list",   "map",  "max",       "min",
                                        "set",       "sorted", "sum",  "tuple",     "zip"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_equal(builtin, str_from(names[i])))
            return true;
    return false;
}

void imply_call(struct walker *walker, const struct syntax *node,
                const struct walked_call *walked) {
    const struct entity *callee = walked->callee.entity;
    if (walker->is_quiet)
        return;
    if (!entity_is_function(callee))
        imply(walker, node->child[0], walked->callee.type, STR("__call__"), (struct str){0});
    bool is_builtin = callee && callee->fullname && entity_is_standard(callee) &&
                      callee->kind != KIND_METHOD &&
                      cstr_starts_with(callee->fullname, "builtins.");
    VEC_EACH (const struct argument, argument, walked->call.arguments) {
        if (argument->object.type == &type_any)
            continue;
        if (argument->kind == ARGUMENT_SPREAD ||
            (is_builtin && argument->kind == ARGUMENT_PLAIN && iterates(callee->name)))
            imply_iteration(walker, argument->node, argument->object.type, false);
        bool is_first = argument == walked->call.arguments.items;
        for (size_t i = 0; is_builtin && argument->kind == ARGUMENT_PLAIN && i < COUNT_OF(builtins);
             i++)
            if (str_equal(callee->name, builtins[i].function) &&
                (is_first || str_equal(callee->name, STR("print"))))
                imply(walker, argument->node, argument->object.type, builtins[i].method,
                      builtins[i].fallback.len ? builtins[i].fallback : (struct str){0});
    }
}
