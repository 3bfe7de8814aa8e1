/* Turns what inference found into rows, in which each name and each user stands once. */
#include "indexer/sources/source_rows.h"

#include "base/hash.h"
#include "base/number_set.h"
#include "base/utf8.h"
#include "base/veil.h"

/* Numbers things in the order in which they are first met. They are known by their digests. */
struct numbering {
    struct map numbers;
    struct arena *arena;
};

struct numbered {
    int64_t digest;
    uint32_t number;
};

static uint32_t number_of(struct numbering *numbering, uint64_t digest) {
    struct numbered *known = map_get(&numbering->numbers, id_key(&(int64_t){(int64_t)digest}));
    if (!known) {
        known = ARENA_NEW(numbering->arena, struct numbered);
        *known = (struct numbered){(int64_t)digest, (uint32_t)numbering->numbers.count};
        map_put(&numbering->numbers, numbering->arena, id_key(&known->digest), known);
    }
    return known->number;
}

struct use_maker {
    struct source_rows *rows;
    struct numbering references, users;
    struct number_set pairs; /* of a target and a user */
};

static struct occurrence_row row_of(struct use_maker *maker, const struct occurrence *found) {
    struct source_rows *rows = maker->rows;
    struct arena *arena = rows->arena;
    struct str target = str_from(found->target);
    struct str receiver = str_from(found->receiver);
    struct str user = str_from(found->user);
    uint64_t target_digest = hash_str(0, target);
    struct occurrence_row row = {
        number_of(&maker->references, hash_str(hash_str(target_digest, found->name), receiver)),
        number_of(&maker->users, hash_str(0, user)),
        found->line,
        found->column,
        (uint16_t)found->flags,
        (uint8_t)found->role};
    if (row.reference == rows->references.count)
        VEC_PUSH(arena, rows->references,
                 (struct reference_row){term_make(arena, found->name), term_make(arena, target),
                                        term_make(arena, receiver)});
    if (row.user == rows->users.count)
        VEC_PUSH(arena, rows->users, term_make(arena, user));
    row.is_first =
        target.data && found->role != USE_DEFINITION && found->role != USE_CONSTRUCTION &&
        number_set_add(&maker->pairs, maker->users.arena, hash_number(target_digest, row.user) | 1);
    return row;
}

/* A counting sort, which keeps each reference's places in their order. */
static void group_by_reference(const struct reading *reading, const struct occurrence_row *rows,
                               size_t count) {
    struct source_rows *out = reading->rows;
    size_t *next = ARENA_ARRAY(reading->scratch, size_t, out->references.count + 1);
    for (size_t i = 0; i < count; i++)
        next[rows[i].reference + 1]++;
    for (size_t i = 1; i < out->references.count; i++)
        next[i] += next[i - 1];
    out->occurrences.items = ARENA_ARRAY(out->arena, struct occurrence_row, count);
    out->occurrences.count = count;
    for (size_t i = 0; i < count; i++)
        out->occurrences.items[next[rows[i].reference]++] = rows[i];
}

static void add_occurrences(const struct reading *reading) {
    struct arena *scratch = reading->scratch;
    struct use_maker maker = {reading->rows, {.arena = scratch}, {.arena = scratch}};
    size_t count = reading->inference.occurrences.count;
    struct occurrence_row *rows = ARENA_ARRAY(scratch, struct occurrence_row, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = row_of(&maker, &reading->inference.occurrences.items[i]);
    group_by_reference(reading, rows, count);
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
        buf_format(&words, ":%u", (unsigned)mention->line);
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
