#include "indexer/sources/survey.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "python/text.h"
#include "sql.h"

/* A row of the table `source`. */
struct stored {
    int64_t module_id;
    uint64_t digest, setting, outcome;
    bool is_wanted, is_outdated;
};

struct surveyor {
    struct survey *survey;
    const struct plan *plan;
    struct db *db;
    VEC(struct stored *) stored;
    struct map stored_by_id, stored_by_name, watched;
    int64_t last_id;
    struct buf content;
};

static struct str name_key(struct arena *arena, const char *python_version, const char *module,
                           bool is_shadowed) {
    return str_from(arena_format(arena, "%s %d %s", python_version, is_shadowed, module));
}

static void load_stored(struct surveyor *surveyor) {
    enum { MODULE_ID, DIGEST, SETTING, OUTCOME, IS_CHECKED, PYTHON_VERSION, NAME, IS_SHADOWED };
    struct arena *arena = &surveyor->survey->arena;
    struct db *db = surveyor->db;
    for (sqlite3_stmt *row = db_query(db, sql_stored_sources, NO_VALUES); db_next(db, row);) {
        struct stored *stored = ARENA_NEW(arena, struct stored);
        *stored = (struct stored){db_int(row, MODULE_ID), (uint64_t)db_int(row, DIGEST),
                                  (uint64_t)db_int(row, SETTING), (uint64_t)db_int(row, OUTCOME)};
        VEC_PUSH(arena, surveyor->stored, stored);
        map_put(&surveyor->stored_by_id, arena, id_key(&stored->module_id), stored);
        if (!db_int(row, IS_CHECKED))
            map_put(&surveyor->stored_by_name, arena,
                    name_key(arena, db_str(row, PYTHON_VERSION).data, db_str(row, NAME).data,
                             db_int(row, IS_SHADOWED)),
                    stored);
    }
    surveyor->last_id = db_number(db, sql_highest_module_id, NO_VALUES);
}

static struct stored *stored_for(const struct surveyor *surveyor, int64_t module_id) {
    return map_get(&surveyor->stored_by_id, id_key(&module_id));
}

static void number_unchecked(struct surveyor *surveyor, const struct program *program) {
    VEC_EACH (struct project_file, file, program->files) {
        if (file->entry)
            continue;
        const struct stored *stored = map_get(
            &surveyor->stored_by_name, name_key(&surveyor->survey->arena, program->python_version,
                                                file->laid->module, file->laid->shadow));
        file->module_id = stored ? stored->module_id : ++surveyor->last_id;
    }
}

static const char *location_of(struct survey *survey, const struct project_file *file) {
    return path_join(&survey->arena, survey->root, file->walked->path);
}

/* Outdates the files that were edited, and those whose uses came in part from one of them. */
static void find_edits(struct surveyor *surveyor, const struct program *program) {
    struct db *db = surveyor->db;
    VEC_EACH (const struct project_file, file, program->files) {
        struct stored *stored = stored_for(surveyor, file->module_id);
        if (!stored)
            continue;
        bool is_read = file_read(location_of(surveyor->survey, file), TEXT_LARGEST,
                                 &surveyor->content, &(struct error){0});
        if (stored->digest == (is_read ? hash_str(0, buf_str(&surveyor->content)) : 0))
            continue;
        stored->is_outdated = true;
        sqlite3_stmt *row = db_query(db, sql_consulters, VALUES(value_int(file->module_id)));
        while (db_next(db, row))
            if ((stored = stored_for(surveyor, db_int(row, 0))))
                stored->is_outdated = true;
    }
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_str(hash, str_from(text));
}

static uint64_t hash_entry(uint64_t hash, const struct facts *entry) {
    return entry ? hash_number(hash_number(hash, entry->data_stamp), entry->meta_stamp) : hash;
}

/* Any declaration, and any file's name, may bear on what a name in a project file means. */
static uint64_t program_digest(const struct survey *survey, const struct program *program) {
    uint64_t hash = hash_text(0, path_shorten(survey->base, survey->root));
    VEC_EACH (const struct facts *, entry, program->entries)
        hash = hash_number(hash_text(hash, (*entry)->module), (*entry)->data_stamp);
    VEC_EACH (const struct project_file, file, program->files)
        hash = hash_text(hash_text(hash, file->laid->path), file->laid->module);
    return hash;
}

static bool is_up_to_date(const struct stored *stored, const struct source_job *job) {
    return stored && !stored->is_outdated && stored->setting == job->setting;
}

static void want(struct surveyor *surveyor, struct source_job job) {
    struct stored *stored = stored_for(surveyor, job.module_id);
    job.is_stored = stored;
    if (stored) {
        stored->is_wanted = true;
        job.stored_outcome = stored->outcome;
    }
    if (!is_up_to_date(stored, &job))
        VEC_PUSH(&surveyor->survey->arena, surveyor->survey->jobs, job);
}

