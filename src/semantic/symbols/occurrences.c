#include "semantic/symbols/occurrences.h"

#include "python/names.h"
#include "python/text.h"
#include "semantic/symbols/use_tables.h"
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

static unsigned take_bits(uint64_t *packed, int count) {
    unsigned bits = (unsigned)*packed & ((1U << count) - 1);
    *packed >>= count;
    return bits;
}

struct stored_reference {
    const struct source_file *file;
    const int64_t *columns;
};

struct reader {
    struct index *index;
    struct use_filter filter;
    int64_t user_id;  /* of the filter's user */
    struct uses uses; /* has room for all */
};

static bool passes(const struct reader *reader, const struct use *use, int64_t user_id) {
    const struct use_filter *filter = &reader->filter;
    return use->role <= USE_CONSTRUCTION && (!filter->roles || filter->roles & 1U << use->role) &&
           (use->flags & filter->flags) == filter->flags &&
           (!filter->line || use->line == filter->line) &&
           (!filter->user || user_id == reader->user_id);
}

static void read_places(struct reader *reader, const struct stored_reference *reference) {
    struct index *index = reader->index;
    struct use use = {reference->file};
    const int64_t *columns = reference->columns;
    int64_t last_user = 0;
    const int64_t *row = NULL;
    size_t at_hand = 0;
    for (int64_t id = columns[REFERENCE_FIRST]; id <= columns[REFERENCE_LAST]; id++) {
        row = at_hand ? row + OCCURRENCE_COLUMNS : use_tables_occurrences(index, id, &at_hand);
        at_hand--;
        uint64_t user_and_line = (uint64_t)row[OCCURRENCE_USER_AND_LINE],
                 column_and_use = (uint64_t)row[OCCURRENCE_COLUMN_AND_USE];
        use.line = (int)take_bits(&user_and_line, OCCURRENCE_LINE_BITS);
        use.flags = take_bits(&column_and_use, OCCURRENCE_FLAG_BITS);
        use.role = (enum use_role)take_bits(&column_and_use, OCCURRENCE_ROLE_BITS);
        use.column = (int)(column_and_use & INT32_MAX);
        int64_t user = (int64_t)user_and_line;
        if (!user) /* Only a damaged file lacks a row. */
            return;
        if (!passes(reader, &use, user))
            continue;
        if (!use.name) {
            use.name = or_empty(index_term(index, columns[REFERENCE_NAME]));
            use.target = index_term(index, columns[REFERENCE_TARGET]);
            use.receiver = index_term(index, columns[REFERENCE_RECEIVER]);
        }
        use.user = user == last_user ? use.user : index_term(index, user);
        last_user = user;
        reader->uses.items[reader->uses.count++] = use;
    }
}

static int compare_files(const void *a, const void *b) {
    const struct stored_reference *first = a, *second = b;
    return first->file == second->file
               ? COMPARE(first->columns[REFERENCE_FIRST], second->columns[REFERENCE_FIRST])
               : strcmp(first->file->path, second->file->path);
}

static int compare_places(const void *a, const void *b) {
    const struct use *first = a, *second = b;
    int order = first->line != second->line ? COMPARE(first->line, second->line)
                                            : COMPARE(first->column, second->column);
    return order ? order : strcmp(or_empty(first->target), or_empty(second->target));
}

/* Each reference's places are in order, so only a file with several needs sorting. */
static void read_by_file(struct reader *reader, struct stored_reference *references, size_t count) {
    vec_sort(references, count, sizeof *references, compare_files);
    for (size_t start = 0, end = 0; start < count; start = end) {
        size_t before = reader->uses.count;
        while (end < count && references[end].file == references[start].file)
            read_places(reader, &references[end++]);
        if (end - start > 1)
            vec_sort(reader->uses.items + before, reader->uses.count - before, sizeof(struct use),
                     compare_places);
    }
}

