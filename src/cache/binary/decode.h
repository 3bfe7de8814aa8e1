/* Decodes the binary records of mypy 1.19 and later. Results live in `arena` or point into
 * `bytes`. */
#ifndef MCIDX_CACHE_BINARY_DECODE_H
#define MCIDX_CACHE_BINARY_DECODE_H

#include "base/error.h"
#include "cache/model/meta.h"

/* Returns the record's outermost node, or NULL. `version` is its meta's `cache_version`, or 0. */
struct node *binary_decode_data(struct str bytes, unsigned version, struct arena *arena,
                                struct error *error);

/* Of a cache version whose layout we do not know, this reads only the fields that have never moved:
 * enough to tell whether the entry is a module's newest. It then sets `meta->unknown_version`. */
bool binary_decode_meta(struct str bytes, struct arena *arena, struct meta *meta,
                        struct error *error);

/* Reads an err or a meta_ex record. */
bool binary_decode_diagnostics(struct str bytes, struct arena *arena, struct diagnostic_list *list,
                               struct error *error);

#endif
