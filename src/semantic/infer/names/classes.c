#include "semantic/infer/names/classes.h"

#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/shape.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/typing.h"

enum { MOST_BASES = 64, MOST_ANCESTORS = 256 };

static struct arena *arena_of(struct job *job, const struct entity *class) {
    return class->symbol ? &job->inferrer->arena : job->arena;
}

struct scope *class_body(struct job *job, const struct entity *class) {
    const struct site *site = class->sites.items;
    return site ? scope_of_definition(job, site->scope, site->name) : NULL;
}

const struct type *class_bare_type(struct job *job, struct entity *class) {
    if (class->as_type)
        return class->as_type;
    struct str name = str_from(class->fullname);
    if (!class->symbol) {
        /* Local classes have no fullname, and others may share one. */
        if (!name.data || map_get(&job->classes, name))
            name = str_from(arena_format(job->arena, "@%zu", job->classes.count));
        else if (map_get(&job->inferrer->by_type_name, name))
            entity_forget_recent_names(job); /* The name no longer means the index's class. */
        map_put(&job->classes, job->arena, name, class);
    }
    return class->as_type = type_named(arena_of(job, class), name, (struct types){0});
}

static void read_lineage(struct job *job, struct entity *class, struct lineage *lineage) {
    struct index *index = job->index;
    struct symbols ancestry = members_ancestry(index, class->symbol);
    for (size_t i = 1; i < ancestry.count; i++) {
        struct entity *ancestor = entity_of_symbol(job, ancestry.items[i]);
        if (!entity_is(ancestor, KIND_CLASS))
            continue;
        VEC_PUSH(&job->inferrer->arena, lineage->mro, ancestor);
        lineage->flags |= ancestor->flags & BINDING_GROWN;
    }
    if (lineage->mro.count < symbol_ancestors(index, class->symbol).count)
        lineage->flags |= BINDING_UNKNOWN_BASE;
    const struct declaration *declaration = symbol_declaration(index, class->symbol);
    lineage->parameters = symbol_type_parameters(index, class->symbol);
    if (declaration->tuple_type)
        lineage->tuple = index_type(index, declaration->tuple_type);
    if (declaration->metaclass) {
        const struct symbol *metaclass =
            type_class(index, index_type(index, declaration->metaclass));
        lineage->metaclass = entity_of_symbol(job, metaclass);
    }
}

static bool is_in_a_tail(const struct entities *lists, size_t count, const struct entity *class) {
    for (size_t i = 0; i < count; i++)
        for (size_t k = 1; k < lists[i].count; k++)
            if (lists[i].items[k] == class)
                return true;
    return false;
}

/* Python's C3. Where that finds no order, the first candidate goes next. */
static void merge_orders(struct job *job, struct entities *lists, size_t count,
                         struct entities *mro) {
    while (mro->count < MOST_ANCESTORS) {
        struct entity *next = NULL;
        for (size_t i = count; i-- > 0;)
            next = lists[i].count ? lists[i].items[0] : next;
        if (!next)
            return;
        for (size_t i = 0; i < count && job_spend(job, count); i++)
            if (lists[i].count && !is_in_a_tail(lists, count, lists[i].items[0])) {
                next = lists[i].items[0];
                break;
            }
        VEC_PUSH(job->arena, *mro, next);
        for (size_t i = 0; i < count; i++)
            if (lists[i].count && lists[i].items[0] == next) {
                lists[i].items++;
                lists[i].count--;
            }
    }
}

static void inherit(struct job *job, struct entity *class, struct lineage *lineage,
                    struct types bases) {
    enum {
        INHERITED = BINDING_ENUM | BINDING_NAMED_TUPLE | BINDING_TYPED_DICT | BINDING_UNKNOWN_BASE
    };
    size_t most = bases.count < MOST_BASES ? bases.count : MOST_BASES, count = 0;
    struct entities *lists = ARENA_ARRAY(job->arena, struct entities, most + 1), direct = {0};
    for (size_t i = 0; i < bases.count; i++) {
        struct entity *base = class_of_type(job, bases.items[i]);
        if (!base || count == most || class_inherits(job, base, class)) {
            lineage->flags |= BINDING_UNKNOWN_BASE;
            continue;
        }
        const struct lineage *above = class_lineage(job, base);
        lists[count++] = above->mro;
        VEC_PUSH(job->arena, direct, base);
        VEC_PUSH(job->arena, lineage->bases, bases.items[i]);
        lineage->flags |= above->flags & INHERITED;
        lineage->metaclass = lineage->metaclass ? lineage->metaclass : above->metaclass;
        lineage->tuple = lineage->tuple ? lineage->tuple : above->tuple;
    }
    struct entity *object = entity_of_builtin(job, STR("object"));
    if (!direct.count && entity_is(object, KIND_CLASS) && object != class)
        VEC_PUSH(job->arena, direct, object);
    lists[count++] = direct;
    merge_orders(job, lists, count, &lineage->mro);
}

