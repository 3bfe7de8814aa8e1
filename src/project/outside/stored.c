#include "project/outside/stored.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "sql.h"

/* The table `outside` has a list's number. NULL past the last. */
static struct cstr_vec *list_at(struct outside *outside, size_t number) {
    struct cstr_vec *lists[] = {
        &outside->names,     &outside->entry_points, &outside->test_plugins,
        &outside->words,     &outside->test_files,   &outside->test_definitions,
        &outside->importers, &outside->imported,     &outside->problems};
    return number < COUNT_OF(lists) ? lists[number] : NULL;
}

uint64_t outside_digest(uint64_t seed, struct outside *outside) {
    struct cstr_vec *list;
    for (size_t number = 0; (list = list_at(outside, number)); number++) {
        seed = hash_number(seed, list->count);
        VEC_EACH (const char *, text, *list)
            seed = hash_str(seed, str_from(*text));
    }
    return seed;
}

void outside_store(struct db *db, struct outside *outside) {
    struct arena scratch = {0};
    struct cstr_vec *list;
    db_run(db, sql_mark_outside_stored, NO_VALUES);
    for (size_t number = 0; (list = list_at(outside, number)); number++)
        for (size_t i = 0; i < list->count; i++)
            db_number(db, sql_insert_outside,
                      VALUES(value_size(number), value_size(i),
                             value_str(utf8_storable(&scratch, str_from(list->items[i])))));
    arena_release(&scratch);
}

bool outside_load(struct db *db, struct arena *arena, struct outside *outside) {
    *outside = (struct outside){0};
    struct cstr_vec *list;
    for (size_t number = 0; (list = list_at(outside, number)); number++) {
        sqlite3_stmt *row = db_query(db, sql_outside_list, VALUES(value_size(number)));
        while (db_next(db, row))
            VEC_PUSH(arena, *list, db_cstr(row, 0, arena));
    }
    return db_number(db, sql_is_outside_stored, NO_VALUES);
}
