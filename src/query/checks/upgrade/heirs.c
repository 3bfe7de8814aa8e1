#include "query/checks/upgrade/heirs.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"

struct heir {
    const char *fullname;
    struct change_place place;
    struct cstr_vec bases;
    bool has_subclass;
};

void heirs_watch(struct heirs *heirs, struct change *change) {
    VEC_PUSH(heirs->arena, heirs->changes, change);
    map_add(&heirs->watched, heirs->arena, str_from(name_last_part(change->name)));
}

static void add_base(struct heirs *heirs, struct change_place place, const struct occurrence *use) {
    struct heir *heir = map_get(&heirs->classes_by_name, str_from(use->user));
    if (!heir) {
        heir = ARENA_NEW(heirs->arena, struct heir);
        *heir = (struct heir){arena_strdup(heirs->arena, use->user), place};
        map_put(&heirs->classes_by_name, heirs->arena, str_from(heir->fullname), heir);
        VEC_PUSH(heirs->arena, heirs->classes, heir);
    }
    VEC_PUSH(heirs->arena, heir->bases, arena_strdup(heirs->arena, use->target));
}

void heirs_notice(struct heirs *heirs, const char *path, const struct occurrence *use) {
    if (!heirs->changes.count || !use->target || use->flags & OCCURRENCE_IN_LOCAL_CLASS)
        return;
    struct change_place place = {path, (int)use->line, true};
    if (use->flags & OCCURRENCE_IS_BASE) {
        add_base(heirs, place, use);
    } else if (use->role == USE_DEFINITION && map_get(&heirs->watched, use->name)) {
        struct change_place *kept = ARENA_NEW(heirs->arena, struct change_place);
        *kept = place;
        map_put(&heirs->members, heirs->arena, str_from(arena_strdup(heirs->arena, use->target)),
                kept);
    }
}

/* A class and all above it. The project's classes go by their sources, and so stop nowhere short of
 * a library's, for which the index knows the rest. */
static struct cstr_vec ancestry_of(const struct heirs *heirs, const struct heir *heir) {
    struct cstr_vec names = {0};
    struct map seen = {0};
    VEC_PUSH(heirs->arena, names, heir->fullname);
    for (size_t i = 0; i < names.count; i++) {
        const struct heir *own = map_get(&heirs->classes_by_name, str_from(names.items[i]));
        const struct symbol *class = own ? NULL : resolve(heirs->older, names.items[i]).definition;
        struct cstr_vec bases = own     ? own->bases
                                : class ? symbol_ancestors(heirs->older, class)
                                        : (struct cstr_vec){0};
        VEC_EACH (const char *, base, bases)
            if (map_add(&seen, heirs->arena, str_from(*base)))
                VEC_PUSH(heirs->arena, names, *base);
    }
    return names;
}

static bool has(struct cstr_vec names, const char *name) {
    VEC_EACH (const char *, item, names)
        if (cstr_equal(*item, name))
            return true;
    return false;
}

static const struct change_place *member_of(const struct heirs *heirs, const char *class,
                                            const char *name) {
    return map_get(&heirs->members, str_from(arena_format(heirs->arena, "%s.%s", class, name)));
}

static bool is_implemented(const struct heirs *heirs, struct cstr_vec ancestry, const char *name) {
    VEC_EACH (const char *, class, ancestry)
        if (member_of(heirs, *class, name))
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
static void touch_heir(struct heirs *heirs, const struct heir *heir, struct cstr_vec ancestry,
                       struct change *change) {
    const char *name = name_last_part(change->name);
    const struct symbol *symbol = change->older_symbol;
    struct change_place place = heir->place;
    if (symbol && symbol->kind == KIND_CLASS && has(ancestry, symbol->fullname)) {
        VEC_PUSH(heirs->arena, change->places, place);
        return;
    }
    bool is_own = symbol && symbol_is_member(symbol) &&
                  has(ancestry, arena_cstr(heirs->arena, name_parent(str_from(symbol->fullname))));
    if (change->is_of_constructor ||
        !(is_own || (change->owner && has(ancestry, change->owner->fullname))))
        return;
    const struct change_place *override = member_of(heirs, heir->fullname, name);
    place.is_certain = !heir->has_subclass;
    if (has_become_abstract(change) ? !is_implemented(heirs, ancestry, name) : override != NULL)
        VEC_PUSH(heirs->arena, change->places, has_become_abstract(change) ? place : *override);
}

void heirs_touch(struct heirs *heirs) {
    VEC_EACH (struct heir *, heir, heirs->classes) {
        VEC_EACH (const char *, name, (*heir)->bases) {
            struct heir *base = map_get(&heirs->classes_by_name, str_from(*name));
            if (base)
                base->has_subclass = true;
        }
    }
    VEC_EACH (struct heir *, heir, heirs->classes) {
        struct cstr_vec ancestry = ancestry_of(heirs, *heir);
        VEC_EACH (struct change *, change, heirs->changes)
            touch_heir(heirs, *heir, ancestry, *change);
    }
}
