/* Decodes the JSON records of every mypy release. Results live in `arena` or point into `text`. */
#ifndef MCIDX_CACHE_JSON_DECODE_H
#define MCIDX_CACHE_JSON_DECODE_H

#include "cache/json/tokens.h"
#include "cache/model/meta.h"

/* Returns the record's outermost node, or NULL. */
struct node *json_decode_data(struct str text, struct json_tokens *tokens, struct arena *arena,
                              struct error *error);

/* Fills in what a meta, err or meta_ex record has, and leaves the rest of `meta` alone. */
bool json_decode_meta(struct str text, struct json_tokens *tokens, struct arena *arena,
                      struct meta *meta, struct error *error);

#endif
