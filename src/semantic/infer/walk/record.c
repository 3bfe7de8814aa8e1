#include "semantic/infer/walk/walker.h"

#include "semantic/infer/names/callee.h"
#include "semantic/infer/names/conditional_bindings.h"

static void add(struct walker *walker, const struct syntax *named, struct str name,
                struct name_use use, const char *target, const char *receiver) {
    if (!walker->is_quiet && name.len)
        VEC_PUSH(walker->job->arena, walker->occurrences,
                 (struct occurrence){named->name_line, named->name_column, name, use.role,
                                     use.flags, walker->user, target, receiver, use.call});
}

void record(struct walker *walker, const struct syntax *named, struct name_use use,
            const struct entity *target) {
    add(walker, named, named->name, use, target ? target->fullname : NULL, NULL);
}

void record_unknown(struct walker *walker, const struct syntax *named, struct name_use use,
                    const char *imported_as) {
    add(walker, named, named->name, use, NULL, imported_as);
}

/* A local class goes by its nearest ancestor that has a name. */
static const char *receiver_name(struct job *job, struct access_target target) {
    struct entities mro = class_lineage(job, target.class)->mro;
    VEC_EACH (struct entity *, class, mro)
        if ((*class)->fullname)
            return *class == target.member.owner ? NULL : (*class)->fullname;
    return NULL;
}

void record_member(struct walker *walker, const struct syntax *named, struct name_use use,
                   struct access_target target) {
    const char *fullname = target.member.entity->fullname;
    bool has_receiver = fullname && target.class && target.class != target.member.owner;
    add(walker, named, named->name, use, fullname,
        has_receiver ? receiver_name(walker->job, target) : NULL);
}

void record_access(struct walker *walker, const struct syntax *named, struct name_use use,
                   const struct access *access) {
    VEC_EACH (const struct access_target, target, access->targets) {
        record_member(walker, named, use, *target);
        if (str_equal(named->name, STR("name")))
            escape_by_name(walker, named, target->class);
        else if (str_equal(named->name, STR("__dict__")))
            escape_by_dict(walker, named, target->class);
    }
    if (access->is_open)
        record_unknown(walker, named, use, access->imported_as);
}

void record_binding(struct walker *walker, const struct syntax *named, struct name_use use,
                    struct entity *binding, const struct entity *meaning) {
    if (walker->is_quiet)
        return;
    struct names alternatives = binding && use.role != USE_DEFINITION
                                    ? alternatives_of_binding(walker->job, binding)
                                    : (struct names){0};
    VEC_EACH (const struct str, alternative, alternatives)
        add(walker, named, *alternative, use, NULL, NULL);
    if (meaning) {
        if (meaning->fullname)
            record(walker, named, use, meaning);
        return;
    }
    const struct syntax *alias = binding ? binding->sites.items[0].name : NULL;
    bool is_renamed = syntax_is(alias, SYNTAX_ALIAS) && alias->child[1];
    /* Only a name that is read goes by its import. */
    bool is_read =
        named->kind == SYNTAX_NAME && use.role != USE_DEFINITION && use.role != USE_WRITE;
    add(walker, named, is_renamed ? syntax_last(alias->child[0])->name : named->name, use, NULL,
        binding && is_read ? name_by_import(walker->job, walker->scope, named) : NULL);
}

void record_lost(struct walker *walker, const struct syntax *lost) {
    SYNTAX_EACH (word, lost) {
        unsigned flags = word->flags & SYNTAX_IS_AFTER_DOT ? OCCURRENCE_IS_ATTRIBUTE : 0;
        record(walker, word, (struct name_use){USE_READ, flags | OCCURRENCE_IS_LOST}, NULL);
    }
}
