/* What the header of a class that the index lacks says. */
#include "semantic/infer/derive/derive.h"

#include "semantic/infer/values/declared.h"
#include "semantic/infer/walk/walker.h"

static const struct type *tuple_of_fields(struct job *job, struct scope *body) {
    struct type *tuple = type_new(job->arena, TYPE_TUPLE);
    job_ask(job, ASK_BODY, body->node->name);
    struct entities bindings = scope_bindings(job, body);
    VEC_EACH (struct entity *, field, bindings)
        if (syntax_is((*field)->sites.items[0].statement, SYNTAX_ANNOTATED)) {
            const struct type *type = declared_type(job, *field);
            VEC_PUSH(job->arena, tuple->items, type);
        }
    return shape_bounded(tuple);
}

/* NULL for Generic and Protocol, which give parameters and no members. */
static const struct type *walk_base(struct walker *walker, const struct syntax *node,
                                    struct scope *body, struct lineage *lineage) {
    struct job *job = walker->job;
    const struct type *type = shape_expand(job, walk_annotation(walker, node));
    switch (annotation_bare_form(job, walker->scope,
                                 node->kind == SYNTAX_SUBSCRIPT ? node->child[0] : node)) {
    case SPECIAL_PROTOCOL:
        lineage->flags |= BINDING_PROTOCOL;
        /* fall through */
    case SPECIAL_GENERIC:
        annotation_variables(job, type, &lineage->parameters);
        return NULL;
    case SPECIAL_TYPED_DICT:
        lineage->flags |= BINDING_TYPED_DICT;
        return shape_instance(job, STR("typing._TypedDict"), NULL, NULL);
    case SPECIAL_NAMED_TUPLE:
        lineage->flags |= BINDING_NAMED_TUPLE;
        lineage->tuple = tuple_of_fields(job, body);
        return type;
    default:
        lineage->tuple = type->kind == TYPE_TUPLE ? type : lineage->tuple;
        return type;
    }
}

struct types derive_bases(struct job *job, struct entity *class, struct lineage *lineage) {
    struct scope *body = class_body(job, class);
    struct walker walker = walker_quiet(job, body->parent);
    struct types bases = {0};
    lineage->flags |= cstr_equal(class->fullname, "enum.Enum") ? BINDING_ENUM : 0;
    struct entities bindings = body->parent->kind == SCOPE_TYPE_PARAMETERS
                                   ? scope_bindings(job, body->parent)
                                   : (struct entities){0};
    VEC_EACH (struct entity *, parameter, bindings)
        annotation_variables(job, declared_as_type(job, *parameter), &lineage->parameters);
    SYNTAX_EACH (argument, body->node->child[CLASS_ARGUMENTS]) {
        const struct type *base =
            argument->kind == SYNTAX_KEYWORD ? NULL : walk_base(&walker, argument, body, lineage);
        if (base)
            VEC_PUSH(job->arena, bases, base);
        else if (argument->kind == SYNTAX_KEYWORD && str_equal(argument->name, STR("metaclass")))
            lineage->metaclass = class_of_type(job, walk_annotation(&walker, argument->child[0]));
    }
    VEC_EACH (const struct type *, base, bases)
        annotation_variables(job, *base, &lineage->parameters);
    return bases;
}
