#include "index/uses.h"

#include "base/path.h"
#include "base/utf8.h"
#include "model/names.h"
#include "query/resolve.h"
#include "sql.h"

#include <errno.h>

/* One version folder's fine-grained records, while they are read. */
struct harvest {
    struct plan *plan;
    struct writer *writer;
    struct candidate *snapshot;
    struct index index;
    struct reader reader;
    struct map modules; /* from a name to its live candidate */
    struct map users;   /* from a name to its symbol, or to the map itself if it is no user */
};

static bool is_in_folder(const struct harvest *harvest, const struct candidate *candidate) {
    return cstr_equal(candidate->now.python_version, harvest->snapshot->now.python_version);
}

static bool is_shard(const struct place *place) {
    return place->store && !cstr_ends_with(place->store->name, "/cache.db");
}

/* Where the snapshot's run put a record. Those of one module share a shard, but the others may be
 * in any. */
static bool read_record(struct harvest *harvest, const struct candidate *module, const char *name,
                        struct error *error) {
    const struct place *home = harvest->snapshot->entry->place;
    if (!is_shard(home))
        return reader_bytes(&harvest->reader, home, name, error);
    if (module && is_shard(module->entry->place))
        return reader_bytes(&harvest->reader, module->entry->place, name, error);
    VEC_EACH (struct store *, store, harvest->plan->cache.stores) {
        const struct place *place = &(*store)->places[home->table];
        if (!is_shard(place) || !cstr_equal(place->python_version, home->python_version))
            continue;
        *error = (struct error){0};
        if (reader_bytes(&harvest->reader, place, name, error))
            return true;
        if (harvest->reader.read_errno != ENOENT)
            break;
    }
    return false;
}

static bool open_json(struct harvest *harvest, struct json *json, struct error *error) {
    struct reader *reader = &harvest->reader;
    return json_open(json, buf_str(&reader->bytes), &reader->tokens,
                     (struct decoding){&reader->arena, error});
}

/* As mypy does, trusts the records only while every source that they describe is the cached one:
 * a change in one module can change what the code of another uses. */
static bool read_snapshot(struct harvest *harvest, struct candidates *covered,
                          struct error *error) {
    const struct entry *entry = harvest->snapshot->entry;
    struct json json;
    if (!reader_bytes(&harvest->reader, entry->place, entry->data.name, error) ||
        !open_json(harvest, &json, error))
        return false;
    bool is_early = cstr_ends_with(entry->data.name, "@proto_deps.meta.json"); /* to mypy 0.660 */
    int digests = is_early ? JSON_ROOT : json_get(&json, JSON_ROOT, STR("snapshot"));
    for (struct json_walk walk = json_members(&json, digests); json_next(&json, &walk);) {
        struct candidate *module = map_get(&harvest->modules, json_key(&json, &walk));
        if (!module)
            continue;
        if (!str_equal(json_string(&json, walk.value), str_from(module->now.source_facts.digest)))
            return false;
        VEC_PUSH(&harvest->index.arena, *covered, module);
    }
    return !error_is_set(error);
}

/* The records give a module or a definition by its fullname, and a module goes first. */
static const struct symbol *find_named(struct index *index, const char *fullname) {
    const struct module *module = index_module(index, str_from(fullname));
    return module ? module->symbol : resolve_type_name(index, fullname);
}

/* A target that is a function, a method or a module. Others are classes, and further triggers. */
static const struct symbol *find_user(struct harvest *harvest, struct str target) {
    void *known = map_get(&harvest->users, target);
    if (known)
        return known == &harvest->users ? NULL : known;
    struct index *index = &harvest->index;
    const char *name = arena_cstr(&index->arena, target);
    const struct symbol *user = find_named(index, name);
    if (user && (user->kind == KIND_CLASS || !cstr_equal(user->fullname, name)))
        user = NULL;
    map_put(&harvest->users, &index->arena, (struct str){name, target.len},
            user ? (void *)user : &harvest->users);
    return user;
}

/* A trigger names a thing as the code reached it, so it may be an import or an inherited member. */
static const struct symbol *find_used(struct index *index, const char *name) {
    const struct symbol *used = find_named(index, name);
    if (!used)
        used = resolve(index, name).definition;
    /* Every mention of a class lists its __init__ and __new__, which object always has. */
    bool is_noise = used && (cstr_starts_with(used->fullname, "builtins.object.") ||
                             used->flags & BINDING_SYNTHETIC);
    return is_noise ? NULL : used;
}

