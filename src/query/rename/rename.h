/* Plans a rename: every edit that it takes, or the reasons why it may change what the program does.
 * Everything lives in the index's arena, and paths are from the project's root. */
#ifndef MCIDX_QUERY_RENAME_RENAME_H
#define MCIDX_QUERY_RENAME_RENAME_H

#include "base/buf.h"
#include "project/outside/outside.h"
#include "query/names/naming.h"
#include "query/names/place.h"
#include "semantic/symbols/files.h"

/* Which of the uses that are only possible are renamed. The first leaves that open. */
enum settlement { SETTLE_NOTHING, SETTLE_LIKELY, SETTLE_ALL, SETTLE_NONE };

struct rename_question {
    const struct symbol *definition; /* NULL for a local */
    const char *parameter;           /* of `definition`, if that is what is renamed */
    const struct source_file *file;  /* of a local, with the offset of one of its uses */
    uint32_t offset;
    const char *old, *new;
    enum settlement settlement;
    VEC(struct typed_place) kept; /* lines to leave alone */
    struct outside *outside;
};

struct edit {
    uint32_t offset; /* in the text */
    int line, column;
    bool is_certain;
};

/* A file that changes, moves, or both. */
struct rewrite {
    const char *path, *new_path;
    struct str before, after; /* its bytes; "no value" if it only moves */
    VEC(struct edit) edits;   /* in order */
};

enum doubt_kind {
    DOUBT_FATAL,    /* no option settles it */
    DOUBT_PLACE,    /* to keep its line settles it */
    DOUBT_POSSIBLE, /* so does a settlement */
    DOUBT_LIKELY,
};

struct doubt {
    enum doubt_kind kind;
    const char *path; /* NULL if it is at no place */
    int line;
    const char *reason;
};

struct move {
    const char *from, *to; /* a file, or a package's folder */
};

struct rename_plan {
    VEC(struct rewrite *) rewrites; /* by path */
    VEC(struct move) moves;
    VEC(struct doubt) doubts; /* by place; with any, nothing may be changed */
    size_t prose_count;       /* of comments, docstrings and messages that keep the old name */
};

/* If a place is that of a local or a parameter, fills in the question's subject and returns true.
 */
bool rename_local_at(struct index *index, const struct source_file *file, struct typed_place place,
                     struct rename_question *question);

bool rename_plan(struct index *index, const struct rename_question *question,
                 struct rename_plan *plan, struct error *error);

/* Appends a patch in git's format, whose paths start with `prefix`. */
void rename_patch(struct arena *arena, const struct rename_plan *plan, const char *prefix,
                  struct buf *patch);

/* Changes all the files, or none. */
bool rename_write(struct arena *arena, const struct rename_plan *plan, const char *root,
                  struct error *error);

#endif
