#include "semantic/infer/walk/walker.h"

#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/operation.h"

static const struct type *lambda_for(void *context, const struct syntax *lambda,
                                     const struct type *wanted) {
    return walk_lambda(context, lambda, wanted);
}

/* Whether an argument of cast() or one of its kind is a type. */
static bool is_type_argument(enum special callee, size_t position, struct str keyword) {
    if (callee == SPECIAL_CAST)
        return keyword.data ? str_equal(keyword, STR("typ")) : position == 0;
    if (callee != SPECIAL_TYPE_VARIABLE && callee != SPECIAL_NEW_TYPE)
        return false;
    return keyword.data ? str_equal(keyword, STR("bound")) || str_equal(keyword, STR("default"))
                        : position > 0;
}

static void walk_arguments(struct walker *walker, const struct syntax *node, enum special callee,
                           struct invocation *call) {
    call->arguments.capacity = node->count - 1;
    call->arguments.items =
        arena_take(walker->job->arena, call->arguments.capacity * sizeof(struct argument));
    SYNTAX_EACH_FROM (written, node, 1) {
        struct argument *argument = &call->arguments.items[call->arguments.count];
        *argument = (struct argument){argument_form_of(written)};
        if (argument->kind == ARGUMENT_NAMED)
            argument->keyword = written->name;
        argument->node = argument->kind == ARGUMENT_PLAIN ? written : written->child[0];
        if (is_type_argument(callee, call->arguments.count++, argument->keyword))
            argument->object.type = walk_annotation(walker, argument->node);
        else if (argument->node->kind != SYNTAX_LAMBDA)
            argument->object = walk_expression(walker, argument->node);
    }
}

/* The `C` of C[int](), and the `type` of type(self)(). */
static const struct syntax *last_name_of(const struct syntax *callee) {
    while (callee->kind == SYNTAX_SUBSCRIPT || callee->kind == SYNTAX_CALL)
        callee = callee->child[0];
    return callee->kind == SYNTAX_NAME || callee->kind == SYNTAX_ATTRIBUTE ? callee : NULL;
}

void walk_construction(struct walker *walker, const struct syntax *node, struct object callee,
                       const struct syntax *call) {
    struct job *job = walker->job;
    const struct syntax *named = last_name_of(node);
    if (!named || walker->is_quiet || type_is_function(callee.type))
        return;
    const struct type *type = shape_upper(job, callee.type);
    EACH_OPTION (option, type) {
        struct entity *class = class_of_class_type(job, option);
        /* A call of a type[T] would count as a construction of every class. */
        if (class && class->special == SPECIAL_OBJECT && !exactness_of(callee))
            continue;
        /* Nothing else ties a local class to a base that is only passed in. */
        if (class && !class->fullname && class_lineage(job, class)->flags & BINDING_UNKNOWN_BASE) {
            struct syntax place = {SYNTAX_WORD, .name_line = named->name_line,
                                   .name_column = named->name_column, .name = STR("__init__")};
            record(walker, &place, (struct name_use){USE_CONSTRUCTION, 0, call}, NULL);
        }
        struct constructors found =
            class ? class_find_constructors(job, class) : (struct constructors){0};
        struct name_use use = {USE_CONSTRUCTION, exactness_of(callee), call};
        if (found.init.entity && found.init.entity->fullname)
            record_member(walker, named, use, (struct access_target){found.init, class});
        if (found.maker.entity && found.maker.entity->fullname &&
            found.maker.owner->special != SPECIAL_OBJECT)
            record_member(walker, named, use, (struct access_target){found.maker, class});
    }
}

static void note_inspected(struct job *job, const struct argument *argument) {
    const struct type *type = shape_upper(job, shape_without_none(job, argument->object.type));
    const struct entity *class = class_of_type(job, type->kind == TYPE_CLASS ? type->inner : type);
    if (class && class->fullname && entity_is_the_projects(class))
        map_put(&job->inspected, job->arena, pointer_key(&argument->node), (void *)class->fullname);
}

/* NULL if the callee's declaration says all. */
static const struct type *special_result(struct walker *walker, const struct walked_call *walked) {
    struct job *job = walker->job;
    const struct invocation *call = &walked->call;
    const struct type *first = argument_type_at(call, 0), *member;
    switch (first ? entity_special(walked->callee.entity) : SPECIAL_NONE) {
    case SPECIAL_CAST:
        return shape_make_rigid(job, first);
    case SPECIAL_TYPE:
        if (call->arguments.count != 1)
            return NULL;
        return type_wrapping(job->arena, TYPE_CLASS,
                             first->kind == TYPE_CLASS ? access_instance(job, first) : first);
    case SPECIAL_GETATTR:
        note_inspected(job, call->arguments.items);
        member = argument_type_at(call, 1)
                     ? walk_member_string(walker, call->arguments.items[1].node,
                                          call->arguments.items[0].object)
                     : NULL;
        if (!member || !str_equal(walked->callee.entity->name, STR("getattr")))
            return NULL;
        return shape_unite(job, member, argument_type_at(call, 2));
    default:
        return NULL;
    }
}

