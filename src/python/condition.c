#include "python/condition.h"

#include "python/literal.h"

#include <stdlib.h>

enum { KNOWN_VERSION_PARTS = 2, VERSION_PARTS = 5 };

static enum truth truth_of(bool value) {
    return value ? TRUTH_TRUE : TRUTH_FALSE;
}

static bool is_sys(const struct syntax *node, struct str attribute) {
    return syntax_is(node, SYNTAX_ATTRIBUTE) && str_equal(node->name, attribute) &&
           syntax_is_name(node->child[0], STR("sys"));
}

/* `order` is negative, 0 or positive as the left side is less, equal or greater. */
static enum truth judge_order(int order, enum syntax_operator op) {
    switch (op) {
    case OPERATOR_EQUAL:
        return truth_of(order == 0);
    case OPERATOR_NOT_EQUAL:
        return truth_of(order != 0);
    case OPERATOR_LESS:
        return truth_of(order < 0);
    case OPERATOR_LESS_EQUAL:
        return truth_of(order <= 0);
    case OPERATOR_GREATER:
        return truth_of(order > 0);
    case OPERATOR_GREATER_EQUAL:
        return truth_of(order >= 0);
    default:
        return TRUTH_OPEN;
    }
}

/* The items of sys.version_info that an expression stands for. */
struct version_part {
    int64_t first, end;
    bool is_tuple;
};

static bool read_version_part(const struct syntax *node, enum condition_view view,
                              struct version_part *part) {
    *part = (struct version_part){
        0, view == CONDITION_FOR_MYPY ? KNOWN_VERSION_PARTS : VERSION_PARTS, true};
    if (is_sys(node, STR("version_info")))
        return true;
    if (view != CONDITION_FOR_MYPY && node->kind == SYNTAX_ATTRIBUTE &&
        is_sys(node->child[0], STR("version_info"))) {
        bool is_minor = str_equal(node->name, STR("minor"));
        *part = (struct version_part){is_minor, is_minor + 1, false};
        return is_minor || str_equal(node->name, STR("major"));
    }
    if (!syntax_is(node, SYNTAX_SUBSCRIPT) || !is_sys(node->child[0], STR("version_info")))
        return false;
    const struct syntax *index = node->child[1];
    int64_t most = part->end;
    if (!syntax_is(index, SYNTAX_SLICE)) {
        if (!literal_integer(index, &part->first) || part->first >= most)
            return false;
        *part = (struct version_part){part->first, part->first + 1, false};
    } else if ((index->child[0] && !literal_integer(index->child[0], &part->first)) ||
               (index->child[1] && !literal_integer(index->child[1], &part->end)) ||
               index->child[2]) {
        return false;
    }
    return part->first >= 0 && part->first < part->end && part->end <= most;
}

/* `side` is 1 if the version is on the left of `op`, and -1 if it is on the right. */
static enum truth judge_version(struct version_part part, const struct syntax *literal,
                                enum syntax_operator op, int side,
                                struct condition_setting setting) {
    if (part.is_tuple != syntax_is(literal, SYNTAX_TUPLE))
        return TRUTH_OPEN;
    int64_t count = part.is_tuple ? literal->count : 1;
    int64_t length = part.end - part.first;
    bool is_equality = op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
    if (setting.view == CONDITION_FOR_MYPY && (count > length || (count < length && is_equality)))
        return TRUTH_OPEN;
    if (!setting.python_version)
        return TRUTH_DOUBTFUL;
    char *dot;
    int64_t version[KNOWN_VERSION_PARTS] = {strtol(setting.python_version, &dot, 10)};
    version[1] = *dot ? strtol(dot + 1, NULL, 10) : 0;
    for (int64_t i = 0; i < count && i < length; i++) {
        int64_t number;
        if (part.first + i >= KNOWN_VERSION_PARTS ||
            !literal_integer(part.is_tuple ? literal->child[i] : literal, &number))
            return TRUTH_OPEN;
        if (version[part.first + i] != number)
            return judge_order(side * COMPARE(version[part.first + i], number), op);
    }
    return judge_order(side * COMPARE(length, count), op);
}

/* Compares `known`, which is NULL if it is not, or only its start, with a string constant. */
static enum truth judge_text(const char *known, const struct syntax *string, bool is_prefix) {
    if (!syntax_is(string, SYNTAX_STRING))
        return TRUTH_OPEN;
    if (!known)
        return TRUTH_DOUBTFUL;
    struct arena arena = {0};
    struct str value = literal_string(&arena, string);
    bool is_match =
        is_prefix ? str_starts_with(str_from(known), value) : str_equal(str_from(known), value);
    arena_release(&arena);
    return truth_of(is_match);
}

static enum truth opposite(enum truth truth) {
    return truth == TRUTH_TRUE ? TRUTH_FALSE : truth == TRUTH_FALSE ? TRUTH_TRUE : truth;
}

/* The second name is that of a program in the processes that multiprocessing starts. */
static bool asks_if_main(const struct syntax *name, const struct syntax *string) {
    return syntax_is_name(name, STR("__name__")) &&
           (judge_text("__main__", string, false) == TRUTH_TRUE ||
            judge_text("__mp_main__", string, false) == TRUTH_TRUE);
}

static bool is_type_checking(const struct syntax *node, struct condition_setting setting) {
    if (node->kind != SYNTAX_NAME && node->kind != SYNTAX_ATTRIBUTE)
        return false;
    return str_equal(node->name, STR("TYPE_CHECKING")) || str_equal(node->name, STR("MYPY")) ||
           (setting.type_checking_alias.data && setting.view != CONDITION_FOR_MYPY &&
            syntax_is_name(node, setting.type_checking_alias));
}

