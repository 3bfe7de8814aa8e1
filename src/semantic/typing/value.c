#include "semantic/typing/value.h"

#include "base/hash.h"
#include "python/literal.h"
#include "python/names.h"
#include "python/parse.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/member.h"

#include <stdlib.h>

enum {
    MOST_CONSTANTS = 100, /* that are followed for one value */
    MOST_BITS = 53,       /* that a double holds exactly */
};

struct evaluator {
    struct index *index;
    struct arena *arena;
    const struct symbol *scope; /* the class or module that the expression is written in */
    int constants_left;
    struct written_value *value;
};

struct result {
    uint64_t digest;
    bool is_number;
    double number;
    struct str text; /* of a string */
};

static struct result evaluate(struct evaluator *evaluator, const struct syntax *node);

/* Python holds 5 and 5.0 to be equal. */
static struct result number_result(double number) {
    uint64_t bits;
    number += 0.0; /* not -0.0 */
    memcpy(&bits, &number, sizeof bits);
    return (struct result){hash_number(SYNTAX_FLOAT, bits), true, number};
}

static struct result string_result(struct str text) {
    return (struct result){hash_str(SYNTAX_STRING, text), .text = text};
}

static struct result joined(struct arena *arena, struct str left, struct str right) {
    char *text = ARENA_ARRAY(arena, char, left.len + right.len + 1);
    memcpy(text, left.data, left.len);
    memcpy(text + left.len, right.data, right.len);
    return string_result((struct str){text, left.len + right.len});
}

static bool is_exact(double number) {
    return number > -(double)(1LL << MOST_BITS) && number < (double)(1LL << MOST_BITS);
}

static bool is_whole(struct result result) {
    return result.is_number && is_exact(result.number) &&
           result.number == (double)(int64_t)result.number;
}

static struct result evaluate_number(struct evaluator *evaluator, const struct syntax *node) {
    int64_t whole;
    if (literal_integer(node, &whole))
        return is_exact((double)whole) ? number_result((double)whole)
                                       : (struct result){hash_number(0, (uint64_t)whole)};
    char *digits = arena_cstr(evaluator->arena, node->spelling);
    size_t count = 0;
    for (const char *at = digits; *at; at++)
        if (*at != '_')
            digits[count++] = *at;
    digits[count] = '\0';
    if (node->kind == SYNTAX_FLOAT)
        return number_result(strtod(digits, NULL));
    evaluator->value->is_constant = false;
    return (struct result){hash_str(0, str_from(digits))};
}

static double power(double base, int exponent) {
    double result = 1;
    while (exponent--)
        result *= base;
    return result;
}

/* Returns false for what is beyond this little arithmetic. */
static bool calculate(struct result left, enum syntax_operator op, struct result right,
                      double *number) {
    bool are_whole = is_whole(left) && is_whole(right);
    bool is_count = is_whole(right) && right.number >= 0 && right.number <= (double)MOST_BITS;
    *number = left.number;
    if (op == OPERATOR_ADD || op == OPERATOR_SUBTRACT)
        *number += op == OPERATOR_ADD ? right.number : -right.number;
    else if (op == OPERATOR_MULTIPLY)
        *number *= right.number;
    else if (op == OPERATOR_DIVIDE && right.number != 0)
        *number /= right.number;
    else if (op == OPERATOR_BIT_OR && are_whole)
        *number = (double)((int64_t)left.number | (int64_t)right.number);
    else if (op == OPERATOR_SHIFT_LEFT && is_count)
        *number *= (double)(1LL << (int)right.number);
    else if (op == OPERATOR_POWER && is_count)
        *number = power(left.number, (int)right.number);
    else
        return false;
    return left.is_number && right.is_number && is_exact(*number);
}

static struct result evaluate_binary(struct evaluator *evaluator, const struct syntax *node) {
    struct result left = evaluate(evaluator, node->child[0]);
    SYNTAX_EACH_FROM (operand, node, 1) {
        struct result right = evaluate(evaluator, operand);
        if (operand->joint == OPERATOR_ADD && left.text.data && right.text.data) {
            left = joined(evaluator->arena, left.text, right.text);
            continue;
        }
        double number;
        bool is_known = calculate(left, operand->joint, right, &number);
        evaluator->value->is_constant &= is_known;
        left = is_known ? number_result(number)
                        : (struct result){
                              hash_number(hash_number(left.digest, operand->joint), right.digest)};
    }
    return left;
}

