#include "cli/call.h"

#include <stdlib.h>

const struct option option_db = {"db", "FILE", "Use a snapshot, which only 'build --db' changes",
                                 .offer = OFFER_PATH};
const struct option option_python = {
    "python", "X.Y",
    "Answer for this version of Python (default: the one with most of the project)",
    .offer = OFFER_VERSION};
const struct option option_json = {"json", NULL, "Print JSON Lines"};
const struct option option_jobs = {
    "jobs", "N", "Decode on N threads (default: one for each core, up to 4)", .letter = 'j'};
const struct option option_help = {"help", NULL, "Show this help", .letter = 'h'};

bool call_has(const struct call *call, const struct option *option) {
    return call_value(call, option) != NULL;
}

const char *call_value(const struct call *call, const struct option *option) {
    const char *value = NULL;
    VEC_EACH (const struct given_option, given, call->options)
        if (given->option == option)
            value = given->value;
    return value;
}

unsigned call_choices(const struct call *call, const struct option *option, unsigned otherwise) {
    unsigned choices = 0;
    VEC_EACH (const struct given_option, given, call->options)
        if (given->option == option)
            choices = given->choices | (option->is_list ? choices : 0);
    return choices ? choices : otherwise;
}

unsigned call_choice(const struct call *call, const struct option *option) {
    unsigned place = 0;
    for (unsigned bits = call_choices(call, option, 1); bits > 1; bits >>= 1)
        place++;
    return place;
}

bool call_check_format(struct call *call, const struct option *format) {
    if (!call_has(call, &option_json) || call_choice(call, format) == 0)
        return true;
    call_note(call, "choose one of --format and --json");
    return false;
}

bool call_number(struct call *call, const struct option *option, size_t most, size_t *number) {
    const char *text = call_value(call, option);
    if (!text)
        return true;
    char *end;
    long long value = strtoll(text, &end, 10);
    if (*end || value < 1 || (unsigned long long)value > most) {
        call_note(call, "--%s takes a whole number from 1 to %zu, not '%s'", option->name, most,
                  text);
        return false;
    }
    *number = (size_t)value;
    return true;
}

PRINTF_LIKE(2, 0)
static void say(struct call *call, const char *format, va_list arguments) {
    struct buf text = {0};
    buf_vformat(&text, format, arguments);
    fflush(call->out.stream); /* keeps the order where both streams go to one place */
    out_line(&call->err, PLAIN, "mcidx: %s", buf_cstr(&text));
    buf_release(&text);
}

bool call_read_input(struct buf *text, struct error *error) {
    enum { CHUNK = 1 << 16, LARGEST = 16 << 20 };
    for (size_t got = CHUNK; got == CHUNK && text->len <= LARGEST; text->len += got)
        got = fread(buf_reserve(text, CHUNK), 1, CHUNK, stdin);
    if (ferror(stdin))
        return error_set(error, "cannot read standard input");
    return text->len <= LARGEST ||
           error_set(error, "the input is longer than the limit of %d MiB", LARGEST >> 20);
}

void call_note(struct call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(call, format, arguments);
    va_end(arguments);
}

enum exit_code call_fail(struct call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(call, format, arguments);
    va_end(arguments);
    return EXIT_FAILED;
}

const char *call_path(const struct call *call, const char *path) {
    return project_show_path(&call->project, path);
}
