/* Matches the names in a project's files with the changes that concern them. */
#ifndef MCIDX_CHECKS_UPGRADE_TOUCH_H
#define MCIDX_CHECKS_UPGRADE_TOUCH_H

#include "checks/upgrade/heirs.h"
#include "source/imports.h"

struct toucher {
    const struct used_question *question;
    struct arena *arena;
    VEC(struct change *) changes;
    struct map by_target, by_member_name; /* lists of those changes */
    struct map private_paths;             /* the changes that are added here, by name */
    struct heirs heirs;
};

struct touched_file {
    const char *path;
    struct written_imports imports;
    struct inference inference;
    bool imports_package;
};

void touch_begin(struct toucher *toucher, const struct used_question *question);
void touch_file(struct toucher *toucher, struct arena *scratch, const struct touched_file *file);

/* The changes that have places, in the order of a diff. */
struct changes touch_end(struct toucher *toucher);

#endif
