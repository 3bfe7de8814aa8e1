#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/baseline.h"
#include "cli/output/findings.h"
#include "cli/trust.h"
#include "query/checks/unused/unused.h"
#include "semantic/symbols/written.h"

/* The choices are in the order of enum kind, less the first. */
static const struct option option_kind = {"kind", "KINDS", "List only these kinds", kind_names + 1,
                                          .is_list = true};

static const struct option option_why = {"why", "NAME", "Say what keeps this definition",
                                         .offer = OFFER_NAME};

static bool read_question(struct call *call, struct unused_question *question) {
    struct error error = {0};
    bool is_read = project_settings(&call->project, &error);
    VEC_EACH (const struct settled_folder, folder, call->project.settled) {
        struct namer namer = {&call->index, project_folder(&call->project, folder->path)};
        is_read =
            is_read && unused_read_settings(&namer, folder->settings, &question->keeping, &error);
    }
    if (!is_read) {
        call_note(call, "%s", error.message);
        return false;
    }
    question->kinds = call_choices(call, &option_kind, UNUSED_USUAL_KINDS >> 1) << 1;
    VEC_EACH (const char *, typed, call->arguments) {
        const char *package = argument_package(call, *typed);
        if (!package)
            return false;
        VEC_PUSH(&call->arena, question->filter.packages, package);
    }
    return true;
}

static void print(struct call *call, enum finding_format format, const struct unused *unused) {
    const struct symbol *symbol = unused->symbol;
    const char *kind = kind_names[symbol->kind];
    if (format == FINDINGS_JSON) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "fullname", symbol->fullname);
        jsonl_text(&call->json, "kind", kind);
        jsonl_text(&call->json, "path", finding_path(call, unused->path));
        jsonl_line_number(&call->json, "line", unused->line);
        jsonl_line_number(&call->json, "start_line", unused->start_line);
        jsonl_line_number(&call->json, "end_line", unused->end_line);
        jsonl_close(&call->json);
        return;
    }
    if (symbol->kind == KIND_MODULE && symbol->module->is_package)
        kind = "package";
    if (format == FINDINGS_GITHUB) {
        const char *message = arena_format(&call->arena, "unused %s %s", kind, symbol->fullname);
        finding_annotate(call, (struct finding){unused->path, unused->line, "unused", message});
        return;
    }
    out_part(&call->out, CYAN, "%s", finding_place(call, unused->path, unused->line));
    out_part(&call->out, PLAIN, ": unused %s ", kind);
    out_line(&call->out, BOLD, "%s", symbol->fullname);
}

static void add_notes(struct call *call, const struct unused_answer *answer,
                      struct keeping keeping) {
    bool has_module = false;
    VEC_EACH (const struct unused, unused, answer->found)
        has_module |= unused->symbol->kind == KIND_MODULE;
    if (has_module && answer->blind.count)
        call_note(call, "%s imports modules by names that it computes. Put those under keep in %s",
                  finding_path(call, answer->blind.items[0]), SETTINGS_FILE);
    if (!answer->found.count)
        call_note(call, "found nothing %sunused in %s",
                  call_has(call, &option_baseline) ? "newly " : "",
                  out_count((long long)answer->file_count, "file").text);
    else if (!keeping.patterns.count && !keeping.packages.count)
        call_note(call,
                  "uses by other projects are not seen. A library says so in %s: [unused] "
                  "public = PACKAGE",
                  SETTINGS_FILE);
}

static enum exit_code explain(struct call *call, const struct unused_question *question) {
    const struct symbol *definition =
        argument_definition(call, call_value(call, &option_why), NAMING_ENDINGS);
    if (!definition)
        return EXIT_FAILED;
    struct reason reason = unused_explain(&call->index, question, definition);
    const struct source_file *file = files_of_module(&call->index, definition->module);
    if (!reason.text) {
        call_note(call, "nothing keeps %s", definition->fullname);
        return EXIT_FOUND;
    }
    if (!reason.path && file)
        reason = (struct reason){
            reason.text, file->path,
            definition->kind == KIND_MODULE ? 1 : written_place(&call->index, definition).line};
    if (call_has(call, &option_json)) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "fullname", definition->fullname);
        jsonl_text(&call->json, "path", finding_path(call, reason.path));
        jsonl_line_number(&call->json, "line", reason.line);
        jsonl_text(&call->json, "reason", reason.text);
        jsonl_close(&call->json);
        return EXIT_DONE;
    }
    if (reason.path)
        out_part(&call->out, CYAN, "%s: ", finding_place(call, reason.path, reason.line));
    out_line(&call->out, PLAIN, "%s is kept: %s", definition->fullname, reason.text);
    return EXIT_DONE;
}

static void drop_excused(struct call *call, struct baseline *baseline,
                         struct unused_answer *answer) {
    size_t kept = 0;
    VEC_EACH (const struct unused, unused, answer->found) {
        const char *entry =
            arena_format(&call->arena, "unused %s %s", kind_names[unused->symbol->kind],
                         unused->symbol->fullname);
        if (finding_is_here(call, unused->path) && !baseline_excuses(baseline, unused->path, entry))
            answer->found.items[kept++] = *unused;
    }
    answer->found.count = kept;
}

static enum exit_code run(struct call *call) {
    enum finding_format format;
    struct outside outside;
    struct unused_question question = {.outside = &outside};
    struct baseline baseline;
    if (!findings_read_format(call, &format) || !baseline_open(call, &baseline) ||
        !findings_have_sources(call) || !read_question(call, &question) ||
        !findings_see_all(call) || !call_trusts_records(call, NULL, RELY_ON_USES) ||
        !findings_read_outside(call, OUTSIDE_ALL, &outside))
        return EXIT_FAILED;
    VEC_EACH (const char *, package, question.filter.packages)
        if (!files_has_package(&call->index, *package))
            return call_fail(call, "%s has none of the project's files", *package);

    if (call_has(call, &option_why))
        return explain(call, &question);
    struct unused_answer answer = unused_find(&call->index, &question);
    struct error error = {0};
    if (!index_check(&call->index, &error)) /* or all that was not read would seem unused */
        return call_fail(call, "%s", error.message);
    drop_excused(call, &baseline, &answer);
    VEC_EACH (const struct unused, unused, answer.found)
        print(call, format, unused);
    if (!baseline_close(&baseline))
        return EXIT_FAILED;
    if (format != FINDINGS_JSON && !call_has(call, &option_update))
        add_notes(call, &answer, question.keeping);
    return answer.found.count ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_unused = {
    .name = "unused",
    .summary = "What does nothing use?",
    .description =
        "Lists the project's modules, classes, functions, methods and properties that nothing "
        "uses. A name whose meaning cannot be told counts as a use. What a framework, a test "
        "runner or a string may reach is not listed, nor is what mcidx.ini names under [unused] "
        "with keep or public. Exits 1 if it finds any, and 2 if part of the project could not be "
        "read.",
    .arguments = {{"PACKAGE", OFFER_MODULE, .is_optional = true, .repeats = true}},
    .options = {&option_kind, &option_why, BASELINE_OPTIONS, &option_finding_format, QUERY_OPTIONS},
    .examples = {"mcidx unused", "mcidx unused --kind variable,attribute --format github"},
    .needs_index = true,
    .gives_verdict = true,
    .run = run,
};
