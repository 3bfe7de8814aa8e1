#include "unit.h"

#include "cache/binary/cursor.h"
#include "cache/binary/decode.h"
#include "cache/json/decode.h"

TEST(binary_literals_read_as_python_prints_them) {
    static const struct {
        struct str bytes;
        const char *text;
    } cases[] = {
        {STR_INIT("\x03\x00"), "-10"},
        {STR_INIT("\x03\xfe"), "117"},
        {STR_INIT("\x03\x69\x03"), "118"},
        {STR_INIT("\x03\x01\x00"), "-100"},
        {STR_INIT("\x03\xfb\xff\xff\xff"), "536860911"},
        {STR_INIT("\x03\x0f\x3a\0\0\0\0\0\0\0\0\x01"), "-18446744073709551616"},
        {STR_INIT("\x06\0\0\0\0\0\0\0\x80"), "-0.0"},
        {STR_INIT("\x07\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\x04\xc0"), "(1.0-2.5j)"},
        {STR_INIT("\x08\x1am.X\x16X"), "m.X"},
        {STR_INIT("\x01"), "True"},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        struct cursor reading = {{&arena, &error}, cases[i].bytes};
        struct cursor skipping = reading;
        assert_string_equal(arena_cstr(&arena, cursor_literal(&reading).text), cases[i].text);
        cursor_skip(&skipping);
        cursor_expect_end(&reading);
        cursor_expect_end(&skipping);
        assert_true(cursor_ok(&reading));
    }
    arena_release(&arena);
}

TEST(a_count_is_checked_before_anything_is_allocated) {
    struct arena arena = {0};
    struct error error = {0};
    struct cursor cursor = {{&arena, &error}, STR("\x16\xfb\xff\xff\xff")};
    assert_int_equal(cursor_strs(&cursor).count, 0);
    assert_non_null(strstr(error.message, "a length that fits"));
    assert_true(arena.size < 1 << 20);
    arena_release(&arena);
}

/* A Var of type Callable[[], None], with `inserted` after the callable's fallback. */
#define CALLABLE_VARIABLE(inserted)                                                                \
    STR("\x36\x02\x6e\x50\x54" inserted "\x14\x14\x15\x14\x14\x14\x6c\xff\x02\x14\x14\x02\x02\xff" \
        "\x02\x02\x03\x14\x02\xff")

TEST(data_is_read_whatever_version_its_meta_gives) {
    const struct str records[] = {CALLABLE_VARIABLE(""), CALLABLE_VARIABLE("\x02\x03\x14")};
    const unsigned versions[] = {0, 8, 10};
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(records) * COUNT_OF(versions); i++) {
        struct error error = {0};
        const struct node *node = binary_decode_data(
            records[i % COUNT_OF(records)], versions[i / COUNT_OF(records)], &arena, &error);
        assert_string_equal(error.message, "");
        assert_true(node && node->type->inner->head.class == MYPY_NONE);
    }
    arena_release(&arena);
}

TEST(json_literals_read_as_python_prints_them) {
    static const char *const cases[][2] = {
        {"1e+22", "1e+22"},
        {"100000.0", "100000.0"},
        {"0.00001", "1e-05"},
        {"0.1", "0.1"},
        {"-Infinity", "-inf"},
        {"NaN", "nan"},
        {"-123456789012345678901234567890", "-123456789012345678901234567890"},
        {"false", "False"},
        {"\"\\ud83d\\ude00 \\u00e9\\t\\/\\\\\"", "😀 é\t/\\"},
        {"\"\\ud800\\u0041\"", "\xed\xa0\x80"
                               "A"},
    };
    struct arena arena = {0};
    struct json_tokens tokens = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            arena_format(&arena, "{\"final_value\": %s, \".class\": \"Var\"}", cases[i][0]);
        const struct node *node =
            json_decode_data(str_from(text), &tokens, &arena, &(struct error){0});
        assert_string_equal(node ? arena_cstr(&arena, node->value.text) : "no node", cases[i][1]);
    }
    json_tokens_release(&tokens);
    arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(binary_literals_read_as_python_prints_them),
          cmocka_unit_test(a_count_is_checked_before_anything_is_allocated),
          cmocka_unit_test(data_is_read_whatever_version_its_meta_gives),
          cmocka_unit_test(json_literals_read_as_python_prints_them))
