/* Digests of code that its layout, its comments and its choice of quotes do not change. */
#ifndef MCIDX_PYTHON_DIGEST_H
#define MCIDX_PYTHON_DIGEST_H

#include "python/parse.h"

/* Both fold a node, which may be NULL, into `seed`. */
uint64_t syntax_digest(uint64_t seed, struct arena *scratch, const struct syntax_tree *tree,
                       const struct syntax *node);

/* Of a FUNCTION or a CLASS, with its decorators and without its body. */
uint64_t syntax_digest_header(uint64_t seed, struct arena *scratch, const struct syntax_tree *tree,
                              const struct syntax *definition);

#endif
