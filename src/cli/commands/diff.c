#include "cli/commands.h"

#include "api/diff.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "cli/arguments.h"
#include "cli/changes.h"
#include "cli/output/lists.h"
#include "cli/project.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum format { FORMAT_TEXT, FORMAT_MARKDOWN };
static const char *const formats[] = {"text", "markdown", NULL};
static const struct option option_format = {"format", "FORMAT",
                                            "Print text, or Markdown for a pull request", formats};

/* The file is unlinked as soon as it is open, so nothing is left behind. */
static bool index_cache(struct call *call, const char *cache, bool keeps_deleted,
                        struct index *index, struct error *error) {
    struct build_request request;
    if (!project_request(call, cache, &request, error))
        return false;
    const char *temporary = getenv("TMPDIR");
    temporary =
        path_join(&call->arena, call->working_folder, temporary && *temporary ? temporary : "/tmp");
    char *folder = arena_format(&call->arena, "%s/mcidx-XXXXXX", temporary);
    interrupt_defer();
    bool ok =
        mkdtemp(folder) || error_set_errno(error, errno, "cannot create a folder in %s", temporary);
    request.index_path = path_join(&call->arena, folder, "index.db");
    request.is_default_index = false;
    request.keeps_deleted = keeps_deleted;
    ok = ok && progress_build(&call->err, request, &(struct build_result){0}, error) &&
         index_open(index, request.index_path, error);
    unlink(request.index_path);
    rmdir(folder);
    interrupt_resume();
    return ok;
}

/* The sources are the new version's by now, so what is gone from them still belongs to the old. */
static bool open_side(struct call *call, const char *typed, bool is_old, struct index *index,
                      struct error *error) {
    const char *path = path_real(&call->arena, typed);
    if (!path)
        return error_set_errno(error, errno, "%s", typed);
    bool ok = file_is_folder(path) ? index_cache(call, typed, is_old, index, error)
                                   : index_open(index, path, error);
    return ok && (project_prepare_index(call, index, error) || error_wrap(error, "%s", typed));
}

static enum exit_code compare(struct call *call, struct index *older) {
    struct index *newer = &call->index;
    const char *const *arguments = call->arguments.items;
    struct error error = {0};
    if (!open_side(call, arguments[0], true, older, &error) ||
        !open_side(call, arguments[1], false, newer, &error))
        return call_fail(call, "%s", error.message);
    /* If the old side lacks this version of Python, its own latest one has to do. */
    index_choose_version(older, newer->folder.python_version, &(struct error){0});

    const char *package = argument_package(call, arguments[2]);
    if (!package)
        return call_fail(call, "%s must be in both OLD and NEW, and is not in %s", arguments[2],
                         arguments[1]);
    if (!index_modules(older, package).count)
        return call_fail(call, "%s must be in both OLD and NEW, and is not in %s", package,
                         arguments[0]);
    list_note_absent(call);
    struct changes changes = diff_package(older, newer, package);
    if (!index_check(older, &error) || !index_check(newer, &error))
        return call_fail(call, "%s", error.message);

    if (call_has(call, &option_json))
        changes_print_json(call, changes);
    else if (call_choice(call, &option_format) == FORMAT_MARKDOWN)
        changes_print_markdown(call, changes, package);
    else
        changes_print_text(call, changes);
    return changes.count && changes.items[0].breaks == VERDICT_YES ? EXIT_FOUND : EXIT_DONE;
}

static enum exit_code run(struct call *call) {
    if (!call_check_format(call, &option_format))
        return EXIT_FAILED;
    struct index older = {0};
    enum exit_code code = compare(call, &older);
    index_close(&older);
    return code;
}

const struct command command_diff = {
    .name = "diff",
    .summary = "What changed in the API, and what breaks?",
    .description = "Compares a package's public API in two indexes or two caches, and changes "
                   "neither. It reports what was added, removed and changed, breaking changes "
                   "first, and exits 1 if there are any.",
    .arguments = {{"OLD", OFFER_PATH}, {"NEW", OFFER_PATH}, {"PACKAGE", OFFER_MODULE}},
    .options = {&option_format, &option_json, &option_python},
    .examples = {"mcidx diff snapshot.db .mypy_cache collections",
                 "mcidx diff snapshot.db .mypy_cache abc --format markdown"},
    .run = run,
};
