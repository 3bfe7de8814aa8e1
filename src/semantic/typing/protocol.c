#include "semantic/typing/protocol.h"

#include "python/names.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/typing/member.h"
#include "semantic/typing/signature.h"
#include "semantic/typing/subtype.h"
#include "sql.h"

struct symbols protocol_members(struct index *index, const struct symbol *protocol) {
    struct symbols entries = members_with_inherited(index, protocol);
    struct symbols members = {0};
    VEC_EACH (const struct symbol *, item, entries) {
        const struct symbol *entry = *item;
        const struct symbol *owner = symbol_owner(index, entry);
        bool is_member = entry->kind == KIND_METHOD || entry->kind == KIND_PROPERTY ||
                         entry->kind == KIND_ATTRIBUTE;
        if (is_member && owner && owner->flags & BINDING_PROTOCOL &&
            !name_is_class_machinery(str_from(entry->name)))
            VEC_PUSH(&index->arena, members, entry);
    }
    return members;
}

static bool may_hide_member(struct index *index, const struct symbol *class, const char *name) {
    /* Python looks for a special method on the class, and never asks __getattr__. */
    return class->flags & BINDING_UNKNOWN_BASE ||
           (!name_is_special(str_from(name)) && resolve_member(index, class, "__getattr__"));
}

/* A member of an instance of `owner` whose arguments are all Any, where Self is a `class`. */
static struct member view_of(struct index *index, const struct symbol *definition,
                             const struct symbol *owner, const struct symbol *class) {
    struct arena *arena = &index->arena;
    const struct type *instance = type_named(arena, str_from(owner->fullname), (struct types){0});
    struct member member = member_view(&(struct viewpoint){index, instance}, definition);
    struct substitute self = {STR("Self"),
                              type_named(arena, str_from(class->fullname), (struct types){0})};
    member.type = type_substitute(arena, member.type, (struct substitution){&self, 1});
    return member;
}

/* The calls that an implementer must take: a method's positional arguments come without names, and
 * (*args: Any, **kwargs: Any) is how a def writes "...". */
static const struct type *required_calls(void *arena, const struct type *type) {
    if (type->kind == TYPE_OVERLOADED)
        return type_map(arena, type, required_calls, arena);
    if (type->kind != TYPE_CALLABLE || type_has_open_end(type))
        return type;
    struct type *calls = type_wrapping(arena, TYPE_CALLABLE, type->inner);
    if (signature_takes_anything(type)) {
        type_add_open_end(arena, calls, (struct str){0});
        return calls;
    }
    VEC_EACH (const struct type_field, field, type->fields) {
        struct type_field unnamed = {
            {0}, field->type, PARAMETER_POSITIONAL_ONLY, field->has_default};
        VEC_PUSH(arena, calls->fields, signature_is_positional(field) ? unnamed : *field);
    }
    return calls;
}

/* False only if the declarations rule it out. */
static bool may_stand_for(struct type_context *type_context, struct member given,
                          struct member wanted) {
    const struct type *type = required_calls(&type_context->index->arena, wanted.type);
    if (wanted.setter && wanted.kind != KIND_METHOD &&
        (given.setter ? subtype_judge(type_context, wanted.setter, given.setter) == VERDICT_NO
                      : given.kind == KIND_PROPERTY || given.kind == KIND_ATTRIBUTE))
        return false;
    return subtype_judge(type_context, given.type, type) != VERDICT_NO;
}

/* As in mypy, the names of positional parameters count only in an annotated callback. */
static bool has_binding_names(struct index *index, const struct symbol *definition) {
    const struct declaration *declaration = symbol_declaration(index, definition);
    return cstr_equal(definition->name, "__call__") && declaration->signatures.count &&
           declaration->signatures.items[0].returns.text;
}

static bool keeps_keywords(struct arena *arena, const struct type *given,
                           const struct type *wanted) {
    if (given->kind != TYPE_CALLABLE || wanted->kind != TYPE_CALLABLE)
        return true;
    struct shifts shifts = signature_shifts(arena, wanted, given);
    VEC_EACH (const struct shift, shift, shifts)
        if (shift->kind == SHIFT_RENAMED || shift->kind == SHIFT_POSITIONAL_ONLY ||
            shift->kind == SHIFT_MOVED)
            return false;
    return true;
}

static enum verdict conformance_in(struct type_context *type_context, const struct symbol *protocol,
                                   const struct symbol *member, const struct symbol *class) {
    struct index *index = type_context->index;
    const struct symbol *definition =
        resolve_links(index, resolve_member(index, class, member->name));
    /* A metaclass's __call__ takes whatever each of its classes does. */
    if (!definition || definition->kind == KIND_MODULE ||
        cstr_equal(definition->fullname, "builtins.type.__call__"))
        return VERDICT_UNDECIDED;
    struct member given = view_of(index, definition, class, class);
    struct member wanted = view_of(index, member, protocol, class);
    bool fits = may_stand_for(type_context, given, wanted) &&
                (!has_binding_names(index, definition) ||
                 keeps_keywords(&index->arena, given.type, wanted.type));
    return fits ? VERDICT_YES : VERDICT_NO;
}

static enum verdict conformance_to(struct type_context *type_context, const struct symbol *protocol,
                                   struct symbols members, const struct symbol *class) {
    struct index *index = type_context->index;
    VEC_EACH (const struct symbol *, wanted, members) /* Names are quicker to compare than types. */
        if (!resolve_member(index, class, (*wanted)->name) &&
            !may_hide_member(index, class, (*wanted)->name))
            return VERDICT_NO;
    enum verdict conformance = VERDICT_YES;
    for (size_t i = 0; i < members.count && conformance != VERDICT_NO; i++) {
        enum verdict part = conformance_in(type_context, protocol, members.items[i], class);
        conformance = verdict_least(conformance, part);
    }
    return conformance;
}

enum verdict protocol_conformance(struct index *index, const struct symbol *protocol,
                                  const struct symbol *class) {
    if (symbol_inherits(index, class, protocol->fullname))
        return VERDICT_YES;
    return conformance_to(&(struct type_context){index}, protocol,
                          protocol_members(index, protocol), class);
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
    struct type_context type_context = {index};
    struct symbols candidates = classes_having(index, rarest_name(index, members));
    VEC_EACH (const struct symbol *, class, candidates)
        if (!((*class)->flags & (BINDING_PROTOCOL | BINDING_SYNTHETIC)) &&
            !symbol_inherits(index, *class, protocol->fullname) &&
            conformance_to(&type_context, protocol, members, *class) == VERDICT_YES)
            VEC_PUSH(&index->arena, implementers, *class);
    VEC_SORT(implementers, symbol_compare);
    return implementers;
}
