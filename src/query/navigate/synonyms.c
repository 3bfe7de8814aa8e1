#include "query/navigate/synonyms.h"

#include "python/names.h"
#include "semantic/symbols/written.h"

static struct str key_of(struct arena *arena, const struct symbol *owner, int line,
                         const char *name) {
    return str_from(arena_format(arena, "%s:%d:%s", owner->fullname, line, name));
}

static void read_assignments(struct synonyms *synonyms, const struct symbol *owner) {
    struct index *index = synonyms->index;
    struct symbols table = symbol_table(index, owner);
    VEC_EACH (const struct symbol *, entry, table) {
        struct written_place place = written_place(index, *entry);
        if (!place.value || place.flags & PLACE_VALUE_CUT)
            continue;
        for (int line = place.line; line <= place.end_line; line++)
            map_put(&synonyms->by_line, &index->arena,
                    key_of(&index->arena, owner, line, name_last_part(place.value)),
                    (void *)*entry);
    }
}

const struct symbol *synonym_at(struct synonyms *synonyms, const struct use *use) {
    struct index *index = synonyms->index;
    const struct symbol *owner = use->role == USE_READ ? occurrence_user(index, use) : NULL;
    if (!owner || (owner->kind != KIND_MODULE && owner->kind != KIND_CLASS))
        return NULL;
    if (map_add(&synonyms->owners, &index->arena, symbol_key(owner)))
        read_assignments(synonyms, owner);
    return map_get(&synonyms->by_line, key_of(&index->arena, owner, use->line, use->name));
}
