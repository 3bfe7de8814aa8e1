#include "cache/entry.h"

#include "base/map.h"
#include "base/path.h"
#include "base/utf8.h"

enum encoding { JSON, BINARY, ENCODING_COUNT };
enum part { DATA, META, ERR, META_EX, PART_COUNT };

static const struct suffix {
    struct str text;
    enum encoding encoding;
    enum part part;
} suffixes[] = {
    {STR_INIT(".data.json"), JSON, DATA},       {STR_INIT(".data.ff"), BINARY, DATA},
    {STR_INIT(".meta.json"), JSON, META},       {STR_INIT(".meta.ff"), BINARY, META},
    {STR_INIT(".meta_ex.json"), JSON, META_EX}, {STR_INIT(".meta_ex.ff"), BINARY, META_EX},
    {STR_INIT(".err.json"), JSON, ERR},         {STR_INIT(".err.ff"), BINARY, ERR},
};

struct stem {
    struct record records[ENCODING_COUNT][PART_COUNT];
};

static const struct suffix *suffix_of(const char *name) {
    /* "@" starts mypy's own records, and "._" those that macOS adds when it copies a file. */
    if (path_name(name)[0] == '@' || cstr_starts_with(path_name(name), "._"))
        return NULL;
    struct str text = str_from(name);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (str_ends_with(text, suffixes[i].text))
            return &suffixes[i];
    return NULL;
}

bool record_is_wanted(const char *name) {
    return suffix_of(name) != NULL;
}

/* A record's name without its suffix, if it is a module's. */
static struct str record_stem(const char *name) {
    const struct suffix *suffix = suffix_of(name);
    return (struct str){name, strlen(name) - (suffix ? suffix->text.len : 0)};
}

const char *record_label(struct arena *arena, const struct place *place, const char *name) {
    const char *label = place->label ? arena_format(arena, "%s%s", place->label, name) : name;
    return utf8_storable(arena, str_from(label)).data;
}

static void add_entries(struct arena *arena, const struct place *place, const struct stem *stem,
                        struct entries *entries) {
    /* mypy 1.18 wrote binary data beside a JSON meta. Only the meta's content says whose it is. */
    bool shares_meta = stem->records[BINARY][DATA].name && !stem->records[BINARY][META].name;
    for (int encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        const struct record *records = stem->records[encoding];
        struct entry entry = {ENTRY_MODULE,  place,        records[DATA],
                              records[META], records[ERR], records[META_EX]};
        if (encoding == BINARY && shares_meta)
            entry.meta = stem->records[JSON][META];
        if (!entry.data.name && !shares_meta)
            entry = (struct entry){ENTRY_LONE_META, place, records[META]};
        if (entry.data.name)
            VEC_PUSH(arena, *entries, entry);
    }
}

void entries_pair(struct arena *arena, const struct place *place, struct records records,
                  struct entries *entries) {
    struct arena scratch = {0};
    struct map by_name = {0};
    VEC(struct stem *) stems = {0};
    VEC_EACH (const struct record, record, records) {
        const struct suffix *suffix = suffix_of(record->name);
        if (!suffix)
            continue;
        struct str name = record_stem(record->name);
        struct stem *stem = map_get(&by_name, name);
        if (!stem) {
            stem = ARENA_NEW(&scratch, struct stem);
            map_put(&by_name, &scratch, name, stem);
            VEC_PUSH(&scratch, stems, stem);
        }
        stem->records[suffix->encoding][suffix->part] = *record;
    }
    VEC_EACH (struct stem *, stem, stems)
        add_entries(arena, place, *stem, entries);
    arena_release(&scratch);
}
