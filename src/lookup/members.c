#include "lookup/members.h"

#include "lookup/exports.h"
#include "lookup/resolve.h"

struct symbols members_own(struct index *index, const struct symbol *owner) {
    struct symbols table = symbol_table(index, owner);
    struct symbols members = {0};
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        bool is_import = entry->kind == KIND_CROSS_REF || entry->flags & BINDING_FOREIGN;
        if (!(entry->flags & BINDING_SYNTHETIC) &&
            (!is_import || owner->kind != KIND_MODULE || export_is_deliberate(index, entry)))
            VEC_PUSH(&index->arena, members, entry);
    }
    return members;
}

struct symbols members_ancestry(struct index *index, const struct symbol *class) {
    struct symbols ancestry = {0};
    struct cstr_vec names = symbol_ancestors(index, class);
    VEC_PUSH(&index->arena, ancestry, class);
    for (size_t i = 1; i < names.count; i++) {
        const struct symbol *ancestor = resolve_type_name(index, names.items[i]);
        if (ancestor)
            VEC_PUSH(&index->arena, ancestry, ancestor);
    }
    return ancestry;
}

struct symbols members_with_inherited(struct index *index, const struct symbol *class) {
    struct symbols members = {0};
    struct map seen = {0};
    struct symbols ancestry = members_ancestry(index, class);
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        if (*ancestor != class && cstr_equal((*ancestor)->fullname, "builtins.object"))
            continue;
        struct symbols table = symbol_table(index, *ancestor);
        VEC_EACH (const struct symbol *, entry, table)
            if ((!((*entry)->flags & BINDING_SYNTHETIC) || member_is_unnamed_field(*entry)) &&
                map_add(&seen, &index->arena, str_from((*entry)->name)))
                VEC_PUSH(&index->arena, members, *entry);
    }
    return members;
}
