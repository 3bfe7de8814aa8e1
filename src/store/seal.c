#include "store/seal.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <unistd.h>

/* From SQLite's file format. The page at LOCK_PAGE_AT is never written. */
enum { SMALLEST_PAGE = 512, LARGEST_PAGE = 65536, LOCK_PAGE_AT = 1 << 30 };
enum { SEAL_SIZE = sizeof(uint64_t), MOST_MAPPED_PAGES = 1 << 16 };

/* The file of the plain VFS follows this in memory. */
struct sealed_file {
    sqlite3_file base;
    size_t page_size; /* 0 unless the first page has a valid seal */
    char *page;       /* room to seal one in */
    struct overlay *overlay;
    bool is_trusted;
    bool *is_checked; /* for each page that can be mapped */
    char **held;      /* see seal_hold(): for each page, its new content or NULL */
    size_t held_count, held_page_size;
};

static sqlite3_file *inner_of(sqlite3_file *file) {
    return (sqlite3_file *)((struct sealed_file *)file + 1);
}

static bool is_page(int size, sqlite3_int64 offset) {
    return size >= SMALLEST_PAGE && size <= LARGEST_PAGE && (size & (size - 1)) == 0 &&
           offset % size == 0;
}

/* It covers the page's place too. Its bytes are in one order on every machine. */
static void make_seal(const char *page, size_t size, sqlite3_int64 offset, char *seal) {
    uint64_t digest = hash_str(0, (struct str){page, size - SEAL_SIZE}) + (uint64_t)offset;
    for (size_t i = 0; i < SEAL_SIZE; i++)
        seal[i] = (char)(digest >> 8 * i);
}

static bool is_intact(const char *page, size_t size, sqlite3_int64 offset) {
    char seal[SEAL_SIZE];
    make_seal(page, size, offset, seal);
    return memcmp(seal, page + size - SEAL_SIZE, SEAL_SIZE) == 0;
}

/* Where the new content of the page at an offset is held back, or NULL if it is not. */
static char **held_at(const struct sealed_file *sealed, sqlite3_int64 offset) {
    size_t number = sealed->held ? (size_t)offset / sealed->held_page_size : 0;
    return number < sealed->held_count ? &sealed->held[number] : NULL;
}

static void drop_held(struct sealed_file *sealed) {
    while (sealed->held_count)
        free(sealed->held[--sealed->held_count]);
    free((void *)sealed->held);
    sealed->held = NULL;
}

static int read_file(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset) {
    struct sealed_file *sealed = (struct sealed_file *)file;
    char **held = held_at(sealed, offset);
    if (held && *held) {
        memcpy(bytes, *held + (size_t)offset % sealed->held_page_size, (size_t)size);
        return SQLITE_OK;
    }
    int status;
    if (sealed->overlay && overlay_shows_base(sealed->overlay, offset))
        status = pread(sealed->overlay->base, bytes, (size_t)size, offset) == size
                     ? SQLITE_OK
                     : SQLITE_IOERR_READ;
    else
        status = inner_of(file)->pMethods->xRead(inner_of(file), bytes, size, offset);
    if (status != SQLITE_OK || !is_page(size, offset))
        return status;
    if (offset == 0)
        sealed->page_size = is_intact(bytes, (size_t)size, 0) ? (size_t)size : 0;
    else if ((size_t)size == sealed->page_size && !sealed->is_trusted &&
             !is_intact(bytes, (size_t)size, offset))
        return SQLITE_CORRUPT;
    return SQLITE_OK;
}

static int unfetch_page(sqlite3_file *file, sqlite3_int64 offset, void *page) {
    return ((struct sealed_file *)file)->overlay
               ? SQLITE_OK
               : inner_of(file)->pMethods->xUnfetch(inner_of(file), offset, page);
}

/* Gives a page where it is mapped, which spares a copy and fresh memory for it. Without one, SQLite
 * goes on to read_file(), so that alone reports damage. */
