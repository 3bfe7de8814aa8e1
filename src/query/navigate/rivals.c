#include "query/navigate/rivals.h"

#include "python/names.h"
#include "query/navigate/family.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct rival {
    const char *name;   /* of what may be taken for the definition */
    int64_t chooser_id; /* the module that has the choice */
};

struct rivals {
    VEC_OF(struct rival);
};

static void add_to(struct arena *arena, struct map *lists, const char *key, struct rival rival) {
    struct rivals *list = map_get(lists, str_from(key));
    if (!list)
        map_put(lists, arena, str_from(key), list = ARENA_NEW(arena, struct rivals));
    VEC_PUSH(arena, *list, rival);
}

/* A package may offer a definition under its own name, and then has its rival offer another. */
static void add_links_under(struct index *index, struct map *by_name, const char *module,
                            struct rival rival) {
    enum { FULLNAME, TARGET };
    struct arena *arena = &index->arena;
    sqlite3_stmt *row =
        db_query(index->db, sql_links_under, VALUES(value_cstr(module), index_version(index)));
    while (db_next(index->db, row))
        add_to(arena, by_name, index_read_text(index, row, TARGET),
               (struct rival){arena_format(arena, "%s%s", rival.name,
                                           db_str(row, FULLNAME).data + strlen(module)),
                              rival.chooser_id});
}

/* There are few in any project, so all are read at once. */
static const struct map *all_rivals(struct index *index) {
    enum { NAME, OTHER, MODULE };
    struct map *by_name = &index->by_name.rivals;
    if (!map_add(by_name, &index->arena, STR("")))
        return by_name;
    sqlite3_stmt *row = db_query(index->db, sql_rivalries, VALUES(index_version(index)));
    while (db_next(index->db, row)) {
        const char *name = index_read_text(index, row, NAME);
        struct rival rival = {index_read_text(index, row, OTHER), db_int(row, MODULE)};
        add_to(&index->arena, by_name, name, rival);
        if (index_module(index, str_from(name)))
            add_links_under(index, by_name, name, rival);
    }
    return by_name;
}

/* If `win` has the rival `posix`, then `win.Term.draw` has `posix.Term.draw`. */
static void add_rivals(struct index *index, struct rivals *rivals, const struct symbol *symbol,
                       const char *member) {
    struct arena *arena = &index->arena;
    struct str name = str_from(symbol->fullname);
    if (member)
        name = name_join(arena, name, str_from(member));
    for (struct str start = name; start.len; start = name_parent(start)) {
        const struct rivals *known = map_get(all_rivals(index), start);
        for (size_t i = 0; known && i < known->count; i++)
            VEC_PUSH(arena, *rivals,
                     (struct rival){
                         arena_format(arena, "%s%s", known->items[i].name, name.data + start.len),
                         known->items[i].chooser_id});
    }
}

static struct rivals rivals_of(struct index *index, const struct symbol *definition) {
    struct rivals rivals = {0};
    if (!symbol_is_member(definition)) {
        add_rivals(index, &rivals, definition, NULL);
        return rivals;
    }

    struct family family = family_of(index, definition);
    VEC_EACH (const struct symbol *, heir, family.heirs)
        add_rivals(index, &rivals, *heir, definition->name);
    return rivals;
}

/* A rival's own module means the rival, unless it is the one that has the choice. */
static void add_uses(struct index *index, struct uses *found, const struct symbol *rival,
                     bool chooses) {
    struct uses uses = occurrences_of_target(index, rival->fullname);
    VEC_EACH (const struct use, use, uses)
        if (use->role != USE_DEFINITION && (chooses || use->file->module != rival->module))
            VEC_PUSH(&index->arena, *found, *use);
}

struct uses rivals_uses(struct index *index, const struct symbol *definition,
                        struct searched_rivals *searched) {
    struct uses found = {0};
    if (all_rivals(index)->count == 1)
        return found;
    struct rivals rivals = rivals_of(index, definition);

    VEC_EACH (const struct rival, rival, rivals) {
        const struct symbol *other = resolve(index, rival->name).definition;
        if (!other || other == definition)
            continue;
        bool chooses = other->module->id == rival->chooser_id;
        if (map_add(chooses ? &searched->whole : &searched->elsewhere, &index->arena,
                    symbol_key(other)))
            add_uses(index, &found, other, chooses);
    }
    return found;
}
