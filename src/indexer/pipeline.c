#include "indexer/pipeline.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "cache/source_state.h"
#include "indexer/sources/program.h"
#include "python/names.h"
#include "python/text.h"

#include <stdlib.h>

/* Belongs to a worker until its task ends, and then to the writer. */
struct result {
    struct arena arena;
    struct data_rows rows;
    const char *problem;
    int read_errno;
};

/* A module that may have submodules to come. SQLite appends to an index much faster than it
 * inserts, so a package's bindings wait for their places among those of its submodules. */
struct open_module {
    const struct ledger_entry *entry;
    struct result result;
    size_t written;
};

struct pipeline {
    struct plan *plan;
    struct db *db;
    struct writer *writer;
    struct candidates tasks;
    size_t decoded;
    VEC(struct open_module) open; /* each is inside the one before */
    struct reader readers[POOL_MAX_THREADS];
    struct result results[POOL_WINDOW];
};

/* The source plan would compare it on one thread, while here they have time to spare. */
static void read_source(const struct plan *plan, struct ledger_entry *entry,
                        struct result *result) {
    const char *path = program_locate(&result->arena, entry, plan->base);
    struct stat status;
    bool compares = plan->project_root && !entry->is_withheld && entry->source_facts.digest &&
                    stat(path, &status) == 0 && file_is_settled(&status);
    bool borrows = entry->may_borrow && !result->problem;
    if (!compares && !borrows)
        return;
    struct buf source = {0};
    bool is_read = file_read(path, TEXT_LARGEST, &source, &(struct error){0});
    if (borrows)
        rows_drop_borrowed(&result->rows, buf_str(&source), &result->arena);
    if (compares && is_read && source_matches(buf_str(&source), entry->source_facts)) {
        entry->seen.stamp = file_stamp(&status);
        entry->seen.digest = hash_str(0, buf_str(&source));
    }
    buf_release(&source);
}

static size_t decode(void *context, size_t task, size_t thread) {
    struct pipeline *pipeline = context;
    struct candidate *candidate = pipeline->tasks.items[task];
    struct result *result = &pipeline->results[task % POOL_WINDOW];
    struct reader *reader = &pipeline->readers[thread];
    reader->root = pipeline->plan->cache.location.root;
    reader->cache_version = candidate->meta_rows ? candidate->meta_rows->cache_version : 0;

    struct error problem = {0};
    const struct node *file = reader_data(reader, candidate->entry, &problem);
    if (file)
        rows_from_data(file, str_from(candidate->now.module), candidate->now.is_withheld,
                       &result->arena, &result->rows, &problem);
    if (error_is_set(&problem)) {
        arena_release(&result->arena);
        result->problem = arena_strdup(&result->arena, problem.message);
        result->read_errno = reader->read_errno;
    }
    if (ledger_entry_is_of_project(&candidate->now))
        read_source(pipeline->plan, &candidate->now, result);
    return result->arena.size;
}

/* Writes the bindings that come before those of `next`, or with NULL all that are left. */
static void catch_up(struct pipeline *pipeline, const struct ledger_entry *next) {
    for (; pipeline->open.count; pipeline->open.count--) {
        struct open_module *open = &pipeline->open.items[pipeline->open.count - 1];
        bool holds_next = next && cstr_equal(next->python_version, open->entry->python_version) &&
                          name_is_within(next->module, open->entry->module);
        open->written = writer_add_bindings(pipeline->writer, open->entry, &open->result.rows,
                                            open->written, holds_next ? next->module : NULL);
        if (holds_next)
            return;
        arena_release(&open->result.arena);
    }
}

static bool write_result(void *context, size_t task, struct error *error) {
    struct pipeline *pipeline = context;
    struct candidate *candidate = pipeline->tasks.items[task];
    struct result *result = &pipeline->results[task % POOL_WINDOW];
    if (result->problem) {
        struct str kept = utf8_storable(&pipeline->plan->arenas[0], str_from(result->problem));
        candidate_reject(candidate, result->read_errno, kept.data);
        arena_release(&result->arena);
    } else {
        catch_up(pipeline, &candidate->now);
        writer_add_module(pipeline->writer, &candidate->now, &result->rows);
        VEC_PUSH(&pipeline->plan->arenas[0], pipeline->open,
                 (struct open_module){&candidate->now, *result});
        pipeline->decoded++;
    }
    *result = (struct result){0};

    const struct build_request *request = pipeline->plan->request;
    if (request->reporter.report)
        request->reporter.report(request->reporter.context, task + 1, pipeline->tasks.count,
                                 "modules");
    return db_check(pipeline->db, error) && interrupt_check(error);
}

bool pipeline_run(struct plan *plan, struct db *db, struct writer *writer, size_t *decoded,
                  struct error *error) {
    struct pipeline *pipeline = memory_zeroed(1, sizeof *pipeline);
    pipeline->plan = plan;
    pipeline->db = db;
    pipeline->writer = writer;
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (candidate_needs_data(*candidate))
            VEC_PUSH(&plan->arenas[0], pipeline->tasks, *candidate);

    struct pool_work work = {pipeline->tasks.count, plan->request->thread_count, pipeline, decode,
                             write_result};
    bool ok = pool_run(&work, error);
    catch_up(pipeline, NULL);
    *decoded = pipeline->decoded;

    for (size_t i = 0; i < POOL_MAX_THREADS; i++)
        reader_release(&pipeline->readers[i]);
    for (size_t i = 0; i < POOL_WINDOW; i++)
        arena_release(&pipeline->results[i].arena);
    free(pipeline);
    return ok;
}
