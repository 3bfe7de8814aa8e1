/* Decoding a file, and the values of constants and conditions in it. */
#include "parsing.h"

#include "python/condition.h"
#include "python/literal.h"

static void describe_text(struct arena *arena, const char *input, struct buf *out) {
    struct str text;
    struct error error = {0};
    if (!text_decode(arena, str_from(input), &text, &error)) {
        buf_add_cstr(out, error.message);
        return;
    }
    struct text_lines lines = text_split(arena, text);
    assert_null(text_line(&lines, 0).data);
    for (size_t number = 1; text_line(&lines, number).data; number++) {
        struct str line = text_line(&lines, number);
        buf_add(out, str_starts_with(line, STR("#")) ? STR("#") : line);
        buf_add_char(out, '|');
    }
}

TEST(a_file_becomes_utf8_lines) {
    CHECK_CASES(describe_text, {"", ""}, {"\xef\xbb\xbfx\r\ny\r\rz", "x|y||z|"},
                {"# -*- coding: Latin_1-dos -*-\n\xe9\n", "#|\xc3\xa9|"},
                {"\r\n# vim: set fileencoding=cp1251 :\r\n\xe6", "|#|\xd0\xb6|"},
                {"# coding: shift_jis\n\x95\\\\", "#|\xe8\xa1\xa8\\|"},
                {"# coding: cp1258\na", "#|a|"}, {"x\n# coding: latin-1\n\xe9", "x|#|\xe9|"},
                {"#\n#\n# coding: latin-1\n\xe9", "#|#|#|\xe9|"},
                {"# coding: klingon\n", "its coding, klingon, is not known"},
                {"# coding: ascii\n\xe9", "byte 16 is not valid in its coding, ASCII"},
                {"\xff\xfex", "it is in UTF-16, which Python does not read"});
}

TEST(a_file_past_the_limit_is_refused_unread) {
    struct arena arena = {0};
    struct error error = {0};
    assert_false(text_decode(&arena, (struct str){"", TEXT_LARGEST + 1}, &(struct str){0}, &error));
    assert_true(error_is_set(&error));
}

TEST(words_and_signs_are_limited_and_a_long_literal_is_one) {
    struct arena arena = {0};
    struct str content = {arena_alloc(&arena, TEXT_MOST_PIECES + 2, 1), TEXT_MOST_PIECES + 2};
    struct str text;
    for (size_t i = 0; i < content.len; i += 2)
        memcpy((char *)content.data + i, "a,", 2);
    assert_false(text_decode(&arena, content, &text, &(struct error){0}));
    assert_true(text_decode(&arena, str_slice(content, 2, content.len), &text, &(struct error){0}));
    for (size_t i = 0; i < content.len; i += 2)
        memcpy((char *)content.data + i, "\\0", 2);
    assert_true(text_decode(&arena, content, &text, &(struct error){0}));
    arena_release(&arena);
}

static void describe_summary(struct arena *arena, const char *input, struct buf *out) {
    buf_add_cstr(out, literal_summary(arena, parse_module(arena, str_from(input)).module));
}

TEST(a_summary_is_the_first_paragraph) {
    CHECK_CASES(describe_summary, {"'''\n\n  One\n  two.\n  \n  Three.'''", "One two."},
                {"'a\\tb' 'c\\0'", "a bc\\x00"}, {"r'a\\n'", "a\\n"}, {"x = 1\n'late'", ""},
                {"b'bytes'", ""}, {"f'text'", ""}, {"", ""});
}

static void describe_integer(struct arena *arena, const char *input, struct buf *out) {
    int64_t value;
    if (literal_integer(parse_expression(arena, str_from(input)), &value))
        buf_format(out, "%lld", (long long)value);
}

TEST(an_integer_must_fit) {
    CHECK_CASES(describe_integer, {"-0x_1F", "-31"}, {"+0b11", "3"},
                {"-9223372036854775808", "-9223372036854775808"}, {"9223372036854775808", ""},
                {"~1", ""}, {"1.0", ""}, {"1 1", ""});
}

/* A letter for each view, with everything known and then with nothing known. */
static void describe_truths(struct arena *arena, const char *input, struct buf *out) {
    static const char letters[] = {
        [TRUTH_OPEN] = '-', [TRUTH_DOUBTFUL] = '?', [TRUTH_TRUE] = 'T', [TRUTH_FALSE] = 'F'};
    const struct syntax *test = parse_expression(arena, str_from(input));
    for (enum condition_view view = 0; view <= CONDITION_ON_IMPORT; view++)
        buf_add_char(
            out, letters[condition_judge(test, (struct condition_setting){view, "3.12", "linux"})]);
    buf_add_char(out, ' ');
    buf_add_char(out,
                 letters[condition_judge(test, (struct condition_setting){CONDITION_AT_RUN_TIME})]);
}

TEST(a_condition_depends_on_who_asks) {
    CHECK_CASES(describe_truths, {"TYPE_CHECKING", "TFF F"}, {"not typing.TYPE_CHECKING", "FTT T"},
                {"MYPY", "TFF F"}, {"six.PY2", "FFF F"}, {"False", "-FF F"}, {"1", "-TT T"},
                {"ready", "--- -"}, {"DEBUG", "?-- -"}, {"__name__ == '__main__'", "--F -"},
                {"'__main__' != __name__", "--T -"}, {"__name__ == 'a'", "--- -"},
                {"TYPE_CHECKING or a", "T-- -"}, {"TYPE_CHECKING and a", "-FF F"},
                {"a or TYPE_CHECKING", "?-- -"}, {"a and __name__ == '__main__'", "--F -"},
                {"__name__ in ('__main__', '__mp_main__')", "--F -"},
                {"__name__ not in ['__main__']", "--T -"},
                {"__name__ in ('__main__', 'a')", "--- -"}, {"TYPE_CHECKING is True", "-FF F"},
                {"t.TYPE_CHECKING == False", "-TT T"});
}

TEST(versions_and_platforms_are_compared) {
    CHECK_CASES(describe_truths, {"sys.version_info >= (3, 12)", "TTT ?"},
                {"sys.version_info < (3, 9)", "FFF ?"}, {"sys.version_info > (3, 12)", "FTT ?"},
                {"sys.version_info >= (3,)", "TTT ?"}, {"(3, 13) <= sys.version_info", "FFF ?"},
                {"sys.version_info[0] == 2", "FFF ?"}, {"sys.version_info[:2] == (3, 12)", "TTT ?"},
                {"sys.version_info >= (3, 12, 1)", "--- ?"},
                {"sys.version_info >= (3, 11, 1)", "-TT ?"}, {"sys.version_info[2] > 0", "--- ?"},
                {"sys.version_info.major < 3", "-FF ?"}, {"sys.version_info.minor >= 9", "-TT ?"},
                {"sys.version_info.micro > 1", "--- -"}, {"sys.platform == 'win32'", "FFF ?"},
                {"sys.platform != 'win32'", "TTT ?"}, {"sys.platform.startswith('lin')", "TTT ?"},
                {"sys.platform == name", "--- -"});
}

RUN_TESTS(cmocka_unit_test(a_file_becomes_utf8_lines),
          cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
          cmocka_unit_test(words_and_signs_are_limited_and_a_long_literal_is_one),
          cmocka_unit_test(a_summary_is_the_first_paragraph), cmocka_unit_test(an_integer_must_fit),
          cmocka_unit_test(a_condition_depends_on_who_asks),
          cmocka_unit_test(versions_and_platforms_are_compared))