static struct lineage *new_lineage(struct job *job, struct entity *class) {
    struct lineage *lineage = ARENA_NEW(arena_of(job, class), struct lineage);
    lineage->flags = class->flags;
    lineage->bare = lineage->instance = class_bare_type(job, class);
    VEC_PUSH(arena_of(job, class), lineage->mro, class);
    return class->lineage = lineage;
}

static const struct lineage *asked_for(struct job *job, struct entity *class) {
    class->lineage_asked_in = job->number;
    VEC_EACH (struct entity *, ancestor, class->lineage->mro)
        entity_ask(job, *ancestor);
    if (class->symbol && class->lineage->flags & BINDING_UNKNOWN_BASE) {
        struct cstr_vec names = symbol_ancestors(job->index, class->symbol);
        VEC_EACH (const char *, name, names)
            job_ask(job, ASK_NAME, str_from(name_last_part(*name)));
    }
    return class->lineage;
}

const struct lineage *class_find_lineage(struct job *job, struct entity *class) {
    if (class->lineage)
        return asked_for(job, class);
    struct lineage *lineage = new_lineage(job, class);
    if (class->symbol) {
        read_lineage(job, class, lineage);
    } else if (job_descend(job)) {
        inherit(job, class, lineage, derive_bases(job, class, lineage));
        job_ascend(job);
    } else {
        lineage->flags |= BINDING_UNKNOWN_BASE;
    }
    struct arena *arena = arena_of(job, class);
    if (lineage->parameters.count)
        lineage->instance =
            type_named(arena, lineage->bare->name, type_own_arguments(arena, lineage->parameters));
    return asked_for(job, class);
}

const struct type *class_intersection(struct job *job, const struct type *a, const struct type *b) {
    struct entity *class = ARENA_NEW(job->arena, struct entity);
    class->kind = KIND_CLASS;
    struct types bases = {0};
    VEC_PUSH(job->arena, bases, a);
    VEC_PUSH(job->arena, bases, b);
    inherit(job, class, new_lineage(job, class), bases);
    return class->lineage->bare;
}

bool class_inherits(struct job *job, struct entity *class, const struct entity *ancestor) {
    const struct lineage *lineage = class_lineage(job, class);
    for (size_t i = 0; i < lineage->mro.count; i++)
        if (lineage->mro.items[i] == ancestor)
            return true;
    return false;
}

const struct type *class_view(struct job *job, const struct type *type, struct entity *ancestor) {
    for (size_t step = 0; step < MOST_ANCESTORS; step++) {
        struct entity *class = class_of_type(job, type);
        if (!class || !class_inherits(job, class, ancestor))
            return NULL;
        if (class == ancestor && type->kind == TYPE_NAMED)
            return type;
        if (!class_lineage(job, ancestor)->parameters.count)
            break;
        if (class->symbol)
            return type_as_ancestor(job->index, job->arena, type, ancestor->symbol);
        const struct type *next = NULL;
        VEC_EACH (const struct type *, base, class->lineage->bases) {
            struct entity *above = next ? NULL : class_of_type(job, *base);
            next = above && class_inherits(job, above, ancestor) ? *base : next;
        }
        if (!next)
            break;
        type = shape_substitute(
            job, next, substitution_of(job->arena, class->lineage->parameters, type->items));
    }
    return class_bare_type(job, ancestor);
}

/* A member that mypy did not read: it is for another platform, or newer than the cache. */
static struct entity *unread_member(struct job *job, const struct entity *class, struct str name) {
    const struct entity *binding = class->symbol ? entity_in_source(job, class) : NULL;
    return binding_meaning(job, scope_find_in_class(job, binding, name));
}

static struct entity *own_member(struct job *job, const struct entity *class, struct str name) {
    struct scope *body = class->symbol ? NULL : class_body(job, class);
    if (!class->symbol)
        return body ? binding_meaning(job, scope_binding(job, body, name)) : NULL;
    struct entity *member = entity_of_symbol(job, symbol_entry(job->index, class->symbol, name));
    return member || !(class->flags & BINDING_GROWN) ? member : unread_member(job, class, name);
}

