/* tests/cli/test_parser.py compares valid code with CPython. This is for all that it cannot. */
#include "parsing.h"

/* The names in a tree, with brackets for blocks, "?" for what is lost, and "." after a dot. */
static void sketch(const struct syntax *node, struct buf *out) {
    bool is_block = node->kind == SYNTAX_BLOCK;
    bool is_lost = node->kind == SYNTAX_LOST;
    if (node->name_line && node->kind != SYNTAX_DOTTED)
        buf_format(out, "%s%.*s ", node->flags & SYNTAX_IS_AFTER_DOT ? "." : "",
                   (int)node->name.len, node->name.data);
    buf_add_cstr(out, is_block ? "{ " : is_lost ? "?( " : "");
    SYNTAX_EACH (child, node)
        sketch(child, out);
    buf_add_cstr(out, is_block ? "} " : is_lost ? ") " : "");
}

static void describe_module(struct arena *arena, const char *input, struct buf *out) {
    struct syntax_tree tree = parse_module(arena, str_from(input));
    SYNTAX_EACH (statement, tree.module)
        sketch(statement, out);
    out->len -= out->len > 0;
}

static void describe_losses(struct arena *arena, const char *input, struct buf *out) {
    struct syntax_tree tree = parse_module(arena, str_from(input));
    VEC_EACH (const struct lost_statement, lost, tree.lost)
        buf_format(out, "%u-%u %s;", lost->node->line, lost->node->end_line, lost->reason);
}

TEST(syntax_newer_than_the_python_that_runs_the_tests) {
    CHECK_CASES(describe_module, {"type A[T: B = C, *U = *D, **P] = E", "A T B C U D P E"},
                {"class A[T](B):\n def f[U](a) -> b: c", "A T B { f U a b { c } }"},
                {"f\"{a[\"k\"]:{f\"{b}\"}} {c # }\n!r}\"; d", "a b c d"},
                {"t'{a=!r:>{b}}' rt'\\{c}'", "a b c"},
                {"try: a\nexcept B, C: d\nexcept* E, F: g", "{ a } B C { d } E F { g }"}, {"", ""},
                {"\n  # only a comment", ""});
}

TEST(python_2_loses_single_statements) {
    CHECK_CASES(
        describe_module, {"a\nprint 'b c', d.e\nf", "a ?( print b c d .e ) f"},
        {"if a: print b\nc", "a { ?( print b ) } c"}, {"import a; exec b\nc", "a ?( exec b ) c"},
        {"a = `b`\nc = 1L\nd = ur'x'\ne", "?( a b ) ?( c L ) ?( d ur x ) e"},
        {"raise A, b\nc", "?( A b ) c"}, {"if a <> b:\n c\nelse:\n d", "?( a b ) { c } { d }"},
        {"def f(a, (b, c)):\n d", "f ?( f a b c ) { d }"}, {"if a:\n        b\n\tc", "a { b c }"});
}

TEST(an_open_bracket_ends_where_the_layout_suggests) {
    CHECK_CASES(
        describe_module, {"a = f(b,\nc = 1\nd", "?( a f b ) c d"},
        {"a = [\n  b,\n  f(c,\n]\nd", "?( a b f c ) d"}, {"a = (\nb = [\n1,\n]\nc", "?( a ) b c"},
        {"def f():\n  g(a\n  return b\nc", "f { ?( g a ) b } c"},
        {"a = {\n  b:\n    c,\nd", "?( a b c ) d"}, {"a)\nb = (c]\nd", "?( a ) ?( b c ) d"});
}

TEST(an_open_string_ends_with_its_line) {
    CHECK_CASES(describe_module, {"a = 'b\nc", "?( a b ) c"},
                {"f(\n  'a,\n  b)\nc", "?( f a b ) c"}, {"a = f'{b.c'\nd = 'e'", "?( a b .c ) d"},
                {"a = f'{b\nc = 'd'\ne", "?( a b ) c e"}, {"a = f'''{b c}\n'''\nd", "?( a b c ) d"},
                {"a = '''b\nc", "?( a b ) c"}, {"'''A\nb = '''\\\nc\n'''", "?( A ) b"},
                {"def f():\n '''A\n b\ndef g():\n '''B'''\n c", "f { ?( A ) b } g { c }"},
                {"def f():\n '''\n b\ndef g():\n '''\n B\n '''\n c", "f { ?( ) b } g { c }"});
}

