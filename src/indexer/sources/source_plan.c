#include "indexer/sources/source_plan.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "cache/source_state.h"
#include "indexer/watch.h"
#include "python/names.h"
#include "python/text.h"
#include "sql.h"

/* A row of the table `source`. */
struct stored {
    int64_t module_id;
    uint64_t digest, setting, outcome;
    unsigned flags;
    bool is_wanted, is_project_file, is_edited;
    bool is_outdated; /* by a change in itself or in another file */
};

struct planner {
    struct source_plan *source_plan;
    const struct plan *plan;
    struct db *db;
    VEC(struct stored *) stored;
    struct map stored_by_id, stored_by_name, watched;
    struct map *with_unknown_bases; /* by module id; NULL until it is needed */
    int64_t last_id;
    struct buf content;
    struct arena scratch;
};

static struct str name_key(struct arena *arena, const char *python_version, const char *module,
                           bool is_shadowed) {
    return str_from(arena_format(arena, "%s %d %s", python_version, is_shadowed, module));
}

static void load_stored(struct planner *planner) {
    enum {
        MODULE_ID,
        DIGEST,
        SETTING,
        OUTCOME,
        IS_CHECKED,
        PYTHON_VERSION,
        NAME,
        IS_SHADOWED,
        FLAGS
    };
    struct arena *arena = &planner->source_plan->arena;
    struct db *db = planner->db;
    for (sqlite3_stmt *row = db_query(db, sql_stored_sources, NO_VALUES); db_next(db, row);) {
        struct stored *stored = ARENA_NEW(arena, struct stored);
        *stored = (struct stored){db_int(row, MODULE_ID), (uint64_t)db_int(row, DIGEST),
                                  (uint64_t)db_int(row, SETTING), (uint64_t)db_int(row, OUTCOME),
                                  (unsigned)db_int(row, FLAGS)};
        VEC_PUSH(arena, planner->stored, stored);
        map_put(&planner->stored_by_id, arena, id_key(&stored->module_id), stored);
        if (!db_int(row, IS_CHECKED))
            map_put(&planner->stored_by_name, arena,
                    name_key(arena, db_str(row, PYTHON_VERSION).data, db_str(row, NAME).data,
                             db_int(row, IS_SHADOWED)),
                    stored);
    }
    planner->last_id = db_number(db, sql_highest_module_id, NO_VALUES);
}

static struct stored *stored_for(const struct planner *planner, int64_t module_id) {
    return map_get(&planner->stored_by_id, id_key(&module_id));
}

static void number_unchecked(struct planner *planner, const struct program *program) {
    VEC_EACH (struct project_file, file, program->files) {
        if (file->entry)
            continue;
        const struct stored *stored =
            map_get(&planner->stored_by_name,
                    name_key(&planner->source_plan->arena, program->python_version,
                             file->laid->module, file->laid->shadow));
        file->module_id = stored ? stored->module_id : ++planner->last_id;
    }
}

static const char *location_of(struct source_plan *source_plan, const struct project_file *file) {
    return path_join(&source_plan->arena, source_plan->root, file->walked->path);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_str(hash, str_from(text));
}

static uint64_t hash_entry(uint64_t hash, const struct ledger_entry *entry) {
    return entry ? hash_number(hash_number(hash, entry->data_stamp), entry->meta_stamp) : hash;
}

/* What bears on every file: the settings, and which folders are packages or are searched for
 * imports. */
static uint64_t program_digest(const struct source_plan *source_plan,
                               const struct program *program) {
    uint64_t hash =
        hash_text(program->knows_more_bases, path_shorten(source_plan->base, source_plan->root));
    VEC_EACH (const char *, name, program->test_names)
        hash = hash_text(hash, *name);
    VEC_EACH (const char *, folder, program->layout.import_roots)
        hash = hash_text(hash, *folder);
    hash = hash_number(hash, program->libraries_digest);
    VEC_EACH (const struct project_file, file, program->files)
        if (file->laid->is_package || cstr_equal(path_name(file->laid->path), "conftest.py"))
            hash = hash_text(hash_text(hash, file->laid->path), file->laid->module);
    return hash;
}

static uint64_t setting_of(const struct project_file *file, uint64_t program_digest) {
    return hash_entry(
        hash_text(hash_number(program_digest, file->laid->has_implementation), file->laid->path),
        file->entry);
}

