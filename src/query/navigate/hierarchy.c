#include "query/navigate/hierarchy.h"

#include "semantic/symbols/declaration.h"
#include "semantic/symbols/occurrences.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/protocol.h"
#include "sql.h"

struct kin {
    struct index *index;
    struct map by_name;
    struct relatives all;
};

static struct relative *relative_named(struct kin *kin, const char *fullname) {
    struct arena *arena = &kin->index->arena;
    struct relative *relative = map_get(&kin->by_name, str_from(fullname));
    if (!relative) {
        relative = ARENA_NEW(arena, struct relative);
        relative->fullname = fullname;
        map_put(&kin->by_name, arena, str_from(fullname), relative);
        VEC_PUSH(arena, kin->all, relative);
    }
    return relative;
}

static bool is_synthetic(const struct relative *relative) {
    return relative->symbol && relative->symbol->flags & BINDING_SYNTHETIC;
}

static void pass_over_synthetic(struct arena *arena, struct relative *relative) {
    struct relatives waiting = relative->next;
    struct map seen = {0};
    relative->next = (struct relatives){0};
    for (size_t i = 0; i < waiting.count; i++) {
        struct relative *next = waiting.items[i];
        if (!map_add(&seen, arena, str_from(next->fullname)))
            continue;
        if (!is_synthetic(next))
            VEC_PUSH(arena, relative->next, next);
        for (size_t k = 0; is_synthetic(next) && k < next->next.count; k++)
            VEC_PUSH(arena, waiting, next->next.items[k]);
    }
}

static int compare_relatives(const void *a, const void *b) {
    return symbol_compare(&(*(struct relative *const *)a)->symbol,
                          &(*(struct relative *const *)b)->symbol);
}

/* Walks outwards from `root`, breadth first. */
static struct relatives arrange(struct index *index, struct relative *root, bool sorts,
                                const struct filter *filter) {
    struct arena *arena = &index->arena;
    struct relatives order = {0};
    VEC(size_t) found_from = {0};
    VEC_PUSH(arena, order, root);
    VEC_PUSH(arena, found_from, 0);
    for (size_t i = 0; i < order.count; i++) {
        struct relative *relative = order.items[i];
        pass_over_synthetic(arena, relative);
        if (sorts)
            VEC_SORT(relative->next, compare_relatives);
        VEC_EACH (struct relative *, item, relative->next) {
            struct relative *next = *item;
            if (next->depth || next == root)
                continue;
            next->depth = relative->depth + 1;
            next->is_listed =
                filter_accepts(filter, next->fullname, next->symbol ? next->symbol->module : NULL);
            VEC_PUSH(arena, order, next);
            VEC_PUSH(arena, found_from, i);
        }
    }
    for (size_t i = order.count; i-- > 1;)
        order.items[found_from.items[i]]->leads_to_listed |=
            order.items[i]->is_listed || order.items[i]->leads_to_listed;
    VEC_EACH (struct relative *, relative, order)
        if ((*relative)->symbol)
            (*relative)->position = symbol_position(index, (*relative)->symbol);
    return order;
}

static struct relatives ancestors_of(struct index *index, const struct symbol *class,
                                     const struct filter *filter) {
    struct kin kin = {index};
    struct relative *root = relative_named(&kin, class->fullname);
    for (size_t i = 0; i < kin.all.count; i++) {
        struct relative *relative = kin.all.items[i];
        relative->symbol = i ? resolve_type_name(index, relative->fullname) : class;
        if (relative->symbol)
            VEC_EACH (const struct base, base, symbol_declaration(index, relative->symbol)->bases)
                VEC_PUSH(&index->arena, relative->next, relative_named(&kin, base->fullname));
    }
    return arrange(index, root, false, filter);
}

static struct relatives descendants_of(struct index *index, const struct symbol *class,
                                       const struct filter *filter) {
    struct kin kin = {index};
    struct relative *root = relative_named(&kin, class->fullname);
    root->symbol = class;
    sqlite3_stmt *row = db_query(index->db, sql_descendants_with_bases,
                                 VALUES(value_cstr(class->fullname), index_version(index)));
    while (db_next(index->db, row)) {
        const struct symbol *symbol = index_read_symbol(index, row);
        if (index_hides(index, symbol))
            continue;
        struct relative *subclass = relative_named(&kin, symbol->fullname);
        struct relative *base = relative_named(&kin, db_cstr(row, SYMBOL_COLUMNS, &index->arena));
        subclass->symbol = symbol;
        VEC_PUSH(&index->arena, base->next, subclass);
    }
    return arrange(index, root, true, filter);
}

static struct relatives implementers_of(struct index *index, const struct symbol *protocol,
                                        const struct filter *filter) {
    struct kin kin = {index};
    struct relative *root = relative_named(&kin, protocol->fullname);
    root->symbol = protocol;
    struct symbols classes = protocol_implementers(index, protocol);
    VEC_EACH (const struct symbol *, class, classes) {
        struct relative *implementer = relative_named(&kin, (*class)->fullname);
        implementer->symbol = *class;
        VEC_PUSH(&index->arena, root->next, implementer);
    }
    return arrange(index, root, false, filter);
}

/* A class inside a function is no symbol, so the user of its base is that function. */
static const char *function_with_subclass(struct index *index, struct relatives classes,
                                          const struct filter *filter) {
    for (size_t i = 0; i < classes.count; i++) {
        struct uses uses = occurrences_of_target(index, classes.items[i]->fullname);
        VEC_EACH (const struct use, use, uses) {
            const struct symbol *user =
                use->flags & OCCURRENCE_IS_BASE ? occurrence_user(index, use) : NULL;
            if (user && user->kind != KIND_CLASS && filter_accepts(filter, use->user, user->module))
                return use->user;
        }
    }
    return NULL;
}

struct hierarchy hierarchy_of(struct index *index, const struct symbol *class,
                              const struct filter *filter) {
    struct hierarchy hierarchy = {ancestors_of(index, class, filter),
                                  descendants_of(index, class, filter)};
    hierarchy.local_inheritor_in = function_with_subclass(index, hierarchy.descendants, filter);
    if (class->flags & BINDING_PROTOCOL) {
        hierarchy.implementers = implementers_of(index, class, filter);
        hierarchy.is_satisfied_by_all = !protocol_members(index, class).count;
    }
    return hierarchy;
}
