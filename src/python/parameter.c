#include "python/parameter.h"

void parameter_punctuate(struct buf *out, enum parameter_kind previous, enum parameter_kind next) {
    if (previous == PARAMETER_NONE)
        buf_add_char(out, '(');
    if (parameter_has_slash_between(previous, next))
        buf_add(out, STR(", /"));
    if (next == PARAMETER_NONE)
        buf_add_char(out, ')');
    else if (previous != PARAMETER_NONE)
        buf_add(out, STR(", "));

    if (parameter_has_star_between(previous, next))
        buf_add(out, STR("*, "));
    else if (next == PARAMETER_VAR_POSITIONAL)
        buf_add(out, STR("*"));
    else if (next == PARAMETER_VAR_KEYWORD)
        buf_add(out, STR("**"));
}
