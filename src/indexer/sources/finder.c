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

static bool find_source(void *context, struct arena *arena, const struct infer_source *importer,
                        const char *name, struct infer_source *found) {
    struct file_finder *finder = context;
    const struct layout_file *from = layout_file_at(finder->layout, importer->path);
    struct layout_answer answer = layout_find(finder->layout, arena, from, str_from(name));
    if (answer.file)
        *found = finder_source(answer.file, tree_of(finder, answer.file->path));
    else if (answer.module)
        *found = (struct infer_source){answer.module, .is_package = true};
    return answer.module;
}

struct source_finder finder_for_inference(struct file_finder *finder) {
    return (struct source_finder){find_source, finder};
}
