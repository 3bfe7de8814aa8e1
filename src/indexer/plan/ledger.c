#include "indexer/plan/ledger.h"

#include "sql.h"
#include "store/seal.h"

enum { COLUMN_COUNT = 27 };

struct entry_row {
    struct value columns[COLUMN_COUNT];
};

static struct entry_row row_of(const struct ledger_entry *f) {
    return (struct entry_row){{
        value_int(f->id),
        value_cstr(f->python_version),
        value_cstr(f->record),
        value_cstr(f->store),
        value_int(f->kind),
        value_int((int64_t)f->data_stamp),
        value_int((int64_t)f->meta_stamp),
        value_cstr(f->module),
        value_cstr(f->path),
        value_cstr(f->origin),
        value_cstr(f->mypy_version),
        value_int(f->data_mtime),
        value_int(f->source_facts.mtime),
        value_int(f->source_facts.size),
        value_cstr(f->source_facts.digest),
        value_cstr(f->source),
        f->reason ? value_int(f->reason) : (struct value){0},
        value_cstr(f->superseded_by),
        value_int(f->is_behind),
        value_cstr(f->data_problem),
        value_cstr(f->meta_record),
        value_cstr(f->meta_problem),
        value_int(f->is_changed),
        value_cstr(f->platform),
        value_int(f->is_withheld),
        value_int(f->is_untested),
        value_int(f->may_borrow),
    }};
}

static struct ledger_entry facts_of(sqlite3_stmt *row, struct arena *arena) {
    return (struct ledger_entry){
        .id = db_int(row, 0),
        .python_version = db_cstr(row, 1, arena),
        .record = db_cstr(row, 2, arena),
        .store = db_cstr(row, 3, arena),
        .kind = (enum entry_kind)db_int(row, 4),
        .data_stamp = (uint64_t)db_int(row, 5),
        .meta_stamp = (uint64_t)db_int(row, 6),
        .module = db_cstr(row, 7, arena),
        .path = db_cstr(row, 8, arena),
        .origin = db_cstr(row, 9, arena),
        .mypy_version = db_cstr(row, 10, arena),
        .data_mtime = db_int(row, 11),
        .source_facts = {.mtime = db_int(row, 12),
                         .size = db_int(row, 13),
                         .digest = db_cstr(row, 14, arena)},
        .source = db_cstr(row, 15, arena),
        .reason = (enum skip_reason)db_int(row, 16),
        .superseded_by = db_cstr(row, 17, arena),
        .is_behind = db_int(row, 18),
        .data_problem = db_cstr(row, 19, arena),
        .meta_record = db_cstr(row, 20, arena),
        .meta_problem = db_cstr(row, 21, arena),
        .is_changed = db_int(row, 22),
        .platform = db_cstr(row, 23, arena),
        .is_withheld = db_int(row, 24),
        .is_untested = db_int(row, 25),
        .may_borrow = db_int(row, 26),
    };
}

bool ledger_entry_is_of_project(const struct ledger_entry *facts) {
    return cstr_equal(facts->origin, "project");
}

bool ledger_entry_is_of_folder(const struct ledger_entry *facts) {
    return cstr_equal(facts->source_facts.digest, "");
}

bool ledger_entry_is_live(const struct ledger_entry *facts) {
    return facts && facts->module && !facts->reason && !facts->data_problem;
}

bool ledger_entry_equal(const struct ledger_entry *a, const struct ledger_entry *b) {
    struct entry_row first = row_of(a);
    struct entry_row second = row_of(b);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (first.columns[i].number != second.columns[i].number ||
            !cstr_equal(first.columns[i].text, second.columns[i].text))
            return false;
    return true;
}

void ledger_entry_write(const struct ledger_entry *facts, struct inserter *entries) {
    struct entry_row row = row_of(facts);
    inserter_add(entries, (struct values){row.columns, COLUMN_COUNT});
}

static void read_rows(struct ledger *ledger, struct db *db) {
    struct arena *arena = &ledger->arena;
    for (sqlite3_stmt *row = db_query(db, sql_read_entries, NO_VALUES); db_next(db, row);) {
        struct ledger_entry *facts = ARENA_NEW(arena, struct ledger_entry);
        *facts = facts_of(row, arena);
        VEC_PUSH(arena, ledger->entries, facts);
        map_put(&ledger->by_record, arena, str_from(facts->record), facts);
    }
    for (sqlite3_stmt *row = db_query(db, sql_read_stores, NO_VALUES); db_next(db, row);) {
        uint64_t *stamp = ARENA_NEW(arena, uint64_t);
        *stamp = (uint64_t)db_int(row, 1);
        map_put(&ledger->store_stamps, arena, str_from(db_cstr(row, 0, arena)), stamp);
    }
}

bool ledger_load(struct ledger *ledger, const char *index_path, bool checks_all_pages) {
    *ledger = (struct ledger){0};
    struct db *db = &ledger->db;
    struct error ignored = {0};
    bool is_usable = index_file_open(db, index_path, &ledger->arena, &ledger->info, &ignored) &&
                     seal_is_present(db->handle) && (!checks_all_pages || index_file_check(db));
    if (is_usable)
        read_rows(ledger, db);
    bool is_damaged = db->is_damaged;
    if (!is_usable || !db_check(db, &ignored))
        ledger_release(ledger);
    return !is_damaged;
}

void ledger_release(struct ledger *ledger) {
    db_close(&ledger->db);
    arena_release(&ledger->arena);
    *ledger = (struct ledger){0};
}
