/* The digests by which the index knows a term or a declaration that it already has. */
#include "indexer/rows/rows.h"

#include "base/hash.h"
#include "base/utf8.h"

uint64_t term_digest(struct str storable) {
    return hash_str(0, storable);
}

struct term term_make(struct arena *arena, struct str text) {
    struct str storable = utf8_storable(arena, text);
    return (struct term){storable, text.data ? term_digest(storable) : 0};
}

static uint64_t hash_typing(uint64_t hash, struct typing typing) {
    return hash_number(hash, typing.term.digest + typing.any_causes);
}

static uint64_t hash_signature(uint64_t hash, const struct signature_row *signature) {
    hash = hash_typing(hash_number(hash, signature->parameters.count), signature->returns);
    hash = hash_str(hash_str(hash, signature->type_parameters), signature->deprecation);
    VEC_EACH (const struct parameter_row, parameter, signature->parameters) {
        hash = hash_typing(hash_number(hash, parameter->name.digest), parameter->type);
        hash = hash_number(hash, (uint64_t)parameter->kind << 32 | parameter->flags);
    }
    return hash;
}

uint64_t declaration_digest(const struct declaration_row *declaration) {
    uint64_t hash = hash_str(hash_typing(0, declaration->type), declaration->type_parameters);
    hash = hash_str(hash_str(hash, declaration->value), declaration->deprecation);
    VEC_EACH (const struct signature_row, signature, declaration->signatures)
        hash = hash_signature(hash, signature);
    VEC_EACH (const struct base_row, base, declaration->bases)
        hash = hash_typing(hash_number(hash, base->target.digest), base->type);
    VEC_EACH (const struct key_row, key, declaration->keys) {
        hash = hash_typing(hash_str(hash, key->name), key->type);
        hash = hash_number(hash, key->is_required + 2U * key->is_readonly);
    }
    hash = hash_str(hash, declaration->variances);
    VEC_EACH (const struct detail_row, detail, declaration->details)
        hash = hash_typing(hash_number(hash, detail->overload << 2 | detail->role), detail->type);
    VEC_EACH (const struct mention_row, named, declaration->mentions)
        hash = hash_number(hash, named->target.digest + named->role);
    return hash;
}
