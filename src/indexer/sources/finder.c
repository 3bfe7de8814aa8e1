#include "indexer/sources/finder.h"

#include "base/path.h"
#include "python/text.h"

/* A file that cannot be read is empty. */
static const struct syntax_tree *tree_of(struct file_finder *finder, const char *path) {
    struct arena *arena = &finder->arena;
    struct syntax_tree *tree = map_get(&finder->trees, str_from(path));
    if (tree)
        return tree;
    struct str text = STR("");
    text_read(arena, path_join(arena, finder->root, path), &text, &(struct error){0});
    tree = ARENA_NEW(arena, struct syntax_tree);
    *tree = parse_module(arena, text);
    map_put(&finder->trees, arena, str_from(path), tree);
    return tree;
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
        known = libraries_locate(finder->libraries, &finder->arena, module);
        known = known ? known : finder;
        map_put(&finder->located, &finder->arena, str_from(arena_cstr(&finder->arena, module)),
                (void *)known);
    }
    return known == finder ? NULL : known;
}

/* A library never gets one of the project's files. */
static struct layout_answer in_project(const struct file_finder *finder, struct arena *arena,
                                       const struct infer_source *importer, struct str name) {
    return importer->origin == ORIGIN_PROJECT
               ? layout_find(finder->layout, arena, layout_file_at(finder->layout, importer->path),
                             name)
               : (struct layout_answer){0};
}

static bool find_source(void *context, struct arena *arena, const struct infer_source *importer,
                        const char *name, struct infer_source *found) {
    struct file_finder *finder = context;
    struct layout_answer answer = in_project(finder, arena, importer, str_from(name));
    const struct library_file *library = answer.file ? NULL : finder_locate(finder, str_from(name));
    if (answer.file)
        *found = finder_source(answer.file, tree_of(finder, answer.file->path));
    else if (library && (library->path || !answer.module))
        *found =
            finder_library_source(library, library->path ? tree_of(finder, library->path) : NULL);
    else if (answer.module)
        *found = (struct infer_source){answer.module, .is_package = true};
    return answer.module || library;
}

static const char *find_name(void *context, struct arena *arena,
                             const struct infer_source *importer, struct str name) {
    return in_project(context, arena, importer, name).module;
}

struct source_finder finder_for_inference(struct file_finder *finder) {
    return (struct source_finder){find_source, finder, find_name};
}
