#include "semantic/symbols/occurrences.h"

#include "base/buf.h"
#include "python/names.h"
#include "sql.h"

const char *const use_role_names[] = {
    [USE_READ] = "read",       [USE_CALL] = "call",
    [USE_WRITE] = "write",     [USE_DEFINITION] = "definition",
    [USE_TYPE] = "type",       [USE_IMPORT] = "import",
    [USE_KEYWORD] = "keyword", [USE_STRING] = "string",
    [USE_IMPLIED] = "implied", [USE_CONSTRUCTION] = NULL,
};

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static int compare(const void *a, const void *b) {
    const struct use *first = a;
    const struct use *second = b;
    int order = first->file == second->file ? 0 : strcmp(first->file->path, second->file->path);
    if (!order)
        order = COMPARE(first->line, second->line);
    if (!order)
        order = COMPARE(first->column, second->column);
    return order ? order : strcmp(or_empty(first->target), or_empty(second->target));
}

/* The rows of one reference come together, and so repeat most of their terms. */
struct last_term {
    int64_t id;
    const char *text;
};

static const char *term_at(struct index *index, sqlite3_stmt *row, int column,
                           struct last_term *last) {
    int64_t id = db_int(row, column);
    if (id != last[column].id)
        last[column] = (struct last_term){id, index_term(index, id)};
    return last[column].text;
}

static struct uses read_all(struct index *index, const char *sql, struct values values) {
    enum { MODULE, LINE, COLUMN, ROLE, FLAGS, NAME, USER, TARGET, RECEIVER, COLUMN_COUNT };
    struct last_term last[COLUMN_COUNT] = {0};
    struct buf uses = {0}; /* A vector would leave each smaller copy of itself in the arena. */
    const struct source_file *file = NULL;
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);) {
        if (!file || file->module->id != db_int(row, MODULE))
            file = files_of_module(index, index_module_by_id(index, db_int(row, MODULE)));
        uint64_t role = (uint64_t)db_int(row, ROLE);
        if (!file || role > USE_CONSTRUCTION) /* in a damaged file */
            continue;
        struct use use = {file,
                          (int)db_int(row, LINE),
                          (int)db_int(row, COLUMN),
                          (enum use_role)role,
                          (unsigned)db_int(row, FLAGS),
                          or_empty(term_at(index, row, NAME, last)),
                          or_empty(term_at(index, row, USER, last)),
                          term_at(index, row, TARGET, last),
                          term_at(index, row, RECEIVER, last)};
        buf_add(&uses, (struct str){(const char *)&use, sizeof use});
    }
    struct uses found = {(void *)arena_cstr(&index->arena, buf_str(&uses)),
                         uses.len / sizeof(struct use), uses.len / sizeof(struct use)};
    buf_release(&uses);
    VEC_SORT(found, compare);
    return found;
}

struct uses occurrences_of_target(struct index *index, const char *fullname) {
    return read_all(index, sql_occurrences_of_target,
                    VALUES(value_cstr(fullname), index_version(index)));
}

struct uses occurrences_under(struct index *index, const char *fullname) {
    return read_all(index, sql_occurrences_under,
                    VALUES(value_cstr(fullname), index_version(index)));
}

struct uses occurrences_without_target(struct index *index, const char *name) {
    return read_all(index, sql_occurrences_without_target,
                    VALUES(value_cstr(name), index_version(index)));
}

struct uses occurrences_by_import(struct index *index, const char *fullname) {
    struct uses uses = occurrences_without_target(index, name_last_part(fullname));
    size_t kept = 0;
    VEC_EACH (struct use, use, uses) {
        if (!cstr_equal(use->receiver, fullname))
            continue;
        use->target = fullname;
        use->receiver = NULL;
        uses.items[kept++] = *use;
    }
    uses.count = kept;
    return uses;
}

struct uses occurrences_named(struct index *index, const char *name) {
    return read_all(index, sql_occurrences_named, VALUES(value_cstr(name), index_version(index)));
}

struct uses occurrences_of_user(struct index *index, const char *fullname) {
    return read_all(index, sql_occurrences_of_user,
                    VALUES(value_cstr(fullname), index_version(index)));
}

struct uses occurrences_of_keyword(struct index *index, const char *name) {
    return read_all(index, sql_occurrences_of_keyword,
                    VALUES(value_cstr(name), index_version(index)));
}

struct uses occurrences_on_line(struct index *index, const struct module *module, int line) {
    return read_all(index, sql_occurrences_on_line, VALUES(value_int(module->id), value_int(line)));
}

struct uses occurrences_binding_in(struct index *index, const struct module *module) {
    return read_all(index, sql_occurrences_binding_in, VALUES(value_int(module->id)));
}

const struct symbol *occurrence_user(struct index *index, const struct use *use) {
    return occurrence_user_named(index, use->file->module, use->user);
}

const struct symbol *occurrence_user_named(struct index *index, const struct module *module,
                                           const char *fullname) {
    struct str user = str_from(fullname);
    size_t qualname_at = strlen(module->name) + 1;
    return user.len > qualname_at
               ? index_symbol(index, module, str_slice(user, qualname_at, user.len))
               : module->symbol;
}
