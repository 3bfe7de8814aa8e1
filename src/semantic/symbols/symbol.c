/* The half of semantic/symbols/index.h that is about symbols. */
#include "semantic/symbols/memo.h"

#include "base/utf8.h"
#include "python/names.h"
#include "sql.h"

/* SQL counts characters from 1. */
static const char *from_character(struct str text, int64_t position) {
    size_t skipped = position > 1 && (uint64_t)position <= text.len ? (size_t)position - 1 : 0;
    if (skipped && utf8_plain_length(str_slice(text, 0, skipped + 1)) > skipped)
        return text.data + skipped;
    const char *at = text.data;
    for (; *at && position > 1; position--)
        do
            at++;
        while (utf8_is_continuation(*at));
    return at;
}

const struct symbol *index_read_symbol(struct index *index, sqlite3_stmt *row) {
    enum { ID, MODULE, KIND, FLAGS, DECLARATION, TARGET, RECEIVER, QUALNAME_AT, NAME_AT, FULLNAME };
    _Static_assert(FULLNAME + 1 == SYMBOL_COLUMNS, "one name for each column");
    int64_t id = db_int(row, ID);
    struct symbol *symbol = map_get(&index->symbols_by_id, id_key(&id));
    if (symbol)
        return symbol;
    const char *fullname = db_cstr(row, FULLNAME, &index->arena);
    fullname = fullname ? fullname : "";
    struct str text = str_from(fullname);
    const char *qualname = from_character(text, db_int(row, QUALNAME_AT));
    const char *name = from_character(text, db_int(row, NAME_AT));
    symbol = ARENA_NEW(&index->arena, struct symbol);
    /* The kind and the name are sound even if the file is not. */
    *symbol = (struct symbol){
        .id = id,
        .module = index_module_by_id(index, db_int(row, MODULE)),
        .kind = (enum kind)((uint64_t)db_int(row, KIND) % KIND_MODULE),
        .flags = (unsigned)db_int(row, FLAGS),
        .declaration_id = db_int(row, DECLARATION),
        .target_id = db_int(row, TARGET),
        .receiver_id = db_int(row, RECEIVER),
        .fullname = fullname,
        .name = name > qualname ? name : qualname,
        .qualname = qualname,
        .memo = ARENA_NEW(&index->arena, struct memo),
    };
    map_put(&index->symbols_by_id, &index->arena, symbol_key(symbol), symbol);
    if (symbol->kind == KIND_CLASS &&
        !index_hides(index, symbol)) /* It will be sought as a base. */
        memo_keep(index, &symbol->module->symbols, str_from(qualname), symbol);
    return symbol;
}

bool index_hides(const struct index *index, const struct symbol *symbol) {
    if (symbol->flags & BINDING_OUTDATED)
        return !index->hides_unchecked || index->hides_outdated;
    return index->hides_unchecked && symbol->flags & BINDING_UNCHECKED;
}

struct symbols index_symbols(struct index *index, const char *sql, struct values values) {
    struct symbols symbols = {0};
    for (sqlite3_stmt *row = db_query(index->db, sql, values); db_next(index->db, row);) {
        const struct symbol *symbol = index_read_symbol(index, row);
        if (!index_hides(index, symbol))
            VEC_PUSH(&index->arena, symbols, symbol);
    }
    return symbols;
}

const struct symbol *index_symbol(struct index *index, const struct module *module,
                                  struct str qualname) {
    struct map *known = &module->symbol->module->symbols;
    const struct symbol *symbol = map_get(known, qualname);
    if (symbol || module->entries)
        return symbol == memo_absent(index) ? NULL : symbol;
    sqlite3_stmt *row = db_query(index->db, sql_binding_by_qualname,
                                 VALUES(value_int(module->id), value_str(qualname)));
    while (!symbol && db_next(index->db, row)) {
        symbol = index_read_symbol(index, row);
        symbol = index_hides(index, symbol) ? NULL : symbol;
    }
    db_finish(row);
    memo_keep(index, known, qualname, symbol);
    return symbol;
}

