/* mcidx: turns a .mypy_cache into a SQLite database, and answers questions from it.
 *
 * A folder includes only those above it:
 *
 *   base/      arenas, strings, files, threads
 *   store/     SQLite, and the index's format
 *   python/    source text to a syntax tree, and what the tree says by itself
 *   cache/     mypy's cache: finds records, and decodes JSON and binary ones to one model
 *   project/   the repository: its root, its files, their module names, its settings
 *   semantic/  symbols, types and inference; opens no file and prints nothing
 *   indexer/   works out what is out of date, and writes the index
 *   query/     answers as plain structs, from stored facts
 *   cli/       commands and output; alone prints, and picks the exit code
 */
#include "cli/run.h"
#include "store/db.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A build holds a copy of every shard of every version of Python open. */
static void allow_more_files(void) {
    enum { WANTED = 10240 }; /* macOS refuses more, though it calls its hard limit infinite. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < WANTED) {
        limit.rlim_cur = limit.rlim_max < WANTED ? limit.rlim_max : WANTED;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/* glibc would give memory back after each file, and take it again a few pages at a time. */
static void keep_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20); /* all of a thread's heap */
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

static void buffer_output(void) {
    static char room[64 << 10]; /* what a pipe holds */
    setvbuf(stdout, room, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof room);
    flockfile(stdout); /* Only this thread prints, and a lock that it has already is cheap. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_DFL); /* A closed pipe ends us quietly, even if our parent ignores that. */
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an error that we can clean up after. */
    buffer_output();
    allow_more_files();
    keep_memory();
    db_configure();
    return cli_run(argc - 1, argv + 1);
}