static void want_file(struct surveyor *surveyor, const struct program *program,
                      const struct project_file *file, uint64_t digest) {
    want(surveyor,
         (struct source_job){program, file->entry, file, location_of(surveyor->survey, file),
                             file->laid->path, file->module_id, hash_entry(digest, file->entry)});
}

/* Only what mypy read will do. A worker makes sure of that, unless it alone would need a build. */
static void want_library(struct surveyor *surveyor, const struct program *program,
                         const struct facts *entry) {
    struct survey *survey = surveyor->survey;
    const char *location = program_locate(&survey->arena, entry, survey->base);
    struct stat status;
    if (!entry->source_facts.digest || stat(location, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != entry->source_facts.size || status.st_size > TEXT_LARGEST)
        return;
    const char *path = path_shorten(survey->root ? survey->root : survey->base, location);
    path = utf8_storable(&survey->arena, str_from(path)).data;
    struct source_job job = {
        program, entry, NULL, location, path, entry->id, hash_entry(hash_text(0, path), entry)};
    if (surveyor->plan->has_changes || is_up_to_date(stored_for(surveyor, entry->id), &job) ||
        source_check(location, entry->source_facts) == SOURCE_CURRENT)
        want(surveyor, job);
}

/* The walk leaves out linked and excluded folders, but a source can be deleted there too. */
static void watch_folder_of(struct surveyor *surveyor, const struct facts *entry) {
    struct survey *survey = surveyor->survey;
    struct arena *arena = &survey->arena;
    if (!survey->root || !facts_are_of_project(entry))
        return;
    const char *folder =
        path_below(survey->root, path_parent(arena, program_locate(arena, entry, survey->base)));
    if (folder && *folder && map_add(&surveyor->watched, arena, str_from(folder)))
        walk_add_folder(&survey->walk, arena, folder);
}

static void survey_program(struct surveyor *surveyor, struct program *program) {
    struct survey *survey = surveyor->survey;
    uint64_t digest = 0;
    if (survey->root) {
        program_add_files(program, &survey->arena, &survey->walk, survey->base);
        number_unchecked(surveyor, program);
        find_edits(surveyor, program);
        digest = program_digest(survey, program);
    }
    VEC_EACH (const struct facts *, entry, program->entries) {
        const struct project_file *file =
            map_get(&program->files_by_module, str_from((*entry)->module));
        if (file)
            want_file(surveyor, program, file, digest);
        else
            want_library(surveyor, program, *entry);
        if (!file)
            watch_folder_of(surveyor, *entry);
    }
    VEC_EACH (const struct project_file, file, program->files)
        if (!file->entry)
            want_file(surveyor, program, file, digest);
}

/* Up to 1.18, mypy caches nothing of a project in which every module has an error. And all
 * that it did cache may have been deleted since. */
static bool lacks_only_the_project(const struct plan *plan) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (facts_are_of_project(&(*candidate)->now) && !(*candidate)->now.reason)
            return false;
    return plan->project_root && !plan->info.is_named;
}

static void walk_if_present(struct survey *survey, const struct plan *plan,
                            struct programs programs) {
    bool is_present = lacks_only_the_project(plan);
    VEC_EACH (struct program *, program, programs)
        is_present = is_present || (plan->project_root &&
                                    program_is_in(*program, plan->project_root, survey->base));
    if (!is_present) {
        survey->walk = walk_nothing(&survey->arena, plan->request->project_root);
        return;
    }
    survey->root = plan->project_root;
    survey->walk = walk_project(&survey->arena, plan->project_root, plan->excludes);
    survey->walk_digest = hash_text(0, path_shorten(survey->base, survey->root));
    VEC_EACH (const struct walked, folder, survey->walk.folders)
        if (folder->problem)
            survey->walk_digest = hash_text(survey->walk_digest, folder->path);
    if (plan->request->is_default_index)
        return;
    survey->outside = ARENA_NEW(&survey->arena, struct outside);
    *survey->outside = outside_read(&survey->arena, &survey->walk, plan->excludes, OUTSIDE_ALL);
    survey->walk_digest = outside_digest(survey->walk_digest, survey->outside);
}

void survey_take(struct survey *survey, const struct plan *plan, struct db *db) {
    struct arena *arena = &survey->arena;
    struct surveyor surveyor = {survey, plan, db};
    survey->base = path_join(arena, plan->request->project_root, plan->info.source_base);
    struct programs programs = programs_of(arena, plan->candidates);
    walk_if_present(survey, plan, programs);
    load_stored(&surveyor);
    VEC_EACH (struct program *, program, programs)
        survey_program(&surveyor, *program);
    VEC_EACH (struct stored *, stored, surveyor.stored)
        if (!(*stored)->is_wanted)
            VEC_PUSH(arena, survey->gone, (*stored)->module_id);
    survey->is_taken = true;
    survey->has_changes =
        survey->jobs.count || survey->gone.count ||
        survey->walk_digest != (uint64_t)db_number(db, sql_stored_walk_digest, NO_VALUES);
    buf_release(&surveyor.content);
}

void survey_release(struct survey *survey) {
    arena_release(&survey->arena);
    *survey = (struct survey){0};
}
