/* Instances of the project's classes that get where their own type no longer says what is called
 * on them. */
#include "semantic/infer/walk/walker.h"

#include "python/names.h"
#include "semantic/infer/derive/parameters.h"
#include "semantic/infer/values/declared.h"
#include "semantic/infer/values/solver.h"
#include "semantic/symbols/members.h"

enum { DEEPEST = 3 }; /* levels of containers and callables around an instance */

struct passage {
    struct job *job;
    uint32_t line;
    enum { BY_MISFIT, BY_ANY_TOO, BY_CAST } way;
    bool is_to_stranger; /* who may call any method, not only one that the index knows of */
};

static bool is_own(const struct entity *class) {
    return class && class->fullname && entity_is_the_projects(class);
}

/* A stub has a protocol without members where each of them may be left out. */
static bool says_nothing(struct job *job, const struct type *wanted) {
    const struct entity *class = class_of_type(job, wanted);
    if (!class || !class->symbol || !(class->flags & BINDING_PROTOCOL))
        return wanted->kind == TYPE_ANY;
    return !members_with_inherited(job->index, class->symbol).count;
}

/* A subclass that is wanted is taken to be what the value really is. */
static bool fits(const struct passage *passage, struct entity *class, const struct type *wanted) {
    struct job *job = passage->job;
    if (says_nothing(job, wanted))
        return passage->way == BY_MISFIT;
    struct entity *other = wanted->kind == TYPE_CLASS ? entity_of_builtin(job, STR("type"))
                                                      : class_of_type(job, wanted);
    if (!other)
        return wanted->kind != TYPE_NONE;
    if (other->flags & BINDING_PROTOCOL && passage->way != BY_CAST)
        return solver_fit(&(struct solver){job}, class_bare_type(job, other),
                          class_bare_type(job, class)) != VERDICT_NO;
    return class_inherits(job, class, other) || class_inherits(job, other, class);
}

static void note(const struct passage *passage, const struct entity *class,
                 const struct type *wanted) {
    struct job *job = passage->job;
    VEC_PUSH(job->arena, job->escapes,
             (struct mention){passage->is_to_stranger ? MENTION_HANDED : MENTION_DISGUISED,
                              str_from(class->fullname), passage->line});
    /* It may get the calls of whatever it is taken for. */
    EACH_OPTION (option, wanted) {
        const struct entity *other = class_of_type(job, option);
        if (other && other->fullname && other != class &&
            (passage->way == BY_CAST || !entity_is_standard(other) ||
             cstr_starts_with(other->fullname, "typing.")))
            VEC_PUSH(job->arena, job->result.ambiguities,
                     (struct ambiguity){class->fullname, other->fullname});
    }
}

/* A library takes a dataclass or a model for its fields, and knows any other by its base. */
static bool is_plain(struct job *job, struct entity *class) {
    const struct lineage *lineage = class_lineage(job, class);
    VEC_EACH (struct entity *, ancestor, lineage->mro)
        if ((*ancestor)->origin == ORIGIN_THIRD_PARTY)
            return false;
    return !((lineage->flags | class->flags) & BINDING_DATACLASS);
}

static void pass_class(const struct passage *passage, struct entity *class,
                       const struct type *wanted) {
    EACH_OPTION (option, wanted)
        if (fits(passage, class, option))
            return;
    struct passage taken = *passage;
    taken.is_to_stranger = passage->is_to_stranger && is_plain(passage->job, class);
    note(&taken, class, wanted);
}

/* Spares most arguments all further work. */
static bool may_hold_own(struct job *job, const struct type *type) {
    return type && (type->items.count || type->inner || is_own(class_of_type(job, type)));
}

/* What the classes and functions that a type allows give when they are called, or NULL. */
static const struct type *made_by(struct job *job, const struct type *wanted) {
    const struct type *made = NULL;
    EACH_OPTION (option, wanted)
        if (option->kind == TYPE_ANY || option->kind == TYPE_CLASS || option->kind == TYPE_CALLABLE)
            made = shape_unite(job, made, option->kind == TYPE_ANY ? option : option->inner);
        else if (type_is_named(option, shape_object.name))
            return NULL;
    return made;
}

static void pass(const struct passage *passage, const struct type *given, const struct type *wanted,
                 int depth) {
    struct job *job = passage->job;
    if (!given || !wanted || depth > DEEPEST || !job_spend(job, 1))
        return;
    given = shape_upper(job, given);
    EACH_OPTION (option, given) {
        struct entity *class = class_of_type(job, option);
        bool makes = option->kind == TYPE_CLASS || option->kind == TYPE_CALLABLE;
        if (!is_own(class) && !makes && !option->items.count)
            continue;
        wanted = shape_expand(job, wanted);
        if (is_own(class)) {
            pass_class(passage, class, wanted);
            continue;
        }
        const struct type *whole = shape_without_none(job, wanted);
        bool is_any = whole->kind == TYPE_ANY;
        if (makes)
            pass(passage, option->inner, made_by(job, whole), depth + 1);
        bool are_alike = whole->kind == TYPE_NAMED && whole->items.count == option->items.count;
        for (size_t i = 0; i < option->items.count && (is_any || are_alike); i++)
            pass(passage, option->items.items[i], is_any ? whole : whole->items.items[i],
                 depth + 1);
    }
}

