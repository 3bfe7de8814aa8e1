#include "indexer/sources/batches.h"

/* In bytes of a project file. A library's source is only parsed, and a small file may consult large
 * ones. */
static int64_t work_of(const struct source_job *job) {
    enum { LEAST = 1 << 10, LIBRARY_SHARE = 4, TYPICAL_LIBRARY = 32 << 10 };
    if (job->file)
        return LEAST + job->file->walked->size;
    return LEAST + (job->entry ? job->entry->source_facts.size : TYPICAL_LIBRARY) / LIBRARY_SHARE;
}

/* Neighbours look up the same declarations, which each worker reads for itself. Towards the end the
 * batches shrink, so that the workers finish together. */
struct batches batches_make(struct arena *arena, struct source_jobs jobs, size_t thread_count) {
    enum { MOST_WORK = 512 << 10, LEFT_FOR_EACH_THREAD = 8 };
    struct batches batches = {0};
    int64_t left = 0, room = 0;
    VEC_EACH (const struct source_job, job, jobs)
        left += work_of(job);
    VEC_EACH (const struct source_job, job, jobs) {
        if (!batches.count || room < work_of(job)) {
            VEC_PUSH(arena, batches, (struct batch){job});
            room = left / (int64_t)(thread_count * LEFT_FOR_EACH_THREAD);
            room = room < MOST_WORK ? room : MOST_WORK;
        }
        batches.items[batches.count - 1].count++;
        room -= work_of(job);
        left -= work_of(job);
    }
    return batches;
}

/* The project's files have most of the rows to be sorted, and may come early among the libraries.
 */
const struct source_job *batches_near_the_end(struct source_jobs jobs) {
    enum { SHARE_OF_FILES = 8, SHARE_OF_ALL = 4 };
    int64_t of_files = 0, of_all = 0;
    VEC_EACH (const struct source_job, job, jobs) {
        of_files += job->file ? work_of(job) : 0;
        of_all += work_of(job);
    }
    int64_t files_left = of_files, all_left = of_all;
    VEC_EACH (const struct source_job, job, jobs) {
        files_left -= job->file ? work_of(job) : 0;
        all_left -= work_of(job);
        if (files_left <= of_files / SHARE_OF_FILES && all_left <= of_all / SHARE_OF_ALL)
            return job;
    }
    return NULL;
}
