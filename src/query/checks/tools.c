#include "query/checks/tools.h"

#include "base/path.h"
#include "base/patterns.h"

#include <limits.h>

bool tools_path_matches(const char *path, const char *pattern) {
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

static bool holds(const struct file_graph *graph, const struct trait_row *row) {
    return !row->library || map_get(&graph->libraries, str_from(row->library));
}

bool tools_name_is(const struct file_graph *graph, const char *name, enum trait trait) {
    const struct trait_row *row = trait_rows[trait];
    while (row->pattern && !(holds(graph, row) && pattern_matches(row->pattern, name)))
        row++;
    return row->pattern;
}

static bool row_matches(const struct file_graph *graph, const struct node *node,
                        const struct trait_row *row) {
    const char *pattern = row->pattern;
    if (!holds(graph, row))
        return false;
    if (cstr_starts_with(pattern, "*:"))
        return node_imports(node, pattern + strlen("*:"));
    if (cstr_starts_with(pattern, "*="))
        return node->file &&
               index_symbol(graph->index, node->file->module, str_from(pattern + strlen("*=")));
    return *pattern == '^' ? !node->package && tools_path_matches(node->path, pattern + 1)
                           : tools_path_matches(node->path, pattern);
}

bool tools_file_is(const struct file_graph *graph, const struct node *node, enum trait trait) {
    const struct trait_row *row = trait_rows[trait];
    while (row->pattern && !row_matches(graph, node, row))
        row++;
    return row->pattern;
}
