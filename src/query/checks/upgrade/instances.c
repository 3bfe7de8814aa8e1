#include "query/checks/upgrade/instances.h"

#include "python/literal.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/enumeration.h"
#include "semantic/typing/member.h"

static bool binds_implementers(const struct change *change) {
    return change->owner && change->owner->flags & BINDING_PROTOCOL && change->binds_subclasses &&
           change->newer_symbol;
}

const struct symbol *instances_class(struct index *older, const struct change *change) {
    const struct symbol *symbol = change->older_symbol;
    if (binds_implementers(change))
        return change->owner;
    if (!symbol || (change->touch != TOUCHES_ANY_USE && change->touch < TOUCHES_HASHING))
        return NULL;
    if (change->owner)
        return member_is_enumerated(older, symbol) ? change->owner : NULL;
    return symbol->kind == KIND_CLASS ? symbol : NULL;
}

static enum verdict is_string(struct arena *arena, const struct syntax *node, const char *text) {
    if (node->kind != SYNTAX_STRING)
        return VERDICT_UNDECIDED;
    return str_equal(literal_string(arena, node), str_from(text)) ? VERDICT_YES : VERDICT_NO;
}

/* `node` is a dict display, or a call with keywords. */
static enum verdict touches_as_built(struct arena *arena, const struct syntax *node,
                                     const struct change *change) {
    enum verdict has_key = VERDICT_NO;
    SYNTAX_EACH_FROM (item, node, node->kind == SYNTAX_CALL) {
        enum verdict is_key = VERDICT_UNDECIDED;
        if (item->kind == SYNTAX_PAIR)
            is_key = is_string(arena, item->child[0], change->key);
        else if (item->kind == SYNTAX_KEYWORD)
            is_key = str_equal(item->name, str_from(change->key)) ? VERDICT_YES : VERDICT_NO;
        has_key = verdict_most(has_key, is_key);
    }
    return change->touch == TOUCHES_KEY_OMITTED ? verdict_not(has_key)
           : change->touch == TOUCHES_KEY       ? has_key
                                                : VERDICT_NO;
}

static enum verdict touches_key(struct arena *arena, const struct operation *operation,
                                bool is_on_class, const struct change *change) {
    const struct syntax *whole = operation->whole;
    if (operation->kind == OPERATION_DISPLAY ||
        (is_on_class && str_equal(operation->method, STR("__call__"))))
        return touches_as_built(arena, whole, change);
    if (is_on_class || change->touch == TOUCHES_KEY_OMITTED)
        return VERDICT_NO;
    bool is_written = whole->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED);
    if (whole->kind == SYNTAX_SUBSCRIPT)
        return change->touch == TOUCHES_KEY || is_written
                   ? is_string(arena, whole->child[1], change->key)
                   : VERDICT_NO;
    return operation->kind == OPERATION_ATTRIBUTE ? VERDICT_UNDECIDED
                                                  : VERDICT_NO; /* as in get() */
}

/* E(value) and E["NAME"]. */
static enum verdict touches_lookup(const struct use_site *site, const struct syntax *whole,
                                   const struct change *change) {
    struct index *older = site->impact->question->older;
    const char *name = change->older_symbol->name;
    if (whole->kind == SYNTAX_SUBSCRIPT)
        return change->kind == CHANGE_REMOVED ? is_string(site->scratch, whole->child[1], name)
                                              : VERDICT_NO;
    if (whole->kind != SYNTAX_CALL || whole->count != 2)
        return VERDICT_NO;
    const struct syntax *argument = whole->child[1];
    if (argument->kind != SYNTAX_STRING && argument->kind != SYNTAX_INTEGER)
        return VERDICT_UNDECIDED;
    struct impact *impact = site->impact;
    struct map *values = map_get(&impact->enumerations, symbol_key(change->owner));
    if (!values) {
        values = ARENA_NEW(impact->arena, struct map);
        *values = enumeration_values(older, change->owner,
                                     written_matches_cache(older, change->owner->module));
        map_put(&impact->enumerations, impact->arena, symbol_key(change->owner), values);
    }
    const struct written_value *value = map_get(values, str_from(name));
    if (!value || !value->shown || !value->is_constant)
        return VERDICT_UNDECIDED;
    const char *asked = arena_cstr(site->scratch, syntax_text(site->file->tree->text, argument));
    return value_of_text(older, change->owner, asked).digest == value->digest ? VERDICT_YES
                                                                              : VERDICT_NO;
}

/* Whether it came from a base that the class has lost. */
static bool is_member_lost(const struct use_site *site, const struct syntax *attribute,
                           const struct change *change) {
    const struct used_question *question = site->impact->question;
    const char *name = arena_cstr(site->scratch, attribute->name);
    const struct symbol *before = resolve_member(question->older, change->older_symbol, name);
    return change->kind == CHANGE_REMOVED && change->newer_symbol && before &&
           symbol_owner(question->older, before) != change->older_symbol &&
           !resolve_member(question->newer, change->newer_symbol, name);
}

enum verdict instances_are_touched(const struct use_site *site, const struct operation *operation,
                                   bool is_on_class, const struct change *change) {
    if (change->key)
        return touches_key(site->scratch, operation, is_on_class, change);
    if (change->owner && change->owner->flags & BINDING_ENUM && is_on_class &&
        operation->kind == OPERATION_METHOD)
        return touches_lookup(site, operation->whole, change);
    if (change->owner || is_on_class)
        return VERDICT_NO;
    switch (operation->kind) {
    case OPERATION_HASH:
        return change->touch == TOUCHES_HASHING ? VERDICT_YES : VERDICT_NO;
    case OPERATION_UNPACK:
        return change->touch == TOUCHES_UNPACKING ? VERDICT_YES : VERDICT_NO;
    case OPERATION_ATTRIBUTE:
        return is_member_lost(site, operation->whole, change) ? VERDICT_YES : VERDICT_NO;
    case OPERATION_PASS:
        return VERDICT_UNDECIDED;
    default:
        return VERDICT_NO;
    }
}

enum verdict instances_touch_argument(struct arena *scratch, const struct syntax *argument,
                                      const struct change *change) {
    if (change->key && argument->kind == SYNTAX_DICT)
        return touches_as_built(scratch, argument, change);
    return binds_implementers(change) || change->touch == TOUCHES_KEY_OMITTED ? VERDICT_UNDECIDED
                                                                              : VERDICT_NO;
}
