#include "query/checks/upgrade/arguments.h"

#include "python/literal.h"
#include "semantic/types/arguments.h"
#include "semantic/types/text.h"
#include "semantic/typing/signature.h"

/* In Base.save(self, ...) the first argument is what a bound call leaves out. */
static bool is_unbound(const struct occurrence *use, const struct symbol *callee) {
    return use->role == USE_CALL && use->flags & OCCURRENCE_IS_EXACT &&
           !(use->flags & OCCURRENCE_THROUGH_SUPER) && callee && callee->kind == KIND_METHOD &&
           !(callee->flags & (BINDING_STATIC | BINDING_CLASS_METHOD));
}

struct arguments arguments_of(struct arena *arena, const struct inference *inference,
                              const struct occurrence *use, const struct symbol *callee) {
    struct arguments arguments = {inference, arena};
    if (!use->call) {
        VEC_PUSH(arena, arguments.written, NULL);
        return arguments;
    }
    bool expects_self = is_unbound(use, callee);
    SYNTAX_EACH_FROM (argument, use->call, 1) {
        if (expects_self && argument_form_of(argument) == ARGUMENT_PLAIN)
            expects_self = false;
        else
            VEC_PUSH(arena, arguments.written, argument);
    }
    return arguments;
}

static const struct type_field *take(struct matcher *matcher, const struct syntax *argument) {
    return argument ? matcher_take(matcher, argument_form_of(argument), argument->name)
                    : matcher_take(matcher, ARGUMENT_PLAIN, (struct str){0});
}

static const struct syntax *value_of(const struct syntax *argument) {
    return syntax_is(argument, SYNTAX_KEYWORD) ? argument->child[0] : argument;
}

/* What a call gives one parameter. Unpacked arguments leave it undecided. */
struct passing {
    enum verdict by_position, by_keyword;
    const struct syntax *value; /* NULL unless there is just one, and it is written */
};

static struct passing passing_to(const struct arguments *arguments, const struct type *callable,
                                 size_t position) {
    const struct type_field *field = &callable->fields.items[position];
    struct matcher matcher = matcher_begin(arguments->arena, callable->fields);
    VEC_EACH (const struct syntax *, argument, arguments->written) {
        if (take(&matcher, *argument) != field || syntax_is(*argument, SYNTAX_STARRED))
            continue;
        bool is_named = syntax_is(*argument, SYNTAX_KEYWORD);
        return (struct passing){is_named ? VERDICT_NO : VERDICT_YES,
                                is_named ? VERDICT_YES : VERDICT_NO,
                                signature_is_variadic(field) ? NULL : value_of(*argument)};
    }
    bool takes_keyword =
        field->kind != PARAMETER_POSITIONAL_ONLY && field->kind != PARAMETER_VAR_POSITIONAL;
    return (struct passing){
        matcher.spreads && field->kind <= PARAMETER_VAR_POSITIONAL ? VERDICT_UNDECIDED : VERDICT_NO,
        matcher.spreads_names && takes_keyword ? VERDICT_UNDECIDED : VERDICT_NO};
}

const struct syntax *arguments_for(const struct arguments *arguments, const struct type *callable,
                                   size_t position) {
    return passing_to(arguments, callable, position).value;
}

/* As Python prints it; NULL for any other expression, and for a string that needs escapes. */
static const char *literal_text(struct arena *arena, const struct syntax *node) {
    int64_t number;
    if (literal_integer(node, &number))
        return arena_format(arena, "%lld", (long long)number);
    if (node->kind == SYNTAX_TRUE || node->kind == SYNTAX_FALSE)
        return node->kind == SYNTAX_TRUE ? "True" : "False";
    if (node->kind != SYNTAX_STRING)
        return NULL;
    struct str text = literal_string(arena, node);
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] < ' ' || text.data[i] > '~' || strchr("'\\", text.data[i]))
            return NULL;
    return arena_format(arena, "'%.*s'", (int)text.len, text.data);
}

static bool has_literal_of(const struct type *wanted, const struct type *given) {
    struct types members = normal_form_members(&wanted);
    VEC_EACH (const struct type *, member, members)
        if ((*member)->kind == TYPE_LITERAL && str_equal((*member)->name, given->name))
            return true;
    return false;
}

