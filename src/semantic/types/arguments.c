#include "semantic/types/arguments.h"

struct matcher matcher_begin(struct arena *arena, struct type_fields parameters) {
    return (struct matcher){parameters, ARENA_ARRAY(arena, bool, parameters.count + 1)};
}

const struct type_field *parameter_for_keyword(struct type_fields parameters, struct str keyword) {
    VEC_EACH (const struct type_field, parameter, parameters)
        if (parameter->kind == PARAMETER_VAR_KEYWORD ||
            ((parameter->kind == PARAMETER_POSITIONAL ||
              parameter->kind == PARAMETER_KEYWORD_ONLY) &&
             str_equal(parameter->name, keyword)))
            return parameter;
    return NULL;
}

static void reject(struct matcher *matcher, enum mismatch mismatch, struct str culprit) {
    if (matcher->mismatch)
        return;
    matcher->mismatch = mismatch;
    matcher->culprit = culprit;
}

static const struct type_field *take_keyword(struct matcher *matcher, struct str keyword) {
    const struct type_field *parameter = parameter_for_keyword(matcher->parameters, keyword);
    if (!parameter) {
        reject(matcher, MISMATCH_UNKNOWN_KEYWORD, keyword);
        return NULL;
    }
    bool *is_given = &matcher->is_given[parameter - matcher->parameters.items];
    if (*is_given && parameter->kind != PARAMETER_VAR_KEYWORD)
        reject(matcher, MISMATCH_GIVEN_TWICE, keyword);
    *is_given = true;
    return parameter;
}

const struct type_field *matcher_take(struct matcher *matcher, enum argument_form form,
                                      struct str keyword) {
    matcher->spreads |= form == ARGUMENT_SPREAD;
    matcher->spreads_names |= form == ARGUMENT_SPREAD_NAMED;
    if (form == ARGUMENT_NAMED || form == ARGUMENT_SPREAD_NAMED)
        return form == ARGUMENT_NAMED ? take_keyword(matcher, keyword) : NULL;

    struct type_fields parameters = matcher->parameters;
    const struct type_field *parameter =
        matcher->next < parameters.count ? &parameters.items[matcher->next] : NULL;
    if (parameter && parameter->kind == PARAMETER_VAR_POSITIONAL)
        return parameter;
    /* After *items, only a *args is sure to get what it is paired with. */
    matcher->is_doubtful |= matcher->spreads;
    if (form == ARGUMENT_SPREAD)
        return NULL;
    if (!parameter || parameter->kind > PARAMETER_POSITIONAL) {
        reject(matcher, MISMATCH_TOO_MANY, (struct str){0});
        return NULL;
    }
    matcher->is_given[matcher->next++] = true;
    return matcher->spreads ? NULL : parameter;
}

void matcher_end(struct matcher *matcher) {
    for (size_t i = 0; i < matcher->parameters.count; i++) {
        const struct type_field *parameter = &matcher->parameters.items[i];
        if (matcher->is_given[i] || parameter->has_default ||
            parameter->kind == PARAMETER_VAR_POSITIONAL || parameter->kind == PARAMETER_VAR_KEYWORD)
            continue;
        if ((matcher->spreads && parameter->kind != PARAMETER_KEYWORD_ONLY) ||
            (matcher->spreads_names && parameter->kind != PARAMETER_POSITIONAL_ONLY))
            matcher->is_doubtful = true;
        else
            reject(matcher, MISMATCH_MISSING, parameter->name);
    }
}
