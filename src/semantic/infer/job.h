/* The state that all parts of inference share.
 *
 *   names/   what a name is bound to: scopes, modules, classes
 *   values/  what can be done with a type: members, calls, operators, narrowing
 *   walk/    goes through a syntax tree in the order in which it runs, and records what it meets
 *   derive/  works out from a source what the index does not say, for all three of those
 *   strings/ what the file may reach by names that are not written as code */
#ifndef MCIDX_SEMANTIC_INFER_JOB_H
#define MCIDX_SEMANTIC_INFER_JOB_H

#include "base/number_set.h"
#include "semantic/infer/infer.h"
#include "semantic/types/substitute.h"

/* What was last found for a type's name at some address. */
struct recent_name {
    struct str name;
    struct entity *entity;
    unsigned job_number;
};

enum { RECENT_NAME_BITS = 10 };

/* All that it holds follows from the index alone. */
struct inferrer {
    struct index *index;
    struct source_finder finder;
    struct summaries *summaries;
    struct arena arena;
    struct map by_symbol, by_type_name, builtins; /* entities */
    struct map traits;                            /* by the name of a callee */
    unsigned job_count;
    struct recent_name recent_names[1 << RECENT_NAME_BITS]; /* see entity_of_type_name() */
};

struct occurrences {
    VEC_OF(struct occurrence);
};

enum { MOST_FOREIGN_BODIES = 2 };

/* The inference of one file, or of one summary. */
struct job {
    struct inferrer *inferrer;
    struct index *index;
    struct arena *arena;
    struct unit *unit; /* the file itself */
    struct inference result;
    unsigned number; /* among those of the inferrer */
    bool keeps_types;
    bool has_gathered; /* its occurrences */

    struct map units;     /* by path */
    struct map answers;   /* of `find_source`, by importer and name */
    struct map libraries; /* see module_of_library() */
    struct map sources;   /* the units of checked modules, by name */
    struct map scopes;    /* by node */
    struct map classes;   /* those that the index lacks, by the name that their types have */

    struct map written;       /* by a declared entity: see entity_in_source() */
    struct map bound_methods; /* by a method and the address of the type that it is bound to */
    struct map inspected;     /* by node: the class of a value that getattr() is given, as a name */
    struct map summarized[MOST_FOREIGN_BODIES]; /* by symbol, for each value of `foreign_bodies` */
    struct number_set asked;                    /* the keys in `result.asks` */
    struct map traits;                          /* by node: those of a CALL that has any */
    VEC(struct mention) escapes;                /* see walk/escapes.c; they may repeat */
    VEC(struct scope *) bodies;                 /* of the file's functions, to be walked */
    VEC(struct occurrences) batches;            /* one for each body that has been */
    struct occurrences spare;                   /* empty, with room for the next body's */
    VEC(uint32_t) line_starts;                  /* kept by occurrences.c */

    int foreign_bodies; /* functions of other files that are being walked */
    size_t rereading;   /* bytes that loops may still walk again */
    int depth;          /* of the C stack, in nodes */
    int64_t fuel; /* for work that can grow faster than the file; without it, values are unknown */
};

static inline void job_ask_key(struct job *job, uint32_t key) {
    if (number_set_add(&job->asked, job->arena, key))
        VEC_PUSH(job->arena, job->result.asks, key);
}

/* Notes that the result depends on what the project has by a name. */
static inline void job_ask(struct job *job, enum ask_kind kind, struct str name) {
    job_ask_key(job, ask_key(kind, name));
}

static inline bool job_spend(struct job *job, size_t steps) {
    job->fuel -= (int64_t)steps;
    return job->fuel > 0;
}

enum { JOB_DESCENT = 8, JOB_DEEPEST = 400 };

/* These bracket a step that may recurse, as into another definition. If the stack is too deep the
 * first gives false, and the second is not called. */
static inline bool job_descend(struct job *job) {
    if (job->depth > JOB_DEEPEST)
        return false;
    job->depth += JOB_DESCENT;
    return true;
}

static inline void job_ascend(struct job *job) {
    job->depth -= JOB_DESCENT;
}

/* Starts the work on a source. One without a tree stands for no file, and gets the fuel of a small
 * one. */
void job_begin(struct job *job, struct inferrer *inferrer, struct arena *arena,
               const struct infer_source *source);

#endif
