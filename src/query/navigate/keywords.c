#include "query/navigate/keywords.h"

#include "query/navigate/family.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/resolve.h"

struct symbols keyword_takers(struct index *index, const struct symbol *class,
                              const char *keyword) {
    const char *const names[] = {"__init__", "__new__", keyword};
    struct symbols takers = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct symbol *member = resolve_member(index, class, names[i]);
        if (member && (family_is_constructor(member) || member->kind == KIND_ATTRIBUTE))
            VEC_PUSH(&index->arena, takers, member);
    }
    return takers;
}

/* Whether a keyword stops at its target: a field, or a function that will not hand it on. */
static bool stops_at(struct index *index, const struct symbol *target, const char *keyword) {
    if (target->kind != KIND_FUNCTION && target->kind != KIND_METHOD)
        return cstr_equal(target->name, keyword);
    /* Any function that fits a callback protocol may be what is called. */
    const struct symbol *owner = symbol_owner(index, target);
    if (cstr_equal(target->name, "__call__") && owner && owner->flags & BINDING_PROTOCOL)
        return false;
    bool takes_any = false;
    VEC_EACH (const struct signature, signature, symbol_declaration(index, target)->signatures) {
        VEC_EACH (const struct parameter, parameter, signature->parameters) {
            if (parameter->kind == PARAMETER_VAR_KEYWORD)
                takes_any = true;
            else if (cstr_equal(parameter->name, keyword))
                return true;
        }
    }
    return !takes_any;
}

struct uses keywords_astray(struct index *index, const char *keyword) {
    struct uses all = occurrences_of_keyword(index, keyword);
    struct uses astray = {0};
    VEC_EACH (struct use, use, all) {
        const struct symbol *target = use->target ? resolve_link_target(index, use->target) : NULL;
        use->target = NULL;
        if (!target || !stops_at(index, target, keyword))
            VEC_PUSH(&index->arena, astray, *use);
    }
    return astray;
}
