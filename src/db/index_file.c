#include "db/index_file.h"

#include "base/file.h"
#include "base/path.h"
#include "db/format.h"
#include "sql.h"

#include <errno.h>
#include <unistd.h>

/* From SQLite's file format. */
enum { USER_VERSION_AT = 60, APPLICATION_ID_AT = 68, HEADER_SIZE = 100 };

static uint32_t big_endian(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool check_header(int file, struct error *error) {
    static const char magic[] = "SQLite format 3";
    unsigned char header[HEADER_SIZE] = {0};
    if (read(file, header, sizeof header) < 0)
        return error_set_errno(error, errno, "cannot read it");
    if (memcmp(header, magic, sizeof magic) != 0 ||
        big_endian(header + APPLICATION_ID_AT) != INDEX_APPLICATION_ID)
        return error_set(error, "it is not an mcidx index");
    uint32_t format = big_endian(header + USER_VERSION_AT);
    return format <= INDEX_FORMAT ||
           error_set(error, "it is an index of format %u, from a newer mcidx. Upgrade mcidx",
                     (unsigned)format);
}

enum index_state index_file_state(const char *path, struct error *error) {
    struct error cause = {0};
    struct stat status;
    int file = file_open(path, &status, &cause);
    bool is_absent = file < 0 ? errno == ENOENT : status.st_size == 0;
    bool is_ours = file >= 0 && !is_absent && check_header(file, &cause);
    if (file >= 0)
        close(file);
    if (is_absent || is_ours)
        return is_ours ? INDEX_OURS : INDEX_ABSENT;
    error_set(error, "%s: %s", path, cause.message);
    return INDEX_NOT_OURS;
}

const char *index_file_path(struct arena *arena, const char *index_path,
                            const struct build_info *info, const char *stored) {
    const char *folder = path_parent(arena, index_path);
    bool is_at_home = cstr_equal(path_name(folder), INDEX_FOLDER) || !info->project_root;
    return path_join(arena, is_at_home ? path_parent(arena, folder) : info->project_root, stored);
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
    bool is_old = db_number(db, sql_read_format, NO_VALUES) < INDEX_FORMAT;
    const char *sql = is_old ? sql_read_build_of_format_1 : sql_read_build;
    for (sqlite3_stmt *row = db_query(db, sql, NO_VALUES); db_next(db, row);)
        *info = (struct build_info){db_cstr(row, 0, arena), db_cstr(row, 1, arena),
                                    db_cstr(row, 2, arena), db_cstr(row, 3, arena),
                                    db_cstr(row, 4, arena), db_int(row, 5)};
    if (info->cache && info->source_base)
        return true;
    return error_set(error, "%s is damaged (%s). Make it again with mcidx build", path,
                     error_is_set(&db->error) ? db->error.message : "it names no cache");
}
