/* Finds the statement of each binding, and keeps what a cache drops of it. */
#include "indexer/sources/source_rows.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "python/binder/outline.h"
#include "python/names.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

enum { LONGEST_VALUE = 200 }; /* bytes */

struct bound {
    int64_t id;
    enum kind kind;
    unsigned flags;
    const char *qualname;
};

struct bounds {
    VEC_OF(struct bound);
};

static int compare_ids(const void *a, const void *b) {
    return COMPARE(((const struct bound *)a)->id, ((const struct bound *)b)->id);
}

/* Inference has read those of a project file. */
static struct bounds kept_bindings(const struct reading *reading) {
    struct bounds bounds = {0};
    struct symbols entries =
        index_entries(reading->index, index_module_by_id(reading->index, reading->job->module_id));
    VEC_EACH (const struct symbol *, entry, entries)
        if (!((*entry)->flags & BINDING_UNCHECKED))
            VEC_PUSH(
                reading->scratch, bounds,
                (struct bound){(*entry)->id, (*entry)->kind, (*entry)->flags, (*entry)->qualname});
    return bounds;
}

/* Not through semantic/symbols/, which would keep every symbol of every library. */
static struct bounds stored_bindings(const struct reading *reading) {
    enum { ID, KIND, FLAGS, QUALNAME };
    struct bounds bounds = {0};
    struct db *db = reading->index->db;
    sqlite3_stmt *row =
        db_query(db, sql_bindings_to_place, VALUES(value_int(reading->job->module_id)));
    while (db_next(db, row))
        VEC_PUSH(reading->scratch, bounds,
                 (struct bound){db_int(row, ID), (enum kind)db_int(row, KIND),
                                (unsigned)db_int(row, FLAGS),
                                db_cstr(row, QUALNAME, reading->scratch)});
    return bounds;
}

static struct bounds all_bindings(const struct reading *reading) {
    struct bounds bounds = {0};
    if (reading->job->entry)
        bounds = reading->job->file ? kept_bindings(reading) : stored_bindings(reading);
    VEC_SORT(bounds, compare_ids);
    int64_t id = 0;
    size_t prefix = strlen(reading->importer.module) + 1;
    VEC_EACH (const struct binding_row, row, reading->rows->declared.bindings)
        VEC_PUSH(reading->scratch, bounds,
                 (struct bound){--id, row->kind, row->flags, row->fullname.data + prefix});
    return bounds;
}

/* A file that git ignores, or the settings exclude, may hold secrets. */
static bool omits_values(const struct reading *reading) {
    return reading->job->entry && reading->job->entry->is_withheld;
}

static struct str as_written(const struct reading *reading, const struct syntax *node) {
    return node && !omits_values(reading)
               ? utf8_storable(reading->rows->arena, syntax_text(reading->tree->text, node))
               : (struct str){0};
}

static void add_place(const struct reading *reading, int64_t id, struct outline_entry entry) {
    struct source_rows *rows = reading->rows;
    struct str value = {0};
    if (entry.value && !omits_values(reading))
        value = syntax_text(reading->tree->text, entry.value);
    uint64_t digest = 0;
    if (value.data && value.len > LONGEST_VALUE) {
        digest = hash_str(0, value);
        entry.flags |= PLACE_VALUE_CUT;
        value.len = LONGEST_VALUE;
        while (value.len && ((unsigned char)value.data[value.len] & 0xc0) == 0x80)
            value.len--;
    }
    VEC_PUSH(rows->arena, rows->details.places,
             (struct place_row){id, entry.line, entry.end_line, entry.flags,
                                utf8_storable(rows->arena, value), digest});
}

static bool may_lose_its_name(const struct syntax *function, const struct syntax *parameter) {
    return syntax_parameter_kind(parameter) == PARAMETER_POSITIONAL_ONLY ||
           str_starts_with(parameter->name, STR("__")) ||
           (name_is_special(function->name) && !str_equal(function->name, STR("__init__")));
}

static void add_signature(const struct reading *reading, int64_t id, uint32_t overload,
                          const struct syntax *function) {
    struct source_rows *rows = reading->rows;
    const struct syntax *parameters = function->child[FUNCTION_PARAMETERS];
    for (uint32_t i = 0; i < parameters->count; i++) {
        const struct syntax *parameter = parameters->child[i];
        const struct syntax *value = parameter->child[PARAMETER_DEFAULT];
        if (value || may_lose_its_name(function, parameter))
            VEC_PUSH(rows->arena, rows->details.parameters,
                     (struct written_parameter_row){id, overload, i,
                                                    utf8_storable(rows->arena, parameter->name),
                                                    as_written(reading, value)});
    }
}

