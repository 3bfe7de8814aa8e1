#include "unit.h"

#include "base/buf.h"
#include "meaning/type_tree.h"

static void write_tree(struct buf *out, const struct tree *tree) {
    buf_format(out, "{%s", tree->text);
    VEC_EACH (const struct tree *, item, tree->items)
        write_tree(out, *item);
    buf_add_char(out, '}');
}

TEST(types_read_back_as_trees) {
    static const char *const cases[][2] = {
        {NULL, "{Any}"},
        {"dict[str, a.B | None]", "{dict{str}{|{a.B}{None}}}"},
        {"Literal['], \\'']", "{'], \\''}"},
        {"Callable[[int], None]", "{Callable{,]{int}}{None}}"},
        {"tuple[()]", "{tuple{)}}"},
        {"tuple[int, *Ts]", "{tuple{int}{*{Ts}}}"},
        {"((int, /, *, a: str = ...) -> T) | None", "{|{,/,*,a=,)->{int}{str}{T}}{None}}"},
        {"TypedDict[{'a: b': int}]", "{TypedDict{'a: b',}{int}}}"},
        {"m.<subclass of \"A\" and \"B[x, y]\">", "{m.<subclass of \"A\" and \"B[x, y]\">}"},
        {"list[int", "{list[int}"},
    };
    struct arena arena = {0};
    struct buf text = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buf_clear(&text);
        write_tree(&text, tree_parse(&arena, cases[i][0]));
        assert_string_equal(buf_cstr(&text), cases[i][1]);
    }
    buf_release(&text);
    arena_release(&arena);
}

TEST(type_parameters_read_back) {
    struct arena arena = {0};
    struct tree_parameters parameters = tree_parse_parameters(&arena, "T: (int, str), *Ts, **P");
    assert_int_equal(parameters.count, 3);
    assert_int_equal(parameters.items[0].bound->items.count, 2);
    assert_string_equal(parameters.items[2].name, "P");
    arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(types_read_back_as_trees), cmocka_unit_test(type_parameters_read_back))
