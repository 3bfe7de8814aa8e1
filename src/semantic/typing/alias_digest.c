#include "semantic/typing/alias_digest.h"

#include "base/hash.h"
#include "semantic/symbols/resolve.h"

struct deep_alias {
    struct index *index;
    struct arena scratch;
    struct symbols aliases;
    struct map seen;
};

static const struct type *add_aliases_in(void *context, const struct type *type) {
    struct deep_alias *deep_alias = context;
    const struct symbol *named =
        type->kind == TYPE_NAMED ? resolve_type_str(deep_alias->index, type->name) : NULL;
    if (named && named->kind == KIND_ALIAS &&
        map_add(&deep_alias->seen, &deep_alias->scratch, symbol_key(named)))
        VEC_PUSH(&deep_alias->scratch, deep_alias->aliases, named);
    return type_map(&deep_alias->scratch, type, add_aliases_in, deep_alias);
}

uint64_t alias_digest(struct index *index, const struct symbol *alias) {
    struct deep_alias deep_alias = {index};
    uint64_t digest = 0;
    VEC_PUSH(&deep_alias.scratch, deep_alias.aliases, alias);
    for (size_t i = 0; i < deep_alias.aliases.count; i++) {
        const struct declaration *declaration =
            symbol_declaration(index, deep_alias.aliases.items[i]);
        digest = hash_str(hash_str(digest, str_from(declaration->type.text)),
                          str_from(declaration->type_parameters));
        add_aliases_in(&deep_alias, index_type(index, declaration->type.text));
    }
    arena_release(&deep_alias.scratch);
    return digest;
}
