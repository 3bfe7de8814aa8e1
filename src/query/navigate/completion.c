#include "query/navigate/completion.h"

#include "python/names.h"
#include "semantic/symbols/exports.h"
#include "semantic/symbols/resolve.h"
#include "sql.h"

struct completer {
    struct index *index;
    const char *typed;
    const char *last; /* its last part */
    struct cstr_vec names;
};

static void offer_part(struct completer *completer, struct str part) {
    struct arena *arena = &completer->index->arena;
    bool is_odd = part.len > strcspn(part.data, " \"'$`<>\\;&|()*?[]{}!#~");
    if (is_odd || !str_starts_with(part, str_from(completer->last)) ||
        (part.data[0] == '_' && completer->last[0] != '_'))
        return;
    VEC_PUSH(arena, completer->names,
             arena_format(arena, "%.*s%.*s", (int)(completer->last - completer->typed),
                          completer->typed, (int)part.len, part.data));
}

static void offer_modules(struct completer *completer) {
    struct index *index = completer->index;
    size_t start = (size_t)(completer->last - completer->typed);
    struct cstr_vec names = index_texts(index, sql_module_names, VALUES(index_version(index)));
    VEC_EACH (const char *, name, names)
        if (cstr_starts_with(*name, completer->typed))
            offer_part(completer, (struct str){*name + start, strcspn(*name + start, ".")});
}

static void offer_members(struct completer *completer) {
    struct index *index = completer->index;
    struct str parent = name_parent(str_from(completer->typed));
    /* With nothing typed, the builtins would bury the modules. */
    const char *owner_name = parent.data         ? arena_cstr(&index->arena, parent)
                             : *completer->typed ? "builtins"
                                                 : NULL;
    const struct symbol *owner = owner_name ? resolve(index, owner_name).definition : NULL;
    if (!owner || (owner->kind != KIND_CLASS && owner->kind != KIND_MODULE))
        return;
    struct symbols members = owner->kind == KIND_CLASS ? members_with_inherited(index, owner)
                                                       : members_own(index, owner);
    VEC_EACH (const struct symbol *, member, members)
        offer_part(completer, str_from((*member)->name));
}

struct cstr_vec completion_names(struct index *index, const char *typed, bool with_members) {
    struct completer completer = {index, typed, name_last_part(typed)};
    offer_modules(&completer);
    if (with_members)
        offer_members(&completer);
    return completer.names;
}
