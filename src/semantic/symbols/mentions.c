#include "semantic/symbols/mentions.h"

#include "python/names.h"
#include "semantic/symbols/members.h"
#include "sql.h"

#include <stdlib.h>

static struct spelling spelling_of(const char *item, const struct source_file *file,
                                   enum mention_kind kind) {
    char *colon = strrchr(item, ':');
    if (colon)
        *colon = '\0';
    return (struct spelling){item, file, colon ? (int)strtol(colon + 1, NULL, 10) : 0, kind};
}

struct file_mentions mentions_in(struct index *index, const struct source_file *file,
                                 const struct vocabulary *vocabulary) {
    struct file_mentions mentions = {0};
    sqlite3_stmt *row =
        db_query(index->db, sql_mentions_of_module, VALUES(value_int(file->module->id)));
    while (db_next(index->db, row)) {
        uint64_t kind = (uint64_t)db_int(row, 0) % MENTION_KIND_COUNT; /* even in a damaged file */
        struct cstr_vec items = db_words(row, 1, &index->arena);
        VEC_EACH (const char *, item, items) {
            struct spelling spelling = spelling_of(*item, file, (enum mention_kind)kind);
            spelling.text = vocabulary_reveal(vocabulary, spelling.text);
            VEC_PUSH(&index->arena, mentions.of[kind], spelling);
        }
    }
    return mentions;
}

/* With `owners`, only those that name one of them, or for a list one of its members. */
static struct spellings read_spellings(struct index *index, enum mention_kind kind,
                                       sqlite3_stmt *row, const struct map *owners) {
    struct spellings found = {0};
    while (db_next(index->db, row)) {
        struct cstr_vec items = db_words(row, 1, &index->arena);
        VEC_EACH (const char *, item, items) {
            struct spelling spelling = spelling_of(*item, NULL, kind);
            struct str text = str_from(spelling.text);
            if (owners &&
                !map_get(owners, kind == MENTION_OPENED_TO_LISTED ? name_parent(text) : text))
                continue;
            spelling.file = files_of_module(index, index_module_by_id(index, db_int(row, 0)));
            if (spelling.file)
                VEC_PUSH(&index->arena, found, spelling);
        }
    }
    return found;
}

static struct spellings all_of_kind(struct index *index, enum mention_kind kind,
                                    const struct map *owners) {
    return read_spellings(
        index, kind,
        db_query(index->db, sql_mentions_of_kind, VALUES(index_version(index), value_int(kind))),
        owners);
}

struct spellings mentions_of_word(struct index *index, const char *word) {
    const char *veiled = veil(&index->arena, str_from(word));
    struct spellings found = {0},
                     all = read_spellings(index, MENTION_WORD,
                                          db_query(index->db, sql_mentions_of_word,
                                                   VALUES(index_version(index), value_cstr(word),
                                                          value_cstr(veiled))),
                                          NULL);
    VEC_EACH (const struct spelling, spelling, all) {
        const char *text =
            spelling->line ? spelling->text : veil(&index->arena, str_from(spelling->text));
        const struct spelling *last = found.count ? &found.items[found.count - 1] : NULL;
        if (strstr(text, veiled) &&
            !(last && last->file == spelling->file && last->line == spelling->line))
            VEC_PUSH(&index->arena, found, *spelling);
    }
    return found;
}

/* A search asks for class after class, so all of a kind are read at once. */
struct spellings mentions_naming(struct index *index, enum mention_kind kind,
                                 const char *fullname) {
    struct arena *arena = &index->arena;
    struct map *by_text = &index->by_name.mentions[kind];
    struct spellings all =
        map_add(by_text, arena, STR(" ")) ? all_of_kind(index, kind, NULL) : (struct spellings){0};
    VEC_EACH (const struct spelling, spelling, all) {
        struct spellings *alike = map_get(by_text, str_from(spelling->text));
        if (!alike)
            map_put(by_text, arena, str_from(spelling->text),
                    alike = ARENA_NEW(arena, struct spellings));
        VEC_PUSH(arena, *alike, *spelling);
    }
    const struct spellings *found = map_get(by_text, str_from(fullname));
    return found ? *found : (struct spellings){0};
}

static void add_all(struct index *index, struct spellings *found, struct spellings more) {
    VEC_EACH (const struct spelling, spelling, more)
        VEC_PUSH(&index->arena, *found, *spelling);
}

struct spellings mentions_of_ends(struct index *index, const char *name) {
    struct arena *arena = &index->arena;
    struct spellings found = {0};
    size_t len = strlen(name);
    for (size_t count = 1; count <= len; count++)
        for (enum mention_kind kind = MENTION_PREFIX; kind <= MENTION_SUFFIX; kind++) {
            struct str end = {kind == MENTION_PREFIX ? name : name + len - count, count};
            add_all(index, &found, mentions_naming(index, kind, arena_cstr(arena, end)));
            add_all(index, &found, mentions_naming(index, kind, veil(arena, end)));
        }
    return found;
}

static void add_opened(struct index *index, enum mention_kind kind, const struct map *owners,
                       struct spellings *found) {
    add_all(index, found, all_of_kind(index, kind, owners));
}

struct spellings mentions_computing(struct index *index, const struct symbol *definition,
                                    struct symbols classes) {
    struct spellings found = mentions_of_ends(index, definition->name);
    struct map owners = {0};
    struct str own = name_parent(str_from(definition->fullname));
    map_add(&owners, &index->arena, own.data ? own : STR(""));
    VEC_EACH (const struct symbol *, class, classes) {
        bool has_base_among_them = class != classes.items && members_only_base(index, *class);
        struct symbols ancestry =
            has_base_among_them ? (struct symbols){class, 1} : members_ancestry(index, *class);
        VEC_EACH (const struct symbol *, ancestor, ancestry)
            if ((*ancestor)->module->origin == ORIGIN_PROJECT)
                map_add(&owners, &index->arena, str_from((*ancestor)->fullname));
    }
    add_opened(index, MENTION_OPENED, &owners, &found);
    add_opened(index, MENTION_OPENED_TO_LISTED, &owners, &found);
    if (*definition->name == '_')
        add_opened(index, MENTION_OPENED_TO_PRIVATE, &owners, &found);
    if (!strpbrk(definition->name, "abcdefghijklmnopqrstuvwxyz"))
        add_opened(index, MENTION_OPENED_TO_CAPITALS, &owners, &found);
    return found;
}

void mentions_learn_names(struct index *index, struct vocabulary *vocabulary) {
    sqlite3_stmt *row = db_query(index->db, sql_names_in_project, NO_VALUES);
    while (db_next(index->db, row))
        vocabulary_add(vocabulary, db_str(row, 0));
}
