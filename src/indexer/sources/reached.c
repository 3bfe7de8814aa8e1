#include "indexer/sources/reached.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "indexer/sources/source_writer.h"
#include "sql.h"

/* A library's rows may lean on any module that the cache has from another. */
static uint64_t setting_of(const struct program *program) {
    uint64_t setting = program->libraries_digest;
    VEC_EACH (const struct ledger_entry *, entry, program->entries)
        if (!ledger_entry_is_of_project(*entry))
            setting = hash_number(setting, (*entry)->data_stamp);
    return setting;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static struct cstr_vec reached_in(struct arena *arena, const struct program *program, struct db *db,
                                  struct map *seen) {
    struct cstr_vec reached = {0};
    for (sqlite3_stmt *row =
             db_query(db, sql_reached_libraries, VALUES(value_cstr(program->python_version)));
         db_next(db, row);) {
        struct cstr_vec names = db_words(row, 0, arena);
        VEC_EACH (const char *, name, names)
            if (!map_get(&program->files_by_module, str_from(*name)) &&
                !map_get(&program->entries_by_module, str_from(*name)) &&
                map_add(seen, arena, str_from(*name)))
                VEC_PUSH(arena, reached, *name);
    }
    VEC_SORT(reached, compare_names);
    return reached;
}

struct source_jobs reached_update(struct arena *arena, const struct source_plan *source_plan,
                                  struct db *db) {
    enum { ID, PYTHON_VERSION, NAME, SETTING };
    struct source_jobs jobs = {0};
    struct map wanted = {0}; /* by version and name */
    VEC_EACH (struct program *const, item, source_plan->programs) {
        const struct program *program = *item;
        uint64_t setting = setting_of(program);
        struct cstr_vec reached = reached_in(arena, program, db, &(struct map){0});
        VEC_EACH (const char *, name, reached) {
            const struct library_file *file =
                libraries_locate(&program->libraries, arena, str_from(*name));
            if (file && file->path)
                VEC_PUSH(arena, jobs,
                         (struct source_job){program, .location = file->path,
                                             utf8_storable(arena, str_from(file->path)).data,
                                             .setting = setting, .library = file});
        }
    }
    VEC_EACH (struct source_job, job, jobs)
        map_put(&wanted, arena,
                str_from(arena_format(arena, "%s %s", job->program->python_version,
                                      job->library->module)),
                job);
    VEC(int64_t) gone = {0};
    for (sqlite3_stmt *row = db_query(db, sql_stored_libraries, NO_VALUES); db_next(db, row);) {
        struct source_job *job =
            map_get(&wanted, str_from(arena_format(arena, "%s %s", db_str(row, PYTHON_VERSION).data,
                                                   db_str(row, NAME).data)));
        if (job && job->setting == (uint64_t)db_int(row, SETTING))
            job->is_stored = true;
        else
            VEC_PUSH(arena, gone, db_int(row, ID));
    }
    VEC_EACH (const int64_t, id, gone)
        source_writer_forget(db, *id);
    int64_t last_id = db_number(db, sql_highest_module_id, NO_VALUES);
    size_t kept = 0;
    VEC_EACH (struct source_job, job, jobs) {
        if (job->is_stored)
            continue;
        job->module_id = ++last_id;
        jobs.items[kept++] = *job;
    }
    jobs.count = kept;
    return jobs;
}
