#include "indexer/sources/sources.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "indexer/sources/batches.h"
#include "indexer/sources/reached.h"
#include "indexer/sources/source_reader.h"
#include "indexer/sources/source_writer.h"
#include "sql.h"

#include <stdlib.h>

void sources_forget(struct source_plan *source_plan, struct db *db, int64_t module_id) {
    invalidation_add_stored(&source_plan->arena, &source_plan->invalidation.before, db, module_id);
    source_writer_forget(db, module_id);
}

void sources_make_room(const struct plan *plan, struct source_plan *source_plan, struct db *db) {
    VEC_EACH (struct candidate *, candidate, plan->candidates) {
        const struct ledger_entry *entry = &(*candidate)->now;
        if (plan->is_fresh || !candidate_needs_data(*candidate))
            continue;
        int64_t id =
            db_number(db, sql_module_by_name,
                      VALUES(value_cstr(entry->module), value_cstr(entry->python_version)));
        if (id)
            sources_forget(source_plan, db, id);
    }
}

/* What the readers together may keep of declarations from one file to the next. */
enum { KEPT_BYTES = 128 << 20 };

/* Belongs to a worker until its task ends, and then to the writer. */
struct result {
    struct arena arena;
    struct source_rows *rows; /* for each job of a batch */
    const char *failure;
};

struct update {
    const struct source_plan *source_plan;
    struct plan *plan;
    struct writer *writer;
    finish_declarations *finish;
    struct batches batches;
    struct source_jobs jobs;
    size_t written, job_count;            /* of both rounds */
    const struct source_job *sorts_after; /* the job at which a new index gets its last indexes */
    struct source_writer out;
    struct summaries summaries;
    struct source_reader readers[POOL_MAX_THREADS];
    struct result results[POOL_WINDOW];
};

static size_t read_batch(void *context, size_t task, size_t thread) {
    struct update *update = context;
    struct batch batch = update->batches.items[task];
    struct result *result = &update->results[task % POOL_WINDOW];
    result->rows = ARENA_ARRAY(&result->arena, struct source_rows, batch.count);
    struct error error = {0};
    for (size_t i = 0; i < batch.count && !result->failure; i++) {
        result->rows[i].arena = &result->arena;
        if (!source_reader_read(&update->readers[thread], &batch.jobs[i], &result->rows[i], &error))
            result->failure = arena_strdup(&result->arena, error.message);
    }
    return result->arena.size;
}

/* These two are what the writer can do while the first sources of a round are being read. */
static void prepare_jobs(void *context) {
    struct update *update = context;
    VEC_EACH (const struct source_job, job, update->jobs)
        source_writer_prepare(&update->out, job);
}

static void prepare_first_round(void *context) {
    struct update *update = context;
    update->finish(update->plan, update->writer);
    invalidation_drop_summaries(&update->source_plan->invalidation, update->writer->db);
    prepare_jobs(update);
}

static bool write_batch(void *context, size_t task, struct error *error) {
    struct update *update = context;
    struct db *db = update->writer->db;
    struct batch batch = update->batches.items[task];
    struct result *result = &update->results[task % POOL_WINDOW];
    if (result->failure)
        return error_set(error, "%s", result->failure);
    for (size_t i = 0; i < batch.count; i++) {
        source_writer_add(&update->out, &batch.jobs[i], &result->rows[i]);
        if (&batch.jobs[i] == update->sorts_after)
            db_create_indexes(db, sql_create_source_indexes);
    }
    arena_release(&result->arena);
    *result = (struct result){0};

    struct build_reporter reporter = update->plan->request->reporter;
    update->written += batch.count;
    if (reporter.report)
        reporter.report(reporter.context, update->written, update->job_count, "sources");
    return db_check(db, error) && interrupt_check(error);
}