/* The first item that goes into an empty container tells its type. */
static void note_filling(struct walker *walker, const struct syntax *method,
                         const struct invocation *call, const struct type *container) {
    struct job *job = walker->job;
    const struct type *first = argument_type_at(call, 0), *second = argument_type_at(call, 1);
    struct str name = method->name;
    bool is_dict = container->items.count == 2;
    if (!first || !name_fills_container(name))
        return;
    if (str_equal(name, STR("extend")) || str_equal(name, STR("update"))) {
        second =
            is_dict ? shape_argument(job, shape_upper(job, first), STR("typing.Mapping"), 1) : NULL;
        first = operation_iterate(job, first, false);
    } else if (str_equal(name, STR("insert"))) {
        first = second;
    }
    if (first && (second || !is_dict))
        walker_fill(walker, method->child[0], container, first, is_dict ? second : NULL);
}

/* The get() of a TypedDict knows its keys. */
static const struct type *key_result(struct job *job, const struct syntax *method,
                                     const struct type *receiver, const struct invocation *call) {
    bool is_get = str_equal(method->name, STR("get"));
    if (!argument_type_at(call, 0) || (!is_get && !str_equal(method->name, STR("pop"))))
        return NULL;
    const struct type *value =
        declared_key(job, shape_upper(job, shape_without_none(job, receiver)),
                     literal_string(job->arena, call->arguments.items[0].node));
    return value && is_get && call->arguments.count == 1 ? shape_unite(job, value, &type_none)
                                                         : value;
}

/* `receiver` is what a method was looked up on, or NULL. */
static const struct type *result_of(struct walker *walker, const struct syntax *node,
                                    struct walked_call *walked, const struct type *receiver) {
    struct job *job = walker->job;
    const struct type *result = special_result(walker, walked);
    if (!result && receiver)
        result = key_result(job, node->child[0], receiver, &walked->call);
    if (!result)
        result = invoke(job, walked->callee.type, &walked->call);
    bool needs_body = result->kind == TYPE_ANY && node != walker->discarded &&
                      entity_is_function(walked->callee.entity);
    return needs_body ? derive_result(job, walked->callee.entity) : result;
}

static bool is_method_by_key(struct str name) {
    return str_equal(name, STR("get")) || str_equal(name, STR("pop")) ||
           str_equal(name, STR("setdefault"));
}

static void note_traits(struct job *job, const struct syntax *call, unsigned traits) {
    unsigned *noted = ARENA_NEW(job->arena, unsigned);
    *noted = traits;
    map_put(&job->traits, job->arena, pointer_key(&call), noted);
}

/* A quiet walk wants only the result, and few arguments bear on that. */
static bool needs_arguments(struct walker *walker, const struct syntax *node, struct object callee,
                            const struct type *receiver) {
    return !walker_may_skip(walker, node) || entity_special(callee.entity) != SPECIAL_NONE ||
           (receiver && is_method_by_key(node->child[0]->name)) ||
           invoke_needs_arguments(walker->job, callee.type);
}

struct walked_call walk_call(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    const struct syntax *callee = node->child[0];
    struct referent referent = {0};
    struct walked_call walked = {.call = {.walk_lambda = lambda_for, .context = walker}};
    job->depth++;
    walked.callee = walk_used(walker, callee, (struct name_use){USE_CALL, 0, node}, &referent);
    walk_construction(walker, callee, walked.callee, node);
    walked.traits =
        walker->is_quiet ? 0 : callee_traits(job, walker->scope, callee, walked.callee.entity);
    if (walked.traits & ~(1U << TRAIT_LEAVES_ALONE))
        note_traits(job, node, walked.traits);
    if (node->count > 1 && needs_arguments(walker, node, walked.callee, referent.receiver))
        walk_arguments(walker, node, entity_special(walked.callee.entity), &walked.call);
    if (has_trait(walked.traits, TRAIT_READS_ATTRIBUTES) && argument_type_at(&walked.call, 0))
        note_inspected(job, walked.call.arguments.items);
    SYNTAX_EACH_FROM (argument, node, 1)
        if (argument->kind == SYNTAX_KEYWORD && !walker->is_quiet) {
            walk_keyword(walker, argument, node, &walked, &referent);
            if (has_trait(walked.traits, TRAIT_MAKES_FAKE))
                record(walker, argument, (struct name_use){USE_KEYWORD, 0, node}, NULL);
        }

    walk_string_arguments(walker, node, &walked);
    if (referent.receiver && shape_is_empty_container(referent.receiver))
        note_filling(walker, callee, &walked.call, referent.receiver);
    walked.result = result_of(walker, node, &walked, referent.receiver);
    VEC_EACH (struct argument, argument, walked.call.arguments)
        if (!argument->object.type)
            argument->object.type = walk_lambda(walker, argument->node, NULL);
    escape_by_call(walker, node, &walked);
    escape_as_self(walker, &walked, referent.receiver);
    imply_call(walker, node, &walked);
    if (referent.receiver && node->count > 1 && is_method_by_key(callee->name))
        walk_key(walker, node->child[1], referent.receiver);
    job->depth--;
    return walked;
}
