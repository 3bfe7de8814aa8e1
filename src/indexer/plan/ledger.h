/* What an index remembers of each entry and store of its cache, so that an update reads only what
 * changed and still chooses among entries exactly as a fresh build would. */
#ifndef MCIDX_INDEXER_PLAN_LEDGER_H
#define MCIDX_INDEXER_PLAN_LEDGER_H

#include "base/map.h"
#include "cache/entry.h"
#include "cache/source_state.h"
#include "store/format.h"
#include "store/index_file.h"
#include "store/inserter.h"

/* A row of the `entry` table, which schema/ledger/tables.sql explains. */
struct ledger_entry {
    int64_t id;
    const char *python_version, *record, *store;
    enum entry_kind kind;
    uint64_t data_stamp, meta_stamp;
    const char *module, *path, *origin, *mypy_version, *platform;
    int64_t data_mtime;
    struct source_facts source_facts;
    const char *source;
    enum skip_reason reason;
    const char *superseded_by;
    bool is_behind, is_changed, is_withheld, is_untested, may_borrow;
    const char *data_problem, *meta_record, *meta_problem;

    /* Not stored. Set if this build has found its source to be what mypy read. */
    struct {
        uint64_t stamp, digest; /* of that file, and of its bytes */
    } seen;
};

bool ledger_entry_is_of_project(const struct ledger_entry *facts);

/* Whether it is a namespace package, whose source is a folder. */
bool ledger_entry_is_of_folder(const struct ledger_entry *facts);

/* Whether the entry is its module's one in the index. */
bool ledger_entry_is_live(const struct ledger_entry *facts);
bool ledger_entry_equal(const struct ledger_entry *a, const struct ledger_entry *b);
void ledger_entry_write(const struct ledger_entry *facts, struct inserter *entries);

/* Zeroed, it is the ledger of no index. */
struct ledger {
    struct db db; /* that it was read from; close it before the index is written */
    struct build_info info;
    VEC(struct ledger_entry *) entries;
    struct map by_record;
    struct map store_stamps; /* of uint64_t */
    struct arena arena;
};

/* Leaves the ledger empty unless there is an index that can be updated. Returns false if there is
 * one that is damaged. */
bool ledger_load(struct ledger *ledger, const char *index_path, bool checks_all_pages);
void ledger_release(struct ledger *ledger);

#endif
