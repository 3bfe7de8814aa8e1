/* Turns a source's import statements into one row for each module that they load. */
#include "indexer/sources/source_rows.h"

#include "base/utf8.h"
#include "python/names.h"
#include "sql.h"

struct edge {
    struct str target;
    int64_t line; /* 0 if there is none */
    bool is_found;
    enum import_kind kind;
};

struct edges {
    VEC_OF(struct edge *);
    struct map by_target;
};

struct linker {
    const struct reading *reading;
    struct edges cached, linked;
    struct map sought, starred;
};

/* What a name would load. */
struct landing {
    struct str module;
    bool is_module; /* mypy takes it for one, or the project or the cache has it */
    bool is_there, is_own;
    bool is_own_file; /* so no library has anything under it */
};

static void keep_strongest(struct arena *arena, struct edges *edges, struct edge edge) {
    struct edge *kept = map_get(&edges->by_target, edge.target);
    if (!kept) {
        kept = ARENA_NEW(arena, struct edge);
        *kept = edge;
        map_put(&edges->by_target, arena, edge.target, kept);
        VEC_PUSH(arena, *edges, kept);
    } else if (edge.kind < kept->kind) {
        *kept = edge;
    }
}

static void load_cached(struct linker *linker) {
    enum { TARGET, LINE, FOUND, KIND };
    struct arena *scratch = linker->reading->scratch;
    struct index *index = linker->reading->index;
    struct db *db = index->db;
    sqlite3_stmt *row =
        db_query(db, sql_cached_imports, VALUES(value_int(linker->reading->job->module_id)));
    while (db_next(db, row))
        keep_strongest(scratch, &linker->cached,
                       (struct edge){str_from(index_term(index, db_int(row, TARGET))),
                                     db_int(row, LINE), db_int(row, FOUND),
                                     (enum import_kind)db_int(row, KIND)});
}

/* A library's rows depend on its own entry alone, and so never have to be made again. */
static struct landing land_within(const struct linker *linker, struct str name,
                                  struct landing package) {
    const struct source_job *job = linker->reading->job;
    struct landing landing = {name, map_get(&linker->cached.by_target, name)};
    if (job->library)
        landing.is_module = landing.is_there = map_get(&job->program->entries_by_module, name) ||
                                               finder_locate(linker->reading->finder, name);
    if (!job->file)
        return landing;
    const struct program *program = job->program;
    struct source_rows *rows = linker->reading->rows;
    VEC_PUSH(rows->arena, rows->asks, ask_key(ASK_NAME, str_after_last(name, '.')));
    struct layout_answer own = finder_find(linker->reading->finder, linker->reading->scratch,
                                           job->file->laid, linker->reading->tree, name);
    if (own.module)
        return (struct landing){str_from(own.module), true, true, true, own.file};
    landing.is_there = map_get(&program->entries_by_module, name) ||
                       (!package.is_own_file && finder_locate(linker->reading->finder, name));
    landing.is_module |= landing.is_there;
    return landing;
}

static struct landing land(const struct linker *linker, struct str name) {
    return land_within(linker, name, (struct landing){0});
}

static void link_to(struct linker *linker, struct landing landing, int64_t line,
                    enum import_kind kind) {
    const struct edge *cached = map_get(&linker->cached.by_target, landing.module);
    if (!str_equal(landing.module, str_from(linker->reading->importer.module)))
        keep_strongest(linker->reading->scratch, &linker->linked,
                       (struct edge){landing.module, line,
                                     landing.is_there || (cached && cached->is_found), kind});
}

static void seek(struct linker *linker, struct str name) {
    struct source_rows *rows = linker->reading->rows;
    if (linker->reading->job->file && map_add(&linker->sought, linker->reading->scratch, name))
        VEC_PUSH(rows->arena, rows->sought, utf8_storable(rows->arena, name).data);
}

static void link_parents(struct linker *linker, const struct written_import *import) {
    enum { MOST_PARENTS = 32 }; /* keeps the work linear whatever a name holds */
    struct str parent = name_parent(import->module);
    for (int up = 0; parent.data && up < MOST_PARENTS; up++, parent = name_parent(parent)) {
        struct landing landing = land(linker, parent);
        if (landing.is_module)
            link_to(linker, landing, import->line, IMPORT_IMPLIED);
    }
}

