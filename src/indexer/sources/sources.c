#include "indexer/sources/sources.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "indexer/sources/source_reader.h"
#include "indexer/sources/source_writer.h"
#include "sql.h"

#include <stdlib.h>

void sources_make_room(const struct plan *plan, struct db *db) {
    VEC_EACH (struct candidate *, candidate, plan->candidates) {
        const struct facts *entry = &(*candidate)->now;
        if (plan->is_fresh || !candidate_needs_data(*candidate))
            continue;
        int64_t id =
            db_number(db, sql_module_by_name,
                      VALUES(value_cstr(entry->module), value_cstr(entry->python_version)));
        if (id)
            source_writer_forget(db, id);
    }
}

/* Belongs to a worker until its task ends, and then to the writer. */
struct result {
    struct source_rows rows;
    const char *failure;
};

struct update {
    const struct survey *survey;
    struct source_writer out;
    struct source_reader readers[POOL_MAX_THREADS];
    struct result results[POOL_WINDOW];
};

static size_t read_source(void *context, size_t task, size_t thread) {
    struct update *update = context;
    struct result *result = &update->results[task % POOL_WINDOW];
    struct error error = {0};
    if (!source_reader_read(&update->readers[thread], &update->survey->jobs.items[task],
                            &result->rows, &error))
        result->failure = arena_strdup(&result->rows.arena, error.message);
    return result->rows.arena.size;
}

static bool write_source(void *context, size_t task, struct error *error) {
    struct update *update = context;
    struct result *result = &update->results[task % POOL_WINDOW];
    if (result->failure)
        return error_set(error, "%s", result->failure);
    source_writer_add(&update->out, &update->survey->jobs.items[task], &result->rows);
    arena_release(&result->rows.arena);
    *result = (struct result){0};
    return db_check(update->out.writer->db, error) && interrupt_check(error);
}

static bool run_jobs(const struct survey *survey, size_t thread_count, const char *path,
                     struct writer *writer, struct error *error) {
    struct update *update = memory_zeroed(1, sizeof *update);
    update->survey = survey;
    for (size_t i = 0; i < thread_count; i++)
        update->readers[i] = (struct source_reader){survey->root, path};
    source_writer_init(&update->out, writer, survey);
    struct pool_work work = {survey->jobs.count, thread_count, update, read_source, write_source};
    bool ok = pool_run(&work, error);
    source_writer_finish(&update->out);

    for (size_t i = 0; i < thread_count; i++)
        source_reader_release(&update->readers[i]);
    for (size_t i = 0; i < POOL_WINDOW; i++)
        arena_release(&update->results[i].rows.arena);
    free(update);
    return ok;
}

struct decorator_name {
    const char *python_version, *text, *target;
    int64_t id;
};

/* A library's source is not read again when a module that it takes a decorator from changes. */
static void follow_decorators(struct writer *writer) {
    enum { PYTHON_VERSION, NAME, NAME_ID, TARGET };
    struct db *db = writer->db;
    struct arena arena = {0};
    VEC(struct decorator_name) names = {0};
    sqlite3_stmt *row = db_query(db, sql_decorator_names, NO_VALUES);
    while (db_next(db, row))
        VEC_PUSH(&arena, names,
                 (struct decorator_name){db_cstr(row, PYTHON_VERSION, &arena),
                                         db_cstr(row, NAME, &arena), db_cstr(row, TARGET, &arena),
                                         db_int(row, NAME_ID)});
    struct index index = {0};
    VEC_EACH (const struct decorator_name, name, names) {
        if (!cstr_equal(index.folder.python_version, name->python_version)) {
            index_detach(&index);
            index_attach(&index, db, name->python_version);
            index.hides_unchecked = true;
        }
        const char *target = decorator_target(&index, name->text);
        if (!cstr_equal(target, name->target))
            db_number(db, sql_set_decorator_target,
                      VALUES(index_version(&index), value_int(name->id),
                             writer_term(writer, term_make(&arena, str_from(target)))));
    }
    writer_flush(writer);
    index_detach(&index);
    arena_release(&arena);
}

bool sources_update(const struct survey *survey, const struct plan *plan, const char *path,
                    struct writer *writer, struct error *error) {
    struct db *db = writer->db;
    if (survey->has_changes) {
        db_run(db, sql_hold_changes_back, NO_VALUES);
        VEC_EACH (const int64_t, module_id, survey->gone)
            source_writer_forget(db, *module_id);
        VEC_EACH (const struct source_job, job, survey->jobs)
            if (job->is_stored)
                source_writer_forget(db, job->module_id);
        if (!db_check(db, error) ||
            !run_jobs(survey, plan->request->thread_count, path, writer, error))
            return false;
    }
    if (plan->has_changes && !plan->is_fresh)
        follow_decorators(writer);
    return db_check(db, error);
}
