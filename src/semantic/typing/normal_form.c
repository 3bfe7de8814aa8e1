#include "semantic/typing/normal_form.h"

#include "base/hash.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/alias_digest.h"
#include "semantic/typing/signature.h"

enum {
    /* Past these an alias is not looked into, so that no nest of aliases can explode. */
    MOST_ALIAS_DEPTH = 40,
    MOST_RECURSIONS = 2000,
    MOST_PARTS = 100000,
    /* To compare recursive types, they are unrolled this far. */
    UNROLLED_LEVELS = 32,
    MOST_UNROLLED_ALIASES = 8 * UNROLLED_LEVELS,
};

struct normal_form {
    struct type type; /* first, so that the two have one address */
    uint64_t digest;
    size_t parts;  /* if none were shared */
    size_t height; /* in levels, of which a union is none */
    bool is_recursive;
};

/* One type's expansion. */
struct expansion {
    struct type_context *type_context, *home;
    struct arena *arena;
    const struct symbol *aliases[MOST_ALIAS_DEPTH]; /* those being expanded */
    size_t depth, recursions;
    size_t reach; /* the least depth that what was just expanded depends on */
    bool unrolls; /* recursive aliases, and cuts the type off below `levels_left` */
    size_t levels_left;
};

void *normal_form_recall(const struct map *map, const void *first, const void *second) {
    const void *key[] = {first, second};
    return map_get(map, (struct str){(const char *)key, sizeof key});
}

void normal_form_remember(struct map *map, struct arena *arena, const void *first,
                          const void *second, const void *value) {
    const void **key = ARENA_ARRAY(arena, const void *, 2);
    key[0] = first;
    key[1] = second;
    map_put(map, arena, (struct str){(const char *)key, 2 * sizeof *key}, (void *)value);
}

static const struct normal_form *as_normal_form(const struct type *type) {
    return (const struct normal_form *)type;
}

static void add_part(struct normal_form *normal_form, const struct type *part) {
    normal_form->digest = hash_number(normal_form->digest, as_normal_form(part)->digest);
    if (normal_form->parts <= MOST_PARTS)
        normal_form->parts += as_normal_form(part)->parts;
    size_t height = as_normal_form(part)->height + (normal_form->type.kind != TYPE_UNION);
    normal_form->height = height > normal_form->height ? height : normal_form->height;
    normal_form->is_recursive |= as_normal_form(part)->is_recursive;
}

/* The one copy of a type whose parts are normal forms. */
static const struct type *intern(struct expansion *expansion, struct type type) {
    struct normal_form normal_form = {type, hash_number(type.kind, type.has_ellipsis), 1, 1,
                                      type.kind == TYPE_OPAQUE &&
                                          str_starts_with(type.value, STR("^"))};
    normal_form.digest = hash_str(hash_str(normal_form.digest, type.name), type.value);
    VEC_EACH (const struct type *, item, type.items)
        add_part(&normal_form, *item);
    VEC_EACH (const struct type_field, field, type.fields) {
        normal_form.digest = hash_number(hash_str(normal_form.digest, field->name),
                                         2 * (uint64_t)field->kind + field->has_default);
        add_part(&normal_form, field->type);
    }
    if (type.inner)
        add_part(&normal_form, type.inner);

    struct type_context *home = expansion->home;
    struct normal_form *kept =
        map_get(&home->normal_forms, id_key((const int64_t *)&normal_form.digest));
    if (!kept) {
        kept = ARENA_NEW(expansion->arena, struct normal_form);
        *kept = normal_form;
        map_put(&home->normal_forms, expansion->arena, id_key((const int64_t *)&kept->digest),
                kept);
        normal_form_remember(&home->known, expansion->arena, kept, kept, kept);
    }
    return &kept->type;
}

/* It equals only what has the same `mark` and number, and all else about it is undecided. */
static const struct type *opaque(struct expansion *expansion, char mark, uint64_t number,
                                 struct types arguments) {
    const char *text = arena_format(expansion->arena, "%c%llx", mark, (unsigned long long)number);
    return intern(expansion,
                  (struct type){TYPE_OPAQUE, .value = str_from(text), .items = arguments});
}

static const struct type *expand(struct expansion *expansion, const struct type *type);

static const struct type *expand_member(void *context, const struct type *member) {
    return expand(context, member);
}

