#include "meaning/protocol.h"

#include "lookup/members.h"
#include "lookup/resolve.h"
#include "meaning/fit.h"
#include "model/names.h"
#include "sql.h"

/* What is about a protocol's class, and not about its instances. mypy leaves out the same. */
static bool is_machinery(const char *name) {
    static const char *const names[] = {
        "__abstractmethods__",
        "__annotations__",
        "__class_getitem__",
        "__dict__",
        "__doc__",
        "__init__",
        "__module__",
        "__new__",
        "__slots__",
        "__subclasshook__",
        "__weakref__",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (cstr_equal(name, names[i]))
            return true;
    return false;
}

struct symbols protocol_members(struct index *index, const struct symbol *protocol) {
    struct symbols entries = members_with_inherited(index, protocol);
    struct symbols members = {0};
    VEC_EACH (const struct symbol *, item, entries) {
        const struct symbol *entry = *item;
        const struct symbol *owner = symbol_owner(index, entry);
        bool is_member = entry->kind == KIND_METHOD || entry->kind == KIND_PROPERTY ||
                         entry->kind == KIND_ATTRIBUTE;
        if (is_member && owner && owner->flags & BINDING_PROTOCOL && !is_machinery(entry->name))
            VEC_PUSH(&index->arena, members, entry);
    }
    return members;
}

static bool may_hide_member(struct index *index, const struct symbol *class, const char *name) {
    /* Python looks for a special method on the class, and never asks __getattr__. */
    return class->flags & BINDING_UNKNOWN_BASE ||
           (!name_is_special(str_from(name)) && resolve_member(index, class, "__getattr__"));
}

static enum conformance conformance_to(struct index *index, struct symbols members,
                                       const struct symbol *class) {
    enum conformance conformance = CONFORMS;
    VEC_EACH (const struct symbol *, wanted, members) {
        const struct symbol *entry = resolve_member(index, class, (*wanted)->name);
        const struct symbol *given = entry ? resolve_links(index, entry) : NULL;
        if (!entry && !may_hide_member(index, class, (*wanted)->name))
            return CONFORMS_NOT;
        if (!given)
            conformance = CONFORMS_PERHAPS;
        else if (!fit_is_possible(index, given, *wanted))
            return CONFORMS_NOT;
    }
    return conformance;
}

enum conformance protocol_conformance(struct index *index, const struct symbol *protocol,
                                      const struct symbol *class) {
    if (symbol_inherits(index, class, protocol->fullname))
        return CONFORMS;
    return conformance_to(index, protocol_members(index, protocol), class);
}

/* The member that is likely to leave the fewest classes to try. */
static const char *rarest_name(struct index *index, struct symbols members) {
    const struct symbol *object = resolve_type_name(index, "builtins.object");
    const char *rarest = NULL;
    int64_t fewest = INT64_MAX;
    VEC_EACH (const struct symbol *, member, members) {
        const char *name = (*member)->name;
        int64_t count =
            object && symbol_entry(index, object, str_from(name))
                ? INT64_MAX
                : db_number(index->db, sql_count_bindings_named, VALUES(value_cstr(name)));
        if (!rarest || count < fewest) {
            rarest = name;
            fewest = count;
        }
    }
    return rarest;
}

/* The classes that have or inherit an entry of a name, each once. */
static struct symbols classes_having(struct index *index, const char *name) {
    struct symbols owners =
        index_symbols(index, sql_classes_with_member,
                      VALUES(value_cstr(name), index_version(index), value_int(0)));
    struct symbols classes = {0};
    struct map seen = {0};
    VEC_EACH (const struct symbol *, owner, owners) {
        if (!map_add(&seen, &index->arena, symbol_key(*owner)))
            continue; /* Its descendants came with it. */
        VEC_PUSH(&index->arena, classes, *owner);
        struct symbols descendants = members_descendants(index, *owner);
        VEC_EACH (const struct symbol *, descendant, descendants)
            if (map_add(&seen, &index->arena, symbol_key(*descendant)))
                VEC_PUSH(&index->arena, classes, *descendant);
    }
    return classes;
}

struct symbols protocol_implementers(struct index *index, const struct symbol *protocol) {
    struct symbols members = protocol_members(index, protocol);
    struct symbols implementers = {0};
    if (!members.count)
        return implementers;
    struct symbols candidates = classes_having(index, rarest_name(index, members));
    VEC_EACH (const struct symbol *, class, candidates)
        if (!((*class)->flags & (BINDING_PROTOCOL | BINDING_SYNTHETIC)) &&
            !symbol_inherits(index, *class, protocol->fullname) &&
            conformance_to(index, members, *class) == CONFORMS)
            VEC_PUSH(&index->arena, implementers, *class);
    VEC_SORT(implementers, symbol_compare);
    return implementers;
}
