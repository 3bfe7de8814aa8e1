/* Answers inference's questions about other files of the project. */
#ifndef MCIDX_INDEXER_SOURCES_FINDER_H
#define MCIDX_INDEXER_SOURCES_FINDER_H

#include "indexer/sources/trees.h"
#include "project/layout.h"
#include "project/libraries.h"
#include "semantic/infer/infer.h"

/* Start from {root, layout, trees}. It serves one thread. */
struct file_finder {
    const char *root;
    const struct layout *layout;
    struct tree_holder trees;          /* let go of them between two files */
    const struct libraries *libraries; /* may be NULL */
    struct arena arena;
    struct map located, search_paths;
};

void finder_release(struct file_finder *finder);

struct source_finder finder_for_inference(struct file_finder *finder);

struct infer_source finder_source(const struct layout_file *file, const struct syntax_tree *tree);

/* As layout_find(), but also in the folders that the importer, whose tree may be NULL, adds to
 * sys.path. The answer depends on ASK_SEARCH_PATH. */
struct layout_answer finder_find(struct file_finder *finder, struct arena *scratch,
                                 const struct layout_file *importer, const struct syntax_tree *tree,
                                 struct str name);

/* As libraries_locate(), but it looks only once. */
const struct library_file *finder_locate(struct file_finder *finder, struct str module);

struct infer_source finder_library_source(const struct library_file *file,
                                          const struct syntax_tree *tree);

#endif
