#include "query/checks/tests.h"

#include "base/path.h"
#include "base/patterns.h"
#include "query/checks/tools.h"
#include "semantic/symbols/members.h"
#include "sql.h"

#include <limits.h>
#include <stdio.h>

static bool is_beside_or_below(const char *path, const char *settings) {
    return strncmp(path, settings, (size_t)(path_name(settings) - settings)) == 0;
}

/* The nearest file of pytest's settings above a path, or "". */
static const char *settings_for(const struct outside *outside, const char *path) {
    const char *nearest = "";
    VEC_EACH (const struct outside_item, item, outside->of[OUTSIDE_TEST_SETTINGS])
        if (is_beside_or_below(path, item->path) &&
            path_name(item->path) - item->path >= path_name(nearest) - nearest)
            nearest = item->path;
    return nearest;
}

/* Whether a pattern that the settings have in a list fits; `otherwise` if they have none. */
static bool is_listed(const struct outside *outside, enum outside_list list, const char *path,
                      bool (*fits)(const char *path, const char *pattern), bool otherwise) {
    const char *settings = settings_for(outside, path);
    VEC_EACH (const struct outside_item, item, outside->of[list]) {
        if (!cstr_equal(item->path, settings))
            continue;
        if (fits(path, item->text))
            return true;
        otherwise = false;
    }
    return otherwise;
}

static bool is_under(const char *path, const char *pattern) {
    char under[PATH_MAX];
    snprintf(under, sizeof under, "%s/*", pattern);
    return cstr_equal(pattern, ".") || pattern_matches(pattern, path) ||
           pattern_matches(under, path);
}

static bool is_named(const char *path, const char *pattern) {
    return strchr(pattern, '/') ? tools_path_matches(path, pattern)
                                : pattern_matches(pattern, path_name(path));
}

static bool is_in_folder(const char *path, const char *pattern) {
    char folders[PATH_MAX];
    snprintf(folders, sizeof folders, "%.*s", (int)(path_name(path) - path), path);
    return tools_path_matches(folders, pattern);
}

static bool is_anywhere(const char *path, const char *pattern) {
    return path && pattern;
}

/* pytest goes into whatever testpaths names, and from there by norecursedirs. */
static bool is_visited(const struct outside *outside, const char *path, bool has_test_paths) {
    static const char *const usual[] = {"*.egg", ".*", "_darcs", "build", "CVS", "dist", "venv"};
    const char *settings = settings_for(outside, path);
    size_t start = (size_t)(path_name(settings) - settings);
    bool is_within = !has_test_paths;
    VEC_EACH (const struct outside_item, item, outside->of[OUTSIDE_TEST_PATHS]) {
        if (!has_test_paths || !cstr_equal(item->path, settings) || !is_under(path, item->text))
            continue;
        is_within = true;
        start = cstr_starts_with(path, item->text) ? strlen(item->text) : start;
    }
    bool is_skipped = false, has_own = false;
    VEC_EACH (const struct outside_item, item, outside->of[OUTSIDE_NOT_TESTED]) {
        has_own |= cstr_equal(item->path, settings);
        is_skipped |= cstr_equal(item->path, settings) && is_in_folder(path + start, item->text);
    }
    for (size_t i = 0; i < COUNT_OF(usual) && !has_own; i++)
        is_skipped |= is_in_folder(path + start, usual[i]);
    return is_within && !is_skipped;
}

static bool has_test_name(const struct outside *outside, const char *path) {
    static const char *const usual[] = {"test_*.py", "*_test.py", "tests.py", NULL};
    return cstr_ends_with(path, ".py") && !cstr_equal(path_name(path), "conftest.py") &&
           is_listed(outside, OUTSIDE_TEST_FILES, path, is_named,
                     patterns_match(usual, path_name(path)));
}

bool tests_have_path(const struct outside *outside, const char *path) {
    for (const struct trait_row *row = trait_rows[TRAIT_TEST_CODE]; row->pattern; row++)
        if (tools_path_matches(path, row->pattern))
            return true;
    return has_test_name(outside, path);
}

static bool has_tests(struct index *index, const struct symbol *class) {
    struct symbols members = members_with_inherited(index, class);
    VEC_EACH (const struct symbol *, member, members)
        if ((*member)->module->origin == ORIGIN_PROJECT &&
            (cstr_starts_with((*member)->name, "test") || cstr_equal((*member)->name, "runTest")))
            return true;
    return false;
}

static void mark_class(struct file_graph *graph, const struct symbol *class) {
    const struct source_file *file = files_of_module(graph->index, class->module);
    struct node *node = file ? file_graph_node(graph, file->path) : NULL;
    if (node && !node->is_test && !class->module->is_stub && has_tests(graph->index, class))
        node->is_test = true;
}

/* The cache may lack unittest, or the library whose base it is, so a base also counts by its name.
 */
static void mark_test_cases(struct file_graph *graph) {
    struct index *index = graph->index;
    struct symbols classes =
        index_symbols(index, sql_test_case_classes, VALUES(index_version(index)));
    VEC_EACH (const struct symbol *, class, classes) {
        struct symbols descendants = members_descendants(index, *class);
        mark_class(graph, *class);
        VEC_EACH (const struct symbol *, descendant, descendants)
            mark_class(graph, *descendant);
    }
}

void tests_mark(struct file_graph *graph, const struct outside *outside) {
    /* Where testpaths matches nothing, pytest starts from the folder of its settings. */
    struct map with_test_paths = {0};
    VEC_EACH (struct node *, node, graph->nodes)
        if (is_listed(outside, OUTSIDE_TEST_PATHS, (*node)->path, is_under, false))
            map_add(&with_test_paths, &graph->index->arena,
                    str_from(settings_for(outside, (*node)->path)));
    mark_test_cases(graph);
    VEC_EACH (struct node *, item, graph->nodes) {
        struct node *node = *item;
        bool has_examples = node->file && node->file->flags & FILE_HAS_EXAMPLES &&
                            is_listed(outside, OUTSIDE_DOCTESTED, node->path, is_anywhere, false);
        node->is_test_code = node->is_test || tests_have_path(outside, node->path);
        node->is_test |=
            (has_examples || has_test_name(outside, node->path)) &&
            is_visited(outside, node->path,
                       map_get(&with_test_paths, str_from(settings_for(outside, node->path))));
    }
}
