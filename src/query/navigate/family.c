#include "query/navigate/family.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/protocol.h"
#include "sql.h"

bool family_is_constructor(const struct symbol *member) {
    return symbol_is_member(member) &&
           (cstr_equal(member->name, "__init__") || cstr_equal(member->name, "__new__"));
}

static bool is_mangled(const char *name) {
    return cstr_starts_with(name, "__") && name_is_private(str_from(name));
}

static const struct symbol *entry_in(const struct family *family, const struct symbol *class) {
    if (family->namesakes.count)
        return map_get(&family->namesakes, symbol_key(class));
    return symbol_entry(family->index, class, str_from(family->member->name));
}

/* By class, while one family is gathered. */
struct visited {
    struct arena arena;
    struct map members, ancestors, in_doubt;
    struct symbols descendants, inheritors; /* those that have been read */
};

/* The class of a namesake that the member's own class does not inherit from. */
struct other_owner {
    const struct symbol *class;
    struct heirs heirs;
};

static int compare_widths(const void *a, const void *b) {
    return COMPARE(((const struct other_owner *)b)->heirs.count,
                   ((const struct other_owner *)a)->heirs.count);
}

/* Ancestors come first, so a class that is marked already has had its heirs marked too. */
static void mark_heirs(struct family *family, struct visited *visited, struct other_owner owner) {
    bool overrides = symbol_inherits(family->index, owner.class, family->class->fullname);
    struct map *marked = overrides ? &family->cut_off : &visited->in_doubt;
    struct arena *arena = overrides ? &family->index->arena : &visited->arena;
    if (map_add(marked, arena, symbol_key(owner.class)))
        VEC_EACH (const struct heir, heir, owner.heirs)
            map_add(marked, arena, id_key(&heir->id));
    map_add(&visited->in_doubt, &visited->arena, symbol_key(owner.class));
}

static void find_namesakes(struct family *family, struct visited *visited) {
    struct index *index = family->index;
    VEC(struct other_owner) others = {0};
    struct symbols entries = index_symbols(
        index, sql_members_named, VALUES(value_cstr(family->member->name), index_version(index)));
    VEC_EACH (const struct symbol *, entry, entries) {
        const struct symbol *owner = symbol_owner(index, *entry);
        if (!owner)
            continue;
        map_put(&family->namesakes, &index->arena, symbol_key(owner), (void *)*entry);
        if (!symbol_inherits(index, family->class, owner->fullname))
            VEC_PUSH(&visited->arena, others,
                     (struct other_owner){owner, members_heirs(index, owner)});
    }
    VEC_SORT(others, compare_widths);
    VEC_EACH (const struct other_owner, other, others)
        mark_heirs(family, visited, *other);
}

static struct symbols read_heirs_in(const struct family *family, struct visited *visited,
                                    const struct map *wanted) {
    struct heirs heirs = members_heirs(family->index, family->class), found = {0};
    VEC_EACH (const struct heir, heir, heirs)
        if (map_get(wanted, id_key(&heir->id)))
            VEC_PUSH(&visited->arena, found, *heir);
    return members_read_heirs(family->index, found);
}

/* With many descendants, it is quicker to go by the name than to read each one's table. Only those
 * that have the name, or meet it in a mixin, are then read: the rest inherit it or an override. */
static struct symbols read_descendants(struct family *family, struct visited *visited) {
    struct index *index = family->index;
    struct value name = value_cstr(family->member->name);
    size_t count = members_heirs(index, family->class).count;
    if (!count || count <= (size_t)db_number(index->db, sql_count_bindings_named, VALUES(name)))
        return members_descendants(index, family->class);
    find_namesakes(family, visited);
    return read_heirs_in(family, visited, &visited->in_doubt);
}

static void add_stand_in(struct family *family, struct visited *visited,
                         const struct symbol *class) {
    const struct symbol *entry = entry_in(family, class);
    if (entry && entry != family->member &&
        map_add(&visited->ancestors, &visited->arena, symbol_key(class)))
        VEC_PUSH(&family->index->arena, family->stand_ins, entry);
}

/* As resolve_member(), but with namesakes it reads no class's table. */
static const struct symbol *first_in(const struct family *family, const struct symbol *class) {
    struct symbols ancestry = entry_in(family, class) ? (struct symbols){&class, 1}
                                                      : members_ancestry(family->index, class);
    const struct symbol *entry = NULL;
    for (size_t i = 0; i < ancestry.count && !entry; i++)
        entry = entry_in(family, ancestry.items[i]);
    return entry;
}

