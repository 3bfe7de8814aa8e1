#include "indexer/watch.h"

#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <unistd.h>

/* The file is a run of sentinels, each a stamp and a name that ends in NUL, and then a seal. */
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

void watch_save(const char *index_path, uint64_t index_stamp, const struct cache *cache) {
    if (!cache->is_settled)
        return;
    struct buf wanted = {0};
    VEC_EACH (const struct record, sentinel, cache->sentinels) {
        add_number(&wanted, sentinel->stamp);
        buf_add(&wanted, (struct str){sentinel->name, strlen(sentinel->name) + 1});
    }
    add_number(&wanted, seal_of(buf_str(&wanted), index_stamp));

    struct buf path = {0};
    struct buf present = {0};
    struct error ignored = {0};
    file_read(watch_path(&path, index_path), LARGEST_FILE, &present, &ignored);
    if (!str_equal(buf_str(&present), buf_str(&wanted)))
        file_write(buf_cstr(&path), buf_str(&wanted), &ignored);
    buf_release(&present);
    buf_release(&path);
    buf_release(&wanted);
}

static bool are_unchanged(struct str sentinels, const char *cache_root) {
    int root = open(cache_root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (root < 0)
        return false;
    size_t at = 0;
    while (at + sizeof(uint64_t) < sentinels.len) {
        const char *name = sentinels.data + at + sizeof(uint64_t);
        struct stat status;
        uint64_t stamp = fstatat(root, name, &status, 0) == 0 ? file_stamp(&status) : 0;
        if (stamp != number_at(sentinels, at))
            break;
        at += sizeof(uint64_t) + strlen(name) + 1;
    }
    close(root);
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
