#include "unit.h"

#include "python/binder/outline.h"
#include "python/text.h"

struct line_case {
    const char *source, *qualname;
    int line;
};

static void check(const struct line_case *cases, size_t count) {
    struct arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        struct str text;
        assert_true(text_decode(&arena, str_from(cases[i].source), &text, &(struct error){0}));
        struct syntax_tree tree = parse_module(&arena, text);
        struct binder binder = {&arena, &tree, "3.11", NULL};
        int line = (int)outline_find(&arena, &binder, cases[i].qualname, KIND_VARIABLE, 0).line;
        for (enum kind kind = KIND_CROSS_REF; !line && kind <= KIND_FUNCTION; kind++)
            line = (int)outline_find(&arena, &binder, cases[i].qualname, kind, 0).line;
        if (line != cases[i].line)
            fail_msg("%s is on line %d, not %d, in:\n%s", cases[i].qualname, cases[i].line, line,
                     cases[i].source);
    }
    arena_release(&arena);
}

TEST(statements_that_define) {
    static const struct line_case cases[] = {
        {"@a\n@b(\n)\nasync def f(\n): ...", "f", 4},
        {"class A:\n\tclass B[T](C):\n\t\tx: int\n", "A.B.x", 3},
        {"class A: x = 1; y = 2\ny = 3", "A.y", 1},
        {"class A: x = 1; y = 2\ny = 3", "y", 2},
        {"d[x] = e.x = f(x=1)\nx += 1\na = (b, *x) = 1", "x", 3},
        {"(\n  a,\n  x,\n) = 1", "x", 3},
        {"f = lambda y, x=1: 0\nx = 1", "x", 2},
        {"type = 1\ntype X[T] = int", "X", 2},
        {"for i, x in y: pass\nx = 1", "x", 1},
        {"with a as b, c as (x, y):\n  x = 1", "x", 1},
        {"if (x := 1): pass\nx = 1", "x", 1},
        {"from a import (\n b as x)", "x", 1},
        {"def f():\n  x = 1\n  class x: ...\nx = 2", "x", 4},
        {"class A:\n def f(me, o):\n  o.x = me.y.x = me.x[0] = 1\n  me.x: int = 1", "A.x", 4},
        {"class A:\n def f(self):\n  self.x = 1\n x: int", "A.x", 4},
        {"class A:\n def f(self):\n  class B:\n   def g(self): self.x = 1", "A.x", 0},
        {"match a:\n case 1: x = 1\nx = 2", "x", 2},
    };
    check(cases, COUNT_OF(cases));
}

TEST(text_that_only_looks_like_a_statement) {
    static const struct line_case cases[] = {
        {"'''\ndef f(): ...\n\\''' '''\ndef f(): ...", "f", 4},
        {"# def f(): '\ndef f(): ...", "f", 2},
        {"a = g(\nf = 1)\nb = 1 + \\\nf\nf = 2", "f", 5},
        {"a = 'x\\\nf = 1'\nf = 2", "f", 3},
        {"a = f'{b['#']:'>{w}} {{'\nf = 2", "f", 2},
        {"a = f'''{\n# it's\nb}\\N{DIGIT ONE}'''\nf = 2", "f", 4},
        {"a = rf'\\{b}' if'{' else''\nf = 2", "f", 2},
        {"\xef\xbb\xbf"
         "f = 1",
         "f", 1},
        {"a = 1\r\n\r\f\rf = 2\r", "f", 4},
        {"f = 1\na = 'open", "f", 1},
        {"f = 1\na = (", "f", 1},
    };
    check(cases, COUNT_OF(cases));
}

#define BRANCHES(test) "if " test ":\n def f(): ...\nelse:\n def f(): ...", "f"

TEST(branches_as_mypy_takes_them) {
    static const struct line_case cases[] = {
        {BRANCHES("sys.version_info >= (3, 11)"), 2},
        {BRANCHES("sys.version_info >= (3, 12)"), 4},
        {BRANCHES("sys.version_info > (3, 11)"), 4},
        {BRANCHES("sys.version_info < (4,)"), 2},
        {BRANCHES("sys.version_info[0] == 2"), 4},
        {BRANCHES("sys.version_info[:2] != (3, 11)"), 4},
        {BRANCHES("not (typing.TYPE_CHECKING)"), 4},
        {BRANCHES("sys.version_info < (3, 9) and sys.platform == 'linux'"), 4},
        {BRANCHES("PY2 or (sys.version_info >= (3, 9))"), 2},
        {BRANCHES("anything()"), 2},
        {BRANCHES("sys.version_info >= (3, 11, 2)"), 2},
        {BRANCHES("sys.platform == 'win32'"), 0},
        {BRANCHES("FLAG"), 0},
        {"if PY2:\n f = 1\nelif PY3:\n f = 2\nelse:\n f = 3", "f", 4},
        {"if sys.platform == 'linux':\n @overload\n def f(): ...\n def f(): ...", "f", 3},
        {"if PY2:\n class A:\n  x = 1\nelse:\n class A:\n  x = 2", "A.x", 6},
        {"if PY3:\n pass\nfor a in b:\n pass\nelse:\n f = 1", "f", 6},
    };
    check(cases, COUNT_OF(cases));
}

RUN_TESTS(cmocka_unit_test(statements_that_define),
          cmocka_unit_test(text_that_only_looks_like_a_statement),
          cmocka_unit_test(branches_as_mypy_takes_them))
