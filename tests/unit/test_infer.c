#include "unit.h"

#include "semantic/infer/infer.h"
#include "semantic/types/text.h"
#include "semantic/typing/subtype.h"
#include "sql.h"

/* The index is empty, so this stands for the standard library. */
static const char BUILTINS[] = "class object: ...\n"
                               "class type: ...\n"
                               "class int:\n"
                               "    def __add__(self, other: int) -> int: ...\n"
                               "class bool(int): ...\n"
                               "class str: ...\n"
                               "class property: ...\n"
                               "class tuple[T]: ...\n"
                               "class list[T]:\n"
                               "    def __getitem__(self, at: int) -> T: ...\n"
                               "    def append(self, item: T) -> None: ...\n"
                               "def isinstance(value: object, kind: object) -> bool: ...\n";

static bool find_builtins(void *context, struct arena *arena, const struct infer_source *importer,
                          const char *name, struct infer_source *found) {
    (void)arena;
    (void)importer;
    *found = (struct infer_source){"builtins", "builtins", .is_stub = true, .tree = context,
                                   .origin = ORIGIN_STDLIB};
    return cstr_equal(name, "builtins");
}

static void open_empty(struct db *db, struct index *index) {
    assert_true(sqlite3_open(":memory:", &db->handle) == SQLITE_OK);
    db_run(db, sql_create_tables, NO_VALUES);
    index_attach(index, db, "3.12");
}

static const struct syntax *last_expression(const struct syntax *node) {
    const struct syntax *found = node->kind == SYNTAX_EXPRESSION ? node->child[0] : NULL;
    SYNTAX_EACH (child, node) {
        const struct syntax *inner = last_expression(child);
        found = inner ? inner : found;
    }
    return found;
}

TEST(the_type_of_the_last_expression) {
    static const struct {
        const char *source, *type;
    } cases[] = {
        {"x: int\nx + x", "int"},
        {"def f(x: list[str]):\n  x[0]", "str"},
        {"def f(x):\n  x.y", "Any"},
        {"def f(x: int | None):\n  if x is None: return\n  x", "int"},
        {"def f(x: int | str):\n  if isinstance(x, int): return\n  x", "str"},
        {"def f(x: int, y: str, c):\n  z = x if c else y\n  z", "int | str"},
        {"def f(x: int, y: str):\n  a, b = x, y\n  b", "str"},
        {"def f(x: str):\n  xs = []\n  xs.append(x)\n  xs[0]", "str"},
        {"def first[T](xs: list[T]) -> T: ...\ndef f(x: list[int]):\n  y = first(x)\n  y", "int"},
        {"class A:\n  @property\n  def p(self) -> str: ...\nA().p", "str"},
        {"class A[T]:\n  v: T\nclass B(A[int]): ...\nB().v", "int"},
        {"class A:\n  def __init__(self, v: str) -> None: self.v = v\ndef f(a: A):\n  a.v", "str"},
        {"class A: ...\ndef make(): return A()\nx = make()\nx", "m.A"},
        {"def loop(): return loop()\nx = loop()\nx", "Any"},
    };
    struct arena arena = {0};
    struct db db = {0};
    struct index index;
    open_empty(&db, &index);
    struct syntax_tree builtins = parse_module(&arena, str_from(BUILTINS));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct inferrer *inferrer =
            inferrer_open(&index, (struct source_finder){find_builtins, &builtins}, NULL);
        struct syntax_tree tree = parse_module(&arena, str_from(cases[i].source));
        struct inference inference = infer_file(
            inferrer, &arena, &(struct infer_source){"m", "m", .tree = &tree, .keeps_types = true});
        const struct type *type = inference_type(&inference, last_expression(tree.module));
        assert_string_equal(type_text(&arena, type), cases[i].type);
        inferrer_close(inferrer);
    }
    assert_false(error_is_set(&db.error));
    index_detach(&index);
    db_close(&db);
    arena_release(&arena);
}

TEST(what_is_assignable_to_what) {
    static const struct {
        const char *narrow, *wide;
        enum verdict verdict;
    } cases[] = {
        {"int", "int | None", VERDICT_YES},
        {"None", "int | None", VERDICT_YES},
        {"None | int", "int | None", VERDICT_YES},
        {"int", "Any", VERDICT_YES},
        {"Any", "int", VERDICT_UNDECIDED},
        {"Never", "int", VERDICT_YES},
        {"Literal[1]", "Literal[1] | Literal[2]", VERDICT_YES},
        {"Callable[[int | None], int]", "Callable[[int], int | None]", VERDICT_YES},
        {"Callable[[int, int], int]", "Callable[[int], int]", VERDICT_NO},
        {"(a: int, b: int = ...) -> int", "Callable[[int], int]", VERDICT_YES},
    };
    struct db db = {0};
    struct index index;
    open_empty(&db, &index);
    struct type_context type_context = {&index};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (subtype_judge(&type_context, index_type(&index, cases[i].narrow),
                          index_type(&index, cases[i].wide)) != cases[i].verdict)
            fail_msg("%s to %s", cases[i].narrow, cases[i].wide);
    index_detach(&index);
    db_close(&db);
}

RUN_TESTS(cmocka_unit_test(the_type_of_the_last_expression),
          cmocka_unit_test(what_is_assignable_to_what))
