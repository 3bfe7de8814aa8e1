#include "query/checks/file_graph.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/patterns.h"
#include "python/names.h"
#include "semantic/symbols/written.h"
#include "sql.h"

struct node *file_graph_node(const struct file_graph *graph, const char *path) {
    return map_get(&graph->by_path, str_from(path));
}

static void add_node(struct file_graph *graph, const char *path, const struct source_file *file) {
    struct arena *arena = &graph->index->arena;
    struct node *node = ARENA_NEW(arena, struct node);
    *node = (struct node){path, file, graph->nodes.count,
                          .is_package = name_is_init_file(path_name(path))};
    map_put(&graph->by_path, arena, str_from(path), node);
    VEC_PUSH(arena, graph->nodes, node);
}

/* `folder` is empty, or ends in a slash. */
static struct node *init_in(const struct file_graph *graph, struct buf *path, struct str folder) {
    buf_clear(path);
    buf_add(path, folder);
    buf_add_cstr(path, "__init__.py");
    struct node *init = map_get(&graph->by_path, buf_str(path));
    buf_add_char(path, 'i');
    return init ? init : map_get(&graph->by_path, buf_str(path));
}

static void add_name(struct file_graph *graph, struct node *node, const char *name) {
    struct arena *arena = &graph->index->arena;
    struct nodes *named = map_get(&graph->by_name, str_from(name));
    if (!named)
        map_put(&graph->by_name, arena, str_from(name), named = ARENA_NEW(arena, struct nodes));
    if (named->count && named->items[named->count - 1] == node)
        return;
    VEC_PUSH(arena, *named, node);
    VEC_PUSH(arena, node->names, name);
}

static bool is_import_root(struct outside_items roots, struct str folder) {
    VEC_EACH (const struct outside_item, root, roots)
        if (str_equal(str_from(root->text), folder))
            return true;
    return false;
}

/* Any folder that is no package may be on Python's path. So may the root, and what settings name.
 */
static void place_node(struct file_graph *graph, struct node *node,
                       struct outside_items import_roots) {
    char *dotted = arena_cstr(&graph->index->arena, name_parent(str_from(node->path)));
    for (char *slash = dotted; (slash = strchr(slash, '/'));)
        *slash = '.';
    if (node->is_package && strchr(dotted, '.'))
        *strrchr(dotted, '.') = '\0';
    if (node->file)
        add_name(graph, node, node->file->module->name);

    struct buf scratch = {0};
    size_t len = strlen(dotted);
    for (size_t at = 0; at < len; at++) {
        if (at && node->path[at - 1] != '/')
            continue;
        struct node *init = init_in(graph, &scratch, (struct str){node->path, at});
        if (!init || !init->file || !at ||
            is_import_root(import_roots, (struct str){node->path, at - 1}))
            add_name(graph, node, dotted + at);
        if (init && init != node)
            node->package = init;
    }
    buf_release(&scratch);
}

static struct nodes named_exactly(const struct file_graph *graph, struct str name) {
    const struct nodes *named = map_get(&graph->by_name, name);
    return named ? *named : (struct nodes){0};
}

struct nodes file_graph_named(const struct file_graph *graph, const char *name, const char **rest) {
    struct str start = str_from(name);
    while (start.data && !map_get(&graph->by_name, start))
        start = name_parent(start);
    *rest = name + start.len;
    return start.data ? named_exactly(graph, start) : (struct nodes){0};
}

static void add_load(struct file_graph *graph, struct node *node, struct load load) {
    if (node != load.loader)
        VEC_PUSH(&graph->index->arena, node->loaded_by, load);
}

static bool are_stub_and_source(const struct node *a, const struct node *b) {
    return str_equal(name_parent(str_from(a->path)), name_parent(str_from(b->path)));
}

/* Where the index knows what an import gets, other files of that name are not meant. One that is
 * gone may have been. */
static void add_import(struct file_graph *graph, struct node *importer, const char *name) {
    VEC_PUSH(&graph->index->arena, importer->imported, name);
    map_add(&graph->libraries, &graph->index->arena, (struct str){name, strcspn(name, ".")});
    struct nodes named = named_exactly(graph, str_from(name));
    const struct module *module = named.count ? index_module(graph->index, str_from(name)) : NULL;
    const struct node *meant = NULL;
    VEC_EACH (struct node *, node, named)
        if ((*node)->file && (*node)->file->module == module)
            meant = *node;
    bool is_standard = module && module->origin == ORIGIN_STDLIB;
    VEC_EACH (struct node *, node, named)
        if (!(*node)->file || (meant ? are_stub_and_source(meant, *node) : !is_standard))
            add_load(graph, *node, (struct load){importer, LOAD_IMPORTED});
}

void file_graph_add_import(struct file_graph *graph, struct node *importer, const char *name) {
    const char *rest;
    struct nodes named = file_graph_named(graph, name, &rest);
    VEC_EACH (struct node *, node, named)
        add_load(graph, *node, (struct load){importer, LOAD_IMPORTED});
}

/* The submodules that a package's __all__ has, which `from package import *` loads. */
static void add_listed(struct file_graph *graph, struct node *loader, const struct module *package,
                       enum load_kind kind) {
    struct all_steps steps = written_all_steps(graph->index, package);
    VEC_EACH (const struct all_step, step, steps) {
        VEC_EACH (const char *, name, step->names) {
            struct str dotted =
                name_join(&graph->index->arena, str_from(package->name), str_from(*name));
            struct nodes named = named_exactly(graph, dotted);
            VEC_EACH (struct node *, node, named)
                add_load(graph, *node, (struct load){loader, kind});
        }
    }
}

