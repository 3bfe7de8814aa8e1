#include "store/inserter.h"

#include "base/buf.h"
#include "base/memory.h"

#include <stdlib.h>

enum { ROWS_PER_STATEMENT = 64 };

static void prepare(struct inserter *inserter) {
    struct buf sql = {0};
    buf_add_cstr(&sql, inserter->sql);
    for (int row = 1; row < ROWS_PER_STATEMENT; row++)
        buf_format(&sql, ",%s", strrchr(inserter->sql, '('));
    db_accept(inserter->db, sqlite3_prepare_v2(inserter->db->handle, buf_cstr(&sql), -1,
                                               &inserter->statement, NULL));
    buf_release(&sql);
}

static void forget_pending(struct inserter *inserter) {
    inserter->pending_count = 0;
    arena_reset(&inserter->texts);
}

void inserter_add(struct inserter *inserter, struct values row) {
    if (!inserter->pending) {
        inserter->column_count = row.count;
        inserter->pending = memory_zeroed(ROWS_PER_STATEMENT * row.count, sizeof(struct value));
    }
    for (size_t i = 0; i < row.count; i++) {
        struct value value = row.items[i];
        if (value.text)
            value.text =
                arena_cstr(&inserter->texts, (struct str){value.text, (size_t)value.number});
        inserter->pending[inserter->pending_count++] = value;
    }
    if (inserter->pending_count < ROWS_PER_STATEMENT * inserter->column_count)
        return;
    if (!inserter->statement)
        prepare(inserter);
    db_bind(inserter->db, inserter->statement,
            (struct values){inserter->pending, inserter->pending_count});
    db_next(inserter->db, inserter->statement);
    forget_pending(inserter);
}

void inserter_flush(struct inserter *inserter) {
    for (size_t at = 0; at < inserter->pending_count; at += inserter->column_count) {
        struct values row = {inserter->pending + at, inserter->column_count};
        db_next(inserter->db, db_query(inserter->db, inserter->sql, row));
    }
    forget_pending(inserter);
}

void inserter_release(struct inserter *inserter) {
    sqlite3_finalize(inserter->statement);
    arena_release(&inserter->texts);
    free(inserter->pending);
    *inserter = (struct inserter){0};
}
