#include "checks/affected.h"

#include "base/buf.h"
#include "checks/tools.h"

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
        bool is_test, is_reached;
        unsigned crowds;    /* a bit for each that it reaches */
        struct nodes inner; /* of an __init__ or a conftest.py: the files that run after it */
    } * visits;             /* by the nodes' numbers */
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
    if (uses_django && tools_is_django_part(node))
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

static struct cstr_vec absent_among(struct index *index, struct cstr_vec paths) {
    struct cstr_vec absent = {0};
    struct map seen = {0};
    VEC_EACH (const char *, path, paths)
        if (map_add(&seen, &index->arena, str_from(*path)) && !files_at(index, *path))
            VEC_PUSH(&index->arena, absent, *path);
    return absent;
}

static struct affected_answer answer_of(const struct search *search) {
    struct affected_answer answer = {0};
    VEC_EACH (struct node *, item, search->loads.nodes) {
        const struct node *node = *item;
        const struct visit *visit = &search->visits[node->number];
        if (node->file && visit->is_reached)
            VEC_PUSH(search->arena, answer.files,
                     (struct affected_file){node->path, visit->is_test});
        else if (!node->file && !node->loads.count && !visit->inner.count && !visit->crowds)
            VEC_PUSH(search->arena, answer.unreached, node->path);
    }
    VEC_EACH (struct node *, node, search->loads.blind)
        if (search->queue.count && !search->visits[(*node)->number].is_reached)
            VEC_PUSH(search->arena, answer.blind, (*node)->path);
    return answer;
}

struct affected_answer affected_find(struct index *index, const struct outside *outside,
                                     struct cstr_vec changed) {
    struct search search = {&index->arena, loads_read(index, absent_among(index, changed))};
    search.visits = ARENA_ARRAY(search.arena, struct visit, search.loads.nodes.count);
    search.crowds[CROWD_BLIND] = search.loads.blind;
    bool uses_django = tools_are_used(&search.loads, "django");
    VEC_EACH (struct node *, node, search.loads.nodes)
        link_node(&search, outside, uses_django, *node);
    link_named(&search, outside->test_plugins, CROWD_TESTS);
    link_named(&search, outside->entry_points, CROWD_COMMAND_TESTS);

    VEC_EACH (const char *, path, changed)
        reach(&search, loads_at(&search.loads, *path));
    VEC_EACH (struct node *, node, search.loads.nodes)
        if ((*node)->file && (*node)->file->flags & (FILE_UNREADABLE | FILE_HAS_GAPS))
            reach(&search, *node);
    spread(&search);
    return answer_of(&search);
}
