/* Whatever a name can be bound to, whether the index declares it or only a source does. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_ENTITY_H
#define MCIDX_SEMANTIC_INFER_NAMES_ENTITY_H

#include "semantic/infer/job.h"
#include "semantic/infer/names/special.h"

/* A place in a source that binds a name. */
struct site {
    const struct syntax *name;      /* the named node; for an import, the ALIAS */
    const struct syntax *statement; /* NULL for a parameter */
    struct scope *scope;            /* around the statement; for self.x, that of the class */
    const struct syntax *method;    /* for self.x, the FUNCTION */
    bool is_skipped;                /* mypy does not read its branch */
};

/* The value that a site's statement gives to just that name, or NULL. */
const struct syntax *site_value(const struct site *site);

struct names {
    VEC_OF(struct str);
};

struct entities {
    VEC_OF(struct entity *);
};

/* One with a symbol lives as long as the inferrer, and must never point into a job. */
struct entity {
    enum kind kind;
    enum special special;
    unsigned flags; /* BINDING_* */
    struct str name;
    const char *fullname; /* NULL if it is local */
    const struct symbol *symbol;

    /* Of one that a source binds. */
    struct scope *scope;    /* that holds it; a module's is its own */
    VEC(struct site) sites; /* the first is the one that mypy would take */
    uint32_t bound_from;    /* the offset where it first has a value */
    uint32_t last_bound;    /* the offset of the last statement that binds it */

    enum origin origin; /* of that source, or of the symbol */

    /* What has been worked out. */
    unsigned asked_in, lineage_asked_in; /* the last jobs that did, by their numbers */
    unsigned traits;                     /* see callee_traits() */
    bool has_traits, has_meaning, is_deriving;
    bool knows_if_untyped, is_untyped;
    bool is_shared; /* see walker_share() */
    struct entity *meaning;
    const struct names *alternatives; /* see alternatives_of_binding() */
    const struct type *type;          /* of its value */
    const struct type *as_type;       /* what it stands for in an annotation */
    const struct type *assigned;      /* all that the walk has seen assigned to it */
    struct lineage *lineage;
    struct map members; /* that the index gives a module or a class */
};

/* What an expression gives. */
struct object {
    const struct type *type;
    struct entity *entity; /* the definition that it is, if that is known */
    struct cell *cell;     /* where the flow keeps what it knows of the expression, if it does */
};

static inline struct object object_of(const struct type *type) {
    return (struct object){type};
}

/* The definition behind a symbol's links. NULL for NULL, for a link that leads out of the index,
 * and for what stands for an import that mypy did not follow. */
struct entity *entity_of_symbol(struct job *job, const struct symbol *symbol);

struct entity *entity_find_type_name(struct job *job, struct str fullname);

static inline struct recent_name *entity_recent_name(const struct job *job, struct str name) {
    return &job->inferrer->recent_names[(uint32_t)(uintptr_t)name.data * 0x9e3779b1U >>
                                        (32 - RECENT_NAME_BITS)];
}

static inline void entity_forget_recent_names(const struct job *job) {
    memset(job->inferrer->recent_names, 0, sizeof job->inferrer->recent_names);
}

/* The class or alias that a type names, or NULL. The name must last as long as the job: the same
 * few come again and again, and are known by their addresses. */
static inline struct entity *entity_of_type_name(struct job *job, struct str fullname) {
    const struct recent_name *recent = entity_recent_name(job, fullname);
    bool is_recent = recent->name.data == fullname.data && recent->name.len == fullname.len &&
                     recent->job_number == job->number;
    return is_recent ? recent->entity : entity_find_type_name(job, fullname);
}

/* What `builtins` offers under a name, or NULL. */
struct entity *entity_of_builtin(struct job *job, struct str name);

/* A look-up in the index that is kept in `known`, whether or not it finds anything. */
bool entity_recall(struct job *job, const struct map *known, struct str name,
                   struct entity **entity);
struct entity *entity_keep(struct job *job, struct map *known, struct str name,
                           struct entity *entity);

static inline bool entity_is_the_projects(const struct entity *entity) {
    return entity->origin == ORIGIN_PROJECT;
}

static inline bool entity_is_standard(const struct entity *entity) {
    return entity->origin == ORIGIN_STDLIB;
}

static inline void entity_ask(struct job *job, struct entity *entity) {
    if (entity->asked_in != job->number && entity->fullname && entity_is_the_projects(entity))
        job_ask(job, ASK_NAME, entity->name);
    entity->asked_in = job->number;
}

/* These take NULL. */
static inline bool entity_is(const struct entity *entity, enum kind kind) {
    return entity && entity->kind == kind;
}

static inline enum special entity_special(const struct entity *entity) {
    return entity ? entity->special : SPECIAL_NONE;
}

static inline bool entity_is_function(const struct entity *entity) {
    return entity_is(entity, KIND_FUNCTION) || entity_is(entity, KIND_METHOD);
}

static inline bool entity_names_a_class(const struct entity *entity) {
    return entity_is(entity, KIND_CLASS) || entity_is(entity, KIND_ALIAS);
}

static inline bool entity_is_variable(const struct entity *entity) {
    return entity_is(entity, KIND_VARIABLE) || entity_is(entity, KIND_ATTRIBUTE);
}

#endif
