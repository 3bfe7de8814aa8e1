/* Answers inference's questions about other files of the project, and parses each only once. */
#ifndef MCIDX_INDEXER_SOURCES_FINDER_H
#define MCIDX_INDEXER_SOURCES_FINDER_H

#include "project/layout.h"
#include "project/libraries.h"
#include "semantic/infer/infer.h"

/* Start from {root, layout}, and release `arena` at the end. It serves one thread. */
struct file_finder {
    const char *root;
    const struct layout *layout;
    const struct libraries *libraries; /* may be NULL */
    struct arena arena;
    struct map trees, located;
};

struct source_finder finder_for_inference(struct file_finder *finder);

struct infer_source finder_source(const struct layout_file *file, const struct syntax_tree *tree);

/* As libraries_locate(), but it looks only once. */
const struct library_file *finder_locate(struct file_finder *finder, struct str module);

struct infer_source finder_library_source(const struct library_file *file,
                                          const struct syntax_tree *tree);

#endif
