#include "unit.h"

#include "base/map.h"
#include "base/path.h"
#include "base/pool.h"
#include "base/utf8.h"

TEST(versions_compare_by_number) {
    static const char *const ascending[] = {"0.641", "0.910",  "1.9.0", "1.18.2",
                                            "1.19",  "1.19.1", "2.3.0"};
    for (size_t i = 0; i < COUNT_OF(ascending); i++)
        for (size_t k = 0; k < COUNT_OF(ascending); k++)
            assert_int_equal(cstr_compare_versions(ascending[i], ascending[k]) < 0, i < k);
}

TEST(storable_text_is_valid_and_has_no_nul) {
    static const struct {
        struct str text;
        const char *stored;
    } cases[] = {
        {STR_INIT("plain é 😀\n"), "plain é 😀\n"},
        {STR_INIT("a\0b"), "a\\x00b"},
        {STR_INIT("a \0 in a long text"), "a \\x00 in a long text"},
        {STR_INIT("a \xff in a long text"), "a \\xff in a long text"},
        {STR_INIT("\xed\xa0\x80"), "\\ud800"},
        {STR_INIT("\xc0\xaf"), "\\xc0\\xaf"},
        {STR_INIT("cut \xe2\x82"), "cut \\xe2\\x82"},
        {STR_INIT("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80"},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(utf8_storable(&arena, cases[i].text).data, cases[i].stored);
    assert_null(utf8_storable(&arena, (struct str){0}).data);
    arena_release(&arena);
}

TEST(every_code_point_reads_back) {
    struct buf text = {0};
    for (uint32_t code = 0; code <= 0x10ffff; code++) {
        buf_clear(&text);
        utf8_add(&text, code);
        struct utf8_char c = utf8_at(buf_str(&text), 0);
        assert_true(c.code == code && c.len == text.len);
    }
    buf_release(&text);
}

TEST(paths_are_below_whole_folders_only) {
    assert_string_equal(path_below("/a/b", "/a/b/c/d"), "c/d");
    assert_string_equal(path_below("/", "/a"), "a");
    assert_string_equal(path_below("/a", "/a"), ".");
    assert_null(path_below("/a/b", "/a/bc"));
}

TEST(a_map_keeps_everything_as_it_grows) {
    struct arena arena = {0};
    struct map map = {0};
    int64_t numbers[1000];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = (int64_t)i;
        map_put(&map, &arena, id_key(&numbers[i]), &numbers[i]);
    }
    for (int64_t i = 0; i < (int64_t)COUNT_OF(numbers); i++)
        assert_ptr_equal(map_get(&map, id_key(&i)), &numbers[i]);
    assert_null(map_get(&map, STR("absent")));
    arena_release(&arena);
}

struct relay {
    size_t slots[POOL_WINDOW];
    size_t consumed, stop_at;
};

static size_t produce(void *context, size_t task, size_t thread) {
    (void)thread;
    ((struct relay *)context)->slots[task % POOL_WINDOW] = task;
    return task % 100 ? 0 : POOL_WAITING_BYTES + 1;
}

static bool consume(void *context, size_t task, struct error *error) {
    struct relay *relay = context;
    if (task == relay->stop_at || relay->slots[task % POOL_WINDOW] != relay->consumed)
        return error_set(error, "stopped");
    relay->consumed++;
    return true;
}

TEST(a_pool_hands_results_over_in_order_and_can_stop) {
    enum { TASKS = 20 * POOL_WINDOW };
    for (size_t threads = 1; threads <= 8; threads *= 2) {
        struct relay relay = {.stop_at = TASKS};
        struct pool_work work = {TASKS, threads, &relay, produce, consume};
        assert_true(pool_run(&work, &(struct error){0}));
        assert_int_equal(relay.consumed, TASKS);
        relay = (struct relay){.stop_at = 700};
        assert_false(pool_run(&work, &(struct error){0}));
        assert_int_equal(relay.consumed, 700);
    }
}

RUN_TESTS(cmocka_unit_test(versions_compare_by_number),
          cmocka_unit_test(storable_text_is_valid_and_has_no_nul),
          cmocka_unit_test(every_code_point_reads_back),
          cmocka_unit_test(paths_are_below_whole_folders_only),
          cmocka_unit_test(a_map_keeps_everything_as_it_grows),
          cmocka_unit_test(a_pool_hands_results_over_in_order_and_can_stop))
