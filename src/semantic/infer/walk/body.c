/* The start and the end of a body: its signature, its parameters, and what it returns. */
#include "semantic/infer/walk/walker.h"

#include "semantic/frameworks/traits.h"
#include "semantic/infer/derive/fixtures.h"
#include "semantic/infer/derive/parameters.h"
#include "semantic/infer/names/decorators.h"
#include "semantic/infer/occurrences.h"
#include "semantic/infer/values/declared.h"

/* The comment `# type: (int) -> str` after a header. */
static const struct syntax *signature_comment(struct walker *walker, const struct syntax *node) {
    const struct syntax *body = node->child[FUNCTION_BODY];
    uint32_t last = body->count ? body->child[0]->line : node->end_line;
    for (uint32_t line = node->line;
         line < last && walker->scope->unit->source.tree->type_comments.count; line++) {
        const struct syntax *comment = walker_type_comment(walker, line, line);
        if (syntax_is(comment, SYNTAX_SIGNATURE))
            return comment;
    }
    return NULL;
}

/* A signature comment may leave `self` out. */
static const struct syntax *annotation_of(struct walker *walker, const struct syntax *parameters,
                                          size_t position, const struct syntax *comment) {
    const struct syntax *parameter = parameters->child[position];
    if (parameter->child[PARAMETER_ANNOTATION])
        return parameter->child[PARAMETER_ANNOTATION];
    const struct syntax *listed = comment ? comment->child[0] : NULL;
    size_t from_end = parameters->count - position;
    if (listed && from_end <= listed->count && listed->child[0]->kind != SYNTAX_ELLIPSIS) {
        const struct syntax *type = listed->child[listed->count - from_end];
        bool has_stars = type->kind == SYNTAX_STARRED || type->kind == SYNTAX_DOUBLE_STARRED;
        return has_stars ? type->child[0] : type;
    }
    bool ends_line = from_end == 1 || parameters->child[position + 1]->line > parameter->end_line;
    const struct syntax *own =
        ends_line ? walker_type_comment(walker, parameter->end_line, parameter->end_line) : NULL;
    return syntax_is(own, SYNTAX_SIGNATURE) ? NULL : own;
}

struct type *walk_signature(struct walker *walker, struct scope *function) {
    struct job *job = walker->job;
    const struct syntax *node = function->node, *parameters = node->child[FUNCTION_PARAMETERS];
    const struct syntax *comment = signature_comment(walker, node);
    struct type *callable = type_new(job->arena, TYPE_CALLABLE);
    for (size_t i = 0; i < parameters->count; i++) {
        const struct syntax *parameter = parameters->child[i];
        const struct syntax *annotation = annotation_of(walker, parameters, i, comment);
        struct type_field field = {
            parameter->name, annotation ? walk_annotation(walker, annotation) : NULL,
            syntax_parameter_kind(parameter), parameter->child[PARAMETER_DEFAULT]};
        VEC_PUSH(job->arena, callable->fields, field);
    }
    const struct syntax *result = node->child[FUNCTION_RESULT];
    result = !result && comment ? comment->child[1] : result;
    callable->inner = result ? walk_annotation(walker, result) : NULL;
    return callable;
}

/* The type of `self` or `cls`, or NULL if the function has neither. */
static const struct type *receiver_type(struct job *job, struct scope *function) {
    struct scope *around = scope_around(function);
    unsigned flags = definition_flags(function->node);
    bool is_new = str_equal(function->node->name, STR("__new__"));
    if (around->kind != SCOPE_CLASS || (flags & BINDING_STATIC && !is_new))
        return NULL;
    struct entity *class = scope_class(job, around);
    const struct lineage *lineage = class_lineage(job, class);
    struct substitution bounded = {0};
    VEC_EACH (const struct type_parameter, parameter, lineage->parameters)
        VEC_PUSH(job->arena, bounded,
                 (struct substitute){parameter->name, shape_variable(job->arena, parameter)});
    const struct type *self =
        shape_make_rigid(job, shape_substitute(job, lineage->instance, bounded));
    /* The index also knows of decorators that are `classmethod` by another name. */
    const struct entity *method =
        binding_meaning(job, scope_binding(job, around, function->node->name));
    flags |= method ? method->flags : 0;
    return flags & BINDING_CLASS_METHOD || is_new ? type_wrapping(job->arena, TYPE_CLASS, self)
                                                  : self;
}

static bool says_nothing(const struct type *receiver) {
    const struct type *instance = receiver->kind == TYPE_CLASS ? receiver->inner : receiver;
    return instance->kind == TYPE_VARIABLE && !instance->inner;
}