TEST(a_broken_header_keeps_its_body) {
    CHECK_CASES(describe_module, {"@d\ndef f(a, b:\n  c\ne", "f d ?( f a b ) { c } e"},
                {"def f(a)\n  b", "f ?( f a ) { b }"}, {"def (a):\n  b", " ?( a ) { b }"},
                {"class A(B\n  def f(a): b", "A ?( A B ) { f a { b } }"},
                {"class A(B:\n  c = 1\nd", "A ?( A B ) { c } d"},
                {"if a: b\nelif c d:\n e\nelse\n f", "a { b } ?( c d ) { e } ?( ) { f }"},
                {"for a in:\n b\nelse:\n c", "?( a ) { b } { c }"},
                {"with a as:\n b", "?( a ) { b }"},
                {"try:\n a\nexcept B as:\n c\nfinally:\n d", "{ a } ?( B ) { c } { d }"},
                {"match a:\n case b c:\n  d\n case e: f", "a ?( case b c ) { d } e { f }"},
                {"else:\n a\nb", "?( ) { a } b"}, {"@a.\ndef f(): b", "f ?( a ) { b }"},
                {"@a\nb", "a ?( ) b"}, {"def f():\ndef g(): a", "f { ?( ) } g { a }"});
}

TEST(a_header_that_is_cut_short_keeps_its_body) {
    CHECK_CASES(describe_module,
                {"def f(a,\n  b = g(\n  c,\n  )\n  d\ne", "f ?( f a ) { b g c d } e"},
                {"def f(\n  a,\n  b: C,\n  d = 1", "f ?( f a b C ) { d }"},
                {"class A(B\n  'c'\n  d = 1\n  def f(): e", "A ?( A B ) { d f { e } }"},
                {"def f(a='):\n  if b:\n    c\n  d", "f ?( f a ) { b { c } d }"},
                {"if (a\n  and b\n  c()", "?( a b ) { c }"},
                {"def f(\n  a\n) -> B[C:\n  d", "f ?( f a B C ) { d }"});
}

TEST(a_line_out_of_step_is_lost_alone) {
    CHECK_CASES(describe_module, {"a\n  b\nc", "a ?( b ) c"},
                {"if a:\n    b\n  c\n    d\ne", "a { b ?( c ) d } e"},
                {"if a:\n      b\n    c\n    d", "a { b ?( c ) d }"},
                {"class A:\n  a\n   def f():\n    b\n  c", "A { a f ?( f ) { b } c }"});
}

TEST(a_loss_has_lines_and_a_reason) {
    CHECK_CASES(describe_losses, {"a\nprint '''\n'''\n", "2-3 it is not valid in Python 3;"},
                {"f(a,\n  b\n\nc", "1-2 a bracket is never closed;"},
                {"a = 'b", "1-1 a string is never closed;"},
                {"a = b.\nf() = 1",
                 "1-1 the statement is not complete;2-2 it assigns to what cannot be a target;"},
                {"a = \xff\nb = \xe2\x80\x9c",
                 "1-1 a character is not valid here;2-2 a character is not valid here;"},
                {"a = '\xff' # \xff", ""}, {"if a:\n\nb", "1-1 an indented block is missing;"},
                {" a", "1-1 its indentation matches no block;"});
}

static void add_places(const struct syntax *node, struct buf *out) {
    if (node->name_line)
        buf_format(out, "%.*s@%u:%u ", (int)node->name.len, node->name.data, node->name_line,
                   node->name_column);
    SYNTAX_EACH (child, node)
        add_places(child, out);
}

static void describe_fragment(const struct syntax_tree *tree, const struct syntax *node,
                              struct buf *out) {
    if (node) {
        add_places(node, out);
        buf_add(out, syntax_text(tree->text, node));
    }
}

static void describe_quoted(struct arena *arena, const char *input, struct buf *out) {
    struct syntax_tree tree = parse_module(arena, str_from(input));
    describe_fragment(&tree, parse_quoted(arena, &tree, syntax_last(tree.module->child[0])), out);
}

TEST(a_quoted_annotation_has_its_places_in_the_file) {
    CHECK_CASES(describe_quoted, {"x = ' a.B[c]'", "B@1:8 a@1:6 c@1:10 a.B[c]"},
                {"x = '''\n  A |\n  B\n'''", "A@2:2 B@3:2 A |\n  B"},
                {"x = ('A['  # '\n  r\"B]\")", "A@1:6 B@2:4 A['  # '\n  r\"B]"},
                {"x = '\\x41[\\'b\\', C]'", "A@1:5 C@1:17 \\x41[\\'b\\', C]"},
                {"x = 'two words'", ""}, {"x = ''", ""}, {"x = b'A'", ""});
}

static void describe_comments(struct arena *arena, const char *input, struct buf *out) {
    struct syntax_tree tree = parse_module(arena, str_from(input));
    VEC_EACH (const struct type_comment, comment, tree.type_comments)
        describe_fragment(&tree, parse_type_comment(arena, &tree, comment), out);
}

TEST(type_comments_name_types) {
    CHECK_CASES(describe_comments, {"x = 1  # type: A[b]  # why", "A@1:15 b@1:17 A[b]"},
                {"def f(a):\n #type:(*A) -> B\n pass", "A@2:9 B@2:15 (*A) -> B"},
                {"f(a,  # type: A\nb", "A@1:14 A"},
                {"x = 1  # type: ignore[a]\n# type: ignored", "ignored@2:8 ignored"});
}

