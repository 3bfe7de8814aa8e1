/* An entry is a data record with the records of the same stem beside it. */
#ifndef MCIDX_CACHE_ENTRY_H
#define MCIDX_CACHE_ENTRY_H

#include "base/vec.h"

#include <stdint.h>

/* Stamps that say nothing about the content. */
enum {
    STAMP_RETRY = 0,  /* equals no real stamp, so the record is read again next time */
    STAMP_UNSEEN = 1, /* stat() failed */
};

/* A file of the tree, or a row of a store. */
struct record {
    const char *name; /* a path from the cache's root, or the row's key; NULL if it is absent */
    uint64_t stamp;   /* changes when the content does */
};

struct records {
    VEC_OF(struct record);
};

/* Records pair up only within one place: a version folder's tree, or one table of one store. */
struct place {
    const char *python_version;
    struct store *store; /* NULL for the tree */
    int table;
    const char *label; /* goes before a record's name in messages */
    const char *home;  /* of a member cache, whose records have absolute names; otherwise NULL */
};

/* The index stores these numbers. */
enum entry_kind {
    ENTRY_MODULE,
    ENTRY_LONE_META, /* `data` is the meta, which has no data beside it */
    ENTRY_UNLISTABLE /* `data` is a folder or a store that could not be listed */
};

struct entry {
    enum entry_kind kind;
    const struct place *place;
    struct record data, meta, err, meta_ex;
    int problem_errno;
    const char *problem; /* why an unlistable one is so */
};

struct entries {
    VEC_OF(struct entry);
};

/* Whether a name is of a record that entries are made of. */
bool record_is_wanted(const char *name);

/* Where a record is, for the user: "3.12/cache.7.db:shop/models.data.ff". It is storable. */
const char *record_label(struct arena *arena, const struct place *place, const char *name);

/* Groups the records of one place, and appends the entries. */
void entries_pair(struct arena *arena, const struct place *place, struct records records,
                  struct entries *entries);

#endif
