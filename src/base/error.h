/* Why something failed, in words for the user. A fallible function returns false and takes a
 * `struct error *` last. A zeroed error means that nothing has failed. */
#ifndef MCIDX_BASE_ERROR_H
#define MCIDX_BASE_ERROR_H

#include "base/macros.h"

#include <stdbool.h>

struct error {
    char message[1024];
};

static inline bool error_is_set(const struct error *error) {
    return error->message[0] != '\0';
}

/* The first error sticks, because later ones are its consequences. Each of these is an
 * expression that is false, so that a function can end with `return error_set(...)`. */
#define error_set(error, ...) (error_record(error, 0, __VA_ARGS__), error_false())

/* Adds ": " and the words for `number`, an errno value. */
#define error_set_errno(error, number, ...)                                                        \
    (error_record(error, number, __VA_ARGS__), error_false())

/* Puts context and ": " before the message. */
#define error_wrap(error, ...) (error_add_context(error, __VA_ARGS__), error_false())

/* The macros' parts. Keeping the `false` inline lets static analysis see it. */
void error_record(struct error *error, int number, const char *format, ...) PRINTF_LIKE(3, 4);
void error_add_context(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
static inline bool error_false(void) {
    return false;
}

#endif
