#include "indexer/watch.h"

#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <unistd.h>

/* The file is a run of sentinels, each a stamp and a name that ends in NUL, and then a seal. A
 * name starts at the cache, until a sentinel with an absolute name says where the project is. */
enum { LARGEST_FILE = 64 << 20 };

/* Binds the list to one index and one release of mcidx, and shows if it is torn. */
static uint64_t seal_of(struct str sentinels, uint64_t index_stamp) {
    return hash_str(hash_str(index_stamp, STR(MCIDX_VERSION)), sentinels);
}

static void add_number(struct buf *out, uint64_t number) {
    buf_add(out, (struct str){(const char *)&number, sizeof number});
}

static uint64_t number_at(struct str bytes, size_t at) {
    uint64_t number;
    memcpy(&number, bytes.data + at, sizeof number);
    return number;
}

static const char *watch_path(struct buf *path, const char *index_path) {
    buf_format(path, "%s.watch", index_path);
    return buf_cstr(path);
}

static void add_sentinel(struct buf *out, const char *name, uint64_t stamp) {
    add_number(out, stamp);
    buf_add(out, (struct str){name, strlen(name) + 1});
}

static void add_walk(struct buf *out, const struct walk *walk) {
    add_sentinel(out, walk->root, 0);
    VEC_EACH (const struct walked, folder, walk->folders)
        add_sentinel(out, folder->path, folder->stamp);
    VEC_EACH (const struct walked, file, walk->files)
        add_sentinel(out, file->path, file->stamp);
    add_sentinel(out, SETTINGS_FILE, walk->settings_stamp);
}

void watch_save(const char *index_path, uint64_t index_stamp, const struct cache *cache,
                const struct walk *walk) {
    if (!cache->is_settled || !walk->is_settled)
        return;
    struct buf wanted = {0};
    VEC_EACH (const struct record, sentinel, cache->sentinels)
        add_sentinel(&wanted, sentinel->name, sentinel->stamp);
    add_walk(&wanted, walk);
    add_number(&wanted, seal_of(buf_str(&wanted), index_stamp));

    struct buf path = {0};
    struct buf present = {0};
    struct error ignored = {0};
    file_read(watch_path(&path, index_path), LARGEST_FILE, &present, &ignored);
    if (!str_equal(buf_str(&present), buf_str(&wanted))) {
        unlink(buf_cstr(&path)); /* ext4 waits for the disk when a file is emptied and written. */
        file_write(buf_cstr(&path), buf_str(&wanted), &ignored);
    }
    buf_release(&present);
    buf_release(&path);
    buf_release(&wanted);
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool are_unchanged(struct str sentinels, const char *cache_root) {
    int folder = open_folder(cache_root);
    size_t at = 0;
    while (folder >= 0 && at + sizeof(uint64_t) < sentinels.len) {
        const char *name = sentinels.data + at + sizeof(uint64_t);
        struct stat status;
        if (name[0] == '/') {
            close(folder);
            folder = open_folder(name);
        } else if ((fstatat(folder, name, &status, 0) == 0 ? file_stamp(&status) : 0) !=
                   number_at(sentinels, at)) {
            break;
        }
        at += sizeof(uint64_t) + strlen(name) + 1;
    }
    if (folder >= 0)
        close(folder);
    return at == sentinels.len;
}

bool watch_is_current(const char *index_path, uint64_t index_stamp, const char *cache_root) {
    struct buf path = {0};
    struct buf file = {0};
    bool is_current = false;
    if (file_read(watch_path(&path, index_path), LARGEST_FILE, &file, &(struct error){0}) &&
        file.len > sizeof(uint64_t)) {
        struct str sentinels = {buf_cstr(&file), file.len - sizeof(uint64_t)};
        uint64_t seal = number_at(buf_str(&file), sentinels.len);
        is_current =
            seal == seal_of(sentinels, index_stamp) && are_unchanged(sentinels, cache_root);
    }
    buf_release(&file);
    buf_release(&path);
    return is_current;
}