/* For what is a level further down. */
static const struct type *expand_part(void *context, const struct type *part) {
    struct expansion *expansion = context;
    if (expansion->unrolls && !expansion->levels_left)
        return opaque(expansion, '.', 0, (struct types){0});
    expansion->levels_left--;
    const struct type *result = expand(expansion, part);
    expansion->levels_left++;
    return result;
}

static struct type expand_parts(struct expansion *expansion, const struct type *type) {
    return *type_map(expansion->arena, type, type->kind == TYPE_UNION ? expand_member : expand_part,
                     expansion);
}

static int compare_digests(const void *a, const void *b) {
    uint64_t first = as_normal_form(*(const struct type *const *)a)->digest;
    uint64_t second = as_normal_form(*(const struct type *const *)b)->digest;
    return COMPARE(first, second);
}

static const struct type *union_of(struct expansion *expansion, struct types normal_forms) {
    struct types set = {0};
    VEC_EACH (const struct type *, normal_form, normal_forms) {
        struct types members = normal_form_members(normal_form);
        VEC_EACH (const struct type *, member, members)
            if ((*member)->kind != TYPE_NEVER)
                VEC_PUSH(expansion->arena, set, *member);
    }
    VEC_SORT(set, compare_digests);
    size_t kept = 0;
    for (size_t i = 0; i < set.count; i++)
        if (!kept || set.items[kept - 1] != set.items[i])
            set.items[kept++] = set.items[i];
    set.count = kept;
    if (kept < 2)
        return kept ? set.items[0] : intern(expansion, type_never);
    return intern(expansion, (struct type){TYPE_UNION, .items = set});
}

/* type[A | B] is type[A] | type[B]. */
static const struct type *class_of(struct expansion *expansion, const struct type *instance) {
    struct types members = normal_form_members(&instance);
    struct types classes = {0};
    VEC_EACH (const struct type *, member, members)
        VEC_PUSH(expansion->arena, classes,
                 intern(expansion, (struct type){TYPE_CLASS, .inner = *member}));
    return union_of(expansion, classes);
}

/* A large union may be named in many places, and is sorted only once. */
static const struct type *expand_set(struct expansion *expansion, const struct type *type) {
    const struct type *written = intern(expansion, expand_parts(expansion, type));
    const struct type *result = normal_form_recall(&expansion->home->sets, written, NULL);
    if (!result) {
        result = type->kind == TYPE_UNION ? union_of(expansion, written->items)
                                          : class_of(expansion, written->inner);
        normal_form_remember(&expansion->home->sets, expansion->arena, written, NULL, result);
    }
    return result;
}

static void depend_on(struct expansion *expansion, size_t depth) {
    expansion->reach = depth < expansion->reach ? depth : expansion->reach;
}

static const struct type *expand_target(struct expansion *expansion, const struct symbol *alias,
                                        struct types arguments) {
    struct index *index = expansion->type_context->index;
    struct substitution substitution =
        substitution_of(expansion->arena, symbol_type_parameters(index, alias), arguments);
    const struct type *target = index_type(index, symbol_declaration(index, alias)->type.text);
    /* typing.Dict has no parameters, and hands its arguments on to dict. */
    if (!substitution.count && arguments.count && target->kind == TYPE_NAMED)
        target = type_named(expansion->arena, target->name, arguments);
    expansion->depth++;
    const struct type *result =
        expand(expansion, type_substitute(expansion->arena, target, substitution));
    expansion->depth--;
    return result;
}

static const struct type *pass_over(struct expansion *expansion, const struct symbol *alias,
                                    struct types arguments) {
    struct type_context *type_context = expansion->type_context;
    uint64_t *digest = map_get(&type_context->alias_digests, symbol_key(alias));
    if (!digest) {
        digest = ARENA_NEW(expansion->arena, uint64_t);
        *digest = alias_digest(type_context->index, alias);
        map_put(&type_context->alias_digests, expansion->arena, symbol_key(alias), digest);
    }
    return opaque(expansion, '&', *digest, arguments);
}

static const struct type *unroll_alias(struct expansion *expansion, const struct symbol *alias,
                                       struct types arguments) {
    struct map *aliases = &expansion->type_context->aliases;
    const struct type *use = opaque(expansion, '@', expansion->levels_left, arguments);
    const struct type *result = normal_form_recall(aliases, alias, use);
    if (!result) {
        result = expansion->depth == MOST_UNROLLED_ALIASES
                     ? pass_over(expansion, alias, arguments)
                     : expand_target(expansion, alias, arguments);
        normal_form_remember(aliases, expansion->arena, alias, use, result);
    }
    return result;
}

