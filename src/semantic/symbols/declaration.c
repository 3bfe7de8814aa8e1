#include "semantic/symbols/declaration.h"

#include "semantic/symbols/memo.h"
#include "semantic/types/substitute.h"
#include "semantic/types/text.h"
#include "sql.h"

/* Where the index lacks builtins, only the convention is left: a variable is not in lower case. */
static bool is_builtin(void *context, struct str name) {
    struct index *index = context;
    const struct module *builtins = index_module(index, STR("builtins"));
    const struct symbol *entry = builtins ? index_symbol(index, builtins, name) : NULL;
    if (!entry)
        return name.len && name.data[0] >= 'a' && name.data[0] <= 'z';
    return entry->kind == KIND_CLASS || entry->kind == KIND_ALIAS;
}

static struct type_reader reader_of(struct index *index) {
    return (struct type_reader){&index->arena, is_builtin, index};
}

const struct type *index_type(struct index *index, const char *text) {
    const struct type *type = text ? map_get(&index->by_name.types, str_from(text)) : &type_any;
    if (!type) {
        struct type_reader reader = reader_of(index);
        struct str kept = str_from(arena_strdup(&index->arena, text));
        type = type_parse(&reader, kept);
        map_put(&index->by_name.types, &index->arena, kept, (void *)type);
    }
    return type;
}

struct type_parameters index_type_parameters(struct index *index, const char *text) {
    if (!text)
        return (struct type_parameters){0};
    struct type_parameters *parameters = map_get(&index->by_name.type_parameters, str_from(text));
    if (!parameters) {
        struct type_reader reader = reader_of(index);
        struct str kept = str_from(arena_strdup(&index->arena, text));
        parameters = ARENA_NEW(&index->arena, struct type_parameters);
        *parameters = type_parse_parameters(&reader, kept);
        map_put(&index->by_name.type_parameters, &index->arena, kept, parameters);
    }
    return *parameters;
}

struct type_parameter symbol_as_type_parameter(struct index *index, const struct symbol *typevar) {
    struct type_parameter parameter = {str_from(typevar->name), .variance = VARIANCE_UNKNOWN};
    struct type_reader reader = reader_of(index);
    const char *bound = symbol_declaration(index, typevar)->type.text;
    if (bound)
        type_parse_bound(&reader, str_from(bound), &parameter);
    return parameter;
}

/* Each of the statements here starts with a term and its causes. */
static struct annotation annotation_of(struct index *index, sqlite3_stmt *row) {
    return (struct annotation){index_term(index, db_int(row, 0)), (unsigned)db_int(row, 1)};
}

