#include "cli/commands.h"

#include "cli/output/table.h"

static const struct option option_csv = {"csv", NULL, "Print CSV"};

static bool read_input(struct buf *text, struct error *error) {
    if (!call_read_input(text, error))
        return false;
    return strlen(buf_cstr(text)) == text->len ||
           error_set(error, "the query has NUL bytes, as UTF-16 text does. Save it as UTF-8");
}

static void point_at(struct call *call, const char *sql, const char *fault) {
    const char *start = sql;
    int line = 1;
    for (const char *at = sql; at < fault; at++) {
        if (*at == '\n') {
            start = at + 1;
            line++;
        }
    }
    char *text = arena_cstr(&call->arena, (struct str){start, strcspn(start, "\n")});
    for (char *at = text; (at = strpbrk(at, "\t\r"));)
        *at = ' ';
    out_part(&call->err, DIM, "%4d | ", line);
    size_t column = call->err.column + out_width((struct str){text, (size_t)(fault - start)});
    out_line(&call->err, PLAIN, "%s", text);
    out_pad(&call->err, column, 0);
    out_line(&call->err, RED, "^");
}

static enum exit_code run(struct call *call) {
    bool is_csv = call_has(call, &option_csv);
    bool is_json = call_has(call, &option_json);
    if (is_csv && is_json)
        return call_fail(call, "choose one of --csv and --json");
    struct table table = {call, is_csv ? TABLE_CSV : is_json ? TABLE_JSON : TABLE_ALIGNED};
    struct sql_sink sink = table_sink(&table);
    struct error error = {0};
    struct buf input = {0};
    const char *sql = call->arguments.items[0];
    if (cstr_equal(sql, "-"))
        sql = read_input(&input, &error) ? buf_cstr(&input) : NULL;

    const char *fault = NULL;
    bool ok = sql && user_sql_run(&call->index, sql, &sink, &fault, &error);
    if (!ok)
        call_note(call, "%s", error.message);
    if (fault)
        point_at(call, sql, fault);
    table_release(&table);
    buf_release(&input);
    return ok ? EXIT_DONE : EXIT_FAILED;
}

const struct command command_sql = {
    .name = "sql",
    .summary = "Run an SQL query",
    .description =
        "Runs SQLite queries on the index, which they can only read. A QUERY of - reads standard "
        "input. The views hold every version of Python in the cache; 'mcidx schema' explains them.",
    .arguments = {{"QUERY"}},
    .options = {&option_csv, &option_json, &option_db},
    .examples = {"mcidx sql \"select module from cross_refs where target = 'typing.Dict'\"",
                 "mcidx sql --csv \"select name, path from modules\" > modules.csv",
                 "echo 'select count(*) from symbols' | mcidx sql -"},
    .needs_index = true,
    .run = run,
};