static void add_signatures(const struct reading *reading, int64_t id,
                           struct definitions functions) {
    for (uint32_t i = 0; i < functions.count; i++)
        if (i == 0 || outline_is_overload(functions.items[i - 1]))
            add_signature(reading, id, i, functions.items[i]);
}

static const char *dotted_name_of(const struct reading *reading, const struct syntax *decorator) {
    return syntax_dotted_name(reading->scratch,
                              decorator->kind == SYNTAX_CALL ? decorator->child[0] : decorator);
}

static struct str text_of(const struct reading *reading, const struct syntax *decorator) {
    if (!omits_values(reading))
        return as_written(reading, decorator);
    const char *dotted = dotted_name_of(reading, decorator);
    return utf8_storable(reading->rows->arena, str_from(dotted ? dotted : "..."));
}

/* Only by the module's own table, so that no other module can outdate it. */
static const char *absolute_name(const struct reading *reading, const struct syntax *decorator) {
    const char *dotted = dotted_name_of(reading, decorator);
    if (!dotted || !reading->job->entry)
        return NULL;
    struct index *index = reading->index;
    struct str head = {dotted, strcspn(dotted, ".")};
    const struct symbol *entry =
        index_symbol(index, index_module_by_id(index, reading->job->module_id), head);
    if (!entry)
        return arena_format(reading->scratch, "builtins.%s", dotted);
    return arena_format(reading->scratch, "%s%s",
                        entry->kind == KIND_CROSS_REF ? symbol_target(index, entry)
                                                      : entry->fullname,
                        dotted + head.len);
}

const char *decorator_target(struct index *index, const char *name) {
    const struct symbol *found = resolve(index, name).definition;
    return found ? found->fullname : NULL;
}

/* From each decorator's node to the target that inference found. */
static struct map inferred_targets(const struct reading *reading) {
    struct map targets = {0};
    VEC_EACH (const struct decoration, found, reading->inference.decorations)
        if (found->target)
            map_put(&targets, reading->scratch,
                    pointer_key(&syntax_decorators(found->definition)->child[found->position]),
                    (void *)found->target);
    return targets;
}

static void add_decorators(const struct reading *reading, const struct map *targets, int64_t id,
                           struct definitions definitions) {
    struct arena *arena = reading->rows->arena;
    uint32_t position = 0;
    VEC_EACH (const struct syntax *, definition, definitions) {
        SYNTAX_EACH (decorator, syntax_decorators(*definition)) {
            const char *target = map_get(targets, pointer_key(&decorator));
            const char *name = target ? NULL : absolute_name(reading, decorator);
            if (name)
                target = decorator_target(reading->index, name);
            VEC_PUSH(arena, reading->rows->details.decorators,
                     (struct decorator_row){
                         id, position++, (uint32_t)(definition - definitions.items),
                         decorator->line, term_make(arena, str_from(name)),
                         term_make(arena, str_from(target)), text_of(reading, decorator)});
        }
    }
}

static void add_all_steps(const struct reading *reading) {
    struct source_rows *rows = reading->rows;
    struct all_changes changes =
        all_list_read(reading->scratch, reading->tree, reading->importer,
                      reading->job->program->python_version, reading->binder->platform);
    struct buf names = {0};
    VEC_EACH (const struct all_change, change, changes) {
        buf_clear(&names);
        VEC_EACH (const char *, name, change->names)
            buf_format(&names, "%s%s", names.len ? " " : "", *name);
        VEC_PUSH(rows->arena, rows->all_steps,
                 (struct all_step_row){change->kind, utf8_storable(rows->arena, buf_str(&names))});
    }
    buf_release(&names);
}

void source_rows_add_written(const struct reading *reading) {
    struct map targets = inferred_targets(reading);
    struct bounds bounds = all_bindings(reading);
    VEC_RESERVE(reading->rows->arena, reading->rows->details.places, bounds.count);
    VEC_EACH (const struct bound, bound, bounds) {
        struct outline_entry entry = outline_find(reading->scratch, reading->binder,
                                                  bound->qualname, bound->kind, bound->flags);
        if (!entry.is_bound)
            continue;
        add_place(reading, bound->id, entry);
        add_decorators(reading, &targets, bound->id, entry.definitions);
        if (bound->kind == KIND_FUNCTION || bound->kind == KIND_METHOD)
            add_signatures(reading, bound->id, entry.definitions);
    }
    add_all_steps(reading);
    struct arena *arena = reading->rows->arena;
    struct run_time_bindings names = outline_run_time_names(reading->scratch, reading->binder);
    VEC_EACH (const struct run_time_binding, found, names)
        VEC_PUSH(arena, reading->rows->run_time_names,
                 (struct run_time_binding){utf8_storable(arena, found->owner),
                                           utf8_storable(arena, found->name), found->is_import});
}
