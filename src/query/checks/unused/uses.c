#include "query/checks/unused/uses.h"

#include "python/names.h"
#include "semantic/symbols/files.h"
#include "semantic/symbols/written.h"
#include "sql.h"

bool uses_is_data(const struct symbol *symbol) {
    return symbol->kind == KIND_VARIABLE || symbol->kind == KIND_ATTRIBUTE ||
           symbol->kind == KIND_ALIAS || symbol->kind == KIND_TYPEVAR;
}

/* As the name in a property's @name.setter is. */
static bool is_own_decorator(struct index *index, const struct symbol *symbol, int64_t module,
                             int64_t line) {
    if (symbol->kind != KIND_PROPERTY || module != symbol->module->id)
        return false;
    struct written_decorators decorators = written_decorators(index, symbol);
    VEC_EACH (const struct written_decorator, decorator, decorators)
        if (decorator->line == line)
            return true;
    return false;
}

static bool has_use(struct hints *hints, const char *sql, const char *key,
                    const struct symbol *symbol, unsigned ignored) {
    enum { MODULE, LINE, ROLE, FLAGS, USER };
    struct index *index = hints->index;
    sqlite3_stmt *row = db_query(index->db, sql, VALUES(value_cstr(key), index_version(index)));
    while (db_next(index->db, row)) {
        const char *user = db_str(row, USER).data;
        if (!user || name_is_within(user, symbol->fullname) || db_int(row, FLAGS) & ignored ||
            (db_int(row, ROLE) == USE_WRITE && uses_is_data(symbol)) ||
            is_own_decorator(index, symbol, db_int(row, MODULE), db_int(row, LINE)))
            continue;
        const struct source_file *file =
            hints->wants_places
                ? files_of_module(index, index_module_by_id(index, db_int(row, MODULE)))
                : NULL;
        hints->reason = (struct reason){sql == sql_uses_of_target
                                            ? "it is used"
                                            : "its name stands where the meaning cannot be told",
                                        file ? file->path : NULL, (int)db_int(row, LINE)};
        db_finish(row);
        return true;
    }
    return false;
}

bool uses_name(struct hints *hints, const struct symbol *symbol, unsigned ignored) {
    return has_use(hints, sql_uses_of_target, symbol->fullname, symbol, ignored);
}

bool uses_may_name(struct hints *hints, const struct symbol *symbol) {
    return has_use(hints, sql_uses_without_target, symbol->name, symbol, 0);
}
