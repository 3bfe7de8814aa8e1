#include "indexer/plan/moved.h"

#include "base/file.h"
#include "base/path.h"
#include "project/walk.h"
#include "python/names.h"

/* Entries that are looked for together: those under one root outside the project, or else all that
 * are inside it. */
struct party {
    struct str root; /* "no value" for those inside */
    size_t size, in_place, recognized;
    struct map sites; /* by their folder */
};

struct seeker {
    struct source_location *location;
    struct party *party;
    bool is_recognized;  /* some file has its digest */
    struct seeker *next; /* that looks for the same ending */
};

struct sighting {
    struct source_location *location;
    bool is_identical;
    bool is_original; /* and no copy, as far as can be told */
};

/* A folder that holds files with the paths of some of a party's sources. */
struct site {
    struct party *party;
    struct str folder; /* from the base; empty, or ending in a slash */
    VEC(struct sighting) sightings;
    size_t identical;
    bool has_package;
};

struct search {
    const char *base;
    struct arena *arena;
    bool is_base_a_package, is_project_there;
    bool keeps_times; /* some source in its place has the time that mypy saw */
    struct party inside;
    struct map parties;  /* the others, by their root */
    struct map seekers;  /* by the end of the path that they look for */
    struct map members;  /* the same, by the whole path, for a base that is their package */
    struct map owners;   /* from a path to the newest entry that has its source there */
    struct map packages; /* from a top-level package inside the project to its folder's name */
    struct map homes;    /* from a folder outside the project to the one that stands for it */
    struct map roots;    /* the folders under the base that hold modules in their place */
    struct map tops;     /* from the name of a top-level package that is in place to its folder */
    VEC(struct site *) sites;
};

static struct str package_of(const struct search *search, const struct source_location *location) {
    struct str root = source_location_written_root(location);
    const char *module = location->facts->module;
    return str_from(arena_format(search->arena, "%.*s%.*s", (int)root.len, root.data,
                                 (int)strcspn(module, "."), module));
}

static bool is_in_place(const struct source_location *location) {
    return location->is_inside && !location->is_gone;
}

static bool has_its_time(const char *path, const struct ledger_entry *facts) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_mtime == facts->source_facts.mtime;
}

static void note_in_place(struct search *search, const struct source_location *location,
                          const char *ending) {
    const struct ledger_entry *other = map_get(&search->owners, str_from(location->path));
    if (!other || other->data_mtime < location->facts->data_mtime)
        map_put(&search->owners, search->arena, str_from(location->path), location->facts);
    map_put(&search->packages, search->arena, package_of(search, location), "");
    if (strlen(ending) >= location->own_len)
        map_add(&search->roots, search->arena,
                (struct str){ending, strlen(ending) - location->own_len});
    if (!strchr(location->facts->module, '.') && name_is_init_file(path_name(ending)))
        map_put(&search->tops, search->arena, str_from(location->facts->module),
                (void *)path_parent(search->arena, ending));
    search->inside.in_place++;
    search->is_project_there = true;
    search->keeps_times = search->keeps_times || has_its_time(location->path, location->facts);
}

static void add_seeker(struct search *search, struct map *seekers, struct source_location *location,
                       struct party *party, const char *ending) {
    struct seeker *seeker = ARENA_NEW(search->arena, struct seeker);
    *seeker = (struct seeker){location, party, .next = map_get(seekers, str_from(ending))};
    map_put(seekers, search->arena, str_from(ending), seeker);
    party->size++;
}

/* `ending` points into the path that mypy wrote, and what is before it is the root. */
static void seek_from_outside(struct search *search, struct map *seekers,
                              struct source_location *location, const char *ending) {
    struct str root = {location->facts->path, (size_t)(ending - location->facts->path)};
    struct party *party = map_get(&search->parties, root);
    if (!party) {
        party = ARENA_NEW(search->arena, struct party);
        party->root = root;
        map_put(&search->parties, search->arena, root, party);
    }
    add_seeker(search, seekers, location, party, ending);
}

static void enlist(struct search *search, struct source_location *location) {
    if (!location->is_inside) {
        const char *own = location->facts->path + source_location_written_root(location).len;
        seek_from_outside(search, &search->seekers, location, own);
        if (search->is_base_a_package && strchr(own, '/')) /* whatever its folder is called here */
            seek_from_outside(search, &search->members, location, strchr(own, '/') + 1);
        return;
    }
    const char *ending = path_shorten(search->base, location->path);
    add_seeker(search, &search->seekers, location, &search->inside, ending);
    if (is_in_place(location))
        note_in_place(search, location, ending);
}