/* `applied` has normal forms as its arguments. */
static const struct type *expand_alias(struct expansion *expansion, const struct symbol *alias,
                                       struct type applied) {
    struct type_context *type_context = expansion->type_context;
    for (size_t up = 1; up <= expansion->depth; up++) {
        if (expansion->aliases[expansion->depth - up] != alias)
            continue;
        depend_on(expansion, expansion->depth - up);
        expansion->recursions++;
        /* A recursive alias goes by how far up it began. */
        return opaque(expansion, '^', up, applied.items);
    }
    const struct type *use = intern(expansion, applied);
    const struct type *result = normal_form_recall(&type_context->aliases, alias, use);
    if (result)
        return result;
    if (expansion->depth == MOST_ALIAS_DEPTH || expansion->recursions > MOST_RECURSIONS) {
        depend_on(expansion, 0);
        return pass_over(expansion, alias, applied.items);
    }

    size_t outer_reach = expansion->reach;
    expansion->reach = SIZE_MAX;
    expansion->aliases[expansion->depth] = alias;
    result = expand_target(expansion, alias, applied.items);
    if (as_normal_form(result)->parts > MOST_PARTS)
        result = opaque(expansion, '#', as_normal_form(result)->digest, (struct types){0});
    if (expansion->reach >= expansion->depth)
        normal_form_remember(&type_context->aliases, expansion->arena, alias, use, result);
    depend_on(expansion, outer_reach);
    return result;
}

struct str normal_form_real_class(struct str name) {
    static const struct str pairs[][2] = {
        {STR_INIT("typing.ContextManager"), STR_INIT("contextlib.AbstractContextManager")},
        {STR_INIT("typing.AsyncContextManager"),
         STR_INIT("contextlib.AbstractAsyncContextManager")},
        {STR_INIT("typing.Pattern"), STR_INIT("re.Pattern")},
        {STR_INIT("typing.Match"), STR_INIT("re.Match")},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (str_equal(name, pairs[i][0]))
            return pairs[i][1];
    return name;
}

static bool is_bool_or_none(const struct type *type) {
    size_t found = 0;
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->items.count; i++)
        found += type->items.items[i]->kind == TYPE_NONE ||
                 type_is_named(type->items.items[i], STR("builtins.bool"));
    return found == 2 && type->items.count == 2;
}

/* A class may have gained type parameters, of which the other side can say nothing. */
static size_t places_on_other_side(const struct type_context *type_context,
                                   const struct type *type) {
    struct index *other = type_context->other;
    const struct symbol *twin =
        other && type->items.count ? resolve_type_str(other, type->name) : NULL;
    if (!twin || twin->kind != KIND_CLASS)
        return SIZE_MAX;
    struct type_parameters parameters = symbol_type_parameters(other, twin);
    const struct symbol *class = type_class(type_context->index, type);
    bool is_variadic =
        type_parameters_are_variadic(parameters) ||
        (class && type_parameters_are_variadic(symbol_type_parameters(type_context->index, class)));
    return is_variadic ? SIZE_MAX : parameters.count;
}

/* Leaves off the arguments that say nothing. */
static void trim_arguments(struct expansion *expansion, struct type *type) {
    size_t places = places_on_other_side(expansion->type_context, type);
    struct types *items = &type->items;
    items->count = places < items->count ? places : items->count;
    if (str_starts_with(type->name, STR("contextlib.Abstract")) && items->count == 2 &&
        is_bool_or_none(items->items[1]))
        items->count--; /* the default for what __exit__ returns */
    if (type_is_named(type, STR("typing.Coroutine")) && items->count == 3) {
        const struct type *result = items->items[2]; /* The others are the event loop's affair. */
        *items = (struct types){0};
        for (size_t i = 0; i < 3; i++)
            VEC_PUSH(expansion->arena, *items, i < 2 ? intern(expansion, type_any) : result);
    }
    while (items->count && items->items[items->count - 1]->kind == TYPE_ANY)
        items->count--;
}

