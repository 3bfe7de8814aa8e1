#include "query/checks/upgrade/subclasses.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"

struct subclass {
    const char *fullname;
    struct change_place place;
    struct cstr_vec bases;
    bool has_subclass;
};

void subclasses_watch(struct subclasses *subclasses, struct change *change) {
    VEC_PUSH(subclasses->arena, subclasses->changes, change);
    map_add(&subclasses->watched, subclasses->arena, str_from(name_last_part(change->name)));
}

static void add_base(struct subclasses *subclasses, struct change_place place,
                     const struct occurrence *use) {
    struct subclass *subclass = map_get(&subclasses->classes_by_name, str_from(use->user));
    if (!subclass) {
        subclass = ARENA_NEW(subclasses->arena, struct subclass);
        *subclass = (struct subclass){arena_strdup(subclasses->arena, use->user), place};
        map_put(&subclasses->classes_by_name, subclasses->arena, str_from(subclass->fullname),
                subclass);
        VEC_PUSH(subclasses->arena, subclasses->classes, subclass);
    }
    VEC_PUSH(subclasses->arena, subclass->bases, arena_strdup(subclasses->arena, use->target));
}

void subclasses_notice(struct subclasses *subclasses, const char *path,
                       const struct occurrence *use) {
    if (!subclasses->changes.count || !use->target || use->flags & OCCURRENCE_IN_LOCAL_CLASS)
        return;
    struct change_place place = {path, (int)use->line, true};
    if (use->flags & OCCURRENCE_IS_BASE) {
        add_base(subclasses, place, use);
    } else if (use->role == USE_DEFINITION && map_get(&subclasses->watched, use->name)) {
        struct change_place *kept = ARENA_NEW(subclasses->arena, struct change_place);
        *kept = place;
        map_put(&subclasses->members, subclasses->arena, str_from(use->target), kept);
    }
}

/* A class and all above it. The project's classes go by their sources, and so stop nowhere short of
 * a library's, for which the index knows the rest. */
static struct cstr_vec ancestry_of(const struct subclasses *subclasses,
                                   const struct subclass *subclass) {
    struct cstr_vec names = {0};
    struct map seen = {0};
    VEC_PUSH(subclasses->arena, names, subclass->fullname);
    for (size_t i = 0; i < names.count; i++) {
        const struct subclass *own =
            map_get(&subclasses->classes_by_name, str_from(names.items[i]));
        const struct symbol *class =
            own ? NULL : resolve(subclasses->older, names.items[i]).definition;
        struct cstr_vec bases = own     ? own->bases
                                : class ? symbol_ancestors(subclasses->older, class)
                                        : (struct cstr_vec){0};
        VEC_EACH (const char *, base, bases)
            if (map_add(&seen, subclasses->arena, str_from(*base)))
                VEC_PUSH(subclasses->arena, names, *base);
    }
    return names;
}

static bool has(struct cstr_vec names, const char *name) {
    VEC_EACH (const char *, item, names)
        if (cstr_equal(*item, name))
            return true;
    return false;
}

static const struct change_place *member_of(const struct subclasses *subclasses, const char *class,
                                            const char *name) {
    return map_get(&subclasses->members,
                   str_from(arena_format(subclasses->arena, "%s.%s", class, name)));
}

static bool is_implemented(const struct subclasses *subclasses, struct cstr_vec ancestry,
                           const char *name) {
    VEC_EACH (const char *, class, ancestry)
        if (member_of(subclasses, *class, name))
            return true;
    return false;
}

static bool has_become_abstract(const struct change *change) {
    const struct symbol *older = change->older_symbol;
    return !older || (change->newer_symbol && change->newer_symbol->flags & BINDING_ABSTRACT &&
                      !(older->flags & BINDING_ABSTRACT));
}

/* A class that lacks a member may leave it to its subclasses. A constructor need not agree with
 * the one that it overrides. */
static void touch_subclass(struct subclasses *subclasses, const struct subclass *subclass,
                           struct cstr_vec ancestry, struct change *change) {
    const char *name = name_last_part(change->name);
    const struct symbol *symbol = change->older_symbol;
    struct change_place place = subclass->place;
    if (symbol && symbol->kind == KIND_CLASS && has(ancestry, symbol->fullname)) {
        VEC_PUSH(subclasses->arena, change->places, place);
        return;
    }
    bool is_own =
        symbol && symbol_is_member(symbol) &&
        has(ancestry, arena_cstr(subclasses->arena, name_parent(str_from(symbol->fullname))));
    if (change->is_of_constructor ||
        !(is_own || (change->owner && has(ancestry, change->owner->fullname))))
        return;
    const struct change_place *override = member_of(subclasses, subclass->fullname, name);
    place.is_certain = !subclass->has_subclass;
    if (has_become_abstract(change) ? !is_implemented(subclasses, ancestry, name)
                                    : override != NULL)
        VEC_PUSH(subclasses->arena, change->places,
                 has_become_abstract(change) ? place : *override);
}

void subclasses_touch(struct subclasses *subclasses) {
    VEC_EACH (struct subclass *, subclass, subclasses->classes) {
        VEC_EACH (const char *, name, (*subclass)->bases) {
            struct subclass *base = map_get(&subclasses->classes_by_name, str_from(*name));
            if (base)
                base->has_subclass = true;
        }
    }
    VEC_EACH (struct subclass *, subclass, subclasses->classes) {
        struct cstr_vec ancestry = ancestry_of(subclasses, *subclass);
        VEC_EACH (struct change *, change, subclasses->changes)
            touch_subclass(subclasses, *subclass, ancestry, *change);
    }
}
