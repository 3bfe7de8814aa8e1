#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

static void append(struct error *error, const char *detail) {
    size_t len = strlen(error->message);
    snprintf(error->message + len, sizeof error->message - len, ": %.900s", detail);
}

void error_record(struct error *error, int number, const char *format, ...) {
    if (error_is_set(error))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (number) {
        char words[128];
        append(error, uv_strerror_r(uv_translate_sys_error(number), words, sizeof words));
    }
}

void error_add_context(struct error *error, const char *format, ...) {
    struct error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append(error, cause.message);
}
