#include "query/api/compare/comparison.h"

#include "semantic/symbols/exports.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "sql.h"

bool side_hides(const struct side *side, const struct symbol *definition) {
    if (!api_owns(&side->api, definition->module))
        return false;
    for (; definition; definition = symbol_owner(side->index, definition)) {
        if (map_get(&side->api.preferred, symbol_key(definition)))
            return false;
        if (!symbol_is_member(definition) || !member_is_public(side->index, definition))
            break;
    }
    return true;
}

/* Names and types hold no NUL, but may hold any other separator. */
static struct str key_of(struct arena *arena, const char *const *parts, size_t count) {
    struct buf key = {0};
    for (size_t i = 0; i < count; i++) {
        buf_add_cstr(&key, parts[i]);
        buf_add_char(&key, '\0');
    }
    struct str kept = {arena_cstr(arena, buf_str(&key)), key.len};
    buf_release(&key);
    return kept;
}

static struct cause *cause_under(struct comparison *comparison, struct str key,
                                 struct cause cause) {
    struct cause *kept = map_get(&comparison->causes, key);
    if (!kept) {
        kept = ARENA_NEW(comparison->arena, struct cause);
        *kept = cause;
        kept->number = comparison->causes.count + 1;
        map_put(&comparison->causes, comparison->arena, key, kept);
    }
    return kept;
}

struct cause *comparison_cause(struct comparison *comparison, struct cause cause) {
    const char *const parts[] = {cause.name, cause.detail, cause.older, cause.newer};
    return cause_under(comparison, key_of(comparison->arena, parts, COUNT_OF(parts)), cause);
}

/* A member of a private class changes in the same way for each public class that inherits it. */
static struct cause *inherited_cause(struct comparison *comparison, const struct pair *pair,
                                     const struct change *change) {
    const struct side *side = pair->older ? &comparison->older : &comparison->newer;
    const struct symbol *member = pair->older ? pair->older : pair->newer;
    const struct symbol *definer = pair->class && member ? symbol_owner(side->index, member) : NULL;
    if (!definer || definer->kind != KIND_CLASS || !side_hides(side, definer))
        return NULL;
    const char *const parts[] = {member->fullname, change->parameter.label, change->detail,
                                 change->older, change->newer};
    return cause_under(comparison, key_of(comparison->arena, parts, COUNT_OF(parts)),
                       (struct cause){member->fullname});
}

void comparison_add(struct comparison *comparison, const struct pair *pair, struct change change) {
    const struct symbol *either = pair->older ? pair->older : pair->newer;
    change.name = pair->path;
    if (!change.definition && either)
        change.definition = either->fullname;
    change.older_symbol = pair->older;
    change.newer_symbol = pair->newer;
    change.owner = pair->class ? pair->class->older : NULL;
    change.is_of_constructor = pair->is_constructor;
    change.binds_subclasses &= !pair->is_constructor || change.touch == TOUCHES_NOTHING;
    if (pair->is_guessed)
        change.breaks = verdict_least(change.breaks, VERDICT_UNDECIDED);
    if (change.breaks == VERDICT_NO)
        change.touch = TOUCHES_NOTHING;
    if (pair->is_implemented && change.binds_subclasses)
        change.breaks = verdict_most(change.breaks, VERDICT_UNDECIDED);
    if (!change.cause)
        change.cause = pair->cause ? pair->cause : inherited_cause(comparison, pair, &change);
    change.number = comparison->changes.count;
    VEC_PUSH(comparison->arena, comparison->changes, change);
}

bool comparison_is_first(struct comparison *comparison, const struct pair *pair) {
    if (normal_form_recall(&comparison->compared, pair->older, pair->newer))
        return false;
    normal_form_remember(&comparison->compared, comparison->arena, pair->older, pair->newer,
                         comparison);
    return true;
}

bool comparison_has_sources(const struct comparison *comparison, const struct symbol *older,
                            const struct symbol *newer) {
    return written_matches_cache(comparison->older.index, older->module) &&
           written_matches_cache(comparison->newer.index, newer->module);
}

bool comparison_has_details(const struct comparison *comparison) {
    return comparison->older.index->format > 1 && comparison->newer.index->format > 1;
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
            (earlier && !symbol_equal(earlier, class)) ||
            api_owns(&comparison->newer.api, other->module) !=
                api_owns(&comparison->older.api, class->module))
            continue;
        if (moved)
            return NULL;
        moved = other;
    }
    return moved;
}

static const struct symbol *find_successor(struct comparison *comparison,
                                           const struct symbol *class) {
    struct index *newer = comparison->newer.index;
    const struct api_name *listed = map_get(&comparison->older.api.preferred, symbol_key(class));
    if (api_owns(&comparison->older.api, class->module)) {
        const char *path =
            listed ? listed->path : export_import_path(comparison->older.index, class);
        const struct symbol *found = resolve(newer, path).definition;
        if (found && found->kind == KIND_CLASS)
            return found;
    }
    const struct symbol *found =
        resolve_links_and_aliases(newer, resolve_type_name(newer, class->fullname));
    return found ? found : find_moved(comparison, class);
}

const struct symbol *comparison_successor(struct comparison *comparison,
                                          const struct symbol *class) {
    const struct symbol **successor = map_get(&comparison->successors, symbol_key(class));
    if (!successor) {
        successor = ARENA_NEW(comparison->arena, const struct symbol *);
        *successor = find_successor(comparison, class);
        map_put(&comparison->successors, comparison->arena, symbol_key(class), (void *)successor);
        if (*successor)
            map_put(&comparison->predecessors, comparison->arena, str_from((*successor)->fullname),
                    (void *)class);
    }
    return *successor;
}

static const char *rename_class(void *context, const struct symbol *class) {
    const struct symbol *successor = comparison_successor(context, class);
    return (successor ? successor : class)->fullname;
}

void comparison_init(struct comparison *comparison, struct index *older, struct index *newer,
                     const char *package, bool has_private) {
    *comparison = (struct comparison){
        {older,
         api_collect(older, package, has_private),
         {older, &comparison->newer.type_context, rename_class, comparison, newer}},
        {newer, api_collect(newer, package, has_private), {newer, .other = older}},
        &newer->arena};
    comparison->is_of_library =
        comparison->newer.api.origin != ORIGIN_PROJECT &&
        db_number(newer->db, sql_has_project_module, VALUES(index_version(newer)));
}
