/* Statements, and the ways in which control goes through them. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/values/narrow.h"
#include "semantic/infer/values/operation.h"

struct loop {
    struct mark head;
    struct branches breaks, continues;
};

static void walk_if(struct walker *walker, const struct syntax *node) {
    struct flow *flow = &walker->flow;
    struct mark start = flow_mark(flow);
    struct branches branches = {0};
    SYNTAX_EACH (branch, node) {
        const struct syntax *test = branch->child[BRANCH_TEST];
        struct outcome outcome =
            test ? walk_test(walker, test) : (struct outcome){.no.is_dead = true};
        struct mark here = flow_mark(flow);
        flow_apply(flow, outcome.yes);
        walk_block(walker, branch->child[BRANCH_BODY]);
        VEC_PUSH(walker->job->arena, branches,
                 flow->is_dead ? (struct flow_facts){.is_dead = true} : flow_since(flow, start));
        flow_undo(flow, here);
        flow_apply(flow, outcome.no);
    }
    VEC_PUSH(walker->job->arena, branches, flow_take(flow, start));
    flow_apply(flow, flow_merge(flow, branches));
}

static const struct type *commented(struct walker *walker, uint32_t line, const struct type *type) {
    const struct syntax *comment = walker_type_comment(walker, line, line);
    return comment ? shape_make_rigid(walker->job, walk_annotation(walker, comment)) : type;
}

/* Goes round once, and gives what holds where the loop ends by itself. */
static struct flow_facts walk_lap(struct walker *walker, const struct syntax *node,
                                  const struct type *element, struct loop *loop) {
    struct flow *flow = &walker->flow;
    struct flow_facts end = {0};
    if (element) {
        walk_target(walker, node->child[FOR_TARGET], object_of(element));
    } else {
        struct outcome outcome = walk_test(walker, node->child[WHILE_TEST]);
        struct mark here = flow_mark(flow);
        flow_apply(flow, outcome.no);
        end = flow_since(flow, loop->head);
        flow_undo(flow, here);
        flow_apply(flow, outcome.yes);
    }
    struct loop *outer = walker->loop;
    walker->loop = loop;
    walk_block(walker, node->child[element ? FOR_BODY : WHILE_BODY]);
    walker->loop = outer;
    VEC_PUSH(walker->job->arena, loop->continues, flow_take(flow, loop->head));
    return end;
}

/* A body that changes what it began with is walked again, and only the last lap is recorded. */
static void walk_loop(struct walker *walker, const struct syntax *node) {
    enum { MOST_LAPS = 3 };
    struct job *job = walker->job;
    struct flow *flow = &walker->flow;
    const struct type *element = NULL;
    if (node->kind == SYNTAX_FOR) {
        const struct syntax *iterable = node->child[FOR_ITERABLE];
        const struct type *type = walk_expression(walker, iterable).type;
        imply_iteration(walker, iterable, type, node->flags & SYNTAX_IS_ASYNC);
        element = operation_iterate(job, type, node->flags & SYNTAX_IS_ASYNC);
        element = commented(walker, iterable->end_line, element);
    }
    size_t recorded = walker->occurrences.count;
    struct loop loop;
    struct flow_facts end, back;
    for (int laps = 1;; laps++) {
        unsigned lap = ++flow->lap;
        loop = (struct loop){flow_mark(flow)};
        end = walk_lap(walker, node, element, &loop);
        back = flow_merge(flow, loop.continues);
        if (!flow_widen(flow, back, lap) || laps == MOST_LAPS ||
            job->rereading < node->end - node->start)
            break;
        job->rereading -= node->end - node->start;
        walker->occurrences.count = recorded;
    }
    flow_apply(flow, flow_merge_two(flow, (struct flow_facts){0}, back));
    struct mark after = flow_mark(flow);
    flow_apply(flow, end);
    if (syntax_last(node))
        walk_block(walker, syntax_last(node));
    VEC_PUSH(job->arena, loop.breaks, flow_take(flow, after));
    flow_apply(flow, flow_merge(flow, loop.breaks));
}

static void walk_jump(struct walker *walker, const struct syntax *node) {
    struct loop *loop = walker->loop;
    if (loop) {
        struct branches *jumps = node->kind == SYNTAX_BREAK ? &loop->breaks : &loop->continues;
        VEC_PUSH(walker->job->arena, *jumps, flow_since(&walker->flow, loop->head));
    }
    walker->flow.is_dead = true;
}

static void walk_with(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct flow *flow = &walker->flow;
    bool is_async = node->flags & SYNTAX_IS_ASYNC, swallows = false;
    for (size_t i = 0; i + 1 < node->count; i++) {
        const struct syntax *item = node->child[i];
        const struct type *manager = walk_expression(walker, item->child[0]).type;
        swallows |= operation_swallows(job, manager, is_async);
        imply(walker, item->child[0], manager, is_async ? STR("__aenter__") : STR("__enter__"),
              (struct str){0});
        imply(walker, item->child[0], manager, is_async ? STR("__aexit__") : STR("__exit__"),
              (struct str){0});
        if (!item->child[1])
            continue;
        const struct type *type = operation_enter(job, manager, is_async);
        walk_target(walker, item->child[1],
                    object_of(node->count == 2 ? commented(walker, item->end_line, type) : type));
    }
    struct mark mark = flow_mark(flow);
    walk_block(walker, syntax_last(node));
    if (swallows) {
        struct flow_facts passed = flow_passed(flow, mark);
        flow_undo(flow, mark);
        flow_apply(flow, passed);
    }
}

