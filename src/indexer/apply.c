#include "indexer/apply.h"

#include "indexer/pipeline.h"
#include "indexer/sources/sources.h"
#include "semantic/symbols/resolved_links.h"
#include "sql.h"

/* Updates split pages and leave free ones. Past this share of the file, it is packed again. */
enum { TOLERATED_WASTE_PERCENT = 8 };

static void create_schema(struct db *db) {
    db_run(db,
           arena_format(&db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                        INDEX_APPLICATION_ID, INDEX_FORMAT),
           NO_VALUES);
    db_run(db, sql_create_tables, NO_VALUES);
    db_run(db, sql_create_early_indexes, NO_VALUES);
    db_run(db, sql_create_views, NO_VALUES);
    db_run(db, sql_begin_appending, NO_VALUES);
}

static void delete_module(struct source_plan *source_plan, struct db *db, int64_t id) {
    sources_forget(source_plan, db, id);
    db_run(db, sql_delete_module_data, VALUES(value_int(id)));
}

static void delete_old_rows(const struct plan *plan, struct source_plan *source_plan,
                            struct db *db) {
    VEC_EACH (const struct ledger_entry *, gone, plan->gone) {
        struct values id = VALUES(value_int((*gone)->id));
        delete_module(source_plan, db, (*gone)->id);
        db_run(db, sql_delete_module_meta, id);
        db_run(db, sql_delete_entry, id);
    }
    VEC_EACH (struct candidate *, item, plan->candidates) {
        const struct candidate *candidate = *item;
        if (ledger_entry_is_live(candidate->before) &&
            (!ledger_entry_is_live(&candidate->now) || candidate_needs_data(candidate)))
            delete_module(source_plan, db, candidate->before->id);
    }
    sources_make_room(plan, source_plan, db);
}

/* In the order of the modules, so that a new index's rows are appended to its early indexes. */
static void number_new_entries(struct plan *plan, struct db *db) {
    int64_t last = db_number(db, sql_highest_module_id, NO_VALUES);
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (!(*candidate)->now.id)
            (*candidate)->now.id = ++last;
}

/* After decoding, which may find that an entry is not live after all. */
static void write_meta_rows(const struct plan *plan, struct db *db, struct writer *writer) {
    VEC_EACH (struct candidate *, item, plan->candidates) {
        const struct candidate *candidate = *item;
        bool needs_meta = candidate_needs_meta(candidate);
        if (ledger_entry_is_live(candidate->before) &&
            (needs_meta || !ledger_entry_is_live(&candidate->now)))
            db_run(db, sql_delete_module_meta, VALUES(value_int(candidate->now.id)));
        if (needs_meta && candidate->now.is_withheld)
            candidate->meta_rows->diagnostics.count = 0; /* They quote the source. */
        if (needs_meta)
            writer_add_meta(writer, &candidate->now, candidate->meta_rows);
    }
}

static void write_ledger(const struct plan *plan, struct db *db, struct writer *writer) {
    VEC_EACH (struct candidate *, candidate, plan->candidates)
        if (plan->has_changes && candidate_has_changed(*candidate))
            writer_add_entry(writer, &(*candidate)->now);
    db_run(db, sql_clear_stores, NO_VALUES);
    VEC_EACH (struct store *, store, plan->cache.stores)
        db_run(db, sql_write_store,
               VALUES(value_cstr((*store)->name), value_int((int64_t)(*store)->stamp)));
    const struct build_info *info = &plan->info;
    db_run(db, sql_write_build,
           VALUES(value_cstr(info->mcidx_version), value_cstr(info->cache),
                  value_cstr(info->only_version), value_cstr(info->source_base),
                  value_cstr(info->project_root), value_int(info->is_named),
                  value_int(plan->request->is_default_index
                                ? index_folder_id(&db->arena, plan->request->index_path)
                                : 0),
                  value_int(info->is_cache_gone)));
    writer_flush(writer);
}