static bool run_round(struct update *update, struct source_jobs jobs,
                      void (*prepare)(void *context), struct error *error) {
    size_t thread_count = update->plan->request->thread_count;
    update->jobs = jobs;
    update->batches = batches_make(&update->plan->arenas[0], jobs, thread_count);
    if (jobs.count >= thread_count)
        trees_end_task(update->source_plan->trees); /* No core is idle now. */
    source_writer_init(&update->out, update->writer, update->source_plan->base);
    struct pool_work work = {update->batches.count, thread_count,     update, read_batch,
                             write_batch,           {prepare, update}};
    bool ok = db_check(update->writer->db, error) && pool_run(&work, error);
    source_writer_finish(&update->out);
    return ok;
}

/* Only the project's files tell which libraries outside the cache are needed. */
static bool run_rounds(struct update *update, struct error *error) {
    const struct source_plan *source_plan = update->source_plan;
    struct arena *arena = &update->plan->arenas[0];
    update->job_count = source_plan->jobs.count;
    if (update->plan->is_fresh)
        update->sorts_after = batches_near_the_end(source_plan->jobs);
    if (!run_round(update, source_plan->jobs, prepare_first_round, error))
        return false;
    struct source_jobs reached = reached_update(arena, source_plan, update->writer->db);
    update->job_count += reached.count;
    return !reached.count || run_round(update, reached, prepare_jobs, error);
}

static bool read_sources(const struct source_plan *source_plan, struct plan *plan,
                         struct draft draft, struct writer *writer, finish_declarations *finish,
                         struct error *error) {
    size_t thread_count = plan->request->thread_count;
    struct update *update = memory_zeroed(1, sizeof *update);
    update->source_plan = source_plan;
    update->plan = plan;
    update->writer = writer;
    update->finish = finish;
    summaries_init(&update->summaries,
                   (struct summary_judge){plan->is_fresh ? NULL : invalidation_spares,
                                          &source_plan->invalidation});
    for (size_t i = 0; i < thread_count; i++)
        update->readers[i] = (struct source_reader){source_plan->root,         draft,
                                                    KEPT_BYTES / thread_count, &update->summaries,
                                                    source_plan->trees,        i};

    db_hold_changes(writer->db);
    source_writer_describe_project(writer->db, source_plan);
    bool ok = run_rounds(update, error);
    for (size_t i = 0; i < thread_count; i++)
        source_reader_release(&update->readers[i]);
    for (size_t i = 0; i < POOL_WINDOW; i++)
        arena_release(&update->results[i].arena);
    trees_end_task(source_plan->trees);

    if (plan->request->is_default_index)
        summaries_store(&update->summaries, writer->db);
    summaries_release(&update->summaries);
    free(update);
    if (ok)
        db_let_changes_out(writer->db);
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

bool sources_update(const struct source_plan *source_plan, struct plan *plan, struct draft draft,
                    struct writer *writer, finish_declarations *finish, struct error *error) {
    struct db *db = writer->db;
    if (source_plan->redoes_all || !source_plan->root)
        db_run(db, sql_delete_summaries, NO_VALUES);
    if (source_plan->has_changes) {
        VEC_EACH (const int64_t, module_id, source_plan->gone)
            source_writer_forget(db, *module_id);
        VEC_EACH (const struct marking, marking, source_plan->markings) {
            db_number(db, sql_clear_marks, VALUES(value_int(marking->module_id)));
            VEC_EACH (const struct mark_row, mark, marking->marks)
                db_number(db, sql_add_mark,
                          VALUES(value_int(mark->binding_id), value_int(mark->flags)));
        }

        if (!read_sources(source_plan, plan, draft, writer, finish, error))
            return false;
    } else {
        finish(plan, writer);
        invalidation_drop_summaries(&source_plan->invalidation, db);
    }
    VEC_EACH (struct program *const, program, source_plan->programs)
        db_run(db, sql_add_folder, VALUES(value_cstr((*program)->python_version)));
    if (plan->has_changes && !plan->is_fresh)
        follow_decorators(writer);
    return db_check(db, error);
}
