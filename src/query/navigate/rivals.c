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

/* If `win` has the rival `posix`, then `win.Term.draw` has `posix.Term.draw`. */
static void add_rivals_of_path(struct index *index, struct rivals *rivals, const char *path) {
    enum { OTHER, MODULE };
    for (struct str start = str_from(path); start.data; start = name_parent(start)) {
        sqlite3_stmt *row =
            db_query(index->db, sql_rivalries_of, VALUES(value_str(start), index_version(index)));
        while (db_next(index->db, row))
            VEC_PUSH(&index->arena, *rivals,
                     (struct rival){arena_format(&index->arena, "%s%s", db_str(row, OTHER).data,
                                                 path + start.len),
                                    db_int(row, MODULE)});
    }
}

/* `rest` follows each name that the symbol has, since a package may offer it under its own. */
static void add_rivals(struct index *index, struct rivals *rivals, const struct symbol *symbol,
                       const char *rest) {
    struct symbols names =
        index_symbols(index, sql_bindings_with_target,
                      VALUES(value_cstr(symbol->fullname), index_version(index)));
    VEC_PUSH(&index->arena, names, symbol);
    VEC_EACH (const struct symbol *, name, names)
        add_rivals_of_path(index, rivals,
                           arena_format(&index->arena, "%s%s", (*name)->fullname, rest));
}

static struct rivals rivals_of(struct index *index, const struct symbol *definition) {
    struct rivals rivals = {0};
    if (!symbol_is_member(definition)) {
        add_rivals(index, &rivals, definition, "");
        return rivals;
    }
    const char *rest = arena_format(&index->arena, ".%s", definition->name);
    struct family family = family_of(index, definition);
    VEC_EACH (const struct symbol *, heir, family.heirs)
        add_rivals(index, &rivals, *heir, rest);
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

struct uses rivals_uses(struct index *index, const struct symbol *definition) {
    struct uses found = {0};
    if (!db_number(index->db, sql_has_rivalries, NO_VALUES))
        return found;
    struct rivals rivals = rivals_of(index, definition);
    struct map searched[2] = {0}; /* by `chooses` */
    VEC_EACH (const struct rival, rival, rivals) {
        const struct symbol *other = resolve(index, rival->name).definition;
        if (!other || other == definition)
            continue;
        bool chooses = other->module->id == rival->chooser_id;
        if (map_add(&searched[chooses], &index->arena, symbol_key(other)))
            add_uses(index, &found, other, chooses);
    }
    return found;
}
