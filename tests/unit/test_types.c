#include "unit.h"

#include "semantic/types/substitute.h"
#include "semantic/types/text.h"

static bool is_lower_case(void *context, struct str name) {
    (void)context;
    return name.len && name.data[0] >= 'a';
}

static const struct type *parse(struct arena *arena, const char *text) {
    return type_parse(&(struct type_reader){arena, is_lower_case}, str_from(text));
}

static struct type_parameters parse_parameters(struct arena *arena, const char *text) {
    return type_parse_parameters(&(struct type_reader){arena, is_lower_case}, str_from(text));
}

TEST(printing_and_parsing_are_inverses) {
    static const struct {
        const char *text;
        enum type_kind kind;
    } cases[] = {
        {"int", TYPE_NAMED},
        {"T", TYPE_VARIABLE},
        {"P.kwargs", TYPE_SPEC_KWARGS},
        {"dict[str, a.B | None]", TYPE_NAMED},
        {"m.<subclass of \"A\" and \"B[x, y]\">", TYPE_NAMED},
        {"tuple[int, ...]", TYPE_NAMED},
        {"tuple[int, *Ts]", TYPE_TUPLE},
        {"tuple[()]", TYPE_TUPLE},
        {"Literal['], \\'']", TYPE_LITERAL},
        {"Literal[m.Colour.RED]", TYPE_LITERAL},
        {"type[Any]", TYPE_CLASS},
        {"Callable[[], Never]", TYPE_CALLABLE},
        {"Callable[..., TypeGuard[int]]", TYPE_CALLABLE},
        {"Callable[Concatenate[int, P], R]", TYPE_CALLABLE},
        {"Callable[[int, *Ts], None]", TYPE_CALLABLE},
        {"(int, /, a: T, *, b: str = ..., **c: Unpack[m.Keys]) -> int | None", TYPE_CALLABLE},
        {"((a: int) -> T, /, *Any, **Any) -> None", TYPE_CALLABLE},
        {"(**Ts, a: int) -> None", TYPE_CALLABLE},
        {"((a: int) -> T) | None", TYPE_UNION},
        {"m.Hook[[int, str], ..., (a: int), Concatenate[int, P]]", TYPE_NAMED},
        {"Overload[(a: int) -> int, Callable[[str], str]]", TYPE_OVERLOADED},
        {"TypedDict[{'a: b': int, 'c': TypedDict[{}]}]", TYPE_DICT},
        {"list[int", TYPE_OPAQUE},
        {"", TYPE_OPAQUE},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct type *type = parse(&arena, cases[i].text);
        assert_string_equal(type_text(&arena, type), cases[i].text);
        assert_int_equal(type->kind, cases[i].kind);
    }
    arena_release(&arena);
}

TEST(a_literal_knows_its_class) {
    static const char *const cases[][2] = {
        {"Literal[-1]", "builtins.int"},       {"Literal[b'.']", "builtins.bytes"},
        {"Literal[\"'\"]", "builtins.str"},    {"Literal[True]", "builtins.bool"},
        {"Literal[m.Colour.RED]", "m.Colour"},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(arena_cstr(&arena, parse(&arena, cases[i][0])->name), cases[i][1]);
    arena_release(&arena);
}

TEST(type_parameters_read_back) {
    const char *text = "T: (int, str), F: (a: int) -> None, *Ts, **P";
    struct arena arena = {0};
    struct buf printed = {0};
    struct type_parameters parameters = parse_parameters(&arena, text);
    type_print_parameters(&printed, parameters);
    assert_string_equal(buf_cstr(&printed), text);
    assert_int_equal(parameters.items[0].constraints.count, 2);
    assert_int_equal(parameters.items[1].bound->kind, TYPE_CALLABLE);
    buf_release(&printed);
    arena_release(&arena);
}

TEST(substitution) {
    static const char *const cases[][4] = {
        {"K, V", "m.C[int]", "dict[K, V | U]", "dict[int, Any | U]"},
        {"T", "m.C[int | None]", "T | None", "int | None"},
        {"A, *Ts, Z", "m.C[int, str, bytes, None]", "tuple[Z, *Ts]", "tuple[None, str, bytes]"},
        {"*Ts", "m.C[int, str]", "Callable[[*Ts], None]", "Callable[[int, str], None]"},
        {"**P", "m.C[(a: str)]", "Callable[Concatenate[int, P], R]", "(int, /, a: str) -> R"},
        {"**P", "m.C[Q]", "Callable[P, None]", "Callable[Q, None]"},
        {"**P", "m.C[Any]", "Callable[P, None]", "Callable[..., None]"},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct substitution substitution = substitution_of(
            &arena, parse_parameters(&arena, cases[i][0]), parse(&arena, cases[i][1])->items);
        const struct type *result =
            type_substitute(&arena, parse(&arena, cases[i][2]), substitution);
        assert_string_equal(type_text(&arena, result), cases[i][3]);
    }
    arena_release(&arena);
}

TEST(a_wide_union_has_each_member_once) {
    struct arena arena = {0};
    struct types members = {0};
    for (int i = 0; i < 60; i++)
        VEC_PUSH(&arena, members,
                 parse(&arena, arena_format(&arena, "Literal[%d] | Never", i % 20)));
    assert_int_equal(type_union(&arena, members)->items.count, 20);
    arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(printing_and_parsing_are_inverses),
          cmocka_unit_test(a_literal_knows_its_class), cmocka_unit_test(type_parameters_read_back),
          cmocka_unit_test(substitution), cmocka_unit_test(a_wide_union_has_each_member_once))
