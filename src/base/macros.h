/* The few macros that every layer needs. */
#ifndef MCIDX_BASE_MACROS_H
#define MCIDX_BASE_MACROS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* -1, 0 or 1, for two numbers of one type. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Has the compiler check a function's arguments against its printf format. */
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))

#endif
