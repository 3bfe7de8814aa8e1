#include "python/syntax.h"

const char *syntax_dotted_name(struct arena *arena, const struct syntax *node) {
    size_t len = 0;
    const struct syntax *first = node;
    for (; syntax_is(first, SYNTAX_ATTRIBUTE); first = first->child[0])
        len += first->name.len + 1;
    if (!syntax_is(first, SYNTAX_NAME))
        return NULL;
    len += first->name.len;
    char *text = ARENA_ARRAY(arena, char, len + 1);
    for (;; node = node->child[0]) {
        len -= node->name.len;
        memcpy(text + len, node->name.data, node->name.len);
        if (node == first)
            return text;
        text[--len] = '.';
    }
}

bool syntax_is_named(const struct syntax *node) {
    return node->name.data && node->kind != SYNTAX_DOTTED &&
           (node->kind < SYNTAX_STRING || node->kind >= SYNTAX_PATTERN_VALUE);
}

static bool may_hold(const struct syntax *node, uint32_t line) {
    if (node->kind == SYNTAX_ITEMS || node->kind == SYNTAX_BLOCK)
        return true;
    bool is_decorated = (node->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_CLASS) &&
                        node->child[FUNCTION_DECORATORS]->count;
    return line <= node->end_line &&
           (is_decorated ? node->child[FUNCTION_DECORATORS]->child[0] : node)->line <= line;
}

static bool descend(struct arena *arena, struct syntax_path *path, const struct syntax *node,
                    uint32_t line, uint32_t column) {
    VEC_PUSH(arena, *path, node);
    if (syntax_is_named(node) && node->name_line == line && node->name_column == column)
        return true;
    SYNTAX_EACH (child, node)
        if (may_hold(child, line) && descend(arena, path, child, line, column))
            return true;
    path->count--;
    return false;
}

struct syntax_path syntax_path_to(struct arena *arena, const struct syntax *root, uint32_t line,
                                  uint32_t column) {
    struct syntax_path path = {0};
    descend(arena, &path, root, line, column);
    return path;
}

bool syntax_has_decorator(const struct syntax *definition, struct str ending) {
    SYNTAX_EACH (decorator, syntax_decorators(definition))
        if ((decorator->kind == SYNTAX_NAME || decorator->kind == SYNTAX_ATTRIBUTE) &&
            str_ends_with(decorator->name, ending))
            return true;
    return false;
}

bool syntax_has_parameter(const struct syntax *function, struct str name) {
    SYNTAX_EACH (parameter, function->child[FUNCTION_PARAMETERS])
        if (str_equal(parameter->name, name))
            return true;
    return false;
}

const struct syntax *syntax_keyword(const struct syntax *call, struct str name) {
    if (call->kind == SYNTAX_CALL)
        SYNTAX_EACH_FROM (argument, call, 1)
            if (argument->kind == SYNTAX_KEYWORD && str_equal(argument->name, name))
                return argument->child[0];
    return NULL;
}
