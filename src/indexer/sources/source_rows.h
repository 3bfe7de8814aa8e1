/* What one source says, as plain rows for schema/sources. A worker makes them, in the parts below.
 * Every text is storable and lives in the rows' arena. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCE_ROWS_H
#define MCIDX_INDEXER_SOURCES_SOURCE_ROWS_H

#include "indexer/sources/finder.h"
#include "indexer/sources/offers.h"
#include "indexer/sources/source_plan.h"
#include "python/binder/all_list.h"
#include "python/binder/outline.h"
#include "semantic/infer/infer.h"

struct place_row {
    int64_t binding_id;
    uint32_t line, end_line;
    unsigned flags;
    struct str value;
    uint64_t value_digest; /* 0 unless the value is cut */
};

struct written_parameter_row {
    int64_t binding_id;
    uint32_t overload, position;
    struct str name, default_value;
};

struct decorator_row {
    int64_t binding_id;
    uint32_t position, overload, line;
    struct term name, target;
    struct str text;
};

struct all_step_row {
    enum all_step_kind kind;
    struct str names;
};

struct unread_row {
    uint32_t line, end_line;
    struct str reason;
};

struct ambiguity_row {
    struct str name, other;
};

struct reference_row {
    struct term name, target, receiver;
    uint32_t count; /* of its occurrences */
};

struct occurrence_row {
    uint32_t user; /* a position in the rows' list of those */
    uint32_t line, column;
    uint16_t role, flags;
};

/* The rows that hang on bindings. Those in `declared` have no ids yet, and count down from -1. */
struct binding_details {
    VEC(struct place_row) places;
    VEC(struct written_parameter_row) parameters;
    VEC(struct decorator_row) decorators;
};

struct source_rows {
    struct arena *arena;
    unsigned flags;   /* FILE_*; 0 if it is not the library source that mypy read */
    uint64_t digest;  /* of the file's bytes */
    uint64_t outcome; /* source_rows_digest() */
    VEC(struct unread_row) unread;

    struct data_rows declared; /* and not seen by mypy */
    struct binding_details details;
    VEC(struct all_step_row) all_steps;
    VEC(struct run_time_binding) run_time_names;

    VEC(struct import_row) imports;
    struct cstr_vec sought;

    VEC(struct reference_row) references;
    VEC(struct term) users;
    VEC(struct occurrence_row) occurrences; /* those of each reference in turn */
    struct str mentions[MENTION_KIND_COUNT];
    VEC(struct ambiguity_row) ambiguities;
    VEC(uint32_t) asks;
    struct offers offers;
    const char *libraries, *consulted; /* as the table `dependence` has them */
};

/* A source while a worker has it. */
struct reading {
    const struct source_job *job;
    struct index *index;   /* of declarations only */
    struct arena *scratch; /* lasts for one group of rows */
    struct importer importer;
    bool is_stub;
    const struct syntax_tree *tree;
    struct binder *binder;      /* of the tree */
    struct inference inference; /* empty for a library */
    struct source_rows *rows;
    struct file_finder *finder;
};

/* Each of these fills its group of the rows. */
void source_rows_add_declared(const struct reading *reading);
void source_rows_add_written(const struct reading *reading); /* after the one above */
void source_rows_add_imports(const struct reading *reading);
void source_rows_add_uses(const struct reading *reading);

/* While a module keeps its bindings, equal digests mean equal rows, `flags` aside. */
uint64_t source_rows_digest(const struct source_rows *rows, const char *path);

/* Where the `name` of a decorator_row leads, or NULL. */
const char *decorator_target(struct index *index, const char *name);

#endif