static const struct syntax *parse_value(struct arena *arena, const char *text) {
    const struct syntax *node = text ? parse_expression(arena, str_from(text)) : NULL;
    return syntax_is(node, SYNTAX_ELLIPSIS) ? NULL : node; /* as in a stub or an overload */
}

const char *value_assigned(struct index *index, const struct symbol *variable) {
    struct written_place place = written_place(index, variable);
    return place.value && !(place.flags & (PLACE_VALUE_CUT | PLACE_REASSIGNED))
               ? place.value
               : symbol_declaration(index, variable)->value;
}

const char *value_text_or_name(struct index *index, const struct symbol *variable) {
    const char *text = value_assigned(index, variable);
    return text || !written_place(index, variable).value_digest ? text : variable->name;
}

const struct syntax *value_keyword(const struct syntax *call, struct str keyword) {
    if (syntax_is(call, SYNTAX_CALL))
        SYNTAX_EACH_FROM (argument, call, 1)
            if (syntax_is(argument, SYNTAX_KEYWORD) && str_equal(argument->name, keyword))
                return argument->child[0];
    return NULL;
}

/* The index keeps only the start of a long value, which therefore counts as it is spelled. */
static uint64_t digest_if_cut(struct index *index, const struct symbol *variable) {
    struct written_place place = written_place(index, variable);
    return place.flags & PLACE_REASSIGNED ? 0 : place.value_digest;
}

static const struct symbol *look_up(const struct evaluator *evaluator, const char *dotted) {
    const char *const scopes[] = {evaluator->scope->fullname, evaluator->scope->module->name};
    const struct symbol *found = NULL;
    for (size_t i = 0; i < COUNT_OF(scopes) && !found; i++)
        found =
            resolve(evaluator->index, arena_format(evaluator->arena, "%s.%s", scopes[i], dotted))
                .definition;
    return found;
}

/* The expression that a name stands for, with the evaluator moved to its scope; or NULL. */
static const struct syntax *follow(struct evaluator *evaluator, const struct symbol *symbol,
                                   const char **text) {
    if (!symbol || (symbol->kind != KIND_VARIABLE && symbol->kind != KIND_ATTRIBUTE))
        return NULL;
    const struct symbol *owner = symbol_owner(evaluator->index, symbol);
    if (!owner || (owner != evaluator->scope && member_is_enumerated(evaluator->index, symbol)))
        return NULL;
    *text = evaluator->constants_left ? value_assigned(evaluator->index, symbol) : NULL;
    const struct syntax *node = parse_value(evaluator->arena, *text);
    evaluator->value->is_too_large |= !evaluator->constants_left;
    evaluator->value->is_blind |= !node && !digest_if_cut(evaluator->index, symbol);
    if (node) {
        evaluator->constants_left--;
        evaluator->scope = owner;
    }
    return node;
}

/* What has no value goes by a name that a move within its distribution leaves alone. */
static uint64_t digest_of_name(const struct symbol *symbol) {
    const char *home = symbol->module->name + strspn(symbol->module->name, "_");
    return hash_str(hash_str(0, (struct str){home, strcspn(home, ".")}),
                    str_from(symbol->kind == KIND_MODULE ? symbol->name : symbol->qualname));
}

static struct result evaluate_name(struct evaluator *evaluator, const char *dotted) {
    const struct symbol *symbol = look_up(evaluator, dotted);
    const struct symbol *scope = evaluator->scope;
    const char *text = NULL;
    const struct syntax *node = follow(evaluator, symbol, &text);
    struct result result = {hash_str(0, str_from(symbol ? symbol->name : name_last_part(dotted)))};
    if (node) {
        result = evaluate(evaluator, node);
    } else if (symbol && evaluator->constants_left) {
        uint64_t cut = digest_if_cut(evaluator->index, symbol);
        result.digest = cut ? cut : digest_of_name(symbol);
    }
    evaluator->value->is_constant &= node != NULL;
    evaluator->value->is_blind |= !symbol;
    evaluator->scope = scope;
    return result;
}

