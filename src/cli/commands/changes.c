#include "cli/commands.h"
#include "cli/output/findings.h"
#include "query/review/review.h"

static const char *const change_names[] = {[REVISION_ADDED] = "added",
                                           [REVISION_REMOVED] = "removed",
                                           [REVISION_SIGNATURE] = "signature",
                                           [REVISION_BODY] = "body"};

static void print_json(struct call *call, const struct revision *revision) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "fullname", revision->fullname);
    jsonl_text(json, "kind",
               revision->kind == KIND_CROSS_REF ? "import" : kind_names[revision->kind]);
    jsonl_text(json, "path", finding_path(call, revision->path));
    jsonl_int(json, "line", revision->line);
    jsonl_text(json, "change", change_names[revision->change]);
    jsonl_open_array(json, "broken");
    VEC_EACH (const struct misfit, misfit, revision->misfits) {
        jsonl_open(json, NULL);
        jsonl_text(json, "path", finding_path(call, misfit->path));
        jsonl_int(json, "line", misfit->line);
        jsonl_bool(json, "certain", misfit->is_certain);
        jsonl_text(json, "reason", misfit->reason);
        jsonl_close(json);
    }
    jsonl_close_array(json);
    jsonl_close(json);
}

static void print_text(struct call *call, const struct revision *revision) {
    struct out *out = &call->out;
    out_part(out, DIM, "%-10s", change_names[revision->change]);
    out_part(out, BOLD, "%s", revision->fullname);
    out_line(out, CYAN, "  %s", finding_place(call, revision->path, revision->line));
    VEC_EACH (const struct misfit, misfit, revision->misfits) {
        out_part(out, CYAN, "  %s: ", finding_place(call, misfit->path, misfit->line));
        out_part(out, misfit->is_certain ? RED : YELLOW, "%s",
                 misfit->is_certain ? "broken" : "possible");
        out_line(out, PLAIN, ": %s", misfit->reason);
    }
}

static enum exit_code run(struct call *call) {
    const char *since = call->arguments.count ? call->arguments.items[0] : "HEAD";
    enum finding_format format;
    if (!findings_read_format(call, &format) || !findings_have_sources(call) ||
        !findings_see_all(call))
        return EXIT_FAILED;
    struct revisions revisions;
    struct error error = {0};
    if (!review_since(&call->index, since, &revisions, &error))
        return call_fail(call, "%s", error.message);
    bool is_broken = false;
    VEC_EACH (const struct revision, revision, revisions) {
        if (format == FINDINGS_JSON)
            print_json(call, revision);
        else if (format == FINDINGS_TEXT)
            print_text(call, revision);
        VEC_EACH (const struct misfit, misfit, revision->misfits) {
            is_broken |= misfit->is_certain;
            if (format == FINDINGS_GITHUB)
                finding_annotate(call,
                                 (struct finding){misfit->path, misfit->line, revision->fullname,
                                                  misfit->reason, !misfit->is_certain});
        }
    }
    if (!revisions.count && format == FINDINGS_TEXT)
        call_note(call, "no definition has changed since %s", since);
    return is_broken ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_changes = {
    .name = "changes",
    .summary = "What did this branch change, and what does that break?",
    .description =
        "Lists the definitions that were added, removed or changed since the branch left REV, the "
        "working tree included. REV is HEAD by default. Under each are the uses that no longer "
        "fit: a call with the wrong arguments, a name that is gone, an override that no longer "
        "matches. Layout and comments are no change. Exits 1 if a use is certainly broken.",
    .arguments = {{"REV", .is_optional = true}},
    .options = {&option_finding_format, &option_json, &option_python},
    .examples = {"mcidx changes", "mcidx changes origin/main --format github"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
