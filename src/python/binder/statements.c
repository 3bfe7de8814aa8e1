#include "python/binder/statements.h"

#include "python/condition.h"

/* What the branches of an `if` so far have come to, in one view. */
struct choice {
    bool is_taken, may_be_taken;
};

static enum truth choose(struct choice *choice, const struct syntax *test,
                         struct condition_setting setting) {
    if (choice->is_taken)
        return TRUTH_FALSE;
    enum truth truth = test ? condition_judge(test, setting) : TRUTH_TRUE;
    bool follows_doubt = choice->may_be_taken && truth != TRUTH_FALSE;
    choice->is_taken = truth == TRUTH_TRUE;
    choice->may_be_taken |= truth == TRUTH_DOUBTFUL;
    return follows_doubt ? TRUTH_DOUBTFUL : truth;
}

static struct reach no_sooner_than(struct reach reach, enum import_kind timing) {
    if (reach.timing < timing)
        reach.timing = timing;
    return reach;
}

static struct condition_setting setting_for(const struct statement_visitor *visitor,
                                            enum condition_view view) {
    return (struct condition_setting){view, visitor->python_version,
                                      view == CONDITION_FOR_MYPY ? visitor->platform : NULL,
                                      visitor->type_checking_alias};
}

static void visit_branches(const struct statement_visitor *visitor, const struct syntax *statement,
                           struct reach outer) {
    enum { VIEWS = CONDITION_ON_IMPORT + 1 };
    struct choice choices[VIEWS] = {0};
    SYNTAX_EACH (branch, statement) {
        enum truth truths[VIEWS];
        for (unsigned view = 0; view < VIEWS; view++)
            truths[view] =
                choose(&choices[view], branch->child[BRANCH_TEST], setting_for(visitor, view));
        enum truth for_mypy = truths[CONDITION_FOR_MYPY];
        outer.is_conditional |= for_mypy == TRUTH_OPEN || for_mypy == TRUTH_DOUBTFUL;
        struct reach reach = outer;
        reach.is_skipped |= for_mypy == TRUTH_FALSE;
        if (for_mypy == TRUTH_DOUBTFUL)
            reach.doubt = branch;
        if (truths[CONDITION_AT_RUN_TIME] == TRUTH_FALSE)
            reach = no_sooner_than(reach, IMPORT_TYPING);
        else if (truths[CONDITION_ON_IMPORT] == TRUTH_FALSE)
            reach = no_sooner_than(reach, IMPORT_DEFERRED);
        statements_visit(visitor, branch->child[BRANCH_BODY], reach);
    }
}

/* `clauses` has HANDLERs or CASEs from child `first` on. */
static void visit_clauses(const struct statement_visitor *visitor, const struct syntax *clauses,
                          size_t first, struct reach reach) {
    reach.is_conditional = true;
    SYNTAX_EACH_FROM (clause, clauses, first) {
        visitor->visit(visitor->context, clause, reach);
        statements_visit(visitor, syntax_last(clause), reach);
    }
}

static void visit_loop(const struct statement_visitor *visitor, const struct syntax *loop,
                       struct reach reach) {
    bool never_runs = condition_judge(loop->child[WHILE_TEST],
                                      setting_for(visitor, CONDITION_AT_RUN_TIME)) == TRUTH_FALSE;
    statements_visit(visitor, loop->child[WHILE_BODY],
                     never_runs ? no_sooner_than(reach, IMPORT_TYPING) : reach);
    if (loop->child[WHILE_ELSE])
        statements_visit(visitor, loop->child[WHILE_ELSE], reach);
}

static void visit_parts(const struct statement_visitor *visitor, const struct syntax *statement,
                        struct reach reach) {
    SYNTAX_EACH (part, statement) {
        if (part->kind == SYNTAX_BLOCK)
            statements_visit(visitor, part, reach);
        else if (part->kind == SYNTAX_ITEMS)
            visit_clauses(visitor, part, 0, reach);
    }
}

void statements_visit(const struct statement_visitor *visitor, const struct syntax *block,
                      struct reach reach) {
    SYNTAX_EACH (statement, block) {
        visitor->visit(visitor->context, statement, reach);
        switch (statement->kind) {
        case SYNTAX_IF:
            visit_branches(visitor, statement, reach);
            break;
        case SYNTAX_MATCH:
            visit_clauses(visitor, statement, 1, reach);
            break;
        case SYNTAX_WHILE:
            visit_loop(visitor, statement, reach);
            break;
        case SYNTAX_FOR:
        case SYNTAX_TRY:
        case SYNTAX_WITH:
            visit_parts(visitor, statement, reach);
            break;
        default:
            break;
        }
    }
}

void statements_enter(const struct statement_visitor *visitor, const struct syntax *definition,
                      struct reach reach) {
    if (definition->kind == SYNTAX_FUNCTION)
        reach = no_sooner_than(reach, IMPORT_DEFERRED);
    statements_visit(visitor, syntax_last(definition), reach);
}
