/* Says what each name in a project file refers to, from its syntax tree and an index.
 *
 * A file's result depends on the index, on the file, and on what `find_source` gave for it, but
 * never on which files came before. docs/uses.md says what is followed. */
#ifndef MCIDX_SEMANTIC_INFER_INFER_H
#define MCIDX_SEMANTIC_INFER_INFER_H

#include "python/binder/binder.h"
#include "python/parameter.h"
#include "python/parse.h"
#include "semantic/infer/asks.h"
#include "semantic/infer/summaries.h"
#include "semantic/symbols/index.h"
#include "semantic/types/type.h"

struct infer_source {
    const char *module;
    const char *path; /* identifies the file; only `find_source` reads it */
    bool is_package, is_stub;
    bool is_checked;                /* the index's module of that name is this file */
    const struct syntax_tree *tree; /* NULL for a folder without __init__.py */
    bool keeps_types;               /* of expressions, for inference_type() */
    struct cstr_vec test_names;     /* the patterns that pytest's settings have for functions */
    enum origin origin;             /* of a library, only the definitions are listed */
    struct binder *binder; /* that is kept with the tree, or NULL; it needs only an arena */
};

/* Finds and parses the module `name` (absolute), as `importer` would import it. It is
 * asked about a module that the index lacks, and about a checked module of the project whose table
 * lacks a name. `found` must hold as long as `arena`, which is the one given to infer_file(). */
struct source_finder {
    bool (*find_source)(void *context, struct arena *arena, const struct infer_source *importer,
                        const char *name, struct infer_source *found);
    void *context;
    /* Without reading anything: the name of the project's module that the import would load, or
     * NULL. */
    const char *(*find_name)(void *context, struct arena *arena,
                             const struct infer_source *importer, struct str name);
};

/* A name that is not local. Where the receiver is a union there is one for each target, and one
 * more without a target if a part of it is unknown.
 *
 * A call that makes an instance, be it C(), an alias, cls() or type(self)(), also gives occurrences
 * of role USE_CONSTRUCTION at the callee's last name. Their targets are the __init__ and, unless it
 * is object's, the __new__ that run, and `receiver` is the class. They are no written names. */
struct occurrence {
    uint32_t line, column;
    struct str name; /* as written; but if it has no target, the name that it was imported from */
    enum use_role role;
    unsigned flags;
    const char *user;   /* the fullname of the innermost definition around it that is not local */
    const char *target; /* a fullname, or NULL */
    /* The class that it was looked up on, unless that owns the target. Without a target, the full
     * name that it has by an import which leads nowhere. */
    const char *receiver;
    const struct syntax *call; /* for USE_CALL, USE_KEYWORD and USE_CONSTRUCTION; NULL for @name */
};

struct occurrence_list {
    VEC_OF(struct occurrence *);
};

/* A decorator of a definition that is not local. */
struct decoration {
    const struct syntax *definition; /* the FUNCTION or CLASS */
    const char *qualname;
    size_t position;
    const char *target; /* of its last name, whether or not that is called; or NULL */
};

/* What a module or a class binds, and the index lacks. */
struct source_definition {
    const char *qualname;
    enum kind kind; /* KIND_CROSS_REF for an import */
    unsigned flags; /* BINDING_* */
    uint32_t line, end_line;
    const char *target;         /* of an import, or of an alias that only renames a class */
    struct cstr_vec bases, mro; /* the known ones; the MRO starts with the class itself */
    const char *metaclass;
    /* What is written of a variable's or a property's type, or a function's TYPE_CALLABLE. It and
     * its parts are NULL where nothing is. */
    const struct type *type;
    const struct syntax *parameters; /* a function's ITEMS of PARAMETER */
};

/* Each comes once for each line that has it. */
struct mention {
    enum mention_kind kind;
    struct str text;
    uint32_t line;
};

/* One of the project's definitions or modules that may be there at run time, where the file's
 * names are taken to mean another. Both are fullnames. */
struct ambiguity {
    const char *name, *other;
};

struct inference {
    struct occurrence_list occurrences; /* by line, column, role and target */
    VEC(struct decoration) decorations;
    VEC(struct source_definition) definitions; /* a class comes before its members */
    VEC(struct mention) mentions;
    VEC(struct ambiguity) ambiguities;
    struct ask_keys asks;      /* the key of each name that it looked up in the project */
    struct cstr_vec libraries; /* the modules of those whose sources it read */
    struct cstr_vec consulted; /* and the same of the project */
    struct map types;          /* see inference_type() */
};

/* The type of an expression, with no alias at its top; for a dict display, the one that an
 * annotation asks of it; for targets, the one that is unpacked into them. Any if it is not known,
 * or if the source did not ask to keep it. */
const struct type *inference_type(const struct inference *inference, const struct syntax *node);

/* The special methods behind a binary operator. Each may have no value. */
struct operator_methods {
    struct str plain, reflected, in_place;
};

struct operator_methods infer_operator_methods(enum syntax_operator op);

/* Keeps what it learns of an index from one file to the next. Like the index, which must outlive
 * it, it serves one thread. During a build that index has only the cache's tables, and of their
 * indexes only the early ones. `find_source` may be NULL, and so may `summaries`, which threads can
 * share. */
struct inferrer *inferrer_open(struct index *index, struct source_finder finder,
                               struct summaries *summaries);
void inferrer_close(struct inferrer *inferrer);

/* The result and all working memory are in `arena`. The result also borrows from the tree and from
 * the index. It never fails, but ask index_check() before trusting it. */
struct inference infer_file(struct inferrer *inferrer, struct arena *arena,
                            const struct infer_source *source);

#endif
