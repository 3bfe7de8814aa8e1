/* What the tests of src/python share. */
#ifndef MCIDX_TESTS_PARSING_H
#define MCIDX_TESTS_PARSING_H

#include "unit.h"

#include "python/parse.h"
#include "python/text.h"

struct text_case {
    const char *input, *expected;
};

/* Appends to `out` what a test wants to know about `input`. */
typedef void describer(struct arena *arena, const char *input, struct buf *out);

static inline void check_cases(const struct text_case *cases, size_t count, describer *describe) {
    for (size_t i = 0; i < count; i++) {
        struct arena arena = {0};
        struct buf out = {0};
        describe(&arena, cases[i].input, &out);
        if (!cstr_equal(buf_cstr(&out), cases[i].expected))
            fail_msg("got `%s`, not `%s`, for:\n%s", buf_cstr(&out), cases[i].expected,
                     cases[i].input);
        buf_release(&out);
        arena_release(&arena);
    }
}

#define CHECK_CASES(describe, ...)                                                                 \
    do {                                                                                           \
        static const struct text_case cases[] = {__VA_ARGS__};                                     \
        check_cases(cases, COUNT_OF(cases), describe);                                             \
    } while (0)

#endif
