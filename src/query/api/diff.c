#include "query/api/diff.h"

#include "python/names.h"
#include "query/api/compare/class.h"
#include "query/api/compare/definition.h"
#include "query/api/compare/run_time.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "sql.h"

static bool is_module(const struct symbol *definition) {
    return definition && definition->kind == KIND_MODULE;
}

static const char *parent_of(struct comparison *comparison, const char *path) {
    return arena_cstr(comparison->arena, name_parent(str_from(path)));
}

/* The outermost module that only one side has, and that a name is or is in. */
static struct cause *lone_module(struct comparison *comparison, const struct api_name *name,
                                 enum change_kind kind) {
    bool is_added = kind == CHANGE_ADDED;
    struct index *with = is_added ? comparison->newer.index : comparison->older.index;
    struct index *without = is_added ? comparison->older.index : comparison->newer.index;
    const char *path = is_module(name->definition) ? name->path : parent_of(comparison, name->path);
    struct cause cause = {NULL, is_added ? "module added" : "module removed"};
    for (; path && index_module(with, str_from(path)) && !index_module(without, str_from(path));
         path = parent_of(comparison, path))
        cause.name = path;
    return cause.name ? comparison_cause(comparison, cause) : NULL;
}

static bool is_unlisted_type_variable(struct index *index, const struct api_name *name) {
    const struct module *module = index_module(index, name_parent(str_from(name->path)));
    return name->definition && name->definition->kind == KIND_TYPEVAR &&
           !(module && symbol_entry(index, module->symbol, STR("__all__")));
}

/* Of a library that a project uses, mypy reads only what is imported. */
static bool may_be_unread(const struct comparison *comparison, const char *module) {
    struct index *index = comparison->newer.index;
    return comparison->is_of_library &&
           !db_number(index->db, sql_is_imported_in_vain,
                      VALUES(value_cstr(module), index_version(index)));
}

static void add_removed(struct comparison *comparison, const struct api_name *name) {
    struct index *newer = comparison->newer.index;
    struct pair pair = {name->path, name->definition,
                        .cause = lone_module(comparison, name, CHANGE_REMOVED)};
    struct change change = definition_presence(comparison, &pair, CHANGE_REMOVED);
    change.definition = name->fullname;
    change.touch = TOUCHES_PATH;
    change.breaks = VERDICT_YES;
    const char *remark = NULL;
    const struct module *module = index_module(newer, name_parent(str_from(name->path)));
    if (resolve(newer, name->path).status != RESOLVE_NOT_FOUND)
        remark = " from the exports";
    else if (!pair.cause && module)
        run_time_soften_removal(comparison, module->symbol, name_last_part(name->path), &change);
    if (pair.cause && may_be_unread(comparison, pair.cause->name)) {
        pair.cause = comparison_cause(
            comparison, (struct cause){pair.cause->name, "module removed, or no longer imported"});
        remark = ", or no longer imported";
        change.breaks = VERDICT_UNDECIDED;
    }
    if (is_unlisted_type_variable(comparison->older.index, name))
        change.breaks = VERDICT_UNDECIDED;
    if (remark)
        change.detail = arena_format(comparison->arena, "%s%s", change.detail, remark);
    comparison_add(comparison, &pair, change);
}

static void compare_modules(struct comparison *comparison, const char *path) {
    const struct module *older = index_module(comparison->older.index, str_from(path));
    const struct module *newer = index_module(comparison->newer.index, str_from(path));
    if (older && newer)
        run_time_compare_owners(comparison, &(struct pair){path, older->symbol, newer->symbol});
}

/* Returns false if the pair is the package's own to compare. */
static bool compare_foreign(struct comparison *comparison, const struct pair *pair) {
    if (api_owns(&comparison->older.api, pair->older->module) || is_module(pair->older))
        return false;
    if (comparison_successor(comparison, pair->older) == pair->newer)
        return true;
    if (pair->older->kind != KIND_CLASS || pair->newer->kind != KIND_CLASS)
        return false;
    comparison_add(comparison, pair,
                   (struct change){"now another class", pair->older->fullname,
                                   pair->newer->fullname, VERDICT_UNDECIDED, TOUCHES_PATH});
    return true;
}

static void compare_name(struct comparison *comparison, const struct api_name *older) {
    const struct api_name *newer =
        api_find(&comparison->newer.api, older->path, &comparison->older.api);
    if (!newer || (newer->is_served && !older->is_served)) {
        add_removed(comparison, older);
        return;
    }
    struct pair pair = {older->path,
                        resolve_links_and_aliases(comparison->older.index, older->definition),
                        resolve_links_and_aliases(comparison->newer.index, newer->definition)};
    run_time_compare_name(comparison, &pair);
    if (is_module(pair.older))
        compare_modules(comparison, older->path);
    if (pair.older && pair.newer && comparison_is_first(comparison, &pair) &&
        !compare_foreign(comparison, &pair))
        definition_compare(comparison, &pair);
}

static bool is_main_path(const struct api *api, const struct api_name *name) {
    return name->definition && name->definition->kind != KIND_ALIAS &&
           map_get(&api->preferred, symbol_key(name->definition)) == name;
}

