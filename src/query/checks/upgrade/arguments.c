#include "query/checks/upgrade/arguments.h"

#include "python/literal.h"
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
    struct arguments arguments = {inference, {.positional = 1}};
    if (!use->call)
        return arguments;
    struct call_shape *shape = &arguments.shape;
    bool expects_self = is_unbound(use, callee);
    SYNTAX_EACH_FROM (argument, use->call, 1) {
        if (argument->kind == SYNTAX_STARRED) {
            shape->has_star = true;
        } else if (argument->kind == SYNTAX_DOUBLE_STARRED) {
            shape->has_double_star = true;
        } else if (argument->kind == SYNTAX_KEYWORD) {
            VEC_PUSH(arena, shape->keywords, arena_cstr(arena, argument->name));
            VEC_PUSH(arena, arguments.named, argument->child[0]);
        } else if (expects_self) {
            expects_self = false;
        } else if (!shape->has_star) {
            VEC_PUSH(arena, arguments.positional, argument);
        }
    }
    shape->positional = arguments.positional.count;
    return arguments;
}

const struct syntax *arguments_for(const struct arguments *arguments, const struct type *callable,
                                   size_t position) {
    const struct type_field *field = &callable->fields.items[position];
    if (signature_is_positional(field) && position < arguments->positional.count)
        return arguments->positional.items[position];
    for (size_t i = 0; i < arguments->named.count && !signature_is_variadic(field); i++)
        if (str_equal(field->name, str_from(arguments->shape.keywords.items[i])))
            return arguments->named.items[i];
    return NULL;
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
    const struct call_shape *shape = &arguments->shape;
    enum verdict verdict =
        shape->has_star || shape->has_double_star ? VERDICT_UNDECIDED : VERDICT_YES;
    enum verdict takes_more = VERDICT_NO;
    size_t taken = 0;
    for (size_t i = 0; i < callable->fields.count; i++) {
        const struct type_field *field = &callable->fields.items[i];
        const struct syntax *node = arguments_for(arguments, callable, i);
        taken += node != NULL;
        if (node)
            verdict = verdict_least(verdict, fits(arguments, newer, node, field->type));
        else if (signature_is_variadic(field))
            takes_more = VERDICT_UNDECIDED;
        else if (!field->has_default)
            verdict = change_is_passed(&(struct changed_parameter){NULL, callable, *field, i},
                                       shape) == VERDICT_NO
                          ? VERDICT_NO
                          : verdict_least(verdict, VERDICT_UNDECIDED);
    }
    return taken < arguments->positional.count + arguments->named.count
               ? verdict_least(verdict, takes_more)
               : verdict;
}

enum verdict arguments_are_touched(const struct arguments *arguments, struct type_context *newer,
                                   const struct change *change) {
    if (change->touch == TOUCHES_UNFIT) {
        enum verdict best = VERDICT_NO;
        for (size_t i = 0; i < change->overloads.count && best != VERDICT_YES; i++)
            best = verdict_most(best, fits_overload(arguments, newer, change->overloads.items[i]));
        return verdict_not(best);
    }
    const struct changed_parameter *parameter = &change->parameter;
    enum verdict verdict = change_touches_call(change, &arguments->shape);
    if (verdict != VERDICT_YES || !parameter->taken)
        return verdict;
    const struct syntax *node = arguments_for(arguments, parameter->callable, parameter->position);
    return node ? verdict_not(fits(arguments, newer, node, parameter->taken)) : VERDICT_UNDECIDED;
}
