#include "project/search_path.h"

#include "base/map.h"
#include "base/path.h"
#include "base/patterns.h"
#include "python/literal.h"

#include <limits.h>

/* Paths are worked out as if the project lay here, which no literal does. */
#define ROOT "/\n"

struct evaluator {
    struct arena *arena;
    struct map variables; /* the path that each name was last given, or "" */
    struct search_path found;
};

static const char *path_of(struct evaluator *evaluator, const struct syntax *node);

static const char *joined(struct evaluator *evaluator, const char *start, const struct syntax *node,
                          size_t first) {
    SYNTAX_EACH_FROM (part, node, first) {
        const char *name = start ? path_of(evaluator, part) : NULL;
        start = name && strlen(start) < PATH_MAX ? path_join(evaluator->arena, start, name) : NULL;
    }
    return start;
}

static const char *absolute(struct evaluator *evaluator, const char *path) {
    return path ? path_without_dots(evaluator->arena, path_join(evaluator->arena, ROOT, path))
                : NULL;
}

static const char *above(struct evaluator *evaluator, const char *path, int64_t levels) {
    for (path = absolute(evaluator, path); path && levels > 0 && path[1]; levels--)
        path = path_parent(evaluator->arena, path);
    return path;
}

static const char *result_of(struct evaluator *evaluator, const struct syntax *call) {
    static const char *const joiners[] = {"join",    "Path",     "str",      "fspath",
                                          "abspath", "realpath", "normpath", NULL};
    static const char *const methods[] = {"joinpath", "resolve", "absolute", "as_posix", NULL};
    const struct syntax *callee = call->child[0];
    const char *name = callee->name.data ? arena_cstr(evaluator->arena, callee->name) : "";
    if (cstr_equal(name, "getcwd") || cstr_equal(name, "cwd"))
        return ROOT;
    if (cstr_equal(name, "dirname"))
        return above(evaluator, joined(evaluator, "", call, 1), 1);
    if (callee->kind == SYNTAX_ATTRIBUTE && patterns_match(methods, name))
        return joined(evaluator, path_of(evaluator, callee->child[0]), call, 1);
    return patterns_match(joiners, name) ? joined(evaluator, "", call, 1) : NULL;
}

/* NULL unless it is plain. */
static const char *path_of(struct evaluator *evaluator, const struct syntax *node) {
    int64_t number;
    if (node->kind == SYNTAX_STRING)
        return arena_cstr(evaluator->arena, literal_string(evaluator->arena, node));
    if (node->kind == SYNTAX_CALL)
        return result_of(evaluator, node);
    if (node->kind == SYNTAX_BINARY && node->child[1]->joint == OPERATOR_DIVIDE)
        return joined(evaluator, "", node, 0);
    if (syntax_is_attribute(node, STR("parent")))
        return above(evaluator, path_of(evaluator, node->child[0]), 1);
    if (node->kind == SYNTAX_SUBSCRIPT && syntax_is_attribute(node->child[0], STR("parents")) &&
        literal_integer(node->child[1], &number) && number < PATH_MAX)
        return above(evaluator, path_of(evaluator, node->child[0]->child[0]), number + 1);
    const char *known = node->kind == SYNTAX_NAME ? map_get(&evaluator->variables, node->name) : "";
    return known && *known ? known : NULL;
}

/* Whether a statement is sys.path.insert(...) or sys.path.append(...). */
static bool adds_folder(const struct syntax *statement) {
    if (statement->kind != SYNTAX_EXPRESSION || statement->child[0]->kind != SYNTAX_CALL)
        return false;
    const struct syntax *method = statement->child[0]->child[0];
    return (syntax_is_attribute(method, STR("insert")) ||
            syntax_is_attribute(method, STR("append"))) &&
           syntax_is_attribute(method->child[0], STR("path")) &&
           syntax_is_name(method->child[0]->child[0], STR("sys"));
}

/* Whether a node is, or may hold, statements that run when their module is imported. */
static bool runs_on_import(const struct syntax *node) {
    return node->kind < SYNTAX_NAME && node->kind != SYNTAX_FUNCTION && node->kind != SYNTAX_CLASS;
}

static bool has_addition(const struct syntax *node) {
    SYNTAX_EACH (child, node)
        if (adds_folder(child) || (runs_on_import(child) && has_addition(child)))
            return true;
    return false;
}

static void read_call(struct evaluator *evaluator, const struct syntax *call) {
    bool inserts = syntax_is_attribute(call->child[0], STR("insert"));
    const char *folder = absolute(evaluator, path_of(evaluator, syntax_last(call)));
    folder = folder ? path_below(ROOT, folder) : NULL;
    struct cstr_vec *list = inserts ? &evaluator->found.before : &evaluator->found.after;
    if (folder)
        VEC_PUSH(evaluator->arena, *list, folder);
}

static void read_statements(struct evaluator *evaluator, const struct syntax *node) {
    if (node->kind == SYNTAX_ASSIGN && node->child[0]->kind == SYNTAX_NAME) {
        const char *path = path_of(evaluator, syntax_last(node));
        map_put(&evaluator->variables, evaluator->arena, node->child[0]->name,
                (void *)(path ? path : ""));
    } else if (adds_folder(node)) {
        read_call(evaluator, node->child[0]);
    } else {
        SYNTAX_EACH (child, node)
            if (runs_on_import(child))
                read_statements(evaluator, child);
    }
}

struct search_path search_path_read(struct arena *arena, const struct syntax_tree *tree,
                                    const char *path) {
    struct evaluator evaluator = {arena};
    if (!has_addition(tree->module))
        return evaluator.found;
    map_put(&evaluator.variables, arena, STR("__file__"), (void *)path_join(arena, ROOT, path));
    read_statements(&evaluator, tree->module);
    struct cstr_vec before = evaluator.found.before; /* The last to be inserted is the first. */
    for (size_t i = 0; i < before.count / 2; i++) {
        const char *folder = before.items[i];
        before.items[i] = before.items[before.count - 1 - i];
        before.items[before.count - 1 - i] = folder;
    }
    return evaluator.found;
}