/* Whether mypy has passed over an import that the sources can follow. */
static bool knows_more(struct planner *planner, const struct program *program) {
    bool knows = false;
    for (size_t i = 0; i < program->files.count && !knows; i++) {
        const struct project_file *file = &program->files.items[i];
        sqlite3_stmt *row = file->entry ? db_query(planner->db, sql_unfound_imports,
                                                   VALUES(value_int(file->module_id)))
                                        : NULL;
        while (db_next(planner->db, row))
            knows =
                knows ||
                layout_find(&program->layout, &planner->scratch, file->laid, db_str(row, 0)).file ||
                libraries_locate(&program->libraries, &planner->scratch, db_str(row, 0));
    }
    return knows;
}

static struct str read_content(struct planner *planner, const struct project_file *file) {
    bool is_read = file_read(location_of(planner->source_plan, file), TEXT_LARGEST,
                             &planner->content, &(struct error){0});
    return is_read ? buf_str(&planner->content) : (struct str){0};
}

static bool has_unknown_base(struct planner *planner, int64_t module_id) {
    struct arena *arena = &planner->source_plan->arena;
    if (!planner->with_unknown_bases) {
        planner->with_unknown_bases = ARENA_NEW(arena, struct map);
        sqlite3_stmt *row = db_query(planner->db, sql_modules_with_unknown_bases, NO_VALUES);
        while (db_next(planner->db, row))
            map_add(planner->with_unknown_bases, arena, id_key(&(int64_t){db_int(row, 0)}));
    }
    return map_get(planner->with_unknown_bases, id_key(&module_id));
}

/* Marks what is outdated in its record, and notes what it offers now in place of what it did. */
static void review_file(struct planner *planner, struct index *index, const struct program *program,
                        const struct project_file *file, struct str content) {
    struct source_plan *source_plan = planner->source_plan;
    struct arena *scratch = &planner->scratch;
    const struct ledger_entry *entry = file->entry;
    bool has_changed = entry && entry->source_facts.digest && content.data &&
                       !source_matches(content, entry->source_facts);
    struct str text;
    struct syntax_tree tree = {0};
    struct tree_holder holder = {source_plan->trees};
    if ((has_changed || !planner->source_plan->redoes_all) && content.data &&
        text_decode(scratch, content, &text, &(struct error){0}))
        tree = trees_hold_text(&holder, scratch, location_of(source_plan, file), text);
    struct marking marking = {file->module_id};
    if (entry) {
        marking.marks = outdated_find(
            &source_plan->arena, index, entry->id, has_changed && tree.module ? &tree : NULL,
            program->knows_more_bases && has_unknown_base(planner, entry->id));
        if (marking.marks.count || !planner->plan->is_fresh)
            VEC_PUSH(&source_plan->arena, source_plan->markings, marking);
    }
    if (!planner->source_plan->redoes_all) {
        invalidation_add_stored(&source_plan->arena, &source_plan->invalidation.before, planner->db,
                                file->module_id);
        offers_of_file(&source_plan->arena, &source_plan->invalidation.after, file->laid,
                       tree.module ? &tree : NULL);
        if (entry)
            offers_of_record(&source_plan->arena, &source_plan->invalidation.after, index,
                             entry->id, &marking.marks);
    }
    trees_let_go(&holder);
    arena_reset(scratch);
}

/* An edited file will most likely look into the same others as before. */
static void read_consulted_ahead(struct planner *planner, const struct program *program,
                                 const struct project_file *edited) {
    enum { LIBRARIES, CONSULTED };
    struct arena *arena = &planner->source_plan->arena;
    struct cstr_vec paths = {0};
    sqlite3_stmt *row =
        db_query(planner->db, sql_consulted_by_module, VALUES(value_int(edited->module_id)));
    while (db_next(planner->db, row)) {
        struct cstr_vec libraries = db_words(row, LIBRARIES, arena),
                        own = db_words(row, CONSULTED, arena);
        VEC_EACH (const char *, name, libraries) {
            const struct library_file *file =
                libraries_locate(&program->libraries, arena, str_from(*name));
            if (file && file->path)
                VEC_PUSH(arena, paths, file->path);
        }
        VEC_EACH (const char *, name, own) {
            const struct project_file *file = map_get(&program->files_by_module, str_from(*name));
            if (file)
                VEC_PUSH(arena, paths, location_of(planner->source_plan, file));
        }
    }
    trees_read_ahead(planner->source_plan->trees, paths);
}

/* Its marks may depend on any record, so a file that is newer than its own is looked at again
 * whenever mypy has written. */
