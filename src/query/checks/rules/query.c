/* A rule whose violations are the rows of the user's query. */
#include "query/checks/rules/rule.h"

#include "base/buf.h"
#include "base/path.h"
#include "query/sql/user_sql.h"
#include "semantic/symbols/files.h"

#include <strings.h>

struct collector {
    struct index *index;
    struct rule *rule;
};

static void begin(void *context, sqlite3_stmt *statement) {
    (void)context, (void)statement;
}

static void end(void *context) {
    (void)context;
}

/* The other columns are all that the query says of a row, so they make the message. */
static bool add_row(void *context, sqlite3_stmt *row) {
    struct collector *collector = context;
    struct arena *arena = &collector->index->arena;
    struct violation violation = {0};
    struct buf rest = {0};
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        const char *column = sqlite3_column_name(row, i);
        const char *value = db_cstr(row, i, arena);
        if (strcasecmp(column, "path") == 0)
            violation.path = value ? path_shorten(files_root(collector->index), value) : NULL;
        else if (strcasecmp(column, "line") == 0)
            violation.line = sqlite3_column_int(row, i);
        else if (strcasecmp(column, "name") == 0)
            violation.name = value;
        else if (value)
            buf_format(&rest, "%s%s: %s", rest.len ? ", " : "", column, value);
    }
    violation.message = violation.name && rest.len
                            ? arena_format(arena, "%s (%s)", violation.name, buf_cstr(&rest))
                        : violation.name ? violation.name
                        : rest.len       ? arena_cstr(arena, buf_str(&rest))
                                         : "the query finds this";
    buf_release(&rest);
    VEC_PUSH(arena, collector->rule->violations, violation);
    return true;
}

bool rule_check_query(struct index *index, struct rule *rule, struct error *error) {
    struct collector collector = {index, rule};
    const char *fault;
    if (user_sql_run(index, rule->query, &(struct sql_sink){&collector, begin, add_row, end},
                     &fault, error))
        return true;
    if (!fault)
        return error_wrap(error, "%s", rule->query_label);
    int line = 1;
    for (const char *at = rule->query; at < fault; at++)
        line += *at == '\n';
    return error_wrap(error, "%s:%d", rule->query_label, line);
}
