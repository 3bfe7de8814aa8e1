/* One of mypy's SQLite files. No way of opening it in place is safe: a reader's lock can crash
 * mypy, and its side files can make mypy drop writes. So we only ever open a private copy. */
#ifndef MCIDX_CACHE_STORE_H
#define MCIDX_CACHE_STORE_H

#include "base/buf.h"
#include "cache/entry.h"
#include "store/db.h"

#include <uv.h>

enum { STORE_TABLES = 2 };

struct store {
    const char *name; /* the path from the cache's root */
    const char *path;
    uint64_t stamp; /* of the file and its side files; STAMP_RETRY while it is too new to trust */
    struct place places[STORE_TABLES];

    /* Set by store_list(). */
    bool is_listed;
    bool has_table[STORE_TABLES];
    struct entries entries;
    struct arena arena;
    struct db copy;
    uv_mutex_t mutex; /* guards `copy` */
};

/* Such as cache.db and cache.7.db. */
bool store_is_named(const char *file);

/* "", "-wal" and "-journal", and then NULL. */
extern const char *const store_suffixes[];

struct store *store_new(struct arena *arena, const char *root, const struct place *folder,
                        const char *name);

/* Copies the store to `copy_path` as it was at one moment, and lists its entries. A store that is
 * damaged or unreadable gets one entry that says so: this fails only if the copy cannot be made. */
bool store_list(struct store *store, const char *copy_path, struct error *error);

/* Reads a record of a listed store, and sets errno as file_read() does. Any thread may call it. */
bool store_read(const struct place *place, const char *name, struct buf *out, struct error *error);

void store_close(struct store *store);

#endif
