#include "semantic/symbols/written.h"

#include "semantic/frameworks/traits.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/files.h"
#include "sql.h"

bool written_is_known(struct index *index, const struct module *module) {
    const struct source_file *file = files_of_module(index, module);
    return file && !(file->flags & FILE_UNREADABLE);
}

bool written_matches_cache(struct index *index, const struct module *module) {
    const struct source_file *file = files_of_module(index, module);
    return file && !(file->flags & (FILE_UNREADABLE | FILE_HAS_GAPS | FILE_CHANGED));
}

struct written_place written_place(struct index *index, const struct symbol *entry) {
    enum { LINE, END_LINE, FLAGS, VALUE, VALUE_DIGEST };
    struct written_place place = {0};
    sqlite3_stmt *row = db_query(index->db, sql_place_of_binding, VALUES(value_int(entry->id)));
    while (db_next(index->db, row))
        place = (struct written_place){true,
                                       (int)db_int(row, LINE),
                                       (int)db_int(row, END_LINE),
                                       (unsigned)db_int(row, FLAGS),
                                       db_cstr(row, VALUE, &index->arena),
                                       (uint64_t)db_int(row, VALUE_DIGEST)};
    return place;
}

struct written_parameter written_parameter(struct index *index, const struct symbol *function,
                                           size_t overload, size_t position) {
    enum { NAME, DEFAULT_VALUE };
    struct written_parameter parameter = {0};
    sqlite3_stmt *row =
        db_query(index->db, sql_written_parameter_at,
                 VALUES(value_int(function->id), value_size(overload), value_size(position)));
    while (db_next(index->db, row))
        parameter = (struct written_parameter){db_cstr(row, NAME, &index->arena),
                                               db_cstr(row, DEFAULT_VALUE, &index->arena)};
    return parameter;
}

const char *written_implemented_default(struct index *index, const struct symbol *function,
                                        struct str parameter) {
    size_t overloads = symbol_declaration(index, function)->signatures.count;
    struct cstr_vec texts =
        index_texts(index, sql_written_default_named,
                    VALUES(value_int(function->id), value_size(overloads), value_str(parameter)));
    return texts.count ? texts.items[0] : NULL;
}

static struct value owner_value(const struct symbol *owner) {
    return value_cstr(owner->kind == KIND_MODULE ? "" : owner->qualname);
}

bool written_binds_at_run_time(struct index *index, const struct symbol *owner, const char *name) {
    return db_number(index->db, sql_binds_at_run_time,
                     VALUES(value_int(owner->module->id), owner_value(owner), value_cstr(name)));
}

struct run_time_names written_run_time_names(struct index *index, const struct symbol *owner) {
    enum { NAME, IS_IMPORT };
    struct run_time_names names = {0};
    sqlite3_stmt *row = db_query(index->db, sql_run_time_names,
                                 VALUES(value_int(owner->module->id), owner_value(owner)));
    while (db_next(index->db, row)) {
        const char *name = db_cstr(row, NAME, &index->arena);
        VEC_PUSH(&index->arena, names,
                 (struct run_time_name){name ? name : "", db_int(row, IS_IMPORT)});
    }
    return names;
}

struct written_decorators written_decorators(struct index *index, const struct symbol *definition) {
    enum { OVERLOAD, LINE, TEXT, TARGET };
    struct written_decorators decorators = {0};
    sqlite3_stmt *row =
        db_query(index->db, sql_decorators_of_binding, VALUES(value_int(definition->id)));
    while (db_next(index->db, row)) {
        const char *text = db_cstr(row, TEXT, &index->arena);
        VEC_PUSH(&index->arena, decorators,
                 (struct written_decorator){(size_t)db_int(row, OVERLOAD), (int)db_int(row, LINE),
                                            text ? text : "", db_cstr(row, TARGET, &index->arena)});
    }
    return decorators;
}

struct all_steps written_all_steps(struct index *index, const struct module *module) {
    enum { KIND, NAMES };
    struct all_steps steps = {0};
    sqlite3_stmt *row = db_query(index->db, sql_all_steps_of_module, VALUES(value_int(module->id)));
    while (db_next(index->db, row)) {
        uint64_t kind = (uint64_t)db_int(row, KIND);
        VEC_PUSH(&index->arena, steps,
                 (struct all_step){kind < ALL_UNKNOWN ? (enum all_step_kind)kind : ALL_UNKNOWN,
                                   db_words(row, NAMES, &index->arena)});
    }
    return steps;
}

int written_start_line(struct index *index, const struct symbol *definition) {
    struct written_decorators decorators = written_decorators(index, definition);
    int line = written_place(index, definition).line;
    return decorators.count && decorators.items->line < line ? decorators.items->line : line;
}

bool written_keeps_signature(struct index *index, const struct symbol *definition) {
    struct written_decorators decorators = written_decorators(index, definition);
    VEC_EACH (const struct written_decorator, decorator, decorators)
        if (!decorator->target || !trait_matches(TRAIT_KEEPS_SIGNATURE, decorator->target))
            return false;
    return true;
}