struct symbols index_entries(struct index *index, const struct module *module) {
    struct module *own = module->symbol->module;
    if (own->entries)
        return *own->entries;
    own->entries = ARENA_NEW(&index->arena, struct symbols);
    sqlite3_stmt *row = db_query(index->db, sql_entries_of_module, VALUES(value_int(own->id)));
    while (db_next(index->db, row)) {
        const struct symbol *symbol = index_read_symbol(index, row);
        uint64_t digest = hash_key(str_from(symbol->qualname));
        VEC_PUSH(&index->arena, *own->entries, symbol);
        if (!index_hides(index, symbol) && !map_get_hashed(&own->symbols, digest))
            map_put_hashed(&own->symbols, &index->arena, digest, (void *)symbol);
    }
    return *own->entries;
}

struct symbols index_links_to(struct index *index, const char *fullname) {
    int64_t id = index_term_id(index, fullname);
    if (!id || (index->link_targets.count && !map_get(&index->link_targets, id_key(&id))))
        return (struct symbols){0};
    struct symbols links =
        index_symbols(index, sql_bindings_with_target, VALUES(value_int(id), index_version(index)));
    VEC_SORT(links, symbol_compare_fullnames);
    return links;
}

static const struct table_memo *table_of(struct index *index, const struct symbol *owner) {
    if (owner->memo->table)
        return owner->memo->table;
    struct table_memo *table = owner->memo->table = ARENA_NEW(&index->arena, struct table_memo);
    table->entries =
        index_symbols(index, owner->kind == KIND_MODULE ? sql_module_table : sql_class_table,
                      VALUES(value_int(owner->module->id), value_cstr(owner->qualname)));
    map_reserve(&table->by_name, &index->arena, table->entries.count);
    VEC_EACH (const struct symbol *, entry, table->entries)
        map_put(&table->by_name, &index->arena, str_from((*entry)->name), (void *)*entry);
    return table;
}

/* Most look-ups in a class miss and go on to its bases, so its table is read whole. */
const struct symbol *symbol_entry(struct index *index, const struct symbol *owner,
                                  struct str name) {
    return owner->kind == KIND_MODULE ? index_symbol(index, owner->module, name)
                                      : map_get(&table_of(index, owner)->by_name, name);
}

struct symbols symbol_table(struct index *index, const struct symbol *owner) {
    return table_of(index, owner)->entries;
}

const struct symbol *symbol_owner(struct index *index, const struct symbol *symbol) {
    if (!symbol_is_member(symbol))
        return symbol->kind == KIND_MODULE ? NULL : symbol->module->symbol;
    struct str owner = {symbol->qualname, (size_t)(symbol->name - symbol->qualname) - 1};
    return index_symbol(index, symbol->module, owner);
}

const char *symbol_target(struct index *index, const struct symbol *symbol) {
    return index_term(index, symbol->target_id);
}

struct class_memo *memo_of_class(struct index *index, const struct symbol *class) {
    if (!class->memo->class) {
        class->memo->class = ARENA_NEW(&index->arena, struct class_memo);
        sqlite3_stmt *row = db_query(index->db, sql_ancestors, VALUES(value_int(class->id)));
        while (db_next(index->db, row)) {
            const char *name = index_term(index, db_int(row, 0));
            VEC_PUSH(&index->arena, class->memo->class->ancestors, name ? name : "");
        }
    }
    return class->memo->class;
}

struct cstr_vec symbol_ancestors(struct index *index, const struct symbol *class) {
    return memo_of_class(index, class)->ancestors;
}

bool symbol_inherits(struct index *index, const struct symbol *class, const char *fullname) {
    struct class_memo *memo = memo_of_class(index, class);
    if (!memo->ancestor_names.count)
        VEC_EACH (const char *, ancestor, memo->ancestors)
            map_add(&memo->ancestor_names, &index->arena, str_from(*ancestor));
    return map_get(&memo->ancestor_names, str_from(fullname));
}

bool symbol_is_nested_class(const struct symbol *symbol, const struct symbol *class) {
    return symbol->kind == KIND_CLASS && symbol->module == class->module &&
           str_equal(name_parent(str_from(symbol->qualname)), str_from(class->qualname));
}

int symbol_compare(const void *a, const void *b) {
    const struct symbol *first = *(const struct symbol *const *)a;
    const struct symbol *second = *(const struct symbol *const *)b;
    int order = (int)first->module->origin - (int)second->module->origin;
    if (!order && first->module != second->module)
        order = strcmp(first->module->name, second->module->name);
    return order ? order : strcmp(first->qualname, second->qualname);
}

int symbol_compare_fullnames(const void *a, const void *b) {
    return strcmp((*(const struct symbol *const *)a)->fullname,
                  (*(const struct symbol *const *)b)->fullname);
}
