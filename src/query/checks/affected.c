#include "query/checks/affected.h"

#include "base/buf.h"
#include "base/path.h"
#include "python/names.h"
#include "query/checks/moves.h"
#include "query/checks/tools.h"

/* Files that are all reached as soon as any one of some other files is. */
enum crowd {
    CROWD_TESTS,           /* by a plugin, or by Django's settings */
    CROWD_COMMAND_TESTS,   /* those that start processes, by an entry point */
    CROWD_DJANGO_SETTINGS, /* by what Django loads of each application */
    CROWD_ALEMBIC_RUNNERS, /* by a migration */
    CROWD_BLIND,           /* those that import by any name, by a module that nothing else loads */
    CROWD_COUNT,
};

struct search {
    struct arena *arena;
    struct loads loads;
    struct visit {
        bool is_test, is_changed, is_reached;
        unsigned crowds; /* a bit for each that it reaches */
        struct nodes
            inner; /* the files that run after an __init__ or a conftest.py, or run a command */
    } * visits;    /* by the nodes' numbers */
    struct nodes crowds[CROWD_COUNT];
    struct nodes queue;
};

static void reach(struct search *search, struct node *node) {
    struct visit *visit = &search->visits[node->number];
    if (!visit->is_reached)
        VEC_PUSH(search->arena, search->queue, node);
    visit->is_reached = true;
}

static void reach_all(struct search *search, struct nodes nodes) {
    VEC_EACH (struct node *, node, nodes)
        reach(search, *node);
}

static void add_inner(struct search *search, const struct node *outer, struct node *node) {
    if (outer)
        VEC_PUSH(search->arena, search->visits[outer->number].inner, node);
}

static void link_conftests(struct search *search, struct node *test) {
    struct buf path = {0};
    for (const char *at = test->path; at; at = strchr(at, '/'), at = at ? at + 1 : NULL) {
        buf_clear(&path);
        buf_format(&path, "%.*sconftest.py", (int)(at - test->path), test->path);
        add_inner(search, loads_at(&search->loads, buf_cstr(&path)), test);
    }
    buf_release(&path);
}

/* As by call_command("name"), or by a process. */
static void link_command(struct search *search, const struct node *command) {
    struct str name = name_parent(str_from(path_name(command->path)));
    search->visits[command->number].crowds |= 1U << CROWD_COMMAND_TESTS;
    VEC_EACH (struct node *, node, search->loads.nodes)
        VEC_EACH (const char *, word, (*node)->strings.words)
            if (str_equal(name, str_from(*word)))
                add_inner(search, command, *node);
}

static void link_node(struct search *search, const struct outside *outside, bool uses_django,
                      struct node *node) {
    struct visit *visit = &search->visits[node->number];
    visit->is_test = tools_collect(outside, node);
    add_inner(search, node->package, node);
    if (visit->is_test) {
        link_conftests(search, node);
        VEC_PUSH(search->arena, search->crowds[CROWD_TESTS], node);
    }
    if (tools_is_test_code(outside, node) && node_imports(node, "subprocess"))
        VEC_PUSH(search->arena, search->crowds[CROWD_COMMAND_TESTS], node);
    if (uses_django && tools_is_django_settings(search->loads.index, node)) {
        visit->crowds |= 1U << CROWD_TESTS;
        VEC_PUSH(search->arena, search->crowds[CROWD_DJANGO_SETTINGS], node);
    }
    if (uses_django && tools_is_django_command(node))
        link_command(search, node);
    else if (uses_django && tools_is_django_part(node))
        visit->crowds |= 1U << CROWD_DJANGO_SETTINGS | 1U << CROWD_TESTS;
    bool is_orphan = node->file && !node->loads.count && !node->is_package &&
                     !(node->file->flags & FILE_SCRIPT) && !tools_is_test_code(outside, node);
    if (is_orphan)
        visit->crowds |= 1U << CROWD_BLIND;
    if (tools_runs_alembic(node))
        VEC_PUSH(search->arena, search->crowds[CROWD_ALEMBIC_RUNNERS], node);
    if (tools_is_alembic_script(node))
        visit->crowds |= 1U << CROWD_ALEMBIC_RUNNERS;
}