/* Anything that looks like the class may then be what is taken for it. */
static void assume(struct job *job, const struct syntax *node, const struct type *given,
                   const struct type *declared) {
    if (!given || !declared ||
        (given->kind != TYPE_ANY && !type_is_named(given, STR("builtins.object"))))
        return;
    declared = shape_expand(job, declared);
    EACH_OPTION (option, declared) {
        const struct entity *class =
            class_of_type(job, option->kind == TYPE_CLASS ? option->inner : option);
        if (is_own(class))
            VEC_PUSH(job->arena, job->escapes,
                     (struct mention){MENTION_ASSUMED, str_from(class->fullname), node->line});
    }
}

void escape_by_value(struct walker *walker, const struct syntax *node, const struct type *given,
                     const struct type *declared) {
    if (!declared || walker->is_quiet)
        return;
    bool is_any = declared->kind == TYPE_ANY;
    pass(&(struct passage){walker->job, node->line, is_any ? BY_ANY_TOO : BY_MISFIT}, given,
         declared, 0);
    assume(walker->job, node, given, declared);
}

void escape_as_item(struct walker *walker, const struct syntax *node, const struct type *given,
                    const struct type *container) {
    struct job *job = walker->job;
    container = shape_upper(job, container);
    const struct type *item = shape_argument(job, container, STR("typing.Mapping"), 1);
    item = item ? item : shape_argument(job, container, STR("typing.Sequence"), 0);
    if (item && item->kind != TYPE_ANY && item->kind != TYPE_NEVER)
        escape_by_value(walker, node, given, item);
}

void escape_into_variable(struct walker *walker, const struct syntax *node,
                          const struct type *given, struct entity *variable) {
    const struct type *known = walker->is_quiet ? &type_any : declared_type(walker->job, variable);
    if (known->kind != TYPE_ANY)
        escape_by_value(walker, node, given, known);
}

/* Whether a value of unknown type may be a library's. One that comes only from parameters and
 * builtins is most likely the project's own. */
static bool may_be_foreign(struct walker *walker, const struct syntax *node, int depth) {
    if (node->kind != SYNTAX_NAME) {
        /* A key or a name says only which part is taken. */
        size_t count = node->kind == SYNTAX_SUBSCRIPT                 ? 1
                       : node->kind == SYNTAX_CALL && node->count > 2 ? 2
                                                                      : node->count;
        for (size_t i = 0; i < count; i++)
            if (node->child[i] && may_be_foreign(walker, node->child[i], depth))
                return true;
        return false;
    }
    struct entity *binding = scope_find(walker->job, walker->scope, node->name, node->start);
    if (!binding || syntax_is_name(node, STR("self")) || depth > DEEPEST ||
        !job_spend(walker->job, 1))
        return true;
    if (!entity_is_local_variable(binding)) {
        struct entity *meaning = binding_meaning(walker->job, binding);
        if (!meaning || !meaning->fullname)
            return true;
        /* A function of the project may return anything, but its tables hold what it put there. */
        return entity_is_the_projects(meaning)
                   ? meaning->kind != KIND_MODULE &&
                         !(entity_is_variable(meaning) &&
                           declared_type(walker->job, meaning)->items.count)
                   : !cstr_starts_with(meaning->fullname, "builtins.");
    }
    VEC_EACH (const struct site, site, binding->sites) {
        const struct syntax *statement = site->statement;
        const struct syntax *value = syntax_is(statement, SYNTAX_FOR)
                                         ? statement->child[FOR_ITERABLE]
                                     : syntax_is(statement, SYNTAX_ASSIGN) ? syntax_last(statement)
                                                                           : NULL;
        if (statement && (!value || may_be_foreign(walker, value, depth + 1)))
            return true;
    }
    return false;
}

/* The project's own use of an Any leaves names without targets, and the builtins call only special
 * methods. */
static void judge_callee(struct passage *passage, const struct entity *function, unsigned traits) {
    if (!function || !function->fullname || entity_is_the_projects(function) ||
        cstr_starts_with(function->fullname, "builtins."))
        return;
    passage->way = BY_ANY_TOO;
    passage->is_to_stranger = !has_trait(traits, TRAIT_LEAVES_ALONE);
}

static bool takes_anything(const struct type *callee) {
    VEC_EACH (const struct type_field, parameter, callee->fields)
        if (parameter->type && parameter->type->kind != TYPE_ANY)
            return false;
    return callee->kind == TYPE_CALLABLE;
}

