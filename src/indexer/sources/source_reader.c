#include "indexer/sources/source_reader.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "python/names.h"
#include "python/text.h"
#include "sql.h"

#include <errno.h>

static void forget(struct source_reader *reader) {
    inferrer_close(reader->inferrer);
    reader->inferrer = NULL;
    index_detach(&reader->index);
    finder_release(&reader->finder);
}

static void turn_to(struct source_reader *reader, const struct program *program) {
    size_t declarations = reader->index.arena.size + reader->finder.arena.size;
    if (reader->program == program && declarations <= reader->most_kept)
        return;
    forget(reader);
    reader->program = program;
    index_attach(&reader->index, &reader->db, program->python_version);
    reader->index.hides_unchecked = reader->index.hides_outdated = true;
    reader->finder = (struct file_finder){
        reader->root, &program->layout, {reader->trees, reader->thread}, &program->libraries};
    reader->inferrer =
        inferrer_open(&reader->index, finder_for_inference(&reader->finder), reader->summaries);
}

static void add_unread(struct source_rows *rows, const struct syntax *node, const char *reason) {
    VEC_PUSH(rows->arena, rows->unread,
             (struct unread_row){node ? node->line : 0, node ? node->end_line : 0,
                                 utf8_storable(rows->arena, str_from(reason))});
}

static const char *as_words(struct arena *arena, struct cstr_vec names) {
    struct buf words = {0};
    VEC_EACH (const char *, name, names)
        buf_format(&words, "%s%s", words.len ? " " : "", *name);
    const char *kept = utf8_storable(arena, buf_str(&words)).data;
    buf_release(&words);
    return kept;
}

/* The next group then works in the same memory, which the CPU has at hand. */
static void add_group(const struct reading *reading, void (*add)(const struct reading *)) {
    add(reading);
    arena_reset(reading->scratch);
}

static void describe_project_file(struct source_reader *reader, struct reading *reading) {
    struct source_rows *rows = reading->rows;
    struct infer_source source = finder_source(reading->job->file->laid, reading->tree);
    source.binder = reading->binder;
    source.test_names = reading->job->program->test_names;
    reading->importer = (struct importer){source.module, source.is_package};
    reading->inference = infer_file(reader->inferrer, &reader->scratch, &source);
    rows->flags |= text_find_prompt(reading->tree->text.data) ? FILE_HAS_EXAMPLES : 0;
    rows->flags |= imports_show_a_script(reading->tree) ? FILE_SCRIPT : 0;
    VEC_EACH (const struct lost_statement, lost, reading->tree->lost)
        add_unread(rows, lost->node, lost->reason);
    add_group(reading, source_rows_add_uses);
    add_group(reading, source_rows_add_declared);
    rows->libraries = as_words(rows->arena, reading->inference.libraries);
    rows->consulted = as_words(rows->arena, reading->inference.consulted);
}

static void describe_library(struct source_reader *reader, struct reading *reading) {
    struct infer_source source = finder_library_source(reading->job->library, reading->tree);
    source.binder = reading->binder;
    reading->importer = (struct importer){source.module, source.is_package};
    reading->inference = infer_file(reader->inferrer, &reader->scratch, &source);
    add_group(reading, source_rows_add_declared);
}

static void add_offers(struct source_reader *reader, const struct source_job *job,
                       const struct syntax_tree *tree, struct source_rows *rows) {
    struct offers offers = {0};
    offers_of_file(&reader->step, &offers, job->file->laid, tree);
    if (job->entry)
        offers_of_record(&reader->step, &offers, &reader->index, job->module_id, NULL);
    rows->offers.count = offers.count;
    rows->offers.items = ARENA_ARRAY(rows->arena, uint64_t, offers.count);
    memcpy(rows->offers.items, offers.items, offers.count * sizeof *offers.items);
    arena_reset(&reader->step);
}

static void describe(struct source_reader *reader, const struct source_job *job, struct str text,
                     struct source_rows *rows) {
    bool may_be_consulted = job->file && !layout_is_for_pytest(job->file->laid);
    struct syntax_tree tree = trees_hold_to_index(&reader->finder.trees, &reader->scratch,
                                                  job->location, text, may_be_consulted);
    rows->flags |= tree.lost.count ? FILE_HAS_GAPS : 0;
    struct binder binder = {&reader->scratch, &tree, job->program->python_version,
                            job->entry ? job->entry->platform : NULL};
    struct reading reading = {job,           &reader->index,
                              &reader->step, .is_stub = cstr_ends_with(job->path, ".pyi"),
                              .tree = &tree, .binder = &binder,
                              .rows = rows,  .finder = &reader->finder};
    if (job->file)
        describe_project_file(reader, &reading);
    else if (job->library)
        describe_library(reader, &reading);
    else
        reading.importer =
            (struct importer){job->entry->module, name_is_init_file(path_name(job->path))};
    if (job->file)
        add_offers(reader, job, &tree, rows);
    add_group(&reading, source_rows_add_written);
    add_group(&reading, source_rows_add_imports);
}

/* People edit their own files within a second of running mypy, so those get no trust. */
static unsigned state_of(const struct source_job *job, struct str content, uint64_t digest) {
    if (!job->entry || !job->entry->source_facts.digest)
        return 0;
    struct source_facts facts = job->entry->source_facts;
    if (job->file && job->file->current_digest && job->file->current_digest == digest)
        return FILE_CURRENT;
    bool is_current = cstr_equal(job->entry->origin, "project")
                          ? source_matches(content, facts)
                          : source_check(job->location, facts) == SOURCE_CURRENT;
    return is_current ? FILE_CURRENT : FILE_CHANGED;
}

bool source_reader_read(struct source_reader *reader, const struct source_job *job,
                        struct source_rows *rows, struct error *error) {
    if (!reader->db.handle) {
        if (!db_open_draft(&reader->db, reader->draft, DB_DRAFT_READER, error))
            return false;
        db_run(&reader->db, sql_begin_reading, NO_VALUES);
        db_run(&reader->db, sql_stay_reading, NO_VALUES);
    }
    struct error problem = {0};
    bool is_read = file_read(job->location, TEXT_LARGEST, &reader->content, &problem);
    if (!is_read && file_is_shortage(errno))
        return error_set(error, "%s: %s", job->location, problem.message);
    struct str content = buf_str(&reader->content);
    uint64_t digest = is_read ? hash_str(0, content) : 0;
    unsigned state = is_read ? state_of(job, content, digest) : 0;
    if (!job->file && !job->library && state != FILE_CURRENT)
        return true;

    rows->flags = state | (job->entry ? FILE_CHECKED : 0) | (job->file ? FILE_IN_PROJECT : 0) |
                  (job->library ? FILE_OF_LIBRARY : 0);
    rows->digest = digest;
    turn_to(reader, job->program);
    struct str text;
    if (is_read && text_decode(&reader->scratch, content, &text, &problem)) {
        describe(reader, job, text, rows);
    } else {
        rows->flags |= FILE_UNREADABLE;
        if (job->file) {
            add_unread(rows, NULL, problem.message);
            add_offers(reader, job, NULL, rows);
        }
    }
    rows->outcome = source_rows_digest(rows, job->path);
    trees_let_go(&reader->finder.trees);
    arena_reset(&reader->scratch);
    return db_check(&reader->db, error);
}

void source_reader_release(struct source_reader *reader) {
    forget(reader);
    db_close(&reader->db);
    buf_release(&reader->content);
    arena_release(&reader->scratch);
    arena_release(&reader->step);
}
