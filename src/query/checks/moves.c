#include "query/checks/moves.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

static struct map deleted_modules(const struct file_graph *graph) {
    struct index *index = graph->index;
    struct cstr_vec names = index_texts(index, sql_deleted_modules, VALUES(index_version(index)));
    struct map deleted = {0};
    VEC_EACH (const char *, name, names)
        if (!map_get(&graph->by_name, str_from(*name)))
            map_add(&deleted, &index->arena, str_from(*name));
    return deleted;
}

/* A missing name at the top could be any library that mypy did not read. */
static bool is_missing_from_project(const struct file_graph *graph, const char *name) {
    struct str text = str_from(name);
    return !map_get(&graph->by_name, text) && map_get(&graph->by_name, name_parent(text)) &&
           !resolve(graph->index, name).definition;
}

/* What a file that moved would be known by: its last name, and what it defines at its top. */
struct likeness {
    struct map last_names, definitions;
};

static struct likeness likeness_of(struct index *index, struct nodes changed) {
    struct likeness likeness = {0};
    VEC_EACH (struct node *, node, changed) {
        const struct symbol *module = (*node)->file->module->symbol;
        struct symbols table = symbol_table(index, module);
        map_add(&likeness.last_names, &index->arena, str_from(module->name));
        VEC_EACH (const struct symbol *, entry, table)
            if ((*entry)->kind != KIND_CROSS_REF && !((*entry)->flags & BINDING_SYNTHETIC))
                map_add(&likeness.definitions, &index->arena, str_from((*entry)->name));
    }
    return likeness;
}

static bool may_have_moved(const struct file_graph *graph, const char *name,
                           const struct node *importer, const struct likeness *likeness) {
    if (!importer->file || !is_missing_from_project(graph, name))
        return false;
    struct cstr_vec unknown = index_texts(graph->index, sql_unknown_names_of_module,
                                          VALUES(value_int(importer->file->module->id)));
    VEC_EACH (const char *, imported, unknown)
        if (map_get(&likeness->definitions, str_from(*imported)))
            return true;
    return map_get(&likeness->last_names, str_from(name_last_part(name)));
}

struct nodes moves_left_behind(const struct file_graph *graph, struct nodes changed) {
    struct nodes importers = {0};
    if (!changed.count)
        return importers;
    struct map deleted = deleted_modules(graph);
    struct likeness likeness = likeness_of(graph->index, changed);
    VEC_EACH (struct node *, node, graph->nodes)
        VEC_EACH (const char *, name, (*node)->imported)
            if (map_get(&deleted, str_from(*name)) ||
                may_have_moved(graph, *name, *node, &likeness))
                VEC_PUSH(&graph->index->arena, importers, *node);
    return importers;
}
