/* cmocka, with the headers that it wants first. */
#ifndef MCIDX_TESTS_UNIT_H
#define MCIDX_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL);                           \
    }

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
