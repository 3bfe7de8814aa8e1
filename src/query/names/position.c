#include "query/names/position.h"

#include "base/file.h"
#include "base/hash.h"
#include "python/binder/outline.h"
#include "python/text.h"
#include "semantic/symbols/files.h"
#include "semantic/symbols/written.h"

/* A module's file as it is now. */
struct source_view {
    enum source_state state;
    bool is_described; /* the index has read a source for the module */
    bool lines_hold;
    struct str text;
    struct binder *binder;
};

static enum source_state stored_state(const struct source_file *file) {
    if (file->flags & FILE_CHANGED)
        return SOURCE_CHANGED;
    return file->flags & FILE_CURRENT || !(file->flags & FILE_CHECKED) ? SOURCE_CURRENT
                                                                       : SOURCE_UNKNOWN;
}

static bool is_as_read(const struct module *module, const struct source_file *file) {
    if (module->is_checked && !(file->flags & FILE_IN_PROJECT) && module->origin != ORIGIN_PROJECT)
        return source_check(module->source, module->source_facts) == SOURCE_CURRENT;
    struct buf content = {0};
    bool is_same = file_read(module->source, TEXT_LARGEST, &content, &(struct error){0}) &&
                   hash_str(0, buf_str(&content)) == file->digest;
    buf_release(&content);
    return is_same;
}

static struct source_view *view_of(struct index *index, struct module *module) {
    if (module->view)
        return module->view;
    struct source_view *view = module->view = ARENA_NEW(&index->arena, struct source_view);
    const struct source_file *file = files_of_module(index, module);
    view->is_described = file;
    if (file && is_as_read(module, file)) {
        view->state = stored_state(file);
        /* A file that could not be read has only the lines of the cache. */
        view->lines_hold = !(file->flags & FILE_UNREADABLE) || view->state == SOURCE_CURRENT;
        return view;
    }
    view->state = source_check_digest(module->source, module->source_facts);
    if (!module->is_checked && view->state != SOURCE_MISSING)
        view->state = SOURCE_CHANGED;
    view->lines_hold = !file && view->state == SOURCE_CURRENT;
    return view;
}

struct str module_text(struct index *index, struct module *module) {
    struct source_view *view = view_of(index, module);
    if (view->lines_hold && !view->text.data)
        text_read(&index->arena, module->source, &view->text, &(struct error){0});
    return view->text;
}

/* For a source that was not there when the index was built, and for an index of format 1. */
static int line_in_file(struct index *index, const struct symbol *symbol) {
    struct source_view *view = view_of(index, symbol->module);
    struct arena *arena = &index->arena;
    if (!module_text(index, symbol->module).data)
        return 0;
    if (!view->binder) {
        struct syntax_tree *tree = ARENA_NEW(arena, struct syntax_tree);
        *tree = parse_module(arena, view->text);
        view->binder = ARENA_NEW(arena, struct binder);
        *view->binder =
            (struct binder){arena, tree, index->folder.python_version, symbol->module->platform};
    }
    return (int)outline_find(arena, view->binder, symbol->qualname, symbol->kind, symbol->flags)
        .line;
}

static struct position file_position(const struct module *module, const struct source_view *view) {
    return (struct position){view->state == SOURCE_MISSING ? module->path : module->source,
                             view->state};
}

struct position symbol_position(struct index *index, const struct symbol *symbol) {
    const struct source_view *view = view_of(index, symbol->module);
    struct position position = file_position(symbol->module, view);
    if (view->lines_hold && symbol->kind != KIND_MODULE)
        position.line =
            view->is_described ? written_place(index, symbol).line : line_in_file(index, symbol);
    return position;
}

struct position module_position(struct index *index, struct module *module, int64_t line) {
    const struct source_view *view = view_of(index, module);
    struct position position = file_position(module, view);
    bool holds = view->lines_hold || view->state == SOURCE_MISSING ||
                 (view->state == SOURCE_UNKNOWN && !view->is_described);
    if (holds && line > 0 && line <= INT32_MAX)
        position.line = (int)line;
    return position;
}
