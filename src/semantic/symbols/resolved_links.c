#include "semantic/symbols/resolved_links.h"

#include "semantic/symbols/resolve.h"
#include "sql.h"

static void gather(struct db *db, const char *sql, struct values values, struct arena *arena,
                   struct resolved_link_targets *targets) {
    enum { PYTHON_VERSION, ID };
    for (sqlite3_stmt *row = db_query(db, sql, values); db_next(db, row);) {
        struct resolved_link_target target = {db_cstr(row, PYTHON_VERSION, arena), db_int(row, ID)};
        if (target.python_version)
            VEC_PUSH(arena, *targets, target);
    }
}

static int compare_targets(const void *first, const void *second) {
    const struct resolved_link_target *a = first;
    const struct resolved_link_target *b = second;
    int order = strcmp(a->python_version, b->python_version);
    return order ? order : COMPARE(a->id, b->id);
}

void resolved_links_find_among(struct db *db, struct resolved_link_targets targets) {
    struct index index = {0};
    VEC_SORT(targets, compare_targets);
    VEC_EACH (const struct resolved_link_target, target, targets) {
        if (!cstr_equal(index.folder.python_version, target->python_version)) {
            index_detach(&index);
            index_attach(&index, db, target->python_version);
            index.hides_unchecked = true;
        }
        struct cstr_vec text = index_texts(&index, sql_term_text, VALUES(value_int(target->id)));
        const struct symbol *found = text.count ? resolve_link_target(&index, text.items[0]) : NULL;
        struct value kind = found ? value_int(found->kind) : (struct value){0};
        db_number(db, sql_insert_resolved_link,
                  VALUES(value_cstr(target->python_version), value_int(target->id), kind));
    }
    index_detach(&index);
}

void resolved_links_find_all(struct db *db) {
    struct arena arena = {0};
    struct resolved_link_targets targets = {0};
    gather(db, sql_all_resolved_links_needed, NO_VALUES, &arena, &targets);
    resolved_links_find_among(db, targets);
    arena_release(&arena);
}

/* A resolved link may pass through any module, so every old one is followed again. */
void resolved_links_update(struct db *db, struct changed_modules modules) {
    if (!modules.count)
        return;
    struct arena arena = {0};
    struct resolved_link_targets targets = {0};
    gather(db, sql_take_resolved_links, NO_VALUES, &arena, &targets);
    VEC_EACH (const struct changed_module, module, modules)
        gather(db, sql_resolved_links_needed_around,
               VALUES(value_cstr(module->name), value_cstr(module->python_version)), &arena,
               &targets);
    resolved_links_find_among(db, targets);
    arena_release(&arena);
}