static int fetch_page(sqlite3_file *file, sqlite3_int64 offset, int size, void **page) {
    struct sealed_file *sealed = (struct sealed_file *)file;
    const struct overlay *overlay = sealed->overlay;
    sqlite3_int64 number = offset / size;
    char **held = held_at(sealed, offset);
    *page = NULL;
    if ((size_t)size != sealed->page_size || number >= MOST_MAPPED_PAGES || (held && *held))
        return SQLITE_OK;
    if (!overlay)
        inner_of(file)->pMethods->xFetch(inner_of(file), offset, size, page);
    else if (overlay->base_bytes && overlay_shows_base(overlay, offset))
        *page = (void *)(overlay->base_bytes + offset);
    if (!sealed->is_checked)
        sealed->is_checked = memory_zeroed(MOST_MAPPED_PAGES, sizeof(bool));
    if (*page && !sealed->is_trusted && !sealed->is_checked[number] &&
        !(sealed->is_checked[number] = is_intact(*page, (size_t)size, offset))) {
        unfetch_page(file, offset, *page);
        *page = NULL;
    }
    return SQLITE_OK;
}

/* SQLite leaves old copies of rows in the gap of a b-tree page whose rows it has rearranged, even
 * with secure_delete. Any other kind of page starts with a page number, whose first byte is 0. */
static void clear_gap(char *page, size_t size, sqlite3_int64 offset) {
    enum { FILE_HEADER = 100, IS_LEAF = 8, COUNT_AT = 3, CONTENT_AT = 5 };
    size_t header_at = offset ? 0 : FILE_HEADER;
    const unsigned char *header = (unsigned char *)page + header_at;
    size_t count = (size_t)header[COUNT_AT] << 8 | header[COUNT_AT + 1];
    size_t end = (size_t)header[CONTENT_AT] << 8 | header[CONTENT_AT + 1];
    size_t start = header_at + (header[0] & IS_LEAF ? 8 : 12) + 2 * count;
    if (header[0] && start < end && end <= size)
        memset(page + start, 0, end - start);
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    struct sealed_file *sealed = (struct sealed_file *)file;
    char **held = held_at(sealed, offset);
    if (held) {
        *held = memcpy(memory_resize(*held, 1, sealed->held_page_size), bytes, (size_t)size);
        return SQLITE_OK;
    }
    if (is_page(size, offset)) {
        if (!sealed->page)
            sealed->page = memory_zeroed(1, LARGEST_PAGE);
        bytes = memcpy(sealed->page, bytes, (size_t)size);
        clear_gap(sealed->page, (size_t)size, offset);
        make_seal(sealed->page, (size_t)size, offset, sealed->page + size - SEAL_SIZE);
    }
    if (sealed->overlay)
        overlay_note_write(sealed->overlay, offset);
    return inner_of(file)->pMethods->xWrite(inner_of(file), bytes, size, offset);
}

static int close_file(sqlite3_file *file) {
    drop_held((struct sealed_file *)file);
    free(((struct sealed_file *)file)->page);
    free(((struct sealed_file *)file)->is_checked);
    return inner_of(file)->pMethods->xClose(inner_of(file));
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    return inner_of(file)->pMethods->xTruncate(inner_of(file), size);
}

static int sync_file(sqlite3_file *file, int flags) {
    return inner_of(file)->pMethods->xSync(inner_of(file), flags);
}

static int measure_file(sqlite3_file *file, sqlite3_int64 *size) {
    return inner_of(file)->pMethods->xFileSize(inner_of(file), size);
}

static int set_lock(sqlite3_file *file, int level) {
    (void)file;
    (void)level;
    return SQLITE_OK;
}

static int check_lock(sqlite3_file *file, int *is_held) {
    (void)file;
    *is_held = false;
    return SQLITE_OK;
}

static int control_file(sqlite3_file *file, int operation, void *argument) {
    return inner_of(file)->pMethods->xFileControl(inner_of(file), operation, argument);
}

static int sector_size(sqlite3_file *file) {
    return inner_of(file)->pMethods->xSectorSize(inner_of(file));
}

/* None, so that SQLite reads and writes whole pages. */
static int device_traits(sqlite3_file *file) {
    (void)file;
    return 0;
}

