#include "cli/commands.h"

#include "base/file.h"
#include "cli/output/findings.h"
#include "cli/output/lists.h"
#include "cli/trust.h"
#include "query/checks/affected.h"
#include "query/checks/changed.h"

#include <ctype.h>
#include <stdlib.h>

static const struct option option_tests = {"tests", NULL, "List only the files that hold tests"};

static const struct option option_nul = {"null", NULL, "End each path with a NUL, for xargs -0",
                                         .letter = 'z'};

static bool read_paths(struct call *call, struct cstr_vec *paths, struct error *error) {
    VEC_EACH (const char *, argument, call->arguments) {
        struct buf input = {0};
        bool is_input = cstr_equal(*argument, "-");
        bool ok = !is_input || call_read_input(&input, error);
        if (ok)
            changed_split(&call->arena, is_input ? buf_str(&input) : str_from(*argument), paths);
        buf_release(&input);
        if (!ok)
            return false;
    }
    return true;
}

/* Other programs read these, so only a terminal gets them with escapes. */
static void print_path(struct call *call, const char *path) {
    bool looks_like_option = path[0] == '-' || path[0] == '@'; /* to pytest */
    path = arena_format(&call->arena, "%s%s", looks_like_option ? "./" : "", path);
    if (call->out.is_terminal)
        out_line(&call->out, PLAIN, "%s", path);
    else
        fprintf(call->out.stream, "%s%c", path, call_has(call, &option_nul) ? '\0' : '\n');
}

/* The index has a name that is not UTF-8 with an escape such as \xe9 for each stray byte. */
static const char *as_on_disk(struct call *call, const char *path) {
    if (!strstr(path, "\\x") || file_exists(path))
        return path;
    char *bytes = arena_strdup(&call->arena, path), *end = bytes;
    for (const char *at = path; *at; at++) {
        bool is_escape = cstr_starts_with(at, "\\x") && isxdigit((unsigned char)at[2]) &&
                         isxdigit((unsigned char)at[3]);
        *end++ = (char)(is_escape ? strtol((char[]){at[2], at[3], '\0'}, NULL, 16) : *at);
        at += is_escape ? 3 : 0;
    }
    *end = '\0';
    return bytes;
}

/* Fails at a path that its reader would take for two. */
static bool print(struct call *call, const struct affected_file *file) {
    const char *path = finding_path(call, file->path);
    if (call_has(call, &option_json)) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "path", path);
        jsonl_bool(&call->json, "is_test", file->is_test);
        jsonl_close(&call->json);
    } else if (strchr(path, '\n') && !call_has(call, &option_nul) && !call->out.is_terminal) {
        call_note(call, "%s has a line break in its name. Use -z", path);
        return false;
    } else {
        print_path(call, as_on_disk(call, path));
    }
    return true;
}

static void add_notes(struct call *call, const struct affected_answer *answer) {
    enum { MOST_NAMED = 3 };
    struct cstr_vec places = {0};
    VEC_EACH (const struct opaque_place, place, answer->opaque)
        VEC_PUSH(&call->arena, places, finding_place(call, place->path, place->line));
    if (answer->unplaced.count)
        call_note(call,
                  "every test is selected, since any may depend on %s. If none does, name it under "
                  "[affected] ignore",
                  list_files(call, answer->unplaced, MOST_NAMED));
    if (places.count)
        call_note(
            call,
            "the tests that reach %s are always selected, since what runs there cannot be followed",
            list_files(call, places, MOST_NAMED));
    VEC_EACH (const char *, path, answer->unreached)
        call_note(call, "%s is not among the project's files, and none imports it", *path);
}

static enum exit_code run(struct call *call) {
    struct error error = {0};
    struct cstr_vec typed = {0};
    const struct settings *settings = project_settings(&call->project, &error);
    if (!settings || !read_paths(call, &typed, &error))
        return call_fail(call, "%s", error.message);
    struct affected_question question = {.harmless = settings->harmless};
    if (!findings_have_sources(call) ||
        !findings_read_outside(call, OUTSIDE_ALL, &question.outside))
        return EXIT_FAILED;
    question.changed =
        changed_locate(&call->index, call->project.working_folder, typed, question.outside.files);
    struct affected_answer answer = affected_find(&call->index, &question);
    bool wants_tests = call_has(call, &option_tests), is_whole = true;
    if (wants_tests && !answer.knows_tests)
        return call_fail(
            call, "no file of the project is known to hold tests, so --tests cannot tell which to "
                  "run. If pytest collects others, give it python_files or testpaths");
    VEC_EACH (const struct affected_file, file, answer.files)
        if ((file->is_test || !wants_tests) && finding_is_here(call, file->path))
            is_whole &= print(call, file);
    add_notes(call, &answer);
    return is_whole && findings_see_all(call) && call_trusts_records(call, NULL, RELY_ON_IMPORTS)
               ? EXIT_DONE
               : EXIT_FAILED;
}

const struct command command_affected = {
    .name = "affected",
    .summary = "Which files can a change to these reach?",
    .description =
        "Prints the changed files and every project file that loads one, directly or not. A PATH "
        "may be a folder or a deleted file, and - reads paths from standard input. A path that "
        "cannot be placed, such as a template or a lock file, selects every test, and a test that "
        "runs code which cannot be followed is always selected. Exits 2 if part of the project "
        "could not be read, or if --tests knows no test.",
    .arguments = {{"PATH", OFFER_PATH, .repeats = true}},
    .options = {&option_tests, &option_nul, QUERY_OPTIONS},
    .examples = {"mcidx affected app/models.py", "echo app/models.py | mcidx affected -z -"},
    .needs_index = true,
    .gives_verdict = true,
    .minds_changed_sources = true,
    .run = run,
};
