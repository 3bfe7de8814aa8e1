#include "cli/help.h"

#include "cli/commands.h"

enum { INDENT = 2, SUMMARY_AT = 13, OPTION_HELP_AT = 24, NARROW = 60 };

static void heading(struct out *out, const char *text) {
    out_end(out);
    out_line(out, BOLD, "%s", text);
}

static void example(struct out *out, const char *text) {
    out_line(out, PLAIN, "%*s%s", INDENT, "", text);
}

/* Ends a line that has a label on it. */
static void explain(struct out *out, size_t column, const char *text) {
    if (out->width < NARROW)
        column = (size_t)INDENT * 3;
    if (out->column + 1 >= column)
        out_end(out);
    out_wrap(out, PLAIN, column, text);
}

void help_overview(struct out *out) {
    out_wrap(
        out, PLAIN, 0,
        "mcidx turns a .mypy_cache into a SQLite database of symbols and cross-references, and "
        "answers questions from it. Run mypy, then ask: the index keeps itself up to date.");
    heading(out, "Usage");
    example(out, "mcidx COMMAND [ARGUMENT...] [OPTION...]");
    example(out, "mcidx COMMAND --help");
    example(out, "mcidx --version");
    heading(out, "Commands");
    for (const struct command *const *command = commands; *command; command++) {
        out_part(out, CYAN, "%*s%s", INDENT, "", (*command)->name);
        explain(out, SUMMARY_AT, (*command)->summary);
    }
    heading(out, "Examples");
    example(out, "mypy . && mcidx resolve typing.Dict");
    example(out, "mcidx sql \"select kind, count(*) from symbols group by kind\"");
    heading(out, "Exit codes");
    out_wrap(out, PLAIN, INDENT,
             "0: done. 1: a name did not resolve, records could not be read, or a check found what "
             "it looks for. 2: wrong usage, or a failure.");
}

static void show_option(struct out *out, const struct option *option) {
    out_pad(out, INDENT, 0);
    if (option->letter)
        out_part(out, CYAN, "-%c, ", option->letter);
    out_part(out, CYAN, "--%s", option->name);
    if (option->value)
        out_part(out, PLAIN, " %s", option->value);
    struct buf text = {0};
    buf_add_cstr(&text, option->help);
    for (size_t i = 0; option->choices && option->choices[i]; i++) {
        const char *lead = option->is_list ? ". Any of: " : ". One of: ";
        buf_format(&text, "%s%s", i ? ", " : lead, option->choices[i]);
    }
    explain(out, OPTION_HELP_AT, buf_cstr(&text));
    buf_release(&text);
}

void help_command(struct out *out, const struct command *command) {
    out_part(out, BOLD, "Usage:");
    out_part(out, PLAIN, " mcidx %s", command->name);
    for (const struct argument_spec *argument = command->arguments; argument->name; argument++)
        out_part(out, PLAIN, argument->is_optional ? " [%s%s]" : " %s%s", argument->name,
                 argument->repeats ? "..." : "");
    out_line(out, PLAIN, " [OPTION...]");
    out_end(out);
    out_wrap(out, PLAIN, 0, command->description);
    heading(out, "Options");
    for (const struct option *const *option = command->options; *option; option++)
        show_option(out, *option);
    show_option(out, &option_help);
    heading(out, "Examples");
    for (const char *const *text = command->examples; *text; text++)
        example(out, *text);
}
