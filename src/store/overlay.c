#include "store/overlay.h"

#include "base/file.h"
#include "base/memory.h"
#include "store/header.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static bool copy_pages(const struct overlay *overlay, size_t start, size_t end) {
    size_t at = start * overlay->page_size;
    return file_copy_range(overlay->base, at, overlay->file, at,
                           (end - start) * overlay->page_size);
}

bool overlay_open(struct overlay *overlay, const char *index_path, const char *path,
                  struct error *error) {
    struct stat status;
    struct header header;
    *overlay = (struct overlay){file_open(index_path, &status, error), -1};
    if (overlay->base < 0)
        return false;
    if (!header_read(overlay->base, &header) || !header.page_size)
        return error_set(error, "it has no header");
    overlay->page_size = header.page_size;
    overlay->base_page_count = (size_t)status.st_size / header.page_size;
    void *bytes = mmap(NULL, overlay->base_page_count * header.page_size, PROT_READ, MAP_SHARED,
                       overlay->base, 0);
    overlay->base_bytes = bytes == MAP_FAILED ? NULL : bytes;
    overlay->is_changed = memory_zeroed(overlay->base_page_count + 1, sizeof(bool));
    /* SQLite reads the first page as it opens a file, before it can be told of the overlay. */
    overlay->is_changed[0] = true;
    overlay->file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return (overlay->file >= 0 && copy_pages(overlay, 0, 1) &&
            ftruncate(overlay->file, status.st_size) == 0) ||
           error_set_errno(error, errno, "cannot create its draft");
}

void overlay_close(struct overlay *overlay) {
    if (overlay->base_bytes)
        munmap((void *)overlay->base_bytes, overlay->base_page_count * overlay->page_size);
    if (overlay->base >= 0)
        close(overlay->base);
    if (overlay->file >= 0)
        close(overlay->file);
    free(overlay->is_changed);
    *overlay = (struct overlay){-1, -1};
}

bool overlay_shows_base(const struct overlay *overlay, int64_t offset) {
    size_t page = (size_t)offset / overlay->page_size;
    return page < overlay->base_page_count && !overlay->is_changed[page];
}

void overlay_note_write(struct overlay *overlay, int64_t offset) {
    if (overlay_shows_base(overlay, offset))
        overlay->is_changed[(size_t)offset / overlay->page_size] = true;
}

size_t overlay_changed_count(const struct overlay *overlay) {
    size_t count = 0;
    for (size_t page = 0; page < overlay->base_page_count; page++)
        count += overlay->is_changed[page];
    return count;
}

bool overlay_fill(const struct overlay *overlay, struct error *error) {
    struct stat status;
    bool ok = fstat(overlay->file, &status) == 0;
    size_t count = ok ? (size_t)status.st_size / overlay->page_size : 0;
    count = count < overlay->base_page_count ? count : overlay->base_page_count;
    for (size_t start = 0, end = 0; ok && start < count; start = ++end) {
        while (end < count && !overlay->is_changed[end])
            end++;
        ok = copy_pages(overlay, start, end);
    }
    if (ok) /* A file system without modes is no reason to stop. */
        fchmod(overlay->file, status.st_mode & 0444);
    return (ok && fsync(overlay->file) == 0) || error_set_errno(error, errno, "cannot copy it");
}
