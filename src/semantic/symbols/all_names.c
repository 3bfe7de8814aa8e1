#include "semantic/symbols/all_names.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"

enum { MOST_NESTING = 100 }; /* of lists that take in another module's */

static const struct all_names *names_of(struct index *index, struct module *module, int nesting);

static void add_name(struct index *index, struct all_names *all, const char *name) {
    if (map_add(&all->listed, &index->arena, str_from(name)))
        VEC_PUSH(&index->arena, all->names, name);
}

static bool mypy_lists(const struct symbol *entry) {
    return entry->flags & BINDING_EXPORTED && !(entry->flags & BINDING_SYNTHETIC) &&
           !cstr_equal(entry->name, "__all__");
}

/* mypy does not read `__all__ += sub.__all__`, which leaves this trace: `sub` is bound and has an
 * __all__, and every name in that is bound here too, though mypy found none of them listed. */
static void add_missed(struct index *index, const struct module *module, const struct module *sub,
                       struct all_names *all) {
    if (!index_symbol(index, sub, STR("__all__")))
        return;
    struct symbols offered = symbol_table(index, sub->symbol);
    VEC_EACH (const struct symbol *, entry, offered) {
        if (!mypy_lists(*entry))
            continue;
        const struct symbol *here = index_symbol(index, module, str_from((*entry)->name));
        if (!here || here->kind != KIND_CROSS_REF || mypy_lists(here))
            return;
    }
    VEC_EACH (const struct symbol *, entry, offered)
        if (mypy_lists(*entry))
            add_name(index, all, (*entry)->name);
}

/* A list in which mypy saw no name is computed or empty. An annotation is the sign of the latter.
 */
static void read_cache(struct index *index, const struct module *module, struct all_names *all) {
    const struct symbol *list = index_symbol(index, module, STR("__all__"));
    if (!list)
        return;
    struct symbols table = symbol_table(index, module->symbol);
    VEC_EACH (const struct symbol *, entry, table)
        if (mypy_lists(*entry))
            add_name(index, all, (*entry)->name);
    all->is_complete =
        all->names.count || (list->kind == KIND_VARIABLE && !(list->flags & BINDING_INFERRED));
    VEC_EACH (const struct symbol *, entry, table) {
        const char *target = (*entry)->kind == KIND_CROSS_REF ? symbol_target(index, *entry) : NULL;
        const struct module *sub = target && name_shares_top(target, module->name)
                                       ? index_module(index, str_from(target))
                                       : NULL;
        if (sub)
            add_missed(index, module, sub, all);
    }
}

/* NULL if the name is no module's. A package often hides a submodule behind its main function. */
static const struct all_names *names_behind(struct index *index, const char *name, int nesting) {
    struct module *module = index_module(index, str_from(name));
    const struct symbol *found = module ? module->symbol : resolve(index, name).definition;
    bool is_usable = found && found->kind == KIND_MODULE && nesting < MOST_NESTING;
    return is_usable ? names_of(index, found->module, nesting + 1) : NULL;
}

/* The last step that mentions a name decides, so they are taken from the end. */
static void follow_steps(struct index *index, struct all_steps steps, int nesting,
                         struct all_names *all) {
    struct map removed = {0};
    bool is_complete = true;
    for (size_t i = steps.count; i-- > 0 && steps.items[i].kind != ALL_CLEAR;) {
        struct all_step step = steps.items[i];
        if (step.kind == ALL_ADD_MODULE) {
            const struct all_names *other =
                step.names.count ? names_behind(index, step.names.items[0], nesting) : NULL;
            is_complete &= other && other->is_complete;
            step.names = other ? other->names : (struct cstr_vec){0};
        }
        is_complete &= step.kind != ALL_UNKNOWN;
        VEC_EACH (const char *, name, step.names) {
            if (step.kind == ALL_REMOVE)
                map_add(&removed, &index->arena, str_from(*name));
            else if (!map_get(&removed, str_from(*name)))
                add_name(index, all, *name);
        }
    }
    all->is_complete = is_complete;
}

static const struct all_names *names_of(struct index *index, struct module *module, int nesting) {
    if (module->all_names)
        return module->all_names;
    /* It is kept first, so that lists which take each other in end as incomplete. */
    struct all_names *all = module->all_names = ARENA_NEW(&index->arena, struct all_names);
    struct all_steps steps = written_matches_cache(index, module) ? written_all_steps(index, module)
                                                                  : (struct all_steps){0};
    if (steps.count)
        follow_steps(index, steps, nesting, all);
    else
        read_cache(index, module, all);
    return all;
}

const struct all_names *all_names_of(struct index *index, struct module *module) {
    return names_of(index, module, 0);
}
