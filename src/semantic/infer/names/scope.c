#include "semantic/infer/names/scope.h"

#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/names/modules.h"

void scope_bind(struct job *job, struct scope *scope, const struct bound_scope *bound) {
    scope->bound = bound;
    scope->entities = ARENA_ARRAY(job->arena, struct entity *, bound->names.count);
}

/* `bound` may be NULL. */
static struct scope *scope_new(struct job *job, struct scope like,
                               const struct bound_scope *bound) {
    struct scope *scope = ARENA_NEW(job->arena, struct scope);
    *scope = like;
    if (bound)
        scope_bind(job, scope, bound);
    return scope;
}

static struct scope *scope_within(struct job *job, enum scope_kind kind, struct scope *parent,
                                  const struct syntax *node, const struct bound_scope *bound) {
    return scope_new(job, (struct scope){kind, node, parent, parent->unit, .user = parent->user},
                     bound);
}

static const struct bound_scope nothing_bound;

struct scope *unit_scope(struct job *job, struct unit *unit) {
    const struct infer_source *source = &unit->source;
    const struct syntax *module = source->tree ? source->tree->module : NULL;
    if (!unit->scope)
        unit->scope = scope_new(
            job, (struct scope){SCOPE_MODULE, module, NULL, unit, source->module, source->module},
            module ? binder_scope(source->binder, module) : &nothing_bound);
    return unit->scope;
}

struct scope *scope_of_definition(struct job *job, struct scope *around,
                                  const struct syntax *node) {
    struct scope *scope = map_get(&job->scopes, pointer_key(&node));
    if (scope)
        return scope;
    bool is_alias = node->kind == SYNTAX_TYPE_ALIAS;
    const struct syntax *parameters = node->child[is_alias ? 0 : FUNCTION_TYPE_PARAMETERS];
    struct scope *parent = around;
    struct binder *binder = around->unit->source.binder;
    if (parameters->count || is_alias)
        parent = scope_within(job, SCOPE_TYPE_PARAMETERS, around, parameters,
                              binder_scope(binder, parameters));
    scope = scope_within(job, node->kind == SYNTAX_CLASS ? SCOPE_CLASS : SCOPE_FUNCTION, parent,
                         node, is_alias ? &nothing_bound : NULL);
    map_put(&job->scopes, job->arena, pointer_key(&scope->node), scope);
    if (is_alias) /* Only its parent is of use. */
        return scope;
    const struct entity *binding = scope_binding(job, around, node->name);
    const char *fullname = binding ? binding->fullname : NULL;
    scope->user = fullname ? fullname : around->user;
    scope->fullname = node->kind == SYNTAX_CLASS ? fullname : NULL;

    return scope;
}

struct scope *scope_of_expression(struct job *job, struct scope *around,
                                  const struct syntax *node) {
    return scope_within(job, node->kind == SYNTAX_LAMBDA ? SCOPE_FUNCTION : SCOPE_COMPREHENSION,
                        around, node,
                        binder_expression(around->unit->source.binder, job->arena, node));
}

static struct entity *find_unwritten(struct job *job, struct unit *unit, struct str name) {
    struct entity *found = module_starred(job, unit, name);
    if (!found && unit->module->symbol && str_starts_with(name, STR("__")))
        found = entity_of_symbol(job, symbol_entry(job->index, unit->module->symbol, name));
    else if (!found && module_is_implicit_name(name))
        return NULL;
    return found ? found : entity_of_builtin(job, name);
}

/* An annotation may name a class before its statement has run, but its own bases cannot. */
static bool is_forward_reference(const struct entity *entity, uint32_t offset) {
    const struct syntax *node = entity->sites.items[0].name;
    return entity->kind == KIND_CLASS &&
           (offset < node->start || offset >= node->child[CLASS_BODY]->start);
}

/* A class body or a module that reads a name before it binds it gets the one from outside. */
struct entity *scope_find(struct job *job, struct scope *scope, struct str name, uint32_t offset) {
    struct unit *unit = scope->unit;
    struct entity *later = NULL;
    bool sees_class = true, runs_now = true;
    uint64_t digest = hash_key(name);
    for (; scope; scope = scope->parent) {
        bool is_visible = scope->kind != SCOPE_CLASS || sees_class;
        if (unit != job->unit && scope->fullname)
            job_ask_key(job, ask_key_hashed(ASK_NAME, digest));
        if (is_visible && map_get_hashed(&scope_bound(job, scope)->globals, digest))
            scope = unit->scope;
        runs_now &= scope->kind != SCOPE_FUNCTION;
        struct entity *entity = is_visible ? scope_binding_hashed(job, scope, digest) : NULL;
        if (entity && !(entity->flags & BINDING_SET_ON_SELF)) {
            bool is_ordered = scope->kind == SCOPE_CLASS ||
                              (scope->kind == SCOPE_MODULE && runs_now && !unit->source.is_stub);
            /* As `from exceptiongroup import ExceptionGroup` for an older Python. */
            bool is_stand_in = scope->kind == SCOPE_MODULE && entity->kind == KIND_CROSS_REF &&
                               entity->sites.items[0].is_skipped;
            if (!is_stand_in && (!is_ordered || entity->bound_from <= offset ||
                                 is_forward_reference(entity, offset)))
                return entity;
            later = later ? later : entity;
        }
        sees_class &= scope->kind == SCOPE_TYPE_PARAMETERS;
    }
    struct entity *outer = find_unwritten(job, unit, name);
    return outer ? outer : later;
}

