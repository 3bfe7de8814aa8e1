/* Prints what the parser finds in the files named on standard input, for against_ast.py.
 * With --time, prints instead how fast it decodes and parses them. */
#include "base/file.h"
#include "python/literal.h"
#include "python/parse.h"
#include "python/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* The class in `ast` of each kind that has one with the same place. */
static const char *const classes[SYNTAX_PATTERN_KEYWORD + 1] = {
    [SYNTAX_ALIAS] = "alias",
    [SYNTAX_KEYWORD] = "keyword",
    [SYNTAX_HANDLER] = "ExceptHandler",
    [SYNTAX_FUNCTION] = "FunctionDef",
    [SYNTAX_CLASS] = "ClassDef",
    [SYNTAX_TYPE_ALIAS] = "TypeAlias",
    [SYNTAX_IMPORT] = "Import",
    [SYNTAX_IMPORT_FROM] = "ImportFrom",
    [SYNTAX_EXPRESSION] = "Expr",
    [SYNTAX_ASSIGN] = "Assign",
    [SYNTAX_ANNOTATED] = "AnnAssign",
    [SYNTAX_AUGMENTED] = "AugAssign",
    [SYNTAX_IF] = "If",
    [SYNTAX_WHILE] = "While",
    [SYNTAX_FOR] = "For",
    [SYNTAX_WITH] = "With",
    [SYNTAX_TRY] = "Try",
    [SYNTAX_MATCH] = "Match",
    [SYNTAX_RETURN] = "Return",
    [SYNTAX_RAISE] = "Raise",
    [SYNTAX_ASSERT] = "Assert",
    [SYNTAX_DELETE] = "Delete",
    [SYNTAX_GLOBAL] = "Global",
    [SYNTAX_NONLOCAL] = "Nonlocal",
    [SYNTAX_PASS] = "Pass",
    [SYNTAX_BREAK] = "Break",
    [SYNTAX_CONTINUE] = "Continue",
    [SYNTAX_NAME] = "Name",
    [SYNTAX_ATTRIBUTE] = "Attribute",
    [SYNTAX_CALL] = "Call",
    [SYNTAX_SUBSCRIPT] = "Subscript",
    [SYNTAX_SLICE] = "Slice",
    [SYNTAX_STARRED] = "Starred",
    [SYNTAX_TUPLE] = "Tuple",
    [SYNTAX_LIST] = "List",
    [SYNTAX_SET] = "Set",
    [SYNTAX_DICT] = "Dict",
    [SYNTAX_GENERATOR] = "GeneratorExp",
    [SYNTAX_LIST_COMPREHENSION] = "ListComp",
    [SYNTAX_SET_COMPREHENSION] = "SetComp",
    [SYNTAX_DICT_COMPREHENSION] = "DictComp",
    [SYNTAX_LAMBDA] = "Lambda",
    [SYNTAX_CONDITIONAL] = "IfExp",
    [SYNTAX_WALRUS] = "NamedExpr",
    [SYNTAX_OR] = "Or",
    [SYNTAX_AND] = "And",
    [SYNTAX_NOT] = "Not",
    [SYNTAX_COMPARE] = "Compare",
    [SYNTAX_UNARY] = "UnaryOp",
    [SYNTAX_AWAIT] = "Await",
    [SYNTAX_YIELD] = "Yield",
    [SYNTAX_YIELD_FROM] = "YieldFrom",
    [SYNTAX_STRING] = "str",
    [SYNTAX_BYTES] = "bytes",
    [SYNTAX_FSTRING] = "JoinedStr",
    [SYNTAX_TSTRING] = "TemplateStr",
    [SYNTAX_INTEGER] = "int",
    [SYNTAX_FLOAT] = "float",
    [SYNTAX_IMAGINARY] = "complex",
    [SYNTAX_TRUE] = "True",
    [SYNTAX_FALSE] = "False",
    [SYNTAX_NONE] = "None",
    [SYNTAX_ELLIPSIS] = "Ellipsis",
    [SYNTAX_PATTERN_VALUE] = "MatchValue",
    [SYNTAX_PATTERN_AS] = "MatchAs",
    [SYNTAX_PATTERN_OR] = "MatchOr",
    [SYNTAX_PATTERN_SEQUENCE] = "MatchSequence",
    [SYNTAX_PATTERN_MAPPING] = "MatchMapping",
    [SYNTAX_PATTERN_CLASS] = "MatchClass",
};

struct dump {
    struct arena arena;
    struct text_lines lines;
};

