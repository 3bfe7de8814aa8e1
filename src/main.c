/* mcidx: turns a .mypy_cache into a SQLite database, and answers questions from it.
 *
 * A folder includes only those in the groups above its own:
 *
 *   base/      arenas, strings, files, threads
 *
 *   model/     what a record says, the tables of how mypy writes each class, and Python's names
 *   db/        SQLite, and the index's format
 *
 *   json/      JSON records to the model
 *   binary/    binary records to the model
 *   types/     the one type tree: print, parse, substitute
 *   python/    source text to tokens/, and by the grammar/ to a syntax tree
 *
 *   cache/     finds and reads records, loose or in mypy's stores
 *   rows/      the model to rows
 *
 *   source/    source files: which are the project's, and what a syntax tree says by itself
 *   lookup/    an open index: names, members, exports; reads no other file
 *
 *   meaning/   what types and members mean to a caller, and how a stub writes them
 *
 *   infer/     a syntax tree to the definitions that its names mean
 *   plan/      which entries of a cache count, and which of them an index lacks
 *
 *   indexer/   writes and publishes an index: declarations, and then facts from the sources
 *
 *   project/   the root, settings, freshness, places, and names as people type them
 *
 *   navigate/  answers about a name: refs, hierarchy, search, show; and sql/, the user's own
 *   imports/   answers about the import graph
 *   api/       answers about a package's API: its names, its coverage, its changes
 *
 *   checks/    verdicts for CI: unused, affected, rules, and the changes that touch a project
 *
 *   cli/       commands/ and output/; alone prints, and picks the exit code
 */
#include "cli/run.h"
#include "db/db.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

/* A build holds a copy of every shard of every version of Python open. */
static void allow_more_files(void) {
    enum { WANTED = 10240 }; /* macOS refuses more, though it calls its hard limit infinite. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < WANTED) {
        limit.rlim_cur = limit.rlim_max < WANTED ? limit.rlim_max : WANTED;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_DFL); /* A closed pipe ends us quietly, even if our parent ignores that. */
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an error that we can clean up after. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    allow_more_files();
    db_configure();
    return cli_run(argc - 1, argv + 1);
}
