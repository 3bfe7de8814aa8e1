/* Works out which sources an index should describe, and which of those must be read for that. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCE_PLAN_H
#define MCIDX_INDEXER_SOURCES_SOURCE_PLAN_H

#include "indexer/plan/plan.h"
#include "indexer/sources/invalidation.h"
#include "indexer/sources/program.h"
#include "indexer/sources/trees.h"
#include "project/outside/stored.h"

/* A source to read. */
struct source_job {
    const struct program *program;
    const struct ledger_entry *entry; /* NULL if mypy has not checked it */
    const struct project_file *file;  /* NULL for a library's */
    const char *location;             /* absolute */
    const char *path;                 /* as the table `source` has it */
    int64_t module_id;
    uint64_t setting; /* a digest of what its rows depend on, other than sources' bytes */
    bool is_stored;   /* the index has older rows for it */
    bool is_edited;   /* since then, so they are sure to be replaced */
    uint64_t stored_outcome;
    const struct library_file *library; /* if neither the cache nor the project has it */
};

struct source_jobs {
    VEC_OF(struct source_job);
};

/* The marks that are to replace those of a module's record. */
struct marking {
    int64_t module_id;
    struct mark_rows marks;
};

/* A file that was read so soon after an edit that another might not change its stamp. */
struct unsettled {
    const struct walked *walked;
    uint64_t digest;
};

/* Zeroed, it has not been taken. */
struct source_plan {
    struct trees *trees; /* that the plan and its jobs share */
    const char *base;    /* where the entries' relative paths start */
    const char *root;    /* NULL if the project's sources are not there */
    struct walk walk;
    struct outside outside;
    bool stores_outside; /* as a snapshot does */
    uint64_t walk_digest;
    struct programs programs;
    struct source_jobs jobs; /* by module, with unchecked files last */
    VEC(int64_t) gone;       /* modules whose source is to be forgotten */
    VEC(struct marking) markings;
    VEC(struct unsettled) unsettled;
    struct invalidation invalidation; /* may be begun before the source plan is taken */
    bool is_taken, has_changes;
    bool redoes_all; /* so there is no need to tell which files a change bears on */
    struct arena arena;
};

/* For a new index: parses the first files on another core, until their jobs start. */
void source_plan_read_ahead(struct source_plan *source_plan, const struct plan *plan);

/* `db` must have the plan's modules, as it has if the plan has no changes or was carried out. */
void source_plan_take(struct source_plan *source_plan, const struct plan *plan, struct db *db);
/* Lets the walk vouch for files that have settled since, and are as they were read. Otherwise the
 * query after an update would have to plan again. */
void source_plan_settle(struct source_plan *source_plan);

void source_plan_release(struct source_plan *source_plan);

#endif