static void read_signatures(struct index *index, struct declaration *declaration) {
    struct db *db = index->db;
    struct arena *arena = &index->arena;
    struct values id = VALUES(value_int(declaration->id));
    for (sqlite3_stmt *row = db_query(db, sql_declared_signatures, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->signatures,
                 (struct signature){annotation_of(index, row), db_cstr(row, 2, arena),
                                    db_cstr(row, 3, arena)});
    for (sqlite3_stmt *row = db_query(db, sql_declared_parameters, id); db_next(db, row);) {
        size_t overload = (size_t)db_int(row, 2);
        int64_t flags = db_int(row, 5);
        struct parameter parameter = {
            annotation_of(index, row),
            index_term(index, db_int(row, 3)),
            (enum parameter_kind)((uint64_t)db_int(row, 4) % (PARAMETER_VAR_KEYWORD + 1)),
            flags & PARAMETER_HAS_DEFAULT,
            flags & PARAMETER_IS_SELF,
            flags & PARAMETER_HAS_RECEIVER_TYPE};
        if (overload < declaration->signatures.count)
            VEC_PUSH(arena, declaration->signatures.items[overload].parameters, parameter);
    }
}

/* mypy gives the methods that it makes for a named tuple or a dataclass a variable for Self. */
static bool stands_for_self(const struct type_parameter *variable) {
    bool is_tuple = variable->bound && (variable->bound->kind == TYPE_TUPLE ||
                                        type_is_named(variable->bound, STR("builtins.tuple")));
    if (is_tuple) /* Early releases have no underscore. */
        return str_equal(variable->name, STR("_NT")) || str_equal(variable->name, STR("NT"));
    return !variable->bound && str_equal(variable->name, STR("_DT"));
}

static void rename_to_self(struct index *index, struct annotation *annotation, struct str name) {
    struct substitute self = {name, type_variable(&index->arena, STR("Self"))};
    const struct type *type = index_type(index, annotation->text);
    const struct type *renamed =
        type_substitute(&index->arena, type, (struct substitution){&self, 1});
    if (renamed != type)
        annotation->text = type_text(&index->arena, renamed);
}

static void name_self(struct index *index, struct signature *signature) {
    struct type_parameters variables = index_type_parameters(index, signature->type_parameters);
    if (variables.count != 1 || !stands_for_self(variables.items))
        return;
    signature->type_parameters = NULL;
    signature->self_variable = variables.items->name;
    rename_to_self(index, &signature->returns, signature->self_variable);
    VEC_EACH (struct parameter, parameter, signature->parameters)
        rename_to_self(index, &parameter->type, signature->self_variable);
}

static void read_details(struct index *index, struct declaration *declaration) {
    struct db *db = index->db;
    struct values id = VALUES(value_int(declaration->id));
    for (sqlite3_stmt *row = db_query(db, sql_declared_details, id); db_next(db, row);) {
        struct annotation type = annotation_of(index, row);
        int64_t role = db_int(row, 2);
        size_t overload = (size_t)db_int(row, 3);
        if (role == DETAIL_DECORATED && overload < declaration->signatures.count)
            declaration->signatures.items[overload].decorated = type;
        else if (role == DETAIL_SETTER)
            declaration->setter = type;
        else if (role == DETAIL_RECEIVER)
            declaration->receiver = type.text;
        else if (role == DETAIL_METACLASS)
            declaration->metaclass = type.text;
        else if (role == DETAIL_TUPLE)
            declaration->tuple_type = type.text;
    }
}

static void read_class(struct index *index, struct declaration *declaration) {
    struct db *db = index->db;
    struct arena *arena = &index->arena;
    struct values id = VALUES(value_int(declaration->id));
    for (sqlite3_stmt *row = db_query(db, sql_declared_bases, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->bases,
                 (struct base){annotation_of(index, row), index_term(index, db_int(row, 2))});
    for (sqlite3_stmt *row = db_query(db, sql_declared_keys, id); db_next(db, row);)
        VEC_PUSH(arena, declaration->keys,
                 (struct dict_key){annotation_of(index, row), db_cstr(row, 2, arena),
                                   db_int(row, 3), db_int(row, 4)});
}

static const struct declaration *read_declaration(struct index *index,
                                                  const struct symbol *symbol) {
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    struct declaration *declaration = ARENA_NEW(arena, struct declaration);
    declaration->id = symbol->declaration_id;
    sqlite3_stmt *row = db_query(db, sql_declaration, VALUES(value_int(declaration->id)));
    while (db_next(db, row)) {
        declaration->type = (struct annotation){db_cstr(row, 0, arena), (unsigned)db_int(row, 1)};
        declaration->type_parameters = db_cstr(row, 2, arena);
        declaration->variances = db_cstr(row, 3, arena);
        declaration->value = db_cstr(row, 4, arena);
        declaration->deprecation = db_cstr(row, 5, arena);
    }
    bool is_function = symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD;
    if (is_function)
        read_signatures(index, declaration);
    if (symbol->kind == KIND_CLASS)
        read_class(index, declaration);
    if (is_function || symbol->kind == KIND_CLASS || symbol->kind == KIND_PROPERTY)
        read_details(index, declaration);
    VEC_EACH (struct signature, signature, declaration->signatures)
        name_self(index, signature);
    return declaration;
}

const struct declaration *symbol_declaration(struct index *index, const struct symbol *symbol) {
    struct memo *memo = symbol->memo;
    if (!memo->declaration)
        memo->declaration = map_get(&index->declarations, id_key(&symbol->declaration_id));
    if (!memo->declaration) {
        memo->declaration = read_declaration(index, symbol);
        map_put(&index->declarations, &index->arena, id_key(&symbol->declaration_id),
                (void *)memo->declaration);
    }
    return memo->declaration;
}

const char *parameter_label(struct arena *arena, const struct signature *signature,
                            size_t position) {
    const char *name = signature->parameters.items[position].name;
    return name ? name : arena_format(arena, "_%zu", position);
}

const char *signature_result(struct index *index, const struct symbol *function,
                             const struct signature *signature) {
    if (!(function->flags & BINDING_ASYNC))
        return signature->returns.text;
    const struct type *type = index_type(index, signature->returns.text);
    bool is_wrapped = type_is_named(type, STR("typing.Coroutine")) && type->items.count == 3;
    return is_wrapped ? type_text(&index->arena, type->items.items[2]) : signature->returns.text;
}
