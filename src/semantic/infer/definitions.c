#include "semantic/infer/definitions.h"

#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/walk/walker.h"

static void describe_class(struct job *job, struct entity *class,
                           struct source_definition *definition) {
    const struct lineage *lineage = class_lineage(job, class);
    definition->flags |= lineage->flags;
    definition->metaclass = lineage->metaclass ? lineage->metaclass->fullname : NULL;
    VEC_EACH (const struct type *, base, lineage->bases) {
        const char *fullname = class_of_type(job, *base)->fullname;
        if (fullname)
            VEC_PUSH(job->arena, definition->bases, fullname);
    }
    VEC_EACH (struct entity *, ancestor, lineage->mro)
        if ((*ancestor)->fullname)
            VEC_PUSH(job->arena, definition->mro, (*ancestor)->fullname);
}

/* As for mypy, a module's variable that is assigned a type once is an alias. */
static void describe_variable(struct job *job, struct entity *variable,
                              struct source_definition *definition) {
    const struct syntax *statement = variable->sites.items[0].statement;
    if (variable->sites.count > 1 || !statement || statement->kind != SYNTAX_ASSIGN)
        return;
    enum syntax_kind value = syntax_last(statement)->kind;
    if (value == SYNTAX_CALL && declared_as_type(job, variable)->kind == TYPE_VARIABLE) {
        definition->kind = KIND_TYPEVAR;
    } else if (value != SYNTAX_CALL && declared_type(job, variable)->kind == TYPE_CLASS) {
        const struct type *type = declared_as_type(job, variable);
        const struct entity *class = type->items.count ? NULL : class_of_type(job, type);
        definition->kind = type->kind == TYPE_ANY ? KIND_VARIABLE : KIND_ALIAS;
        definition->target = class ? class->fullname : NULL;
    }
}

static const struct type *written_type(struct job *job, struct entity *binding) {
    const struct site *site = binding->sites.items;
    if (site->name->kind != SYNTAX_FUNCTION)
        return syntax_is(site->statement, SYNTAX_ANNOTATED) ? declared_type(job, binding) : NULL;
    struct scope *scope = scope_of_definition(job, site->scope, site->name);
    struct walker walker = walker_quiet(job, scope->parent);
    struct type *signature = walk_signature(&walker, scope);
    if (binding->kind == KIND_PROPERTY)
        return signature->inner;
    if (signature->inner)
        signature->inner = derive_as_called(job, site->name, signature->inner);
    return signature;
}

static void add(struct job *job, struct entity *binding, const char *qualname) {
    const struct site *site = binding->sites.items;
    const struct syntax *statement = site->statement ? site->statement : site->name;
    bool is_simple = statement->kind <= SYNTAX_AUGMENTED;
    struct source_definition definition = {qualname, binding->kind,
                                           binding->flags | BINDING_EXPORTED,
                                           is_simple ? statement->line : site->name->line,
                                           is_simple ? statement->end_line : site->name->line};
    definition.flags |= name_is_private(binding->name) ? 0 : BINDING_PUBLIC;
    if (binding->kind == KIND_CROSS_REF) {
        const struct entity *target = binding_meaning(job, binding);
        if (!target)
            return;
        definition.target = target->fullname;
    } else if (binding->kind == KIND_CLASS) {
        describe_class(job, binding, &definition);
    } else if (binding->kind == KIND_ALIAS) {
        definition.target = entity_is_standard(binding)
                                ? special_alias(job->unit->source.module, binding->name)
                                : NULL;
    } else if (binding->kind == KIND_VARIABLE) {
        describe_variable(job, binding, &definition);
    } else if (entity_is_function(binding)) {
        definition.parameters = site->name->child[FUNCTION_PARAMETERS];
    }
    definition.type = binding->kind == KIND_ALIAS ? NULL : written_type(job, binding);
    VEC_PUSH(job->arena, job->result.definitions, definition);
}

static bool is_inherited(struct job *job, struct scope *body, const struct entity *binding) {
    return binding->flags & BINDING_SET_ON_SELF &&
           class_find(job, scope_class(job, body), binding->name).entity != binding;
}

static void list_scope(struct job *job, struct scope *scope, struct map *listed) {
    size_t module_len = strlen(job->unit->source.module);
    struct entities bindings = scope_bindings(job, scope);
    VEC_EACH (struct entity *, each, bindings) {
        struct entity *binding = *each;
        const char *qualname = binding->fullname + module_len + 1;
        const struct symbol *module = job->unit->module->symbol;
        if (!(module && index_symbol(job->index, module->module, str_from(qualname))) &&
            !is_inherited(job, scope, binding) && map_add(listed, job->arena, str_from(qualname)))
            add(job, binding, qualname);
        for (size_t i = 0; binding->kind == KIND_CLASS && i < binding->sites.count; i++)
            if (binding->sites.items[i].name->kind == SYNTAX_CLASS)
                list_scope(job, scope_of_definition(job, scope, binding->sites.items[i].name),
                           listed);
    }
}

void definitions_list(struct job *job) {
    struct scope *module = unit_scope(job, job->unit);
    if (!job->unit->module->symbol)
        VEC_RESERVE(job->arena, job->result.definitions, module->bound->names.count);
    list_scope(job, module, &(struct map){0});
}
