/* Any bytes must give a tree of the shape that syntax.h promises, with true places. */
#include "fuzz.h"

#include "python/binder/all_list.h"
#include "python/binder/outline.h"
#include "python/condition.h"
#include "python/literal.h"
#include "python/parse.h"
#include "python/text.h"

#include <assert.h>

/* A letter for each child, in lower case if it may be NULL; "*" repeats the letter before it, any
 * number of times. E is an expression, S a statement, P a pattern, B a block, I a list of items,
 * W a word, and X anything. The kinds that are left out have no children. */
static const char *const shapes[SYNTAX_PATTERN_KEYWORD + 1] = {
    [SYNTAX_ITEMS] = "X*",
    [SYNTAX_BLOCK] = "S*",
    [SYNTAX_DOTTED] = "W*",
    [SYNTAX_ALIAS] = "Xw",
    [SYNTAX_PARAMETER] = "ee",
    [SYNTAX_TYPE_PARAMETER] = "ee",
    [SYNTAX_KEYWORD] = "E",
    [SYNTAX_BRANCH] = "eB",
    [SYNTAX_HANDLER] = "eB",
    [SYNTAX_WITH_ITEM] = "Ee",
    [SYNTAX_CASE] = "PeB",
    [SYNTAX_PAIR] = "EX",
    [SYNTAX_CLAUSE] = "EEE*",
    [SYNTAX_FIELD] = "EX*",
    [SYNTAX_SIGNATURE] = "IE",
    [SYNTAX_LOST] = "W*",
    [SYNTAX_FUNCTION] = "IIIeB",
    [SYNTAX_CLASS] = "IIIB",
    [SYNTAX_TYPE_ALIAS] = "IE",
    [SYNTAX_IMPORT] = "XX*",
    [SYNTAX_IMPORT_FROM] = "XX*",
    [SYNTAX_EXPRESSION] = "E",
    [SYNTAX_ASSIGN] = "EEE*",
    [SYNTAX_ANNOTATED] = "EEe",
    [SYNTAX_AUGMENTED] = "EE",
    [SYNTAX_IF] = "XX*",
    [SYNTAX_WHILE] = "EBb",
    [SYNTAX_FOR] = "EEBb",
    [SYNTAX_WITH] = "XX*B",
    [SYNTAX_TRY] = "BIbb",
    [SYNTAX_MATCH] = "EX*",
    [SYNTAX_RETURN] = "e",
    [SYNTAX_RAISE] = "ee",
    [SYNTAX_ASSERT] = "Ee",
    [SYNTAX_DELETE] = "EE*",
    [SYNTAX_GLOBAL] = "WW*",
    [SYNTAX_NONLOCAL] = "WW*",
    [SYNTAX_ATTRIBUTE] = "E",
    [SYNTAX_CALL] = "EX*",
    [SYNTAX_SUBSCRIPT] = "EE",
    [SYNTAX_SLICE] = "eee",
    [SYNTAX_STARRED] = "E",
    [SYNTAX_DOUBLE_STARRED] = "E",
    [SYNTAX_TUPLE] = "E*",
    [SYNTAX_LIST] = "E*",
    [SYNTAX_SET] = "EE*",
    [SYNTAX_DICT] = "X*",
    [SYNTAX_GENERATOR] = "EXX*",
    [SYNTAX_LIST_COMPREHENSION] = "EXX*",
    [SYNTAX_SET_COMPREHENSION] = "EXX*",
    [SYNTAX_DICT_COMPREHENSION] = "XXX*",
    [SYNTAX_LAMBDA] = "IE",
    [SYNTAX_CONDITIONAL] = "EEE",
    [SYNTAX_WALRUS] = "EE",
    [SYNTAX_OR] = "EEE*",
    [SYNTAX_AND] = "EEE*",
    [SYNTAX_NOT] = "E",
    [SYNTAX_COMPARE] = "EEE*",
    [SYNTAX_BINARY] = "EEE*",
    [SYNTAX_UNARY] = "E",
    [SYNTAX_AWAIT] = "E",
    [SYNTAX_YIELD] = "e",
    [SYNTAX_YIELD_FROM] = "E",
    [SYNTAX_FSTRING] = "X*",
    [SYNTAX_TSTRING] = "X*",
    [SYNTAX_CHAIN] = "EEE*",
    [SYNTAX_PATTERN_VALUE] = "E",
    [SYNTAX_PATTERN_AS] = "p",
    [SYNTAX_PATTERN_OR] = "PPP*",
    [SYNTAX_PATTERN_SEQUENCE] = "P*",
    [SYNTAX_PATTERN_MAPPING] = "X*",
    [SYNTAX_PATTERN_CLASS] = "EP*",
    [SYNTAX_PATTERN_KEYWORD] = "P",
};

