/* Tests, and what follows from each way that they come out. */
#include "semantic/infer/walk/walker.h"

#include "python/condition.h"
#include "python/literal.h"
#include "semantic/infer/values/narrow.h"
#include "semantic/infer/values/operation.h"

static struct flow_facts facts_of(struct walker *walker, const struct syntax *node,
                                  struct object before, const struct type *after) {
    struct flow_facts facts = {0};
    if (after == before.type)
        return facts;
    /* A type that rules a branch out may be outdated, so the branch goes by the declaration. */
    facts.is_dead = after->kind == TYPE_NEVER;
    struct cell *cell = before.cell || facts.is_dead ? before.cell : walker_cell(walker, node);
    if (cell) {
        facts.items = ARENA_NEW(walker->job->arena, struct fact);
        facts.items[0] = (struct fact){cell, {facts.is_dead ? NULL : after, before.entity}};
        facts.count = facts.capacity = 1;
    }
    return facts;
}

static struct outcome outcome_of(struct walker *walker, struct argument subject,
                                 struct narrowing narrowing) {
    if (subject.node->kind == SYNTAX_WALRUS)
        subject.object.cell = NULL;
    return (struct outcome){facts_of(walker, subject.node, subject.object, narrowing.yes),
                            facts_of(walker, subject.node, subject.object, narrowing.no),
                            &shape_bool};
}

static struct outcome negated(struct outcome outcome) {
    return (struct outcome){outcome.no, outcome.yes, &shape_bool};
}

static struct outcome test_call(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct walked_call walked = walk_call(walker, node);
    const struct argument *arguments = walked.call.arguments.items;
    enum special special = entity_special(walked.callee.entity);
    const struct type *result = walked.result;
    if (!walked.call.arguments.count || arguments[0].kind > ARGUMENT_NAMED)
        return (struct outcome){.type = result};
    const struct type *type = arguments[0].object.type;
    struct narrowing narrowing;
    if ((special == SPECIAL_ISINSTANCE || special == SPECIAL_ISSUBCLASS) &&
        walked.call.arguments.count == 2) {
        const struct type *instances = narrow_instances_of(job, arguments[1].object.type);
        narrowing = special == SPECIAL_ISINSTANCE ? narrow_to_instances(job, type, instances)
                                                  : narrow_to_subclasses(job, type, instances);
    } else if (special == SPECIAL_IS_CALLABLE) {
        narrowing = narrow_to_member(job, type, STR("__call__"));
    } else if (special == SPECIAL_GETATTR &&
               str_equal(walked.callee.entity->name, STR("hasattr")) &&
               walked.call.arguments.count == 2 && arguments[1].node->kind == SYNTAX_STRING) {
        narrowing = narrow_to_member(job, type, literal_string(job->arena, arguments[1].node));
    } else if (result->kind == TYPE_GUARD) {
        narrowing = (struct narrowing){result->inner, type};
    } else if (result->kind == TYPE_IS) {
        narrowing = narrow_to_instances(job, type, result->inner);
    } else {
        return (struct outcome){.type = result};
    }
    return outcome_of(walker, arguments[0], narrowing);
}

/* One side of a comparison. For type(x) and x.tag, `inner` is x. */
struct side {
    struct argument whole, inner;
    bool is_class_of;
};

static struct side walk_side(struct walker *walker, const struct syntax *node) {
    struct side side = {{.node = node}};
    if (node->kind == SYNTAX_ATTRIBUTE && node->child[0]->kind != SYNTAX_CALL) {
        side.inner = walk_operand(walker, node->child[0]);
        side.whole.object =
            walk_member(walker, node, side.inner.object, (struct name_use){USE_READ}, NULL);
        side.is_class_of = str_equal(node->name, STR("__class__"));
    } else if (node->kind == SYNTAX_CALL) {
        struct walked_call walked = walk_call(walker, node);
        side.whole.object.type = walked.result;
        side.is_class_of = entity_special(walked.callee.entity) == SPECIAL_TYPE &&
                           walked.call.arguments.count == 1;
        if (side.is_class_of)
            side.inner = walked.call.arguments.items[0];
    } else {
        side.whole = walk_operand(walker, node);
    }
    return side;
}

static bool is_union(struct job *job, const struct type *type) {
    return type && shape_expand(job, type)->kind == TYPE_UNION;
}

static struct outcome test_class_of(struct walker *walker, struct argument value,
                                    const struct type *classes) {
    struct job *job = walker->job;
    const struct type *instances = narrow_instances_of(job, classes);
    const struct type *yes = narrow_to_instances(job, value.object.type, instances).yes;
    return outcome_of(walker, value, (struct narrowing){yes, value.object.type});
}

static struct outcome test_sameness(struct walker *walker, const struct side *left,
                                    const struct side *right) {
    struct job *job = walker->job;
    const struct type *type = left->whole.object.type, *other = right->whole.object.type;
    if (right->whole.node->kind == SYNTAX_NONE)
        return outcome_of(walker, left->whole, narrow_to_none(job, type));
    if (left->is_class_of && right->is_class_of &&
        class_of_type(job, shape_upper(job, left->inner.object.type)) &&
        !type_is_named(left->inner.object.type, shape_object.name))
        return test_class_of(walker, right->inner, type);
    if (left->is_class_of && other->kind == TYPE_CLASS)
        return test_class_of(walker, left->inner, other);
    bool is_tagged =
        left->inner.node && !left->is_class_of && is_union(job, left->inner.object.type);
    const struct type *literal =
        is_tagged || is_union(job, type) ? argument_literal(job, &right->whole) : NULL;
    if (literal && is_tagged)
        return outcome_of(
            walker, left->inner,
            narrow_to_literal(job, left->inner.object.type, left->whole.node->name, literal));
    if (literal)
        return outcome_of(walker, left->whole,
                          narrow_to_literal(job, type, (struct str){0}, literal));

    return (struct outcome){0};
}