/* It releases `scratch`, which the rows may be in. */
static struct uses read_all(struct index *index, struct arena *scratch, struct reference_rows rows,
                            struct use_filter filter) {
    VEC(struct stored_reference) references = {0};
    size_t most = 0;
    VEC_EACH (const int64_t *, row, rows) {
        const int64_t *columns = *row;
        uint64_t count = (uint64_t)columns[REFERENCE_LAST] - (uint64_t)columns[REFERENCE_FIRST] + 1;
        bool is_sound = count <= TEXT_LARGEST && columns[REFERENCE_LAST] < INT64_MAX;
        if (!is_sound || (filter.lacks_target && columns[REFERENCE_TARGET]))
            continue;
        const struct module *module = index_module_by_id(index, columns[REFERENCE_MODULE]);
        const struct source_file *file = files_of_module(index, module);
        if (!file || !cstr_equal(module->python_version, index->folder.python_version))
            continue;
        VEC_PUSH(scratch, references, (struct stored_reference){file, columns});
        most += count;
    }
    struct reader reader = {index, filter, filter.user ? index_term_id(index, filter.user) : 0};
    reader.uses.items =
        arena_take(filter.arena ? filter.arena : &index->arena, most * sizeof(struct use));
    read_by_file(&reader, references.items, references.count);
    reader.uses.capacity = reader.uses.count;
    arena_release(scratch);
    return reader.uses;
}

static struct uses read_with(struct index *index, enum reference_column column, int64_t id,
                             struct use_filter filter) {
    struct arena scratch = {0};
    return read_all(index, &scratch, use_tables_with(index, &scratch, column, id), filter);
}

static struct uses read_selected(struct index *index, const char *sql, struct values values,
                                 struct use_filter filter) {
    struct arena scratch = {0};
    return read_all(index, &scratch, use_tables_select(index, &scratch, sql, values), filter);
}

struct uses occurrences_of_target(struct index *index, const char *fullname) {
    return occurrences_of_target_where(index, fullname, (struct use_filter){0});
}

struct uses occurrences_of_target_where(struct index *index, const char *fullname,
                                        struct use_filter filter) {
    return read_with(index, REFERENCE_TARGET, index_term_id(index, fullname), filter);
}

struct uses occurrences_under(struct index *index, const char *fullname) {
    return read_selected(index, sql_references_under, VALUES(value_cstr(fullname)),
                         (struct use_filter){0});
}

struct uses occurrences_without_target(struct index *index, const char *name) {
    return occurrences_named_where(index, name, (struct use_filter){.lacks_target = true});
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
    return occurrences_named_where(index, name, (struct use_filter){(1U << USE_IMPLIED) - 1});
}

struct uses occurrences_named_where(struct index *index, const char *name,
                                    struct use_filter filter) {
    return read_with(index, REFERENCE_NAME, index_term_id(index, name), filter);
}

struct uses occurrences_of_user(struct index *index, const char *fullname) {
    return read_selected(index, sql_references_beside_user,
                         VALUES(value_int(index_term_id(index, fullname))),
                         (struct use_filter){.user = fullname});
}

struct uses occurrences_of_keyword(struct index *index, const char *name) {
    return occurrences_named_where(index, name, (struct use_filter){1U << USE_KEYWORD});
}

struct uses occurrences_on_line(struct index *index, const struct module *module, int line) {
    return read_selected(index, sql_references_on_line,
                         VALUES(value_int(module->id), value_int(line)),
                         (struct use_filter){~(1U << USE_IMPLIED), .line = line});
}

struct uses occurrences_binding_in(struct index *index, const struct module *module) {
    return read_with(index, REFERENCE_MODULE, module->id,
                     (struct use_filter){1U << USE_WRITE | 1U << USE_DEFINITION});
}

/* Neighbours have the same user, and the index has one copy of its name. */
const struct symbol *occurrence_user(struct index *index, const struct use *use) {
    struct known_user *last = &index->last_user;
    const struct module *module = use->file->module;
    if (last->name != use->user || last->module != module)
        *last =
            (struct known_user){module, use->user, occurrence_user_named(index, module, use->user)};
    return last->symbol;
}

const struct symbol *occurrence_user_named(struct index *index, const struct module *module,
                                           const char *fullname) {
    struct str user = str_from(fullname);
    size_t qualname_at = strlen(module->name) + 1;
    return user.len > qualname_at
               ? index_symbol(index, module, str_slice(user, qualname_at, user.len))
               : module->symbol;
}
