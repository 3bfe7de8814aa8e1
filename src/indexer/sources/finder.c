#include "indexer/sources/finder.h"

#include "base/path.h"
#include "project/search_path.h"
#include "python/names.h"

enum { MOST_PARTS = 100 }; /* of the name of a library's module */

static struct held_tree tree_of(struct file_finder *finder, struct arena *scratch,
                                const char *path) {
    return trees_hold(&finder->trees, finder->layout, path_join(scratch, finder->root, path));
}

void finder_release(struct file_finder *finder) {
    trees_let_go(&finder->trees);
    arena_release(&finder->arena);
    *finder = (struct file_finder){0};
}

struct infer_source finder_source(const struct layout_file *file, const struct syntax_tree *tree) {
    return (struct infer_source){file->module,  file->path,       file->is_package,
                                 file->is_stub, file->is_checked, tree};
}

struct infer_source finder_library_source(const struct library_file *file,
                                          const struct syntax_tree *tree) {
    return (struct infer_source){
        file->module,     file->path,
        file->is_package, file->is_stub,
        .tree = tree,     .origin = file->is_standard ? ORIGIN_STDLIB : ORIGIN_THIRD_PARTY};
}

const struct library_file *finder_locate(struct file_finder *finder, struct str module) {
    const void *known =
        finder->libraries && module.len ? map_get(&finder->located, module) : finder;
    if (!known) {
        /* Most names after `from m import` are no modules, and only a package can have any. */
        struct str parent = name_parent(module);
        const struct library_file *above =
            parent.len && name_part_count(arena_cstr(&finder->arena, module)) <= MOST_PARTS
                ? finder_locate(finder, parent)
                : NULL;
        if (!parent.len || (above && above->is_package))
            known = libraries_locate(finder->libraries, &finder->arena, module);
        known = known ? known : finder;
        map_put(&finder->located, &finder->arena, module, (void *)known);
    }
    return known == finder ? NULL : known;
}

/* That of a file and, since pytest has run those first, of each conftest.py above it. */
static const struct search_path *search_path_of(struct file_finder *finder,
                                                const struct layout_file *file,
                                                const struct syntax_tree *tree) {
    struct arena *arena = &finder->arena;
    struct search_path *path = map_get(&finder->search_paths, str_from(file->path));
    if (path)
        return path;
    path = ARENA_NEW(arena, struct search_path);
    *path =
        search_path_read(arena, tree ? tree : tree_of(finder, arena, file->path).tree, file->path);
    map_put(&finder->search_paths, arena, str_from(file->path), path);
    const struct layout_file *conftest = NULL;
    for (int len = (int)(path_name(file->path) - file->path); len >= 0 && !conftest; len--) {
        if (!len || file->path[len - 1] == '/')
            conftest = layout_file_at(finder->layout,
                                      arena_format(arena, "%.*sconftest.py", len, file->path));
        conftest = conftest == file ? NULL : conftest;
    }
    if (conftest) {
        const struct search_path *outer = search_path_of(finder, conftest, NULL);
        VEC_EACH (const char *, folder, outer->before)
            VEC_PUSH(arena, path->before, *folder);
        VEC_EACH (const char *, folder, outer->after)
            VEC_PUSH(arena, path->after, *folder);
    }
    return path;
}

struct layout_answer finder_find(struct file_finder *finder, struct arena *scratch,
                                 const struct layout_file *importer, const struct syntax_tree *tree,
                                 struct str name) {
    const struct layout *layout = finder->layout;
    struct layout_answer usual = layout_find(layout, scratch, importer, name);
    bool is_cached = map_get(layout->cached, name);
    if (!importer || (is_cached && (importer->is_checked || !usual.file)))
        return usual;
    const struct search_path *path = search_path_of(finder, importer, tree);
    struct layout_answer added = layout_find_in(layout, scratch, path->before, name);
    if (!added.module && !usual.module)
        added = layout_find_in(layout, scratch, path->after, name);
    return added.module ? added : usual;
}

/* A library never gets one of the project's files. */
static struct layout_answer in_project(struct file_finder *finder, struct arena *arena,
                                       const struct infer_source *importer, struct str name) {
    return importer->origin == ORIGIN_PROJECT
               ? finder_find(finder, arena, layout_file_at(finder->layout, importer->path),
                             importer->tree, name)
               : (struct layout_answer){0};
}

static bool find_source(void *context, struct arena *arena, const struct infer_source *importer,
                        const char *name, struct infer_source *found) {
    struct file_finder *finder = context;
    struct layout_answer answer = in_project(finder, arena, importer, str_from(name));
    const struct library_file *library = answer.file ? NULL : finder_locate(finder, str_from(name));
    if (answer.file)
        *found = finder_source(answer.file, NULL);
    else if (library && (library->path || !answer.module))
        *found = finder_library_source(library, NULL);
    else if (answer.module)
        *found = (struct infer_source){answer.module, .is_package = true};
    if (found->path) {
        struct held_tree held = tree_of(finder, arena, found->path);
        found->tree = held.tree;
        found->binder = held.binder;
    }
    return answer.module || library;
}

static const char *find_name(void *context, struct arena *arena,
                             const struct infer_source *importer, struct str name) {
    return in_project(context, arena, importer, name).module;
}

struct source_finder finder_for_inference(struct file_finder *finder) {
    return (struct source_finder){find_source, finder, find_name};
}
