#include "query/sql/user_sql.h"

#include "project/spelling.h"
#include "query/sql/regexp.h"
#include "query/sql/schema_doc.h"
#include "sql.h"

#include <ctype.h>

#define READ_ONLY_MESSAGE                                                                          \
    "mcidx sql only reads the index. For tables of your own, ATTACH it to another database in "    \
    "the sqlite3 shell"

/* A pragma with a value is a setting, which could send temporary data to a file, unless it is one
 * of those that describe the schema. */
static int authorize(void *context, int action, const char *name, const char *value,
                     const char *database, const char *view) {
    (void)context, (void)database, (void)view;
    if (action == SQLITE_PRAGMA && value)
        return sqlite3_strlike("table%", name, 0) == 0 || sqlite3_strlike("index%", name, 0) == 0
                   ? SQLITE_OK
                   : SQLITE_DENY;
    return action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
}

static void confine(struct db *db) {
    db_run(db, sql_keep_work_in_memory, NO_VALUES);
    sqlite3_limit(db->handle, SQLITE_LIMIT_ATTACHED, 0); /* VACUUM INTO attaches, too */
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
    /* Otherwise a mistyped "column" silently becomes a string. */
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_set_authorizer(db->handle, authorize, NULL);
}

static const char *advice_for(struct arena *arena, const char *name, bool is_view,
                              const char *fault) {
    if (!is_view && (*name == '"' || (fault && *fault == '"')))
        return "Text goes in single quotes";
    struct speller speller = {str_after_last(str_from(name), '.')};
    struct view_docs views = schema_doc_read(arena);
    VEC_EACH (const struct view_doc, view, views) {
        if (is_view)
            speller_offer(&speller, view->name);
        else
            VEC_EACH (const struct column_doc, column, view->columns)
                speller_offer(&speller, column->name);
    }
    return speller.count ? arena_format(arena, "Did you mean %s?", speller.nearest[0])
                         : "mcidx schema lists the views and their columns";
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* Where `name` first stands as a whole word, with its opening quote if it has one. */
static const char *find_name(const char *statement, const char *name) {
    for (const char *at = statement; *name && (at = strstr(at, name)); at++) {
        const char *before = at > statement ? at - 1 : "";
        if (!is_in_name(*before) && *before != '\'' && !is_in_name(at[strlen(name)]))
            return *before == '"' ? before : at;
    }
    return NULL;
}

/* The place that a message is about, or NULL. SQLite stopped reading the statement at `stop`. */
static const char *find_fault(const char *statement, const char *stop, const char *message) {
    if (cstr_equal(message, "incomplete input"))
        return statement + strlen(statement);
    if (cstr_starts_with(message, "unrecognized token: "))
        return stop;
    if (cstr_starts_with(message, "near \"")) {
        size_t token_len = strlen(message) - strlen("near \"\": syntax error");
        return token_len <= (size_t)(stop - statement) ? stop - token_len : NULL;
    }
    const char *colon = strstr(message, ": ");
    return colon ? find_name(statement, colon + 2) : NULL;
}

static bool explain(struct index *index, const char *statement, const char *stop,
                    const char **fault, struct error *error) {
    sqlite3 *handle = index->db->handle;
    const char *message = sqlite3_errmsg(handle);
    if (sqlite3_errcode(handle) == SQLITE_AUTH || cstr_starts_with(message, "cannot modify"))
        return error_set(error, READ_ONLY_MESSAGE);
    *fault = find_fault(statement, stop, message);
    /* Pasted from a web page or a word processor, these look right and become parts of names. */
    if (strstr(statement, "\u00a0") || strstr(statement, "\u2018") || strstr(statement, "\u2019"))
        return error_set(
            error, "%s. The query has a no-break space or a curly quote; type it plain", message);
    bool is_view = cstr_starts_with(message, "no such table: ");
    if (!is_view && !cstr_starts_with(message, "no such column: "))
        return error_set(error, "%s", message);
    const char *name = strchr(message, ':') + 2;
    return error_set(error, "%s. %s", message, advice_for(&index->arena, name, is_view, *fault));
}

static bool run_statement(struct index *index, sqlite3_stmt *statement, const struct sql_sink *sink,
                          struct error *error) {
    if (!sqlite3_stmt_readonly(statement))
        return error_set(error, READ_ONLY_MESSAGE);
    int status;
    sink->begin(sink->context, statement);
    while ((status = sqlite3_step(statement)) == SQLITE_ROW && sink->row(sink->context, statement))
        continue;
    if (status == SQLITE_CORRUPT)
        db_accept(index->db, status);
    sink->end(sink->context);
    return status == SQLITE_ROW || status == SQLITE_DONE ||
           error_set(error, "%s", sqlite3_errmsg(index->db->handle));
}

bool user_sql_run(struct index *index, const char *sql, const struct sql_sink *sink,
                  const char **fault, struct error *error) {
    *fault = NULL;
    confine(index->db);
    regexp_install(index->db);
    bool has_run = false;
    for (const char *next = sql; *next;) {
        const char *start = next;
        sqlite3_stmt *statement;
        if (sqlite3_prepare_v2(index->db->handle, start, -1, &statement, &next) != SQLITE_OK)
            return explain(index, start, next, fault, error);
        if (!statement) /* only a comment */
            continue;
        bool ok = run_statement(index, statement, sink, error);
        sqlite3_finalize(statement);
        if (!ok)
            return false;
        has_run = true;
    }
    return has_run || error_set(error, "the query is empty");
}
