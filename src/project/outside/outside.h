/* What the files beside a project's own say of its code: settings, packaging, deployment,
 * templates, and Python that is excluded. Most are read as text, for the names in them, so a format
 * need not be known to count. */
#ifndef MCIDX_PROJECT_OUTSIDE_OUTSIDE_H
#define MCIDX_PROJECT_OUTSIDE_OUTSIDE_H

#include "project/walk.h"
#include "store/format.h"

struct outside_item {
    const char *text;
    const char *path; /* of the file that says it, from the root; "" in an index of format 2 */
    int line;
};

struct outside_items {
    VEC_OF(struct outside_item);
};

struct outside {
    struct outside_items of[OUTSIDE_LIST_COUNT];
    struct cstr_vec files; /* all that are not Python; a snapshot does not keep these */
};

enum outside_extent { OUTSIDE_SETTINGS_ONLY, OUTSIDE_ALL };

/* Looks at the walk's other files, at those of CI, and at the Python files that are excluded. */
struct outside outside_read(struct arena *arena, const struct walk *walk,
                            const struct walk_rules *rules, enum outside_extent extent);

/* Whether OUTSIDE_SETTINGS_ONLY reads a file. */
bool outside_is_settings_file(const char *path);

#endif