/* As for mypy, `self.x = ...` makes no new attribute where a base that is no protocol has one. */
static struct class_member find_from(struct job *job, struct entities mro, size_t first,
                                     struct str name) {
    struct class_member found = {0};
    bool is_mangled = str_starts_with(name, STR("__")) && !name_is_special(name);
    for (size_t i = first; i < mro.count; i++) {
        struct entity *member = own_member(job, mro.items[i], name);
        if (!member)
            continue;
        if (found.entity && member->kind == KIND_ATTRIBUTE &&
            class_lineage(job, mro.items[i])->flags & BINDING_PROTOCOL)
            break;
        found = (struct class_member){member, mro.items[i]};
        if (member->symbol || !(member->flags & BINDING_SET_ON_SELF) ||
            syntax_is(member->sites.items[0].statement, SYNTAX_ANNOTATED) || is_mangled)
            break;
    }
    return found;
}

/* Special methods are asked for all the time, and are mostly absent. */
static struct class_member find_unread(struct job *job, struct entities mro, size_t first,
                                       struct str name) {
    for (size_t i = first; i < mro.count && !name_is_special(name); i++) {
        struct entity *member = unread_member(job, mro.items[i], name);
        if (member)
            return (struct class_member){member, mro.items[i]};
    }
    return (struct class_member){0};
}

struct class_member class_find_declared(struct job *job, struct entity *class, struct str name) {
    struct entities mro = class_lineage(job, class)->mro;
    uint64_t digest = hash_key(name);
    if (entity_is_the_projects(class))
        job_ask_key(job, ask_key_hashed(ASK_NAME, digest));
    if (!class->symbol || class->lineage->flags & BINDING_GROWN)
        return find_from(job, mro, 0, name);
    static const struct class_member absent; /* as most are; this one stays in the CPU's cache */
    const struct class_member *found = map_get_hashed(&class->members, digest);
    if (!found) {
        struct arena *arena = &job->inferrer->arena;
        struct class_member member = find_from(job, mro, 0, name);
        found = member.entity ? memcpy(arena_take(arena, sizeof member), &member, sizeof member)
                              : &absent;
        map_put_hashed(&class->members, arena, digest, (void *)found);
    }
    return *found;
}

struct constructors class_find_constructors(struct job *job, struct entity *class) {
    class_lineage(job, class);
    struct lineage *lineage = class->lineage;
    if (lineage->constructors_in != job->number) {
        lineage->constructors.init = class_find_declared(job, class, STR("__init__"));
        lineage->constructors.maker = class_find_declared(job, class, STR("__new__"));
        bool is_settled = class->symbol && !(lineage->flags & BINDING_GROWN);
        lineage->constructors_in = is_settled ? job->number : 0;
    }
    return lineage->constructors;
}

/* Outside its class, __name is spelled _Class__name. */
static struct class_member find_mangled(struct job *job, struct entities mro, struct str name) {
    VEC_EACH (struct entity *, class, mro) {
        struct str own = (*class)->name;
        while (str_starts_with(own, STR("_")))
            own = str_slice(own, 1, own.len);
        if (!str_starts_with(str_slice(name, 1, name.len), own))
            continue;
        struct str rest = str_slice(name, 1 + own.len, name.len);
        job_ask(job, ASK_NAME, rest);
        struct entity *member = str_starts_with(rest, STR("__")) && !name_is_special(rest)
                                    ? own_member(job, *class, rest)
                                    : NULL;
        if (member)
            return (struct class_member){member, *class};
    }
    return (struct class_member){0};
}

struct class_member class_find(struct job *job, struct entity *class, struct str name) {
    struct class_member found = class_find_declared(job, class, name);
    if (!found.entity && name_is_private(name))
        found = find_mangled(job, class->lineage->mro, name);
    return found.entity ? found : find_unread(job, class->lineage->mro, 0, name);
}

struct class_member class_find_key(struct job *job, struct entity *class, struct str name) {
    job_ask(job, ASK_NAME, name);
    struct entities mro = class_lineage(job, class)->mro;
    VEC_EACH (struct entity *, owner, mro) {
        struct entity *key =
            (*owner)->symbol ? unread_member(job, *owner, name) : own_member(job, *owner, name);
        if (entity_is(key, KIND_ATTRIBUTE))
            return (struct class_member){key, *owner};
    }
    return (struct class_member){0};
}

struct class_member class_find_after(struct job *job, struct entity *class,
                                     const struct entity *after, struct str name) {
    struct entities mro = class_lineage(job, class)->mro;
    job_ask(job, ASK_NAME, name);
    size_t at = 0;
    while (at < mro.count && mro.items[at] != after)
        at++;
    struct class_member found = find_from(job, mro, at + 1, name);
    return found.entity ? found : find_unread(job, mro, at + 1, name);
}
