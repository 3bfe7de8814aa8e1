#include "base/flusher.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* An update is over in moments, and a long build would pay for each sync. So the pauses grow. */
enum { FIRST_PAUSE_NANOSECONDS = 4000000, LONGEST_PAUSE_NANOSECONDS = 40000000 };

static void sync_file(struct flusher *flusher) {
    if (fsync(flusher->file) != 0 && errno != EINTR && !flusher->problem)
        flusher->problem = errno;
}

static void run(void *argument) {
    struct flusher *flusher = argument;
    uint64_t pause = FIRST_PAUSE_NANOSECONDS;
    uv_mutex_lock(&flusher->mutex);
    while (!flusher->is_stopping) {
        if (uv_cond_timedwait(&flusher->wake, &flusher->mutex, pause) == 0)
            continue;
        pause += pause < LONGEST_PAUSE_NANOSECONDS ? pause / 4 : 0;
        uv_mutex_unlock(&flusher->mutex);
        sync_file(flusher);
        uv_mutex_lock(&flusher->mutex);
    }
    uv_mutex_unlock(&flusher->mutex);
}

bool flusher_start(struct flusher *flusher, const char *path, struct error *error) {
    *flusher = (struct flusher){open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (flusher->file < 0)
        return error_set_errno(error, errno, "cannot create it");
    if (uv_mutex_init(&flusher->mutex) == 0 && uv_cond_init(&flusher->wake) == 0 &&
        uv_thread_create(&flusher->thread, run, flusher) == 0)
        return true;
    close(flusher->file);
    return error_set(error, "cannot start a thread");
}

bool flusher_finish(struct flusher *flusher, struct error *error) {
    uv_mutex_lock(&flusher->mutex);
    flusher->is_stopping = true;
    uv_cond_signal(&flusher->wake);
    uv_mutex_unlock(&flusher->mutex);
    uv_thread_join(&flusher->thread);
    uv_cond_destroy(&flusher->wake);
    uv_mutex_destroy(&flusher->mutex);

    struct stat status;
    if (fstat(flusher->file, &status) == 0) /* A file system without modes is no reason to stop. */
        fchmod(flusher->file, status.st_mode & 0444);
    sync_file(flusher);
    close(flusher->file);
    return !flusher->problem || error_set_errno(error, flusher->problem, "cannot sync it");
}
