#include "indexer/sources/source_writer.h"

#include "base/path.h"
#include "base/utf8.h"
#include "python/text.h"
#include "sql.h"

_Static_assert(TEXT_LARGEST < 1 << OCCURRENCE_LINE_BITS, "a line has at least a byte");

#define ADD(out, table, ...) inserter_add(&(out)->tables[table], VALUES(__VA_ARGS__))

void source_writer_forget(struct db *db, int64_t module_id) {
    db_run(db, sql_delete_source, VALUES(value_int(module_id)));
    db_run(db, sql_delete_references, VALUES(value_int(module_id)));
}

static struct value storable(struct db *db, const char *text) {
    return value_str(utf8_storable(&db->arena, str_from(text)));
}

static struct value unless_zero(int64_t number) {
    return number ? value_int(number) : (struct value){0};
}

/* SQLite numbers new rows from the highest that is left, and we count along. */
static void count_again(struct source_writer *out) {
    out->last_occurrence = db_number(out->writer->db, sql_highest_occurrence_id, NO_VALUES);
    writer_count_again(out->writer);
}

static void forget_midway(struct source_writer *out, int64_t module_id, bool keeps_references) {
    writer_flush(out->writer);
    inserter_flush(&out->tables[TABLE_OCCURRENCE]);
    if (keeps_references)
        db_run(out->writer->db, sql_delete_source, VALUES(value_int(module_id)));
    else
        source_writer_forget(out->writer->db, module_id);
    count_again(out);
}

void source_writer_init(struct source_writer *out, struct writer *writer, const char *base) {
    static const char *const inserts[TABLE_COUNT] = {
        [TABLE_SOURCE] = sql_insert_source,
        [TABLE_UNREAD] = sql_insert_unread,
        [TABLE_PLACE] = sql_insert_place,
        [TABLE_WRITTEN_PARAMETER] = sql_insert_written_parameter,
        [TABLE_DECORATOR] = sql_insert_decorator,
        [TABLE_ALL_STEP] = sql_insert_all_step,
        [TABLE_RUN_TIME_NAME] = sql_insert_run_time_name,
        [TABLE_IMPORT] = sql_insert_written_import,
        [TABLE_SOUGHT] = sql_insert_sought,
        [TABLE_FILE_MENTION] = sql_insert_file_mention,
        [TABLE_REFERENCE] = sql_insert_reference,
        [TABLE_OCCURRENCE] = sql_insert_occurrence,
        [TABLE_USER] = sql_insert_user,
        [TABLE_AMBIGUITY] = sql_insert_ambiguity,
        [TABLE_DEPENDENCE] = sql_insert_dependence,
    };
    struct db *db = writer->db;
    *out = (struct source_writer){writer, base};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        out->tables[i] = (struct inserter){db, inserts[i]};
    count_again(out);
}

void source_writer_describe_project(struct db *db, const struct source_plan *source_plan) {
    db_run(db, sql_delete_project, NO_VALUES);
    if (source_plan->root)
        db_run(db, sql_insert_project,
               VALUES(value_cstr(path_shorten(source_plan->base, source_plan->root)),
                      value_int((int64_t)source_plan->walk_digest)));
    if (source_plan->stores_outside)
        outside_store(db, &source_plan->outside);
    VEC_EACH (const struct walked, folder, source_plan->walk.folders)
        if (folder->problem)
            db_number(db, sql_insert_unread,
                      VALUES(unless_zero(0), storable(db, folder->path), unless_zero(0),
                             unless_zero(0), storable(db, folder->problem)));
}

static void add_unchecked_module(struct source_writer *out, const struct source_job *job) {
    const struct library_file *library = job->library;
    const char *origin =
        library ? origin_names[library->is_standard ? ORIGIN_STDLIB : ORIGIN_THIRD_PARTY] : NULL;
    db_number(out->writer->db, sql_insert_unchecked_module,
              VALUES(value_int(job->module_id), value_cstr(job->program->python_version),
                     value_cstr(library ? library->module : job->file->laid->module),
                     value_cstr(path_shorten(out->base, job->location)),
                     value_int(library ? library->is_stub : job->file->laid->is_stub),
                     value_int(!library && job->file->laid->shadow), value_cstr(origin)));
}

static struct value binding_id(int64_t id, int64_t last_before) {
    return value_int(id < 0 ? last_before - id : id);
}

