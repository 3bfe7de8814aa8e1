#include "base/patterns.h"

#include <fnmatch.h>

static bool is_wild(char c) {
    return c == '*' || c == '?' || c == '[' || c == '\\';
}

/* Most patterns are plain text around at most one *, which needs no fnmatch(). */
bool pattern_matches(const char *pattern, const char *text) {
    size_t plain = 0;
    while (pattern[plain] && pattern[plain] == text[plain] && !is_wild(pattern[plain]))
        plain++;
    if (!is_wild(pattern[plain]))
        return pattern[plain] == text[plain];
    const char *rest = pattern + plain + 1, *end = rest;
    while (*end && !is_wild(*end))
        end++;
    if (pattern[plain] != '*' || *end)
        return fnmatch(pattern, text, 0) == 0;
    return str_ends_with(str_from(text + plain), (struct str){rest, (size_t)(end - rest)});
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
