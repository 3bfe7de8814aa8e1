/* Gives each project file a module name, and finds what an import of a name would load. Once it is
 * made, any thread may ask it. */
#ifndef MCIDX_PROJECT_LAYOUT_H
#define MCIDX_PROJECT_LAYOUT_H

#include "base/map.h"
#include "base/vec.h"

struct layout_file {
    const char *path;   /* relative to the root */
    const char *module; /* mypy's name for it; for an unchecked file, layout_make() fills it in */

    /* The rest is filled in too. */
    bool is_checked, is_package, is_stub;
    bool is_in_namespace; /* some package above it has no __init__.py */
    /* Of a .py and a .pyi beside it, which are one module: */
    const struct layout_file *shadow; /* the other, if this is unchecked and that has the names */
    bool has_implementation;          /* this is the stub, so it never runs */
};

struct layout {
    const struct map *cached; /* the names of all modules in the cache */
    /* Further folders that imports start in, as settings name them. Set them after layout_make().
     */
    struct cstr_vec import_roots;
    struct map files_by_path, files_by_stem, files_by_name, folders_by_path, folders_by_name;
    struct map last_parts; /* of all stems and folders, which spare most names a search */
};

/* `files` are in the order of their paths. They and `cached` must outlive the layout.
 * `deleted` has the names of modules that are gone, which no copy in a subfolder takes over. */
struct layout layout_make(struct arena *arena, struct layout_file *files, size_t count,
                          const struct map *cached, const struct map *deleted);

/* NULL if there is none, and for NULL. */
const struct layout_file *layout_file_at(const struct layout *layout, const char *path);

/* Whether pytest would take it by its name. */
bool layout_is_for_pytest(const struct layout_file *file);

struct layout_answer {
    const char *module;             /* NULL if it is not the project's */
    const struct layout_file *file; /* NULL for a folder without __init__.py */
};

/* What `importer` gets for a name as a written_import has it, whether it is imported, run as a
 * script, or collected by pytest. A library in the cache goes before a file of the same name.
 * `importer` may be NULL. */
struct layout_answer layout_find(const struct layout *layout, struct arena *scratch,
                                 const struct layout_file *importer, struct str name);

/* The same in the first of those folders that has a file of the name. */
struct layout_answer layout_find_in(const struct layout *layout, struct arena *scratch,
                                    struct cstr_vec folders, struct str name);

#endif
