/* The project's files as one Python version sees them: which are checked, and what each is called.
 */
#ifndef MCIDX_INDEXER_SOURCES_PROGRAM_H
#define MCIDX_INDEXER_SOURCES_PROGRAM_H

#include "indexer/plan/candidate.h"
#include "project/layout.h"
#include "project/libraries.h"
#include "project/walk.h"

struct project_file {
    const struct layout_file *laid;
    const struct walked *walked;
    const struct ledger_entry *entry; /* NULL if mypy has not checked it */
    int64_t module_id;                /* for an unchecked file, the source plan gives it one */
    uint64_t current_digest;          /* of bytes that were found to be what mypy read, or 0 */
};

struct program {
    const char *python_version;
    VEC(const struct ledger_entry *) entries; /* the live ones, by module */
    struct map entries_by_module;
    const struct map *deleted;      /* the names of modules that any version has lost */
    VEC(struct project_file) files; /* by path */
    struct map files_by_path, files_by_module;
    struct layout layout;
    struct libraries libraries;
    uint64_t libraries_digest;
    bool knows_more_bases;      /* than mypy does: see outdated.h */
    uint64_t digest;            /* of what bears on every file */
    struct cstr_vec test_names; /* as an infer_source has them */
};

struct programs {
    VEC_OF(struct program *);
};

/* One for each version that has a live candidate; without any, one whose version may be NULL. They
 * have no files yet. */
struct programs programs_of(struct arena *arena, struct candidates candidates);

/* Where an entry's source should be. Relative paths start at `base`. */
const char *program_locate(struct arena *arena, const struct ledger_entry *entry, const char *base);

/* Whether the source of some entry is in the folder `root`. */
bool program_is_in(const struct program *program, const char *root, const char *base);

void program_add_files(struct program *program, struct arena *arena, const struct walk *walk,
                       const char *base, struct cstr_vec import_roots);

/* Also gives it a version if it has none. */
void program_find_libraries(struct program *program, struct arena *arena, const char *root,
                            const char *base);

/* `path` is as a layout_file has it. NULL if there is none. */
struct project_file *program_file(const struct program *program, const char *path);

#endif