static const sqlite3_io_methods methods = {
    .iVersion = 3,
    .xClose = close_file,
    .xRead = read_file,
    .xWrite = write_file,
    .xTruncate = truncate_file,
    .xSync = sync_file,
    .xFileSize = measure_file,
    .xLock = set_lock,
    .xUnlock = set_lock,
    .xCheckReservedLock = check_lock,
    .xFileControl = control_file,
    .xSectorSize = sector_size,
    .xDeviceCharacteristics = device_traits,
    .xFetch = fetch_page,
    .xUnfetch = unfetch_page,
};

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                     int *opened_flags) {
    sqlite3_vfs *plain = vfs->pAppData;
    if (!(flags & SQLITE_OPEN_MAIN_DB))
        return plain->xOpen(plain, name, file, flags, opened_flags);
    int status = plain->xOpen(plain, name, inner_of(file), flags, opened_flags);
    *(struct sealed_file *)file = (struct sealed_file){{status == SQLITE_OK ? &methods : NULL}};
    return status;
}

void seal_register(void) {
    static sqlite3_vfs vfs; /* SQLite links it into its list, for the life of the process. */
    sqlite3_vfs *plain = sqlite3_vfs_find("unix-none");
    vfs = *plain;
    vfs.zName = SEAL_VFS;
    vfs.szOsFile += (int)sizeof(struct sealed_file);
    vfs.pAppData = plain;
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, false);
}

int seal_reserve(sqlite3 *handle) {
    return sqlite3_file_control(handle, "main", SQLITE_FCNTL_RESERVE_BYTES, &(int){SEAL_SIZE});
}

static struct sealed_file *file_of(sqlite3 *handle) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    return file && file->pMethods == &methods ? (struct sealed_file *)file : NULL;
}

void seal_use_overlay(sqlite3 *handle, struct overlay *overlay) {
    file_of(handle)->overlay = overlay;
}

void seal_trust(sqlite3 *handle) {
    file_of(handle)->is_trusted = true;
}

int seal_hold(sqlite3 *handle, size_t page_size) {
    struct sealed_file *sealed = file_of(handle);
    sqlite3_int64 size = 0;
    int status = measure_file(&sealed->base, &size);
    sealed->held_page_size = page_size;
    sealed->held_count = (size_t)size / page_size;
    sealed->held = (char **)memory_zeroed(sealed->held_count, sizeof *sealed->held);
    return status;
}

int seal_let_out(sqlite3 *handle) {
    struct sealed_file *sealed = file_of(handle);
    size_t count = sealed->held_count;
    int size = (int)sealed->held_page_size, status = SQLITE_OK;
    sealed->held_count = 0;
    for (size_t i = 0; i < count && status == SQLITE_OK; i++)
        if (sealed->held[i])
            status = write_file(&sealed->base, sealed->held[i], size, (sqlite3_int64)i * size);
    sealed->held_count = count;
    drop_held(sealed);
    return status;
}

bool seal_is_present(sqlite3 *handle) {
    const struct sealed_file *sealed = file_of(handle);
    return sealed && sealed->page_size;
}

int seal_check_all(sqlite3 *handle) {
    struct sealed_file *sealed = file_of(handle);
    sqlite3_file *inner = inner_of(&sealed->base);
    size_t page_size = sealed->page_size;
    char *chunk = memory_zeroed(1, LARGEST_PAGE);
    sqlite3_int64 end = 0;
    int status = measure_file(&sealed->base, &end);
    for (sqlite3_int64 start = 0; start < end && status == SQLITE_OK; start += LARGEST_PAGE) {
        size_t size = end - start < LARGEST_PAGE ? (size_t)(end - start) : LARGEST_PAGE;
        status = size % page_size ? SQLITE_CORRUPT
                                  : inner->pMethods->xRead(inner, chunk, (int)size, start);
        for (size_t at = 0; at < size && status == SQLITE_OK; at += page_size) {
            sqlite3_int64 offset = start + (sqlite3_int64)at;
            if (offset != LOCK_PAGE_AT && !is_intact(chunk + at, page_size, offset))
                status = SQLITE_CORRUPT;
        }
    }
    free(chunk);
    return status;
}