static void update_resolved_links(struct plan *plan, struct db *db) {
    struct changed_modules changed = {0};
    struct arena *arena = &plan->arenas[0];
    VEC_EACH (const struct ledger_entry *, gone, plan->gone)
        if (ledger_entry_is_live(*gone))
            VEC_PUSH(arena, changed,
                     (struct changed_module){(*gone)->module, (*gone)->python_version});
    VEC_EACH (struct candidate *, item, plan->candidates) {
        const struct ledger_entry *before = (*item)->before;
        const struct ledger_entry *now = &(*item)->now;
        bool is_new = candidate_needs_data(*item);
        if (is_new)
            VEC_PUSH(arena, changed, (struct changed_module){now->module, now->python_version});
        if (ledger_entry_is_live(before) &&
            (!ledger_entry_is_live(now) || !cstr_equal(before->module, now->module)))
            VEC_PUSH(arena, changed,
                     (struct changed_module){before->module, before->python_version});
    }
    resolved_links_update(db, changed);
}

static bool is_wasteful(struct db *db) {
    bool wasteful = false;
    for (sqlite3_stmt *row = db_query(db, sql_page_counts, NO_VALUES); db_next(db, row);) {
        int64_t pages = db_int(row, 0);
        int64_t free_pages = db_int(row, 1);
        int64_t packed_pages = db_int(row, 2);
        wasteful = (pages - packed_pages + free_pages) * 100 > pages * TOLERATED_WASTE_PERCENT;
    }
    return wasteful;
}

static void finish(struct db *db, bool is_fresh) {
    if (!is_fresh)
        db_run(db, sql_delete_orphaned_declarations, NO_VALUES);
    if (!is_fresh && db_number(db, sql_has_loose_terms, NO_VALUES))
        db_run(db, sql_delete_orphaned_terms, NO_VALUES);
    bool needs_packing = !is_fresh && is_wasteful(db);
    db_run(db, sql_commit, NO_VALUES);
    if (needs_packing)
        db_run(db, sql_vacuum, NO_VALUES);
    if (needs_packing || is_fresh)
        db_run(db, sql_set_packed, NO_VALUES);
}

static bool write_declarations(struct plan *plan, struct source_plan *source_plan, struct db *db,
                               struct writer *writer, size_t *decoded, struct error *error) {
    if (!plan->is_fresh)
        db_run(db, sql_begin_reading, NO_VALUES);
    db_run(db, sql_begin_writing, NO_VALUES);
    if (plan->is_fresh)
        create_schema(db);
    else
        db_run(db, sql_note_deletions, NO_VALUES);
    delete_old_rows(plan, source_plan, db);
    number_new_entries(plan, db);
    writer_init(writer, db);
    if (!pipeline_run(plan, db, writer, decoded, error))
        return false;
    if (plan->is_fresh && !source_plan->is_taken)
        source_plan_read_ahead(source_plan, plan);
    write_meta_rows(plan, db, writer);
    write_ledger(plan, db, writer);
    if (plan->has_changes || plan->info.is_cache_gone)
        db_run(db, sql_sum_up_folders, NO_VALUES);
    return db_check(db, error);
}

static void index_declarations(struct plan *plan, struct writer *writer) {
    if (plan->is_fresh) {
        db_create_indexes(writer->db, sql_create_late_indexes);
        resolved_links_find_among(writer->db, links_unexplained(&writer->links));
    } else {
        update_resolved_links(plan, writer->db);
    }
}

static bool write_sources(struct plan *plan, struct source_plan *source_plan, struct draft draft,
                          struct writer *writer, struct error *error) {
    struct db *db = writer->db;
    db_run(db, sql_widen_cache, NO_VALUES);
    if (!source_plan->is_taken)
        source_plan_take(source_plan, plan, db);
    if (!sources_update(source_plan, plan, draft, writer, index_declarations, error))
        return false;
    if (plan->is_fresh && !source_plan->jobs.count) /* Or else that was done between jobs. */
        db_create_indexes(db, sql_create_source_indexes);
    finish(db, plan->is_fresh);
    return db_check(db, error);
}

bool plan_apply(struct plan *plan, struct source_plan *source_plan, struct draft draft,
                size_t *decoded, struct error *error) {
    struct db db;
    struct writer writer = {0};
    db_keep_temporaries_in(plan->workspace->path);
    bool ok = db_open_draft(&db, draft, DB_DRAFT, error) &&
              write_declarations(plan, source_plan, &db, &writer, decoded, error) &&
              write_sources(plan, source_plan, draft, &writer, error);
    writer_release(&writer);
    db_close(&db);
    db_keep_temporaries_in(NULL);
    if (source_plan->trees) /* Not sooner: it holds malloc's locks, and now only the disk works. */
        trees_retire(source_plan->trees);
    return ok;
}
