#include "source/condition.h"

#include <stdlib.h>

enum { MOST_TOKENS = 200 };

/* A version, or a part of one. */
struct numbers {
    long items[2];
    size_t count;
    bool is_tuple;
};

static enum truth truth_of(bool value) {
    return value ? TRUTH_TRUE : TRUTH_FALSE;
}

static bool read_number(struct tokens tokens, size_t at, long *number) {
    if (at >= tokens.count || tokens.items[at].text.len > 4)
        return false;
    char digits[5] = {0};
    char *end;
    *number =
        strtol(memcpy(digits, tokens.items[at].text.data, tokens.items[at].text.len), &end, 10);
    return end != digits && !*end;
}

/* Reads 3, (3,) or (3, 9). mypy does not judge a longer tuple. */
static bool read_literal(struct tokens tokens, struct numbers *literal) {
    *literal = (struct numbers){.is_tuple = tokens_have(tokens, 0, "(")};
    if (!literal->is_tuple)
        return tokens.count == 1 && read_number(tokens, 0, &literal->items[literal->count++]);
    size_t at = 1;
    while (literal->count < 2 && read_number(tokens, at, &literal->items[literal->count])) {
        literal->count++;
        at += tokens_have(tokens, at + 1, ",") ? 2 : 1;
    }
    return at > 2 && at + 1 == tokens.count;
}

/* Reads sys.version_info, alone or with [0], [1], [:1] or [:2]. */
static bool read_version(struct tokens tokens, struct numbers version, struct numbers *part) {
    if (!tokens_have(tokens, 0, "sys") || !tokens_have(tokens, 2, "version_info"))
        return false;
    *part = version;
    long place;
    if (tokens.count == 3)
        return true;
    if (!tokens_have(tokens, 3, "[") || !read_number(tokens, tokens.count - 2, &place))
        return false;
    if (tokens.count == 6 && (place == 0 || place == 1))
        *part = (struct numbers){{version.items[place]}, 1};
    else if (tokens.count == 7 && tokens_have(tokens, 4, ":") && (place == 1 || place == 2))
        part->count = (size_t)place;
    else
        return false;
    return true;
}

static long compare(struct numbers a, struct numbers b) {
    for (size_t i = 0; i < a.count && i < b.count; i++)
        if (a.items[i] != b.items[i])
            return a.items[i] - b.items[i];
    return (long)a.count - (long)b.count;
}

static enum truth judge_version(struct tokens test, struct numbers version) {
    static const struct {
        const char *text;
        bool if_less, if_equal, if_greater;
    } operators[] = {
        {">=", false, true, true}, {"<", true, false, false},  {">", false, false, true},
        {"<=", true, true, false}, {"==", false, true, false}, {"!=", true, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        size_t at = tokens_find(test, 0, operators[i].text, test.items[0].depth);
        struct numbers part;
        struct numbers literal;
        if (at == test.count || !read_version(tokens_slice(test, 0, at), version, &part) ||
            !read_literal(tokens_slice(test, at + 1, test.count), &literal))
            continue;
        bool is_equality = operators[i].if_less == operators[i].if_greater;
        if (part.is_tuple != literal.is_tuple || part.count < literal.count ||
            (is_equality && part.count != literal.count))
            break;
        long order = compare(part, literal);
        return truth_of(order < 0   ? operators[i].if_less
                        : order > 0 ? operators[i].if_greater
                                    : operators[i].if_equal);
    }
    return TRUTH_DOUBTFUL;
}

/* Such a name may have been given to --always-true or --always-false. */
static bool is_constant_name(struct str name) {
    for (size_t i = 0; i < name.len; i++)
        if (name.data[i] >= 'a' && name.data[i] <= 'z')
            return false;
    return true;
}

static enum truth judge_simple(struct tokens test, struct numbers version) {
    size_t last = test.count - 1;
    bool is_name = test.items[last].kind == TOKEN_WORD &&
                   (test.count == 1 || (test.count == 3 && tokens_have(test, 1, ".")));
    if (is_name && (tokens_have(test, last, "TYPE_CHECKING") || tokens_have(test, last, "MYPY")))
        return TRUTH_TRUE;
    if (is_name && (tokens_have(test, last, "PY2") || tokens_have(test, last, "PY3")))
        return truth_of(version.items[0] == test.items[last].text.data[2] - '0');
    for (size_t at = 0; at < test.count; at++)
        if (tokens_have(test, at, "version_info") || tokens_have(test, at, "platform"))
            return judge_version(test, version);
    return is_name && is_constant_name(test.items[last].text) ? TRUTH_DOUBTFUL : TRUTH_OPEN;
}

static enum truth judge(struct tokens test, struct numbers version);

/* `decisive` settles the whole: true for "or", false for "and". */
static enum truth judge_both(struct tokens test, size_t at, enum truth decisive,
                             struct numbers version) {
    enum truth left = judge(tokens_slice(test, 0, at), version);
    enum truth right = judge(tokens_slice(test, at + 1, test.count), version);
    if (left == TRUTH_TRUE || left == TRUTH_FALSE)
        return left == decisive ? left : right;
    /* Releases differ on whether the right side alone can settle it. */
    return left == TRUTH_OPEN && right != decisive && right != TRUTH_DOUBTFUL ? TRUTH_OPEN
                                                                              : TRUTH_DOUBTFUL;
}

static enum truth judge(struct tokens test, struct numbers version) {
    if (!test.count)
        return TRUTH_DOUBTFUL;
    int depth = test.items[0].depth;
    size_t at = tokens_find(test, 0, "or", depth);
    if (at < test.count)
        return judge_both(test, at, TRUTH_TRUE, version);
    at = tokens_find(test, 0, "and", depth);
    if (at < test.count)
        return judge_both(test, at, TRUTH_FALSE, version);
    if (tokens_have(test, 0, "not")) {
        enum truth inner = judge(tokens_slice(test, 1, test.count), version);
        return inner == TRUTH_TRUE ? TRUTH_FALSE : inner == TRUTH_FALSE ? TRUTH_TRUE : inner;
    }
    if (tokens_have(test, 0, "(") && tokens_find(test, 1, ")", depth) == test.count - 1)
        return judge(tokens_slice(test, 1, test.count - 1), version);
    return judge_simple(test, version);
}

enum truth condition_truth(struct tokens test, const char *python_version) {
    char *dot;
    long major = strtol(python_version, &dot, 10);
    struct numbers version = {{major, *dot ? strtol(dot + 1, NULL, 10) : 0}, 2, true};
    return test.count > MOST_TOKENS ? TRUTH_DOUBTFUL : judge(test, version);
}