static const struct type *parameter_type(struct job *job, const struct type_field *parameter) {
    const struct type *type = parameter->type ? shape_make_rigid(job, parameter->type) : &type_any;
    bool is_unpacked = type->kind == TYPE_UNPACK;
    if (parameter->kind == PARAMETER_VAR_POSITIONAL)
        return shape_instance(job, STR("builtins.tuple"), is_unpacked ? &type_any : type, NULL);
    if (parameter->kind == PARAMETER_VAR_KEYWORD)
        return is_unpacked ? type->inner
                           : shape_instance(job, STR("builtins.dict"), &shape_str, type);
    return type;
}

/* For a PARAMETER that pytest gives a fixture's value. */
static const struct type *enter_fixture(struct walker *walker, struct scope *function,
                                        const struct syntax *node, bool needs_type) {
    struct job *job = walker->job;
    struct entity *fixture = fixture_named(job, function, node->name);
    if (fixture) {
        record(walker, node, (struct name_use){USE_READ}, fixture);
        return needs_type ? fixture_type(job, fixture) : NULL;
    }
    return trait_matches(TRAIT_PATH_FIXTURE, arena_cstr(job->arena, node->name))
               ? shape_instance(job, STR("pathlib.Path"), NULL, NULL)
               : &type_any;
}

/* `written` has what the annotations say. */
static void enter_parameters(struct walker *walker, struct scope *function,
                             struct type_fields written) {
    struct job *job = walker->job;
    struct callers callers = {0};
    bool has_callers = false;
    for (size_t i = 0; i < written.count; i++) {
        const struct syntax *node = function->node->child[FUNCTION_PARAMETERS]->child[i];
        const struct type_field *field = &written.items[i];
        bool may_be_receiver = !i && field->kind <= PARAMETER_POSITIONAL &&
                               (!field->type || says_nothing(field->type));
        const struct type *receiver = may_be_receiver ? receiver_type(job, function) : NULL;
        const struct type *type = receiver ? receiver : parameter_type(job, field);
        bool is_declared = receiver || field->type;
        if (!receiver && fixture_is_asked(job, function, node)) {
            const struct type *given = enter_fixture(walker, function, node, !is_declared);
            type = is_declared ? type : given;
        } else if (!is_declared && type == &type_any) {
            callers = has_callers ? callers : parameters_callers(job, function);
            has_callers = true;
            type = parameters_given(job, function, callers, i);
        }
        struct entity *variable = scope_binding(job, function, field->name);
        if (variable && is_declared)
            variable->type = type;
        walker_start_with(walker, variable, object_of(type));
    }
}

static void enter_function(struct walker *walker, struct scope *scope) {
    struct job *job = walker->job;
    walker->scope = scope->parent;
    const struct type *signature = walk_signature(walker, scope);
    VEC_EACH (const struct capture, captured, scope->captures)
        walker_start_with(walker, captured->variable, captured->object);
    enter_parameters(walker, scope, signature->fields);
    walker->scope = scope;
    walker->result = signature->inner ? shape_make_rigid(job, signature->inner) : NULL;
    if (walker->result && scope->node->flags & SYNTAX_IS_GENERATOR) {
        bool is_async = scope->node->flags & SYNTAX_IS_ASYNC;
        walker->sent =
            shape_argument(job, shape_expand(job, walker->result),
                           is_async ? STR("typing.AsyncGenerator") : STR("typing.Generator"), 1);
    }
}

static const struct type *result_of(const struct walker *walker, const struct syntax *function) {
    struct job *job = walker->job;
    bool is_async = function->flags & SYNTAX_IS_ASYNC;
    if (function->flags & SYNTAX_IS_GENERATOR)
        return shape_instance(job,
                              is_async ? STR("typing.AsyncGenerator") : STR("typing.Generator"),
                              walker->yields ? walker->yields : &type_any, NULL);
    return walker->returns
               ? shape_unite(job, walker->returns, walker->flow.is_dead ? NULL : &type_none)
               : &type_any;
}

void walk_body(struct job *job, struct scope *scope) {
    if (scope->is_entered)
        return;
    scope->is_entered = true;
    struct walker walker = walker_quiet(job, scope);
    walker.body = scope;
    walker.is_quiet = scope->unit != job->unit;
    walker.occurrences = job->spare;
    job->spare = (struct occurrences){0};
    map_reserve(&walker.flow.roots, job->arena, scope_bound(job, scope)->names.count);
    if (scope->kind == SCOPE_MODULE) {
        walk_block(&walker, scope->node);
    } else {
        if (walker.is_quiet)
            job_ask(job, ASK_BODY, scope->node->name);
        enter_function(&walker, scope);
        walk_block(&walker, scope->node->child[FUNCTION_BODY]);
        scope->result = result_of(&walker, scope->node);
    }
    occurrences_keep(job, walker.occurrences);
}