/* __name__ in ("__main__", ...) */
static enum truth judge_member(const struct syntax *left, const struct syntax *right,
                               struct condition_setting setting) {
    if (setting.view != CONDITION_ON_IMPORT ||
        (right->kind != SYNTAX_TUPLE && right->kind != SYNTAX_LIST && right->kind != SYNTAX_SET))
        return TRUTH_OPEN;
    SYNTAX_EACH (item, right)
        if (!asks_if_main(left, item))
            return TRUTH_OPEN;
    return TRUTH_FALSE;
}

static enum truth judge_equal(const struct syntax *left, const struct syntax *right,
                              struct condition_setting setting) {
    if (is_sys(left, STR("platform")))
        return judge_text(setting.platform, right, false);
    if (setting.view == CONDITION_ON_IMPORT &&
        (asks_if_main(left, right) || asks_if_main(right, left)))
        return TRUTH_FALSE;
    if (setting.view != CONDITION_FOR_MYPY && is_type_checking(left, setting) &&
        (right->kind == SYNTAX_TRUE || right->kind == SYNTAX_FALSE))
        return truth_of(right->kind == SYNTAX_FALSE);
    return TRUTH_OPEN;
}

static enum truth judge_comparison(const struct syntax *test, struct condition_setting setting) {
    if (test->count != 2)
        return TRUTH_OPEN;
    const struct syntax *left = test->child[0];
    const struct syntax *right = test->child[1];
    enum syntax_operator op = right->joint;
    struct version_part part;
    if (read_version_part(left, setting.view, &part))
        return judge_version(part, right, op, 1, setting);
    if (read_version_part(right, setting.view, &part))
        return judge_version(part, left, op, -1, setting);
    switch (op) {
    case OPERATOR_EQUAL:
        return judge_equal(left, right, setting);
    case OPERATOR_NOT_EQUAL:
        return opposite(judge_equal(left, right, setting));
    case OPERATOR_IS:
        return is_type_checking(left, setting) ? judge_equal(left, right, setting) : TRUTH_OPEN;
    case OPERATOR_IN:
        return judge_member(left, right, setting);
    case OPERATOR_NOT_IN:
        return opposite(judge_member(left, right, setting));
    default:
        return TRUTH_OPEN;
    }
}

/* sys.platform.startswith("...") */
static enum truth judge_call(const struct syntax *test, struct condition_setting setting) {
    const struct syntax *callee = test->child[0];
    if (test->count != 2 || !syntax_is(callee, SYNTAX_ATTRIBUTE) ||
        !str_equal(callee->name, STR("startswith")) || !is_sys(callee->child[0], STR("platform")))
        return TRUTH_OPEN;
    return judge_text(setting.platform, test->child[1], true);
}

static enum truth judge_name(const struct syntax *node, struct condition_setting setting) {
    struct str name = node->name;
    if (is_type_checking(node, setting))
        return truth_of(setting.view == CONDITION_FOR_MYPY);
    if (str_equal(name, STR("PY2")) || str_equal(name, STR("PY3")))
        return truth_of(name.data[2] == '3');
    if (setting.view != CONDITION_FOR_MYPY)
        return TRUTH_OPEN;
    /* A name in capitals may have been given to --always-true or --always-false. */
    for (size_t i = 0; i < name.len; i++)
        if (name.data[i] >= 'a' && name.data[i] <= 'z')
            return TRUTH_OPEN;
    return TRUTH_DOUBTFUL;
}

/* One operand that is `decisive` settles the whole: true for "or", false for "and". */
static enum truth judge_operands(const struct syntax *test, enum truth decisive,
                                 struct condition_setting setting) {
    enum truth whole = opposite(decisive);
    SYNTAX_EACH (operand, test) {
        enum truth truth = condition_judge(operand, setting);
        /* Older releases of mypy do not let a later operand settle what an earlier left open. */
        if (truth == decisive)
            return setting.view == CONDITION_FOR_MYPY && whole != opposite(decisive)
                       ? TRUTH_DOUBTFUL
                       : decisive;
        if (truth != opposite(decisive) && whole != TRUTH_DOUBTFUL)
            whole = truth;
    }
    return whole;
}

static enum truth judge_constant(const struct syntax *test) {
    int64_t number;
    if (literal_integer(test, &number))
        return truth_of(number != 0);
    if (test->kind == SYNTAX_TRUE || test->kind == SYNTAX_FALSE || test->kind == SYNTAX_NONE)
        return truth_of(test->kind == SYNTAX_TRUE);
    return TRUTH_OPEN;
}

enum truth condition_judge(const struct syntax *test, struct condition_setting setting) {
    switch (test->kind) {
    case SYNTAX_NOT:
        return opposite(condition_judge(test->child[0], setting));
    case SYNTAX_OR:
        return judge_operands(test, TRUTH_TRUE, setting);
    case SYNTAX_AND:
        return judge_operands(test, TRUTH_FALSE, setting);
    case SYNTAX_NAME:
    case SYNTAX_ATTRIBUTE:
        return judge_name(test, setting);
    case SYNTAX_COMPARE:
        return judge_comparison(test, setting);
    case SYNTAX_CALL:
        return judge_call(test, setting);
    default:
        return setting.view == CONDITION_FOR_MYPY ? TRUTH_OPEN : judge_constant(test);
    }
}