static void read_stars(struct file_graph *graph, struct node *loader) {
    struct index *index = graph->index;
    struct cstr_vec starred =
        index_texts(index, sql_starred_imports, VALUES(value_int(loader->file->module->id)));
    VEC_EACH (const char *, name, starred) {
        struct nodes named = named_exactly(graph, str_from(*name));
        VEC_EACH (struct node *, node, named)
            if ((*node)->file && (*node)->is_package)
                add_listed(graph, loader, (*node)->file->module, LOAD_IMPORTED);
    }
    if (loader->is_package)
        add_listed(graph, loader, loader->file->module, LOAD_LISTED);
}

static void read_imports(struct file_graph *graph, struct node *node) {
    struct index *index = graph->index;
    struct cstr_vec written =
        index_texts(index, sql_written_imports, VALUES(value_int(node->file->module->id)));
    struct cstr_vec sought = files_sought(index, node->file->module);
    VEC_EACH (const char *, name, written)
        add_import(graph, node, *name);
    VEC_EACH (const char *, name, sought) {
        add_import(graph, node, *name);
        file_graph_add_import(graph, node,
                              *name); /* it fails only after the packages above it ran */
    }
}

static void add_matches(struct file_graph *graph, const struct spelling *cause,
                        const char *pattern) {
    struct node *loader = file_graph_node(graph, cause->file->path);
    if (!strchr(pattern, '*')) {
        struct nodes named = named_exactly(graph, str_from(pattern));
        VEC_EACH (struct node *, node, named)
            add_load(graph, *node, (struct load){loader, LOAD_DISCOVERED, cause->line});
        return;
    }
    VEC_EACH (struct node *, node, graph->nodes)
        VEC_EACH (const char *, name, (*node)->names)
            if (pattern_matches(pattern, *name))
                add_load(graph, *node, (struct load){loader, LOAD_DISCOVERED, cause->line});
}

static void read_strings(struct file_graph *graph, struct node *loader) {
    struct arena *arena = &graph->index->arena;
    VEC_EACH (const struct spelling, word, loader->mentions.of[MENTION_WORD]) {
        const char *rest;
        struct nodes named = strchr(word->text, '.') ? file_graph_named(graph, word->text, &rest)
                                                     : (struct nodes){0};
        VEC_EACH (struct node *, node, named)
            add_load(graph, *node, (struct load){loader, LOAD_NAMED, word->line});
    }
    VEC_EACH (const struct spelling, pattern, loader->mentions.of[MENTION_MODULE]) {
        if (!cstr_equal(pattern->text, "*"))
            add_matches(graph, pattern, pattern->text);
        else if (!graph->blind.count || graph->blind.items[graph->blind.count - 1] != loader)
            VEC_PUSH(arena, graph->blind, loader);
    }
    /* A package that is handed around as a value may be searched for its modules. */
    VEC_EACH (const struct spelling, opened, loader->mentions.of[MENTION_OPENED]) {
        struct nodes named = named_exactly(graph, str_from(opened->text));
        if (named.count && named.items[0]->is_package)
            add_matches(graph, opened, arena_format(arena, "%s.*", opened->text));
    }
}

/* A string such as "scripts/run-tool.py" has the word tool.py. */
static void add_file_name(struct file_graph *graph, struct node *node) {
    struct str file = str_from(path_name(node->path));
    struct str last = {0};
    size_t at = 0;
    for (struct str word; (word = name_next_in(file, &at)).data;)
        last = word;
    if (last.data && !node->is_package && memchr(last.data, '.', last.len))
        add_name(graph, node, last.data);
}

struct file_graph file_graph_read(struct index *index, const struct outside *outside,
                                  struct cstr_vec absent, struct vocabulary *vocabulary) {
    struct file_graph graph = {index};
    struct source_files files = files_of_project(index);
    VEC_EACH (const struct source_file *, file, files)
        add_node(&graph, (*file)->path, *file);
    VEC_EACH (const char *, path, absent)
        add_node(&graph, *path, NULL);
    VEC_EACH (struct node *, node, graph.nodes) {
        place_node(&graph, *node, outside->of[OUTSIDE_IMPORT_ROOTS]);
        add_file_name(&graph, *node);
        vocabulary_add_path(vocabulary, (*node)->path);
    }
    VEC_EACH (struct node *, node, graph.nodes) {
        if (!(*node)->file)
            continue;
        (*node)->mentions = mentions_in(index, (*node)->file, vocabulary);
        read_imports(&graph, *node);
        read_stars(&graph, *node);
        read_strings(&graph, *node);
    }
    return graph;
}

bool node_imports(const struct node *node, const char *module) {
    VEC_EACH (const char *, name, node->imported)
        if (name_is_within(*name, module))
            return true;
    return false;
}

bool node_is_within(const struct node *node, const struct node *package) {
    while (node && node != package)
        node = node->package;
    return node;
}

bool node_is_imported(const struct node *node) {
    VEC_EACH (const struct load, load, node->loaded_by)
        if (load->kind == LOAD_IMPORTED)
            return true;
    return false;
}
