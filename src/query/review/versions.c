/* Digests what a file says of each of its definitions. */
#include "query/review/reviewer.h"

#include "base/hash.h"
#include "python/digest.h"

static bool only_binds(const struct syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
    case SYNTAX_TYPE_ALIAS:
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_FROM:
    case SYNTAX_PASS:
        return true;
    case SYNTAX_ASSIGN:
    case SYNTAX_ANNOTATED:
        return statement->child[0]->kind == SYNTAX_NAME;
    default:
        return false;
    }
}

static bool has_blocks(const struct syntax *node) {
    bool has = node->kind == SYNTAX_BLOCK || node->kind == SYNTAX_ITEMS ||
               node->kind == SYNTAX_IF || node->kind == SYNTAX_MATCH;
    SYNTAX_EACH (child, node)
        has |= child->kind == SYNTAX_BLOCK;
    return has;
}

/* Of the code in a module or a class that is no definition. */
static uint64_t digest_rest(uint64_t digest, struct arena *arena, const struct syntax_tree *tree,
                            const struct syntax *node) {
    if (only_binds(node))
        return digest;
    if (!has_blocks(node))
        return syntax_digest(digest, arena, tree, node);
    SYNTAX_EACH (child, node)
        digest = digest_rest(digest, arena, tree, child);
    return digest;
}

/* A field's place and whether it has a default are part of how its class is called. */
static uint64_t digest_fields(uint64_t digest, const struct syntax *class) {
    SYNTAX_EACH (statement, class->child[CLASS_BODY])
        if (statement->kind == SYNTAX_ANNOTATED)
            digest = hash_number(hash_str(digest, statement->child[ANNOTATED_TARGET]->name),
                                 statement->child[ANNOTATED_VALUE] != NULL);
    return digest;
}

static void fold(struct version *version, struct arena *arena, const struct syntax_tree *tree,
                 const struct syntax *statement) {
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS)
        version->header = syntax_digest_header(version->header, arena, tree, statement);
    if (statement->kind == SYNTAX_CLASS) {
        version->body = digest_rest(version->body, arena, tree, syntax_last(statement));
        version->fields = digest_fields(version->fields, statement);
    } else if (statement->kind == SYNTAX_ANNOTATED) {
        version->header =
            syntax_digest(version->header, arena, tree, statement->child[ANNOTATED_TYPE]);
        version->body =
            syntax_digest(version->body, arena, tree, statement->child[ANNOTATED_VALUE]);
    } else if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_ASSIGN ||
               statement->kind == SYNTAX_TYPE_ALIAS) {
        version->body = syntax_digest(version->body, arena, tree, syntax_last(statement));
    }
}

static struct version *add(struct arena *arena, struct versions *versions, struct version like) {
    struct version *version = ARENA_NEW(arena, struct version);
    *version = like;
    VEC_PUSH(arena, *versions, version);
    map_put(&versions->by_qualname, arena, str_from(like.qualname), version);
    return version;
}

struct versions versions_of(struct arena *arena, const struct syntax_tree *tree) {
    struct versions versions = {0};
    add(arena, &versions,
        (struct version){"", KIND_MODULE, tree->module, tree->module,
                         .body = digest_rest(0, arena, tree, tree->module)});
    struct outline_items items = outline_items(arena, tree);
    VEC_EACH (const struct outline_item, item, items) {
        struct version *version = map_get(&versions.by_qualname, str_from(item->qualname));
        if (!version)
            version = add(arena, &versions,
                          (struct version){item->qualname, item->kind, item->statement});
        if (version->kind == KIND_CROSS_REF)
            version->kind = item->kind;
        version->last = item->statement;
        if (!item->is_on_self) /* That is in a method's body. */
            fold(version, arena, tree, item->statement);
    }
    return versions;
}
