#include "query/checks/tools.h"

#include "base/path.h"
#include "base/patterns.h"

#include <limits.h>

static bool has_part(const char *path, const char *pattern) {
    size_t slashes = 0;
    for (const char *at = pattern; *at; at++)
        slashes += *at == '/';
    for (const char *at = path; at; at = strchr(at, '/'), at = at ? at + 1 : NULL) {
        size_t len = strcspn(at, "/");
        for (size_t i = 0; i < slashes && at[len]; i++)
            len += 1 + strcspn(at + len + 1, "/");
        char part[PATH_MAX];
        if (len >= sizeof part)
            continue;
        memcpy(part, at, len);
        part[len] = '\0';
        if (pattern_matches(pattern, part))
            return true;
    }
    return false;
}

bool tools_path_matches(const struct node *node, const char *const *patterns) {
    while (*patterns && !has_part(node->path, *patterns))
        patterns++;
    return *patterns;
}

static bool tools_is_conftest(const struct node *node) {
    return cstr_equal(path_name(node->path), "conftest.py");
}

bool tools_collect(const struct outside *outside, const struct node *node) {
    static const char *const usual[] = {"test_*.py", "*_test.py", "tests.py", NULL};
    const char *name = path_name(node->path);
    if (!cstr_ends_with(name, ".py") || tools_is_conftest(node))
        return false;
    VEC_EACH (const char *, pattern, outside->test_files)
        if (has_part(node->path, *pattern))
            return true;
    return patterns_match(usual, name) ||
           (cstr_starts_with(name, "test") &&
            (node_imports(node, "unittest") || node_imports(node, "django.test")));
}

bool tools_is_test_code(const struct outside *outside, const struct node *node) {
    static const char *const folders[] = {"test", "tests", "testing", NULL};
    return tools_collect(outside, node) || tools_is_conftest(node) ||
           tools_path_matches(node, folders);
}

bool tools_are_used(const struct loads *loads, const char *library) {
    VEC_EACH (struct node *, node, loads->nodes)
        if (node_imports(*node, library))
            return true;
    return false;
}

bool tools_is_django_settings(struct index *index, const struct node *node) {
    static const char *const names[] = {"settings", "settings*.py", "*_settings.py", NULL};
    return tools_path_matches(node, names) ||
           (node->file && index_symbol(index, node->file->module, STR("INSTALLED_APPS")));
}

bool tools_is_django_part(const struct node *node) {
    static const char *const parts[] = {"apps.py",
                                        "models.py",
                                        "models/__init__.py",
                                        "admin.py",
                                        "admin/__init__.py",
                                        "templatetags",
                                        "migrations",
                                        "management/commands",
                                        "urls.py",
                                        "formats.py",
                                        NULL};
    return tools_path_matches(node, parts);
}

bool tools_is_django_command(const struct node *node) {
    static const char *const commands[] = {"management/commands/[!_]*.py", NULL};
    static const char *const run_for_tests[] = {"test.py",     "migrate*.py", "flush.py",
                                                "loaddata.py", "check.py",    "createcachetable.py",
                                                NULL};
    return tools_path_matches(node, commands) &&
           !patterns_match(run_for_tests, path_name(node->path));
}

bool tools_runs_alembic(const struct node *node) {
    return node_imports(node, "alembic.command") || node_imports(node, "alembic.config");
}

bool tools_is_alembic_script(const struct node *node) {
    static const char *const places[] = {"alembic/versions", "migrations/versions", NULL};
    return tools_path_matches(node, places) ||
           (node_imports(node, "alembic") && !tools_runs_alembic(node));
}
