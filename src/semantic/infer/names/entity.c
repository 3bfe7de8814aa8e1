#include "semantic/infer/names/entity.h"

#include "python/names.h"
#include "semantic/infer/names/classes.h"
#include "semantic/infer/names/modules.h"
#include "semantic/symbols/resolve.h"

const struct syntax *site_value(const struct site *site) {
    const struct syntax *statement = site->statement;
    if (!syntax_is(statement, SYNTAX_ASSIGN) && !syntax_is(statement, SYNTAX_ANNOTATED))
        return NULL;
    for (size_t i = 0; i + 1 < statement->count; i++)
        if (statement->child[i] == site->name)
            return syntax_last(statement);
    return NULL;
}

struct entity *entity_of_symbol(struct job *job, const struct symbol *symbol) {
    struct inferrer *inferrer = job->inferrer;
    if (symbol && symbol->kind == KIND_CROSS_REF)
        symbol = resolve_link_target(job->index, symbol_target(job->index, symbol));
    if (!symbol || symbol->flags & BINDING_FOREIGN || !symbol->module->is_checked)
        return NULL;
    struct entity *entity = map_get(&inferrer->by_symbol, symbol_key(symbol));
    if (!entity) {
        enum special special = symbol->module->origin == ORIGIN_PROJECT
                                   ? SPECIAL_NONE
                                   : special_of(symbol->module->name, str_from(symbol->qualname));
        entity = ARENA_NEW(&inferrer->arena, struct entity);
        *entity = (struct entity){symbol->kind,
                                  special,
                                  symbol->flags,
                                  str_from(symbol->name),
                                  symbol->fullname,
                                  symbol,
                                  .origin = symbol->module->origin};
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
    map_put(known, &job->inferrer->arena, name, entity ? (void *)entity : job->inferrer);
    return entity;
}

static struct entity *class_in_library(struct job *job, struct str fullname) {
    struct entity *found = module_written_member(job, module_of_library(job, name_parent(fullname)),
                                                 str_after_last(fullname, '.'));
    return entity_is(found, KIND_CLASS) ? found : NULL;
}

/* A record may name a class that an edit has changed, and that only the source now describes. */
static struct entity *class_in_source(struct job *job, struct str fullname) {
    const struct module *module = index_module_above(job->index, fullname);
    if (!module || module->origin != ORIGIN_PROJECT)
        return class_in_library(job, fullname);
    job_ask(job, ASK_NAME, str_after_last(fullname, '.'));
    struct entity *found =
        module_written_path(job, entity_of_symbol(job, module->symbol),
                            str_slice(fullname, strlen(module->name) + 1, fullname.len));
    return entity_is(found, KIND_CLASS) ? found : NULL;
}

struct entity *entity_find_type_name(struct job *job, struct str fullname) {
    struct map *known = &job->inferrer->by_type_name;
    struct entity *entity = map_get(&job->classes, fullname);
    if (!entity && fullname.data && !entity_recall(job, known, fullname, &entity)) {
        /* Local classes come and go with their jobs, so a miss is not kept. */
        entity = entity_of_symbol(job, resolve_type_str(job->index, fullname));
        entity =
            entity ? entity_keep(job, known, fullname, entity) : class_in_source(job, fullname);
    }
    if (entity) {
        entity_ask(job, entity);
        *entity_recent_name(job, fullname) = (struct recent_name){fullname, entity, job->number};
    }
    return entity;
}

/* Without a cache, from the stub itself. */
static struct entity *written_builtin(struct job *job, struct str name) {
    const struct entity *builtins = module_of_library(job, STR("builtins"));
    struct entity *binding = builtins && builtins->scope && !name_is_private(name)
                                 ? scope_binding(job, builtins->scope, name)
                                 : NULL;
    return binding && !(binding->flags & BINDING_HIDDEN) ? binding_meaning(job, binding) : NULL;
}

struct entity *entity_of_builtin(struct job *job, struct str name) {
    struct entity *entity;
    if (entity_recall(job, &job->inferrer->builtins, name, &entity))
        return entity;
    const struct module *builtins = index_module(job->index, STR("builtins"));
    if (!builtins)
        return written_builtin(job, name);
    const struct symbol *symbol = index_symbol(job->index, builtins, name);
    bool is_offered = symbol && !(symbol->flags & BINDING_HIDDEN) && symbol->kind != KIND_TYPEVAR;
    return entity_keep(job, &job->inferrer->builtins, name,
                       is_offered ? entity_of_symbol(job, symbol) : NULL);
}
