#include "semantic/infer/values/shape.h"

#include "semantic/symbols/declaration.h"
#include "semantic/symbols/typing.h"

enum {
    MOST_NODES = 1500, /* in a type */
    MOST_NESTING = 6,  /* of aliases of unions, and of bounds */
};

#define INSTANCE(fullname)                                                                         \
    { TYPE_NAMED, .name = STR_INIT(fullname) }

const struct type shape_bool = INSTANCE("builtins.bool"), shape_bytes = INSTANCE("builtins.bytes"),
                  shape_complex = INSTANCE("builtins.complex"),
                  shape_float = INSTANCE("builtins.float"), shape_int = INSTANCE("builtins.int"),
                  shape_module = INSTANCE("types.ModuleType"),
                  shape_object = INSTANCE("builtins.object"),
                  shape_slice = INSTANCE("builtins.slice"), shape_str = INSTANCE("builtins.str");

static const struct type *expand(struct job *job, const struct type *type, bool lifts, int nesting);

static const struct type *expand_union(struct job *job, const struct type *type, bool lifts,
                                       int nesting) {
    struct types options = {0};
    for (size_t i = 0; i < type->items.count; i++) {
        const struct type *option = type->items.items[i];
        if (nesting || !shape_is_plain(job, option))
            option = expand(job, option, lifts, nesting);
        if (option == type->items.items[i] && !options.count)
            continue;
        while (options.count < i)
            VEC_PUSH(job->arena, options, type->items.items[options.count]);
        VEC_PUSH(job->arena, options, option);
    }
    return options.count ? type_union(job->arena, options) : type;
}

/* It asks for each alias on the way, all of which type_unalias() goes through at once. */
static bool is_alias(struct job *job, const struct type *type) {
    int count = 0;
    for (; type->kind == TYPE_NAMED && count < MOST_NESTING; count++) {
        const struct entity *alias = entity_of_type_name(job, type->name);
        if (!entity_is(alias, KIND_ALIAS) || !alias->symbol)
            break;
        type = index_type(job->index, symbol_declaration(job->index, alias->symbol)->type.text);
    }
    return count;
}

/* type[A | B] is type[A] | type[B]. */
static const struct type *expand_class(struct job *job, const struct type *type, bool lifts,
                                       int nesting) {
    const struct type *inner = expand(job, type->inner, lifts, nesting + 1);
    if (inner == type->inner && inner->kind != TYPE_UNION)
        return type;
    struct types options = {0};
    EACH_OPTION (option, inner)
        VEC_PUSH(job->arena, options, type_wrapping(job->arena, TYPE_CLASS, option));
    return type_union(job->arena, options);
}

static const struct type *expand(struct job *job, const struct type *type, bool lifts,
                                 int nesting) {
    if (nesting > MOST_NESTING || (nesting && !job_spend(job, 1)))
        return &type_any;
    switch (type->kind) {
    case TYPE_NAMED:
        if (!is_alias(job, type))
            return type;
        return expand(job, shape_bounded(type_unalias(job->index, job->arena, type)), lifts,
                      nesting + 1);
    case TYPE_UNION:
        return job_spend(job, type->items.count) ? expand_union(job, type, lifts, nesting)
                                                 : &type_any;
    case TYPE_CLASS:
        return expand_class(job, type, lifts, nesting);
    case TYPE_VARIABLE:
        if (!lifts || !shape_is_rigid(type))
            return type;
        return type->inner ? expand(job, type->inner, lifts, nesting + 1) : &shape_object;
    case TYPE_GUARD:
    case TYPE_IS:
        return &shape_bool;
    default:
        return type;
    }
}

const struct type *shape_expand_any(struct job *job, const struct type *type, bool lifts) {
    return expand(job, type, lifts, 0);
}

bool shape_is_empty_container(const struct type *type) {
    return type->kind == TYPE_NAMED && type->items.count &&
           type->items.items[0]->kind == TYPE_NEVER;
}

bool shape_has_free(const struct type *type) {
    if (type->kind == TYPE_VARIABLE || type->kind == TYPE_SPEC_KWARGS)
        return !str_ends_with(type->name, STR("'"));
    for (size_t i = 0; i < type->items.count; i++)
        if (shape_has_free(type->items.items[i]))
            return true;
    for (size_t i = 0; i < type->fields.count; i++)
        if (shape_has_free(type->fields.items[i].type))
            return true;
    return type->inner && shape_has_free(type->inner);
}

