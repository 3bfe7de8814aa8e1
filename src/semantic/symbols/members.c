#include "semantic/symbols/members.h"

#include "semantic/symbols/memo.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct symbols members_ancestry(struct index *index, const struct symbol *class) {
    struct class_memo *memo = memo_of_class(index, class);
    if (memo->ancestry.count)
        return memo->ancestry;
    VEC_PUSH(&index->arena, memo->ancestry, class);
    for (size_t i = 1; i < memo->ancestors.count; i++) {
        const struct symbol *ancestor = resolve_type_name(index, memo->ancestors.items[i]);
        if (ancestor)
            VEC_PUSH(&index->arena, memo->ancestry, ancestor);
    }
    return memo->ancestry;
}

struct heirs members_heirs(struct index *index, const struct symbol *class) {
    enum { ID, FLAGS, FULLNAME };
    struct class_memo *memo = memo_of_class(index, class);
    if (memo->heirs)
        return *memo->heirs;
    memo->heirs = ARENA_NEW(&index->arena, struct heirs);
    sqlite3_stmt *row = db_query(index->db, sql_descendants,
                                 VALUES(value_cstr(class->fullname), index_version(index)));
    while (db_next(index->db, row))
        if (!index_hides(index, &(struct symbol){.flags = (unsigned)db_int(row, FLAGS)}))
            VEC_PUSH(&index->arena, *memo->heirs,
                     (struct heir){db_int(row, ID), index_read_text(index, row, FULLNAME)});
    return *memo->heirs;
}

struct symbols members_read_heirs(struct index *index, struct heirs heirs) {
    struct symbols classes = {0};
    VEC_RESERVE(&index->arena, classes, heirs.count);
    VEC_EACH (const struct heir, heir, heirs) {
        const struct symbol *class = map_get(&index->symbols_by_id, id_key(&heir->id));
        sqlite3_stmt *row =
            class && class->memo->knows_only_base
                ? NULL
                : db_query(index->db, sql_class_with_only_base, VALUES(value_int(heir->id)));
        while (db_next(index->db, row)) {
            class = index_read_symbol(index, row);
            class->memo->only_base = db_int(row, SYMBOL_COLUMNS);
            class->memo->knows_only_base = true;
        }
        if (class)
            VEC_PUSH(&index->arena, classes, class);
    }
    VEC_SORT(classes, symbol_compare_fullnames);
    return classes;
}

struct symbols members_descendants(struct index *index, const struct symbol *class) {
    struct class_memo *memo = memo_of_class(index, class);
    if (!memo->descendants.count)
        memo->descendants = members_read_heirs(index, members_heirs(index, class));
    return memo->descendants;
}

const struct symbol *members_only_base(struct index *index, const struct symbol *descendant) {
    const char *name = index_term(index, descendant->memo->only_base);
    const struct symbol *base =
        name && !(descendant->flags & BINDING_UNKNOWN_BASE) ? resolve_type_name(index, name) : NULL;
    return base != descendant ? base : NULL;
}

static void read_all_protocols(struct index *index) {
    struct map *by_member = &index->by_name.protocols;
    *by_member = (struct map){0};
    index->by_name.has_all_protocols = true;
    struct symbols protocols = index_symbols(index, sql_protocols, VALUES(index_version(index)));
    VEC_EACH (const struct symbol *, protocol, protocols) {
        struct symbols members = symbol_table(index, *protocol);
        VEC_EACH (const struct symbol *, member, members) {
            struct str name = str_from((*member)->name);
            struct symbols *owners = map_get(by_member, name);
            if (!owners)
                map_put(by_member, &index->arena, name,
                        owners = ARENA_NEW(&index->arena, struct symbols));
            VEC_PUSH(&index->arena, *owners, *protocol);
        }
    }
}

struct symbols members_protocols_with(struct index *index, const char *name) {
    enum { MOST_SOUGHT_BY_NAME = 32 }; /* A search that asks for more tends to go on. */
    struct named *known = &index->by_name;
    if (!known->has_all_protocols && known->protocols.count == MOST_SOUGHT_BY_NAME)
        read_all_protocols(index);
    struct symbols *protocols = map_get(&known->protocols, str_from(name));
    if (!protocols && !known->has_all_protocols) {
        protocols = ARENA_NEW(&index->arena, struct symbols);
        *protocols = index_symbols(
            index, sql_classes_with_member,
            VALUES(value_cstr(name), index_version(index), value_int(BINDING_PROTOCOL)));
        memo_keep(index, &known->protocols, str_from(name), protocols);
    }
    return protocols ? *protocols : (struct symbols){0};
}

bool member_is_unnamed_field(const struct symbol *entry) {
    return entry->kind == KIND_ATTRIBUTE && entry->name[0] != '_' && strchr(entry->qualname, '@') &&
           !strpbrk(entry->name, "-'");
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
