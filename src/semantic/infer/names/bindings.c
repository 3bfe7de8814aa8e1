/* Makes the entities for the names that a scope binds, as they are asked for. */
#include "semantic/infer/names/scope.h"

#include "python/names.h"
#include "semantic/infer/names/decorators.h"

static void describe(struct entity *entity, const struct site *site) {
    const struct infer_source *source = &entity->scope->unit->source;
    bool is_member = entity->scope->kind == SCOPE_CLASS;
    entity->flags = 0;
    switch (site->name->kind) {
    case SYNTAX_ALIAS:
        entity->kind = KIND_CROSS_REF;
        entity->flags = source->is_stub && !site->name->child[1] ? BINDING_HIDDEN : 0;
        break;
    case SYNTAX_CLASS:
        entity->kind = KIND_CLASS;
        entity->flags = definition_flags(site->name);
        break;
    case SYNTAX_FUNCTION:
        entity->kind = is_member ? definition_method_kind(site->name) : KIND_FUNCTION;
        entity->flags = definition_flags(site->name);
        break;
    case SYNTAX_TYPE_ALIAS:
        entity->kind = KIND_ALIAS;
        break;
    case SYNTAX_TYPE_PARAMETER:
        entity->kind = KIND_TYPEVAR;
        break;
    default:
        entity->kind = is_member ? KIND_ATTRIBUTE : KIND_VARIABLE;
        if (site->method)
            entity->flags = BINDING_SET_ON_SELF;
        else if (is_member && !syntax_is(site->statement, SYNTAX_ANNOTATED))
            entity->flags = BINDING_HAS_VALUE | BINDING_INFERRED;
    }
    if (source->origin == ORIGIN_PROJECT || entity->scope->kind != SCOPE_MODULE ||
        entity->kind == KIND_CROSS_REF)
        return;
    entity->special = special_of(source->module, entity->name);
    if (special_alias(source->module, entity->name))
        entity->kind = KIND_ALIAS;
}

/* The offset from which a site has given its name a value. */
static uint32_t start_of_value(const struct site *site) {
    const struct syntax *statement = site->statement;
    if (!statement)
        return site->name->start;
    if (site->method || (statement->kind == SYNTAX_ANNOTATED && !syntax_last(statement)))
        return UINT32_MAX;
    bool ends_first = statement == site->name || statement->kind == SYNTAX_ASSIGN ||
                      statement->kind == SYNTAX_ANNOTATED;
    return ends_first ? statement->end : site->name->start;
}

static void add_site(struct entity *entity, const struct bound_site *bound) {
    /* Like a parameter, a capture gets its value from no statement of its own. */
    bool is_capture =
        syntax_is(bound->statement, SYNTAX_HANDLER) || syntax_is(bound->statement, SYNTAX_CASE);
    struct site site = {bound->name, is_capture ? NULL : bound->statement, entity->scope,
                        bound->method, bound->reach.is_skipped};
    struct site *sites = entity->sites.items;
    bool goes_first = entity->sites.count && sites[0].is_skipped && !site.is_skipped;
    sites[entity->sites.count++] = goes_first ? sites[0] : site;
    if (goes_first)
        sites[0] = site;
    uint32_t start = start_of_value(&site);
    entity->bound_from = start < entity->bound_from ? start : entity->bound_from;
    entity->last_bound = site.name->start;
}

static struct entity *entity_for(struct job *job, struct scope *scope,
                                 const struct bound_name *bound) {
    struct entity **entity = &scope->entities[bound->number];
    if (*entity)
        return *entity;
    *entity = ARENA_NEW(job->arena, struct entity);
    (*entity)->name = bound->name;
    (*entity)->scope = scope;
    (*entity)->origin = scope->unit->source.origin;
    (*entity)->bound_from = UINT32_MAX;
    if (scope->fullname)
        (*entity)->fullname = name_join(job->arena, str_from(scope->fullname), bound->name).data;
    (*entity)->sites.capacity = bound->sites.count;
    (*entity)->sites.items = ARENA_ARRAY(job->arena, struct site, bound->sites.count);
    VEC_EACH (const struct bound_site, site, bound->sites)
        add_site(*entity, site);
    describe(*entity, (*entity)->sites.items);
    return *entity;
}

struct entity *scope_binding_hashed(struct job *job, struct scope *scope, uint64_t digest) {
    const struct bound_name *bound = map_get_hashed(&scope_bound(job, scope)->by_name, digest);
    return bound ? entity_for(job, scope, bound) : NULL;
}

struct entities scope_bindings(struct job *job, struct scope *scope) {
    const struct bound_scope *all = scope_bound(job, scope);
    VEC_EACH (struct bound_name *const, bound, all->names)
        entity_for(job, scope, *bound);
    return (struct entities){scope->entities, all->names.count, all->names.count};
}
