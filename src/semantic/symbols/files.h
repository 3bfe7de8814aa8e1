/* The files that were read when the index was built, and the names in them. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_FILES_H
#define MCIDX_SEMANTIC_SYMBOLS_FILES_H

#include "semantic/symbols/index.h"

struct source_file {
    struct module *module; /* a hidden one, if mypy has not checked the file */
    const char *path;      /* relative to the project root, if it is inside it */
    unsigned flags;        /* FILE_* */
    uint64_t digest;       /* hash_str(0, its bytes) */
    const char *location;  /* absolute, for a project file */
};

struct source_files {
    VEC_OF(const struct source_file *);
};

/* The absolute project root. NULL if the project's sources were not there, or the index is of
 * format 1: it then has no project files, which must not be taken for an empty project. */
const char *files_root(struct index *index);

/* The project's files, by path. */
struct source_files files_of_project(struct index *index);

/* The project file with a path relative to the root, or NULL. */
const struct source_file *files_at(struct index *index, const char *path);

/* Whether a module, or any under it, is a project file. */
bool files_has_package(struct index *index, const char *package);

/* The source of any module, a library's too. NULL if none was read. */
const struct source_file *files_of_module(struct index *index, const struct module *module);

/* A statement of a project file that could not be read; with line 0, a whole file or folder. */
struct unread {
    const char *path, *reason;
    int line, end_line;
};

struct unread_parts {
    VEC_OF(struct unread);
};

/* By path and line. */
struct unread_parts files_unread(struct index *index);

/* The dotted names that a project file's imports would have loaded, had they been modules:
 * `gone` for `import gone`, and `pkg.name` for any `from pkg import name` where pkg is the
 * project's or missing. Each is relative to some folder that Python searches. */
struct cstr_vec files_sought(struct index *index, const struct module *module);

#endif
