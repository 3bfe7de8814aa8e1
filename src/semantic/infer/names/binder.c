#include "semantic/infer/names/binder.h"

#include "python/names.h"
#include "semantic/infer/names/decorators.h"

struct binder {
    struct job *job;
    struct scope *scope;
    const struct syntax *statement;
    const struct syntax *method; /* while only assignments on its `self` are looked for */
    bool is_skipped;             /* mypy does not read this branch */
};

enum truth binder_judge(const struct job *job, const struct syntax *test) {
    return condition_judge(test, (struct condition_setting){CONDITION_FOR_MYPY,
                                                            job->index->folder.python_version,
                                                            job->platform});
}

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

static struct entity *entity_in(struct job *job, struct scope *scope, struct str name) {
    struct entity *entity = map_get(&scope->names, name);
    if (entity)
        return entity;
    entity = ARENA_NEW(job->arena, struct entity);
    entity->name = name;
    entity->scope = scope;
    entity->origin = scope->unit->source.origin;
    entity->bound_from = UINT32_MAX;
    entity->sites.items = ARENA_NEW(job->arena, struct site); /* Most have no second. */
    entity->sites.capacity = 1;
    if (scope->fullname)
        entity->fullname = name_join(job->arena, str_from(scope->fullname), name).data;
    map_put(&scope->names, job->arena, name, entity);
    VEC_PUSH(job->arena, scope->bindings, entity);
    return entity;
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

static void bind(struct binder *binder, struct str name, const struct syntax *node) {
    struct scope *scope = binder->scope;
    if (!name.len || (binder->method && node->kind != SYNTAX_ATTRIBUTE) ||
        map_get(&scope->globals, name) || map_get(&scope->nonlocals, name))
        return;
    struct entity *entity = entity_in(binder->job, scope, name);
    struct site site = {node, binder->statement, scope, binder->method, binder->is_skipped};
    VEC_PUSH(binder->job->arena, entity->sites, site);
    if (entity->sites.count == 1 || (entity->sites.items[0].is_skipped && !site.is_skipped)) {
        entity->sites.items[entity->sites.count - 1] = entity->sites.items[0];
        entity->sites.items[0] = site;

        describe(entity, &site);
    }
    uint32_t start = start_of_value(&site);
    entity->bound_from = start < entity->bound_from ? start : entity->bound_from;
    entity->last_bound = node->start;
}

static const struct syntax *receiver_of(const struct syntax *method) {
    const struct syntax *parameters = method->child[FUNCTION_PARAMETERS];
    bool has_one = parameters->count && !definition_has_decorator(method, STR("staticmethod")) &&
                   syntax_parameter_kind(parameters->child[0]) <= PARAMETER_POSITIONAL;
    return has_one ? parameters->child[0] : NULL;
}

static void bind_target(struct binder *binder, const struct syntax *target) {
    switch (target->kind) {
    case SYNTAX_NAME:
        bind(binder, target->name, target);
        break;
    case SYNTAX_ATTRIBUTE:
        if (binder->method && binder->statement->kind != SYNTAX_AUGMENTED &&
            !(target->flags & SYNTAX_IS_DELETED) &&
            syntax_is_name(target->child[0], receiver_of(binder->method)->name))
            bind(binder, target->name, target);
        break;
    case SYNTAX_TUPLE:
    case SYNTAX_LIST:
    case SYNTAX_STARRED:
        SYNTAX_EACH (item, target)
            bind_target(binder, item);
        break;
    default:
        break;
    }
}

static void bind_within(struct binder *binder, const struct syntax *node);

static void bind_branches(struct binder *binder, const struct syntax *statement) {
    bool was_skipped = binder->is_skipped, is_decided = false;
    SYNTAX_EACH (branch, statement) {
        const struct syntax *test = branch->child[BRANCH_TEST];
        enum truth truth = test ? binder_judge(binder->job, test) : TRUTH_OPEN;
        binder->is_skipped = was_skipped || is_decided || truth == TRUTH_FALSE;
        binder->statement = statement;
        bind_within(binder, branch);
        is_decided |= truth == TRUTH_TRUE;
    }
    binder->is_skipped = was_skipped;
}

static void bind_imports(struct binder *binder, const struct syntax *statement) {
    bool is_from = statement->kind == SYNTAX_IMPORT_FROM;
    if (is_from && statement->count == 1 && !binder->method)
        VEC_PUSH(binder->job->arena, binder->scope->stars, statement);
    SYNTAX_EACH_FROM (alias, statement, is_from)
        bind(binder, alias_bound_word(alias)->name, alias);
}

static void declare_outer(struct binder *binder, const struct syntax *statement) {
    struct scope *scope = binder->scope;
    if (binder->method || scope->kind == SCOPE_MODULE)
        return;
    SYNTAX_EACH (word, statement)
        map_add(statement->kind == SYNTAX_GLOBAL ? &scope->globals : &scope->nonlocals,
                binder->job->arena, word->name);
}

static void bind_node(struct binder *binder, const struct syntax *node) {
    if (node->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED)) {
        bind_target(binder, node);
        return;
    }
    if (node->kind >= SYNTAX_FUNCTION && node->kind <= SYNTAX_CONTINUE)
        binder->statement = node;
    switch (node->kind) {
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
    case SYNTAX_TYPE_ALIAS:
        bind(binder, node->name, node);
        if (node->kind == SYNTAX_FUNCTION && (binder->method || binder->scope->unit->has_walrus))
            bind_within(binder, node->child[binder->method ? FUNCTION_BODY : FUNCTION_PARAMETERS]);
        break;
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_FROM:
        bind_imports(binder, node);
        break;
    case SYNTAX_GLOBAL:
    case SYNTAX_NONLOCAL:
        declare_outer(binder, node);
        break;
    case SYNTAX_IF:
        bind_branches(binder, node);
        break;
    case SYNTAX_HANDLER:
    case SYNTAX_PATTERN_AS:
    case SYNTAX_PATTERN_STAR:
        binder->statement = NULL;
        bind(binder, node->name, node);
        bind_within(binder, node);
        break;
    case SYNTAX_WALRUS:
        bind(binder, node->child[0]->name, node->child[0]);
        bind_node(binder, node->child[1]);
        break;
    case SYNTAX_CLAUSE: /* Its target is the comprehension's. */
        SYNTAX_EACH_FROM (part, node, 1)
            bind_node(binder, part);
        break;
    case SYNTAX_LAMBDA:
        break;
    default:
        bind_within(binder, node);
    }
}

