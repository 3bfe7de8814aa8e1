#include "lookup/detours.h"

#include "lookup/resolve.h"
#include "sql.h"

struct target {
    const char *python_version, *text;
    int64_t id;
};

struct targets {
    struct arena arena;
    VEC_OF(struct target);
};

static void gather(struct db *db, const char *sql, struct values values, struct targets *targets) {
    struct arena *arena = &targets->arena;
    for (sqlite3_stmt *row = db_query(db, sql, values); db_next(db, row);) {
        struct target target = {db_cstr(row, 0, arena), db_cstr(row, 2, arena), db_int(row, 1)};
        if (target.python_version && target.text)
            VEC_PUSH(arena, *targets, target);
    }
}

static int compare_targets(const void *first, const void *second) {
    const struct target *a = first;
    const struct target *b = second;
    int order = strcmp(a->python_version, b->python_version);
    return order ? order : COMPARE(a->id, b->id);
}

/* Frees the targets too. */
static void store(struct db *db, struct targets *targets) {
    struct index index = {0};
    VEC_SORT(*targets, compare_targets);
    VEC_EACH (const struct target, target, *targets) {
        if (!cstr_equal(index.folder.python_version, target->python_version)) {
            index_detach(&index);
            index_attach(&index, db, target->python_version);
            index.hides_unchecked = true;
        }
        const struct symbol *found = resolve_link_target(&index, target->text);
        struct value kind = found ? value_int(found->kind) : (struct value){0};
        db_number(db, sql_insert_detour,
                  VALUES(value_cstr(target->python_version), value_int(target->id), kind));
    }
    index_detach(&index);
    arena_release(&targets->arena);
}

void detours_find_all(struct db *db) {
    struct targets targets = {0};
    gather(db, sql_all_detours_needed, NO_VALUES, &targets);
    store(db, &targets);
}

/* A detour may pass through any module, so every old one is followed again. */
void detours_update(struct db *db, struct changed_modules modules) {
    if (!modules.count)
        return;
    struct targets targets = {0};
    gather(db, sql_take_detours, NO_VALUES, &targets);
    VEC_EACH (const struct changed_module, module, modules)
        gather(db, sql_detours_needed_around,
               VALUES(value_cstr(module->name), value_cstr(module->python_version)), &targets);
    store(db, &targets);
}
