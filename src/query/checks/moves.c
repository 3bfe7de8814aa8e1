#include "query/checks/moves.h"

#include "python/names.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

static struct map deleted_modules(const struct loads *loads) {
    struct index *index = loads->index;
    struct cstr_vec names = index_texts(index, sql_deleted_modules, VALUES(index_version(index)));
    struct map deleted = {0};
    VEC_EACH (const char *, name, names)
        if (!map_get(&loads->by_name, str_from(*name)))
            map_add(&deleted, &index->arena, str_from(*name));
    return deleted;
}

/* A missing name at the top could be any library that mypy did not read. */
static bool is_missing_from_project(const struct loads *loads, const char *name) {
    struct str text = str_from(name);
    return !map_get(&loads->by_name, text) && map_get(&loads->by_name, name_parent(text)) &&
           !resolve(loads->index, name).definition;
}

/* It has the missing module's last name, or defines something that the importer lacks. */
static bool resembles(struct index *index, const struct node *file, const char *missing,
                      const struct node *importer) {
    const struct module *module = file->file->module;
    return str_equal(str_after_last(str_from(module->name), '.'),
                     str_after_last(str_from(missing), '.')) ||
           db_number(index->db, sql_defines_unknown_name,
                     VALUES(value_int(module->id), value_int(importer->file->module->id)));
}

static bool may_have_moved(const struct loads *loads, const char *name, const struct node *importer,
                           struct nodes changed) {
    if (!importer->file || !is_missing_from_project(loads, name))
        return false;
    VEC_EACH (struct node *, file, changed)
        if (resembles(loads->index, *file, name, importer))
            return true;
    return false;
}

struct nodes moves_left_behind(const struct loads *loads, struct nodes changed) {
    struct nodes importers = {0};
    if (!changed.count)
        return importers;
    struct map deleted = deleted_modules(loads);
    VEC_EACH (struct node *, node, loads->nodes)
        VEC_EACH (const char *, name, (*node)->imported)
            if (map_get(&deleted, str_from(*name)) || may_have_moved(loads, *name, *node, changed))
                VEC_PUSH(&loads->index->arena, importers, *node);
    return importers;
}