static void bind_within(struct binder *binder, const struct syntax *node) {
    bool enters_expressions = binder->scope->unit->has_walrus && !binder->method;
    SYNTAX_EACH (child, node) {
        bool is_expression = child->kind >= SYNTAX_NAME && child->kind <= SYNTAX_PREVIOUS;
        if (!is_expression || enters_expressions ||
            child->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED))
            bind_node(binder, child);
    }
}

static void bind_on_self(struct binder *binder) {
    for (size_t i = 0, count = binder->scope->bindings.count; i < count; i++) {
        const struct entity *member = binder->scope->bindings.items[i];
        for (size_t k = 0; k < member->sites.count; k++) {
            binder->method = member->sites.items[k].name;
            binder->is_skipped = member->sites.items[k].is_skipped;
            if (binder->method->kind == SYNTAX_FUNCTION &&
                binder->method->flags & SYNTAX_SETS_ATTRIBUTE && receiver_of(binder->method))
                bind_within(binder, binder->method->child[FUNCTION_BODY]);
        }
    }
}

static void bind_each(struct binder *binder, const struct syntax *parameters) {
    SYNTAX_EACH (parameter, parameters)
        bind(binder, parameter->name, parameter);
}

void binder_fill(struct job *job, struct scope *scope) {
    struct binder binder = {job, scope};
    const struct syntax *node = scope->node;
    switch (scope->kind) {
    case SCOPE_MODULE:
        bind_within(&binder, node);
        break;
    case SCOPE_CLASS:
        bind_within(&binder, node->child[CLASS_BODY]);
        bind_on_self(&binder);
        break;
    case SCOPE_FUNCTION:
        bind_each(&binder, node->child[node->kind == SYNTAX_LAMBDA ? 0 : FUNCTION_PARAMETERS]);
        bind_node(&binder, syntax_last(node));
        break;
    case SCOPE_COMPREHENSION:
        SYNTAX_EACH_FROM (clause, node, 1)
            bind_target(&binder, clause->child[0]);
        break;
    case SCOPE_TYPE_PARAMETERS:
        bind_each(&binder, node);
    }
}
