#include "api/diff.h"

#include "api/diff_definition.h"
#include "lookup/exports.h"
#include "lookup/resolve.h"
#include "model/names.h"
#include "project/absent.h"
#include "sql.h"

static const struct symbol *class_at(struct index *index, const char *path) {
    const struct symbol *found = resolve(index, path).definition;
    return found && found->kind == KIND_CLASS ? found : NULL;
}

/* A private class that moved can be known only by being the one newcomer with its qualname. */
static const struct symbol *find_moved(struct comparison *comparison, const struct symbol *class) {
    struct index *newer = comparison->newer.index;
    struct symbols namesakes = index_symbols(newer, sql_definitions_named,
                                             VALUES(value_cstr(class->name), index_version(newer)));
    const struct symbol *moved = NULL;
    VEC_EACH (const struct symbol *, item, namesakes) {
        const struct symbol *other = *item;
        const struct symbol *earlier = resolve_type_name(comparison->older.index, other->fullname);
        if (other->kind != KIND_CLASS || !cstr_equal(other->qualname, class->qualname) ||
            (earlier && !symbol_equal(earlier, class)))
            continue;
        if (moved)
            return NULL;
        moved = other;
    }
    return moved;
}

/* The fullname that an old class has in the new index, wherever it has moved. */
static const char *rename_class(void *context, const char *fullname) {
    struct comparison *comparison = context;
    const struct symbol *class = resolve_type_name(comparison->older.index, fullname);
    if (!class)
        return fullname;
    const struct symbol *found = NULL;
    if (api_owns(&comparison->older.api, class->module))
        found =
            class_at(comparison->newer.index, export_import_path(comparison->older.index, class));
    if (!found)
        found = resolve_links_and_aliases(comparison->newer.index,
                                          resolve_type_name(comparison->newer.index, fullname));
    if (!found)
        found = find_moved(comparison, class);
    return found ? found->fullname : fullname;
}

/* Whether a name is missing only because its module, or it as a module, has errors. */
static bool is_uncached(struct index *index, const struct api_name *name) {
    bool is_module = name->definition && name->definition->kind == KIND_MODULE;
    return index_lacks_module(
        index,
        is_module ? name->path : arena_cstr(&index->arena, name_parent(str_from(name->path))));
}

static void compare_name(struct comparison *comparison, const struct api_name *older) {
    struct arena *arena = &comparison->newer.index->arena;
    const struct api_name *newer =
        api_find(&comparison->newer.api, older->path, &comparison->older.api);
    if (!newer && is_uncached(comparison->newer.index, older)) {
        if (older->definition && older->definition->kind == KIND_MODULE)
            change_add(comparison, (struct change){older->path, CHANGE_CHANGED, NULL,
                                                   "not compared, because mypy did not cache it",
                                                   NULL, NULL, VERDICT_UNDECIDED});
        return;
    }
    if (!newer) {
        diff_presence(comparison, older->path, CHANGE_REMOVED, older->definition, VERDICT_YES);
        return;
    }
    struct pair pair = {older->path,
                        resolve_links_and_aliases(comparison->older.index, older->definition),
                        resolve_links_and_aliases(comparison->newer.index, newer->definition)};
    if (!pair.older || !pair.newer)
        return;
    bool is_another_librarys =
        !api_owns(&comparison->older.api, pair.older->module) &&
        cstr_equal(rename_class(comparison, pair.older->fullname), pair.newer->fullname);
    const char *key =
        arena_format(arena, "%lld %lld", (long long)pair.older->id, (long long)pair.newer->id);
    if (is_another_librarys || !map_add(&comparison->compared, arena, str_from(key)))
        return;
    if (pair.older->kind == KIND_CLASS && pair.newer->kind == KIND_CLASS &&
        !api_owns(&comparison->older.api, pair.older->module))
        change_add(comparison,
                   (struct change){older->path, CHANGE_CHANGED, NULL, "now another class",
                                   pair.older->fullname, pair.newer->fullname, VERDICT_UNDECIDED});
    else
        diff_definition(comparison, &pair);
}

static int compare_changes(const void *first, const void *second) {
    const struct change *a = first;
    const struct change *b = second;
    int order = (int)b->breaks - (int)a->breaks;
    if (!order)
        order = strcmp(a->name, b->name);
    return order ? order : COMPARE(a->number, b->number);
}

static bool is_same_change(const struct change *a, const struct change *b) {
    return cstr_equal(a->parameter, b->parameter) && cstr_equal(a->detail, b->detail) &&
           cstr_equal(a->older, b->older) && cstr_equal(a->newer, b->newer);
}

/* Overloads often change in the same way. */
static void drop_repeats(struct changes *changes) {
    size_t kept = 0;
    VEC_EACH (const struct change, change, *changes) {
        bool is_repeat = false;
        for (size_t i = kept; i-- > 0 && !is_repeat && changes->items[i].name == change->name;)
            is_repeat = is_same_change(&changes->items[i], change);
        if (!is_repeat)
            changes->items[kept++] = *change;
    }
    changes->count = kept;
}

static bool is_main_path(const struct api *api, const struct api_name *name) {
    return name->definition && name->definition->kind != KIND_ALIAS &&
           map_get(&api->preferred, symbol_key(name->definition)) == name;
}

struct changes diff_package(struct index *older, struct index *newer, const char *package) {
    struct comparison comparison = {
        {older, api_collect(older, package), {older, rename_class, &comparison}},
        {newer, api_collect(newer, package), {newer}}};
    /* A definition is compared once, so its main path must come before its others. */
    VEC_EACH (const struct api_name, name, comparison.older.api.names)
        if (is_main_path(&comparison.older.api, name))
            compare_name(&comparison, name);
    VEC_EACH (const struct api_name, name, comparison.older.api.names)
        if (!is_main_path(&comparison.older.api, name))
            compare_name(&comparison, name);
    VEC_EACH (const struct api_name, name, comparison.newer.api.names)
        if (!api_find(&comparison.older.api, name->path, &comparison.newer.api))
            diff_presence(&comparison, name->path, CHANGE_ADDED, name->definition, VERDICT_NO);
    VEC_SORT(comparison.changes, compare_changes);
    drop_repeats(&comparison.changes);
    return comparison.changes;
}
