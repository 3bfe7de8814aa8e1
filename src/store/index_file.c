#include "store/index_file.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "sql.h"
#include "store/format.h"
#include "store/header.h"
#include "store/seal.h"

#include <errno.h>
#include <unistd.h>

static enum index_state read_header(int file, struct error *error) {
    struct header header;
    if (!header_read(file, &header)) {
        error_set_errno(error, errno, "cannot read it");
        return INDEX_REFUSED;
    }
    if (header.application_id != INDEX_APPLICATION_ID) {
        error_set(error, "it is not an mcidx index");
        return INDEX_UNKNOWN;
    }
    uint32_t format = header.format;
    if (format <= INDEX_FORMAT)
        return INDEX_OURS;
    error_set(error, "it is an index of format %u, from a newer mcidx. Upgrade mcidx",
              (unsigned)format);
    return INDEX_REFUSED;
}

enum index_state index_file_state(const char *path, struct error *error) {
    struct error cause = {0};
    struct stat status;
    int file = file_open(path, &status, &cause);
    enum index_state state = errno == ENOENT ? INDEX_ABSENT : INDEX_REFUSED;
    if (file >= 0) {
        state = status.st_size ? read_header(file, &cause) : INDEX_ABSENT;
        close(file);
    }
    if (state == INDEX_UNKNOWN || state == INDEX_REFUSED)
        error_set(error, "%s: %s", path, cause.message);
    return state;
}

uint64_t index_file_stamp(const char *path) {
    struct stat status;
    struct header header;
    int file = file_open(path, &status, &(struct error){0});
    if (file < 0)
        return 0;
    header_read(file, &header);
    close(file);
    return hash_number(file_stamp(&status), header.change_count);
}

const char *index_file_path(struct arena *arena, const char *index_path,
                            const struct build_info *info, const char *stored) {
    const char *folder = path_parent(arena, index_path);
    bool is_at_home = cstr_equal(path_name(folder), INDEX_FOLDER) || !info->project_root;
    return path_join(arena, is_at_home ? path_parent(arena, folder) : info->project_root, stored);
}

int64_t index_folder_id(struct arena *arena, const char *index_path) {
    struct stat status;
    return lstat(path_parent(arena, index_path), &status) == 0 ? (int64_t)status.st_ino : 0;
}

bool index_folder_is_plain(struct arena *arena, const char *index_path, struct error *error) {
    const char *folder = path_parent(arena, index_path);
    struct stat status;
    return lstat(folder, &status) != 0 || !S_ISLNK(status.st_mode) ||
           error_set(error,
                     "%s is a link, which a checkout could aim anywhere. Remove it, or name the "
                     "index with --db",
                     folder);
}

bool index_file_open(struct db *db, const char *path, struct arena *arena, struct build_info *info,
                     struct error *error) {
    *db = (struct db){0};
    *info = (struct build_info){0};
    enum index_state state = index_file_state(path, error);
    if (state == INDEX_ABSENT)
        return error_set(error, "there is no index at %s. Make one: mcidx build --db %s", path,
                         path);
    if (state != INDEX_OURS)
        return false;
    if (!db_open(db, path, DB_PUBLISHED, error))
        return error_wrap(error, "%s", path);
    db_run(db, sql_begin_reading, NO_VALUES);
    db_run(db, sql_stay_reading, NO_VALUES);
    int64_t format = db_number(db, sql_read_format, NO_VALUES);
    const char *sql = format == 1   ? sql_read_build_of_format_1
                      : format == 2 ? sql_read_build_of_format_2
                                    : sql_read_build;
    for (sqlite3_stmt *row = db_query(db, sql, NO_VALUES); db_next(db, row);)
        *info = (struct build_info){db_cstr(row, 0, arena), db_cstr(row, 1, arena),
                                    db_cstr(row, 2, arena), db_cstr(row, 3, arena),
                                    db_cstr(row, 4, arena), db_int(row, 5),
                                    db_int(row, 6),         db_int(row, 7)};
    if (db->is_system_failure)
        return db_check(db, error) || error_wrap(error, "%s", path);
    return (info->cache && info->source_base) || index_file_damaged(path, error);
}

bool index_file_check(struct db *db) {
    if (seal_is_present(db->handle))
        return db_accept(db, seal_check_all(db->handle));
    return db_number(db, sql_is_sound, NO_VALUES) || db_accept(db, SQLITE_CORRUPT);
}

bool index_file_damaged(const char *path, struct error *error) {
    return error_set(error, "%s is damaged. Make it again with mcidx build", path);
}