static void link_named(struct search *search, struct cstr_vec names, enum crowd crowd) {
    VEC_EACH (const char *, name, names) {
        const char *rest;
        struct nodes named = loads_named(&search->loads, *name, &rest);
        VEC_EACH (struct node *, node, named)
            search->visits[(*node)->number].crowds |= 1U << crowd;
    }
}

static void spread(struct search *search) {
    for (size_t i = 0; i < search->queue.count; i++) {
        const struct node *node = search->queue.items[i];
        const struct visit *visit = &search->visits[node->number];
        VEC_EACH (const struct load, load, node->loads)
            if (load->kind != LOAD_LISTED)
                reach(search, load->loader);
        reach_all(search, visit->inner);
        for (enum crowd crowd = 0; crowd < CROWD_COUNT; crowd++) {
            if (!(visit->crowds & 1U << crowd))
                continue;
            reach_all(search, search->crowds[crowd]);
            search->crowds[crowd].count = 0;
        }
    }
}

static void add_absent(struct index *index, struct cstr_vec paths, struct map *seen,
                       struct cstr_vec *absent) {
    VEC_EACH (const char *, path, paths)
        if (map_add(seen, &index->arena, str_from(*path)) && !files_at(index, *path))
            VEC_PUSH(&index->arena, *absent, *path);
}

/* Deleted and excluded files are among the nodes, since a change reaches on through them. */
static struct loads read_loads(struct index *index, const struct outside *outside,
                               struct cstr_vec changed) {
    struct cstr_vec absent = {0};
    struct map seen = {0};
    add_absent(index, changed, &seen, &absent);
    add_absent(index, outside->importers, &seen, &absent);
    struct loads loads = loads_read(index, absent);
    for (size_t i = 0; i < outside->importers.count; i++)
        loads_add_import(&loads, loads_at(&loads, outside->importers.items[i]),
                         outside->imported.items[i]);
    return loads;
}

static struct affected_answer answer_of(const struct search *search) {
    struct affected_answer answer = {0};
    VEC_EACH (struct node *, item, search->loads.nodes) {
        const struct node *node = *item;
        const struct visit *visit = &search->visits[node->number];
        if (node->file && visit->is_reached)
            VEC_PUSH(search->arena, answer.files,
                     (struct affected_file){node->path, visit->is_test});
        else if (!node->file && visit->is_changed && !node->loads.count && !visit->inner.count &&
                 !visit->crowds)
            VEC_PUSH(search->arena, answer.unreached, node->path);
    }
    VEC_EACH (struct node *, node, search->loads.blind)
        if (search->queue.count && !search->visits[(*node)->number].is_reached)
            VEC_PUSH(search->arena, answer.blind, (*node)->path);
    return answer;
}

struct affected_answer affected_find(struct index *index, const struct outside *outside,
                                     struct cstr_vec changed) {
    struct search search = {&index->arena, read_loads(index, outside, changed)};
    search.visits = ARENA_ARRAY(search.arena, struct visit, search.loads.nodes.count);
    search.crowds[CROWD_BLIND] = search.loads.blind;
    bool uses_django = tools_are_used(&search.loads, "django");
    VEC_EACH (struct node *, node, search.loads.nodes)
        link_node(&search, outside, uses_django, *node);
    link_named(&search, outside->test_plugins, CROWD_TESTS);
    link_named(&search, outside->entry_points, CROWD_COMMAND_TESTS);

    struct nodes movable = {0};
    VEC_EACH (const char *, path, changed) {
        struct node *node = loads_at(&search.loads, *path);
        if (node->file && !search.visits[node->number].is_test)
            VEC_PUSH(search.arena, movable, node);
        search.visits[node->number].is_changed = true;
        reach(&search, node);
    }
    reach_all(&search, moves_left_behind(&search.loads, movable));
    VEC_EACH (struct node *, node, search.loads.nodes)
        if ((*node)->file && (*node)->file->flags & (FILE_UNREADABLE | FILE_HAS_GAPS))
            reach(&search, *node);
    spread(&search);
    return answer_of(&search);
}
