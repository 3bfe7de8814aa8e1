/* What the parts of a review share. */
#ifndef MCIDX_QUERY_REVIEW_REVIEWER_H
#define MCIDX_QUERY_REVIEW_REVIEWER_H

#include "python/binder/outline.h"
#include "query/names/parsed.h"
#include "query/review/review.h"
#include "semantic/infer/infer.h"

/* All statements of a file that bind one name. */
struct version {
    const char *qualname;
    enum kind kind;
    const struct syntax *first, *last;
    uint64_t header, body, fields; /* digests */
};

struct versions {
    VEC_OF(struct version *);
    struct map by_qualname;
};

/* The first stands for the module itself, and has the qualname "". */
struct versions versions_of(struct arena *arena, const struct syntax_tree *tree);

struct reviewer {
    struct index *index;
    struct parsed_files files;
    struct inferrer *inferrer;
    struct map inferences, versions; /* by path */
    struct error *error;             /* set if a file could not be read */
};

const struct versions *reviewer_versions(struct reviewer *reviewer, const struct parsed *parsed);

void reviewer_add(struct reviewer *reviewer, struct revision *revision, struct misfit misfit);

/* Whether the code at the end of a path expects that it may fail: it is in a `try`, under
 * pytest.raises(), or behind hasattr(). */
bool reviewer_is_guarded(const struct parsed *parsed, struct syntax_path path);

/* Each adds the misfits of one kind of change. */
void review_removal(struct reviewer *reviewer, struct revision *revision);
void review_signature(struct reviewer *reviewer, struct revision *revision,
                      const struct symbol *symbol, const struct syntax *older,
                      const struct syntax *newer);

/* A method that now hides, or no longer hides, the one that its class inherits. */
void review_added_method(struct reviewer *reviewer, struct revision *revision,
                         const struct symbol *method, const struct syntax *newer);
void review_removed_method(struct reviewer *reviewer, struct revision *revision,
                           const struct symbol *class, const struct syntax *older);

/* classes.c: a base that is gone; a method that is newly abstract; one that has become a property,
 * or the reverse. */
void review_bases(struct reviewer *reviewer, struct revision *revision, const struct symbol *class,
                  const struct syntax *older);
void review_abstract(struct reviewer *reviewer, struct revision *revision,
                     const struct symbol *method);
void review_calling(struct reviewer *reviewer, struct revision *revision,
                    const struct symbol *member);

#endif
