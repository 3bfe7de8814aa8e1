/* mcidx: turns a .mypy_cache into a SQLite database, and answers questions from it.
 *
 * A folder includes only those above it:
 *
 *   base/     arenas, strings, files, threads
 *   model/    what a record says, and the tables of how mypy writes each class
 *   json/     JSON records to the model
 *   binary/   binary records to the model
 *   db/       SQLite, and the index's format
 *   cache/    finds and reads records, loose or in mypy's stores
 *   rows/     the model to rows
 *   source/   source files: have they changed, and on which line is a name?
 *   query/    answers from an index; never prints
 *   index/    plans, writes and publishes an index
 *   cli/      commands, options and output; picks the exit code
 */
#include "cli/run.h"
#include "db/db.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

/* A build holds a copy of every shard of every version of Python open. */
static void allow_more_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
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