/* `visited` spares it going up a line of single bases more than once. */
static const struct symbol *member_in(const struct family *family, struct visited *visited,
                                      const struct symbol *class) {
    struct index *index = family->index;
    const struct symbol *top = class, *entry, *base;
    /* The count ends a loop of bases, which only a damaged file has. */
    size_t steps = 0;
    while (!(entry = map_get(&visited->members, symbol_key(top))) && !entry_in(family, top) &&
           (base = members_only_base(index, top)) && steps < visited->descendants.count) {
        top = base;
        steps++;
    }
    entry = entry ? entry : first_in(family, top);
    for (; entry && steps-- > 0; class = members_only_base(index, class))
        map_put(&visited->members, &visited->arena, symbol_key(class), (void *)entry);
    if (entry)
        map_put(&visited->members, &visited->arena, symbol_key(top), (void *)entry);
    return entry;
}

static void sort_descendants(struct family *family, struct visited *visited) {
    struct arena *arena = &family->index->arena;
    VEC_PUSH(&visited->arena, visited->inheritors, family->class);
    VEC_EACH (const struct symbol *, descendant, visited->descendants) {
        const struct symbol *entry = member_in(family, visited, *descendant);
        if (entry == family->member) {
            VEC_PUSH(&visited->arena, visited->inheritors, *descendant);
            continue;
        }
        map_add(&family->cut_off, arena, symbol_key(*descendant));
        if (entry && entry == entry_in(family, *descendant))
            VEC_PUSH(arena, family->overrides, entry);
    }
}

static void find_stand_ins(struct family *family, struct visited *visited) {
    struct index *index = family->index;
    VEC_EACH (const struct symbol *, inheritor, visited->inheritors) {
        if (*inheritor != family->class && members_only_base(index, *inheritor))
            continue; /* that base is an inheritor too, with all the same ancestors */
        struct symbols ancestry = members_ancestry(index, *inheritor);
        VEC_EACH (const struct symbol *, ancestor, ancestry)
            add_stand_in(family, visited, *ancestor);
        if (*inheritor == family->class)
            family->overridden = (struct symbols){family->stand_ins.items, family->stand_ins.count,
                                                  family->stand_ins.count};
    }
    if (family_is_constructor(family->member))
        return;
    struct symbols protocols = members_protocols_with(index, family->member->name);
    VEC_EACH (const struct symbol *, protocol, protocols)
        add_stand_in(family, visited, *protocol);
}

static struct family gather(struct index *index, const struct symbol *member) {
    struct family family = {index, member};
    if (!symbol_is_member(member) || is_mangled(member->name))
        return family;
    family.class = symbol_owner(index, member);
    if (!family.class)
        return family;
    family.inheritors = ARENA_NEW(&index->arena, struct symbols);
    struct visited visited = {0};
    visited.descendants = read_descendants(&family, &visited);
    sort_descendants(&family, &visited);
    find_stand_ins(&family, &visited);
    arena_release(&visited.arena);
    return family;
}

struct family family_of(struct index *index, const struct symbol *member) {
    struct family *family = map_get(&index->by_name.families, symbol_key(member));
    if (!family) {
        family = ARENA_NEW(&index->arena, struct family);
        *family = gather(index, member);
        map_put(&index->by_name.families, &index->arena, symbol_key(member), family);
    }
    return *family;
}

bool family_is_inherited_by(const struct family *family, int64_t descendant_id) {
    return !map_get(&family->cut_off, id_key(&descendant_id));
}

struct symbols family_descendants(const struct family *family) {
    return family->class ? members_descendants(family->index, family->class) : (struct symbols){0};
}

struct symbols family_inheritors(const struct family *family) {
    if (!family->class)
        return (struct symbols){0};
    if (family->inheritors->count)
        return *family->inheritors;
    struct arena *arena = &family->index->arena;
    struct symbols descendants = family_descendants(family);
    VEC_RESERVE(arena, *family->inheritors, 1 + descendants.count);
    VEC_PUSH(arena, *family->inheritors, family->class);
    VEC_EACH (const struct symbol *, descendant, descendants)
        if (family_is_inherited_by(family, (*descendant)->id))
            VEC_PUSH(arena, *family->inheritors, *descendant);
    return *family->inheritors;
}

struct symbols family_hiders(const struct family *family) {
    struct symbols hiders = {0};
    if (!family->cut_off.count)
        return hiders;
    struct visited visited = {0};
    visited.descendants = read_heirs_in(family, &visited, &family->cut_off);
    VEC_EACH (const struct symbol *, descendant, visited.descendants) {
        const struct symbol *entry = member_in(family, &visited, *descendant);
        if (entry && entry != family->member)
            VEC_PUSH(&family->index->arena, hiders, entry);
    }
    arena_release(&visited.arena);
    return hiders;
}