TEST(a_function_knows_whether_it_yields) {
    struct arena arena = {0};
    const struct syntax *outer =
        parse_module(&arena, STR("def f():\n def g(): yield\n lambda: (yield)")).module->child[0];
    const struct syntax *body = outer->child[FUNCTION_BODY];
    assert_int_equal(outer->flags, 0);
    assert_int_equal(body->child[0]->flags, SYNTAX_IS_GENERATOR);
    assert_int_equal(body->child[1]->child[0]->flags, SYNTAX_IS_GENERATOR);
    assert_string_equal(syntax_dotted_name(&arena, parse_expression(&arena, STR("a . b.c"))),
                        "a.b.c");
    assert_null(syntax_dotted_name(&arena, parse_expression(&arena, STR("a().b"))));
    arena_release(&arena);
}

/* Checks how much is lost of head + opener * count + middle + closer * count, and that the
 * statement after it is not. */
static void check_long(const char *const parts[4], size_t count, size_t lost_count) {
    struct arena arena = {0};
    struct buf text = {0};
    for (size_t part = 0; part < 4; part++)
        for (size_t i = 0; i < (part % 2 ? count : 1); i++)
            buf_add_cstr(&text, parts[part]);
    buf_add_cstr(&text, "\npass");
    struct syntax_tree tree = parse_module(&arena, str_from(buf_cstr(&text)));
    if (tree.lost.count != lost_count || tree.module->height > SYNTAX_DEEPEST ||
        syntax_last(tree.module)->kind != SYNTAX_PASS)
        fail_msg("%zu times `%s` lost %zu, at height %d", count, parts[1], tree.lost.count,
                 tree.module->height);
    buf_release(&text);
    arena_release(&arena);
}

TEST(long_chains_stay_low) {
    static const char *const chains[][4] = {
        {"a", " + a - a"}, {"a", " or a"}, {"a", " < a"},     {"a", ".b", " = 1"},
        {"a", ".b(c)[d]"}, {"a", "()"},    {"", "a = ", "1"}, {"if a: b", "\nelif a: b"},
        {"", "'a' "},
    };
    for (size_t i = 0; i < COUNT_OF(chains); i++)
        check_long(chains[i], 10000, 0);
}

TEST(deep_nesting_loses_one_statement) {
    static const char *const alias_digests[][4] = {
        {"", "(", "a", ")"},
        {"", "f(a=", "b", ")"},
        {"", "{a: ", "b", "}"},
        {"", "-", "a"},
        {"", "not ", "a"},
        {"", "a ** ", "a"},
        {"", "lambda a=", "a", ": a"},
        {"", "a if a else ", "a"},
        {"", "f'{", "a", "}'"},
        {"", "(", "a", ".b.c)"},
        {"", "[a for a in ", "a", "]"},
    };
    for (size_t i = 0; i < COUNT_OF(alias_digests); i++) {
        check_long(alias_digests[i], 100, 0);
        check_long(alias_digests[i], 1000, 1);
    }
}

TEST(deep_blocks_lose_their_lines) {
    struct arena arena = {0};
    struct buf text = {0};
    for (int depth = 0; depth < 300; depth++)
        buf_format(&text, "%*stry: a\n%*sexcept:\n", depth, "", depth, "");
    struct syntax_tree tree = parse_module(&arena, str_from(buf_cstr(&text)));
    assert_int_equal(tree.lost.items[0].node->line, 201);
    assert_string_equal(tree.lost.items[0].reason, "blocks are nested too deeply");
    assert_true(tree.module->height <= SYNTAX_DEEPEST);
    buf_release(&text);
    arena_release(&arena);
}

TEST(rereading_has_a_limit) {
    struct arena arena = {0};
    struct buf text = {0};
    for (int line = 0; line < 20000; line++)
        buf_add_cstr(&text, "f(\n");
    struct syntax_tree tree = parse_module(&arena, str_from(buf_cstr(&text)));
    const struct lost_statement *last = &tree.lost.items[tree.lost.count - 1];
    assert_string_equal(last->reason, "too many brackets and strings are never closed");
    assert_int_equal(last->node->end_line, 20000);
    buf_release(&text);
    arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(syntax_newer_than_the_python_that_runs_the_tests),
          cmocka_unit_test(python_2_loses_single_statements),
          cmocka_unit_test(an_open_bracket_ends_where_the_layout_suggests),
          cmocka_unit_test(an_open_string_ends_with_its_line),
          cmocka_unit_test(a_broken_header_keeps_its_body),
          cmocka_unit_test(a_header_that_is_cut_short_keeps_its_body),
          cmocka_unit_test(a_line_out_of_step_is_lost_alone),
          cmocka_unit_test(a_loss_has_lines_and_a_reason),
          cmocka_unit_test(a_quoted_annotation_has_its_places_in_the_file),
          cmocka_unit_test(type_comments_name_types),
          cmocka_unit_test(a_function_knows_whether_it_yields),
          cmocka_unit_test(long_chains_stay_low),
          cmocka_unit_test(deep_nesting_loses_one_statement),
          cmocka_unit_test(deep_blocks_lose_their_lines), cmocka_unit_test(rereading_has_a_limit))