static bool fits(char letter, const struct syntax *node) {
    if (!node)
        return letter >= 'a';
    bool is_lost = node->kind == SYNTAX_LOST;
    switch (letter | 0x20) {
    case 'e':
        return is_lost || (node->kind >= SYNTAX_NAME && node->kind <= SYNTAX_PREVIOUS);
    case 's':
        return node->kind >= SYNTAX_LOST && node->kind <= SYNTAX_CONTINUE;
    case 'p':
        return is_lost || node->kind >= SYNTAX_PATTERN_VALUE;
    case 'b':
        return node->kind == SYNTAX_BLOCK;
    case 'i':
        return node->kind == SYNTAX_ITEMS;
    case 'w':
        return node->kind == SYNTAX_WORD;
    default:
        return true;
    }
}

static void check_shape(const struct syntax *node) {
    uint32_t at = 0;
    for (const char *letter = shapes[node->kind]; letter && *letter; letter++) {
        if (letter[1] == '*') {
            for (; at + strlen(letter + 2) < node->count; at++)
                assert(fits(*letter, node->child[at]));
            letter++;
        } else {
            assert(at < node->count && fits(*letter, node->child[at]));
            at++;
        }
    }
    assert(at == node->count);
}

struct walk {
    struct arena arena;
    struct syntax_tree tree;
    struct text_lines lines;
    size_t lost_count;
};

static void check_place(const struct walk *walk, const struct syntax *node) {
    assert(node->start <= node->end && node->end <= walk->tree.text.len);
    assert(node->line >= 1 && node->line <= node->end_line);
    if (node->start < node->end)
        assert(text_line(&walk->lines, node->line).data + node->column ==
               walk->tree.text.data + node->start);
}

static void check_content(const struct syntax *node) {
    unsigned below = 0;
    SYNTAX_EACH (child, node)
        below |= child->content;
    bool imports = node->kind == SYNTAX_IMPORT || node->kind == SYNTAX_IMPORT_FROM;
    assert((node->content & below) == below);
    assert(!imports || node->content & SYNTAX_HOLDS_IMPORT);
    assert(node->kind != SYNTAX_WALRUS || node->content & SYNTAX_HOLDS_WALRUS);
}

static void check(struct walk *walk, const struct syntax *node, int depth, bool is_quoted) {
    if (!node)
        return;
    assert(depth <= SYNTAX_DEEPEST);
    check_shape(node);
    check_content(node);
    check_place(walk, node);
    walk->lost_count += node->kind == SYNTAX_LOST;
    if (node->kind == SYNTAX_BLOCK)
        literal_summary(&walk->arena, node);
    if (node->kind == SYNTAX_BRANCH && node->child[BRANCH_TEST])
        for (enum condition_view view = 0; view <= CONDITION_ON_IMPORT; view++)
            condition_judge(node->child[BRANCH_TEST],
                            (struct condition_setting){view, "3.12", "linux"});
    literal_integer(node, &(int64_t){0});
    literal_string(&walk->arena, node);
    const struct syntax *quoted = parse_quoted(&walk->arena, &walk->tree, node);
    if (!is_quoted)
        check(walk, quoted, 1, true);
    SYNTAX_EACH (child, node)
        check(walk, child, depth + 1, is_quoted);
}

static void read_facts(struct arena *arena, const struct syntax_tree *tree) {
    struct importer importer = {"harbor.berths"};
    imports_read(arena, tree, importer, "3.12");
    all_list_read(arena, tree, importer, "3.12", "linux");
    struct binder binder = {arena, tree, "3.12", "linux"};
    for (enum kind kind = 0; kind < KIND_MODULE; kind++) {
        outline_find(arena, &binder, "Vessel", kind, 0);
        outline_find(arena, &binder, "Vessel.sign", kind, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct walk walk = {0};
    struct str text;
    if (text_decode(&walk.arena, (struct str){(const char *)data, size}, &text,
                    &(struct error){0})) {
        walk.tree = parse_module(&walk.arena, text);
        walk.lines = text_split(&walk.arena, text);
        check(&walk, walk.tree.module, 1, false);
        VEC_EACH (const struct type_comment, comment, walk.tree.type_comments)
            check(&walk, parse_type_comment(&walk.arena, &walk.tree, comment), 1, true);
        assert(walk.lost_count == walk.tree.lost.count);
        read_facts(&walk.arena, &walk.tree);
    }
    arena_release(&walk.arena);
    return 0;
}