static void print_place(const struct dump *dump, const char *what, const struct syntax *node) {
    printf("%s %u:%u-%u:%u", what, node->line, node->column, node->end_line,
           node->end - dump->lines.starts.items[node->end_line - 1]);
}

static void print_name(const struct syntax *node) {
    if (node && node->name.len)
        printf(" %.*s", (int)node->name.len, node->name.data);
}

static void print_details(struct dump *dump, const struct syntax *node) {
    int64_t number;
    struct str value = literal_string(&dump->arena, node);
    if (value.data) {
        putchar(' ');
        for (size_t i = 0; i < value.len; i++)
            printf("%02x", (unsigned char)value.data[i]);
    } else if (node->kind == SYNTAX_INTEGER && literal_integer(node, &number)) {
        printf(" %lld", (long long)number);
    } else if (node->kind == SYNTAX_ALIAS) {
        print_name(node->child[0]);
        print_name(node->child[1]);
    } else if (node->kind == SYNTAX_IMPORT_FROM) {
        printf(" %d", node->level);
        print_name(node->child[0]);
    } else if (node->kind == SYNTAX_AUGMENTED || node->kind == SYNTAX_UNARY) {
        printf(" %d", node->op);
    } else if (node->kind < SYNTAX_INTEGER || node->kind > SYNTAX_IMAGINARY) {
        print_name(node);
    }
    printf("%s%s%s\n", node->flags & SYNTAX_IS_STORED ? " Store" : "",
           node->flags & SYNTAX_IS_DELETED ? " Del" : "",
           node->flags & SYNTAX_IS_ASYNC ? " Async" : "");
}

static void print_node(struct dump *dump, const struct syntax *node) {
    if (classes[node->kind]) {
        print_place(dump, classes[node->kind], node);
        print_details(dump, node);
    } else if (node->kind == SYNTAX_PARAMETER) {
        printf("arg %u:%u %d %d", node->line, node->column, node->parameter_kind,
               node->child[PARAMETER_DEFAULT] != NULL);
        print_name(node);
        putchar('\n');
    }
    if (node->joint) {
        print_place(dump, "operand", node);
        printf(" %d\n", node->joint);
    }
    if (node->name_line && node->kind != SYNTAX_DOTTED)
        printf("name %u %u %.*s\n", node->name_line, node->name_column, (int)node->name.len,
               node->name.data);
    SYNTAX_EACH (child, node)
        print_node(dump, child);
}

static void print_file(const char *path) {
    struct dump dump = {0};
    struct str text;
    struct error error = {0};
    if (text_read(&dump.arena, path, &text, &error)) {
        struct syntax_tree tree = parse_module(&dump.arena, text);
        dump.lines = text_split(&dump.arena, text);
        VEC_EACH (const struct lost_statement, lost, tree.lost)
            printf("lost %u-%u: %s\n", lost->node->line, lost->node->end_line, lost->reason);
        print_node(&dump, tree.module);
    } else {
        printf("refused: %s\n", error.message);
    }
    putchar('\n');
    fflush(stdout);
    arena_release(&dump.arena);
}

struct totals {
    size_t bytes, tree_bytes;
    clock_t ticks;
};

static void time_file(const char *path, struct arena *arena, struct totals *totals) {
    struct buf content = {0};
    struct error error = {0};
    struct str text;
    if (file_read(path, TEXT_LARGEST, &content, &error)) {
        clock_t start = clock();
        if (text_decode(arena, buf_str(&content), &text, &error))
            parse_module(arena, text);
        totals->tree_bytes += arena->size - arena->left;
        arena_reset(arena);
        totals->ticks += clock() - start;
        totals->bytes += content.len;
    }
    buf_release(&content);
}

int main(int argc, char **argv) {
    bool is_timed = argc > 1 && cstr_equal(argv[1], "--time");
    struct arena arena = {0};
    struct totals totals = {0};
    char *path = NULL;
    for (size_t size = 0; getline(&path, &size, stdin) > 0;) {
        path[strcspn(path, "\n")] = '\0';
        if (is_timed)
            time_file(path, &arena, &totals);
        else
            print_file(path);
    }
    double megabytes = (double)totals.bytes / 1e6;
    if (is_timed)
        printf("%.1f MB at %.0f MB/s of processor time; trees take %.1f times their text\n",
               megabytes, megabytes / ((double)totals.ticks / CLOCKS_PER_SEC),
               (double)totals.tree_bytes / (double)totals.bytes);
    free(path);
    arena_release(&arena);
    return 0;
}
