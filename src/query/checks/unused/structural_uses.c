#include "query/checks/unused/structural_uses.h"

#include "query/checks/unused/lineage.h"
#include "query/checks/unused/uses.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/occurrences.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

bool structural_is_file_like(struct index *index, const struct symbol *class, const char *name) {
    static const char *const files[] = {"typing.TextIO", "io.RawIOBase"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct symbol *file = resolve_type_name(index, files[i]);
        if (file && resolve_member(index, file, name))
            return resolve_member(index, class, "read") || resolve_member(index, class, "write");
    }
    return false;
}

/* What classes have under one name. */
struct namesakes {
    bool has_schema_field;
    bool is_in_a_library;
    struct symbols called; /* the classes whose member is used on some instance */
};

static void add_namesake(struct hints *hints, struct namesakes *namesakes,
                         const struct symbol *class, const struct symbol *member) {
    namesakes->has_schema_field |= member->kind == KIND_ATTRIBUTE &&
                                   !(member->flags & BINDING_SET_ON_SELF) &&
                                   lineage_of(hints, class)->has_third_party_base;
    if (uses_name(hints, member, OCCURRENCE_THROUGH_SUPER | OCCURRENCE_IS_EXACT))
        VEC_PUSH(&hints->index->arena, namesakes->called, class);
}

static const struct namesakes *namesakes_of(struct hints *hints, const char *name) {
    struct index *index = hints->index;
    struct namesakes *namesakes = map_get(&hints->namesakes, str_from(name));
    if (namesakes)
        return namesakes;
    namesakes = ARENA_NEW(&index->arena, struct namesakes);
    map_put(&hints->namesakes, &index->arena, str_from(name), namesakes);
    struct symbols classes =
        index_symbols(index, sql_classes_with_member,
                      VALUES(value_cstr(name), index_version(index), value_int(0)));
    VEC_EACH (const struct symbol *, class, classes) {
        const struct symbol *member = symbol_entry(index, *class, str_from(name));
        if (member && lineage_is_own(index, *class))
            add_namesake(hints, namesakes, *class, member);
        else
            namesakes->is_in_a_library = true;
    }
    return namesakes;
}

bool structural_is_schema_field(struct hints *hints, const char *name) {
    return namesakes_of(hints, name)->has_schema_field;
}

static bool is_unannotated(struct index *index, const struct symbol *function) {
    VEC_EACH (const struct signature, signature, symbol_declaration(index, function)->signatures) {
        bool has_type = signature->returns.text;
        VEC_EACH (const struct parameter, parameter, signature->parameters)
            has_type |= parameter->type.text && !parameter->is_self;
        if (!has_type)
            return true;
    }
    return false;
}

static bool escapes_mypy(struct index *index, const struct use *use) {
    const struct symbol *user = occurrence_user(index, use);
    return !(use->file->flags & FILE_CURRENT) || !user || is_unannotated(index, user) ||
           db_number(index->db, sql_has_diagnostic,
                     VALUES(value_int(use->file->module->id), value_int(use->line)));
}

static bool is_at_large(struct index *index, const struct symbol *class) {
    struct uses uses = occurrences_of_target(index, class->fullname);
    VEC_EACH (const struct use, use, uses)
        if ((use->role == USE_CALL || use->role == USE_READ) &&
            !(use->flags & OCCURRENCE_IS_BASE) && escapes_mypy(index, use))
            return true;
    return false;
}

/* It has all of the other's public methods, or shares two methods of any sort with it. */
static bool looks_like(struct index *index, const struct symbol *class,
                       const struct symbol *other) {
    struct symbols table = symbol_table(index, other);
    size_t shared = 0;
    size_t lacked = 0;
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        if ((entry->kind != KIND_METHOD && entry->kind != KIND_PROPERTY) ||
            cstr_equal(entry->name, "__init__"))
            continue;
        const struct symbol *twin = resolve_member(index, class, entry->name);
        shared += twin && twin->module->origin == ORIGIN_PROJECT;
        lacked += !twin && entry->name[0] != '_';
    }
    return !lacked || shared >= 2;
}

bool structural_stands_in(struct hints *hints, const struct symbol *class, const char *name) {
    struct index *index = hints->index;
    const struct namesakes *namesakes = namesakes_of(hints, name);
    if (lineage_of(hints, class)->is_disguised &&
        (namesakes->is_in_a_library || namesakes->called.count))
        return true;
    bool has_twin = false;
    VEC_EACH (const struct symbol *, other, namesakes->called) {
        if (symbol_inherits(index, class, (*other)->fullname) ||
            symbol_inherits(index, *other, class->fullname) || !looks_like(index, class, *other))
            continue;
        if (map_get(&hints->of[MENTION_ASSUMED], str_from((*other)->fullname)))
            return true;
        has_twin = true;
    }
    return has_twin && is_at_large(index, class);
}
