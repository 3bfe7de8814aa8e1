#include "indexer/watch.h"

#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <unistd.h>

/* The file is a run of sentinels, each a stamp and a name that ends in NUL, and then a seal. A name
 * that ends in a slash has no stamp: it is the folder that later relative names start from. The
 * first name is that of the cache. */

enum { LARGEST_FILE = 64 << 20 };

/* A stamp that makes the next query look. 0 is that of a file which is not there. */
enum { NEVER_HOLDS = 1 };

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

static void add_folder(struct buf *out, const char *path) {
    add_number(out, 0);
    buf_add_cstr(out, path);
    buf_add(out, STR("/\0"));
}

static void add_cache(struct buf *out, const struct cache *cache) {
    if (cache->sentinels.count && !cache->lacks_root)
        add_folder(out, cache->location.root);
    else
        add_sentinel(out, cache->location.root, 0); /* It is not there. */
    VEC_EACH (const struct record, sentinel, cache->sentinels)
        add_sentinel(out, sentinel->name, sentinel->stamp);
}

static void add_walk(struct buf *out, const struct walk *walk) {
    add_folder(out, walk->root);
    VEC_EACH (const struct walked, folder, walk->folders)
        add_sentinel(out, folder->path, folder->stamp);
    VEC_EACH (const struct walked, file, walk->files)
        add_sentinel(out, file->path, file->is_settled ? file->stamp : NEVER_HOLDS);
    VEC_EACH (const struct walked, file, walk->rule_files)
        add_sentinel(out, file->path, file->stamp);
}

void watch_save(const char *index_path, uint64_t index_stamp, const struct cache *cache,
                const struct walk *walk) {
    struct buf wanted = {0};
    add_cache(&wanted, cache);
    if (!cache->is_settled || !walk->is_settled)
        add_sentinel(&wanted, ".", NEVER_HOLDS);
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

/* Each thread goes through the whole list, and looks at the runs of files that it comes to first.
 */
static void check_runs(void *context) {
    enum { RUN = 32 }; /* Neighbours share their folders. */
    struct watch_check *check = context;
    struct str sentinels = check->sentinels;
    int folder = folder_open("/");
    size_t at = 0, run = check->next_run++;
    for (size_t number = 0;
         folder >= 0 && !check->has_changed && at + sizeof(uint64_t) < sentinels.len; number++) {
        const char *name = sentinels.data + at + sizeof(uint64_t);
        struct stat status;
        if (number / RUN > run)
            run = check->next_run++;
        if (cstr_ends_with(name, "/")) {
            close(folder);
            folder = folder_open(name);
        } else if (number / RUN == run &&
                   (fstatat(folder, name, &status, 0) == 0 ? file_stamp(&status) : 0) !=
                       number_at(sentinels, at)) {
            break;
        }
        at += sizeof(uint64_t) + strlen(name) + 1;
    }
    if (folder >= 0)
        close(folder);
    if (at != sentinels.len)
        check->has_changed = true;
}

/* "No value" unless the file is whole, and is for that index. */
static struct str load(struct buf *file, const char *index_path, uint64_t index_stamp) {
    struct buf path = {0};
    bool is_read = file_read(watch_path(&path, index_path), LARGEST_FILE, file, &(struct error){0});
    buf_release(&path);
    if (!is_read || file->len <= 2 * sizeof(uint64_t))
        return (struct str){0};
    struct str sentinels = {buf_cstr(file), file->len - sizeof(uint64_t)};
    return number_at(buf_str(file), sentinels.len) == seal_of(sentinels, index_stamp)
               ? sentinels
               : (struct str){0};
}

static bool is_for_cache(struct str sentinels, const char *root) {
    const char *name = sentinels.data && root ? sentinels.data + sizeof(uint64_t) : NULL;
    return name && cstr_starts_with(name, root) &&
           (!name[strlen(root)] || cstr_equal(name + strlen(root), "/"));
}

void watch_begin(struct watch_check *check, const char *index_path, uint64_t index_stamp) {
    enum { BYTES_PER_THREAD = 16 << 10 };
    *check = (struct watch_check){0};
    check->sentinels = load(&check->file, index_path, index_stamp);
    size_t count = check->sentinels.len / BYTES_PER_THREAD;
    size_t cores = count ? task_core_count() : 1;
    for (size_t i = 0; i < count && i < COUNT_OF(check->helpers) && i + 1 < cores; i++)
        task_start(&check->helpers[i], check_runs, check);
}

bool watch_is_promising(const struct watch_check *check, const char *cache_root) {
    return check->helpers[0].is_running && !check->has_changed &&
           is_for_cache(check->sentinels, cache_root);
}

bool watch_finish(struct watch_check *check, const char *cache_root) {
    if (is_for_cache(check->sentinels, cache_root))
        check_runs(check);
    else
        check->has_changed = true;
    for (size_t i = 0; i < COUNT_OF(check->helpers); i++)
        task_finish(&check->helpers[i]);
    buf_release(&check->file);
    return !check->has_changed;
}

struct map watch_stamps(struct arena *arena, const char *index_path, uint64_t index_stamp,
                        const char *cache_root) {
    struct buf file = {0};
    struct str sentinels = load(&file, index_path, index_stamp);
    sentinels.len = is_for_cache(sentinels, cache_root) ? sentinels.len : 0;
    const char *kept = arena_cstr(arena, sentinels);
    struct map stamps = {0};
    for (size_t at = 0; at < sentinels.len;) {
        struct str name = str_from(kept + at + sizeof(uint64_t));
        map_put(&stamps, arena, name, (void *)(kept + at));
        at += sizeof(uint64_t) + name.len + 1;
    }
    buf_release(&file);
    return stamps;
}

bool watch_vouches(const struct map *stamps, const struct walked *file) {
    const char *stamp = map_get(stamps, str_from(file->path));
    return stamp && file->is_settled &&
           number_at((struct str){stamp, sizeof(uint64_t)}, 0) == file->stamp;
}
