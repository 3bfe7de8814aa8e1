/* Which changes of a package touch a project, and where. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_USED_H
#define MCIDX_QUERY_CHECKS_UPGRADE_USED_H

#include "project/walk.h"
#include "query/api/change.h"
#include "semantic/symbols/files.h"

struct used_question {
    struct index *older, *newer; /* both hide what mypy did not check */
    const char *package;
    struct changes changes;
    const char *root; /* of the project */
    const struct walk_rules *rules;
    const char *folder; /* under the root, if only the files there are asked about */
};

/* Paths are relative to the root. It lives in the new index's arena. */
struct used_answer {
    struct changes changes; /* each with its places; breaking only if one of those is certain */
    size_t file_count;      /* the package's own aside */
    struct unread_parts unread;
    struct cstr_vec unseen; /* the package's modules that are imported, and that `older` lacks */
};

/* Reads the project's files as they are now, and resolves them against the old index. */
struct used_answer used_find(const struct used_question *question);

#endif