static void add_bindings(struct source_writer *out, int64_t module_id,
                         const struct source_rows *rows) {
    const struct binding_details *details = &rows->details;
    int64_t last = out->writer->last_binding;
    VEC_EACH (const struct binding_row, row, rows->declared.bindings)
        writer_add_binding(out->writer, module_id, rows->declared.qualname_at, row);
    VEC_EACH (const struct place_row, row, details->places)
        ADD(out, TABLE_PLACE, binding_id(row->binding_id, last), unless_zero(row->line),
            value_int(row->end_line - row->line), value_int(row->flags), value_str(row->value),
            unless_zero((int64_t)row->value_digest));
    VEC_EACH (const struct written_parameter_row, row, details->parameters)
        ADD(out, TABLE_WRITTEN_PARAMETER, binding_id(row->binding_id, last),
            value_int(row->overload), value_int(row->position), value_str(row->name),
            value_str(row->default_value));
    VEC_EACH (const struct decorator_row, row, details->decorators) {
        struct value name = writer_term(out->writer, row->name);
        ADD(out, TABLE_DECORATOR, binding_id(row->binding_id, last), value_int(row->position),
            value_int(row->overload), value_int(row->line), name,
            writer_term(out->writer, row->target), value_str(row->text));
    }
}

static void add_imports(struct source_writer *out, struct value module,
                        const struct source_rows *rows) {
    for (size_t i = 0; i < rows->imports.count; i++) {
        const struct import_row *row = &rows->imports.items[i];
        ADD(out, TABLE_IMPORT, module, value_size(i), writer_term(out->writer, row->target),
            unless_zero(row->has_line ? row->line : 0),
            row->is_untried ? (struct value){0} : value_int(row->is_found), value_int(row->kind),
            value_int(row->is_starred));
    }
    VEC_EACH (const char *, name, rows->sought)
        ADD(out, TABLE_SOUGHT, module, value_cstr(*name));
}

/* A row that a source had before. Most are wanted again, and to leave those alone spares the pages
 * of their indexes, which are all over the file. */
struct old_row {
    int64_t id, terms[3];
    bool is_wanted;
};

struct old_rows {
    VEC(struct old_row *) all;
    struct map by_terms;
};

static struct str key_of(const struct old_row *row) {
    return (struct str){(const char *)row->terms, sizeof row->terms};
}

/* The query gives an id and three terms. */
static struct old_rows read_old(struct source_writer *out, const char *sql, struct value module) {
    struct old_rows old = {0};
    struct db *db = out->writer->db;
    for (sqlite3_stmt *row = db_query(db, sql, VALUES(module)); db_next(db, row);) {
        struct old_row *kept = ARENA_NEW(&out->scratch, struct old_row);
        *kept = (struct old_row){db_int(row, 0), {db_int(row, 1), db_int(row, 2), db_int(row, 3)}};
        VEC_PUSH(&out->scratch, old.all, kept);
        map_put(&old.by_terms, &out->scratch, key_of(kept), kept);
    }
    return old;
}

/* Its id, or 0 if there is none. */
static int64_t want_old(const struct old_rows *old, struct old_row like) {
    struct old_row *row = map_get(&old->by_terms, key_of(&like));
    if (row)
        row->is_wanted = true;
    return row ? row->id : 0;
}

static void delete_unwanted(struct source_writer *out, const struct old_rows *old, const char *sql,
                            struct value module) {
    VEC_EACH (struct old_row *const, row, old->all)
        if (!(*row)->is_wanted)
            db_number(out->writer->db, sql, VALUES(value_int((*row)->id), module));
}

static void prefetch_reference(const struct writer *writer, const struct reference_row *row) {
    id_table_prefetch(&writer->terms, row->name.digest);
    id_table_prefetch(&writer->terms, row->target.digest);
    id_table_prefetch(&writer->terms, row->receiver.digest);
}

static void add_references(struct source_writer *out, struct value module,
                           const struct source_rows *rows, bool has_old) {
    struct old_rows old =
        has_old ? read_old(out, sql_references_of_module, module) : (struct old_rows){0};
    for (size_t i = 0; i < rows->references.count; i++) {
        const struct reference_row *row = &rows->references.items[i];
        if (i + WRITER_LOOK_AHEAD < rows->references.count)
            prefetch_reference(out->writer, row + WRITER_LOOK_AHEAD);
        struct value name = writer_term(out->writer, row->name);
        struct value target = writer_term(out->writer, row->target);
        struct value receiver = writer_term(out->writer, row->receiver);
        struct value first = value_int(out->last_occurrence + 1);
        struct value last = value_int(out->last_occurrence += row->count);
        int64_t id =
            want_old(&old, (struct old_row){0, {name.number, target.number, receiver.number}});
        if (id)
            db_number(out->writer->db, sql_move_reference, VALUES(value_int(id), first, last));
        else
            ADD(out, TABLE_REFERENCE, module, name, target, receiver, first, last);
    }
    delete_unwanted(out, &old, sql_delete_reference, module);
}

