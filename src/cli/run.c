#include "cli/run.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/output/progress.h"
#include "cli/parse.h"
#include "cli/project.h"

#include <errno.h>

static bool has_word(struct cstr_vec words, const char *word) {
    VEC_EACH (const char *, given, words)
        if (cstr_equal(*given, word))
            return true;
    return false;
}

/* Answers a command line that names no command, or names "help". */
static bool answer_without_command(struct call *call, struct cstr_vec words) {
    size_t at = parse_find_command(words);
    bool has_none = at == words.count;
    if (has_none && (has_word(words, "--version") || has_word(words, "-V"))) {
        out_line(&call->out, PLAIN, "mcidx %s", MCIDX_VERSION);
        return true;
    }
    if (has_none ? !has_word(words, "--help") && !has_word(words, "-h")
                 : !cstr_equal(words.items[at], "help"))
        return false;
    const struct command *topic = at + 1 < words.count ? command_named(words.items[at + 1]) : NULL;
    if (topic)
        help_command(&call->out, topic);
    else
        help_overview(&call->out);
    return true;
}

static enum exit_code dispatch(struct call *call, struct cstr_vec words) {
    if (!words.count) {
        help_overview(&call->err);
        return EXIT_FAILED;
    }
    if (answer_without_command(call, words))
        return EXIT_DONE;
    struct error error = {0};
    if (!parse_words(call, words, &error))
        return call_fail(call, "%s", error.message);
    if (call_has(call, &option_help)) {
        help_command(&call->out, call->command);
        return EXIT_DONE;
    }
    bool needs_index = call->command->needs_index;
    if (!parse_check(call, &error) || !project_find(&call->project, &error) ||
        (needs_index && !call_open_index(call, &error)))
        return call_fail(call, "%s", error.message);
    enum exit_code code = call->command->run(call);
    if (call->index.db && !index_check(&call->index, &error))
        return call_fail(call, "%s", error.message);
    return code;
}

static enum exit_code answer(struct cstr_vec words, enum exit_code (*repeat)(struct cstr_vec)) {
    struct call call = {.json = {stdout}, .words = words, .repeat = repeat};
    out_init(&call.out, stdout);
    out_init(&call.err, stderr);
    struct progress progress;
    call.project.reporter = progress_reporter(&progress, &call.err);

    enum exit_code code = dispatch(&call, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        code = call_fail(&call, "cannot write the output: %s", strerror(errno));

    index_close(&call.index);
    project_release(&call.project);
    jsonl_release(&call.json);
    out_release(&call.out);
    out_release(&call.err);
    arena_release(&call.arena);
    return code;
}

static enum exit_code answer_again(struct cstr_vec words) {
    return answer(words, NULL);
}

int cli_run(int count, char *const *words) {
    struct arena arena = {0};
    struct cstr_vec all = {0};
    for (int i = 0; i < count; i++)
        VEC_PUSH(&arena, all, words[i]);
    enum exit_code code = answer(all, answer_again);
    arena_release(&arena);
    return (int)code;
}
