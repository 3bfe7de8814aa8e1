/* Tells an index from any other file, and opens it. */
#ifndef MCIDX_STORE_INDEX_FILE_H
#define MCIDX_STORE_INDEX_FILE_H

#include "store/db.h"

#define INDEX_FOLDER ".mcidx"

enum index_state {
    INDEX_ABSENT, /* no file, or an empty one */
    INDEX_OURS,
    INDEX_UNKNOWN, /* another program's file, or an index that has lost its header */
    INDEX_REFUSED, /* a newer mcidx's, or unreadable */
};

/* Reads only the header, so a damaged index is still ours. The last two states set the error. */
enum index_state index_file_state(const char *path, struct error *error);

/* Changes with each update, however coarse the file system's clock is. 0 if there is no file. */
uint64_t index_file_stamp(const char *path);

/* What an index was built from. Paths are as the `build` table has them. */
struct build_info {
    const char *mcidx_version, *cache, *only_version, *source_base, *project_root;
    bool is_named;
    int64_t folder_id; /* of a default index */
    bool is_cache_gone;
};

/* Of the folder around a default index. It stays when the project is moved, and neither a clone
 * nor a copy has it. */
int64_t index_folder_id(struct arena *arena, const char *index_path);

/* Fails if that folder is a link. */
bool index_folder_is_plain(struct arena *arena, const char *index_path, struct error *error);

/* Makes one of those paths absolute. Only a default index, ROOT/.mcidx/index.db, has relative
 * ones. */
const char *index_file_path(struct arena *arena, const char *index_path,
                            const struct build_info *info, const char *stored);

/* Opens an index for reading. db_close() is safe whether or not this succeeds. */
bool index_file_open(struct db *db, const char *path, struct arena *arena, struct build_info *info,
                     struct error *error);

/* Looks for damage in the whole file. Queries by themselves check only the pages that they read,
 * and none of a file without seals. */
bool index_file_check(struct db *db);

/* Fails with what to do about a damaged file. */
bool index_file_damaged(const char *path, struct error *error);

#endif
