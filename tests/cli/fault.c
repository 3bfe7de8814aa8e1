/* Preloaded by test_faults.py. With FAULT="kill 7", "interrupt 7" or "full 7", the seventh call
 * that changes a file kills the process, sends it Ctrl-C, or fails as on a full disk. With
 * FAULT_AT_LOCK set, Ctrl-C comes just before an exclusive lock is asked for. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static bool should_fail(void) {
    static atomic_long calls;
    const char *fault = getenv("FAULT");
    if (!fault || ++calls != strtol(strchr(fault, ' '), NULL, 10))
        return false;
    fputs("FAULT\n", stderr);
    if (fault[0] != 'f') {
        kill(getpid(), fault[0] == 'k' ? SIGKILL : SIGINT);
        return false;
    }
    errno = ENOSPC;
    return true;
}

/* Sends the signal that is asked for just before an exclusive lock. */
static bool cannot_interrupt(int operation) {
    return (operation & LOCK_EX) && getenv("FAULT_AT_LOCK") && raise(SIGINT) != 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */
#define INTERCEPT(fails, result, name, parameters, ...)                                            \
    result name parameters {                                                                       \
        void *found = dlsym(RTLD_NEXT, #name);                                                     \
        result(*real) parameters;                                                                  \
        memcpy(&real, &found, sizeof real);                                                        \
        return (fails) ? -1 : real(__VA_ARGS__);                                                   \
    }

INTERCEPT(should_fail(), ssize_t, write, (int file, const void *bytes, size_t size), file, bytes,
          size)
INTERCEPT(should_fail(), ssize_t, pwrite64, (int file, const void *bytes, size_t size, off64_t at),
          file, bytes, size, at)
INTERCEPT(should_fail(), int, fsync, (int file), file)
INTERCEPT(should_fail(), int, rename, (const char *from, const char *to), from, to)
INTERCEPT(cannot_interrupt(operation), int, flock, (int file, int operation), file, operation)
/* NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name) */
