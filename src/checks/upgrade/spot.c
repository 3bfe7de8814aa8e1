#include "checks/upgrade/spot.h"

#include "lookup/resolve.h"

static const char *path_of(const struct spot *spot, struct str module, struct str name) {
    return arena_format(spot->scratch, "%.*s.%.*s", (int)module.len, module.data, (int)name.len,
                        name.data);
}

static const char *renamed_or_starred_path(const struct spot *spot) {
    const char *starred = NULL;
    VEC_EACH (const struct written_import, import, spot->file->imports) {
        const char *path =
            path_of(spot, import->module, import->name.data ? import->name : spot->use->name);
        const struct symbol *meant = resolve(spot->toucher->question->older, path).definition;
        if (!meant || !cstr_equal(meant->fullname, spot->use->target))
            continue;
        if (import->name.data)
            return path;
        starred = path;
    }
    return starred;
}

const char *spot_written_path(const struct spot *spot) {
    const struct occurrence *use = spot->use;
    if (use->flags & OCCURRENCE_IS_ATTRIBUTE && use->role != USE_IMPORT) {
        const char *before = use > spot->file->inference.occurrences.items ? use[-1].target : NULL;
        if (!before || !index_module(spot->toucher->question->older, str_from(before)))
            return NULL;
        return path_of(spot, str_from(before), use->name);
    }
    const char *path = NULL;
    VEC_EACH (const struct written_import, import, spot->file->imports)
        if (import->line <= use->line && str_equal(import->name, use->name))
            path = path_of(spot, import->module, use->name);
    return path || use->role == USE_IMPORT ? path : renamed_or_starred_path(spot);
}

void spot_add_place(const struct spot *spot, struct change *change, enum verdict verdict) {
    if (verdict != VERDICT_NO)
        VEC_PUSH(
            spot->toucher->arena, change->places,
            (struct change_place){spot->file->path, (int)spot->use->line, verdict == VERDICT_YES});
}
