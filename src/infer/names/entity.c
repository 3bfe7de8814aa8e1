#include "infer/names/entity.h"

#include "lookup/resolve.h"

const struct syntax *site_value(const struct site *site) {
    const struct syntax *statement = site->statement;
    if (!syntax_is(statement, SYNTAX_ASSIGN) && !syntax_is(statement, SYNTAX_ANNOTATED))
        return NULL;
    for (size_t i = 0; i + 1 < statement->count; i++)
        if (statement->child[i] == site->name)
            return syntax_last(statement);
    return NULL;
}

static enum special special_of(const struct symbol *symbol) {
    static const struct {
        const char *module, *name;
        enum special special;
    } specials[] = {
        {"builtins", "callable", SPECIAL_IS_CALLABLE},
        {"builtins", "delattr", SPECIAL_GETATTR},
        {"builtins", "getattr", SPECIAL_GETATTR},
        {"builtins", "hasattr", SPECIAL_GETATTR},
        {"builtins", "isinstance", SPECIAL_ISINSTANCE},
        {"builtins", "issubclass", SPECIAL_ISSUBCLASS},
        {"builtins", "object", SPECIAL_OBJECT},
        {"builtins", "setattr", SPECIAL_GETATTR},
        {"builtins", "super", SPECIAL_SUPER},
        {"builtins", "tuple", SPECIAL_TUPLE},
        {"builtins", "type", SPECIAL_TYPE},
        {"dataclasses", "InitVar", SPECIAL_QUALIFIER},
        {"dataclasses", "replace", SPECIAL_REPLACE},
        {"typing", "Annotated", SPECIAL_ANNOTATED},
        {"typing", "Any", SPECIAL_ANY},
        {"typing", "Callable", SPECIAL_CALLABLE},
        {"typing", "ClassVar", SPECIAL_QUALIFIER},
        {"typing", "Concatenate", SPECIAL_CONCATENATE},
        {"typing", "Final", SPECIAL_QUALIFIER},
        {"typing", "Generic", SPECIAL_GENERIC},
        {"typing", "Literal", SPECIAL_LITERAL},
        {"typing", "NamedTuple", SPECIAL_NAMED_TUPLE},
        {"typing", "Never", SPECIAL_NEVER},
        {"typing", "NewType", SPECIAL_NEW_TYPE},
        {"typing", "NoReturn", SPECIAL_NEVER},
        {"typing", "NotRequired", SPECIAL_QUALIFIER},
        {"typing", "Optional", SPECIAL_OPTIONAL},
        {"typing", "ParamSpec", SPECIAL_TYPE_VARIABLE},
        {"typing", "Protocol", SPECIAL_PROTOCOL},
        {"typing", "ReadOnly", SPECIAL_QUALIFIER},
        {"typing", "Required", SPECIAL_QUALIFIER},
        {"typing", "Self", SPECIAL_SELF},
        {"typing", "Tuple", SPECIAL_TUPLE},
        {"typing", "Type", SPECIAL_TYPE},
        {"typing", "TypeAlias", SPECIAL_TYPE_ALIAS},
        {"typing", "TypeGuard", SPECIAL_TYPE_GUARD},
        {"typing", "TypeIs", SPECIAL_TYPE_IS},
        {"typing", "TypeVar", SPECIAL_TYPE_VARIABLE},
        {"typing", "TypeVarTuple", SPECIAL_TYPE_VARIABLE},
        {"typing", "TypedDict", SPECIAL_TYPED_DICT},
        {"typing", "Union", SPECIAL_UNION},
        {"typing", "Unpack", SPECIAL_UNPACK},
        {"typing", "cast", SPECIAL_CAST},
    };
    const char *module = symbol->module->name;
    if (symbol->module->origin == ORIGIN_PROJECT || symbol_is_member(symbol))
        return SPECIAL_NONE;
    if (cstr_equal(module, "typing_extensions") || cstr_equal(module, "mypy_extensions"))
        module = "typing";
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        if (cstr_equal(specials[i].name, symbol->qualname) &&
            cstr_equal(specials[i].module, module))
            return specials[i].special;
    return SPECIAL_NONE;
}

struct entity *entity_of_symbol(struct job *job, const struct symbol *symbol) {
    struct inferrer *inferrer = job->inferrer;
    if (symbol && symbol->kind == KIND_CROSS_REF)
        symbol = resolve_link_target(job->index, symbol_target(job->index, symbol));
    if (!symbol || symbol->flags & BINDING_FOREIGN || !symbol->module->is_checked)
        return NULL;
    struct entity *entity = map_get(&inferrer->by_symbol, symbol_key(symbol));
    if (!entity) {
        entity = ARENA_NEW(&inferrer->arena, struct entity);
        *entity = (struct entity){symbol->kind,           special_of(symbol), symbol->flags,
                                  str_from(symbol->name), symbol->fullname,   symbol};
        map_put(&inferrer->by_symbol, &inferrer->arena, symbol_key(symbol), entity);
    }
    return entity;
}

/* The inferrer's own address stands for what was not found. */
bool entity_recall(struct job *job, const struct map *known, struct str name,
                   struct entity **entity) {
    void *found = map_get(known, name);
    *entity = found == job->inferrer ? NULL : found;
    return found;
}

struct entity *entity_keep(struct job *job, struct map *known, struct str name,
                           struct entity *entity) {
    struct arena *arena = &job->inferrer->arena;
    struct str key = entity && str_equal(entity->name, name)
                         ? entity->name
                         : (struct str){arena_cstr(arena, name), name.len};
    map_put(known, arena, key, entity ? (void *)entity : job->inferrer);
    return entity;
}

struct entity *entity_of_type_name(struct job *job, struct str fullname) {
    struct map *known = &job->inferrer->by_type_name;
    struct entity *entity = map_get(&job->classes, fullname);
    if (entity || !fullname.data || entity_recall(job, known, fullname, &entity))
        return entity;
    /* Local classes come and go with their jobs, so a miss is not kept. */
    entity = entity_of_symbol(job, resolve_type_str(job->index, fullname));
    return entity ? entity_keep(job, known, fullname, entity) : NULL;
}

struct entity *entity_of_builtin(struct job *job, struct str name) {
    struct entity *entity;
    if (entity_recall(job, &job->inferrer->builtins, name, &entity))
        return entity;
    const struct module *builtins = index_module(job->index, STR("builtins"));
    const struct symbol *symbol = builtins ? index_symbol(job->index, builtins, name) : NULL;
    bool is_offered = symbol && !(symbol->flags & BINDING_HIDDEN) && symbol->kind != KIND_TYPEVAR;
    return entity_keep(job, &job->inferrer->builtins, name,
                       is_offered ? entity_of_symbol(job, symbol) : NULL);
}