static bool may_be_one(struct index *index, const struct symbol *inheritor,
                       const struct symbol *class) {
    return class->flags & BINDING_PROTOCOL
               ? protocol_conformance(index, class, inheritor) != VERDICT_NO
               : symbol_inherits(index, inheritor, class->fullname);
}

static bool has_inheritor_that_is(const struct family *family, const struct symbol *class) {
    if (family->class && may_be_one(family->index, family->class, class))
        return true;
    struct symbols inheritors = family_inheritors(family);
    for (size_t i = 1; i < inheritors.count; i++)
        if (may_be_one(family->index, inheritors.items[i], class))
            return true;
    return false;
}

bool family_may_be(struct family *family, const struct symbol *class) {
    bool *verdict = map_get(&family->verdicts, symbol_key(class));
    if (!verdict) {
        verdict = ARENA_NEW(&family->index->arena, bool);
        *verdict = has_inheritor_that_is(family, class);
        map_put(&family->verdicts, &family->index->arena, symbol_key(class), verdict);
    }
    return *verdict;
}

/* What super() finds in a method of `caller`, for an instance of `class`. */
static const struct symbol *next_after(const struct family *family, const struct symbol *class,
                                       const struct symbol *caller) {
    struct symbols ancestry = members_ancestry(family->index, class);
    bool is_past = false;
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        const struct symbol *entry = is_past ? entry_in(family, *ancestor) : NULL;
        if (entry)
            return entry;
        is_past |= *ancestor == caller;
    }
    return NULL;
}

static bool is_next_for_super(const struct family *family, const struct use *use) {
    struct index *index = family->index;
    const struct symbol *user = occurrence_user(index, use);
    const struct symbol *caller = user && symbol_is_member(user) ? symbol_owner(index, user) : NULL;
    /* Every MRO has the member's class before that class's ancestors. */
    if (!caller || symbol_inherits(index, family->class, caller->fullname))
        return false;
    struct symbols descendants = family_descendants(family);
    VEC_EACH (const struct symbol *, class, descendants)
        if (symbol_inherits(index, *class, caller->fullname) &&
            next_after(family, *class, caller) == family->member)
            return true;
    return false;
}

/* A bare name in a class body, like a definition, means that very entry. */
static bool may_be_dispatched(const struct use *use) {
    bool is_looked_up = use->flags & OCCURRENCE_IS_ATTRIBUTE || use->role == USE_CONSTRUCTION ||
                        use->role == USE_KEYWORD;
    return is_looked_up && !(use->flags & OCCURRENCE_IS_EXACT);
}

bool family_is_reached(struct family *family, const struct symbol *stand_in,
                       const struct use *use) {
    struct index *index = family->index;
    if (use->flags & OCCURRENCE_THROUGH_SUPER)
        return family->class && members_heirs(index, family->class).count &&
               is_next_for_super(family, use);
    if (!may_be_dispatched(use))
        return false;
    const struct symbol *receiver = use->receiver ? resolve_type_name(index, use->receiver) : NULL;
    const struct symbol *class = receiver ? receiver : symbol_owner(index, stand_in);
    return class && family_may_be(family, class);
}

uint64_t family_reach_of(const struct use *use) {
    if (use->flags & OCCURRENCE_THROUGH_SUPER)
        return hash_mix((uintptr_t)use->file, (uintptr_t)use->user);
    return may_be_dispatched(use) ? hash_mix(0, (uintptr_t)use->receiver) : 0;
}

bool family_is_alone(struct index *index, const struct symbol *member) {
    return symbol_is_member(member) &&
           !db_number(index->db, sql_has_namesake,
                      VALUES(value_cstr(member->name), index_version(index),
                             value_cstr(member->fullname)));
}

struct symbols family_namesakes(struct index *index, const char *name) {
    return index_symbols(index, sql_entries_named, VALUES(value_cstr(name), index_version(index)));
}

struct symbols family_implementations(struct index *index, const struct symbol *member) {
    const struct symbol *protocol = symbol_is_member(member) ? symbol_owner(index, member) : NULL;
    struct symbols found = {0};
    if (!protocol || !(protocol->flags & BINDING_PROTOCOL))
        return found;
    struct symbols namesakes = family_namesakes(index, member->name);
    VEC_EACH (const struct symbol *, other, namesakes) {
        if (*other == member || (*other)->module->origin != ORIGIN_PROJECT)
            continue;
        struct family family = family_of(index, *other);
        if (family_may_be(&family, protocol))
            VEC_PUSH(&index->arena, found, *other);
    }
    return found;
}
