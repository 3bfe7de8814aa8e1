#include "base/file.h"

#include "base/hash.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

/* Reports an errno value, and leaves it in errno for callers that tell causes apart. */
static bool fail(struct error *error, int number, const char *action) {
    error_set_errno(error, number, "%s", action);
    errno = number;
    return false;
}

bool file_is_shortage(int number) {
    return number == EMFILE || number == ENFILE || number == ENOMEM;
}

int file_open(const char *path, struct stat *status, struct error *error) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file < 0) {
        fail(error, errno, "cannot open it");
        return -1;
    }
    if (fstat(file, status) == 0 && S_ISREG(status->st_mode))
        return file;
    close(file);
    error_set(error, "it is not a regular file");
    errno = EINVAL;
    return -1;
}

static bool read_all(int file, size_t size, struct buf *out, struct error *error) {
    buf_reserve(out, size);
    while (out->len < size) {
        ssize_t got = read(file, out->data + out->len, size - out->len);
        if (got < 0 && errno != EINTR)
            return fail(error, errno, "cannot read it");
        if (got == 0)
            break;
        out->len += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool file_too_large(size_t limit, struct error *error) {
    error_set(error, "it is larger than the limit of %zu MiB", limit >> 20);
    errno = EFBIG;
    return false;
}

bool file_read(const char *path, size_t limit, struct buf *out, struct error *error) {
    buf_clear(out);
    struct stat status;
    int file = file_open(path, &status, error);
    if (file < 0)
        return false;
    bool ok = (uintmax_t)status.st_size <= limit
                  ? read_all(file, (size_t)status.st_size, out, error)
                  : file_too_large(limit, error);
    int cause = errno;
    close(file);
    errno = cause;
    return ok;
}

static int create(const char *path, struct error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    if (file < 0)
        fail(error, errno, "cannot create it");
    return file;
}

static bool finish_writing(int file, int problem, struct error *error) {
    if (close(file) != 0 && !problem)
        problem = errno;
    return !problem || fail(error, problem, "cannot write it");
}

bool file_fill(int file, struct str content) {
    for (size_t done = 0; done < content.len;) {
        ssize_t wrote = write(file, content.data + done, content.len - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return true;
}

bool file_write(const char *path, struct str content, struct error *error) {
    int file = create(path, error);
    return file >= 0 && finish_writing(file, file_fill(file, content) ? 0 : errno, error);
}

bool file_copy_range(int from, size_t from_at, int to, size_t to_at, size_t size) {
    char bytes[64 << 10];
    for (size_t done = 0; done < size;) {
        size_t wanted = size - done < sizeof bytes ? size - done : sizeof bytes;
        ssize_t got = pread(from, bytes, wanted, (off_t)(from_at + done));
        ssize_t put = got > 0 ? pwrite(to, bytes, (size_t)got, (off_t)(to_at + done)) : got;
        if (put == 0 || (put < 0 && errno != EINTR))
            return put == 0;
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

bool file_copy(int from, size_t size, const char *path, struct error *error) {
    int file = create(path, error);
    return file >= 0 &&
           finish_writing(file, file_copy_range(from, 0, file, 0, size) ? 0 : errno, error);
}

bool file_is_at(int file, const char *path) {
    struct stat opened, named;
    return fstat(file, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

int folder_open(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

void file_sync_folder_of(const char *path) {
    struct arena arena = {0};
    int folder = folder_open(path_parent(&arena, path));
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    arena_release(&arena);
}

/* When the file was last written to. Systems disagree on the member's name. */
static struct timespec file_modified(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

/* Unlike the time of writing, which cp -p restores, no program can set this. */
static struct timespec last_touched(const struct stat *status) {
#ifdef __APPLE__
    return status->st_ctimespec;
#else
    return status->st_ctim;
#endif
}

static uint64_t hash_time(uint64_t hash, struct timespec time) {
    return hash_number(hash, (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

uint64_t file_stamp(const struct stat *status) {
    uint64_t stamp = hash_number(0, status->st_ino);
    stamp = hash_number(stamp, (uint64_t)status->st_size);
    return hash_time(hash_time(stamp, file_modified(status)), last_touched(status));
}

bool file_is_settled(const struct stat *status) {
    struct timespec modified = file_modified(status);
    /* The kernel's clock ticks at least every 10 ms. Some file systems keep only even seconds. */
    double margin = modified.tv_nsec ? 0.012 : 2.1;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age =
        difftime(now.tv_sec, modified.tv_sec) + (double)(now.tv_nsec - modified.tv_nsec) / 1e9;
    return age > margin || age < -margin;
}

uint64_t file_stamp_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? file_stamp(&status) : 0;
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_real_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_list(struct arena *arena, const char *path, struct folder_items *items,
                 struct error *error) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t found; count > 0 && uv_fs_scandir_next(&request, &found) == 0;) {
        struct folder_item item = {arena_strdup(arena, found.name), found.type == UV_DIRENT_DIR};
        if (found.type == UV_DIRENT_UNKNOWN)
            item.is_folder = is_real_folder(path_join(arena, path, item.name));
        VEC_PUSH(arena, *items, item);
    }
    uv_fs_req_cleanup(&request);
    return count >= 0 || fail(error, -count, "cannot list it");
}
