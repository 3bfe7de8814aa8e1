#include "cache/crawl.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>

/* A folder to list, and what a worker found in it. */
struct visit {
    const struct place *place;
    const char *name; /* the path from the cache's root */
    bool is_version;  /* it is a version folder itself */
    struct records sentinels;
    bool is_settled;
    struct cstr_vec folders;
    struct entries entries;
    VEC(struct store *) stores;
};

/* The folders at one depth, which are listed side by side. */
struct level {
    struct cache *cache;
    VEC(struct visit) visits;
};

static void add_sentinel(struct visit *visit, struct arena *arena, const char *root,
                         const char *name) {
    struct stat status;
    bool is_there = stat(path_join(arena, root, name), &status) == 0;
    VEC_PUSH(arena, visit->sentinels, (struct record){name, is_there ? file_stamp(&status) : 0});
    visit->is_settled &= !is_there || file_is_settled(&status);
}

static void add_store(struct visit *visit, struct arena *arena, const char *root,
                      const char *file) {
    for (const char *const *suffix = store_suffixes; *suffix; suffix++)
        add_sentinel(visit, arena, root,
                     arena_format(arena, "%s/%s%s", visit->name, file, *suffix));
    VEC_PUSH(arena, visit->stores,
             store_new(arena, root, visit->place, path_join(arena, visit->name, file)));
}

/* A copy over a cache, as by cp -r, rewrites its records in place, which leaves the folders as they
 * are. Whatever else it brings, it brings these. */
static bool is_in_every_cache(const struct visit *visit, const char *file) {
    return visit->is_version &&
           (cstr_starts_with(file, "builtins.") || cstr_starts_with(file, "typing."));
}

static size_t visit_folder(void *context, size_t task, size_t thread) {
    struct level *level = context;
    struct visit *visit = &level->visits.items[task];
    struct arena *arena = &level->cache->arenas[thread];
    struct arena scratch = {0};
    const char *root = level->cache->location.root;
    const char *path = path_join(&scratch, root, visit->name);
    add_sentinel(visit, arena, root, visit->name);

    struct folder_items items = {0};
    struct error problem = {0};
    int cause = folder_list(&scratch, path, &items, &problem) ? 0 : errno;
    if (cause && cause != ENOENT)
        VEC_PUSH(arena, visit->entries,
                 (struct entry){ENTRY_UNLISTABLE,
                                visit->place,
                                {visit->name},
                                .problem_errno = cause,
                                .problem = arena_strdup(arena, problem.message)});

    struct records records = {0};
    VEC_EACH (const struct folder_item, item, items) {
        struct stat status;
        if (item->is_folder) {
            VEC_PUSH(arena, visit->folders, path_join(arena, visit->name, item->name));
        } else if (record_is_wanted(item->name)) {
            /* A record that cannot be looked at stays, so that reading it names the cause. */
            bool is_there = stat(path_join(&scratch, path, item->name), &status) == 0;
            if (is_there || errno != ENOENT)
                VEC_PUSH(&scratch, records,
                         (struct record){path_join(arena, visit->name, item->name),
                                         is_there ? file_stamp(&status) : STAMP_UNSEEN});
            if (is_in_every_cache(visit, item->name))
                add_sentinel(visit, arena, root, path_join(arena, visit->name, item->name));
        } else if (store_is_named(item->name) && visit->is_version) {
            add_store(visit, arena, root, item->name);
        }
    }
    entries_pair(arena, visit->place, records, &visit->entries);
    arena_release(&scratch);
    return 0;
}

/* Moves what a visit found to the cache, and its folders to the next level. */
static void collect(struct cache *cache, const struct visit *visit, struct level *next) {
    struct arena *arena = &cache->arenas[0];
    cache->is_settled &= visit->is_settled;
    VEC_EACH (struct record, sentinel, visit->sentinels)
        VEC_PUSH(arena, cache->sentinels, *sentinel);
    VEC_EACH (struct entry, entry, visit->entries)
        VEC_PUSH(arena, cache->loose, *entry);
    VEC_EACH (struct store *, store, visit->stores)
        VEC_PUSH(arena, cache->stores, *store);
    VEC_EACH (const char *, folder, visit->folders)
        VEC_PUSH(arena, next->visits, (struct visit){visit->place, *folder, .is_settled = true});
}

static bool find_versions(struct cache *cache, const struct member_cache *member,
                          struct level *level, struct error *error) {
    struct arena *arena = &cache->arenas[0];
    const char *root = member ? member->root : cache->location.root;
    struct visit top = {.is_settled = true};
    add_sentinel(&top, arena, root, member ? root : ".");
    collect(cache, &top, level);

    struct folder_items items = {0};
    if (!folder_list(arena, root, &items, error))
        return error_wrap(error, "%s", root);
    VEC_EACH (const struct folder_item, item, items) {
        const char *only = cache->location.only_version;
        if (!cache_is_version(item->name) || (only && !cstr_equal(only, item->name)) ||
            !file_is_folder(path_join(arena, root, item->name)))
            continue;
        struct place *place = ARENA_NEW(arena, struct place);
        *place = (struct place){item->name, .home = member ? member->home : NULL};
        VEC_PUSH(arena, level->visits,
                 (struct visit){place, member ? path_join(arena, root, item->name) : item->name,
                                true, .is_settled = true});
    }
    return true;
}

bool cache_crawl(struct cache *cache, struct cache_location location, struct member_caches members,
                 size_t thread_count, struct error *error) {
    *cache = (struct cache){location, .is_settled = true};
    struct level level = {cache};
    cache->lacks_root = members.count && !file_is_folder(location.root);
    if (!cache->lacks_root && !find_versions(cache, NULL, &level, error))
        return false;
    VEC_EACH (const struct member_cache, member, members)
        if (!find_versions(cache, member, &level, error))
            return false;
    while (level.visits.count) {
        struct pool_work work = {level.visits.count, thread_count, &level, visit_folder};
        if (!pool_run(&work, error))
            return false;
        struct level next = {cache};
        VEC_EACH (const struct visit, visit, level.visits)
            collect(cache, visit, &next);
        level = next;
    }
    return true;
}

void cache_close(struct cache *cache) {
    VEC_EACH (struct store *, store, cache->stores)
        store_close(*store);
    for (size_t i = 0; i < COUNT_OF(cache->arenas); i++)
        arena_release(&cache->arenas[i]);
    *cache = (struct cache){0};
}
