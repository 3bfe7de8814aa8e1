#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/changes.h"
#include "cli/output/findings.h"
#include "cli/project.h"
#include "cli/trust.h"
#include "query/api/diff.h"
#include "query/checks/upgrade/used.h"

enum format { FORMAT_TEXT, FORMAT_MARKDOWN };
static const char *const formats[] = {"text", "markdown", NULL};
static const struct option option_format = {"format", "FORMAT",
                                            "Print text, or Markdown for a pull request", formats};

static const struct option option_used = {"used", NULL,
                                          "Keep what touches this project, with the places"};

/* Says why, if the project could not be seen in full. The changes that were found stand. */
static bool keep_used(struct call *call, struct index *older, const char *package,
                      struct changes *changes) {
    struct error error = {0};
    const struct walk_rules *rules = project_rules(&call->project, &error);
    diff_add_private(changes, older, &call->index, package);
    struct used_question question = {older,    &call->index,       package,
                                     *changes, call->project.root, .folder = call->project.package};
    *changes = (struct changes){0};
    if (!rules) {
        call_note(call, "%s", error.message);
        return false;
    }
    question.rules = rules;
    struct used_answer answer = used_find(&question);
    *changes = answer.changes;
    if (!answer.file_count)
        call_note(call, "--used needs the project's sources, and %s has no Python files outside %s",
                  question.root, package);
    VEC_EACH (const char *, module, answer.unseen)
        call_note(call, "the project imports %s, which OLD lacks, so it is not compared", *module);
    if (!answer.file_count || !findings_accept_unread(call, question.root, answer.unread))
        return false;
    if (!changes->count && !call_has(call, &option_json))
        call_note(call, "no change of %s touches the project's %s", package,
                  out_count((long long)answer.file_count, "file").text);
    return true;
}

/* Returns false if there is nothing to say. Beside format 1, no source is of any use. */
static bool note_unread(struct call *call, const char *label, struct index *side,
                        struct index *other, const char *package) {
    if (side->format == 1 || other->format == 1)
        return false;
    struct cstr_vec unread = diff_unread_modules(side, other, package);
    if (unread.count)
        call_note(
            call,
            "%s lacks the source of %s, so default values and re-exports there are not compared. A "
            "snapshot made beside the sources with build --db keeps them",
            label,
            unread.count == 1 ? unread.items[0]
                              : out_count((long long)unread.count, "module").text);
    return unread.count;
}

/* --used asks about the project, whose own index spares a build of the new side. */
static bool open_newer(struct call *call, const char *typed, struct error *error) {
    return call_has(call, &option_used) && project_follows(&call->project, typed)
               ? call_open_index(call, error)
               : call_open_side(call, typed, SIDE_NEW, &call->index, error);
}

static size_t checked_modules(struct index *index, const char *package) {
    size_t count = 0;
    struct modules modules = index_modules(index, package);
    VEC_EACH (struct module *, module, modules)
        count += (*module)->is_checked;
    return count;
}

/* The same version of Python as the new side's, unless a hook left only a few files under it. */
static void choose_old_version(struct call *call, struct index *older, const char *package) {
    struct folder usual = older->folder;
    size_t count = checked_modules(older, package);
    index_choose_version(older, call->index.folder.python_version, &(struct error){0});
    if (checked_modules(older, package) < count)
        index_use_folder(older, &usual);
}

static enum exit_code compare(struct call *call, struct index *older) {
    struct index *newer = &call->index;
    const char *const *arguments = call->arguments.items;
    struct error error = {0};
    if (!call_open_side(call, arguments[0], SIDE_OLD, older, &error) ||
        !open_newer(call, arguments[1], &error))
        return call_fail(call, "%s", error.message);
    older->hides_unchecked = newer->hides_unchecked = true;

    const char *package = argument_package(call, arguments[2]);
    if (!package)
        return call_fail(call, "%s must be in both OLD and NEW, and is not in %s", arguments[2],
                         arguments[1]);
    call_choose_version_for(call, package);
    choose_old_version(call, older, package);
    if (!index_modules(older, package).count)
        return call_fail(call, "%s must be in both OLD and NEW, and is not in %s", package,
                         arguments[0]);
    if (!call_allows_diff(call, package, older))
        return EXIT_FAILED;
    if (!note_unread(call, "OLD", older, newer, package))
        note_unread(call, "NEW", newer, older, package);
    struct changes changes = diff_package(older, newer, package);
    bool is_whole = !call_has(call, &option_used) || keep_used(call, older, package, &changes);
    if (!index_check(older, &error) || !index_check(newer, &error))
        return call_fail(call, "%s", error.message);

    if (call_has(call, &option_json))
        changes_print_json(call, changes);
    else if (call_choice(call, &option_format) == FORMAT_MARKDOWN)
        changes_print_markdown(call, changes, package);
    else
        changes_print_text(call, changes);
    if (!is_whole)
        return EXIT_FAILED;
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
                   "first, and exits 1 if there are any. With --used it keeps the changes "
                   "that touch this project's files as they are now, each with its places.",
    .arguments = {{"OLD", OFFER_PATH}, {"NEW", OFFER_PATH}, {"PACKAGE", OFFER_MODULE}},
    .options = {&option_used, &option_format, &option_json, &option_python},
    .examples = {"mcidx diff snapshot.db .mypy_cache collections",
                 "mcidx diff snapshot.db .mypy_cache abc --used --format markdown"},
    .minds_changed_sources = true,
    .run = run,
};