static const struct value *add_users(struct source_writer *out, struct value module,
                                     const struct source_rows *rows, bool has_old) {
    struct old_rows old =
        has_old ? read_old(out, sql_users_of_module, module) : (struct old_rows){0};
    struct value *users = ARENA_ARRAY(&out->scratch, struct value, rows->users.count);
    for (size_t i = 0; i < rows->users.count; i++) {
        if (i + WRITER_LOOK_AHEAD < rows->users.count)
            id_table_prefetch(&out->writer->terms, rows->users.items[i + WRITER_LOOK_AHEAD].digest);
        users[i] = writer_term(out->writer, rows->users.items[i]);
        if (!want_old(&old, (struct old_row){0, {users[i].number}}))
            ADD(out, TABLE_USER, users[i], module);
    }
    delete_unwanted(out, &old, sql_delete_user, module);
    return users;
}

static void add_uses(struct source_writer *out, struct value module, const struct source_rows *rows,
                     bool has_old) {
    add_references(out, module, rows, has_old);
    const struct value *users = add_users(out, module, rows, has_old);
    VEC_EACH (const struct occurrence_row, row, rows->occurrences) {
        int64_t use = (int64_t)row->column << OCCURRENCE_ROLE_BITS | row->role;
        ADD(out, TABLE_OCCURRENCE,
            value_int(users[row->user].number << OCCURRENCE_LINE_BITS | row->line),
            value_int(use << OCCURRENCE_FLAG_BITS | row->flags));
    }

    for (enum mention_kind kind = 0; kind < MENTION_KIND_COUNT; kind++)
        if (rows->mentions[kind].len)
            ADD(out, TABLE_FILE_MENTION, module, value_int(kind), value_str(rows->mentions[kind]));
    VEC_EACH (const struct ambiguity_row, row, rows->ambiguities)
        ADD(out, TABLE_AMBIGUITY, value_str(row->name), module, value_str(row->other));
    if (rows->flags & FILE_IN_PROJECT)
        ADD(out, TABLE_DEPENDENCE, module,
            value_blob(rows->asks.items, rows->asks.count * sizeof *rows->asks.items),
            value_blob(rows->offers.items, rows->offers.count * sizeof *rows->offers.items),
            value_cstr(rows->libraries ? rows->libraries : ""), value_cstr(rows->consulted));
}

void source_writer_prepare(struct source_writer *out, const struct source_job *job) {
    writer_read_declarations(out->writer);
    if (!job->is_edited)
        return;
    writer_recall_terms(out->writer, job->module_id);
    forget_midway(out, job->module_id, true);
}

void source_writer_add(struct source_writer *out, const struct source_job *job,
                       const struct source_rows *rows) {
    struct value module = value_int(job->module_id);
    bool has_rows = job->is_stored && !job->is_edited;
    if (has_rows && rows->flags && rows->outcome == job->stored_outcome) {
        db_number(out->writer->db, sql_renew_source,
                  VALUES(module, value_int(rows->flags), value_int((int64_t)job->setting)));
        return;
    }
    if (has_rows)
        forget_midway(out, job->module_id, rows->flags);
    if (!rows->flags)
        return;
    if (!job->entry)
        add_unchecked_module(out, job);
    ADD(out, TABLE_SOURCE, module, value_int(rows->flags), value_int((int64_t)rows->digest),
        value_int((int64_t)job->setting), value_int((int64_t)rows->outcome), value_cstr(job->path));
    VEC_EACH (const struct unread_row, row, rows->unread)
        ADD(out, TABLE_UNREAD, module, value_cstr(job->path), unless_zero(row->line),
            unless_zero(row->end_line), value_str(row->reason));
    add_bindings(out, job->module_id, rows);
    for (size_t i = 0; i < rows->all_steps.count; i++)
        ADD(out, TABLE_ALL_STEP, module, value_size(i), value_int(rows->all_steps.items[i].kind),
            value_str(rows->all_steps.items[i].names));
    VEC_EACH (const struct run_time_binding, row, rows->run_time_names)
        ADD(out, TABLE_RUN_TIME_NAME, module, value_str(row->owner), value_str(row->name),
            value_int(row->is_import));
    add_imports(out, module, rows);
    add_uses(out, module, rows, job->is_stored);
    arena_reset(&out->scratch);
}

void source_writer_finish(struct source_writer *out) {
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        inserter_flush(&out->tables[i]);
        inserter_release(&out->tables[i]);
    }
    writer_flush(out->writer);
    arena_release(&out->scratch);
}
