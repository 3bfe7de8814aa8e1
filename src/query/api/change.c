#include "query/api/change.h"

static enum verdict passes_by_position(const struct changed_parameter *parameter,
                                       const struct call_shape *call) {
    if (parameter->field.kind > PARAMETER_VAR_POSITIONAL)
        return VERDICT_NO;
    return call->positional > parameter->position ? VERDICT_YES
           : call->has_star                       ? VERDICT_UNDECIDED
                                                  : VERDICT_NO;
}

static bool is_named(const struct type_field *field, const char *keyword) {
    return (field->kind == PARAMETER_POSITIONAL || field->kind == PARAMETER_KEYWORD_ONLY) &&
           str_equal(field->name, str_from(keyword));
}

static bool goes_to(const struct changed_parameter *parameter, const char *keyword) {
    if (parameter->field.kind != PARAMETER_VAR_KEYWORD)
        return is_named(&parameter->field, keyword);
    VEC_EACH (const struct type_field, field, parameter->callable->fields)
        if (is_named(field, keyword))
            return false;
    return true;
}

static enum verdict passes_by_keyword(const struct changed_parameter *parameter,
                                      const struct call_shape *call) {
    enum parameter_kind kind = parameter->field.kind;
    if (kind == PARAMETER_POSITIONAL_ONLY || kind == PARAMETER_VAR_POSITIONAL ||
        passes_by_position(parameter, call) == VERDICT_YES)
        return VERDICT_NO;
    VEC_EACH (const char *, keyword, call->keywords)
        if (goes_to(parameter, *keyword))
            return VERDICT_YES;
    return call->has_double_star ? VERDICT_UNDECIDED : VERDICT_NO;
}

enum verdict change_is_passed(const struct changed_parameter *parameter,
                              const struct call_shape *call) {
    return verdict_most(passes_by_position(parameter, call), passes_by_keyword(parameter, call));
}

enum verdict change_touches_call(const struct change *change, const struct call_shape *call) {
    switch (change->touch) {
    case TOUCHES_NOTHING:
    case TOUCHES_WRITES:
        return VERDICT_NO;
    case TOUCHES_PASSING:
        return change_is_passed(&change->parameter, call);
    case TOUCHES_BY_POSITION:
        return passes_by_position(&change->parameter, call);
    case TOUCHES_BY_KEYWORD:
        return passes_by_keyword(&change->parameter, call);
    case TOUCHES_OMITTING:
        return verdict_not(change_is_passed(&change->parameter, call));
    default:
        return VERDICT_YES;
    }
}