/* dict() is {}. Otherwise the node's own kind. */
static enum syntax_kind display_for(const struct syntax *node) {
    if (node->kind != SYNTAX_CALL || node->count != 1)
        return node->kind;
    const struct syntax *callee = node->child[0];
    return syntax_is_name(callee, STR("dict"))    ? SYNTAX_DICT
           : syntax_is_name(callee, STR("list"))  ? SYNTAX_LIST
           : syntax_is_name(callee, STR("tuple")) ? SYNTAX_TUPLE
                                                  : node->kind;
}

static struct result evaluate_parts(struct evaluator *evaluator, const struct syntax *node) {
    enum syntax_kind kind = display_for(node);
    evaluator->value->is_constant &= kind == SYNTAX_TUPLE || kind == SYNTAX_LIST ||
                                     kind == SYNTAX_NONE || kind == SYNTAX_TRUE ||
                                     kind == SYNTAX_FALSE;
    if (kind != node->kind)
        return (struct result){hash_number(hash_str(hash_number(kind, 0), (struct str){0}), 0)};
    uint64_t ordered = hash_str(hash_number(kind, node->op), node->name);
    uint64_t unordered = 0;
    SYNTAX_EACH (child, node) {
        uint64_t digest = hash_number(evaluate(evaluator, child).digest, child->joint);
        if (kind == SYNTAX_SET || kind == SYNTAX_DICT || child->kind == SYNTAX_KEYWORD)
            unordered += digest;
        else
            ordered = hash_number(ordered, digest);
    }
    return (struct result){hash_number(ordered, unordered)};
}

static struct result evaluate(struct evaluator *evaluator, const struct syntax *node) {
    const char *dotted = syntax_dotted_name(evaluator->arena, node);
    if (dotted)
        return evaluate_name(evaluator, dotted);
    if (node->kind == SYNTAX_INTEGER || node->kind == SYNTAX_FLOAT ||
        node->kind == SYNTAX_IMAGINARY)
        return evaluate_number(evaluator, node);
    if (node->kind == SYNTAX_STRING)
        return string_result(literal_string(evaluator->arena, node));
    if (node->kind == SYNTAX_BYTES)
        return (struct result){hash_str(node->kind, literal_string(evaluator->arena, node))};
    if (node->kind == SYNTAX_BINARY)
        return evaluate_binary(evaluator, node);
    if (node->kind != SYNTAX_UNARY || node->op == OPERATOR_INVERT)
        return evaluate_parts(evaluator, node);
    struct result operand = evaluate(evaluator, node->child[0]);
    if (operand.is_number)
        return number_result(node->op == OPERATOR_SUBTRACT ? -operand.number : operand.number);
    return (struct result){hash_number(operand.digest, node->op)};
}

struct written_value value_of_text(struct index *index, const struct symbol *scope,
                                   const char *text) {
    struct arena scratch = {0};
    const struct syntax *node = scope ? parse_value(&scratch, text) : NULL;
    struct written_value value = {node ? text : NULL, .is_constant = true};
    if (node) {
        struct written_value unused = {0};
        value.names_digest =
            evaluate(&(struct evaluator){index, &scratch, scope, 0, &unused}, node).digest;
        struct result deep =
            evaluate(&(struct evaluator){index, &scratch, scope, MOST_CONSTANTS, &value}, node);
        value.digest = deep.digest;
        value.is_whole = is_whole(deep);
        value.whole = value.is_whole ? (int64_t)deep.number : 0;

        struct evaluator top = {index, &scratch, scope, 1, &unused};
        const char *dotted = syntax_dotted_name(&scratch, node);
        const char *meant;
        if (dotted && follow(&top, look_up(&top, dotted), &meant))
            value.shown = arena_format(&index->arena, "%s = %s", text, meant);
    }
    arena_release(&scratch);
    return value;
}

bool value_may_differ(const struct written_value *a, const struct written_value *b) {
    if (!a->shown || !b->shown)
        return false;
    if (a->is_too_large || b->is_too_large)
        return true;
    return a->digest != b->digest &&
           !(a->names_digest == b->names_digest && (a->is_blind || b->is_blind));
}
