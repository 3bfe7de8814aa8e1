#include "store/journal.h"

#include "base/file.h"
#include "store/header.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* From SQLite's file format. The header fills a sector. Each record has a page's number, its old
 * bytes and a checksum. */
enum { COUNT_AT = 8, NONCE_AT = 12, PAGE_COUNT_AT = 16, SECTOR_SIZE_AT = 20, PAGE_SIZE_AT = 24 };
enum { SECTOR_SIZE = 512, NUMBER_SIZE = 4, CHECKSUM_STRIDE = 200, LOCKS_AT = 1 << 30 };
static const unsigned char magic[] = {0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7};

struct journal {
    const char *index_path, *path;
    int index; /* open for writing, and locked */
    struct stat
        status; /* of the index. Its inode is the nonce, which ties the two files together */
    struct arena arena;
};

/* The index is kept read-only, so that nobody writes to it by mistake. */
static int open_for_writing(const char *path, int reading, const struct stat *status) {
    bool is_protected = !(status->st_mode & S_IWUSR);
    if (is_protected)
        fchmod(reading, (status->st_mode | S_IWUSR) & 0777);
    int file = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (is_protected)
        fchmod(reading, status->st_mode & 0777);
    return file;
}

/* `locking` is LOCK_EX, with or without LOCK_NB. journal_close() is safe either way. */
static bool journal_open(struct journal *journal, const char *index_path, int locking) {
    *journal = (struct journal){index_path, .index = -1};
    journal->path = arena_format(&journal->arena, "%s-journal", index_path);
    int reading = open(index_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (reading < 0)
        return false;
    /* Another link to the file may be somebody's snapshot. */
    if (flock(reading, locking) == 0 && fstat(reading, &journal->status) == 0 &&
        S_ISREG(journal->status.st_mode) && journal->status.st_nlink == 1)
        journal->index = open_for_writing(index_path, reading, &journal->status);
    close(reading);
    struct flock all_of_sqlites = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = LOCKS_AT, .l_len = SECTOR_SIZE};
    return journal->index >= 0 && flock(journal->index, locking) == 0 &&
           file_is_at(journal->index, index_path) &&
           fcntl(journal->index, F_SETLK, &all_of_sqlites) == 0;
}

static void journal_close(struct journal *journal) {
    if (journal->index >= 0)
        close(journal->index);
    arena_release(&journal->arena);
}

static uint32_t checksum(const struct journal *journal, const unsigned char *page, size_t size) {
    uint32_t sum = (uint32_t)journal->status.st_ino;
    for (size_t at = size; at > CHECKSUM_STRIDE;)
        sum += page[at -= CHECKSUM_STRIDE];
    return sum;
}

static bool write_records(struct journal *journal, const struct overlay *overlay, int file) {
    size_t size = overlay->page_size;
    unsigned char *record =
        ARENA_ARRAY(&journal->arena, unsigned char, size + NUMBER_SIZE + NUMBER_SIZE);
    unsigned char *bytes = record + NUMBER_SIZE;
    bool ok = lseek(file, SECTOR_SIZE, SEEK_SET) >= 0;
    for (size_t page = 0; ok && page < overlay->base_page_count; page++) {
        if (!overlay->is_changed[page])
            continue;
        big_endian_put(record, (uint32_t)page + 1);
        ok = pread(journal->index, bytes, size, (off_t)(page * size)) == (ssize_t)size;
        big_endian_put(bytes + size, checksum(journal, bytes, size));
        ok = ok && file_fill(file, (struct str){(char *)record, size + NUMBER_SIZE + NUMBER_SIZE});
    }
    return ok;
}