static void find_edits(struct planner *planner, const struct program *program) {
    struct index index;
    index_attach(&index, planner->db, program->python_version);
    index.hides_unchecked = true;
    VEC_EACH (const struct project_file, file, program->files) {
        struct stored *stored = stored_for(planner, file->module_id);
        bool is_as_stored = stored && stored->setting == setting_of(file, program->digest) &&
                            !(stored->flags & FILE_CHANGED && planner->plan->has_changes);
        if (is_as_stored && watch_vouches(&planner->plan->watched, file->walked))
            continue;
        bool needs_text = !planner->source_plan->redoes_all || !file->current_digest;
        struct str content = needs_text ? read_content(planner, file) : (struct str){0};
        uint64_t content_digest = content.data ? hash_str(0, content) : 0;
        if (content.data && !file->walked->is_settled)
            VEC_PUSH(&planner->source_plan->arena, planner->source_plan->unsettled,
                     (struct unsettled){file->walked, content_digest});
        if (is_as_stored && stored->digest == content_digest)
            continue;
        if (stored) {
            stored->is_outdated = true;
            stored->is_edited = needs_text && stored->digest != content_digest;
        }
        if (stored && !planner->source_plan->redoes_all &&
            !planner->source_plan->trees->ahead.count)
            read_consulted_ahead(planner, program, file);
        review_file(planner, &index, program, file, content);
    }
    index_detach(&index);
}

/* A library that has changed or gone may bear on anything, by ways that are not recorded. */
static void note_libraries(struct planner *planner, const struct program *program) {
    struct source_plan *source_plan = planner->source_plan;
    VEC_EACH (const struct ledger_entry *, gone, planner->plan->gone)
        planner->source_plan->redoes_all |=
            ledger_entry_is_live(*gone) &&
            (!ledger_entry_is_of_project(*gone) || (*gone)->is_withheld);
    VEC_EACH (struct candidate *, item, planner->plan->candidates) {
        const struct candidate *candidate = *item;
        bool is_new = candidate_needs_data(candidate),
             was_live = ledger_entry_is_live(candidate->before);
        if ((!is_new && (!was_live || ledger_entry_is_live(&candidate->now))) ||
            !cstr_equal(candidate->now.python_version, program->python_version))
            continue;

        const struct project_file *file =
            is_new ? map_get(&program->files_by_module, str_from(candidate->now.module)) : NULL;
        bool was_file = was_live && ledger_entry_is_of_project(candidate->before) &&
                        !candidate->before->is_withheld &&
                        !ledger_entry_is_of_folder(candidate->before);
        if (was_live && (is_new ? !file : !was_file))
            planner->source_plan->redoes_all = true;
        if (is_new && !file)
            invalidation_add_library(&source_plan->arena, &source_plan->invalidation,
                                     candidate->now.module);
    }
}

static bool is_up_to_date(const struct stored *stored, const struct source_job *job) {
    return stored && !stored->is_outdated && stored->setting == job->setting;
}

static void want(struct planner *planner, struct source_job job) {
    struct stored *stored = stored_for(planner, job.module_id);
    job.is_stored = stored;
    if (stored) {
        stored->is_wanted = true;
        job.is_edited = stored->is_edited;
        job.stored_outcome = stored->outcome;
    }
    struct source_plan *source_plan = planner->source_plan;
    if (!is_up_to_date(stored, &job) || (job.file && source_plan->redoes_all))
        VEC_PUSH(&source_plan->arena, source_plan->jobs, job);
}

static void want_file(struct planner *planner, const struct program *program,
                      const struct project_file *file) {
    want(planner,
         (struct source_job){program, file->entry, file, location_of(planner->source_plan, file),
                             file->laid->path, file->module_id, setting_of(file, program->digest)});
}