/* A copy seldom keeps its time, and a tree of tests often mirrors the project. */
static bool may_be_copy(const struct search *search, const struct ledger_entry *facts,
                        struct str folder, const char *path) {
    return (search->keeps_times && !has_its_time(path, facts)) ||
           str_starts_with(folder, STR("tests/")) || str_starts_with(folder, STR("test/"));
}

static void sight(struct search *search, struct seeker *seeker, struct str folder,
                  const char *path) {
    struct party *party = seeker->party;
    const struct ledger_entry *facts = seeker->location->facts;
    /* If mypy has since met the file under another name, the module was moved there. */
    const struct ledger_entry *owner = map_get(&search->owners, str_from(path));
    if (owner && (owner == facts || (owner->data_mtime >= facts->data_mtime &&
                                     !cstr_equal(owner->module, facts->module))))
        return;
    struct site *site = map_get(&party->sites, folder);
    if (!site) {
        site = ARENA_NEW(search->arena, struct site);
        *site = (struct site){party, folder};
        map_put(&party->sites, search->arena, folder, site);
        VEC_PUSH(search->arena, search->sites, site);
    }
    /* All empty files are alike, so one proves nothing. */
    bool is_identical = facts->source_facts.size > 0 &&
                        source_check_digest(path, facts->source_facts) == SOURCE_CURRENT;
    bool is_original = cstr_equal(path, seeker->location->last_seen) ||
                       (is_identical && !may_be_copy(search, facts, folder, path));
    site->has_package |=
        strchr(facts->path + source_location_written_root(seeker->location).len, '/') != NULL;
    VEC_PUSH(search->arena, site->sightings,
             (struct sighting){seeker->location, is_identical, is_original});
    site->identical += is_identical;
    party->recognized += is_identical && !seeker->is_recognized;
    seeker->is_recognized |= is_identical;
}

static void find_sites(struct search *search, const struct walk_rules *rules) {
    struct walk walk = walk_project(search->arena, search->base, rules);
    VEC_EACH (const struct walked, file, walk.files) {
        const char *path = path_join(search->arena, search->base, file->path);
        struct seeker *member = map_get(&search->members, str_from(file->path));
        for (; member; member = member->next)
            sight(search, member, STR(""), path);
        for (size_t at = 0; file->path[at]; at++) {
            if (at && file->path[at - 1] != '/')
                continue;
            struct seeker *seeker = map_get(&search->seekers, str_from(file->path + at));
            for (; seeker; seeker = seeker->next)
                if (at || seeker->party->root.data)
                    sight(search, seeker, (struct str){file->path, at}, path);
        }
    }
}

/* As src/ does for /home/ada/shop/src/. */
static bool ends_its_root(const struct site *site) {
    struct str root = site->party->root;
    return root.len > site->folder.len && str_ends_with(root, site->folder) &&
           root.data[root.len - site->folder.len - 1] == '/';
}

static int compare_sites(const void *first, const void *second) {
    const struct site *a = *(struct site *const *)first;
    const struct site *b = *(struct site *const *)second;
    int order = COMPARE(ends_its_root(b), ends_its_root(a));
    if (!order)
        order = COMPARE(b->identical, a->identical);
    if (!order)
        order = COMPARE(b->sightings.count, a->sightings.count);
    if (!order)
        order = COMPARE(a->folder.len, b->folder.len);
    if (!order)
        order = str_compare(a->folder, b->folder);
    return order ? order : str_compare(a->party->root, b->party->root);
}

static bool has_most_of_its_party(const struct site *site) {
    const struct party *party = site->party;
    return site->sightings.count * 2 > party->size ||
           (site->identical && party->recognized * 2 > party->size);
}

static bool is_unplaced(const struct search *search, const struct source_location *location) {
    return !path_is_absolute(location->facts->path) &&
           !map_get(&search->packages, package_of(search, location));
}

/* Whether mypy ran there. Beside sources that are in their place, that takes a source that is
 * nowhere else, and no sign that the folder repeats the others. */
static bool is_working_folder(const struct search *search, const struct site *site) {
    if (!site->party->in_place)
        return has_most_of_its_party(site);
    size_t own = 0;
    size_t repeated = 0;
    VEC_EACH (const struct sighting, sighting, site->sightings) {
        if (is_unplaced(search, sighting->location))
            own += sighting->is_original;
        else if (sighting->is_identical)
            return false;
        else
            repeated++;
    }
    return own > repeated;
}

