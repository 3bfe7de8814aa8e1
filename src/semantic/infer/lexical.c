#include "semantic/infer/lexical.h"

#include "semantic/infer/names/modules.h"
#include "semantic/infer/names/scope.h"

struct lister {
    struct job *job;
    struct str first, second;
    struct lexical_names names;
};

static void add(struct lister *lister, struct scope *scope, const struct syntax *node,
                bool is_stored, const struct syntax *alias) {
    struct job *job = lister->job;
    if (!str_equal(node->name, lister->first) && !str_equal(node->name, lister->second))
        return;
    const struct entity *entity = is_stored ? scope_find_stored(job, scope, node->name)
                                            : scope_find(job, scope, node->name, node->start);
    struct lexical_name name = {node, alias};
    if (entity && entity->sites.count && entity->scope && entity->scope->unit == job->unit)
        name = (struct lexical_name){node, alias, entity, entity->scope->node, !entity->fullname};
    VEC_PUSH(job->arena, lister->names, name);
}

static void visit(struct lister *lister, struct scope *scope, const struct syntax *node);

static void visit_parameters(struct lister *lister, const struct syntax *parameters,
                             struct scope *inner, struct scope *of_annotations,
                             struct scope *of_defaults) {
    SYNTAX_EACH (parameter, parameters) {
        add(lister, inner, parameter, true, NULL);
        visit(lister, of_annotations, parameter->child[PARAMETER_ANNOTATION]);
        visit(lister, of_defaults, parameter->child[PARAMETER_DEFAULT]);
    }
}

static void visit_definition(struct lister *lister, struct scope *scope,
                             const struct syntax *node) {
    struct scope *inner = scope_of_definition(lister->job, scope, node), *header = inner->parent;
    bool is_alias = node->kind == SYNTAX_TYPE_ALIAS;
    add(lister, scope, node, true, NULL);
    visit_parameters(lister, node->child[is_alias ? 0 : FUNCTION_TYPE_PARAMETERS], header, header,
                     header);
    if (!is_alias)
        visit(lister, scope, node->child[FUNCTION_DECORATORS]);
    if (node->kind == SYNTAX_FUNCTION) {
        visit_parameters(lister, node->child[FUNCTION_PARAMETERS], inner, header, scope);
        visit(lister, header, node->child[FUNCTION_RESULT]);
    } else if (node->kind == SYNTAX_CLASS) {
        visit(lister, header, node->child[CLASS_ARGUMENTS]);
    }
    visit(lister, is_alias ? header : inner, syntax_last(node));
}

static void visit_comprehension(struct lister *lister, struct scope *scope,
                                const struct syntax *node) {
    struct scope *inner = scope_of_expression(lister->job, scope, node);
    visit(lister, inner, node->child[0]);
    SYNTAX_EACH_FROM (clause, node, 1)
        SYNTAX_EACH (part, clause) /* The first iterable is read outside. */
            visit(lister, part == node->child[1]->child[1] ? scope : inner, part);
}

static void visit(struct lister *lister, struct scope *scope, const struct syntax *node) {
    if (!node)
        return;
    switch (node->kind) {
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
    case SYNTAX_TYPE_ALIAS:
        visit_definition(lister, scope, node);
        return;
    case SYNTAX_LAMBDA: {
        struct scope *inner = scope_of_expression(lister->job, scope, node);
        visit_parameters(lister, node->child[0], inner, scope, scope);
        visit(lister, inner, node->child[1]);
        return;
    }
    case SYNTAX_GENERATOR:
    case SYNTAX_LIST_COMPREHENSION:
    case SYNTAX_SET_COMPREHENSION:
    case SYNTAX_DICT_COMPREHENSION:
        visit_comprehension(lister, scope, node);
        return;
    case SYNTAX_ALIAS:
        add(lister, scope, alias_bound_word(node), true, node);
        return;
    case SYNTAX_GLOBAL:
    case SYNTAX_NONLOCAL:
        SYNTAX_EACH (word, node)
            add(lister, scope, word, true, NULL);
        return;
    case SYNTAX_NAME:
        add(lister, scope, node, node->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED), NULL);
        return;
    case SYNTAX_HANDLER:
    case SYNTAX_PATTERN_AS:
    case SYNTAX_PATTERN_STAR:
        add(lister, scope, node, true, NULL);
        break;
    default:
        break;
    }
    SYNTAX_EACH (child, node)
        visit(lister, scope, child);
}

struct lexical_names lexical_names(struct inferrer *inferrer, struct arena *arena,
                                   const struct infer_source *source, struct str first,
                                   struct str second) {
    struct job job;
    job_begin(&job, inferrer, arena, source);
    struct lister lister = {&job, first, second};
    visit(&lister, unit_scope(&job, job.unit), source->tree->module);
    return lister.names;
}
