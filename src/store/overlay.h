/* An update writes only the pages that it changes, each at its own place in a file that is
 * otherwise empty. The other pages are read from the index underneath. */
#ifndef MCIDX_STORE_OVERLAY_H
#define MCIDX_STORE_OVERLAY_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Other threads may read through it while nothing is being written. */
struct overlay {
    int base, file; /* the index, and the changed pages */
    size_t page_size, base_page_count;
    const char *base_bytes; /* its mapping, or NULL */
    bool *is_changed;       /* for each page of the base */
};

/* Creates the file at `path`. overlay_close() is safe whether or not this succeeds. */
bool overlay_open(struct overlay *overlay, const char *index_path, const char *path,
                  struct error *error);
void overlay_close(struct overlay *overlay);

/* Whether the byte at an offset is still the base's. */
bool overlay_shows_base(const struct overlay *overlay, int64_t offset);
void overlay_note_write(struct overlay *overlay, int64_t offset);

/* Of the base's pages. */
size_t overlay_changed_count(const struct overlay *overlay);

/* Copies the other pages in, so that the file is a whole index, read-only and on disk. */
bool overlay_fill(const struct overlay *overlay, struct error *error);

#endif
