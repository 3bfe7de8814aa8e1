#include "semantic/infer/names/callee.h"

#include "python/names.h"

static const struct syntax *head_of(const struct syntax *node) {
    while (node->kind == SYNTAX_ATTRIBUTE)
        node = node->child[0];
    return node->kind == SYNTAX_NAME ? node : NULL;
}

const char *name_by_import(struct job *job, struct scope *scope, const struct syntax *node) {
    const struct syntax *head = head_of(node);
    struct entity *binding = head ? scope_find(job, scope, head->name, head->start) : NULL;
    if (!entity_is(binding, KIND_CROSS_REF) || binding_meaning(job, binding))
        return NULL;
    const struct site *site = binding->sites.items;
    struct str name = site->name->child[0]->name;
    if (site->statement->kind == SYNTAX_IMPORT)
        name = site->name->child[1] ? name : head->name;
    else if (site->statement->level)
        return NULL;
    else
        name = name_join(job->arena, site->statement->child[0]->name, name);
    return arena_format(job->arena, "%.*s%s", (int)name.len, name.data,
                        syntax_dotted_name(job->arena, node) + head->name.len);
}

static const char *name_of_unknown(struct job *job, struct scope *scope,
                                   const struct syntax *node) {
    if (node->kind != SYNTAX_NAME && node->kind != SYNTAX_ATTRIBUTE)
        return "?";
    const char *imported = name_by_import(job, scope, node);
    if (imported)
        return imported;
    bool is_unbound = node->kind == SYNTAX_NAME && !scope_find(job, scope, node->name, node->start);
    const char *dotted = syntax_dotted_name(job->arena, node);
    return name_join(job->arena, is_unbound ? STR("builtins") : STR("?"),
                     dotted ? str_from(dotted) : node->name)
        .data;
}

unsigned traits_by_name(struct job *job, const char *name) {
    struct inferrer *inferrer = job->inferrer;
    unsigned *traits = map_get(&inferrer->traits, str_from(name));
    if (!traits) {
        traits = ARENA_NEW(&inferrer->arena, unsigned);
        *traits = traits_of_callee(name);
        map_put(&inferrer->traits, &inferrer->arena, str_from(name), traits);
    }
    return *traits;
}

unsigned callee_traits(struct job *job, struct scope *scope, const struct syntax *node,
                       struct entity *meaning) {
    if (!meaning || !meaning->fullname)
        return traits_by_name(job, name_of_unknown(job, scope, node));
    if (!meaning->has_traits)
        meaning->traits = traits_by_name(job, meaning->fullname);
    meaning->has_traits = true;
    return meaning->traits;
}
