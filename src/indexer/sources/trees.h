/* The syntax trees of the files that inference consults. Threads share them, so that a file is
 * parsed once however many others look into it. */
#ifndef MCIDX_INDEXER_SOURCES_TREES_H
#define MCIDX_INDEXER_SOURCES_TREES_H

#include "python/binder/binder.h"

#include <uv.h>

struct trees {
    size_t thread_count;
    size_t most_bytes; /* beyond this, trees that nobody holds are dropped, the stalest first */
    uv_mutex_t mutex;  /* guards the rest */
    struct arena arena;
    struct map by_path;
    VEC(struct shared_tree *) all;
    size_t bytes;
    size_t clock; /* counts the times that a tree was let go */
};

void trees_init(struct trees *trees, size_t thread_count, size_t most_bytes);
void trees_release(struct trees *trees);

/* One thread's hold on some trees. Start from {trees, thread}. */
struct tree_holder {
    struct trees *trees;
    size_t thread; /* less than their `thread_count` */
    struct arena arena;
    struct map by_path;
    VEC(struct shared_tree *) held;
};

struct held_tree {
    const struct syntax_tree *tree;
    struct binder *binder; /* the thread's own; it has only an arena until it is first used */
};

/* The file at `root`/`path`, which is empty if it cannot be read. A binder holds for one version of
 * Python, so each `program` has trees of its own. The result lasts until trees_let_go(). */
struct held_tree trees_hold(struct tree_holder *holder, const void *program, const char *root,
                            const char *path);

/* The same if the file has been parsed already and had this text then. Otherwise NULL. */
const struct syntax_tree *trees_hold_parsed(struct tree_holder *holder, const void *program,
                                            const char *path, struct str text);

void trees_let_go(struct tree_holder *holder);

#endif
