/* One name in a project's file, while it is matched with the changes. */
#ifndef MCIDX_QUERY_CHECKS_UPGRADE_USE_SITE_H
#define MCIDX_QUERY_CHECKS_UPGRADE_USE_SITE_H

#include "python/binder/imports.h"
#include "query/checks/upgrade/subclasses.h"

struct change_list {
    VEC_OF(struct change *);
};

struct impact {
    const struct used_question *question;
    struct arena *arena;
    VEC(struct change *) changes;
    struct map by_target, by_member_name; /* lists of those changes */
    struct map by_class;                  /* the same, by the class whose values they concern */
    struct map enumerations;              /* their old values, by class */
    struct type_context type_context;     /* for the new side */
    struct map private_paths;             /* the changes that are added here, by name */
    struct subclasses subclasses;
};

struct touched_file {
    const char *path;
    const struct syntax_tree *tree;
    struct written_imports imports;
    struct inference inference;
    bool imports_package;
};

struct use_site {
    struct impact *impact;
    struct arena *scratch;
    const struct touched_file *file;
    const struct occurrence *use, *before; /* The second may be NULL. */
};

/* That of one of a file's occurrences. */
struct use_site site_at(struct impact *impact, struct arena *scratch,
                        const struct touched_file *file, size_t number);

/* The dotted path by which the file gets a name of a module. NULL if that is not plain. */
const char *site_written_path(const struct use_site *site);

/* Adds its line to a change's places, unless the verdict is no. */
void site_add_place(const struct use_site *site, struct change *change, enum verdict verdict);

#endif
