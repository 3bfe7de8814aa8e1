#include "query/freshness/status.h"

#include "base/file.h"
#include "base/path.h"
#include "query/names/absent.h"
#include "query/names/position.h"
#include "semantic/symbols/files.h"
#include "sql.h"

static struct finding finding_of(sqlite3_stmt *row, struct arena *arena) {
    return (struct finding){db_cstr(row, 0, arena), db_cstr(row, 1, arena)};
}

/* Splits a query's rows by their third column. */
static void split_findings(struct index *index, const char *sql, struct value version,
                           struct findings *if_true, struct findings *if_false) {
    for (sqlite3_stmt *row = db_query(index->db, sql, VALUES(version)); db_next(index->db, row);) {
        struct findings *list = db_int(row, 2) ? if_true : if_false;
        VEC_PUSH(&index->arena, *list, finding_of(row, &index->arena));
    }
}

struct index_counts status_counts(struct index *index) {
    enum { MODULES, SYMBOLS, CROSS_REFS, SKIPPED };
    struct index_counts counts = {0};
    sqlite3_stmt *row = db_query(index->db, sql_count_rows, NO_VALUES);
    while (db_next(index->db, row))
        counts = (struct index_counts){db_int(row, MODULES), db_int(row, SYMBOLS),
                                       db_int(row, CROSS_REFS), db_int(row, SKIPPED)};
    return counts;
}

struct findings status_unreadable(struct index *index) {
    struct findings unreadable = {0};
    split_findings(index, sql_skipped_records, value_cstr(NULL), &unreadable,
                   &(struct findings){0});
    return unreadable;
}

static void check_sources(struct index *index, struct status *status) {
    struct modules modules = index_modules(index, NULL);
    VEC_EACH (struct module *, item, modules) {
        struct module *module = *item;
        if (!module->is_checked)
            continue;
        status->by_origin[module->origin]++;
        struct position position = module_position(index, module, 0);
        struct finding finding = {module->name, path_shorten(index->source_base, position.path)};
        if (position.state == SOURCE_CHANGED)
            VEC_PUSH(&index->arena, status->findings[FINDING_CHANGED], finding);
        else if (position.state == SOURCE_MISSING)
            VEC_PUSH(&index->arena, status->findings[FINDING_MISSING], finding);
    }
}

static bool has_checked_stub(struct index *index, const struct source_file *file) {
    const struct source_file *stub =
        files_at(index, arena_format(&index->arena, "%si", file->path));
    return stub && stub->flags & FILE_CHECKED;
}

static void check_project_files(struct index *index, struct status *status) {
    struct arena *arena = &index->arena;
    struct source_files files = files_of_project(index);
    VEC_EACH (const struct source_file *, file, files)
        if (!((*file)->flags & FILE_CHECKED) && !has_checked_stub(index, *file))
            VEC_PUSH(arena, status->findings[FINDING_ABSENT], (struct finding){(*file)->path});
    struct unread_parts parts = files_unread(index);
    VEC_EACH (const struct unread, part, parts) {
        const char *place =
            part->line ? arena_format(arena, "%s:%d", part->path, part->line) : part->path;
        VEC_PUSH(arena, status->findings[FINDING_UNREAD], (struct finding){place, part->reason});
    }
}

static struct status status_of_version(struct index *index) {
    enum { MODULES, SYMBOLS, CROSS_REFS, ERRORS };
    struct status status = {index->folder.python_version};
    struct findings *findings = status.findings;
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    struct values version = VALUES(index_version(index));
    for (sqlite3_stmt *row = db_query(db, sql_status_counts, version); db_next(db, row);) {
        status.modules = db_int(row, MODULES);
        status.symbols = db_int(row, SYMBOLS);
        status.cross_refs = db_int(row, CROSS_REFS);
        status.errors = db_int(row, ERRORS);
    }
    for (sqlite3_stmt *row = db_query(db, sql_status_releases, version); db_next(db, row);)
        VEC_PUSH(arena, status.releases,
                 (struct release_count){db_cstr(row, 0, arena), db_int(row, 1)});
    for (sqlite3_stmt *row = db_query(db, sql_status_dangling, version); db_next(db, row);)
        VEC_PUSH(arena, findings[FINDING_DANGLING], finding_of(row, arena));
    split_findings(index, sql_status_uncached, index_version(index), &findings[FINDING_UNCACHED],
                   &findings[FINDING_UNFOUND]);
    split_findings(index, sql_skipped_records, index_version(index), &findings[FINDING_UNREADABLE],
                   &findings[FINDING_OUTDATED]);
    status.skipped =
        (int64_t)(findings[FINDING_UNREADABLE].count + findings[FINDING_OUTDATED].count);
    status.may_lack_faulty = index_may_lack_faulty_modules(index);
    check_sources(index, &status);
    check_project_files(index, &status);
    return status;
}

struct index_status status_gather(struct index *index, bool takes_all_versions) {
    struct index_status whole = {index->path, index->cache, file_is_folder(index->cache)};
    struct folder answering = index->folder;
    VEC_EACH (const struct folder, folder, index->folders) {
        bool answers = cstr_equal(folder->python_version, answering.python_version);
        if (!answers && !takes_all_versions)
            continue;
        index_use_folder(index, folder);
        struct status status = status_of_version(index);
        status.answers = answers;
        VEC_PUSH(&index->arena, whole.versions, status);
    }
    index_use_folder(index, &answering);
    return whole;
}