static void compare_names(struct comparison *comparison) {
    const struct api *older = &comparison->older.api;
    const struct api *newer = &comparison->newer.api;
    compare_modules(comparison, older->package);
    /* A definition is compared once, so its main path must come before its others. */
    VEC_EACH (const struct api_name, name, older->names)
        if (is_main_path(older, name))
            compare_name(comparison, name);
    VEC_EACH (const struct api_name, name, older->names)
        if (!is_main_path(older, name))
            compare_name(comparison, name);
    VEC_EACH (const struct api_name, name, newer->names) {
        if (api_find(older, name->path, newer))
            continue;
        struct pair pair = {name->path, NULL, name->definition,
                            .cause = lone_module(comparison, name, CHANGE_ADDED)};
        struct change change = definition_presence(comparison, &pair, CHANGE_ADDED);
        change.definition = name->fullname;
        comparison_add(comparison, &pair, change);
    }
}

/* Their members may lead to more of them. */
static void compare_private_classes(struct comparison *comparison) {
    for (size_t i = 0; i < comparison->private_classes.count; i++) {
        struct pair pair = comparison->private_classes.items[i];
        if (comparison_is_first(comparison, &pair))
            class_compare(comparison, &pair);
    }
}

/* By all that a reader sees. */
static int compare_contents(const struct change *a, const struct change *b) {
    const char *const texts[][2] = {{a->name, b->name},
                                    {a->parameter.label, b->parameter.label},
                                    {a->detail, b->detail},
                                    {a->older, b->older},
                                    {a->newer, b->newer}};
    int order = 0;
    for (size_t i = 0; i < COUNT_OF(texts) && !order; i++)
        order = cstr_compare(texts[i][0], texts[i][1]);
    return order;
}

static int order_by_contents(const void *first, const void *second) {
    const struct change *a = first;
    const struct change *b = second;
    int order = compare_contents(a, b);
    if (!order)
        order = COMPARE(b->breaks, a->breaks);
    return order ? order : COMPARE(a->number, b->number);
}

/* Overloads often change in the same way. */
static void drop_repeats(struct changes *changes) {
    VEC_SORT(*changes, order_by_contents);
    size_t kept = 0;
    VEC_EACH (const struct change, change, *changes)
        if (!kept || compare_contents(&changes->items[kept - 1], change))
            changes->items[kept++] = *change;
    changes->count = kept;
}

/* A cause is worth naming if it stands for several changes, or tells what a change does not. */
static void drop_idle_causes(struct changes changes) {
    VEC_EACH (struct change, change, changes)
        if (change->cause)
            change->cause->count++;
    VEC_EACH (struct change, change, changes)
        if (change->cause && change->cause->count == 1 &&
            !(change->is_of_type && change->cause->detail &&
              (cstr_equal(change->older, change->newer) ||
               cstr_equal(change->name, change->cause->name))))
            change->cause = NULL;
}

static int order_for_reading(const void *first, const void *second) {
    const struct change *a = first;
    const struct change *b = second;
    int order = COMPARE(b->breaks, a->breaks);
    if (!order)
        order = strcmp(a->cause ? a->cause->name : a->name, b->cause ? b->cause->name : b->name);
    if (!order)
        order = COMPARE(a->cause ? a->cause->number : 0, b->cause ? b->cause->number : 0);
    if (!order)
        order = strcmp(a->name, b->name);
    return order ? order : COMPARE(a->number, b->number);
}

static struct changes compare(struct index *older, struct index *newer, const char *package,
                              bool has_private) {
    struct comparison comparison;
    comparison_init(&comparison, older, newer, package, has_private);
    compare_names(&comparison);
    compare_private_classes(&comparison);
    drop_repeats(&comparison.changes);
    drop_idle_causes(comparison.changes);
    VEC_SORT(comparison.changes, order_for_reading);
    return comparison.changes;
}

struct changes diff_package(struct index *older, struct index *newer, const char *package) {
    return compare(older, newer, package, false);
}

void diff_add_private(struct changes *changes, struct index *older, struct index *newer,
                      const char *package) {
    struct map reported = {0};
    VEC_EACH (const struct change, change, *changes)
        if (change->older_symbol)
            map_add(&reported, &newer->arena, symbol_key(change->older_symbol));
    struct changes all = compare(older, newer, package, true);
    VEC_EACH (struct change, change, all) {
        /* A private definition that is gone may just have moved, behind the same public name. */
        if (!change->older_symbol || map_get(&reported, symbol_key(change->older_symbol)) ||
            (change->touch == TOUCHES_PATH && !change->owner))
            continue;
        change->is_private = true;
        VEC_PUSH(&newer->arena, *changes, *change);
    }
}

struct cstr_vec diff_unread_modules(struct index *side, struct index *other, const char *package) {
    struct cstr_vec names = {0};
    struct modules modules = index_modules(side, package);
    VEC_EACH (struct module *, module, modules)
        if ((*module)->is_checked && !written_matches_cache(side, *module) &&
            index_module(other, str_from((*module)->name)))
            VEC_PUSH(&side->arena, names, (*module)->name);
    return names;
}
