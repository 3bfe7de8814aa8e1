/* The project's files as bytes and as trees, each read once, for commands that need more than the
 * index has. */
#ifndef MCIDX_QUERY_NAMES_PARSED_H
#define MCIDX_QUERY_NAMES_PARSED_H

#include "base/buf.h"
#include "python/parse.h"
#include "python/text.h"
#include "semantic/infer/infer.h"
#include "semantic/symbols/occurrences.h"

struct parsed {
    const struct source_file *file;
    struct str content; /* as it is on the disk */
    struct syntax_tree tree;
    struct text_lines lines;
};

/* Start from {index}. Everything lives in its arena. */
struct parsed_files {
    struct index *index;
    struct map by_path;
};

/* Fails if the file cannot be read, or is no longer what the index read. */
const struct parsed *parsed_file(struct parsed_files *files, const struct source_file *file,
                                 struct error *error);

/* The bytes alone, which are not kept. */
bool parsed_read(const struct source_file *file, struct buf *content, struct error *error);

/* The nodes down to a use's name. Empty if none is at its place. */
static inline struct syntax_path parsed_path(struct arena *arena, const struct parsed *parsed,
                                             const struct use *use) {
    return syntax_path_to(arena, parsed->tree.module, (uint32_t)use->line, (uint32_t)use->column);
}

/* A tree of the file, as inference takes it. */
struct infer_source parsed_source(const struct source_file *file, const struct syntax_tree *tree);

#endif