static void walk_handler(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    const struct type *caught =
        node->child[0] ? narrow_instances_of(job, walk_expression(walker, node->child[0]).type)
                       : &type_any;
    if (node->flags & SYNTAX_IS_GROUP)
        caught = shape_instance(job, STR("builtins.BaseExceptionGroup"), caught, NULL);
    if (node->name.data)
        walk_bound_name(walker, node, object_of(caught));
    walk_block(walker, syntax_last(node));
}

static void walk_try(struct walker *walker, const struct syntax *node) {
    struct flow *flow = &walker->flow;
    struct mark start = flow_mark(flow);
    struct branches ends = {0};
    walk_block(walker, node->child[TRY_BODY]);
    struct flow_facts passed = flow_passed(flow, start);
    if (node->child[TRY_ELSE])
        walk_block(walker, node->child[TRY_ELSE]);
    VEC_PUSH(walker->job->arena, ends, flow_take(flow, start));
    SYNTAX_EACH (handler, node->child[TRY_HANDLERS]) {
        flow_apply(flow, passed);
        walk_handler(walker, handler);
        VEC_PUSH(walker->job->arena, ends, flow_take(flow, start));
    }
    struct flow_facts end = flow_merge(flow, ends), cleanup = {0};
    if (node->child[TRY_FINALLY]) {
        flow_apply(flow, flow_merge_two(flow, end, passed));
        struct mark here = flow_mark(flow);
        walk_block(walker, node->child[TRY_FINALLY]);
        cleanup = flow_since(flow, here);
        flow_undo(flow, start);
    }
    flow_apply(flow, end);
    flow_apply(flow, cleanup);
}

static void walk_assert(struct walker *walker, const struct syntax *node) {
    struct flow *flow = &walker->flow;
    struct outcome outcome = walk_test(walker, node->child[0]);
    struct mark mark = flow_mark(flow);
    flow_apply(flow, outcome.no);
    SYNTAX_EACH_FROM (message, node, 1)
        walk_expression(walker, message);
    flow_undo(flow, mark);
    flow_apply(flow, outcome.yes);
}

static void walk_exit(struct walker *walker, const struct syntax *node) {
    const struct type *type = &type_none;
    SYNTAX_EACH (value, node) {
        if (node->kind == SYNTAX_RAISE && walker_may_skip(walker, value))
            continue;
        struct object object = walk_wanted(walker, value, walker->result);
        type = object.type;
        if (node->kind == SYNTAX_RAISE && value->kind != SYNTAX_CALL)
            walk_construction(walker, value, object, NULL);
    }
    if (node->kind == SYNTAX_RETURN) {
        walker->returns = shape_unite(walker->job, walker->returns, type);
        escape_by_value(walker, node, type, walker->result);
        escape_from_new(walker, node, type);
    }
    walker->flow.is_dead = true;
}

static void walk_outer_names(struct walker *walker, const struct syntax *node) {
    SYNTAX_EACH (word, node) {
        struct entity *binding = scope_find_stored(walker->job, walker->scope, word->name);
        record_binding(walker, word, (struct name_use){USE_READ}, binding,
                       binding_meaning(walker->job, binding));
    }
}

static void walk_statement(struct walker *walker, const struct syntax *node) {
    switch (node->kind) {
    case SYNTAX_EXPRESSION:
        walker->discarded = node->child[0];
        if (walk_expression(walker, node->child[0]).type->kind == TYPE_NEVER)
            walker->flow.is_dead = true;
        break;
    case SYNTAX_ASSIGN:
    case SYNTAX_ANNOTATED:
    case SYNTAX_AUGMENTED:
        walk_assignment(walker, node);
        break;
    case SYNTAX_DELETE:
        SYNTAX_EACH (target, node)
            walk_target(walker, target, (struct object){0});
        break;
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
    case SYNTAX_TYPE_ALIAS:
        walk_definition(walker, node);
        break;
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_FROM:
        walk_import(walker, node);
        break;
    case SYNTAX_IF:
        walk_if(walker, node);
        break;
    case SYNTAX_WHILE:
    case SYNTAX_FOR:
        walk_loop(walker, node);
        break;
    case SYNTAX_BREAK:
    case SYNTAX_CONTINUE:
        walk_jump(walker, node);
        break;
    case SYNTAX_WITH:
        walk_with(walker, node);
        break;
    case SYNTAX_TRY:
        walk_try(walker, node);
        break;
    case SYNTAX_MATCH:
        walk_match(walker, node);
        break;
    case SYNTAX_ASSERT:
        walk_assert(walker, node);
        break;
    case SYNTAX_RETURN:
    case SYNTAX_RAISE:
        walk_exit(walker, node);
        break;
    case SYNTAX_GLOBAL:
    case SYNTAX_NONLOCAL:
        walk_outer_names(walker, node);
        break;
    case SYNTAX_LOST:
        record_lost(walker, node);
        break;
    default:
        break;
    }
}

/* Code that is never reached, or only on another platform, is walked as if it were. */
void walk_block(struct walker *walker, const struct syntax *block) {
    walker->job->depth++;
    SYNTAX_EACH (statement, block) {
        bool was_dead = walker->flow.is_dead;
        bool jumps = statement->kind == SYNTAX_BREAK || statement->kind == SYNTAX_CONTINUE;
        walker->flow.is_dead = was_dead && jumps;
        walk_statement(walker, statement);
        walker->flow.is_dead |= was_dead;
    }
    walker->job->depth--;
}
