#include "python/header.h"

#include "base/buf.h"

static void add_on_one_line(struct buf *out, const char *before, const struct syntax_tree *tree,
                            const struct syntax *node) {
    if (!node)
        return;
    buf_add_cstr(out, before);
    bool is_after_break = false;
    for (uint32_t at = node->start; at < node->end; at++) {
        char c = tree->text.data[at];
        if (c == '\n' || !is_after_break || (c != ' ' && c != '\t')) {
            buf_add_char(out, (char)(c == '\n' ? ' ' : c));
            is_after_break = c == '\n';
        }
    }
}

static void add_list(struct buf *out, const char *open, const char *close,
                     const struct syntax_tree *tree, const struct syntax *items) {
    for (size_t i = 0; i < items->count; i++)
        add_on_one_line(out, i ? ", " : open, tree, items->child[i]);
    buf_add_cstr(out, items->count ? close : "");
}

static void add_parameters(struct buf *out, const struct syntax_tree *tree,
                           const struct syntax *parameters) {
    enum parameter_kind previous = PARAMETER_NONE;
    SYNTAX_EACH (parameter, parameters) {
        const struct syntax *annotation = parameter->child[PARAMETER_ANNOTATION];
        parameter_punctuate(out, previous, syntax_parameter_kind(parameter));
        previous = syntax_parameter_kind(parameter);
        buf_add(out, parameter->name);
        add_on_one_line(out, ": ", tree, annotation);
        add_on_one_line(out, annotation ? " = " : "=", tree, parameter->child[PARAMETER_DEFAULT]);
    }
    parameter_punctuate(out, previous, PARAMETER_NONE);
}

const char *header_text(struct arena *arena, const struct syntax_tree *tree,
                        const struct syntax *statement, const char *name) {
    struct buf out = {0};
    if (statement->kind == SYNTAX_FUNCTION) {
        buf_format(&out, "%sdef %s", statement->flags & SYNTAX_IS_ASYNC ? "async " : "", name);
        add_list(&out, "[", "]", tree, statement->child[FUNCTION_TYPE_PARAMETERS]);
        add_parameters(&out, tree, statement->child[FUNCTION_PARAMETERS]);
        add_on_one_line(&out, " -> ", tree, statement->child[FUNCTION_RESULT]);
    } else if (statement->kind == SYNTAX_CLASS) {
        buf_format(&out, "class %s", name);
        add_list(&out, "[", "]", tree, statement->child[CLASS_TYPE_PARAMETERS]);
        add_list(&out, "(", ")", tree, statement->child[CLASS_ARGUMENTS]);
    } else {
        buf_add_cstr(&out, name);
        if (statement->kind == SYNTAX_ANNOTATED)
            add_on_one_line(&out, ": ", tree, statement->child[ANNOTATED_TYPE]);
    }
    const char *text = arena_cstr(arena, buf_str(&out));
    buf_release(&out);
    return text;
}
