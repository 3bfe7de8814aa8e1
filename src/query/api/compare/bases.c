#include "query/api/compare/bases.h"

#include "python/names.h"
#include "query/api/compare/run_time.h"
#include "query/api/compare/types.h"
#include "semantic/symbols/resolve.h"

static bool is_visible(const struct side *side, const struct symbol *class) {
    return !side_hides(side, class) && !name_is_private(str_from(class->name));
}

/* The direct bases, with the bases of a private one in its place. */
static struct symbols visible_bases(const struct side *side, const struct symbol *class) {
    struct index *index = side->index;
    struct symbols visible = {0};
    struct symbols inheritors = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, inheritors, class);
    for (size_t i = 0; i < inheritors.count; i++) {
        VEC_EACH (const struct base, base, symbol_declaration(index, inheritors.items[i])->bases) {
            const struct symbol *symbol =
                resolve_type_str(index, normal_form_real_class(str_from(base->fullname)));
            if (!symbol || cstr_equal(symbol->fullname, "builtins.object") ||
                !map_add(&seen, &index->arena, symbol_key(symbol)))
                continue;
            if (is_visible(side, symbol))
                VEC_PUSH(&index->arena, visible, symbol);
            else if (api_owns(&side->api, symbol->module))
                VEC_PUSH(&index->arena, inheritors, symbol);
        }
    }
    return visible;
}

static const struct type *seen_as(struct index *index, const struct symbol *class,
                                  const struct symbol *base) {
    const struct type *type =
        type_as_ancestor(index, &index->arena, class_instance(index, &index->arena, class), base);
    return type ? type : &type_any;
}

/* The members that it passes on change with them. A named tuple's are its fields'. */
static void compare_arguments(struct comparison *comparison, const struct pair *class,
                              const struct pair *base) {
    struct type_pair types = {seen_as(comparison->older.index, class->older, base->older),
                              seen_as(comparison->newer.index, class->newer, base->newer),
                              FLOWS_OUT};
    if (!(class->older->flags & BINDING_NAMED_TUPLE))
        types_compare(comparison, class, types,
                      (struct change){"base class's arguments", .touch = TOUCHES_ANY_USE});
}

/* A __getattr__ may serve a stand-in for the base, all that ABC gives is a metaclass, and a class
 * is of a protocol by its members. */
static enum verdict judge_loss(struct comparison *comparison, const struct pair *class,
                               const struct symbol *base) {
    struct arena *arena = comparison->arena;
    const struct symbol *successor = comparison_successor(comparison, base);
    const struct module *home = index_module(comparison->newer.index, str_from(base->module->name));
    if (!successor && home && run_time_has_getattr(comparison->newer.index, home->symbol))
        return VERDICT_UNDECIDED;
    if (successor && cstr_equal(successor->fullname, "abc.ABC"))
        return VERDICT_UNDECIDED;
    if (class->newer->flags & BINDING_UNKNOWN_BASE)
        return VERDICT_UNDECIDED;
    if (!successor || !(successor->flags & BINDING_PROTOCOL))
        return VERDICT_YES;
    enum verdict conforms =
        subtype_judge(&comparison->newer.type_context,
                      class_instance(comparison->newer.index, arena, class->newer),
                      type_named(arena, str_from(successor->fullname), (struct types){0}));
    return conforms == VERDICT_NO ? VERDICT_YES : VERDICT_UNDECIDED;
}

static bool was_ancestor(struct comparison *comparison, const struct pair *class,
                         const struct symbol *base) {
    const struct symbol *older = map_get(&comparison->predecessors, str_from(base->fullname));
    return symbol_inherits(comparison->older.index, class->older, (older ? older : base)->fullname);
}

struct pairs bases_compare(struct comparison *comparison, const struct pair *class) {
    struct pairs kept = {0};
    struct symbols older = visible_bases(&comparison->older, class->older);
    VEC_EACH (const struct symbol *, base, older) {
        struct pair pair = {.older = *base, .newer = comparison_successor(comparison, *base)};
        const char *name = (pair.newer ? pair.newer : *base)->fullname;
        if (!symbol_inherits(comparison->newer.index, class->newer, name)) {
            comparison_add(comparison, class,
                           (struct change){"base class removed", (*base)->fullname, NULL,
                                           judge_loss(comparison, class, *base), TOUCHES_ANY_USE,
                                           .kind = CHANGE_REMOVED});
        } else if (pair.newer) {
            VEC_PUSH(comparison->arena, kept, pair);
            compare_arguments(comparison, class, &pair);
        }
    }
    struct symbols newer = visible_bases(&comparison->newer, class->newer);
    VEC_EACH (const struct symbol *, base, newer)
        if (!was_ancestor(comparison, class, *base))
            comparison_add(
                comparison, class,
                (struct change){"base class added", NULL, (*base)->fullname, .kind = CHANGE_ADDED});
    return kept;
}
