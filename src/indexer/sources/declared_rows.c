/* The bindings of a project file that mypy has not seen. They have no types. */
#include "indexer/sources/source_rows.h"

#include "base/utf8.h"
#include "python/names.h"

static struct signature_row signature_of(struct arena *arena,
                                         const struct source_definition *function) {
    struct signature_row signature = {.returns.any_causes = CAUSE_NO_ANNOTATION};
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
                 (struct parameter_row){term_make(arena, name), kind, flags});
        before = kind;
    }
    return signature;
}

static struct declaration_row *declaration_of(struct arena *arena,
                                              const struct source_definition *definition) {
    struct declaration_row *row = ARENA_NEW(arena, struct declaration_row);
    if (definition->parameters && definition->kind != KIND_PROPERTY)
        VEC_PUSH(arena, row->signatures, signature_of(arena, definition));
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
    if (reading->job->file->laid->shadow)
        return;
    struct data_rows *rows = &reading->rows->declared;
    rows->qualname_at = utf8_count(str_from(reading->importer.module)) + 2;
    VEC_EACH (const struct source_definition, definition, reading->inference.definitions)
        if (is_wanted(reading, definition))
            VEC_PUSH(reading->rows->arena, rows->bindings, binding_of(reading, definition));
}