/* The header comes last, since only it makes the journal count. */
static bool write_journal(struct journal *journal, const struct overlay *overlay) {
    unsigned char header[SECTOR_SIZE] = {0};
    memcpy(header, magic, sizeof magic);
    big_endian_put(header + COUNT_AT, (uint32_t)overlay_changed_count(overlay));
    big_endian_put(header + NONCE_AT, (uint32_t)journal->status.st_ino);
    big_endian_put(header + PAGE_COUNT_AT, (uint32_t)overlay->base_page_count);
    big_endian_put(header + SECTOR_SIZE_AT, SECTOR_SIZE);
    big_endian_put(header + PAGE_SIZE_AT, (uint32_t)overlay->page_size);
    unlink(journal->path);
    int file = open(journal->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    bool ok = write_records(journal, overlay, file) && fsync(file) == 0 &&
              pwrite(file, header, sizeof header, 0) == sizeof header && fsync(file) == 0;
    int problem = errno;
    close(file);
    file_sync_folder_of(journal->path);
    errno = problem;
    return ok;
}

/* Whether a journal is a whole one of ours, for that index. */
static bool read_header(int file, const struct stat *index, unsigned char *header) {
    return pread(file, header, SECTOR_SIZE, 0) == SECTOR_SIZE &&
           memcmp(header, magic, sizeof magic) == 0 &&
           big_endian_get(header + NONCE_AT) == (uint32_t)index->st_ino;
}

static bool roll_back(const struct journal *journal) {
    struct stat status;
    unsigned char header[SECTOR_SIZE], number[NUMBER_SIZE];
    int file = file_open(journal->path, &status, &(struct error){0});
    bool ok = true;
    if (file >= 0 && read_header(file, &journal->status, header)) {
        size_t size = big_endian_get(header + PAGE_SIZE_AT), at = SECTOR_SIZE;
        for (uint32_t left = big_endian_get(header + COUNT_AT); ok && left; left--) {
            ok = pread(file, number, NUMBER_SIZE, (off_t)at) == NUMBER_SIZE &&
                 file_copy_range(file, at + NUMBER_SIZE, journal->index,
                                 (big_endian_get(number) - 1) * size, size);
            at += NUMBER_SIZE + size + NUMBER_SIZE;
        }
        off_t old_size = (off_t)(big_endian_get(header + PAGE_COUNT_AT) * size);
        ok = ok && ftruncate(journal->index, old_size) == 0 && fsync(journal->index) == 0;
    }
    if (file >= 0)
        close(file);
    return ok && unlink(journal->path) == 0;
}

static bool write_pages(const struct journal *journal, const struct overlay *overlay, size_t end) {
    bool ok = true;
    for (size_t at = 0; ok && at < end; at += overlay->page_size)
        if (!overlay_shows_base(overlay, (int64_t)at))
            ok = file_copy_range(overlay->file, at, journal->index, at, overlay->page_size);
    return ok && fsync(journal->index) == 0;
}

enum journal_outcome journal_commit(const char *index_path, const struct overlay *overlay,
                                    struct error *error) {
    struct journal journal;
    struct stat draft;
    enum journal_outcome outcome = JOURNAL_DECLINED;
    if (journal_open(&journal, index_path, LOCK_EX | LOCK_NB) &&
        file_is_at(overlay->base, index_path) && fstat(overlay->file, &draft) == 0 &&
        draft.st_size >= journal.status.st_size) {
        bool ok = write_journal(&journal, overlay) &&
                  write_pages(&journal, overlay, (size_t)draft.st_size) &&
                  unlink(journal.path) == 0;
        outcome = ok ? JOURNAL_COMMITTED : JOURNAL_FAILED;
        if (!ok) {
            error_set_errno(error, errno, "cannot write %s", index_path);
            roll_back(&journal);
        }
    }
    journal_close(&journal);
    return outcome;
}

/* While a reader's lock is held no commit is under way, so a journal is that of a killed one. */
static bool is_torn(const char *index_path, const struct stat *index) {
    struct arena arena = {0};
    struct stat status;
    unsigned char header[SECTOR_SIZE];
    int file =
        file_open(arena_format(&arena, "%s-journal", index_path), &status, &(struct error){0});
    bool is_torn = file >= 0 ? read_header(file, index, header) : errno == EACCES;
    if (file >= 0)
        close(file);
    arena_release(&arena);
    return is_torn;
}

/* Another reader may have done it first. */
static bool recover(const char *index_path, struct error *error) {
    struct journal journal;
    bool ok = journal_open(&journal, index_path, LOCK_EX) &&
              (!file_exists(journal.path) || roll_back(&journal));
    if (!ok)
        error_set_errno(error, errno, "cannot undo an update that was cut short");
    journal_close(&journal);
    return ok;
}

int journal_hold(const char *index_path, struct error *error) {
    for (;;) {
        struct stat status;
        int file = file_open(index_path, &status, error);
        if (file < 0)
            return -1;
        /* Where there are no locks, no commit gets its own either. */
        while (flock(file, LOCK_SH) != 0 && errno == EINTR)
            continue;
        if (!is_torn(index_path, &status))
            return file;
        close(file);
        if (!recover(index_path, error))
            return -1;
    }
}
