#include "query/review/reviewer.h"

const struct versions *reviewer_versions(struct reviewer *reviewer, const struct parsed *parsed) {
    struct arena *arena = &reviewer->index->arena;
    struct versions *versions = map_get(&reviewer->versions, str_from(parsed->file->path));
    if (!versions) {
        versions = ARENA_NEW(arena, struct versions);
        *versions = versions_of(arena, &parsed->tree);
        map_put(&reviewer->versions, arena, str_from(parsed->file->path), versions);
    }
    return versions;
}

void reviewer_add(struct reviewer *reviewer, struct revision *revision, struct misfit misfit) {
    VEC_PUSH(&reviewer->index->arena, revision->misfits, misfit);
}

static bool spells(const struct parsed *parsed, const struct syntax *node, const char *word) {
    return node && str_find(syntax_text(parsed->tree.text, node), str_from(word), 0) != SIZE_MAX;
}

/* By hasattr(), or by a variable that was given its result earlier in the block. */
static bool tests_presence(const struct parsed *parsed, const struct syntax *test,
                           const struct syntax *block) {
    if (!block || !syntax_is(test, SYNTAX_NAME))
        return spells(parsed, test, "hasattr");
    SYNTAX_EACH (statement, block)
        if (statement->kind == SYNTAX_ASSIGN && syntax_is_name(statement->child[0], test->name) &&
            spells(parsed, syntax_last(statement), "hasattr"))
            return true;
    return false;
}

bool reviewer_is_guarded(const struct parsed *parsed, struct syntax_path path) {
    bool is_guarded = false;
    const struct syntax *block = NULL;
    for (size_t i = 0; i + 1 < path.count; i++) {
        const struct syntax *node = path.items[i];
        if (node->kind == SYNTAX_TRY && path.items[i + 1] == node->child[TRY_BODY]) {
            SYNTAX_EACH (handler, node->child[TRY_HANDLERS])
                is_guarded |= spells(parsed, handler->child[0], "ImportError") ||
                              spells(parsed, handler->child[0], "ModuleNotFoundError") ||
                              spells(parsed, handler->child[0], "AttributeError") ||
                              spells(parsed, handler->child[0], "TypeError") ||
                              spells(parsed, handler->child[0], "NameError");
        } else if (node->kind == SYNTAX_WITH || node->kind == SYNTAX_CALL) {
            is_guarded |=
                path.items[i + 1] != node->child[0] && (spells(parsed, node->child[0], "aises") ||
                                                        spells(parsed, node->child[0], "suppress"));
        } else if (node->kind == SYNTAX_BRANCH || node->kind == SYNTAX_AND) {
            is_guarded |= tests_presence(parsed, node->child[0], block);
        }
        block = node->kind == SYNTAX_BLOCK ? node : block;
    }
    return is_guarded;
}
