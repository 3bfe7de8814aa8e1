#include "query/checks/affected.h"

#include "base/path.h"
#include "project/outside/stored.h"
#include "python/names.h"
#include "query/checks/moves.h"
#include "query/checks/tests.h"
#include "query/checks/tools.h"

struct search {
    struct arena *arena;
    const struct affected_question *question;
    struct file_graph graph;
    struct map mentioning_files; /* from each word in a string to the struct nodes that have it */
    struct visit {
        bool is_changed, is_reached;
        bool reaches_all_tests;
        struct nodes followers; /* reached with it, though they do not load it by its name */
    } * visits;                 /* by the nodes' numbers */
    struct nodes queue;
    size_t spread;
    bool has_all_tests;
    struct affected_answer answer;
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

static void reach_all_tests(struct search *search) {
    for (size_t i = 0; !search->has_all_tests && i < search->graph.nodes.count; i++)
        if (search->graph.nodes.items[i]->is_test)
            reach(search, search->graph.nodes.items[i]);
    search->has_all_tests = true;
}

static void spread(struct search *search) {
    while (search->spread < search->queue.count) {
        const struct node *node = search->queue.items[search->spread++];
        const struct visit *visit = &search->visits[node->number];
        VEC_EACH (const struct load, load, node->loaded_by)
            if (load->kind != LOAD_LISTED)
                reach(search, load->loader);
        reach_all(search, visit->followers);
        if (visit->reaches_all_tests)
            reach_all_tests(search);
    }
}

static void add_follower(struct search *search, const struct node *leader, struct node *node) {
    if (leader)
        VEC_PUSH(search->arena, search->visits[leader->number].followers, node);
}

static void index_mentions(struct search *search) {
    VEC_EACH (struct node *, node, search->graph.nodes) {
        VEC_EACH (const struct spelling, word, (*node)->mentions.of[MENTION_WORD]) {
            struct nodes *nodes = map_get(&search->mentioning_files, str_from(word->text));
            if (!nodes)
                map_put(&search->mentioning_files, search->arena, str_from(word->text),
                        nodes = ARENA_NEW(search->arena, struct nodes));
            if (!nodes->count || nodes->items[nodes->count - 1] != *node)
                VEC_PUSH(search->arena, *nodes, *node);
        }
    }
}

static struct nodes files_mentioning(const struct search *search, struct str word) {
    const struct nodes *nodes = map_get(&search->mentioning_files, word);
    return nodes ? *nodes : (struct nodes){0};
}

static void follow_mentions(struct search *search, const struct node *leader, struct str word) {
    struct nodes mentioning_files = files_mentioning(search, word);
    VEC_EACH (struct node *, file, mentioning_files)
        add_follower(search, leader, *file);
}

/* A string such as "docs/release-notes.md" has the word notes.md. */
static struct str word_for_file(const char *path) {
    struct str last = STR("");
    size_t at = 0;
    for (struct str word; (word = name_next_in(str_from(path_name(path)), &at)).data;)
        last = word;
    return last;
}

static void link_conftests(struct search *search, struct node *test) {
    for (const char *at = test->path; at; at = strchr(at, '/'), at = at ? at + 1 : NULL) {
        const char *path =
            arena_format(search->arena, "%.*sconftest.py", (int)(at - test->path), test->path);
        add_follower(search, file_graph_node(&search->graph, path), test);
    }
}

static void link_examples(struct search *search, struct node *test) {
    VEC_EACH (const struct spelling, example, test->mentions.of[MENTION_EXAMPLE]) {
        const char *rest;
        struct nodes named = file_graph_named(&search->graph, example->text, &rest);
        VEC_EACH (struct node *, module, named)
            add_follower(search, *module, test);
        /* What it takes from a package may be a submodule. */
        for (size_t i = 0;
             named.count && named.items[0]->is_package && i < search->graph.nodes.count; i++)
            if (search->graph.nodes.items[i]->package == named.items[0] &&
                !search->graph.nodes.items[i]->is_test_code)
                add_follower(search, search->graph.nodes.items[i], test);
    }
}

static bool is_orphan(const struct node *node) {
    return !node->loaded_by.count && !node->is_package && !node->is_test &&
           !cstr_equal(path_name(node->path), "conftest.py");
}

/* Whoever is told the name of a package may search it for the modules that nothing imports. */
static void link_orphan(struct search *search, const struct node *orphan) {
    for (const struct node *package = orphan->package; package; package = package->package)
        VEC_EACH (const char *, name, package->names)
            follow_mentions(search, orphan, str_from(*name));
}

static void link_node(struct search *search, struct node *node) {
    const struct file_graph *graph = &search->graph;
    add_follower(search, node->package, node);
    if (node->is_test)
        link_conftests(search, node);
    if (node->is_test && search->question->outside.of[OUTSIDE_DOCTESTED].count)
        link_examples(search, node);
    if (tools_file_is(graph, node, TRAIT_COMMAND_FILE) &&
        !tools_file_is(graph, node, TRAIT_EAGER_FILE))
        follow_mentions(search, node, name_parent(str_from(path_name(node->path))));
    else if (tools_file_is(graph, node, TRAIT_LOADED_FOR_TESTS))
        search->visits[node->number].reaches_all_tests = true;
    else if (is_orphan(node) && !node->is_test_code &&
             !(node->file && node->file->flags & FILE_SCRIPT))
        link_orphan(search, node);
}

static struct nodes named_by(const struct search *search, const char *name) {
    const char *rest;
    return file_graph_named(&search->graph, name, &rest);
}

static void link_to_all_tests(struct search *search, const char *name) {
    struct nodes named = named_by(search, name);
    VEC_EACH (struct node *, node, named)
        search->visits[(*node)->number].reaches_all_tests = true;
}

/* Whether a file that is not Python lies among code, which may then read it by any name. */
static bool is_among_code(const struct search *search, const char *path) {
    for (const char *at = path; (at = strchr(at, '/')); at++)
        if (file_graph_node(&search->graph, arena_format(search->arena, "%.*s/__init__.py",
                                                         (int)(at - path), path)))
            return true;
    return tests_have_path(&search->question->outside, path);
}

/* Whoever reads a file of settings may load the modules that it names. */
static void link_settings(struct search *search) {
    const struct outside *outside = &search->question->outside;
    VEC_EACH (const struct outside_item, name, outside->of[OUTSIDE_NAMES]) {
        struct nodes named = named_by(search, name->text);
        struct str word = word_for_file(name->path);
        VEC_EACH (struct node *, node, named)
            follow_mentions(search, *node, word);
        if (named.count && !files_mentioning(search, word).count &&
            is_among_code(search, name->path))
            link_to_all_tests(search, name->text);
    }
    VEC_EACH (const struct outside_item, plugin, outside->of[OUTSIDE_TEST_PLUGINS])
        link_to_all_tests(search, plugin->text);
    struct nodes declarers = files_mentioning(search, STR("pytest11"));
    VEC_EACH (struct node *, declarer, declarers)
        VEC_EACH (const struct spelling, word, (*declarer)->mentions.of[MENTION_WORD])
            if (strchr(word->text, '.'))
                link_to_all_tests(search, word->text);
}

static void add_absent(struct index *index, const char *path, struct map *seen,
                       struct cstr_vec *absent) {
    if (map_add(seen, &index->arena, str_from(path)) && !files_at(index, path))
        VEC_PUSH(&index->arena, *absent, path);
}

/* Deleted and excluded files are among the nodes, since a change reaches on through them. */
static struct file_graph read_graph(struct index *index, struct affected_question *question) {
    struct outside *outside = &question->outside;
    struct vocabulary vocabulary = {&index->arena};
    struct cstr_vec absent = {0};
    struct map seen = {0};
    vocabulary_add(&vocabulary, STR("pytest11"));
    VEC_EACH (const char *, path, question->changed.python)
        add_absent(index, *path, &seen, &absent);
    VEC_EACH (const char *, path, question->changed.other)
        vocabulary_add_path(&vocabulary, *path);
    VEC_EACH (const struct outside_item, import, outside->of[OUTSIDE_IMPORTS])
        add_absent(index, import->path, &seen, &absent);
    VEC_EACH (const struct outside_item, name, outside->of[OUTSIDE_NAMES])
        vocabulary_add_path(&vocabulary, path_name(name->path));
    struct file_graph graph = file_graph_read(index, outside, absent, &vocabulary);
    outside_reveal(outside, &vocabulary);
    VEC_EACH (const struct outside_item, import, outside->of[OUTSIDE_IMPORTS])
        file_graph_add_import(&graph, file_graph_node(&graph, import->path), import->text);
    tests_mark(&graph, outside);
    return graph;
}

static bool is_harmless(const struct search *search, const char *path) {
    return walk_is_withheld(path, &(struct walk_rules){search->question->harmless});
}

static void select_everything(struct search *search, const char *path) {
    VEC_PUSH(search->arena, search->answer.unplaced, path);
    reach_all_tests(search);
}

static bool is_text_test(const struct search *search, const char *path) {
    VEC_EACH (const struct outside_item, test, search->question->outside.of[OUTSIDE_TEXT_TESTS])
        if (cstr_equal(test->text, path))
            return true;
    return false;
}

/* Documentation reaches those that spell its name, or its ending as a pattern for it would. */
static void change_other(struct search *search, const char *path) {
    bool is_prose = cstr_ends_with(path, ".md") || cstr_ends_with(path, ".rst");
    if (!is_prose || is_among_code(search, path) || is_text_test(search, path)) {
        select_everything(search, path);
        return;
    }
    reach_all(search, files_mentioning(search, word_for_file(path)));
    reach_all(search, files_mentioning(search, str_after_last(str_from(path), '.')));
}

static void change_python(struct search *search, struct node *node, struct nodes *movable) {
    const struct file_graph *graph = &search->graph;
    bool is_data =
        node->is_test_code && is_orphan(node) && node->file && !(node->file->flags & FILE_SCRIPT);
    if (!search->visits[node->number].is_changed &&
        (is_data || tools_file_is(graph, node, TRAIT_SETTINGS_FILE)))
        select_everything(search, node->path);
    if (node->file && !node->is_test)
        VEC_PUSH(search->arena, *movable, node);
    search->visits[node->number].is_changed = true;
    reach(search, node);
}

/* The first place in a file that reaches code which cannot be named, or NULL. A test that spells
 * the ending of Python files may read them all. */
static const struct spelling *opaque_place_in(const struct node *node) {
    if (node->mentions.of[MENTION_OPAQUE].count)
        return node->mentions.of[MENTION_OPAQUE].items;
    VEC_EACH (const struct spelling, pattern, node->mentions.of[MENTION_MODULE])
        if (cstr_equal(pattern->text, "*"))
            return pattern;
    for (size_t i = 0; node->is_test_code && i < node->mentions.of[MENTION_WORD].count; i++)
        if (cstr_equal(node->mentions.of[MENTION_WORD].items[i].text, "py"))
            return &node->mentions.of[MENTION_WORD].items[i];
    return NULL;
}

static size_t count_reached_tests(const struct search *search, size_t from) {
    size_t count = 0;
    for (size_t i = from; i < search->queue.count; i++)
        count += search->queue.items[i]->is_test;
    return count;
}

static void reach_opaque(struct search *search) {
    VEC_EACH (struct node *, node, search->graph.nodes) {
        const struct spelling *place = opaque_place_in(*node);
        size_t before = search->queue.count;
        if (!place)
            continue;
        reach(search, *node);
        spread(search);
        if (count_reached_tests(search, before))
            VEC_PUSH(search->arena, search->answer.opaque,
                     (struct opaque_place){(*node)->path, place->line});
    }
}

static void list_files(struct search *search, bool runs_code) {
    struct affected_answer *answer = &search->answer;
    VEC_EACH (struct node *, item, search->graph.nodes) {
        const struct node *node = *item;
        const struct visit *visit = &search->visits[node->number];
        answer->knows_tests |= node->is_test && node->file;
        if (node->file && visit->is_reached)
            VEC_PUSH(search->arena, answer->files,
                     (struct affected_file){node->path, node->is_test});
        else if (!node->file && visit->is_changed && !node->loaded_by.count &&
                 !visit->followers.count && !visit->reaches_all_tests)
            VEC_PUSH(search->arena, answer->unreached, node->path);
    }
    /* Their examples may import anything. */
    VEC_EACH (const struct outside_item, test, search->question->outside.of[OUTSIDE_TEXT_TESTS]) {
        answer->knows_tests = true;
        if (runs_code || search->has_all_tests)
            VEC_PUSH(search->arena, answer->files, (struct affected_file){test->text, true});
    }
}

struct affected_answer affected_find(struct index *index, struct affected_question *question) {
    struct search search = {&index->arena, question, read_graph(index, question)};
    search.visits = ARENA_ARRAY(search.arena, struct visit, search.graph.nodes.count);
    index_mentions(&search);
    VEC_EACH (struct node *, node, search.graph.nodes)
        link_node(&search, *node);
    link_settings(&search);

    struct nodes movable = {0};
    bool runs_code = false;
    VEC_EACH (const char *, path, question->changed.python) {
        runs_code |= !is_harmless(&search, *path);
        if (!is_harmless(&search, *path))
            change_python(&search, file_graph_node(&search.graph, *path), &movable);
    }
    VEC_EACH (const char *, path, question->changed.other)
        if (!is_harmless(&search, *path))
            change_other(&search, *path);
    VEC_EACH (const char *, path, question->changed.foreign)
        if (!is_harmless(&search, *path))
            select_everything(&search, *path);
    reach_all(&search, moves_left_behind(&search.graph, movable));
    VEC_EACH (struct node *, node, search.graph.nodes)
        if ((*node)->file && (*node)->file->flags & (FILE_UNREADABLE | FILE_HAS_GAPS))
            reach(&search, *node);
    spread(&search);
    if (runs_code)
        reach_opaque(&search);
    list_files(&search, runs_code);
    return search.answer;
}
