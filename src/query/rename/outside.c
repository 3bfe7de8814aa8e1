/* The files that are not the project's Python: settings that name a definition, templates that may,
 * and the files of a module that moves. */
#include "query/rename/renamer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/veil.h"
#include "python/names.h"
#include "semantic/frameworks/traits.h"
#include "semantic/symbols/resolve.h"

/* Edits `parent.old` or `parent:old` on one line, or a bare `old` that starts a dotted name. */
static bool edit_line(struct renamer *renamer, const struct outside_item *item, struct str parent) {
    struct rewrite *rewrite = renamer_rewrite(renamer, item->path);
    struct buf content = {0};
    if (!rewrite->before.data &&
        file_read(path_join(renamer->arena, files_root(renamer->index), item->path), TEXT_LARGEST,
                  &content, renamer->error))
        rewrite->before = (struct str){arena_cstr(renamer->arena, buf_str(&content)), content.len};
    buf_release(&content);
    struct text_lines lines = text_split(renamer->arena, rewrite->before);
    struct str line = text_line(&lines, (size_t)item->line);
    bool is_found = false;
    size_t end = 0;
    for (struct str name; line.data && (name = name_next_in(line, &end)).data;) {
        size_t column = end - name.len + (parent.data ? parent.len + 1 : 0);
        if (!cstr_equal(name_with_dots(renamer->arena, name), item->text))
            continue;
        struct edit edit = {lines.starts.items[item->line - 1] + (uint32_t)column, item->line,
                            (int)column, true};
        bool is_new = is_found = true;
        VEC_EACH (const struct edit, other, rewrite->edits)
            is_new &= other->offset != edit.offset;
        if (is_new)
            VEC_PUSH(renamer->arena, rewrite->edits, edit);
    }
    return is_found;
}

static void judge_name(struct renamer *renamer, const struct outside_item *item,
                       enum outside_list list) {
    struct str name = str_from(item->text);
    for (size_t at = 0; (at = name_find(name, renamer->old, at)) != SIZE_MAX; at++) {
        const struct symbol *meant =
            resolve(renamer->index,
                    arena_cstr(renamer->arena, str_slice(name, 0, at + renamer->old.len)))
                .definition;
        if (renamer_keeps(renamer, item->path, item->line) ||
            (meant && !renamer_has(renamer, meant->fullname)))
            continue;
        /* A file's name, a script or a notebook may have the same words for another purpose. */
        bool is_certain =
            meant && !cstr_ends_with(item->path, ".ipynb") &&
            resolve(renamer->index, item->text).definition &&
            (list == OUTSIDE_NAMES ? strchr(item->text, '.') != NULL : list != OUTSIDE_IMPORTS);
        if (!is_certain ||
            !edit_line(renamer, item, at ? str_slice(name, 0, at - 1) : (struct str){0}))
            renamer_doubt(renamer, DOUBT_PLACE, item->path, item->line,
                          "a name in this file may mean it");
    }
}

void rename_outside(struct renamer *renamer) {
    static const enum outside_list named[] = {OUTSIDE_ENTRY_POINTS, OUTSIDE_TEST_PLUGINS,
                                              OUTSIDE_NAMES, OUTSIDE_IMPORTS};
    const struct outside *outside = renamer->question->outside;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        VEC_EACH (const struct outside_item, item, outside->of[named[i]])
            judge_name(renamer, item, named[i]);
    const char *veiled = veil(renamer->arena, renamer->old);
    VEC_EACH (const struct outside_item, word, outside->of[OUTSIDE_WORDS])
        if (cstr_equal(word->text, renamer->question->old) || cstr_equal(word->text, veiled))
            renamer_doubt(renamer, DOUBT_PLACE, word->path, word->line,
                          "a template, a notebook or a script spells it");
}

static void move_file(struct renamer *renamer, const char *path, const struct move *move) {
    const char *rest = path_below(move->from, path);
    if (rest)
        renamer_rewrite(renamer, path)->new_path =
            cstr_equal(rest, ".") ? move->to : path_join(renamer->arena, move->to, rest);
}

static const char *beside(struct arena *arena, const char *path, const char *name,
                          const char *ending) {
    return arena_format(arena, "%.*s%s%s", (int)(path_name(path) - path), path, name, ending);
}

static void add_move(struct renamer *renamer, const char *from, const char *ending) {
    struct arena *arena = renamer->arena;
    struct move move = {from, beside(arena, from, renamer->question->new, ending)};
    if (!file_exists(path_join(arena, files_root(renamer->index), from)))
        return;
    VEC_PUSH(arena, renamer->plan->moves, move);
    struct source_files files = files_of_project(renamer->index);
    VEC_EACH (const struct source_file *, file, files)
        move_file(renamer, (*file)->path, &move);
    VEC_EACH (const char *, path, renamer->question->outside->files)
        move_file(renamer, *path, &move);
}

void rename_moves(struct renamer *renamer) {
    static const char *const endings[] = {"", ".py", ".pyi"};
    struct arena *arena = renamer->arena;
    const struct symbol *module = renamer->question->definition;
    const char *old = renamer->question->old, *new = renamer->question->new;
    const char *path = files_of_module(renamer->index, module->module)->path;
    path = module->module->is_package ? path_parent(arena, path) : path;
    if (strcspn(path_name(path), ".") != renamer->old.len ||
        !cstr_starts_with(path_name(path), old)) {
        renamer_doubt_at(renamer, DOUBT_FATAL, module,
                         "its name is not that of a file or a folder in the project");
        return;
    }
    struct str parent = name_parent(str_from(module->fullname));
    const char *fullname = parent.data ? name_join(arena, parent, renamer->new).data : new;
    bool is_taken = resolve(renamer->index, fullname).definition ||
                    trait_matches(TRAIT_STANDARD_MODULE, fullname);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        is_taken |= file_exists(
            path_join(arena, files_root(renamer->index), beside(arena, path, new, endings[i])));
        if ((i == 0) == module->module->is_package)
            add_move(renamer, beside(arena, path, old, endings[i]), endings[i]);
    }
    if (is_taken)
        renamer_doubt_at(renamer, DOUBT_FATAL, module,
                         arena_format(arena, "the name %s is taken", fullname));
}
