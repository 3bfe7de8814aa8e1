/* Files and folders. Any thread may call these. Messages give the cause; callers add the name. */
#ifndef MCIDX_BASE_FILE_H
#define MCIDX_BASE_FILE_H

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

/* Opens a regular file for reading, without waiting on a FIFO. Returns -1 with errno set. */
int file_open(const char *path, struct stat *status, struct error *error);

/* Replaces the content of `out` with a regular file of at most `limit` bytes. Sets errno when
 * it fails. */
bool file_read(const char *path, size_t limit, struct buf *out, struct error *error);

/* Fails as file_read() does past its limit. */
bool file_too_large(size_t limit, struct error *error);

/* Whether an errno value is about what the process has left, and not about the file. */
bool file_is_shortage(int number);

/* Writes all of `content` to an open file. Sets errno when it fails. */
bool file_fill(int file, struct str content);

/* Creates or replaces a file, never through a link. */
bool file_write(const char *path, struct str content, struct error *error);

/* Copies up to `size` bytes of an open file into a new one. */
bool file_copy(int from, size_t size, const char *path, struct error *error);

/* The same between two open files, at those offsets. Sets errno when it fails. */
bool file_copy_range(int from, size_t from_at, int to, size_t to_at, size_t size);

/* Whether a path still leads to an open file. */
bool file_is_at(int file, const char *path);

/* So that a new name outlasts a power cut. Not every file system can, and that is no failure. */
void file_sync_folder_of(const char *path);

/* A number that changes when the file is replaced or written to, even if its time is set back. */
uint64_t file_stamp(const struct stat *status);

/* False while the file is so new that another write might leave its stamp as it is. */
bool file_is_settled(const struct stat *status);

/* The stamp of what `path` leads to, and 0 if there is nothing. */
uint64_t file_stamp_at(const char *path);

bool file_exists(const char *path);
bool file_is_folder(const char *path);

struct folder_item {
    const char *name;
    bool is_folder; /* false for a link to a folder, so that no walk can loop */
};

struct folder_items {
    VEC_OF(struct folder_item);
};

/* Opens a folder, as a start for paths. Returns -1 with errno set. */
int folder_open(const char *path);

/* Lists a folder in the order of the names. Sets errno when it fails. */
bool folder_list(struct arena *arena, const char *path, struct folder_items *items,
                 struct error *error);

#endif