void escape_by_call(struct walker *walker, const struct syntax *node,
                    const struct walked_call *walked) {
    struct job *job = walker->job;
    const struct argument *arguments = walked->call.arguments.items;
    size_t count = walked->call.arguments.count;
    if (walker->is_quiet)
        return;
    struct passage passage = {job, node->line};
    pass(&passage, walked->call.rivals, walked->result, 0);
    if (!count)
        return;
    const struct entity *function = walked->callee.entity;
    if (entity_special(function) == SPECIAL_CAST && count == 2) {
        passage.way = BY_CAST;
        pass(&passage, arguments[1].object.type, arguments[0].object.type, 0);
        assume(job, node, arguments[1].object.type, arguments[0].object.type);
        return;
    }
    if (function && cstr_equal(function->fullname, "abc.ABCMeta.register")) {
        passage.way = BY_ANY_TOO;
        pass(&passage, arguments[0].object.type, &type_any, 0);
        return;
    }
    const struct type *type = shape_upper(job, walked->callee.type);
    struct entity *class = type->kind == TYPE_CLASS ? class_of_type(job, type->inner) : NULL;
    struct entity *constructor = class ? constructor_of(job, class).entity : NULL;
    if (constructor)
        type = declared_type(job, constructor);
    /* A test that is called by hand may get what its table does not have. */
    bool is_test = entity_is_function(function) && entity_is_the_projects(function) &&
                   str_starts_with(function->name, STR("test"));
    const struct type *listed = is_test ? parameters_as_listed(job, walked->callee.entity) : NULL;
    type = listed ? listed : type;
    judge_callee(&passage, constructor ? constructor : function, walked->traits);
    bool is_unknown = type->kind == TYPE_ANY && !entity_is_function(function) &&
                      may_be_foreign(walker, node->child[0], 0);
    if (is_unknown)
        passage = (struct passage){job, node->line, BY_ANY_TOO,
                                   !has_trait(walked->traits, TRAIT_LEAVES_ALONE)};
    if (passage.way == BY_MISFIT && takes_anything(type))
        return;
    const struct type **wanted = NULL;
    for (size_t i = 0; i < count && (is_unknown || type_is_function(type)); i++) {
        bool is_display = arguments[i].node->kind == SYNTAX_DICT;
        if (arguments[i].kind > ARGUMENT_NAMED ||
            (!is_display && !may_hold_own(job, arguments[i].object.type)))
            continue;
        if (!is_unknown && !wanted)
            wanted = invoke_wanted(job, type, &walked->call,
                                   constructor || (listed && function->kind == KIND_METHOD));
        pass(&passage, arguments[i].object.type, is_unknown ? type : wanted[i], 0);
        if (is_display && !is_unknown)
            walk_keys(walker, arguments[i].node, wanted[i]);
    }
}

void escape_as_self(struct walker *walker, const struct walked_call *walked,
                    const struct type *receiver) {
    const struct entity *method = walked->callee.entity;
    const struct argument *first = walked->call.arguments.items;
    if (!walker->is_quiet && receiver && receiver->kind == TYPE_CLASS &&
        entity_is(method, KIND_METHOD) &&
        !(method->flags & (BINDING_STATIC | BINDING_CLASS_METHOD)) &&
        walked->call.arguments.count && first->kind == ARGUMENT_PLAIN &&
        is_own(class_of_type(walker->job, receiver->inner)))
        pass(&(struct passage){walker->job, first->node->line}, first->object.type, receiver->inner,
             0);
}

void escape_by_borrowing(struct walker *walker, const struct syntax *node,
                         const struct entity *value) {
    struct job *job = walker->job;
    if (walker->is_quiet || walker->scope->kind != SCOPE_CLASS || !entity_is(value, KIND_METHOD) ||
        !value->fullname)
        return;
    struct entity *borrower = scope_class(job, walker->scope),
                  *lender = entity_of_type_name(job, name_parent(str_from(value->fullname)));
    if (is_own(borrower) && is_own(lender))
        pass_class(&(struct passage){job, node->line}, borrower, class_bare_type(job, lender));
}

void escape_from_new(struct walker *walker, const struct syntax *node, const struct type *given) {
    struct scope *scope = walker->scope;
    if (walker->is_quiet || scope != scope_method(scope) ||
        !str_equal(scope->node->name, STR("__new__")))
        return;
    struct entity *class = scope_class(walker->job, scope_around(scope));
    if (is_own(class) && given->kind == TYPE_NAMED)
        pass(&(struct passage){walker->job, node->line}, given, class_bare_type(walker->job, class),
             0);
}

void escape_by_delegation(struct walker *walker, const struct syntax *node,
                          const struct type *given) {
    struct job *job = walker->job;
    struct entity *class = walker->is_quiet ? NULL : class_of_type(job, given);
    if (is_own(class) && class_find(job, class, STR("__next__")).entity)
        note(&(struct passage){job, node->line, BY_ANY_TOO, true}, class, &type_any);
}

void escape_by_name(struct walker *walker, const struct syntax *node, struct entity *class) {
    if (!walker->is_quiet && is_own(class) &&
        class_lineage(walker->job, class)->flags & BINDING_ENUM)
        escape_by_dict(walker, node, class);
}

void escape_by_dict(struct walker *walker, const struct syntax *node, struct entity *class) {
    struct job *job = walker->job;
    if (!walker->is_quiet && is_own(class))
        VEC_PUSH(job->arena, job->escapes,
                 (struct mention){MENTION_DUMPED, str_from(class->fullname), node->line});
}