/* Only what mypy read will do. A worker makes sure of that, unless it alone would need a build. */
static void want_library(struct planner *planner, const struct program *program,
                         const struct ledger_entry *entry) {
    struct source_plan *source_plan = planner->source_plan;
    const char *location = program_locate(&source_plan->arena, entry, source_plan->base);
    struct stat status;
    if (!entry->source_facts.digest || stat(location, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != entry->source_facts.size || status.st_size > TEXT_LARGEST)
        return;
    const char *path =
        path_shorten(source_plan->root ? source_plan->root : source_plan->base, location);
    path = utf8_storable(&source_plan->arena, str_from(path)).data;
    struct source_job job = {program,
                             entry,
                             NULL,
                             location,
                             path,
                             entry->id,
                             hash_entry(hash_text(entry->is_withheld, path), entry)};
    if (planner->plan->has_changes || is_up_to_date(stored_for(planner, entry->id), &job) ||
        source_check(location, entry->source_facts) == SOURCE_CURRENT)
        want(planner, job);
}

/* The walk leaves out linked and excluded folders, but a source can be deleted there too. */
static void watch_folder_of(struct planner *planner, const struct ledger_entry *entry) {
    struct source_plan *source_plan = planner->source_plan;
    struct arena *arena = &source_plan->arena;
    if (!source_plan->root || !ledger_entry_is_of_project(entry))
        return;
    const char *folder = path_below(
        source_plan->root, path_parent(arena, program_locate(arena, entry, source_plan->base)));
    if (folder && *folder && map_add(&planner->watched, arena, str_from(folder)))
        walk_add_folder(&source_plan->walk, arena, folder);
}

/* To install, upgrade or remove a library changes the folder that holds them. */
static void watch_libraries(struct source_plan *source_plan, struct program *program) {
    program_find_libraries(program, &source_plan->arena, source_plan->root, source_plan->base);
    uint64_t digest = hash_text(0, program->libraries.typeshed);
    VEC_EACH (const char *, folder, program->libraries.folders) {
        walk_add_rule_file(&source_plan->walk, &source_plan->arena, *folder);
        digest = hash_number(digest, file_stamp_at(*folder));
    }
    program->libraries_digest = digest;
}

static void lay_out(struct planner *planner, struct program *program) {
    struct source_plan *source_plan = planner->source_plan;
    struct cstr_vec import_roots = {0};
    VEC_EACH (const struct outside_item, folder, source_plan->outside.of[OUTSIDE_IMPORT_ROOTS])
        VEC_PUSH(&source_plan->arena, import_roots, folder->text);
    program_add_files(program, &source_plan->arena, &source_plan->walk, source_plan->base,
                      import_roots);
    watch_libraries(source_plan, program);
    VEC_EACH (const struct outside_item, name, source_plan->outside.of[OUTSIDE_TEST_NAMES])
        VEC_PUSH(&source_plan->arena, program->test_names, name->text);
    number_unchecked(planner, program);
    program->knows_more_bases = knows_more(planner, program);
    program->digest = program_digest(source_plan, program);
    note_libraries(planner, program);
    size_t kept = 0;
    VEC_EACH (const struct project_file, file, program->files) {
        struct stored *stored = stored_for(planner, file->module_id);
        if (stored)
            stored->is_project_file = true;
        kept += stored && stored->setting == setting_of(file, program->digest);
    }
    planner->source_plan->redoes_all |= !kept && program->files.count;
}

/* Outdates the files that were edited, and those that asked for something which changed. */
static void find_outdated(struct planner *planner, struct programs programs) {
    struct source_plan *source_plan = planner->source_plan;
    VEC_EACH (struct program *, program, programs)
        find_edits(planner, *program);
    VEC_EACH (struct stored *, stored, planner->stored) {
        if ((*stored)->is_project_file || !((*stored)->flags & FILE_IN_PROJECT))
            continue;
        invalidation_add_stored(&source_plan->arena, &source_plan->invalidation.before, planner->db,
                                (*stored)->module_id);
        VEC_PUSH(&source_plan->arena, source_plan->markings,
                 (struct marking){(*stored)->module_id});
    }
    struct row_ids reached =
        invalidation_reach(&source_plan->arena, &source_plan->invalidation, planner->db);
    VEC_EACH (const int64_t, module_id, reached)
        if (stored_for(planner, *module_id))
            stored_for(planner, *module_id)->is_outdated = true;
}

static void list_jobs(struct planner *planner, const struct program *program) {
    VEC_EACH (const struct ledger_entry *, entry, program->entries) {
        const struct project_file *file =
            map_get(&program->files_by_module, str_from((*entry)->module));
        if (file)
            want_file(planner, program, file);
        else
            want_library(planner, program, *entry);
        if (!file)
            watch_folder_of(planner, *entry);
    }
    VEC_EACH (const struct project_file, file, program->files)
        if (!file->entry)
            want_file(planner, program, file);
}

/* Up to 1.18, mypy caches nothing of a project in which every module has an error. And all
 * that it did cache may have been deleted since. */
static bool lacks_only_the_project(const struct plan *plan) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (ledger_entry_is_of_project(&(*candidate)->now) && !(*candidate)->now.reason &&
            !(*candidate)->now.data_problem)
            return false;
    return plan->project_root && !plan->info.is_named;
}

