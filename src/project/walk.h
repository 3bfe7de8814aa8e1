/* Finds the project's files: the .py and .pyi files under its root. It leaves out what git ignores,
 * what the settings exclude, what is installed (an environment, node_modules) and what is another
 * repository's. Where git has no say, hidden folders and the root's build and dist stand for what
 * it would ignore. It follows no link to a folder. */
#ifndef MCIDX_PROJECT_WALK_H
#define MCIDX_PROJECT_WALK_H

#include "base/vec.h"
#include "project/ignored.h"

#include <stdint.h>
#include <sys/stat.h>

/* At the root. They say what to exclude. */
#define SETTINGS_FILE "mcidx.ini"
#define PYPROJECT_FILE "pyproject.toml"

struct walked {
    const char *path;    /* relative to the root, which is itself "." */
    uint64_t stamp;      /* file_stamp(), taken before anything was read */
    const char *problem; /* why it could not be listed or looked at, or NULL */
    bool is_settled;     /* of a file: any further change will change its stamp */
    int64_t size;        /* of a file */
};

/* What decides which files are left out. */
struct walk_rules {
    /* Each is a path from the root, or a pattern for one in which * matches anything. */
    struct cstr_vec excludes;
    struct ignored ignored;
};

struct walk {
    const char *root;
    VEC(struct walked) files;      /* by path */
    VEC(struct walked) folders;    /* each whose content was looked at */
    VEC(struct walked) rule_files; /* that say what is left out; stamped 0 if they are not there */
    struct cstr_vec other_files;   /* that are not Python */
    bool is_settled; /* any further change to a folder or a rule file will change a stamp */
};

/* Asks git. */
struct walk_rules walk_rules_for(struct arena *arena, const char *root, struct cstr_vec excludes);

struct walk walk_project(struct arena *arena, const char *root, const struct walk_rules *rules);

/* A walk that does not enter the root, and only stamps it. */
struct walk walk_nothing(struct arena *arena, const char *root);

/* Also stamps a file of settings, which need not be there. */
void walk_add_rule_file(struct walk *walk, struct arena *arena, const char *path);

/* Also stamps a folder under the root that the walk did not enter. */
void walk_add_folder(struct walk *walk, struct arena *arena, const char *path);

/* Whether git ignores, or the settings exclude, a relative path or a folder above it. */
bool walk_is_withheld(const char *path, const struct walk_rules *rules);

/* Whether a folder above a relative path is by its name alone hidden, built or installed. */
bool walk_is_in_foreign_folder(const char *path);

/* Whether a name ends in .py or .pyi. */
bool walk_is_python(const char *path);

#endif
