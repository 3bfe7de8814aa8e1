#include "model/parameter.h"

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

void parameter_write(struct buf *out, struct str name, struct str type, bool has_default) {
    buf_add(out, name.data || type.data ? name : STR("_"));
    if (name.data && type.data)
        buf_add(out, STR(": "));
    buf_add(out, type);
    if (has_default)
        buf_add(out, type.data ? STR(" = ...") : STR("=..."));
}
