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
        if (room < work_of(job)) {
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

/* Only the project's files have uses. A library gives the writer as much to do as a worker. */
const struct source_job *batches_near_the_end(struct source_jobs jobs) {
    enum { SHARE = 8 };
    int64_t total = 0, done = 0;
    VEC_EACH (const struct source_job, job, jobs)
        total += job->file ? work_of(job) : 0;
    VEC_EACH (const struct source_job, job, jobs) {
        done += job->file ? work_of(job) : 0;
        if (done >= total - total / SHARE)
            return job;
    }
    return NULL;
}
