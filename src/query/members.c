#include "query/members.h"

#include "query/exports.h"
#include "query/resolve.h"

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

struct symbols members_with_inherited(struct index *index, const struct symbol *class) {
    struct symbols members = {0};
    struct map seen = {0};
    struct cstr_vec ancestors = symbol_ancestors(index, class);
    for (size_t i = 0; i == 0 || i < ancestors.count; i++) {
        const struct symbol *ancestor = i ? resolve_type_name(index, ancestors.items[i]) : class;
        if (!ancestor || (i && cstr_equal(ancestor->fullname, "builtins.object")))
            continue;
        /* The fields of `class C(NamedTuple(...))` are in a synthetic base, and are real. */
        bool is_unnamed = i && ancestor->flags & BINDING_SYNTHETIC;
        struct symbols own =
            is_unnamed ? symbol_table(index, ancestor) : members_own(index, ancestor);
        VEC_EACH (const struct symbol *, entry, own)
            if ((!is_unnamed || (*entry)->name[0] != '_') &&
                map_add(&seen, &index->arena, str_from((*entry)->name)))
                VEC_PUSH(&index->arena, members, *entry);
    }
    return members;
}
