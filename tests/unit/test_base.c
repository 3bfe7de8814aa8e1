#include "unit.h"

#include "base/map.h"
#include "base/path.h"
#include "base/patterns.h"
#include "base/pool.h"
#include "base/task.h"
#include "base/utf8.h"

#include <fnmatch.h>
#include <limits.h>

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

TEST(a_map_with_room_reserved_keeps_its_keys_and_does_not_grow) {
    struct arena arena = {0};
    for (size_t count = 1; count < 200000; count = count * 3 + 1) {
        struct map map = {0};
        assert_true(map_add(&map, &arena, STR("first")));
        map_reserve(&map, &arena, count);
        const struct map_slot *slots = map.slots;
        for (int64_t i = 1; i < (int64_t)count; i++)
            assert_true(map_add(&map, &arena, id_key(&i)));
        assert_ptr_equal(map.slots, slots);
        assert_non_null(map_get(&map, STR("first")));
        assert_null(map_get(&map, STR("absent")));
    }
    arena_release(&arena);
}

struct relay {
    size_t slots[POOL_WINDOW];
    size_t consumed, stop_at;
    bool is_prepared;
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

static void prepare(void *context) {
    struct relay *relay = context;
    relay->is_prepared = relay->consumed == 0;
}

TEST(a_pool_prepares_before_it_consumes) {
    for (size_t threads = 1; threads <= 4; threads++) {
        for (size_t tasks = 0; tasks <= (size_t)4 * POOL_WINDOW; tasks = tasks * 2 + 1) {
            struct relay relay = {.stop_at = tasks};
            struct pool_work work = {tasks, threads, &relay, produce, consume, {prepare, &relay}};
            assert_true(pool_run(&work, &(struct error){0}));
            assert_true(relay.is_prepared);
            assert_int_equal(relay.consumed, tasks);
        }
    }
}

static size_t count_visit(void *context, size_t task, size_t thread) {
    (void)thread;
    return ((size_t *)context)[task]++;
}

TEST(shared_tasks_are_each_done_once) {
    for (size_t threads = 0; threads <= 4; threads++) {
        size_t visits[1000] = {0};
        pool_share(&(struct pool_work){COUNT_OF(visits), threads, visits, count_visit});
        for (size_t i = 0; i < COUNT_OF(visits); i++)
            assert_int_equal(visits[i], 1);
    }
}

struct core_watcher {
    uv_sem_t has_started;
    size_t cores;
};

static void count_cores(void *context) {
    struct core_watcher *watcher = context;
    uv_sem_wait(&watcher->has_started);
    watcher->cores = task_core_count();
}

TEST(a_moved_task_and_its_maker_may_still_use_every_core) {
    size_t cores = task_core_count();
    for (int round = 0; round < 50; round++) {
        struct core_watcher watcher;
        struct task task;
        assert_int_equal(uv_sem_init(&watcher.has_started, 0), 0);
        assert_int_equal(task_start(&task, count_cores, &watcher), 0);
        uv_sem_post(&watcher.has_started);
        task_finish(&task);
        uv_sem_destroy(&watcher.has_started);
        assert_int_equal(watcher.cores, cores);
        assert_int_equal(task_core_count(), cores);
    }
}

TEST(an_arena_keeps_what_it_has_absorbed) {
    struct arena arena = {0}, other = {0};
    const char *own = arena_strdup(&arena, "own"), *taken = arena_strdup(&other, "taken");
    arena_absorb(&arena, &other);
    arena_absorb(&arena, &other);
    arena_release(&other);
    assert_string_equal(arena_format(&arena, "%s %s", own, taken), "own taken");
    arena_release(&arena);
}

TEST(plain_text_ends_at_the_first_other_byte) {
    for (size_t len = 1; len <= 25; len++) {
        for (size_t at = 0; at < len; at++) {
            for (int byte = 0; byte <= UCHAR_MAX; byte++) {
                char text[] = " ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~";
                text[at] = (char)byte;
                assert_int_equal(utf8_plain_length((struct str){text, len}),
                                 byte >= ' ' && byte <= '~' ? len : at);
            }
        }
    }
}

/* Each is a few letters, so that they often match. */
static const char *random_word(struct arena *arena, uint64_t *seed, struct str letters) {
    *seed = hash_mix(*seed, 0);
    size_t len = *seed % 5;
    char *word = ARENA_ARRAY(arena, char, len + 1);
    for (size_t i = 0; i < len; i++)
        word[i] = letters.data[(*seed >> (8 * i + 8) & 0xff) % letters.len];
    return word;
}

TEST(patterns_match_as_fnmatch_does) {
    struct arena arena = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const char *pattern = random_word(&arena, &seed, STR("aab**?[]\\"));
        const char *text = random_word(&arena, &seed, STR("aaab*["));
        if (pattern_matches(pattern, text) != (fnmatch(pattern, text, 0) == 0))
            fail_msg("%s against %s", pattern, text);
    }
    arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(versions_compare_by_number),
          cmocka_unit_test(storable_text_is_valid_and_has_no_nul),
          cmocka_unit_test(every_code_point_reads_back),
          cmocka_unit_test(paths_are_below_whole_folders_only),
          cmocka_unit_test(a_map_keeps_everything_as_it_grows),
          cmocka_unit_test(a_map_with_room_reserved_keeps_its_keys_and_does_not_grow),
          cmocka_unit_test(a_pool_hands_results_over_in_order_and_can_stop),
          cmocka_unit_test(a_pool_prepares_before_it_consumes),
          cmocka_unit_test(shared_tasks_are_each_done_once),
          cmocka_unit_test(a_moved_task_and_its_maker_may_still_use_every_core),
          cmocka_unit_test(an_arena_keeps_what_it_has_absorbed),
          cmocka_unit_test(plain_text_ends_at_the_first_other_byte),
          cmocka_unit_test(patterns_match_as_fnmatch_does))
