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

enum { USER_AND_LINE, COLUMN_AND_USE, REFERENCE, MODULE, NAME, TARGET, RECEIVER };

/* What the places of one reference share. It has no file in a damaged index. */
static struct use read_reference(struct index *index, sqlite3_stmt *row) {
    return (struct use){files_of_module(index, index_module_by_id(index, db_int(row, MODULE))),
                        .name = or_empty(index_term(index, db_int(row, NAME))),
                        .target = index_term(index, db_int(row, TARGET)),
                        .receiver = index_term(index, db_int(row, RECEIVER))};
}

static unsigned take_bits(uint64_t *packed, int count) {
    unsigned bits = (unsigned)*packed & ((1U << count) - 1);
    *packed >>= count;
    return bits;
}

static struct uses read_all(struct index *index, const char *sql, struct values values) {
    struct buf uses = {0}; /* A vector would leave each smaller copy of itself in the arena. */
    struct use use = {0};
    int64_t reference = 0;
    uint64_t last_user = 0;
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);) {
        if (db_int(row, REFERENCE) != reference) {
            reference = db_int(row, REFERENCE);
            use = read_reference(index, row);
        }
        uint64_t user = (uint64_t)db_int(row, USER_AND_LINE),
                 column = (uint64_t)db_int(row, COLUMN_AND_USE);
        use.line = (int)take_bits(&user, OCCURRENCE_LINE_BITS);
        use.flags = take_bits(&column, OCCURRENCE_FLAG_BITS);
        use.role = (enum use_role)take_bits(&column, OCCURRENCE_ROLE_BITS);
        use.column = (int)(column & INT32_MAX);
        if (!use.user || user != last_user)
            use.user = or_empty(index_term(index, (int64_t)user));
        last_user = user;
        if (use.file && use.role <= USE_CONSTRUCTION)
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
