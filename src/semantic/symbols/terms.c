/* The part of semantic/symbols/index.h that is about terms. */
#include "semantic/symbols/index.h"

#include "sql.h"

/* A file's terms have ids in a row, and are wanted together. So they are kept in blocks. */
static const char **place_of(struct index *index, int64_t id) {
    enum { BLOCK = 16 };
    int64_t start = id & ~(int64_t)(BLOCK - 1);
    const char **block = (const char **)map_get(&index->terms, id_key(&start));
    if (!block) {
        block = ARENA_ARRAY(&index->arena, const char *, BLOCK);
        map_put(&index->terms, &index->arena, id_key(&start), (void *)block);
    }
    return &block[id - start];
}

const char *index_term(struct index *index, int64_t id) {
    const char **text = place_of(index, id);
    if (id && !*text) {
        sqlite3_stmt *row = db_query(index->db, sql_term_text, VALUES(value_int(id)));
        *text = db_next(index->db, row) ? index_read_text(index, row, 0) : "";
        db_finish(row);
    }
    return *text;
}

int64_t index_term_id(struct index *index, const char *text) {
    if (!index->term_ids.count)
        return db_number(index->db, sql_term_id, VALUES(value_cstr(text)));
    const int64_t *id = map_get(&index->term_ids, str_from(text));
    return id ? *id : 0;
}

void index_read_ahead(struct index *index) {
    enum { ID, TEXT };
    struct arena *arena = &index->arena;
    for (sqlite3_stmt *row = db_query(index->db, sql_all_terms, NO_VALUES);
         db_next(index->db, row);) {
        int64_t *id = ARENA_NEW(arena, int64_t);
        *id = db_int(row, ID);
        struct str text = db_str(row, TEXT);
        map_put(&index->term_ids, arena, text, id);
        const char **kept = place_of(index, *id);
        if (*id && !*kept) /* A term keeps its address. */
            *kept = arena_cstr(arena, text);
    }
    for (sqlite3_stmt *row = db_query(index->db, sql_targets_of_links, NO_VALUES);
         db_next(index->db, row);)
        map_add(&index->link_targets, arena, id_key(&(int64_t){db_int(row, ID)}));
}
