/* Which project files may load which: by an import statement, or by a name in a string. Unlike
 * query/imports/graph.h it is of files and not of modules, and where it is in doubt it has the
 * edge. */
#ifndef MCIDX_QUERY_CHECKS_FILE_GRAPH_H
#define MCIDX_QUERY_CHECKS_FILE_GRAPH_H

#include "project/outside/outside.h"
#include "semantic/symbols/files.h"
#include "semantic/symbols/mentions.h"

enum load_kind {
    LOAD_IMPORTED,
    LOAD_NAMED,      /* a string has its dotted name, or its file's name */
    LOAD_LISTED,     /* in the __all__ of the loader, which by itself loads nothing */
    LOAD_DISCOVERED, /* by a call, such as import_module(), whose caller may then look inside */
};

struct load {
    struct node *loader;
    enum load_kind kind;
    int line; /* of a string or a call; otherwise 0 */
};

struct node {
    const char *path;               /* relative to the root */
    const struct source_file *file; /* NULL if it is deleted, or left out of the project */
    size_t number;                  /* its place among the nodes */
    struct node *package;           /* the nearest __init__ that is above it, or NULL */
    struct cstr_vec names;          /* that it may be imported by */
    struct cstr_vec imported;       /* the modules that it imports, or would if they were there */
    struct file_mentions mentions;
    VEC(struct load) loaded_by;
    bool is_package;
    bool is_test, is_test_code; /* set by tests_mark() */
};

struct nodes {
    VEC_OF(struct node *);
};

/* Everything lives in the index's arena. */
struct file_graph {
    struct index *index;
    struct nodes nodes; /* the project's files by path, and then the absent ones */
    struct map by_path, by_name;
    struct map libraries; /* the first part of each name that some file imports */
    struct nodes blind;   /* those that import by a name of which nothing is known */
};

/* `absent` has paths that the index does not have as project files, each once. The words of all
 * paths are added to `vocabulary`, which then reveals the files' strings. */
struct file_graph file_graph_read(struct index *index, const struct outside *outside,
                                  struct cstr_vec absent, struct vocabulary *vocabulary);

struct node *file_graph_node(const struct file_graph *graph, const char *path);

/* The files that the longest possible start of a dotted name may mean. `*rest` gets what is left
 * of the name, which is empty or starts with a dot. */
struct nodes file_graph_named(const struct file_graph *graph, const char *name, const char **rest);

/* Notes that a file imports what file_graph_named() finds. */
void file_graph_add_import(struct file_graph *graph, struct node *importer, const char *name);

/* Whether a file imports a module, or anything under it. */
bool node_imports(const struct node *node, const char *module);

/* Whether any import statement may load it. */
bool node_is_imported(const struct node *node);

/* Whether a file is `package`, or is under the folder of that __init__. */
bool node_is_within(const struct node *node, const struct node *package);

#endif
