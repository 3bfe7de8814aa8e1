#include "indexer/writer.h"

#include "sql.h"

#define ADD(writer, table, ...) inserter_add(&(writer)->tables[table], VALUES(__VA_ARGS__))

void writer_count_again(struct writer *writer) {
    struct db *db = writer->db;
    for (sqlite3_stmt *row = db_query(db, sql_highest_ids, NO_VALUES); db_next(db, row);) {
        writer->last_binding = db_int(row, 0);
        writer->last_term = db_int(row, 1);
        writer->last_declaration = db_int(row, 2);
    }
}

void writer_init(struct writer *writer, struct db *db) {
    static const char *const inserts[WRITE_TABLE_COUNT] = {
        [WRITE_ENTRY] = sql_write_entry,          [WRITE_MODULE] = sql_insert_module,
        [WRITE_TERM] = sql_insert_term,           [WRITE_BINDING] = sql_insert_binding,
        [WRITE_ANCESTOR] = sql_insert_ancestor,   [WRITE_DECLARATION] = sql_insert_declaration,
        [WRITE_SIGNATURE] = sql_insert_signature, [WRITE_PARAMETER] = sql_insert_parameter,
        [WRITE_BASE] = sql_insert_base,           [WRITE_DICT_KEY] = sql_insert_dict_key,
        [WRITE_DETAIL] = sql_insert_detail,       [WRITE_MENTION] = sql_insert_mention,
        [WRITE_IMPORT] = sql_insert_import,       [WRITE_DIAGNOSTIC] = sql_insert_diagnostic,
    };
    *writer = (struct writer){db};
    for (size_t i = 0; i < WRITE_TABLE_COUNT; i++)
        writer->tables[i] = (struct inserter){db, inserts[i]};
    writer_count_again(writer);
    writer->is_update = writer->last_term > 0;
    writer->has_declarations = !writer->last_declaration;
}

void writer_read_declarations(struct writer *writer) {
    if (writer->has_declarations)
        return;
    writer->has_declarations = true;
    struct db *db = writer->db;
    for (sqlite3_stmt *row = db_query(db, sql_all_declarations, NO_VALUES); db_next(db, row);)
        *id_table_place(&writer->declarations, (uint64_t)db_int(row, 1)) = db_int(row, 0);
}

void writer_recall_terms(struct writer *writer, int64_t module_id) {
    struct db *db = writer->db;
    sqlite3_stmt *row = db_query(db, sql_terms_of_module, VALUES(value_int(module_id)));
    while (db_next(db, row))
        *id_table_place(&writer->terms, term_digest(db_str(row, 1))) = db_int(row, 0);
}

struct value writer_term(struct writer *writer, struct term term) {
    if (!term.text.data)
        return (struct value){0};
    int64_t *id = id_table_place(&writer->terms, term.digest);
    if (!*id && writer->is_update)
        *id = db_number(writer->db, sql_term_id, VALUES(value_str(term.text)));
    if (!*id) {
        *id = ++writer->last_term;
        ADD(writer, WRITE_TERM, value_str(term.text));
    }
    return value_int(*id);
}

static void add_signature(struct writer *writer, struct value declaration, size_t overload,
                          const struct signature_row *signature) {
    struct value returns = writer_term(writer, signature->returns.term);
    ADD(writer, WRITE_SIGNATURE, declaration, value_size(overload), returns,
        value_int(signature->returns.any_causes), value_str(signature->type_parameters),
        value_str(signature->deprecation));
    for (size_t i = 0; i < signature->parameters.count; i++) {
        const struct parameter_row *parameter = &signature->parameters.items[i];
        struct value name = writer_term(writer, parameter->name);
        struct value type = writer_term(writer, parameter->type.term);
        ADD(writer, WRITE_PARAMETER, declaration, value_size(overload), value_size(i), name,
            value_int(parameter->kind), value_int(parameter->flags), type,
            value_int(parameter->type.any_causes));
    }
}

static void add_declaration(struct writer *writer, struct value id, uint64_t digest,
                            const struct declaration_row *row) {
    ADD(writer, WRITE_DECLARATION, value_int((int64_t)digest), value_int(row->type.any_causes),
        value_str(row->type_parameters), value_str(row->variances), value_str(row->value),
        value_str(row->deprecation), value_str(row->type.term.text));
    for (size_t i = 0; i < row->signatures.count; i++)
        add_signature(writer, id, i, &row->signatures.items[i]);
    for (size_t i = 0; i < row->bases.count; i++) {
        const struct base_row *base = &row->bases.items[i];
        struct value target = writer_term(writer, base->target);
        ADD(writer, WRITE_BASE, id, value_size(i), target, writer_term(writer, base->type.term),
            value_int(base->type.any_causes));
    }
    for (size_t i = 0; i < row->keys.count; i++) {
        const struct key_row *key = &row->keys.items[i];
        ADD(writer, WRITE_DICT_KEY, id, value_size(i), value_str(key->name),
            value_int(key->is_required), value_int(key->is_readonly),
            writer_term(writer, key->type.term), value_int(key->type.any_causes));
    }
    VEC_EACH (const struct detail_row, detail, row->details)
        ADD(writer, WRITE_DETAIL, id, value_int(detail->role), value_size(detail->overload),
            writer_term(writer, detail->type.term), value_int(detail->type.any_causes));
    VEC_EACH (const struct mention_row, mention, row->mentions)
        ADD(writer, WRITE_MENTION, id, value_int(mention->role),
            writer_term(writer, mention->target));
}

