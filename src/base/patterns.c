#include "base/patterns.h"

#include <fnmatch.h>

bool pattern_matches(const char *pattern, const char *text) {
    /* Most patterns are plain text around at most one *, which needs no fnmatch(). */
    static const char wild[] = "*?[\\";
    if (*pattern != *text && *pattern != '*' && *pattern != '?' && *pattern != '[' &&
        *pattern != '\\')
        return false;
    size_t plain = strcspn(pattern, wild);
    if (strncmp(pattern, text, plain) != 0)
        return false;
    if (pattern[plain] == '*' && !strpbrk(pattern + plain + 1, wild))
        return cstr_ends_with(text + plain, pattern + plain + 1);
    return pattern[plain] ? fnmatch(pattern, text, 0) == 0 : !text[plain];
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
