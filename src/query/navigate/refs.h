/* Who refers to a definition, and how; and where else a use may be. */
#ifndef MCIDX_QUERY_NAVIGATE_REFS_H
#define MCIDX_QUERY_NAVIGATE_REFS_H

#include "query/navigate/reference.h"
#include "semantic/symbols/mentions.h"

extern const char *const relation_names[RELATION_COUNT + 1]; /* ends with NULL */

enum search_extent {
    EXTENT_PROJECT,    /* the project's files, and no library's */
    EXTENT_NO_SOURCES, /* nothing, since they were not there */
    EXTENT_FORMAT_1,   /* whatever mypy's fine-grained records said, if it wrote any */
};

/* Why there may be more uses than were found. */
struct unsearched {
    enum search_extent extent;
    /* The library's definition by which other libraries know it: itself, or what it overrides. */
    const struct symbol *known_as;
    const struct symbol *special;     /* one that Python uses without naming it, as __len__ */
    struct spellings dynamic_lookups; /* the places that may compute the name */
};

struct refs_answer {
    struct references references; /* by relation */
    bool has_sought_uses;         /* and so `unsearched` holds */
    struct unsearched unsearched;
};

struct refs_answer refs_find(struct index *index, const struct refs_question *question);

/* Whether it is of use to give the question the files that are not Python. */
bool refs_may_be_in_templates(const struct symbol *definition);

#endif