/* `from a import b` is an import of a.b if that is a module. Returns whether it is. */
static bool link_submodule(struct linker *linker, const struct written_import *import,
                           struct landing package, enum import_kind kind) {
    struct str name = imports_join(linker->reading->scratch, import->module, import->name);
    struct landing landing = land_within(linker, name, package);
    if (!landing.is_there && (package.is_own || !package.is_there))
        seek(linker, name);
    if (landing.is_module)
        link_to(linker, landing, import->line, kind);
    return landing.is_module;
}

static void link_import(struct linker *linker, const struct written_import *import,
                        struct landing landing) {
    const struct reading *reading = linker->reading;
    bool never_runs = reading->job->file && reading->job->file->laid->has_implementation;
    enum import_kind kind = never_runs ? IMPORT_TYPING : import->reach.timing;
    /* Libraries are full of imports for other versions and platforms, which mypy skips. */
    bool may_count = reading->job->file || (kind != IMPORT_TYPING && !reading->is_stub);
    if (!landing.is_there)
        seek(linker, import->module);
    if (import->is_star)
        map_add(&linker->starred, reading->scratch, landing.module);
    if (!import->is_from)
        link_parents(linker, import);
    else if (import->name.data && link_submodule(linker, import, landing, kind))
        kind = IMPORT_IMPLIED;
    bool is_nameless = kind == IMPORT_IMPLIED && str_ends_with(landing.module, STR("."));
    if (landing.is_module || (may_count && !is_nameless))
        link_to(linker, landing, import->line, kind);
}

/* import_module("name") is an import too. */
static void link_calls(struct linker *linker) {
    const struct reading *reading = linker->reading;
    const uint8_t *timings = NULL;
    VEC_EACH (const struct mention, mention, reading->inference.mentions) {
        if (mention->kind != MENTION_MODULE || memchr(mention->text.data, '*', mention->text.len))
            continue;
        struct landing landing = land(linker, mention->text);
        if (!landing.is_there)
            continue;
        if (!timings)
            timings = imports_timings(reading->scratch, reading->tree,
                                      reading->job->program->python_version);
        link_to(linker, landing, mention->line, (enum import_kind)timings[mention->line]);
    }
}

/* What mypy lists and no statement explains was added by a plugin, which gives it no line; or else
 * its statement has been removed, or could not be read. */
static void link_unwritten(struct linker *linker) {
    const struct reading *reading = linker->reading;
    unsigned flags = reading->rows->flags;
    VEC_EACH (struct edge *, item, linker->cached) {
        struct edge edge = **item;
        bool has_line = edge.line > 0;
        if (has_line && flags & FILE_CHANGED && !str_equal(edge.target, STR("builtins")))
            continue;
        struct landing landing = land(linker, edge.target);
        if (has_line && landing.is_own && map_get(&linker->linked.by_target, landing.module))
            continue; /* mypy did not find the file by this name */
        if (!has_line || !(flags & FILE_HAS_GAPS))
            edge.kind = IMPORT_IMPLIED;
        if (!map_get(&linker->linked.by_target, edge.target))
            keep_strongest(reading->scratch, &linker->linked, edge);
    }
    if (!reading->job->entry)
        link_to(linker, land(linker, STR("builtins")), 0, IMPORT_IMPLIED);
}

/* Whether nothing says if a module is there: mypy skipped its import, or has not seen it. */
static bool is_untried(const struct linker *linker, const struct edge *edge) {
    struct str top = {edge->target.data, 0};
    while (top.len < edge->target.len && top.data[top.len] != '.')
        top.len++;
    return !edge->is_found && top.len && !map_get(&linker->cached.by_target, edge->target) &&
           !land(linker, top).is_own;
}

void source_rows_add_imports(const struct reading *reading) {
    struct linker linker = {reading};
    if (reading->job->entry)
        load_cached(&linker);
    struct written_imports imports = imports_read(
        reading->scratch, reading->tree, reading->importer, reading->job->program->python_version);
    struct landing landing = {0};
    VEC_EACH (const struct written_import, import, imports) {
        if (import == imports.items || !str_equal(import->module, import[-1].module))
            landing = land(&linker, import->module);
        link_import(&linker, import, landing);
    }
    link_calls(&linker);
    link_unwritten(&linker);

    struct source_rows *rows = reading->rows;
    VEC_EACH (struct edge *, edge, linker.linked)
        VEC_PUSH(rows->arena, rows->imports,
                 (struct import_row){term_make(rows->arena, (*edge)->target), (*edge)->line,
                                     (*edge)->line > 0, (*edge)->is_found, (*edge)->kind,
                                     is_untried(&linker, *edge),
                                     map_get(&linker.starred, (*edge)->target)});
}
