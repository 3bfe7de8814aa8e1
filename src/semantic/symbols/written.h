/* What the source said of a definition when the index was built, and a cache does not say. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_WRITTEN_H
#define MCIDX_SEMANTIC_SYMBOLS_WRITTEN_H

#include "semantic/symbols/index.h"

/* Whether a module's source was read. If not, all else here is empty, which means "unknown". */
bool written_is_known(struct index *index, const struct module *module);

/* Whether it was also read whole, and had not changed since mypy declared the module. */
bool written_matches_cache(struct index *index, const struct module *module);

struct written_place {
    bool is_known;         /* a statement binds it */
    int line, end_line;    /* after any decorators; 0 if it may be one of several statements */
    unsigned flags;        /* PLACE_* */
    const char *value;     /* what a module or a class body first assigns, as written; or NULL */
    uint64_t value_digest; /* of all of that, under PLACE_VALUE_CUT */
};

/* For any entry of a table, a cross_ref too. */
struct written_place written_place(struct index *index, const struct symbol *entry);

/* Both are NULL if unknown. A name is known wherever mypy may have dropped it. */
struct written_parameter {
    const char *name, *default_value;
};

struct written_parameter written_parameter(struct index *index, const struct symbol *function,
                                           size_t overload, size_t position);

/* The default that the implementation of an overloaded function gives a parameter, or NULL. */
const char *written_implemented_default(struct index *index, const struct symbol *function,
                                        struct str parameter);

struct run_time_name {
    const char *name; /* "*" for an import of everything */
    bool is_import;
};

struct run_time_names {
    VEC_OF(struct run_time_name);
};

/* What a module or a class binds in code that runs and that mypy skips, as under `if not
 * TYPE_CHECKING`. Sorted by name. */
struct run_time_names written_run_time_names(struct index *index, const struct symbol *owner);
bool written_binds_at_run_time(struct index *index, const struct symbol *owner, const char *name);

struct written_decorator {
    size_t overload; /* which of the entry's statements it stands on */
    int line;
    const char *text;   /* without the @ */
    const char *target; /* the fullname of it, or of what is called to make it; or NULL */
};

struct written_decorators {
    VEC_OF(struct written_decorator);
};

/* From the top, and on through overloads, their implementation, and a property's setter. */
struct written_decorators written_decorators(struct index *index, const struct symbol *definition);

/* Whether its decorators, if any, pass the arguments of a call on as they are. */
bool written_keeps_signature(struct index *index, const struct symbol *definition);

/* The line of its first decorator, or else its own. */
int written_start_line(struct index *index, const struct symbol *definition);

struct all_step {
    enum all_step_kind kind;
    /* To add or remove. For ALL_ADD_MODULE it is one absolute dotted name: a module's own, or else
     * one that resolves to a module. */
    struct cstr_vec names;
};

struct all_steps {
    VEC_OF(struct all_step);
};

/* The steps that build a module's __all__, in order; none if the source has no __all__. */
struct all_steps written_all_steps(struct index *index, const struct module *module);

#endif
