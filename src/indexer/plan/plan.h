/* Works out what the index should hold, and how that differs from what it holds. */
#ifndef MCIDX_INDEXER_PLAN_PLAN_H
#define MCIDX_INDEXER_PLAN_PLAN_H

#include "base/task.h"
#include "cache/crawl.h"
#include "indexer/plan/candidate.h"
#include "indexer/plan/request.h"
#include "indexer/plan/workspace.h"

struct plan {
    const struct build_request *request;
    struct workspace *workspace;
    struct ledger ledger;
    struct cache cache;
    struct map watched; /* from watch_stamps(), for the index that the ledger is of */

    struct build_info info;       /* as the new index will have it */
    struct candidates candidates; /* every entry, in the order of the modules */
    VEC(const struct ledger_entry *) gone;
    const char *base; /* where the entries' relative paths start */
    /* Where the project's files are. NULL if they are not to be trusted. */
    const char *project_root;
    struct walk_rules rules;
    const char *rules_root; /* the folder that those are of */
    struct task walking;
    /* Of the request's project, if the index had its sources. Otherwise it has no root. */
    struct walk early_walk;
    struct arena walk_arena;
    bool is_fresh;    /* the new index starts from nothing */
    bool was_damaged; /* which is one reason for that */
    bool has_modules, has_changes;

    struct arena arenas[POOL_MAX_THREADS];
};

/* Acquires the workspace only if it must copy a store. plan_release() is safe either way. */
bool plan_make(struct plan *plan, const struct build_request *request, struct workspace *workspace,
               struct error *error);
void plan_release(struct plan *plan);

#endif
