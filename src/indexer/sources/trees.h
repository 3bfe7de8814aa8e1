/* The syntax trees of the files that inference consults. Threads share them, so that a file is
 * parsed once however many others look into it. */
#ifndef MCIDX_INDEXER_SOURCES_TREES_H
#define MCIDX_INDEXER_SOURCES_TREES_H

#include "base/task.h"
#include "python/binder/binder.h"

#include <stdatomic.h>

struct trees {
    size_t thread_count;
    struct task aside; /* reads ahead, or drops all */
    struct cstr_vec ahead;
    atomic_bool must_stop;

    uv_mutex_t mutex; /* guards the rest */
    struct arena arena;
    struct map by_path;
    VEC(struct shared_tree *) all;
    size_t bytes;
    size_t clock; /* counts the times that a tree was let go */
};

void trees_init(struct trees *trees, size_t thread_count);
void trees_release(struct trees *trees);

/* Parses files that will be needed, in their order, on a core that would otherwise wait. The paths
 * must last until it is stopped. */
void trees_read_ahead(struct trees *trees, struct cstr_vec paths);

/* Stops that, or waits for trees_retire(). */
void trees_end_task(struct trees *trees);

/* Once none is held or wanted: frees them on a core that would otherwise wait, and so spares the
 * process that work as it ends. */
void trees_retire(struct trees *trees);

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

/* The file at an absolute path, which is empty if it cannot be read. The binder is for one
 * `program`. The result lasts until trees_let_go(), after which the stalest trees may be dropped.
 */
struct held_tree trees_hold(struct tree_holder *holder, const void *program, const char *path);

/* The tree of a file whose text is at hand. It is parsed into `arena` if the shared one is of
 * another text. */
struct syntax_tree trees_hold_text(struct tree_holder *holder, struct arena *arena,
                                   const char *path, struct str text);

/* The same for the file whose rows are to be made. Its tree is shared only if that may pay. */
struct syntax_tree trees_hold_to_index(struct tree_holder *holder, struct arena *arena,
                                       const char *path, struct str text, bool may_be_consulted);

void trees_let_go(struct tree_holder *holder);

#endif
