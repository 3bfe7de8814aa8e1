#include "indexer/sources/source_rows.h"

#include "base/hash.h"

static uint64_t hash_imports(uint64_t hash, const struct source_rows *rows) {
    VEC_EACH (const struct import_row, row, rows->imports) {
        hash = hash_mix(hash_mix(hash, row->target.digest), (uint64_t)row->line);
        hash = hash_mix(hash,
                        (uint64_t)row->kind << 2 | (uint64_t)row->is_untried << 1 | row->is_found);
    }
    VEC_EACH (const char *, name, rows->sought)
        hash = hash_str(hash, str_from(*name));
    return hash;
}

static uint64_t hash_declared(uint64_t hash, const struct source_rows *rows) {
    VEC_EACH (const struct binding_row, row, rows->declared.bindings) {
        hash = hash_mix(hash_str(hash, row->fullname), (uint64_t)row->kind << 32 | row->flags);
        hash = hash_mix(hash_mix(hash, row->target.digest), row->declaration_digest);
        VEC_EACH (const struct term, ancestor, row->ancestors)
            hash = hash_mix(hash, ancestor->digest);
    }
    VEC_EACH (const struct decorator_row, row, rows->details.decorators)
        hash = hash_mix(hash_mix(hash, row->name.digest), row->target.digest);
    return hash;
}

static uint64_t hash_uses(uint64_t hash, const struct source_rows *rows) {
    VEC_EACH (const struct reference_row, row, rows->references) {
        hash = hash_mix(hash_mix(hash, row->name.digest), row->target.digest);
        hash = hash_mix(hash_mix(hash, row->receiver.digest), row->count);
    }
    VEC_EACH (const struct term, user, rows->users)
        hash = hash_mix(hash, user->digest);
    _Static_assert(sizeof(struct occurrence_row) == 16, "it has no padding");
    hash = hash_str(hash, (struct str){(const char *)rows->occurrences.items,
                                       rows->occurrences.count * sizeof(struct occurrence_row)});
    for (size_t kind = 0; kind < COUNT_OF(rows->mentions); kind++)
        hash = hash_str(hash, rows->mentions[kind]);
    VEC_EACH (const struct ambiguity_row, row, rows->ambiguities)
        hash = hash_str(hash_str(hash, row->name), row->other);
    hash = hash_str(
        hash, (struct str){(const char *)rows->asks.items, rows->asks.count * sizeof(uint32_t)});
    hash = hash_str(hash_str(hash, str_from(rows->libraries)), str_from(rows->consulted));
    return hash_str(hash, (struct str){(const char *)rows->offers.items,
                                       rows->offers.count * sizeof(uint64_t)});
}

/* The rows that are left out follow from the text, the path and the module's own bindings. */
uint64_t source_rows_digest(const struct source_rows *rows, const char *path) {
    uint64_t hash = hash_str(rows->digest, str_from(path));
    return hash_uses(hash_declared(hash_imports(hash, rows), rows), rows);
}