/* A type checker lets the parameter decide what is in a display, and knows a constant's literal.
 * So only a value's class rules it out, unless it is None or a literal. */
static enum verdict fits_as(struct type_context *newer, const struct type *given,
                            const struct type *wanted) {
    enum verdict verdict = subtype_judge(newer, given, wanted);
    if (verdict != VERDICT_NO || given->kind == TYPE_LITERAL || given->kind == TYPE_NONE)
        return verdict;
    const struct symbol *class = type_class(newer->index, given);
    if (!class || has_literal_of(wanted, given))
        return VERDICT_UNDECIDED;
    const struct type *erased =
        type_named(&newer->index->arena, str_from(class->fullname), (struct types){0});
    return verdict_least(VERDICT_UNDECIDED, subtype_judge(newer, erased, wanted));
}

static enum verdict fits(const struct arguments *arguments, struct type_context *newer,
                         const struct syntax *node, const struct type *wanted) {
    struct arena *arena = &newer->index->arena;
    const struct type *inferred = inference_type(arguments->inference, node);
    const char *literal = inferred->kind == TYPE_NAMED ? literal_text(arena, node) : NULL;
    const struct type written = {TYPE_LITERAL, .name = inferred->name, .value = str_from(literal)};
    /* By way of its text, as the type context remembers types and an inferred one does not last. */
    const struct type *given = type_normalize(
        newer, index_type(newer->index, type_text(arena, literal ? &written : inferred)));
    enum verdict verdict = VERDICT_YES;
    struct types members = normal_form_members(&given);
    VEC_EACH (const struct type *, member, members)
        verdict = verdict_least(verdict, fits_as(newer, *member, type_normalize(newer, wanted)));
    return verdict;
}

static enum verdict fits_overload(const struct arguments *arguments, struct type_context *newer,
                                  const struct type *callable) {
    struct matcher matcher = matcher_begin(arguments->arena, callable->fields);
    enum verdict verdict = VERDICT_YES;
    VEC_EACH (const struct syntax *, argument, arguments->written) {
        const struct type_field *field = take(&matcher, *argument);
        bool is_paired = field && *argument && !signature_is_variadic(field);
        verdict = verdict_least(verdict,
                                is_paired ? fits(arguments, newer, value_of(*argument), field->type)
                                          : VERDICT_UNDECIDED);
    }
    matcher_end(&matcher);
    return matcher.mismatch ? VERDICT_NO : verdict;
}

/* Whether a change concerns the way that a parameter is passed, whatever the argument's type. */
static enum verdict touches(enum touch touch, struct passing passing) {
    enum verdict is_passed = verdict_most(passing.by_position, passing.by_keyword);
    return touch == TOUCHES_BY_POSITION  ? passing.by_position
           : touch == TOUCHES_BY_KEYWORD ? passing.by_keyword
           : touch == TOUCHES_OMITTING   ? verdict_not(is_passed)
                                         : is_passed;
}

enum verdict arguments_are_touched(const struct arguments *arguments, struct type_context *newer,
                                   const struct change *change) {
    if (change->touch == TOUCHES_UNFIT) {
        enum verdict best = VERDICT_NO;
        for (size_t i = 0; i < change->overloads.count && best != VERDICT_YES; i++)
            best = verdict_most(best, fits_overload(arguments, newer, change->overloads.items[i]));
        return verdict_not(best);
    }
    if (change->touch == TOUCHES_NOTHING || change->touch == TOUCHES_WRITES)
        return VERDICT_NO;
    if (change->touch != TOUCHES_PASSING && change->touch != TOUCHES_BY_POSITION &&
        change->touch != TOUCHES_BY_KEYWORD && change->touch != TOUCHES_OMITTING)
        return VERDICT_YES;
    const struct changed_parameter *parameter = &change->parameter;
    struct passing passing = passing_to(arguments, parameter->callable, parameter->position);
    enum verdict verdict = touches(change->touch, passing);
    if (verdict != VERDICT_YES || !parameter->taken)
        return verdict;
    return passing.value ? verdict_not(fits(arguments, newer, passing.value, parameter->taken))
                         : VERDICT_UNDECIDED;
}
