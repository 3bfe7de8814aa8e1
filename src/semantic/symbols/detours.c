#include "semantic/symbols/detours.h"

#include "semantic/symbols/resolve.h"
#include "sql.h"

static void gather(struct db *db, const char *sql, struct values values, struct arena *arena,
                   struct detour_targets *targets) {
    enum { PYTHON_VERSION, ID };
    for (sqlite3_stmt *row = db_query(db, sql, values); db_next(db, row);) {
        struct detour_target target = {db_cstr(row, PYTHON_VERSION, arena), db_int(row, ID)};
        if (target.python_version)
            VEC_PUSH(arena, *targets, target);
    }
}

static int compare_targets(const void *first, const void *second) {
    const struct detour_target *a = first;
    const struct detour_target *b = second;
    int order = strcmp(a->python_version, b->python_version);
    return order ? order : COMPARE(a->id, b->id);
}

void detours_find_among(struct db *db, struct detour_targets targets) {
    struct index index = {0};
    VEC_SORT(targets, compare_targets);
    VEC_EACH (const struct detour_target, target, targets) {
        if (!cstr_equal(index.folder.python_version, target->python_version)) {
            index_detach(&index);
            index_attach(&index, db, target->python_version);
            index.hides_unchecked = true;
        }
        struct cstr_vec text = index_texts(&index, sql_term_text, VALUES(value_int(target->id)));
        const struct symbol *found = text.count ? resolve_link_target(&index, text.items[0]) : NULL;
        struct value kind = found ? value_int(found->kind) : (struct value){0};
        db_number(db, sql_insert_detour,
                  VALUES(value_cstr(target->python_version), value_int(target->id), kind));
    }
    index_detach(&index);
}

void detours_find_all(struct db *db) {
    struct arena arena = {0};
    struct detour_targets targets = {0};
    gather(db, sql_all_detours_needed, NO_VALUES, &arena, &targets);
    detours_find_among(db, targets);
    arena_release(&arena);
}

/* A detour may pass through any module, so every old one is followed again. */
void detours_update(struct db *db, struct changed_modules modules) {
    if (!modules.count)
        return;
    struct arena arena = {0};
    struct detour_targets targets = {0};
    gather(db, sql_take_detours, NO_VALUES, &arena, &targets);
    VEC_EACH (const struct changed_module, module, modules)
        gather(db, sql_detours_needed_around,
               VALUES(value_cstr(module->name), value_cstr(module->python_version)), &arena,
               &targets);
    detours_find_among(db, targets);
    arena_release(&arena);
}