static void walk_if_present(struct source_plan *source_plan, const struct plan *plan,
                            struct programs programs) {
    bool is_present = lacks_only_the_project(plan);
    VEC_EACH (struct program *, program, programs)
        is_present = is_present || (plan->project_root &&
                                    program_is_in(*program, plan->project_root, source_plan->base));
    if (!is_present) {
        source_plan->walk = walk_nothing(&source_plan->arena, plan->request->project_root);
        return;
    }
    source_plan->root = plan->project_root;
    source_plan->walk = cstr_equal(plan->early_walk.root, plan->project_root)
                            ? plan->early_walk
                            : walk_project(&source_plan->arena, plan->project_root, &plan->rules);
    VEC_EACH (const char *, path, source_plan->walk.other_files)
        if (outside_is_settings_file(*path))
            walk_add_rule_file(&source_plan->walk, &source_plan->arena, *path);
    source_plan->walk_digest = hash_text(0, path_shorten(source_plan->base, source_plan->root));
    VEC_EACH (const struct walked, folder, source_plan->walk.folders)
        if (folder->problem)
            source_plan->walk_digest = hash_text(source_plan->walk_digest, folder->path);
    bool is_snapshot = !plan->request->is_default_index;
    source_plan->outside = outside_read(&source_plan->arena, &source_plan->walk, &plan->rules,
                                        is_snapshot ? OUTSIDE_ALL : OUTSIDE_SETTINGS_ONLY);
    source_plan->stores_outside = is_snapshot;
    if (is_snapshot)
        source_plan->walk_digest = outside_digest(source_plan->walk_digest, &source_plan->outside);
}

static void begin(struct source_plan *source_plan, const struct plan *plan) {
    struct arena *arena = &source_plan->arena;
    trees_init(source_plan->trees = ARENA_NEW(arena, struct trees), plan->request->thread_count);
    source_plan->base = plan->base;
}

void source_plan_read_ahead(struct source_plan *source_plan, const struct plan *plan) {
    struct arena *arena = &source_plan->arena;
    begin(source_plan, plan);
    struct cstr_vec paths = {0};
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if ((*candidate)->now.seen.stamp)
            VEC_PUSH(arena, paths, program_locate(arena, &(*candidate)->now, source_plan->base));
    trees_read_ahead(source_plan->trees, paths);
}

void source_plan_take(struct source_plan *source_plan, const struct plan *plan, struct db *db) {
    struct arena *arena = &source_plan->arena;
    struct planner planner = {source_plan, plan, db};
    if (!source_plan->trees)
        begin(source_plan, plan);
    struct programs programs = programs_of(arena, plan->candidates);
    walk_if_present(source_plan, plan, programs);
    if (!source_plan->root && !programs.items[0]->entries.count)
        programs.count = 0;
    source_plan->programs = programs;
    load_stored(&planner);
    source_plan->redoes_all = plan->is_fresh;
    for (size_t i = 0; source_plan->root && i < programs.count; i++)
        lay_out(&planner, programs.items[i]);
    find_outdated(&planner, programs);
    VEC_EACH (struct program *, program, programs)
        list_jobs(&planner, *program);
    VEC_EACH (struct stored *, stored, planner.stored)
        if (!(*stored)->is_wanted && !(source_plan->root && (*stored)->flags & FILE_OF_LIBRARY))
            VEC_PUSH(arena, source_plan->gone, (*stored)->module_id);
    source_plan->is_taken = true;
    source_plan->has_changes =
        source_plan->jobs.count || source_plan->gone.count ||
        source_plan->walk_digest != (uint64_t)db_number(db, sql_stored_walk_digest, NO_VALUES);
    buf_release(&planner.content);
    arena_release(&planner.scratch);
}

void source_plan_settle(struct source_plan *source_plan) {
    struct buf content = {0};
    VEC_EACH (const struct unsettled, file, source_plan->unsettled) {
        const char *path = path_join(&source_plan->arena, source_plan->root, file->walked->path);
        struct stat status;
        source_plan->walk.files.items[file->walked - source_plan->walk.files.items].is_settled =
            stat(path, &status) == 0 && file_is_settled(&status) &&
            file_stamp(&status) == file->walked->stamp &&
            file_read(path, TEXT_LARGEST, &content, &(struct error){0}) &&
            hash_str(0, buf_str(&content)) == file->digest;
    }
    buf_release(&content);
}

void source_plan_release(struct source_plan *source_plan) {
    if (source_plan->trees)
        trees_release(source_plan->trees);
    arena_release(&source_plan->arena);
    *source_plan = (struct source_plan){0};
}
