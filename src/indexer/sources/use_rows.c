/* Turns what inference found into rows, in which each name and each user stands once. */
#include "indexer/sources/source_rows.h"

#include "base/hash.h"
#include "base/number_set.h"
#include "base/utf8.h"
#include "base/veil.h"

/* A reference or a user, numbered in the order in which they are first met. */
struct numbered {
    uint32_t number;
    const struct numbered *last_user; /* of a reference: the latest that has used it */
};

static struct numbered *numbered(struct map *all, struct arena *arena, uint64_t digest) {
    struct numbered *known = map_get_hashed(all, digest);
    if (!known) {
        known = ARENA_NEW(arena, struct numbered);
        known->number = (uint32_t)all->count;
        map_put_hashed(all, arena, digest, known);
    }
    return known;
}

enum { RECENT_COUNT = 1024 };

struct use_maker {
    struct source_rows *rows;
    struct arena *scratch;
    struct map references, users;
    struct number_set pairs; /* of a target and a user */

    /* Long names keep coming at the same address, which spares reading them again. */
    struct recent {
        uint64_t address;
        struct numbered *reference;
    } recent[RECENT_COUNT];
    const char *user_name;
    const struct numbered *user;
};

static struct numbered *reference_of(struct use_maker *maker, const struct occurrence *found) {
    uint64_t name = hash_bytes(found->name);
    uint64_t address =
        hash_mix(hash_mix(name, (uintptr_t)found->target), (uintptr_t)found->receiver);
    struct recent *recent = &maker->recent[address % RECENT_COUNT];
    if (recent->reference && recent->address == address)
        return recent->reference;
    struct source_rows *rows = maker->rows;
    struct str target = str_from(found->target), receiver = str_from(found->receiver);
    struct numbered *reference =
        numbered(&maker->references, maker->scratch,
                 hash_mix(hash_mix(name, hash_str(0, target)), hash_str(0, receiver)));
    if (reference->number == rows->references.count)
        VEC_PUSH(rows->arena, rows->references,
                 (struct reference_row){term_make(rows->arena, found->name),
                                        term_make(rows->arena, target),
                                        term_make(rows->arena, receiver)});
    *recent = (struct recent){address, reference};
    return reference;
}

static const struct numbered *user_of(struct use_maker *maker, const struct occurrence *found) {
    if (maker->user && maker->user_name == found->user)
        return maker->user;
    struct source_rows *rows = maker->rows;
    maker->user_name = found->user;
    maker->user = numbered(&maker->users, maker->scratch, hash_key(str_from(found->user)));
    if (maker->user->number == rows->users.count)
        VEC_PUSH(rows->arena, rows->users, term_make(rows->arena, str_from(found->user)));
    return maker->user;
}

/* Whether no place before it has the same user and target. */
static bool is_first_use(struct use_maker *maker, const struct occurrence *found,
                         struct numbered *reference, const struct numbered *user) {
    if (!found->target || found->role == USE_DEFINITION || found->role == USE_CONSTRUCTION ||
        reference->last_user == user)
        return false;
    reference->last_user = user;
    uint64_t target = maker->rows->references.items[reference->number].target.digest;
    return number_set_add(&maker->pairs, maker->scratch, hash_mix(target, user->number) | 1);
}

/* A counting sort, which keeps each reference's places in their order. */
static void add_occurrences(const struct reading *reading) {
    struct source_rows *rows = reading->rows;
    struct use_maker maker = {rows, reading->scratch};
    size_t count = rows->occurrences.count = reading->inference.occurrences.count;
    struct unsorted {
        struct occurrence_row row;
        uint32_t reference;
    } *unsorted = arena_take(reading->scratch, count * sizeof *unsorted);
    enum { TYPICAL_REPEATS = 4 };
    map_reserve(&maker.references, maker.scratch, count / TYPICAL_REPEATS);
    for (size_t i = 0; i < count; i++) {
        const struct occurrence *found = reading->inference.occurrences.items[i];
        struct numbered *reference = reference_of(&maker, found);
        const struct numbered *user = user_of(&maker, found);
        unsigned first = is_first_use(&maker, found, reference, user) ? OCCURRENCE_IS_FIRST : 0;
        unsorted[i] = (struct unsorted){{user->number, found->line, found->column,
                                         (uint16_t)found->role, (uint16_t)(found->flags | first)},
                                        reference->number};
        rows->references.items[reference->number].count++;
    }
    size_t *next = ARENA_ARRAY(reading->scratch, size_t, rows->references.count);
    for (size_t i = 1; i < rows->references.count; i++)
        next[i] = next[i - 1] + rows->references.items[i - 1].count;
    rows->occurrences.items = arena_take(rows->arena, count * sizeof *rows->occurrences.items);
    for (size_t i = 0; i < count; i++)
        rows->occurrences.items[next[unsorted[i].reference]++] = unsorted[i].row;
}

static struct str mentions_of(const struct reading *reading, enum mention_kind kind) {
    struct buf words = {0};
    VEC_EACH (const struct mention, mention, reading->inference.mentions) {
        if (mention->kind != kind)
            continue;
        if (words.len)
            buf_add_char(&words, ' ');
        if (kind < MENTION_DISGUISED)
            veil_add(&words, mention->text);
        else
            buf_add(&words, mention->text);
        buf_add_char(&words, ':');
        buf_add_number(&words, mention->line);
    }
    struct str kept = utf8_storable(reading->rows->arena, buf_str(&words));
    buf_release(&words);
    return kept;
}

void source_rows_add_uses(const struct reading *reading) {
    struct source_rows *rows = reading->rows;
    add_occurrences(reading);
    for (enum mention_kind kind = 0; kind < COUNT_OF(rows->mentions); kind++)
        rows->mentions[kind] = mentions_of(reading, kind);
    VEC_EACH (const struct ambiguity, ambiguity, reading->inference.ambiguities)
        VEC_PUSH(rows->arena, rows->ambiguities,
                 (struct ambiguity_row){utf8_storable(rows->arena, str_from(ambiguity->name)),
                                        utf8_storable(rows->arena, str_from(ambiguity->other))});
    VEC_EACH (const uint32_t, key, reading->inference.asks)
        VEC_PUSH(rows->arena, rows->asks, *key);
}
