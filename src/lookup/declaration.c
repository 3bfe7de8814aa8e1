#include "lookup/declaration.h"

#include "sql.h"

/* Each of the statements here starts with these two columns. */
static struct annotation annotation_of(sqlite3_stmt *row, struct arena *arena) {
    return (struct annotation){db_cstr(row, 0, arena), (unsigned)db_int(row, 1)};
}

static void read_signatures(struct db *db, struct arena *arena, struct declaration *declaration) {
    struct values id = VALUES(value_int(declaration->id));
    for (sqlite3_stmt *row = db_query(db, sql_declared_signatures, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->signatures,
                 (struct signature){annotation_of(row, arena), db_cstr(row, 2, arena),
                                    db_cstr(row, 3, arena)});
    for (sqlite3_stmt *row = db_query(db, sql_declared_parameters, id); db_next(db, row);) {
        size_t overload = (size_t)db_int(row, 2);
        int64_t flags = db_int(row, 5);
        struct parameter parameter = {annotation_of(row, arena), db_cstr(row, 3, arena),
                                      (enum parameter_kind)db_int(row, 4),
                                      flags & PARAMETER_HAS_DEFAULT, flags & PARAMETER_IS_SELF};
        if (overload < declaration->signatures.count)
            VEC_PUSH(arena, declaration->signatures.items[overload].parameters, parameter);
    }
}

/* mypy gives the methods that it makes for a named tuple or a dataclass a variable for Self. */
static void name_self(struct signature *signature) {
    const char *variable = signature->type_parameters ? signature->type_parameters : "";
    const char *name = cstr_starts_with(variable, "_NT: tuple[")  ? "_NT"
                       : cstr_starts_with(variable, "NT: tuple[") ? "NT" /* in early releases */
                       : cstr_equal(variable, "_DT")              ? "_DT"
                                                                  : NULL;
    if (!name)
        return;
    signature->type_parameters = NULL;
    if (cstr_equal(signature->returns.text, name))
        signature->returns.text = "Self";
    VEC_EACH (struct parameter, parameter, signature->parameters)
        if (cstr_equal(parameter->type.text, name))
            parameter->type.text = "Self";
}

static void read_class(struct db *db, struct arena *arena, struct declaration *declaration) {
    struct values id = VALUES(value_int(declaration->id));
    for (sqlite3_stmt *row = db_query(db, sql_declared_bases, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->bases,
                 (struct base){annotation_of(row, arena), db_cstr(row, 2, arena)});
    for (sqlite3_stmt *row = db_query(db, sql_declared_keys, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->keys,
                 (struct dict_key){annotation_of(row, arena), db_cstr(row, 2, arena),
                                   db_int(row, 3), db_int(row, 4)});
}

const struct declaration *symbol_declaration(struct index *index, const struct symbol *symbol) {
    struct declaration *declaration =
        map_get(&index->declarations, id_key(&symbol->declaration_id));
    if (declaration)
        return declaration;
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    declaration = ARENA_NEW(arena, struct declaration);
    sqlite3_stmt *row = db_query(db, sql_declaration, VALUES(value_int(symbol->declaration_id)));
    while (db_next(db, row))
        *declaration = (struct declaration){symbol->declaration_id, annotation_of(row, arena),
                                            db_cstr(row, 2, arena), db_cstr(row, 3, arena),
                                            db_cstr(row, 4, arena)};
    if (symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD)
        read_signatures(db, arena, declaration);
    else if (symbol->kind == KIND_CLASS)
        read_class(db, arena, declaration);
    VEC_EACH (struct signature, signature, declaration->signatures)
        name_self(signature);
    map_put(&index->declarations, arena, id_key(&declaration->id), declaration);
    return declaration;
}

const char *parameter_label(struct arena *arena, const struct signature *signature,
                            size_t position) {
    const char *name = signature->parameters.items[position].name;
    return name ? name : arena_format(arena, "_%zu", position);
}

const char *signature_result(struct arena *arena, const struct symbol *function,
                             const struct signature *signature) {
    const struct str wrapper = STR("typing.Coroutine[Any, Any, ");
    struct str text = str_from(signature->returns.text);
    if (!(function->flags & BINDING_ASYNC) || !str_starts_with(text, wrapper))
        return text.data;
    return arena_cstr(arena,
                      str_slice(text, wrapper.len, text.len - str_ends_with(text, STR("]"))));
}
