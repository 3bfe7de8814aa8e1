/* Lists of shell patterns, in which * matches anything, dots and slashes too. */
#ifndef MCIDX_BASE_PATTERNS_H
#define MCIDX_BASE_PATTERNS_H

#include "base/vec.h"

bool pattern_matches(const char *pattern, const char *text);

/* `patterns` ends with NULL. */
bool patterns_match(const char *const *patterns, const char *text);
bool patterns_match_any(struct cstr_vec patterns, const char *text);

#endif
