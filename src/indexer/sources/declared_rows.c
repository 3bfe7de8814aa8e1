/* The bindings of a project file that mypy has not seen as they are. They have the types that
 * are written. */
#include "indexer/sources/source_rows.h"

#include "base/utf8.h"
#include "python/names.h"
#include "semantic/types/text.h"

static void add_mentions(struct arena *arena, struct declaration_row *row, enum role role,
                         const struct type *type) {
    struct term named = type->kind == TYPE_NAMED ? term_make(arena, type->name) : (struct term){0};
    VEC_EACH (const struct mention_row, known, row->mentions)
        if (known->role == role && known->target.digest == named.digest)
            named = (struct term){0};
    if (named.text.data)
        VEC_PUSH(arena, row->mentions, (struct mention_row){role, named});
    VEC_EACH (const struct type *, item, type->items)
        add_mentions(arena, row, role, *item);
    VEC_EACH (const struct type_field, field, type->fields)
        add_mentions(arena, row, role, field->type);
    if (type->inner)
        add_mentions(arena, row, role, type->inner);
}

/* A class that is local, or shares its name, has none that the index could look up. */
static const struct type *with_known_names(void *arena, const struct type *type) {
    bool is_unnamed = type->kind == TYPE_NAMED && str_starts_with(type->name, STR("@"));
    return is_unnamed ? &type_any : type_map(arena, type, with_known_names, arena);
}

static struct typing typing_of(struct arena *arena, struct declaration_row *row, enum role role,
                               const struct type *type) {
    if (!type)
        return (struct typing){.any_causes = CAUSE_NO_ANNOTATION};
    struct buf text = {0};
    type = with_known_names(arena, type);
    type_print(&text, type);
    add_mentions(arena, row, role, type);
    struct typing typing = {term_make(arena, buf_str(&text))};
    buf_release(&text);
    return typing;
}

static struct signature_row signature_of(struct arena *arena, struct declaration_row *row,
                                         const struct source_definition *function) {
    struct signature_row signature = {typing_of(arena, row, ROLE_RETURN, function->type->inner)};
    bool has_self = function->kind == KIND_METHOD && !(function->flags & BINDING_STATIC);
    enum parameter_kind before = PARAMETER_POSITIONAL;
    SYNTAX_EACH (parameter, function->parameters) {
        enum parameter_kind kind = syntax_parameter_kind(parameter);
        size_t count = signature.parameters.count;
        unsigned flags = parameter->child[PARAMETER_DEFAULT] ? PARAMETER_HAS_DEFAULT : 0;
        if (has_self && !count && kind <= PARAMETER_POSITIONAL)
            flags |= PARAMETER_IS_SELF;
        if (kind == PARAMETER_KEYWORD_ONLY && before <= PARAMETER_POSITIONAL)
            flags |= PARAMETER_FOLLOWS_STAR;
        if (kind == PARAMETER_POSITIONAL_ONLY) {
            flags |= PARAMETER_PRECEDES_SLASH;
            if (count)
                signature.parameters.items[count - 1].flags &= ~(unsigned)PARAMETER_PRECEDES_SLASH;
        }
        struct str name = kind == PARAMETER_POSITIONAL_ONLY ? (struct str){0} : parameter->name;
        VEC_PUSH(arena, signature.parameters,
                 (struct parameter_row){term_make(arena, name), kind, flags,
                                        typing_of(arena, row, ROLE_PARAMETER,
                                                  function->type->fields.items[count].type)});
        before = kind;
    }
    return signature;
}

static const struct declaration_row *declaration_of(struct arena *arena,
                                                    const struct source_definition *definition) {
    static const struct declaration_row nothing_written;
    if (!definition->type && !definition->metaclass && !definition->bases.count)
        return &nothing_written;
    struct declaration_row *row = ARENA_NEW(arena, struct declaration_row);
    if (definition->parameters && definition->type) {
        struct signature_row signature = signature_of(arena, row, definition);
        VEC_PUSH(arena, row->signatures, signature);
    } else if (definition->type) {
        row->type = typing_of(arena, row, ROLE_TYPE, definition->type);
    }
    if (definition->metaclass)
        VEC_PUSH(arena, row->details,
                 (struct detail_row){.role = DETAIL_METACLASS,
                                     .type = {term_make(arena, str_from(definition->metaclass))}});
    VEC_EACH (const char *, name, definition->bases) {
        struct term base = term_make(arena, str_from(*name));
        VEC_PUSH(arena, row->bases, (struct base_row){base, {base}});
        VEC_PUSH(arena, row->mentions, (struct mention_row){ROLE_BASE, base});
    }
    return row;
}

static struct binding_row binding_of(const struct reading *reading,
                                     const struct source_definition *definition) {
    struct arena *arena = reading->rows->arena;
    const char *fullname =
        arena_format(reading->scratch, "%s.%s", reading->importer.module, definition->qualname);
    struct binding_row row = {utf8_storable(arena, str_from(fullname))};
    row.name_at = utf8_count(name_parent(row.fullname)) + 2;
    row.kind = definition->kind;
    row.flags = definition->flags | BINDING_UNCHECKED;
    row.target = term_make(arena, str_from(definition->target));
    if (definition->kind != KIND_CROSS_REF) {
        row.declaration = declaration_of(arena, definition);
        row.declaration_digest = declaration_digest(row.declaration);
    }
    VEC_EACH (const char *, ancestor, definition->mro)
        VEC_PUSH(arena, row.ancestors, term_make(arena, str_from(*ancestor)));
    return row;
}

/* An import that mypy passed over offers nothing new to the modules that it checked. */
static bool is_wanted(const struct reading *reading, const struct source_definition *definition) {
    bool is_as_checked = reading->job->entry && !(reading->rows->flags & FILE_CHANGED);
    return definition->kind != KIND_CROSS_REF || (definition->target && !is_as_checked);
}

void source_rows_add_declared(const struct reading *reading) {
    /* Its names are known by those of the stub beside it. */
    if (reading->job->file && reading->job->file->laid->shadow)
        return;
    struct data_rows *rows = &reading->rows->declared;
    rows->qualname_at = utf8_count(str_from(reading->importer.module)) + 2;
    VEC_RESERVE(reading->rows->arena, rows->bindings, reading->inference.definitions.count);
    VEC_EACH (const struct source_definition, definition, reading->inference.definitions)
        if (is_wanted(reading, definition))
            VEC_PUSH(reading->rows->arena, rows->bindings, binding_of(reading, definition));
}
