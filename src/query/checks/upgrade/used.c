#include "query/checks/upgrade/used.h"

#include "base/path.h"
#include "indexer/sources/finder.h"
#include "project/walk.h"
#include "python/names.h"
#include "python/text.h"
#include "query/checks/upgrade/implied.h"

struct reader {
    const struct used_question *question;
    struct arena *arena, scratch;
    struct map cached; /* the names of the old index's modules */
    struct map unseen;
    struct inferrer *inferrer;
    struct impact impact;
    struct used_answer answer;
};

/* A file goes by the name that mypy gave it then, wherever the old index was built. */
static struct layout_file *lay_out(struct reader *reader, const struct walk *walk) {
    struct index *older = reader->question->older;
    struct modules modules = index_modules(older, NULL);
    struct map by_path = {0};
    VEC_EACH (struct module *, item, modules) {
        const struct module *module = *item;
        map_add(&reader->cached, reader->arena, str_from(module->name));
        if (module->origin == ORIGIN_PROJECT)
            map_put(&by_path, reader->arena,
                    str_from(path_shorten(older->source_base, module->source)),
                    (void *)module->name);
    }
    struct layout_file *files = ARENA_ARRAY(reader->arena, struct layout_file, walk->files.count);
    for (size_t i = 0; i < walk->files.count; i++) {
        const char *path = walk->files.items[i].path;
        const char *folder = reader->question->folder,
                   *own = folder ? path_below(folder, path) : NULL;
        const char *module = map_get(&by_path, str_from(path));
        files[i] =
            (struct layout_file){path, module || !own ? module : map_get(&by_path, str_from(own))};
    }
    return files;
}

static void add_unread(struct reader *reader, const char *path, uint32_t line, const char *reason) {
    VEC_PUSH(reader->arena, reader->answer.unread,
             (struct unread){path, arena_strdup(reader->arena, reason), (int)line});
}

static bool notice_imports(struct reader *reader, struct written_imports imports) {
    bool imports_package = false;
    VEC_EACH (const struct written_import, import, imports) {
        const char *module = arena_cstr(&reader->scratch, import->module);
        imports_package |= name_shares_top(module, reader->question->package);
        if (!name_is_within(module, reader->question->package) ||
            map_get(&reader->cached, import->module) || map_get(&reader->unseen, import->module))
            continue;
        module = arena_strdup(reader->arena, module);
        map_add(&reader->unseen, reader->arena, str_from(module));
        VEC_PUSH(reader->arena, reader->answer.unseen, module);
    }
    return imports_package;
}

static void read_file(struct reader *reader, const struct layout_file *file) {
    struct arena *scratch = &reader->scratch;
    struct error problem = {0};
    struct str text;
    arena_reset(scratch);
    reader->answer.file_count++;
    if (!text_read(scratch, path_join(scratch, reader->question->root, file->path), &text,
                   &problem)) {
        add_unread(reader, file->path, 0, problem.message);
        return;
    }
    struct syntax_tree tree = parse_module(scratch, text);
    VEC_EACH (const struct lost_statement, lost, tree.lost)
        add_unread(reader, file->path, lost->node->line, lost->reason);
    struct infer_source source = finder_source(file, &tree);
    struct touched_file touched = {file->path, &tree,
                                   imports_read(scratch, &tree,
                                                (struct importer){source.module, source.is_package},
                                                reader->question->older->folder.python_version)};
    touched.imports_package = notice_imports(reader, touched.imports);
    source.keeps_types = true;
    touched.inference = infer_file(reader->inferrer, scratch, &source);
    touch_file(&reader->impact, scratch, &touched);
    implied_touch_file(&reader->impact, scratch, &touched);
}

struct used_answer used_find(const struct used_question *question) {
    struct reader reader = {question, &question->newer->arena};
    struct walk walk = walk_project(reader.arena, question->root, question->rules);
    VEC_EACH (const struct walked, folder, walk.folders)
        if (folder->problem)
            add_unread(&reader, folder->path, 0, folder->problem);
    struct layout_file *files = lay_out(&reader, &walk);
    struct layout layout =
        layout_make(reader.arena, files, walk.files.count, &reader.cached, &(struct map){0});

    struct trees trees;
    trees_init(&trees, 1);
    struct file_finder finder = {question->root, &layout, {&trees}};
    reader.inferrer = inferrer_open(question->older, finder_for_inference(&finder), NULL);
    touch_begin(&reader.impact, question);
    for (size_t i = 0; i < walk.files.count; i++)
        if (!name_is_within(files[i].module, question->package) &&
            (!question->folder || path_below(question->folder, files[i].path)))
            read_file(&reader, &files[i]);
    reader.answer.changes = touch_end(&reader.impact);

    inferrer_close(reader.inferrer);
    finder_release(&finder);
    trees_release(&trees);
    arena_release(&reader.scratch);
    return reader.answer;
}
