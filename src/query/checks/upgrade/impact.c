#include "query/checks/upgrade/impact.h"

#include "python/names.h"
#include "query/api/api.h"
#include "query/checks/upgrade/arguments.h"
#include "query/checks/upgrade/instances.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"

static void file_under(struct impact *impact, struct map *map, const char *key,
                       struct change *change) {
    struct change_list *list = map_get(map, str_from(key));
    if (!list)
        map_put(map, impact->arena, str_from(key),
                list = ARENA_NEW(impact->arena, struct change_list));
    VEC_PUSH(impact->arena, *list, change);
}

static struct change *add_change(struct impact *impact, struct change change) {
    struct change *kept = ARENA_NEW(impact->arena, struct change);
    *kept = change;
    kept->cause = NULL; /* which would count changes that are left out */
    kept->number = impact->changes.count;
    VEC_PUSH(impact->arena, impact->changes, kept);
    return kept;
}

static bool is_deprecation(const struct change *change) {
    return change->older_symbol && change->newer_symbol && change->breaks == VERDICT_NO &&
           !change->binds_subclasses &&
           change->newer_symbol->flags & ~change->older_symbol->flags & BINDING_DEPRECATED;
}

void touch_begin(struct impact *impact, const struct used_question *question) {
    *impact = (struct impact){question, &question->newer->arena};
    impact->type_context = (struct type_context){question->newer};
    impact->subclasses = (struct subclasses){question->older, impact->arena};
    VEC_EACH (const struct change, item, question->changes) {
        struct change *change = add_change(impact, *item);
        const struct symbol *symbol = change->older_symbol;
        if (is_deprecation(change)) /* It breaks nothing yet, but is worth knowing of. */
            change->touch = TOUCHES_ANY_USE;
        if (change->binds_subclasses)
            subclasses_watch(&impact->subclasses, change);
        const struct symbol *class = instances_class(question->older, change);
        if (class)
            file_under(impact, &impact->by_class, class->fullname, change);
        if (change->touch == TOUCHES_NOTHING || (!symbol && !change->is_of_constructor))
            continue;
        file_under(impact, &impact->by_target,
                   symbol ? symbol->fullname : "builtins.object.__init__", change);
        if (symbol && change->owner && !change->is_of_constructor)
            file_under(impact, &impact->by_member_name, symbol->name, change);
    }
}

/* A function that is handed on may be called in any way. */
static enum verdict touches_as_callee(const struct use_site *site, const struct change *change) {
    const struct occurrence *use = site->use;
    if (use->role != USE_CALL && use->role != USE_CONSTRUCTION)
        return use->role == USE_READ && use->target ? VERDICT_UNDECIDED : VERDICT_NO;
    struct arguments arguments =
        arguments_of(site->scratch, &site->file->inference, use, change->older_symbol);
    return arguments_are_touched(&arguments, &site->impact->type_context, change);
}

static bool is_unbound_at_run_time(struct index *index, const char *path) {
    const struct symbol *entry = api_entry(index, path);
    return entry && written_place(index, entry).flags & (PLACE_FOR_TYPING | PLACE_DELETED) &&
           !written_binds_at_run_time(index, entry->module->symbol, entry->name);
}

static bool is_for_typing(const struct use_site *site) {
    VEC_EACH (const struct written_import, import, site->file->imports)
        if (str_equal(import->name, site->use->name))
            return import->reach.timing == IMPORT_TYPING;
    return site->use->role == USE_TYPE;
}

static bool is_gone(const struct use_site *site, const char *path) {
    const struct used_question *question = site->impact->question;
    return resolve(question->newer, path).status == RESOLVE_NOT_FOUND ||
           (is_unbound_at_run_time(question->newer, path) &&
            !is_unbound_at_run_time(question->older, path) && !is_for_typing(site));
}

static enum verdict touches_by_path(const struct use_site *site, const struct change *change) {
    if (change->owner || change->older_symbol->kind == KIND_MODULE)
        return VERDICT_YES;
    const char *path = site_written_path(site);
    if (!path)
        return is_gone(site, site->use->target) ? VERDICT_YES : VERDICT_UNDECIDED;
    return cstr_equal(path, change->name) || is_gone(site, path) ? VERDICT_YES : VERDICT_NO;
}

static enum verdict touches(const struct use_site *site, const struct change *change) {
    const struct occurrence *use = site->use;
    /* A keyword has its call, unless it sets a field. */
    if (use->role == USE_DEFINITION ||
        (use->role == USE_KEYWORD &&
         (!change->older_symbol || change->older_symbol->kind != KIND_ATTRIBUTE)))
        return VERDICT_NO;
    if (change->touch >= TOUCHES_HASHING) /* Its values may be anywhere in what is annotated. */
        return use->role == USE_TYPE ? VERDICT_UNDECIDED : VERDICT_NO;
    switch (change->touch) {
    case TOUCHES_PATH:
        return touches_by_path(site, change);
    case TOUCHES_ANY_USE:
        return VERDICT_YES;
    case TOUCHES_WRITES:
        return use->role == USE_WRITE ? VERDICT_YES : VERDICT_NO;
    case TOUCHES_CLASS_READS:
        return use->flags & OCCURRENCE_IS_EXACT ? VERDICT_YES : VERDICT_NO;
    default:
        return touches_as_callee(site, change);
    }
}

