#include "project/outside/stored.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "sql.h"

static bool is_veiled(enum outside_list list) {
    return list <= OUTSIDE_WORDS || list == OUTSIDE_IMPORTS;
}

uint64_t outside_digest(uint64_t seed, const struct outside *outside) {
    for (enum outside_list list = 0; list < OUTSIDE_LIST_COUNT; list++) {
        seed = hash_number(seed, outside->of[list].count);
        VEC_EACH (const struct outside_item, item, outside->of[list])
            seed = hash_number(hash_str(hash_str(seed, str_from(item->text)), str_from(item->path)),
                               (uint64_t)item->line);
    }
    return seed;
}

void outside_store(struct db *db, const struct outside *outside) {
    struct arena scratch = {0};
    db_run(db, sql_mark_outside_stored, NO_VALUES);
    for (enum outside_list list = 0; list < OUTSIDE_LIST_COUNT; list++) {
        VEC_EACH (const struct outside_item, item, outside->of[list]) {
            struct str text = str_from(item->text);
            text = is_veiled(list) ? str_from(veil(&scratch, text)) : utf8_storable(&scratch, text);
            db_number(db, sql_insert_outside,
                      VALUES(value_int(list), value_int(item - outside->of[list].items),
                             value_str(text),
                             value_str(utf8_storable(&scratch, str_from(item->path))),
                             value_int(item->line)));
            arena_reset(&scratch);
        }
    }
    arena_release(&scratch);
}

bool outside_load(struct db *db, struct arena *arena, struct outside *outside) {
    *outside = (struct outside){0};
    for (enum outside_list list = 0; list < OUTSIDE_LIST_COUNT; list++) {
        sqlite3_stmt *row = db_query(db, sql_outside_list, VALUES(value_int(list)));
        while (db_next(db, row))
            VEC_PUSH(arena, outside->of[list],
                     (struct outside_item){db_cstr(row, 0, arena), db_cstr(row, 1, arena),
                                           (int)db_int(row, 2)});
    }
    return db_number(db, sql_is_outside_stored, NO_VALUES);
}

void outside_reveal(struct outside *outside, const struct vocabulary *vocabulary) {
    for (enum outside_list list = 0; list < OUTSIDE_LIST_COUNT; list++)
        if (is_veiled(list))
            VEC_EACH (struct outside_item, item, outside->of[list])
                item->text = vocabulary_reveal(vocabulary, item->text);
}
