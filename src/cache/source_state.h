/* Compares a source file with what mypy recorded of it. */
#ifndef MCIDX_CACHE_SOURCE_STATE_H
#define MCIDX_CACHE_SOURCE_STATE_H

#include "base/buf.h"
#include "cache/model/source.h"

/* As mypy does, this trusts an unchanged size and mtime, and otherwise compares the digest. */
enum source_state source_check(const char *path, struct source_facts facts);

/* Always compares the digest. */
enum source_state source_check_digest(const char *path, struct source_facts facts);

/* Whether `content` is what mypy read, but perhaps for its line endings. There must be a digest. */
bool source_matches(struct str content, struct source_facts facts);

/* NULL for SOURCE_UNKNOWN. */
const char *source_state_name(enum source_state state);

#endif
