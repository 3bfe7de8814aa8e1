#include "cli/output/table.h"

#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>

enum {
    HELD_ROWS = 1000,   /* Widths come from these; the rest streams. */
    WIDEST_COLUMN = 80, /* A longer cell is printed whole, and pushes its own row out of line. */
    GAP = 2,
};

struct cell {
    struct str text; /* no value for NULL */
    bool is_number;
};

/* SQLite's own text for a real has 15 digits, which may not read back as the same number. */
static void add_real(struct buf *out, double value) {
    if (isinf(value)) {
        buf_add_cstr(out, value < 0 ? "-1e999" : "1e999");
        return;
    }
    buf_format(out, "%.15g", value);
    if (strtod(buf_cstr(out), NULL) != value) {
        buf_clear(out);
        buf_format(out, "%.17g", value);
    }
    if (!strpbrk(buf_cstr(out), ".e"))
        buf_add_cstr(out, ".0");
}

/* The text holds until the next call, and ends in NUL. */
static struct cell cell_at(struct table *table, sqlite3_stmt *row, size_t at) {
    int column = (int)at;
    int type = sqlite3_column_type(row, column);
    if (type != SQLITE_BLOB && type != SQLITE_FLOAT)
        return (struct cell){db_str(row, column), type == SQLITE_INTEGER};
    struct buf *text = &table->scratch;
    buf_clear(text);
    if (type == SQLITE_FLOAT) {
        add_real(text, sqlite3_column_double(row, column));
    } else {
        const unsigned char *bytes = sqlite3_column_blob(row, column);
        for (int i = 0; i < sqlite3_column_bytes(row, column); i++)
            buf_format(text, "%02x", bytes[i]);
    }
    return (struct cell){str_from(buf_cstr(text)), type == SQLITE_FLOAT};
}

/* A spreadsheet would run such a cell, whatever white space comes first. */
static bool looks_like_formula(struct str text) {
    size_t at = 0;
    while (at < text.len && (unsigned char)text.data[at] <= ' ')
        at++;
    return at < text.len && strchr("=+-@", text.data[at]);
}

static void put_csv(struct table *table, size_t column, struct cell cell) {
    struct buf text = {0};
    if (!cell.is_number && looks_like_formula(cell.text))
        buf_add_char(&text, '\'');
    for (size_t at = 0; at < cell.text.len;) {
        struct utf8_char c = utf8_at(cell.text, at);
        if (c.code == '"')
            buf_add_char(&text, '"');
        if (utf8_is_printable(c) || c.code == '\n')
            buf_add(&text, str_slice(cell.text, at, at + c.len));
        else
            utf8_add_escape(&text, c);
        at += c.len;
    }
    /* Some spreadsheets split at semicolons; an empty line would be no row at all. */
    bool is_empty = !text.len && (cell.text.data || table->column_count == 1);
    const char *quote = is_empty || strpbrk(buf_cstr(&text), "\",;\n") ? "\"" : "";
    fprintf(table->call->out.stream, "%s%s%s%c", quote, buf_cstr(&text), quote,
            column + 1 < table->column_count ? ',' : '\n');
    buf_release(&text);
}

static void put_aligned(struct table *table, size_t column, struct cell cell, enum style style) {
    struct out *out = &table->call->out;
    size_t start = 0;
    for (size_t i = 0; i < column; i++)
        start += table->widths[i] + GAP;
    if (cell.is_number && cell.text.len < table->widths[column])
        start += table->widths[column] - cell.text.len;
    if (cell.text.len) {
        out_pad(out, start, column ? GAP : 0);
        out_text(out, style, cell.text);
    }
    if (column + 1 == table->column_count)
        out_end(out);
}

static void put_held(struct table *table) {
    if (table->has_printed)
        out_end(&table->call->out);
    for (size_t i = 0; i < table->column_count; i++)
        put_aligned(table, i, (struct cell){str_from(table->names[i])}, BOLD);
    for (size_t i = 0; i < table->column_count; i++) {
        char *rule =
            memset(ARENA_ARRAY(&table->arena, char, table->widths[i]), '-', table->widths[i]);
        put_aligned(table, i, (struct cell){{rule, table->widths[i]}}, DIM);
    }
    for (size_t row = 0; row < table->held.count; row += table->column_count)
        for (size_t i = 0; i < table->column_count; i++)
            put_aligned(table, i, table->held.items[row + i], PLAIN);
    table->has_header = table->has_printed = true;
}

static void widen(struct table *table, size_t column, struct str text) {
    size_t width = out_width(text);
    if (width > table->widths[column])
        table->widths[column] = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
}

static void begin(void *context, sqlite3_stmt *statement) {
    struct table *table = context;
    struct arena *arena = &table->arena;
    arena_reset(arena);
    table->column_count = (size_t)sqlite3_column_count(statement);
    table->names = ARENA_ARRAY(arena, const char *, table->column_count);
    table->widths = ARENA_ARRAY(arena, size_t, table->column_count);
    table->held.count = table->held.capacity = 0;
    table->has_header = false;
    struct map keys = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        const char *name = sqlite3_column_name(statement, (int)i);
        table->names[i] = arena_strdup(arena, name);
        /* An object's keys must differ, or readers keep only one of the columns. */
        for (int n = 2;
             table->format == TABLE_JSON && !map_add(&keys, arena, str_from(table->names[i])); n++)
            table->names[i] = arena_format(arena, "%s:%d", name, n);
        widen(table, i, str_from(name));
        if (table->format == TABLE_CSV)
            put_csv(table, i, (struct cell){str_from(name)});
    }
}

static void put_cell(struct table *table, size_t column, struct cell cell) {
    struct jsonl *json = &table->call->json;
    if (table->format == TABLE_JSON && cell.is_number) {
        jsonl_word(json, table->names[column], cell.text.data);
    } else if (table->format == TABLE_JSON) {
        jsonl_str(json, table->names[column], cell.text);
    } else if (table->format == TABLE_CSV) {
        put_csv(table, column, cell);
    } else if (table->has_header) {
        put_aligned(table, column, cell, PLAIN);
    } else {
        widen(table, column, cell.text);
        cell.text.data = arena_cstr(&table->arena, cell.text);
        VEC_PUSH(&table->arena, table->held, cell);
    }
}

static bool put_row(void *context, sqlite3_stmt *row) {
    struct table *table = context;
    if (table->format == TABLE_JSON)
        jsonl_open(&table->call->json, NULL);
    for (size_t i = 0; i < table->column_count; i++)
        put_cell(table, i, cell_at(table, row, i));
    if (table->format == TABLE_JSON)
        jsonl_close(&table->call->json);
    if (!table->has_header && table->held.count == HELD_ROWS * table->column_count)
        put_held(table);
    return !ferror(table->call->out.stream);
}

static void end(void *context) {
    struct table *table = context;
    if (table->format == TABLE_ALIGNED && !table->has_header && table->column_count)
        put_held(table);
}

struct sql_sink table_sink(struct table *table) {
    return (struct sql_sink){table, begin, put_row, end};
}

void table_release(struct table *table) {
    arena_release(&table->arena);
    buf_release(&table->scratch);
}
