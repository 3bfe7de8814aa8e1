#include "cli/parse.h"

#include "cli/commands.h"
#include "project/spelling.h"

#include <ctype.h>

bool parse_is_option(const char *word) {
    /* SQL may start with a comment, which no option looks like. */
    return word[0] == '-' && word[1] && strcspn(word, " \n") >= strcspn(word, "=");
}

static const char *attached_value(const char *word) {
    if (word[1] != '-')
        return word[2] ? word + 2 : NULL;
    const char *equals = strchr(word, '=');
    return equals ? equals + 1 : NULL;
}

bool parse_takes_next(const struct option *option, const char *word) {
    return option && option->value && !attached_value(word);
}

size_t parse_find_command(struct cstr_vec words) {
    size_t at = 0;
    while (at < words.count && parse_is_option(words.items[at])) {
        const struct option *option = NULL;
        for (const struct command *const *command = commands; *command && !option; command++)
            option = command_option(*command, words.items[at]);
        at += parse_takes_next(option, words.items[at]) ? 2 : 1;
    }
    return at < words.count ? at : words.count;
}

static const char *did_you_mean(struct arena *arena, const char *prefix,
                                const struct speller *speller) {
    return speller->count ? arena_format(arena, " Did you mean %s%s?", prefix, speller->nearest[0])
                          : "";
}

static bool reject_command(struct call *call, const char *name, struct error *error) {
    struct speller speller = {str_from(name)};
    for (const struct command *const *command = commands; *command; command++)
        speller_offer(&speller, (*command)->name);
    return error_set(error, "there is no command '%s'.%s mcidx --help lists them", name,
                     did_you_mean(&call->arena, "mcidx ", &speller));
}

static bool reject_option(struct call *call, const char *word, struct error *error) {
    const char *name = word + strspn(word, "-");
    const char *command = call->command->name;
    struct speller speller = {{name, strcspn(name, "=")}};
    for (const struct option *const *option = call->command->options; *option; option++)
        speller_offer(&speller, (*option)->name);
    return error_set(error, "%s has no option %s.%s See mcidx %s --help", command, word,
                     did_you_mean(&call->arena, "--", &speller), command);
}

/* Letter case does not count, nor does - against _. */
static bool is_choice(struct str typed, const char *choice) {
    for (size_t i = 0; i < typed.len; i++)
        if (!choice[i] ||
            (typed.data[i] == '-' ? '_' : tolower((unsigned char)typed.data[i])) != choice[i])
            return false;
    return !choice[typed.len];
}

static bool read_choices(struct call *call, struct given_option *given, struct error *error) {
    const struct option *option = given->option;
    const char *separators = option->is_list ? ", " : "";
    const char *at = given->value + strspn(given->value, separators);
    do {
        struct str typed = {at, strcspn(at, separators)};
        const char *all = "";
        size_t i = 0;
        for (; option->choices[i] && !is_choice(typed, option->choices[i]); i++)
            all = arena_format(&call->arena, "%s%s%s", all, i ? ", " : "", option->choices[i]);
        if (!option->choices[i])
            return error_set(error, "--%s takes %s; not '%.*s'", option->name, all, (int)typed.len,
                             at);
        given->choices |= 1U << i;
        at += typed.len + strspn(at + typed.len, separators);
    } while (*at);
    return true;
}

static bool read_option(struct call *call, struct cstr_vec words, size_t *at, struct error *error) {
    const char *word = words.items[*at];
    const struct option *option = command_option(call->command, word);
    if (!option)
        return reject_option(call, word, error);
    struct given_option given = {option, attached_value(word)};
    if (parse_takes_next(option, word) && *at + 1 < words.count)
        given.value = words.items[++*at];
    if (option->value && (!given.value || !given.value[0]))
        return error_set(error, "--%s needs a value: --%s %s", option->name, option->name,
                         option->value);
    if (!option->value && given.value)
        return error_set(error, "--%s takes no value", option->name);
    if (!option->value)
        given.value = "";
    if (option->choices && !read_choices(call, &given, error))
        return false;
    VEC_PUSH(&call->arena, call->options, given);
    return true;
}

bool parse_words(struct call *call, struct cstr_vec words, struct error *error) {
    size_t command_at = parse_find_command(words);
    if (command_at == words.count)
        return error_set(error, "name a command. mcidx --help lists them");
    call->command = command_named(words.items[command_at]);
    if (!call->command)
        return reject_command(call, words.items[command_at], error);
    bool has_options = true;
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        if (!has_options || !parse_is_option(word)) {
            if (at != command_at)
                VEC_PUSH(&call->arena, call->arguments, word);
        } else if (cstr_equal(word, "--")) {
            has_options = false;
        } else if (!read_option(call, words, &at, error)) {
            return false;
        }
    }
    return true;
}

bool parse_check(const struct call *call, struct error *error) {
    const struct command *command = call->command;
    size_t count = 0;
    for (; command->arguments[count].name; count++) {
        const struct argument_spec *argument = &command->arguments[count];
        if (count >= call->arguments.count && !argument->is_optional)
            return error_set(error, "%s needs %s. For example: %s", command->name, argument->name,
                             command->examples[0]);
        if (argument->repeats)
            return true;
    }
    return call->arguments.count <= count ||
           error_set(
               error,
               "%s does not expect '%s'. Quote an argument that has spaces or a *. For example: %s",
               command->name, call->arguments.items[count], command->examples[0]);
}