static void place_inside(struct search *search, const struct site *site) {
    if (!is_working_folder(search, site))
        return;
    char *folder = arena_cstr(search->arena, site->folder);
    VEC_EACH (const struct sighting, sighting, site->sightings)
        if (is_unplaced(search, sighting->location))
            map_put(&search->packages, search->arena, package_of(search, sighting->location),
                    folder);
    site->party->in_place += site->sightings.count;
}

/* The path under the base that stands for one outside the project, or NULL. */
static const char *translate(const struct search *search, struct str path) {
    for (size_t end = path.len; end > 0; end--) {
        const char *home =
            path.data[end - 1] == '/' ? map_get(&search->homes, str_slice(path, 0, end)) : NULL;
        if (home)
            return arena_format(search->arena, "%s%.*s", home, (int)(path.len - end),
                                path.data + end);
    }
    return NULL;
}

static struct str parent_of(struct str folder) {
    folder.len -= folder.len > 0;
    folder.len -= str_after_last(folder, '/').len;
    return folder;
}

static struct str last_name_of(struct str folder) {
    return str_slice(folder, parent_of(folder).len, folder.len);
}

static bool is_checkout(const struct search *search, const struct site *site) {
    /* A library that is still where mypy read it is not its copy in the project. */
    if (search->is_project_there && site->sightings.items[0].location->is_there &&
        !map_get(&search->roots, site->folder))
        return false;
    if (!ends_its_root(site))
        return site->identical && has_most_of_its_party(site);
    /* What is left of a package in its own place goes before a whole copy elsewhere. */
    return site->identical || has_most_of_its_party(site) ||
           (site->has_package && site->party->recognized);
}

/* If /home/ada/shop/src/ is src/, then all of /home/ada/shop/ is the project. */
static void place_outside(struct search *search, const struct site *site) {
    struct str there = site->party->root;
    struct str here = site->folder;
    if (translate(search, there) || !is_checkout(search, site))
        return;
    while (here.len && parent_of(there).len > strlen("/") &&
           str_compare(last_name_of(there), last_name_of(here)) == 0) {
        there = parent_of(there);
        here = parent_of(here);
    }
    map_put(&search->homes, search->arena, there, arena_cstr(search->arena, here));
}

/* One run mixes relative and absolute paths, so the rest of a package may be in place. */
static const char *place_in_package(const struct search *search,
                                    const struct source_location *location) {
    const char *module = location->facts->module;
    const char *folder = map_get(&search->tops, (struct str){module, strcspn(module, ".")});
    const char *below =
        strchr(location->facts->path + source_location_written_root(location).len, '/');
    return folder && below && location->is_gone ? path_join(search->arena, folder, below + 1)
                                                : NULL;
}

static const char *new_place(const struct search *search, const struct source_location *location) {
    const char *path = location->facts->path;
    if (location->is_inside) {
        const char *folder = map_get(&search->packages, package_of(search, location));
        return folder && *folder ? path_join(search->arena, folder, path) : NULL;
    }
    path = translate(search, str_from(path));
    if (!path)
        return place_in_package(search, location);
    return walk_is_in_foreign_folder(path) ? NULL : path;
}

void moved_find(struct locations locations, const char *base, const struct walk_rules *rules,
                struct arena *arena) {
    bool is_any_away = false;
    VEC_EACH (const struct source_location, location, locations)
        is_any_away |= ledger_entry_is_of_project(location->facts) && !is_in_place(location);
    if (!is_any_away)
        return;
    struct search search = {base, arena, file_exists(path_join(arena, base, "__init__.py"))};
    VEC_EACH (struct source_location, location, locations)
        if (ledger_entry_is_of_project(location->facts) &&
            !ledger_entry_is_of_folder(location->facts))
            enlist(&search, location);
    find_sites(&search, rules);
    VEC_SORT(search.sites, compare_sites);
    VEC_EACH (struct site *, site, search.sites)
        ((*site)->party == &search.inside ? place_inside : place_outside)(&search, *site);
    VEC_EACH (struct source_location, location, locations) {
        const char *path =
            ledger_entry_is_of_project(location->facts) ? new_place(&search, location) : NULL;
        if (path) {
            source_location_move(location, location->facts->source = path_join(arena, base, path));
            location->is_inside = true;
        }
    }
}