const struct type *shape_variable(struct arena *arena, const struct type_parameter *parameter) {
    struct type *variable = type_variable(arena, parameter->name);
    variable->inner =
        parameter->constraints.count ? type_union(arena, parameter->constraints) : parameter->bound;
    return variable;
}

static const struct type *make_rigid(void *context, const struct type *type) {
    struct job *job = context;
    if (type->kind != TYPE_VARIABLE)
        return type_map(job->arena, type, make_rigid, job);
    if (shape_is_rigid(type))
        return type;
    char *name = ARENA_ARRAY(job->arena, char, type->name.len + 1);
    memcpy(name, type->name.data, type->name.len);
    name[type->name.len] = '\'';
    struct type *rigid = type_variable(job->arena, (struct str){name, type->name.len + 1});
    rigid->inner = type->inner;
    return rigid;
}

const struct type *shape_make_rigid(struct job *job, const struct type *type) {
    return make_rigid(job, type);
}

static const struct type *make_free(void *context, const struct type *type) {
    struct job *job = context;
    if (!shape_is_rigid(type))
        return type_map(job->arena, type, make_free, job);
    struct type *variable = type_variable(job->arena, str_slice(type->name, 0, type->name.len - 1));
    variable->inner = type->inner;
    return variable;
}

const struct type *shape_make_free(struct job *job, const struct type *type) {
    return make_free(job, type);
}

struct eraser {
    struct arena *arena;
    const struct type *filler;
};

static const struct type *erase(void *context, const struct type *type) {
    const struct eraser *eraser = context;
    if (type->kind == TYPE_VARIABLE)
        return shape_is_rigid(type) ? type : eraser->filler;
    return type_is_function(type) ? type : type_map(eraser->arena, type, erase, context);
}

const struct type *shape_erase(struct job *job, const struct type *type,
                               const struct type *filler) {
    return erase(&(struct eraser){job->arena, filler}, type);
}

/* Types share their parts, so one that is small in memory may still be vast to go through. */
static int count_down(const struct type *type, int left) {
    left--;
    for (size_t i = 0; i < type->items.count && left > 0; i++)
        left = count_down(type->items.items[i], left);
    for (size_t i = 0; i < type->fields.count && left > 0; i++)
        left = count_down(type->fields.items[i].type, left);
    return type->inner && left > 0 ? count_down(type->inner, left) : left;
}

const struct type *shape_bounded(const struct type *type) {
    return count_down(type, MOST_NODES) > 0 ? type : &type_any;
}

const struct type *shape_substitute(struct job *job, const struct type *type,
                                    struct substitution substitution) {
    const struct type *result = type_substitute(job->arena, type, substitution);
    return result == type ? type : shape_bounded(result);
}

const struct type *shape_without_none(struct job *job, const struct type *type) {
    const struct type *expanded = shape_expand(job, type);
    bool has_none = false;
    EACH_OPTION (option, expanded)
        has_none |= option->kind == TYPE_NONE;
    if (!has_none)
        return type;
    struct types options = {0};
    EACH_OPTION (option, expanded)
        if (option->kind != TYPE_NONE)
            VEC_PUSH(job->arena, options, option);
    return type_union(job->arena, options);
}

const struct type *shape_instance(struct job *job, struct str fullname, const struct type *first,
                                  const struct type *second) {
    const struct type **items = ARENA_ARRAY(job->arena, const struct type *, 2);
    items[0] = first;
    items[1] = second;
    size_t count = second ? 2 : first != NULL;
    return shape_bounded(type_named(job->arena, fullname, (struct types){items, count, count}));
}

const struct type *shape_argument(struct job *job, const struct type *type, struct str fullname,
                                  size_t position) {
    struct entity *class = entity_of_type_name(job, fullname);
    const struct type *view = entity_is(class, KIND_CLASS) ? class_view(job, type, class) : NULL;
    if (!view)
        return NULL;
    return position < view->items.count ? view->items.items[position] : &type_any;
}

const struct type *shape_tuple(struct job *job, const struct type *type) {
    struct entity *class = type->kind == TYPE_NAMED ? class_of_type(job, type) : NULL;
    const struct lineage *lineage = class ? class_lineage(job, class) : NULL;
    if (lineage && lineage->tuple)
        type = shape_substitute(job, lineage->tuple,
                                substitution_of(job->arena, lineage->parameters, type->items));
    if (type->kind != TYPE_TUPLE)
        return NULL;
    VEC_EACH (const struct type *, item, type->items)
        if ((*item)->kind == TYPE_UNPACK)
            return NULL;
    return type;
}