/* For an instance or a literal. */
static const struct type *expand_named(struct expansion *expansion, const struct type *type) {
    struct type_context *type_context = expansion->type_context;
    struct str name = normal_form_real_class(type->name);
    const struct symbol *symbol = resolve_type_str(type_context->index, name);
    bool is_alias = symbol && symbol->kind == KIND_ALIAS && type->kind == TYPE_NAMED;
    if (is_alias && expansion->unrolls)
        return unroll_alias(expansion, symbol, expand_parts(expansion, type).items);
    struct type result = expand_parts(expansion, type);
    result.name = symbol ? str_from(symbol->fullname) : name;
    if (is_alias)
        return expand_alias(expansion, symbol, result);
    if (type_is_named(&result, STR("builtins.type")))
        return class_of(expansion, intern(expansion, type_any));
    trim_arguments(expansion, &result);
    if (!symbol || !type_context->home)
        return intern(expansion, result);
    struct type *renamed = type_new(expansion->arena, result.kind);
    *renamed = result;
    renamed->name = str_from(type_context->rename(type_context->context, symbol));
    return type_normalize(type_context->home, renamed);
}

static int compare_fields(const void *first, const void *second) {
    const struct type_field *a = first;
    const struct type_field *b = second;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : str_compare(a->name, b->name);
}

/* Callers see neither the names of *args and **kwargs nor the order of keywords. */
static const struct type *expand_callable(struct expansion *expansion, const struct type *type) {
    const struct type *spread = signature_spread(expansion->type_context->index, type);
    struct type result = {type->kind, spread->has_ellipsis};
    size_t ordered = 0;
    VEC_EACH (const struct type_field, field, spread->fields) {
        VEC_PUSH(expansion->arena, result.fields,
                 (struct type_field){signature_is_variadic(field) ? (struct str){0} : field->name,
                                     expand_part(expansion, field->type), field->kind,
                                     field->has_default});
        if (field->kind < PARAMETER_KEYWORD_ONLY)
            ordered = result.fields.count;
    }
    if (ordered < result.fields.count)
        vec_sort(result.fields.items + ordered, result.fields.count - ordered,
                 sizeof *result.fields.items, compare_fields);
    result.has_ellipsis |=
        signature_takes_anything(spread) && spread->fields.items[0].type->kind == TYPE_ANY;
    result.inner = type->inner ? expand_part(expansion, type->inner) : NULL;
    return intern(expansion, result);
}

static const struct type *expand(struct expansion *expansion, const struct type *type) {
    if (normal_form_recall(&expansion->home->known, type, type))
        return type;
    switch (type->kind) {
    case TYPE_NAMED:
    case TYPE_LITERAL:
        return expand_named(expansion, type);
    case TYPE_UNION:
    case TYPE_CLASS:
        return expand_set(expansion, type);
    case TYPE_CALLABLE:
    case TYPE_PARAMETERS:
        return expand_callable(expansion, type);
    default:
        return intern(expansion, expand_parts(expansion, type));
    }
}

const struct type *type_normalize(struct type_context *type_context, const struct type *type) {
    const struct type *normal_form = normal_form_recall(&type_context->known, type, NULL);
    if (normal_form)
        return normal_form;
    struct type_context *home = type_context->home ? type_context->home : type_context;
    struct expansion expansion = {type_context, home, &home->index->arena, .levels_left = SIZE_MAX};
    normal_form = expand(&expansion, type);
    normal_form_remember(&type_context->known, expansion.arena, type, NULL, normal_form);
    return normal_form;
}

static const struct type *unrolled(struct type_context *type_context, const struct type *type) {
    struct type_context *home = type_context->home ? type_context->home : type_context;
    return expand(&(struct expansion){type_context, home, &home->index->arena, .unrolls = true,
                                      .levels_left = UNROLLED_LEVELS},
                  type);
}

enum likeness normal_form_compare(struct type_context *first, const struct type *a,
                                  struct type_context *second, const struct type *b) {
    const struct normal_form *one = as_normal_form(type_normalize(first, a));
    const struct normal_form *other = as_normal_form(type_normalize(second, b));
    if (!one->is_recursive || !other->is_recursive)
        return one == other ? NORMAL_FORMS_SAME : NORMAL_FORMS_DIFFER;
    if (unrolled(first, a) != unrolled(second, b))
        return NORMAL_FORMS_DIFFER_RECURSIVELY;
    bool has_seen_all = one == other || one->height + other->height <= UNROLLED_LEVELS;
    return has_seen_all ? NORMAL_FORMS_SAME : NORMAL_FORMS_DIFFER_RECURSIVELY;
}
