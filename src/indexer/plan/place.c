#include "indexer/plan/place.h"

#include "base/file.h"
#include "base/path.h"
#include "indexer/plan/moved.h"
#include "project/walk.h"
#include "python/names.h"

bool sources_start_at(const char *base, struct candidates candidates, bool takes_absolute_paths) {
    struct arena scratch = {0};
    bool is_found = false;
    for (size_t i = 0; i < candidates.count && !is_found; i++) {
        const struct ledger_entry *facts = &candidates.items[i]->now;
        if (!facts->path || facts->source_facts.size <= 0)
            continue;
        bool counts = !path_is_absolute(facts->path) ||
                      (takes_absolute_paths && path_below(base, facts->path));
        is_found = counts && source_check_digest(path_join(&scratch, base, facts->path),
                                                 facts->source_facts) == SOURCE_CURRENT;
    }
    arena_release(&scratch);
    return is_found;
}

static size_t own_len_of(const struct ledger_entry *facts) {
    struct str root = str_from(facts->path);
    size_t parts = name_part_count(facts->module) + name_is_init_file(path_name(facts->path));
    for (; parts > 0 && root.len; parts--) {
        root.len -= str_ends_with(root, STR("/"));
        root.len -= str_after_last(root, '/').len;
    }
    return strlen(facts->path) - root.len;
}

static struct str root_of(const struct source_location *location) {
    size_t len = strlen(location->path);
    return (struct str){location->path, len > location->own_len ? len - location->own_len : 0};
}

/* An absolute path may lead into the project through a link, as /tmp does on macOS. */
static const char *without_links(const struct source_location *location, struct map *real_roots,
                                 struct arena *scratch) {
    struct str root = root_of(location);
    const char *real = map_get(real_roots, root);
    if (!real) {
        const char *written = arena_cstr(scratch, root);
        real = path_real(scratch, written);
        real = real ? real : written;
        map_put(real_roots, scratch, root, (void *)real);
    }
    return path_join(scratch, real, location->path + root.len);
}

static struct locations look_in_place(struct candidates candidates, struct placing placing,
                                      struct arena *scratch) {
    struct locations locations = {0};
    struct map real_roots = {0}, walked = {0};
    for (size_t i = 0; placing.walk && i < placing.walk->files.count; i++)
        if (!placing.walk->files.items[i].problem)
            map_add(&walked, scratch, str_from(placing.walk->files.items[i].path));
    VEC_EACH (struct candidate *, candidate, candidates) {
        struct ledger_entry *facts = &(*candidate)->now;
        if (!facts->module || !facts->path[0])
            continue;
        if (!cstr_equal(facts->origin, "stdlib"))
            facts->origin = rows_origin(facts->path, false);
        struct source_location location = {facts, .own_len = own_len_of(facts)};
        const struct ledger_entry *before = (*candidate)->before;
        if (before && before->source && before->meta_stamp == facts->meta_stamp)
            location.last_seen = path_join(scratch, placing.base, before->source);
        bool is_on_a_drive = path_is_absolute(facts->path) && facts->path[0] != '/';
        location.path =
            is_on_a_drive
                ? facts->path
                : path_without_dots(scratch, path_join(scratch, placing.base, facts->path));
        if (ledger_entry_is_of_project(facts) && !path_below(placing.project, location.path)) {
            const char *real = without_links(&location, &real_roots, scratch);
            if (path_below(placing.project, real))
                facts->source = location.path = real;
        }
        const char *inside = path_below(placing.project, location.path);
        location.is_inside = inside;
        location.is_there = inside && map_get(&walked, str_from(inside));
        if (!location.is_there)
            source_location_move(&location, location.path);
        VEC_PUSH(scratch, locations, location);
    }
    return locations;
}

static const struct walk_rules *rules_at_base(struct placing placing) {
    static const struct walk_rules none;
    return cstr_equal(placing.base, placing.project) ? placing.rules : &none;
}

static bool has_project_file(struct locations locations) {
    VEC_EACH (const struct source_location, location, locations)
        if (source_location_is_project_file(location))
            return true;
    return false;
}

static bool is_lost(const struct source_location *location) {
    return location->is_gone && location->is_inside &&
           ledger_entry_is_of_project(location->facts) && location->facts->source_facts.size > 0;
}

/* Whether the folder is the project though none of the cached sources is left in it. */
static bool has_outlived_its_sources(struct locations locations, struct placing placing,
                                     struct arena *scratch) {
    struct map lost = {0}; /* one of each size */
    VEC_EACH (struct source_location, location, locations)
        if (is_lost(location))
            map_put(&lost, scratch, id_key(&location->facts->source_facts.size), location->facts);
    if (!lost.count)
        return false;
    struct walk walk = walk_project(scratch, placing.base, rules_at_base(placing));
    if (placing.is_checkout)
        return walk.files.count;
    struct map renamed = {0};
    VEC_EACH (const struct walked, file, walk.files) {
        const char *path = path_join(scratch, placing.base, file->path);
        struct stat status;
        int64_t size = stat(path, &status) == 0 ? status.st_size : 0;
        const struct ledger_entry *facts = map_get(&lost, id_key(&size));
        if (facts && source_check_digest(path, facts->source_facts) == SOURCE_CURRENT)
            map_add(&renamed, scratch, id_key(&facts->source_facts.size));
    }
    return renamed.count * 2 > lost.count;
}

static void mark_deleted(struct locations locations, bool is_project_there, struct arena *scratch) {
    struct map living_roots = {0};
    VEC_EACH (const struct source_location, location, locations)
        if (location->is_there && !ledger_entry_is_of_folder(location->facts))
            map_add(&living_roots, scratch, root_of(location));
    VEC_EACH (const struct source_location, location, locations)
        if (location->is_gone && (map_get(&living_roots, root_of(location)) ||
                                  (is_project_there && location->is_inside &&
                                   ledger_entry_is_of_project(location->facts))))
            location->facts->reason = SKIP_DELETED;
}

void place_sources(struct candidates candidates, struct placing placing, struct arena *arena) {
    struct arena scratch = {0};
    struct locations locations = look_in_place(candidates, placing, &scratch);
    if (placing.may_search || has_project_file(locations))
        moved_find(locations, placing.base, rules_at_base(placing), &scratch);
    bool is_project_there = has_project_file(locations);
    bool has_withheld = false;
    VEC_EACH (const struct source_location, location, locations) {
        struct ledger_entry *facts = location->facts;
        if (facts->source)
            facts->source = arena_strdup(arena, path_shorten(placing.base, facts->source));
        if (is_project_there && !location->is_inside && ledger_entry_is_of_project(facts))
            facts->origin = "third_party";
        const char *inside = path_below(placing.project, location->path);
        facts->is_withheld =
            inside && ledger_entry_is_of_project(facts) && walk_is_withheld(inside, placing.rules);
        has_withheld |= facts->is_withheld;
    }
    VEC_EACH (const struct source_location, location, locations)
        location->facts->may_borrow = has_withheld && ledger_entry_is_of_project(location->facts);
    if (!placing.keeps_deleted)
        mark_deleted(locations,
                     is_project_there || (placing.may_search &&
                                          has_outlived_its_sources(locations, placing, &scratch)),
                     &scratch);
    arena_release(&scratch);
}
