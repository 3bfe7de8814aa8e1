#include "semantic/typing/nest.h"

#include "base/hash.h"
#include "semantic/symbols/resolve.h"

struct nest {
    struct index *index;
    struct arena scratch;
    struct symbols aliases;
    struct map seen;
};

static const struct type *add_aliases_in(void *context, const struct type *type) {
    struct nest *nest = context;
    const struct symbol *named =
        type->kind == TYPE_NAMED ? resolve_type_str(nest->index, type->name) : NULL;
    if (named && named->kind == KIND_ALIAS &&
        map_add(&nest->seen, &nest->scratch, symbol_key(named)))
        VEC_PUSH(&nest->scratch, nest->aliases, named);
    return type_map(&nest->scratch, type, add_aliases_in, nest);
}

uint64_t nest_digest(struct index *index, const struct symbol *alias) {
    struct nest nest = {index};
    uint64_t digest = 0;
    VEC_PUSH(&nest.scratch, nest.aliases, alias);
    for (size_t i = 0; i < nest.aliases.count; i++) {
        const struct declaration *declaration = symbol_declaration(index, nest.aliases.items[i]);
        digest = hash_str(hash_str(digest, str_from(declaration->type.text)),
                          str_from(declaration->type_parameters));
        add_aliases_in(&nest, index_type(index, declaration->type.text));
    }
    arena_release(&nest.scratch);
    return digest;
}
