/* The stored names in project files. Each list is in the order of path, line, column and target. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_OCCURRENCES_H
#define MCIDX_SEMANTIC_SYMBOLS_OCCURRENCES_H

#include "semantic/symbols/files.h"

/* An occurrence, as semantic/infer/infer.h explains it. Constructions are among them. */
struct use {
    const struct source_file *file;
    int line, column; /* from 1, and in bytes from 0 */
    enum use_role role;
    unsigned flags; /* enum occurrence_flag */
    const char *name, *user;
    const char *target;   /* NULL if it cannot be told */
    const char *receiver; /* as an occurrence has it */
};

struct uses {
    VEC_OF(struct use);
};

extern const char
    *const use_role_names[USE_CONSTRUCTION + 1]; /* NULL for a construction, which is last */

/* To users, a construction is a call. */
static inline enum use_role use_shown_role(const struct use *use) {
    return use->role == USE_CONSTRUCTION ? USE_CALL : use->role;
}

static inline bool use_has_place_of(const struct use *a, const struct use *b) {
    return a->file == b->file && a->line == b->line && a->column == b->column;
}

/* What is zero lets all pass. */
struct use_filter {
    unsigned roles; /* a bit for each */
    unsigned flags; /* all of which it has */
    int line;
    const char *user;
    bool lacks_target;
    struct arena *arena; /* for the list, if not the index's */
};

struct uses occurrences_of_target(struct index *index, const char *fullname);
struct uses occurrences_of_target_where(struct index *index, const char *fullname,
                                        struct use_filter filter);

/* Those whose targets are under a package, a module or a class. */
struct uses occurrences_under(struct index *index, const char *fullname);

/* Those of a name where it has no target. */
struct uses occurrences_without_target(struct index *index, const char *name);

/* Those that have no target, and this full name by an import. They are given it as their target. */
struct uses occurrences_by_import(struct index *index, const char *fullname);

/* All that are written with a name, whatever they mean. */
struct uses occurrences_named(struct index *index, const char *name);
struct uses occurrences_named_where(struct index *index, const char *name,
                                    struct use_filter filter);

/* Those in the body of a function, a class or a module itself. */
struct uses occurrences_of_user(struct index *index, const char *fullname);

/* The keyword arguments of a name, whatever is called. */
struct uses occurrences_of_keyword(struct index *index, const char *name);

struct uses occurrences_on_line(struct index *index, const struct module *module, int line);

/* The definitions and the writes in a file. */
struct uses occurrences_binding_in(struct index *index, const struct module *module);

/* The function, class or module around a use. NULL if the index lacks it. */
const struct symbol *occurrence_user(struct index *index, const struct use *use);
const struct symbol *occurrence_user_named(struct index *index, const struct module *module,
                                           const char *fullname);

#endif
