#include "base/veil.h"

#include "base/hash.h"

#include <ctype.h>

#define MARK '#'
enum { DIGEST_LEN = 10 }; /* the mark, and 45 bits */

static struct str digest_of(struct str word, char room[DIGEST_LEN]) {
    uint64_t bits = hash_str(0, word);
    room[0] = MARK;
    for (size_t i = 1; i < DIGEST_LEN; i++, bits >>= 5)
        room[i] = "0123456789abcdefghijklmnopqrstuv"[bits & 31];
    return (struct str){room, DIGEST_LEN};
}

static struct str part_at(struct str dotted, size_t at) {
    const char *dot = memchr(dotted.data + at, '.', dotted.len - at);
    return str_slice(dotted, at, dot ? (size_t)(dot - dotted.data) : dotted.len);
}

void veil_add(struct buf *out, struct str dotted) {
    for (size_t at = 0; dotted.data && at <= dotted.len; at++) {
        struct str part = part_at(dotted, at);
        char room[DIGEST_LEN];
        buf_add_cstr(out, at ? "." : "");
        if (!part.len || (part.len == DIGEST_LEN && part.data[0] == MARK))
            buf_add(out, part);
        else
            buf_add(out, memchr(part.data, '*', part.len) ? STR("*") : digest_of(part, room));
        at += part.len;
    }
}

const char *veil(struct arena *arena, struct str dotted) {
    struct buf out = {0};
    veil_add(&out, dotted);
    const char *veiled = arena_cstr(arena, buf_str(&out));
    buf_release(&out);
    return veiled;
}

void vocabulary_add(struct vocabulary *vocabulary, struct str word) {
    char room[DIGEST_LEN];
    struct str digest = digest_of(word, room);
    struct arena *arena = vocabulary->arena;
    if (word.len && !map_get(&vocabulary->words, digest))
        map_put(&vocabulary->words, arena, digest, arena_cstr(arena, word));
}

void vocabulary_add_path(struct vocabulary *vocabulary, const char *path) {
    const char *part = path, *word = path;
    for (const char *at = path; at == path || at[-1]; at++) {
        if (isalnum((unsigned char)*at) || *at == '_' || (unsigned char)*at >= 0x80)
            continue;
        vocabulary_add(vocabulary, (struct str){word, (size_t)(at - word)});
        word = at + 1;
        if (!strchr("/.", *at))
            continue;
        vocabulary_add(vocabulary, (struct str){part, (size_t)(at - part)});
        part = at + 1;
    }
}

const char *vocabulary_reveal(const struct vocabulary *vocabulary, const char *veiled) {
    struct str dotted = str_from(veiled);
    if (!strchr(veiled, '.')) {
        const char *word = map_get(&vocabulary->words, dotted);
        return word ? word : veiled;
    }
    struct buf out = {0};
    for (size_t at = 0; at <= dotted.len; at++) {
        struct str part = part_at(dotted, at);
        const char *word = map_get(&vocabulary->words, part);
        buf_add_cstr(&out, at ? "." : "");
        buf_add(&out, word ? str_from(word) : part);
        at += part.len;
    }
    const char *revealed = arena_cstr(vocabulary->arena, buf_str(&out));
    buf_release(&out);
    return revealed;
}
