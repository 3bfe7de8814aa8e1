#include "base/patterns.h"

#include <fnmatch.h>

bool pattern_matches(const char *pattern, const char *text) {
    /* Most patterns start with plain text, which settles it far sooner than fnmatch() does. */
    return strncmp(pattern, text, strcspn(pattern, "*?[\\")) == 0 && fnmatch(pattern, text, 0) == 0;
}

bool patterns_match(const char *const *patterns, const char *text) {
    while (*patterns && !pattern_matches(*patterns, text))
        patterns++;
    return *patterns;
}

bool patterns_match_any(struct cstr_vec patterns, const char *text) {
    VEC_EACH (const char *, pattern, patterns)
        if (pattern_matches(*pattern, text))
            return true;
    return false;
}