/* A member may change for only some of the classes that inherit it, and one that changes for all
 * is reported under just one of them. */
static bool is_for_receiver(const struct use_site *site, struct change_list list,
                            const struct change *change) {
    const struct used_question *question = site->impact->question;
    const struct occurrence *use = site->use;
    struct str name = use->receiver ? str_from(use->receiver) : name_parent(str_from(use->target));
    const struct symbol *class = change->owner ? resolve_type_str(question->older, name) : NULL;
    if (!class)
        return change->older_symbol != NULL;
    if (!change->is_private && symbol_inherits(question->older, class, change->owner->fullname))
        return true;
    VEC_EACH (struct change *, other, list)
        if (*other != change && (*other)->owner &&
            symbol_inherits(question->older, class, (*other)->owner->fullname))
            return false;
    const struct symbol *now = resolve_type_str(question->newer, name);
    return now && change->older_symbol &&
           resolve_member(question->newer, now, change->older_symbol->name) == change->newer_symbol;
}

/* A diff is of public names, but what the project imports breaks it whether or not that is one. */
static void touch_private_path(const struct use_site *site) {
    struct impact *impact = site->impact;
    const char *path = site_written_path(site);
    if (!path || !name_is_within(path, impact->question->package) || !is_gone(site, path))
        return;
    struct change *change = map_get(&impact->private_paths, str_from(path));
    if (!change) {
        /* A cache has only the modules that mypy needed. */
        bool is_sure = index_module(impact->question->newer, name_parent(str_from(path)));
        change =
            add_change(impact, (struct change){
                                   "removed, and was not public",
                                   .breaks = is_sure ? VERDICT_YES : VERDICT_UNDECIDED,
                                   .kind = CHANGE_REMOVED,
                                   .name = arena_strdup(impact->arena, path),
                                   .definition = arena_strdup(impact->arena, site->use->target),
                               });
        map_put(&impact->private_paths, impact->arena, str_from(change->name), change);
    }
    site_add_place(site, change, VERDICT_YES);
}

void touch_known(const struct use_site *site) {
    const struct occurrence *use = site->use;
    const struct change_list *list = map_get(&site->impact->by_target, str_from(use->target));
    bool is_removed = false;
    for (size_t i = 0; list && i < list->count; i++) {
        struct change *change = list->items[i];
        is_removed |= change->kind == CHANGE_REMOVED && !change->parameter.label;
        if (is_for_receiver(site, *list, change))
            site_add_place(site, change, touches(site, change));
    }
    if (!is_removed &&
        (use->role == USE_IMPORT || (use->flags & OCCURRENCE_IS_ATTRIBUTE &&
                                     name_is_within(use->target, site->impact->question->package))))
        touch_private_path(site);
}

static void touch_unknown(const struct use_site *site) {
    const struct change_list *list = map_get(&site->impact->by_member_name, site->use->name);
    for (size_t i = 0; list && i < list->count; i++)
        if (touches(site, list->items[i]) != VERDICT_NO)
            site_add_place(site, list->items[i], VERDICT_UNDECIDED);
}

void touch_file(struct impact *impact, struct arena *scratch, const struct touched_file *file) {
    for (size_t i = 0; i < file->inference.occurrences.count; i++) {
        struct use_site site = site_at(impact, scratch, file, i);
        const struct occurrence *use = site.use;
        subclasses_notice(&impact->subclasses, file->path, use);
        if (use->target)
            touch_known(&site);
        else if (use->flags & OCCURRENCE_IS_ATTRIBUTE && file->imports_package)
            touch_unknown(&site);
    }
}

static int compare_places(const void *first, const void *second) {
    const struct change_place *a = first;
    const struct change_place *b = second;
    int order = strcmp(a->path, b->path);
    if (!order)
        order = COMPARE(a->line, b->line);
    return order ? order : COMPARE(b->is_certain, a->is_certain);
}

/* Leaves one place for each line, and tells whether any is certain. */
static bool tidy_places(struct change *change) {
    struct change_place *places = change->places.items;
    size_t kept = 0;
    bool has_certain = false;
    VEC_SORT(change->places, compare_places);
    VEC_EACH (const struct change_place, place, change->places) {
        has_certain |= place->is_certain;
        if (!kept || places[kept - 1].line != place->line ||
            !cstr_equal(places[kept - 1].path, place->path))
            places[kept++] = *place;
    }
    change->places.count = kept;
    return has_certain;
}

struct changes touch_end(struct impact *impact) {
    static const enum verdict order[] = {VERDICT_YES, VERDICT_UNDECIDED, VERDICT_NO};
    subclasses_touch(&impact->subclasses);
    VEC_EACH (struct change *, item, impact->changes) {
        struct change *change = *item;
        bool is_certain = tidy_places(change);
        /* What suits every caller has places only where an override may have to follow it. */
        if (change->breaks == VERDICT_YES ? !is_certain : change->binds_subclasses)
            change->breaks = VERDICT_UNDECIDED;
    }
    struct changes touched = {0};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        VEC_EACH (struct change *, change, impact->changes)
            if ((*change)->places.count && (*change)->breaks == order[i])
                VEC_PUSH(impact->arena, touched, **change);
    return touched;
}
