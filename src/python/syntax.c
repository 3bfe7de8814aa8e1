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
