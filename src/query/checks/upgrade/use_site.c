#include "query/checks/upgrade/use_site.h"

#include "semantic/symbols/resolve.h"

struct use_site site_at(struct impact *impact, struct arena *scratch,
                        const struct touched_file *file, size_t number) {
    struct occurrence *const *all = file->inference.occurrences.items;
    return (struct use_site){impact, scratch, file, all[number], number ? all[number - 1] : NULL};
}

static const char *path_of(const struct use_site *site, struct str module, struct str name) {
    return arena_format(site->scratch, "%.*s.%.*s", (int)module.len, module.data, (int)name.len,
                        name.data);
}

static const char *renamed_or_starred_path(const struct use_site *site) {
    const char *starred = NULL;
    VEC_EACH (const struct written_import, import, site->file->imports) {
        const char *path =
            path_of(site, import->module, import->name.data ? import->name : site->use->name);
        const struct symbol *meant = resolve(site->impact->question->older, path).definition;
        if (!meant || !cstr_equal(meant->fullname, site->use->target))
            continue;
        if (import->name.data)
            return path;
        starred = path;
    }
    return starred;
}

const char *site_written_path(const struct use_site *site) {
    const struct occurrence *use = site->use;
    if (use->flags & OCCURRENCE_IS_ATTRIBUTE && use->role != USE_IMPORT) {
        const char *before = site->before ? site->before->target : NULL;
        if (!before || !index_module(site->impact->question->older, str_from(before)))
            return NULL;
        return path_of(site, str_from(before), use->name);
    }
    const char *path = NULL;
    VEC_EACH (const struct written_import, import, site->file->imports)
        if (import->line <= use->line && str_equal(import->name, use->name))
            path = path_of(site, import->module, use->name);
    return path || use->role == USE_IMPORT ? path : renamed_or_starred_path(site);
}

void site_add_place(const struct use_site *site, struct change *change, enum verdict verdict) {
    if (verdict != VERDICT_NO)
        VEC_PUSH(
            site->impact->arena, change->places,
            (struct change_place){site->file->path, (int)site->use->line, verdict == VERDICT_YES});
}