static struct value declaration_id(struct writer *writer, const struct binding_row *row) {
    if (!row->declaration)
        return (struct value){0};
    writer_read_declarations(writer);
    int64_t *id = id_table_place(&writer->declarations, row->declaration_digest);
    if (!*id) {
        *id = ++writer->last_declaration;
        add_declaration(writer, value_int(*id), row->declaration_digest, row->declaration);
    }
    return value_int(*id);
}

void writer_add_binding(struct writer *writer, int64_t module_id, size_t qualname_at,
                        const struct binding_row *row) {
    struct value declaration = declaration_id(writer, row);
    struct value target = writer_term(writer, row->target);
    struct value receiver = writer_term(writer, row->receiver);
    ADD(writer, WRITE_BINDING, value_int(module_id), value_int(row->kind), value_int(row->flags),
        declaration, target, receiver, value_size(qualname_at), value_size(row->name_at),
        value_str(row->fullname));
    writer->last_binding++;
    for (size_t i = 0; i < row->ancestors.count; i++)
        ADD(writer, WRITE_ANCESTOR, value_int(writer->last_binding), value_size(i),
            writer_term(writer, row->ancestors.items[i]));
}

static void prefetch_binding(const struct writer *writer, const struct binding_row *row) {
    __builtin_prefetch(row->fullname.data);
    __builtin_prefetch(row->declaration);
    id_table_prefetch(&writer->declarations, row->declaration_digest);
    id_table_prefetch(&writer->terms, row->target.digest);
    id_table_prefetch(&writer->terms, row->receiver.digest);
}

void writer_add_entry(struct writer *writer, const struct ledger_entry *entry) {
    ledger_entry_write(entry, &writer->tables[WRITE_ENTRY]);
}

size_t writer_add_bindings(struct writer *writer, const struct ledger_entry *entry,
                           const struct data_rows *rows, size_t start, const char *limit) {
    size_t at = start;
    for (; at < rows->bindings.count; at++) {
        const struct binding_row *row = &rows->bindings.items[at];
        if (limit && strcmp(row->fullname.data, limit) > 0)
            break;
        if (at + WRITER_LOOK_AHEAD < rows->bindings.count)
            prefetch_binding(writer, row + WRITER_LOOK_AHEAD);
        writer_add_binding(writer, entry->id, rows->qualname_at, row);
        links_add_binding(&writer->links, row, writer_term(writer, row->target).number);
    }
    return at;
}

void writer_add_module(struct writer *writer, const struct ledger_entry *entry,
                       const struct data_rows *rows) {
    links_add_module(&writer->links, entry->python_version, entry->module);
    struct value path =
        cstr_equal(rows->path.data, entry->path) ? (struct value){0} : value_str(rows->path);
    ADD(writer, WRITE_MODULE, value_int(entry->id), value_cstr(entry->python_version),
        value_cstr(entry->module), path, value_int(rows->is_stub),
        value_size(rows->bindings.count - rows->cross_ref_count),
        value_size(rows->cross_ref_count));
}

static struct value known_position(int64_t number) {
    return number >= 0 ? value_int(number) : (struct value){0};
}

void writer_add_meta(struct writer *writer, const struct ledger_entry *entry,
                     const struct meta_rows *rows) {
    for (size_t i = 0; i < rows->imports.count; i++) {
        const struct import_row *row = &rows->imports.items[i];
        ADD(writer, WRITE_IMPORT, value_int(entry->id), value_size(i),
            writer_term(writer, row->target),
            row->has_line ? value_int(row->line) : (struct value){0}, value_int(row->is_found),
            value_int(row->kind));
    }
    for (size_t i = 0; i < rows->diagnostics.count; i++) {
        const struct diagnostic *row = &rows->diagnostics.items[i];
        ADD(writer, WRITE_DIAGNOSTIC, value_int(entry->id), value_size(i),
            known_position(row->line), known_position(row->column), value_str(row->severity),
            value_str(row->code), value_str(row->message));
    }
}

void writer_flush(struct writer *writer) {
    for (size_t i = 0; i < WRITE_TABLE_COUNT; i++)
        inserter_flush(&writer->tables[i]);
}

void writer_release(struct writer *writer) {
    for (size_t i = 0; i < WRITE_TABLE_COUNT; i++)
        inserter_release(&writer->tables[i]);
    links_release(&writer->links);
    id_table_release(&writer->terms);
    id_table_release(&writer->declarations);
}