/* mypy lists a method under the same name in each of its bases, in case one comes to define it. */
static bool is_only_an_override(struct index *index, const struct symbol *user,
                                const char *written) {
    if (!symbol_is_member(user) || !cstr_equal(user->name, name_last_part(written)))
        return false;
    const struct symbol *class = symbol_owner(index, user);
    return class &&
           symbol_inherits(index, class, arena_cstr(&index->arena, name_parent(str_from(written))));
}

static struct term term_of(const char *storable) {
    return (struct term){str_from(storable), term_digest(str_from(storable))};
}

static void add_trigger(struct harvest *harvest, struct json *json, struct str trigger,
                        int targets) {
    struct index *index = &harvest->index;
    const char *written = NULL;
    const struct symbol *used = NULL;
    for (struct json_walk walk = json_items(json, targets); json_next(json, &walk);) {
        struct str target = json_string(json, walk.value);
        const struct symbol *user =
            target.len && target.data[0] != '<' ? find_user(harvest, target) : NULL;
        if (user && !written) {
            written = utf8_storable(&index->arena, str_slice(trigger, 1, trigger.len - 1)).data;
            used = find_used(index, written);
        }
        if (user && used && !symbol_equal(user, used) && !is_only_an_override(index, user, written))
            writer_add_usage(harvest->writer, user->module->id, term_of(user->fullname),
                             term_of(used->fullname), term_of(written));
    }
}

/* The name of a module's record, or for NULL of the root's, where the snapshot is. */
static const char *record_name(struct harvest *harvest, const struct candidate *module) {
    const struct place *home = harvest->snapshot->entry->place;
    struct arena *arena = &harvest->index.arena;
    const char *stem = module ? arena_cstr(arena, record_stem(module->entry->data.name)) : "@root";
    if (module && !module->entry->place->store)
        stem = path_below(home->python_version, stem);
    const char *name = arena_format(arena, "%s.deps.json", stem);
    return home->store ? name : path_join(arena, home->python_version, name);
}

static bool add_record(struct harvest *harvest, const struct candidate *module,
                       struct error *error) {
    const char *name = record_name(harvest, module);
    struct error problem = {0};
    struct json json;
    if (!read_record(harvest, module, name, &problem)) {
        if (harvest->reader.read_errno == ENOENT) /* Nothing uses that module. */
            return true;
    } else if (open_json(harvest, &json, &problem)) {
        for (struct json_walk walk = json_members(&json, JSON_ROOT); json_next(&json, &walk);)
            if (walk.key.len > 2)
                add_trigger(harvest, &json, json_key(&json, &walk), walk.value);
    }
    return !error_is_set(&problem) || error_set(error, "%s: %s", name, problem.message);
}

static bool is_own(const struct candidate *module) {
    return cstr_equal(module->now.origin, "project");
}

static enum uses_state harvest_folder(struct harvest *harvest, struct error *error) {
    long uncovered = 0; /* of the project's modules; others may be left over from any earlier run */
    VEC_EACH (struct candidate *, item, harvest->plan->candidates) {
        if (facts_are_live(&(*item)->now) && is_in_folder(harvest, *item)) {
            map_put(&harvest->modules, &harvest->index.arena, str_from((*item)->now.module), *item);
            uncovered += is_own(*item);
        }
    }
    struct candidates covered = {0};
    if (!read_snapshot(harvest, &covered, error))
        return USES_STALE;
    add_record(harvest, NULL, error);
    VEC_EACH (struct candidate *, module, covered) {
        uncovered -= is_own(*module);
        add_record(harvest, *module, error);
    }
    return uncovered > 0 ? USES_PARTIAL : USES_CURRENT;
}

struct uses_states uses_write(struct plan *plan, struct db *db, struct writer *writer) {
    struct arena *arena = &plan->arenas[0];
    struct uses_states states = {0};
    db_run(db, sql_delete_usage, NO_VALUES);
    VEC_EACH (struct candidate *, item, plan->candidates) {
        struct facts *facts = &(*item)->now;
        if (facts->kind != ENTRY_SNAPSHOT)
            continue;
        struct harvest harvest = {plan, writer, *item, .reader = {plan->cache.location.root}};
        struct error problem = {0};
        index_attach(&harvest.index, db, facts->python_version);
        VEC_PUSH(arena, states,
                 (struct folder_uses){facts->python_version, harvest_folder(&harvest, &problem)});
        facts->data_problem =
            error_is_set(&problem) ? utf8_storable(arena, str_from(problem.message)).data : NULL;
        writer_add_entry(writer, facts);
        index_detach(&harvest.index);
        reader_release(&harvest.reader);
    }
    return states;
}