struct entity *scope_find_stored(struct job *job, struct scope *scope, struct str name) {
    struct entity *entity = scope_binding(job, scope, name);
    return entity ? entity : scope_find(job, scope, name, UINT32_MAX);
}

struct entity *scope_find_in_class(struct job *job, const struct entity *class, struct str name) {
    for (size_t i = 0; class && i < class->sites.count; i++) {
        const struct site *site = &class->sites.items[i];
        if (site->name->kind != SYNTAX_CLASS)
            continue;
        struct entity *binding =
            scope_binding(job, scope_of_definition(job, site->scope, site->name), name);
        if (binding)
            return binding;
    }
    return NULL;
}

const struct symbol *binding_symbol(struct job *job, const struct entity *binding) {
    struct scope *scope = binding->scope;
    if (!binding->fullname || !scope->unit->module->symbol)
        return NULL;
    const struct entity *owner =
        scope->kind == SCOPE_MODULE ? scope->unit->module : scope_class(job, scope);
    return owner->symbol ? symbol_entry(job->index, owner->symbol, binding->name) : NULL;
}

/* Whether the only statement that binds a name is of another sort than the one that mypy read. */
static bool is_outdated(const struct entity *binding, const struct symbol *symbol) {
    if (binding->sites.count > 1 || entity_is_variable(binding))
        return false;
    return (binding->kind == KIND_CROSS_REF) != (symbol->kind == KIND_CROSS_REF) ||
           (binding->kind == KIND_CLASS) != (symbol->kind == KIND_CLASS);
}

static struct entity *first_import(struct job *job, const struct entity *binding) {
    struct entity *imported = NULL;
    for (size_t i = 0; i < binding->sites.count && !imported; i++)
        if (binding->sites.items[i].name->kind == SYNTAX_ALIAS)
            imported = import_of_site(job, &binding->sites.items[i]);
    return imported;
}

/* The module that a variable is only another name for, or NULL. */
static struct entity *assigned_module(struct job *job, const struct entity *variable) {
    if (variable->sites.count > 1)
        return NULL;
    struct entity *named = derive_named(job, variable->scope, site_value(variable->sites.items));
    return entity_is(named, KIND_MODULE) ? named : NULL;
}

/* The file may have changed since mypy read it. So the text decides what it can, and the index
 * which of several statements counts. */
static struct entity *find_meaning(struct job *job, struct entity *binding) {
    struct entity *found = binding->sites.count == 1 ? first_import(job, binding) : NULL;
    const struct symbol *symbol = found ? NULL : binding_symbol(job, binding);
    if (symbol && !is_outdated(binding, symbol))
        found = entity_of_symbol(job, symbol);
    if (found)
        entity_ask(job, found);
    if (!found && binding->kind == KIND_CROSS_REF)
        return first_import(job, binding);
    if (!found && binding->kind == KIND_VARIABLE)
        found = assigned_module(job, binding);
    return found ? found : binding;
}

struct entity *binding_find_meaning(struct job *job, struct entity *binding) {
    if (job_descend(job)) {
        binding->has_meaning = true; /* which ends a loop of imports */
        binding->meaning = find_meaning(job, binding);
        job_ascend(job);
    }
    return binding->meaning;
}

struct entity *scope_class(struct job *job, struct scope *body) {
    if (body->class)
        return body->class;
    struct scope *around = scope_around(body);
    const struct syntax *node = body->node;
    struct entity *binding = scope_binding(job, around, node->name);
    struct entity *class = binding_meaning(job, binding);
    bool is_this =
        entity_is(class, KIND_CLASS) && (class->symbol ? cstr_equal(class->fullname, body->fullname)
                                                       : class->sites.items[0].name == node);
    if (!is_this) {
        /* The name has gone to another statement. */
        class = ARENA_NEW(job->arena, struct entity);
        *class = (struct entity){KIND_CLASS,         .flags = definition_flags(node),
                                 .name = node->name, .fullname = body->fullname,
                                 .scope = around,    .origin = body->unit->source.origin};
        class->has_meaning = true;
        class->meaning = class;
        VEC_PUSH(job->arena, class->sites, (struct site){node, node, around});
    }
    return body->class = class;
}

struct scope *scope_method(struct scope *scope) {
    for (; scope->parent; scope = scope->parent)
        if (scope->node->kind == SYNTAX_FUNCTION && scope_around(scope)->kind == SCOPE_CLASS)
            return scope;
    return NULL;
}
