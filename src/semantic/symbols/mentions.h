/* What the project's files may reach without writing a name as code: see enum mention_kind. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_MENTIONS_H
#define MCIDX_SEMANTIC_SYMBOLS_MENTIONS_H

#include "base/veil.h"
#include "semantic/symbols/files.h"

struct spelling {
    const char *text; /* veiled, unless it is a full name */
    const struct source_file *file;
    int line; /* 0 in an index of format 2 */
    enum mention_kind kind;
};

struct spellings {
    VEC_OF(struct spelling);
};

struct file_mentions {
    struct spellings of[MENTION_KIND_COUNT];
};

/* Of one file, with the words that `vocabulary` has put back. */
struct file_mentions mentions_in(struct index *index, const struct source_file *file,
                                 const struct vocabulary *vocabulary);

/* The strings that have a word, alone or as a part of a dotted name. */
struct spellings mentions_of_word(struct index *index, const char *word);

/* The places that compute a name with the start or the end of this one. */
struct spellings mentions_of_ends(struct index *index, const char *name);

/* The places where a computed name may be that of a definition. For a member, `classes` has those
 * that it may be looked up on: its own, and then descendants of that. */
struct spellings mentions_computing(struct index *index, const struct symbol *definition,
                                    struct symbols classes);

/* All of one kind that are exactly a full name. */
struct spellings mentions_naming(struct index *index, enum mention_kind kind, const char *fullname);

/* Adds the name of every entry of the project's tables. */
void mentions_learn_names(struct index *index, struct vocabulary *vocabulary);

#endif
