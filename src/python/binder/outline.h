/* Which statement makes each entry of a module's and its classes' tables, as mypy would choose. */
#ifndef MCIDX_PYTHON_BINDER_OUTLINE_H
#define MCIDX_PYTHON_BINDER_OUTLINE_H

#include "python/binder/binder.h"

/* A name bound by a statement that mypy skips, and that runs all the same. */
struct run_time_binding {
    struct str owner; /* the qualname of a class; empty for the module */
    struct str name;  /* "*" for an import of everything */
    bool is_import;
};

struct run_time_bindings {
    VEC_OF(struct run_time_binding);
};

struct run_time_bindings outline_run_time_names(struct arena *arena, struct binder *binder);

struct definitions {
    VEC_OF(const struct syntax *);
};

struct outline_entry {
    bool is_bound;
    uint32_t line, end_line;        /* 0 if it may be one of several statements; so is the next */
    const struct syntax *value;     /* that a module or a class body first assigns, or NULL */
    const struct syntax *statement; /* the first; NULL where `line` is 0, and for a `*` */
    unsigned flags;                 /* PLACE_* */
    /* Its CLASS; or its FUNCTION, with any further overloads, implementation, setter and deleter.
     */
    struct definitions definitions;
};

/* Looks for a statement that can make an entry of that kind, with those BINDING_* flags. */
struct outline_entry outline_find(struct arena *arena, struct binder *binder, const char *qualname,
                                  enum kind kind, unsigned flags);

/* One statement that binds a name in a module or a class. */
struct outline_item {
    const char *qualname;
    enum kind kind; /* by the syntax alone; KIND_CROSS_REF for an import */
    const struct syntax *statement;
    uint32_t start_line; /* with its decorators */
    bool is_on_self; /* of those, only the first is listed, and only if the class's body has none */
};

struct outline_items {
    VEC_OF(struct outline_item);
};

/* In the order of the text, whichever branch they are in. */
struct outline_items outline_items(struct arena *arena, const struct syntax_tree *tree);

bool outline_is_overload(const struct syntax *function);

#endif
