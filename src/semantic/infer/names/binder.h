/* Finds the names that a scope's statements bind. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_BINDER_H
#define MCIDX_SEMANTIC_INFER_NAMES_BINDER_H

#include "python/condition.h"
#include "semantic/infer/names/scope.h"

/* Fills a new scope from its node. A class also gets what its methods assign on `self`. */
void binder_fill(struct job *job, struct scope *scope);

/* Which way mypy takes a test. */
enum truth binder_judge(const struct job *job, const struct syntax *test);

/* The WORD that an import's ALIAS binds. */
static inline const struct syntax *alias_bound_word(const struct syntax *alias) {
    return alias->child[1] ? alias->child[1] : alias->child[0]->child[0];
}

#endif
