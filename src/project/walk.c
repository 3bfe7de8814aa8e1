#include "project/walk.h"

#include "base/file.h"
#include "base/path.h"
#include "cache/location.h"
#include "store/index_file.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

struct walker {
    struct arena *arena;
    const struct walk_rules *rules;
    struct walk walk;
};

bool walk_is_python(const char *path) {
    return cstr_ends_with(path, ".py") || cstr_ends_with(path, ".pyi");
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && !cstr_equal(name, *names))
        names++;
    return *names;
}

static bool is_withheld(const char *path, const struct walk_rules *rules) {
    VEC_EACH (const char *, pattern, rules->excludes)
        if (cstr_equal(*pattern, path) || fnmatch(*pattern, path, 0) == 0)
            return true;
    return map_get(&rules->ignored.paths, str_from(path));
}

static bool is_foreign_folder(const char *path, const struct walk_rules *rules) {
    static const char *const anywhere[] = {
        "node_modules", "__pycache__", "site-packages", ".git", INDEX_FOLDER, CACHE_FOLDER, NULL};
    static const char *const at_root[] = {"build", "dist", NULL};
    const char *name = path_name(path);
    return is_one_of(name, anywhere) ||
           (!rules->ignored.is_known && (name[0] == '.' || is_one_of(path, at_root)));
}

static bool has_folder_that(bool (*test)(const char *, const struct walk_rules *), const char *path,
                            const struct walk_rules *rules) {
    struct buf folder = {0};
    bool has_one = false;
    for (const char *at = path; *at && !has_one; buf_add_char(&folder, *at++))
        has_one = *at == '/' && test(buf_cstr(&folder), rules);
    buf_release(&folder);
    return has_one;
}

bool walk_is_withheld(const char *path, const struct walk_rules *rules) {
    return is_withheld(path, rules) || has_folder_that(is_withheld, path, rules);
}

bool walk_is_in_foreign_folder(const char *path) {
    return has_folder_that(is_foreign_folder, path, &(struct walk_rules){0});
}

struct walk_rules walk_rules_for(struct arena *arena, const char *root, struct cstr_vec excludes) {
    return (struct walk_rules){excludes, ignored_read(arena, root)};
}

/* A repository or an environment of its own. */
static bool is_self_contained(struct folder_items items) {
    static const char *const marks[] = {".git", ".hg", "pyvenv.cfg", "conda-meta", NULL};
    VEC_EACH (const struct folder_item, item, items)
        if (is_one_of(item->name, marks))
            return true;
    return false;
}

static uint64_t take_stamp(struct walk *walk, const struct stat *status) {
    walk->is_settled &= file_is_settled(status);
    return file_stamp(status);
}

static uint64_t stamp_at(struct walk *walk, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? take_stamp(walk, &status) : 0;
}

void walk_add_rule_file(struct walk *walk, struct arena *arena, const char *path) {
    uint64_t stamp = stamp_at(walk, path_join(arena, walk->root, path));
    VEC_PUSH(arena, walk->rule_files, (struct walked){arena_strdup(arena, path), stamp});
}

static void add_file(struct walker *walker, int folder, const char *path) {
    struct walked file = {arena_strdup(walker->arena, path)};
    struct stat status;
    if (fstatat(folder, path_name(path), &status, 0) == 0) {
        if (!S_ISREG(status.st_mode))
            return;
        file.stamp = file_stamp(&status);
        file.is_settled = file_is_settled(&status);
        file.size = status.st_size;
    } else if (errno == ENOENT ||
               errno == ELOOP) { /* a link to nothing, such as an editor's lock */
        return;
    } else {
        file.problem = arena_strdup(walker->arena, strerror(errno));
    }
    VEC_PUSH(walker->arena, walker->walk.files, file);
}

/* Lists folder `number`, and queues those in it. */
static void visit(struct walker *walker, struct arena *scratch, size_t number) {
    struct walked *folder = &walker->walk.folders.items[number];
    const char *prefix = number ? folder->path : "";
    const char *absolute = path_join(scratch, walker->walk.root, folder->path);
    folder->stamp = stamp_at(&walker->walk, absolute);
    struct folder_items items = {0};
    struct error error = {0};
    if (!folder_list(scratch, absolute, &items, &error))
        folder->problem = arena_strdup(walker->arena, error.message);
    if (number && is_self_contained(items))
        return;
    int opened = folder_open(absolute); /* Short paths take half the time. */
    VEC_EACH (const struct folder_item, item, items) {
        const char *path = path_join(scratch, prefix, item->name);
        if (cstr_equal(item->name, ".gitignore"))
            walk_add_rule_file(&walker->walk, walker->arena, path);
        if (is_withheld(path, walker->rules))
            continue;
        if (!item->is_folder && walk_is_python(path))
            add_file(walker, opened, path);
        else if (!item->is_folder)
            VEC_PUSH(walker->arena, walker->walk.other_files, arena_strdup(walker->arena, path));
        else if (!is_foreign_folder(path, walker->rules))
            VEC_PUSH(walker->arena, walker->walk.folders,
                     (struct walked){arena_strdup(walker->arena, path)});
    }
    if (opened >= 0)
        close(opened);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct walked *)a)->path, ((const struct walked *)b)->path);
}

struct walk walk_nothing(struct arena *arena, const char *root) {
    struct walk walk = {root, .is_settled = true};
    walk_add_rule_file(&walk, arena, SETTINGS_FILE);
    walk_add_rule_file(&walk, arena, PYPROJECT_FILE);
    VEC_PUSH(arena, walk.folders, (struct walked){".", stamp_at(&walk, root)});
    return walk;
}

struct walk walk_project(struct arena *arena, const char *root, const struct walk_rules *rules) {
    struct walker walker = {arena, rules, walk_nothing(arena, root)};
    VEC_EACH (const char *, path, rules->ignored.rule_files)
        walk_add_rule_file(&walker.walk, arena, *path);
    struct arena scratch = {0};
    for (size_t i = 0; i < walker.walk.folders.count; i++) {
        visit(&walker, &scratch, i);
        arena_reset(&scratch);
    }
    arena_release(&scratch);
    VEC_SORT(walker.walk.files, compare_paths);
    return walker.walk;
}

void walk_add_folder(struct walk *walk, struct arena *arena, const char *path) {
    struct stat status;
    if (stat(path_join(arena, walk->root, path), &status) != 0)
        return;
    walk->is_settled &= file_is_settled(&status);
    VEC_PUSH(arena, walk->folders, (struct walked){path, file_stamp(&status)});
}