static struct outcome test_comparison(struct walker *walker, const struct syntax *node) {
    enum syntax_operator op = node->child[1]->joint;
    if (op >= OPERATOR_LESS && op <= OPERATOR_GREATER_EQUAL && walker_may_skip(walker, node))
        return (struct outcome){.type = &shape_bool};
    struct side left = walk_side(walker, node->child[0]), right = walk_side(walker, node->child[1]);
    imply_operator(walker, node->child[0], op, left.whole.object.type, right.whole, false);
    bool is_sameness = op == OPERATOR_IS || op == OPERATOR_IS_NOT || op == OPERATOR_EQUAL ||
                       op == OPERATOR_NOT_EQUAL;
    struct outcome outcome = {0};
    if (is_sameness && left.whole.node->kind == SYNTAX_NONE)
        outcome = test_sameness(walker, &right, &left);
    else if (is_sameness)
        outcome = test_sameness(walker, &left, &right);
    else if (left.is_class_of && (op == OPERATOR_IN || op == OPERATOR_NOT_IN))
        outcome = test_class_of(walker, left.inner,
                                operation_iterate(walker->job, right.whole.object.type, false));
    if (op == OPERATOR_IS_NOT || op == OPERATOR_NOT_EQUAL || op == OPERATOR_NOT_IN)
        outcome = negated(outcome);
    outcome.type = &shape_bool;
    return outcome;
}

/* An `and` ends at the first operand that is false, and an `or` at the first that is true. */
static struct outcome test_operands(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct flow *flow = &walker->flow;
    bool is_and = node->kind == SYNTAX_AND;
    struct mark start = flow_mark(flow);
    struct branches exits = {0};
    const struct type *type = NULL;
    SYNTAX_EACH (operand, node) {
        struct outcome outcome = walk_test(walker, operand);
        struct narrowing truth = narrow_to_truth(job, outcome.type);
        type = shape_unite(job, type,
                           operand == syntax_last(node) ? outcome.type
                           : is_and                     ? truth.no
                                                        : truth.yes);
        struct mark here = flow_mark(flow);
        flow_apply(flow, is_and ? outcome.no : outcome.yes);
        VEC_PUSH(job->arena, exits, flow_since(flow, start));
        flow_undo(flow, here);
        flow_apply(flow, is_and ? outcome.yes : outcome.no);
    }
    struct flow_facts through = flow_take(flow, start), early = flow_merge(flow, exits);
    return (struct outcome){is_and ? through : early, is_and ? early : through, type};
}

static struct outcome test_value(struct walker *walker, const struct syntax *node) {
    struct argument value = walk_operand(walker, node);
    struct outcome outcome =
        outcome_of(walker, value, narrow_to_truth(walker->job, value.object.type));
    outcome.type = value.object.type;
    int64_t number = 0;
    bool is_number = literal_integer(node, &number);
    outcome.yes.is_dead |= node->kind == SYNTAX_FALSE || (is_number && !number);
    outcome.no.is_dead |= node->kind == SYNTAX_TRUE || (is_number && number);
    return outcome;
}

struct outcome walk_test(struct walker *walker, const struct syntax *node) {
    struct outcome outcome;
    walker->job->depth++;
    if (node->kind == SYNTAX_NOT) {
        outcome = negated(walk_test(walker, node->child[0]));
    } else if (node->kind == SYNTAX_AND || node->kind == SYNTAX_OR) {
        outcome = test_operands(walker, node);
    } else {
        outcome = node->kind == SYNTAX_CALL                          ? test_call(walker, node)
                  : node->kind == SYNTAX_COMPARE && node->count == 2 ? test_comparison(walker, node)
                                                                     : test_value(walker, node);
        if (node != walker->untested)
            imply_truth(walker, node, outcome.type);
        const struct binder *binder = walker->scope->unit->source.binder;
        enum truth truth = condition_judge(node, (struct condition_setting){CONDITION_FOR_MYPY,
                                                                            binder->python_version,
                                                                            binder->platform});
        if (truth == TRUTH_FALSE)
            outcome.yes.is_dead = true;
        else if (truth == TRUTH_TRUE)
            outcome.no.is_dead = true;
    }
    walker->job->depth--;
    return outcome;
}

struct object walk_conditional(struct walker *walker, const struct syntax *node) {
    struct flow *flow = &walker->flow;
    struct outcome outcome = walk_test(walker, node->child[CONDITIONAL_TEST]);
    struct mark mark = flow_mark(flow);
    flow_apply(flow, outcome.yes);
    const struct type *yes = walk_expression(walker, node->child[CONDITIONAL_THEN]).type;
    struct flow_facts then = flow_take(flow, mark);
    flow_apply(flow, outcome.no);
    const struct type *no = walk_expression(walker, node->child[CONDITIONAL_ELSE]).type;
    struct flow_facts otherwise = flow_take(flow, mark);
    flow_apply(flow, flow_merge_two(flow, then, otherwise));
    if (outcome.yes.is_dead != outcome.no.is_dead)
        return object_of(outcome.yes.is_dead ? no : yes);
    return object_of(shape_unite(walker->job, yes, no));
}
