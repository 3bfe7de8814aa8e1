#include "query/navigate/alternatives.h"

#include "python/names.h"
#include "query/navigate/family.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct alternative {
    const char *name;   /* of what may be taken for the definition */
    int64_t chooser_id; /* the module that has the choice */
};

struct alternatives {
    VEC_OF(struct alternative);
};

static void add_to(struct index *index, const char *key, struct alternative alternative) {
    struct arena *arena = &index->arena;
    struct map *lists = &index->by_name.alternatives;
    map_add(&index->by_name.owners_of_alternatives, arena, name_parent(str_from(key)));
    struct alternatives *list = map_get(lists, str_from(key));
    if (!list)
        map_put(lists, arena, str_from(key), list = ARENA_NEW(arena, struct alternatives));
    VEC_PUSH(arena, *list, alternative);
}

/* A package may offer a definition under its own name, and then has its alternative offer another.
 */
static void add_links_under(struct index *index, const char *module,
                            struct alternative alternative) {
    enum { FULLNAME, TARGET };
    struct arena *arena = &index->arena;
    sqlite3_stmt *row =
        db_query(index->db, sql_links_under, VALUES(value_cstr(module), index_version(index)));
    while (db_next(index->db, row))
        add_to(index, index_read_text(index, row, TARGET),
               (struct alternative){arena_format(arena, "%s%s", alternative.name,
                                                 db_str(row, FULLNAME).data + strlen(module)),
                                    alternative.chooser_id});
}

/* There are few in any project, so all are read at once. */
static const struct map *all_alternatives(struct index *index) {
    enum { NAME, OTHER, MODULE };
    struct map *by_name = &index->by_name.alternatives;
    if (!map_add(by_name, &index->arena, STR("")))
        return by_name;
    sqlite3_stmt *row = db_query(index->db, sql_ambiguities, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        const char *name = index_read_text(index, row, NAME);
        struct alternative alternative = {index_read_text(index, row, OTHER), db_int(row, MODULE)};
        add_to(index, name, alternative);
        if (index_module(index, str_from(name)))
            add_links_under(index, name, alternative);
    }
    return by_name;
}

/* If `win` has the alternative `posix`, then `win.Term.draw` has `posix.Term.draw`. */
static void add_alternatives(struct index *index, struct arena *arena,
                             struct alternatives *alternatives, const char *fullname,
                             const char *member) {
    struct str name = str_from(fullname);
    if (member)
        name = name_join(arena, name, str_from(member));
    for (struct str start = name; start.len; start = name_parent(start)) {
        const struct alternatives *known = map_get(all_alternatives(index), start);
        for (size_t i = 0; known && i < known->count; i++)
            VEC_PUSH(arena, *alternatives,
                     (struct alternative){
                         arena_format(arena, "%s%s", known->items[i].name, name.data + start.len),
                         known->items[i].chooser_id});
    }
}

static bool may_have_any(struct index *index, const char *class) {
    bool may = map_get(&index->by_name.owners_of_alternatives, str_from(class));
    for (struct str start = str_from(class); start.len && !may; start = name_parent(start))
        may = map_get(all_alternatives(index), start);
    return may;
}

/* Few do, and a search asks about each class for member after member. */
static struct heirs heirs_that_may_have_any(struct index *index, const struct symbol *class) {
    struct heirs *few = map_get(&index->by_name.near_alternatives, symbol_key(class));
    if (few)
        return *few;
    few = ARENA_NEW(&index->arena, struct heirs);
    map_put(&index->by_name.near_alternatives, &index->arena, symbol_key(class), few);
    struct heirs heirs = members_heirs(index, class);
    VEC_EACH (const struct heir, heir, heirs)
        if (may_have_any(index, heir->fullname))
            VEC_PUSH(&index->arena, *few, *heir);
    return *few;
}

static struct alternatives alternatives_of(struct index *index, struct arena *arena,
                                           const struct symbol *definition) {
    struct alternatives alternatives = {0};
    if (!symbol_is_member(definition)) {
        add_alternatives(index, arena, &alternatives, definition->fullname, NULL);
        return alternatives;
    }
    struct family family = family_of(index, definition);
    if (!family.class)
        return alternatives;
    add_alternatives(index, arena, &alternatives, family.class->fullname, definition->name);
    struct heirs heirs = heirs_that_may_have_any(index, family.class);
    VEC_EACH (const struct heir, heir, heirs)
        if (family_is_inherited_by(&family, heir->id))
            add_alternatives(index, arena, &alternatives, heir->fullname, definition->name);
    if (!alternatives.count)
        return alternatives;
    struct map inheritors = {0};
    map_add(&inheritors, arena, str_from(family.class->fullname));
    heirs = members_heirs(index, family.class);
    VEC_EACH (const struct heir, heir, heirs)
        if (family_is_inherited_by(&family, heir->id))
            map_add(&inheritors, arena, str_from(heir->fullname));
    /* One inheritor in place of another has the same member. */
    size_t kept = 0;
    VEC_EACH (const struct alternative, alternative, alternatives)
        if (!map_get(&inheritors, name_parent(str_from(alternative->name))))
            alternatives.items[kept++] = *alternative;
    alternatives.count = kept;
    return alternatives;
}

/* An alternative's own module means the alternative, unless it is the one that has the choice. */
static void add_uses(struct index *index, struct arena *arena, struct uses *found,
                     const struct symbol *alternative, bool chooses) {
    struct uses uses = occurrences_of_target_where(index, alternative->fullname,
                                                   (struct use_filter){.arena = arena});
    if (!found->count) /* The first list, which is mostly the only one, is thinned where it is. */
        *found = (struct uses){uses.items, 0, uses.count};
    VEC_EACH (const struct use, use, uses)
        if (use->role != USE_DEFINITION && (chooses || use->file->module != alternative->module))
            VEC_PUSH(arena, *found, *use);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct alternative *)a)->name, ((const struct alternative *)b)->name);
}

struct uses alternatives_uses(struct index *index, struct arena *arena,
                              const struct symbol *definition,
                              struct searched_alternatives *searched) {
    struct uses found = {0};
    if (all_alternatives(index)->count == 1)
        return found;
    struct alternatives alternatives = alternatives_of(index, arena, definition);
    VEC_SORT(alternatives, compare_names); /* They come by module ids, which an update changes. */

    VEC_EACH (const struct alternative, alternative, alternatives) {
        const struct symbol *other = resolve(index, alternative->name).definition;
        if (!other || other == definition)
            continue;
        bool chooses = other->module->id == alternative->chooser_id;
        if (map_add(chooses ? &searched->whole : &searched->elsewhere, &index->arena,
                    symbol_key(other)))
            add_uses(index, arena, &found, other, chooses);
    }
    return found;
}
