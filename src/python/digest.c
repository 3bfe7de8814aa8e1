#include "python/digest.h"

#include "base/hash.h"
#include "python/literal.h"

#include <ctype.h>

static uint64_t hash_without(uint64_t hash, struct str text, const char *left_out) {
    for (size_t start = 0, end = 0; text.data && start < text.len; start = ++end) {
        while (end < text.len && !strchr(left_out, text.data[end]))
            end++;
        hash = end > start ? hash_str(hash, str_slice(text, start, end)) : hash;
    }
    return hash;
}

/* The tree has only the fields of an f-string, so the rest is taken from the text. */
static uint64_t hash_between_fields(uint64_t hash, struct str text, const struct syntax *node) {
    size_t at = node->kind == SYNTAX_FIELD ? node->child[0]->end : node->start;
    SYNTAX_EACH_FROM (field, node, node->kind == SYNTAX_FIELD) {
        if (field->start > at)
            hash = hash_without(hash, str_slice(text, at, field->start), "'\"\\");
        at = field->end;
    }
    return node->end > at ? hash_without(hash, str_slice(text, at, node->end), "'\"\\") : hash;
}

static uint64_t hash_own(uint64_t hash, struct arena *scratch, const struct syntax_tree *tree,
                         const struct syntax *node) {
    unsigned unsaid =
        node->kind == SYNTAX_FUNCTION ? SYNTAX_SETS_ATTRIBUTE : SYNTAX_IS_PARENTHESIZED;
    uint64_t flags = node->flags & ~unsaid;
    hash = hash_mix(hash, (uint64_t)node->count << 32 | flags << 24 | (uint64_t)node->op << 16 |
                              (uint64_t)node->joint << 8 | node->kind);
    switch (node->kind) {
    case SYNTAX_STRING:
    case SYNTAX_BYTES:
        return hash_str(hash, literal_string(scratch, node));
    case SYNTAX_FSTRING:
    case SYNTAX_TSTRING:
    case SYNTAX_FIELD:
        return hash_between_fields(hash, tree->text, node);
    case SYNTAX_INTEGER:
    case SYNTAX_FLOAT:
    case SYNTAX_IMAGINARY:
        for (size_t i = 0; i < node->spelling.len; i++)
            if (node->spelling.data[i] != '_')
                hash = hash_mix(hash, (uint64_t)tolower((unsigned char)node->spelling.data[i]));
        return hash;
    default:
        return node->name.len ? hash_mix(hash, hash_bytes(node->name)) : hash;
    }
}

uint64_t syntax_digest(uint64_t seed, struct arena *scratch, const struct syntax_tree *tree,
                       const struct syntax *node) {
    if (!node)
        return hash_mix(seed, 0);
    if (node->kind == SYNTAX_EXPRESSION && node->child[0]->kind == SYNTAX_STRING) {
        /* Formatters indent docstrings anew. */
        struct str text = literal_string(scratch, node->child[0]);
        for (size_t i = 0; i < text.len; i++)
            seed = (unsigned char)text.data[i] > ' '
                       ? (seed ^ (unsigned char)text.data[i]) * 0x100000001b3
                       : seed;
        return seed;
    }
    seed = hash_own(seed, scratch, tree, node);
    for (size_t i = 0; i < node->count; i++)
        seed = syntax_digest(seed, scratch, tree, node->child[i]);
    return seed;
}

uint64_t syntax_digest_header(uint64_t seed, struct arena *scratch, const struct syntax_tree *tree,
                              const struct syntax *definition) {
    seed = hash_own(seed, scratch, tree, definition);
    for (size_t i = 0; i + 1 < definition->count; i++)
        seed = syntax_digest(seed, scratch, tree, definition->child[i]);
    return seed;
}
