#include "cli/commands.h"

#include "cli/output/findings.h"
#include "cli/trust.h"
#include "query/checks/affected.h"
#include "query/checks/changed.h"

static const struct option option_tests = {"tests", NULL, "List only the files that hold tests"};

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

static void note_each(struct call *call, struct cstr_vec paths, const char *remark) {
    VEC_EACH (const char *, path, paths)
        call_note(call, "%s %s", *path, remark);
}

static void print(struct call *call, const struct affected_file *file) {
    if (!call_has(call, &option_json)) {
        const char *path = finding_path(call, file->path);
        bool looks_like_option = path[0] == '-' || path[0] == '@'; /* to pytest */
        out_line(&call->out, PLAIN, "%s%s", looks_like_option ? "./" : "", path);
        return;
    }
    jsonl_open(&call->json, NULL);
    jsonl_text(&call->json, "path", finding_path(call, file->path));
    jsonl_bool(&call->json, "is_test", file->is_test);
    jsonl_close(&call->json);
}

static enum exit_code run(struct call *call) {
    struct error error = {0};
    struct cstr_vec typed = {0};
    struct outside outside;
    if (!read_paths(call, &typed, &error))
        return call_fail(call, "%s", error.message);
    if (!findings_have_sources(call) || !findings_read_outside(call, OUTSIDE_LOADS, &outside))
        return EXIT_FAILED;
    struct changed_paths changed =
        changed_locate(&call->index, call->project.working_folder, typed);
    struct affected_answer answer = affected_find(&call->index, &outside, changed.python);
    VEC_EACH (const struct affected_file, file, answer.files)
        if (file->is_test || !call_has(call, &option_tests))
            print(call, file);

    note_each(call, changed.other, "is not Python, so what it affects is not known");
    note_each(call, changed.foreign, "is outside the project, so what it affects is not known");
    note_each(call, answer.unreached, "is not among the project's files, and none imports it");
    note_each(call, answer.blind,
              "imports modules by names that it computes: those are not followed");
    return findings_see_all(call) && call_trusts_records(call, NULL, RELY_ON_IMPORTS) ? EXIT_DONE
                                                                                      : EXIT_FAILED;
}

const struct command command_affected = {
    .name = "affected",
    .summary = "Which files can a change to these reach?",
    .description =
        "Prints the changed files and every project file that loads one, directly or not: by an "
        "import, through __init__.py or conftest.py, or by its name in a string. A PATH may be a "
        "folder or a deleted file, and - reads paths from standard input. One that is not Python "
        "is named on stderr. Exits 2 if part of the project could not be read.",
    .arguments = {{"PATH", OFFER_PATH, .repeats = true}},
    .options = {&option_tests, QUERY_OPTIONS},
    .examples = {"mcidx affected app/models.py", "echo app/models.py | mcidx affected --tests -"},
    .needs_index = true,
    .gives_verdict = true,
    .minds_changed_sources = true,
    .run = run,
};
