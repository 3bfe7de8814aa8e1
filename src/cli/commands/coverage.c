#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "cli/trust.h"
#include "query/api/coverage.h"

#include <stdlib.h>

static const struct option option_list = {"list", NULL, "List each gap and its cause"};
static const struct option option_strict = {
    "strict", NULL, "Count type completeness, with no credit for inference"};
static const struct option option_fail_under = {"fail-under", "N",
                                                "Exit 1 if less than N percent is typed"};

static void print_tally_json(struct call *call, const struct tally *tally) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "module", tally->module ? tally->module->name : NULL);
    jsonl_int(json, "symbols", tally->symbols);
    jsonl_int(json, "typed", tally->typed);
    jsonl_int(json, "explicit_any", tally->explicit_any);
    jsonl_word(json, "percent", arena_format(&call->arena, "%.1f", tally_percent(tally)));
    if (call_has(call, &option_list)) {
        jsonl_open_array(json, "gaps");
        VEC_EACH (const struct gap, gap, tally->gaps) {
            jsonl_open(json, NULL);
            jsonl_text(json, "name", gap->path);
            jsonl_text(json, "role", gap->slot.role);
            jsonl_text(json, "parameter", gap->slot.parameter);
            jsonl_text(json, "type", gap->slot.type.text);
            jsonl_text(json, "cause", gap->cause->code);
            jsonl_text(json, "culprit", gap->culprit ? gap->culprit->fullname : NULL);
            answer_place_json(call, symbol_position(&call->index, gap->definition));
            jsonl_close(json);
        }
        jsonl_close_array(json);
    }
    jsonl_close(json);
}

static void print_gap(struct call *call, const struct gap *gap) {
    struct out *out = &call->out;
    out_part(out, CYAN, "%s", answer_place(call, symbol_position(&call->index, gap->definition)));
    out_part(out, PLAIN, ": %s: %s%s%s: ", gap->path, gap->slot.role,
             gap->slot.parameter ? " " : "", gap->slot.parameter ? gap->slot.parameter : "");
    out_part(out, YELLOW, "%s", gap->cause->words);
    if (gap->slot.type.text && !cstr_equal(gap->slot.type.text, "Any"))
        out_part(out, DIM, ", in %s", gap->slot.type.text);
    if (gap->culprit)
        out_part(out, DIM, "; see %s", gap->culprit->fullname);
    out_end(out);
}

static void print_tally(struct call *call, const struct tally *tally, size_t column) {
    enum style style = tally->module ? PLAIN : BOLD;
    out_part(&call->out, style, "%s", tally->module ? tally->module->name : "total");
    out_pad(&call->out, column, 0);
    out_line(&call->out, style, "  %7lld  %7lld  %6.1f%%  %12lld", (long long)tally->symbols,
             (long long)tally->typed, tally_percent(tally), (long long)tally->explicit_any);
}

static void print_text(struct call *call, const struct coverage *coverage) {
    size_t widest = strlen("module");
    bool has_listed = false;
    VEC_EACH (struct tally *, tally, coverage->modules) {
        widest = out_wider(widest, (*tally)->module->name);
        for (size_t i = 0; call_has(call, &option_list) && i < (*tally)->gaps.count;
             i++, has_listed = true)
            print_gap(call, &(*tally)->gaps.items[i]);
    }
    if (has_listed)
        out_end(&call->out);
    out_line(&call->out, BOLD, "%-*s  symbols    typed    share  explicit Any", (int)widest,
             "module");
    VEC_EACH (struct tally *, tally, coverage->modules)
        print_tally(call, *tally, widest);
    print_tally(call, &coverage->total, widest);
}

static bool read_threshold(struct call *call, double *threshold) {
    const char *text = call_value(call, &option_fail_under);
    char *end = NULL;
    *threshold = text ? strtod(text, &end) : 0;
    if (!text ||
        (end != text && (!*end || cstr_equal(end, "%")) && *threshold >= 0 && *threshold <= 100))
        return true;
    call_note(call, "--fail-under takes a percentage from 0 to 100, such as 92.5; not '%s'", text);
    return false;
}

static enum exit_code run(struct call *call) {
    double threshold;
    if (!read_threshold(call, &threshold))
        return EXIT_FAILED;
    const char *package = argument_package(call, call->arguments.items[0]);
    if (!package)
        return EXIT_FAILED;
    call_choose_version_for(call, package);
    if (!(call_has(call, &option_fail_under) ? call_allows_threshold
                                             : call_allows_listing)(call, package))
        return EXIT_FAILED;
    call->index.hides_unchecked = true;
    struct api api = api_collect(&call->index, package, false);
    struct coverage coverage = coverage_measure(&api, call_has(call, &option_strict));
    const struct tally *total = &coverage.total;
    if (call_has(call, &option_json)) {
        VEC_EACH (struct tally *, tally, coverage.modules)
            print_tally_json(call, *tally);
        print_tally_json(call, total);
    } else {
        print_text(call, &coverage);
    }
    if (coverage.unsure_modules)
        call_note(
            call,
            "the index lacks the source of %s, so some variables may wrongly count as inferred",
            out_count((long long)coverage.unsure_modules, "module").text);
    if (tally_reaches(total, threshold))
        return EXIT_DONE;
    if (coverage.unsure_modules) {
        struct coverage lenient = coverage_measure(&api, false);
        if (tally_reaches(&lenient.total, threshold))
            return call_fail(call, "cannot tell whether %s reaches %g%%", package, threshold);
    }
    call_note(call, "%.1f%% of %s is typed, which is under %g%%", tally_percent(total), package,
              threshold);
    return EXIT_FOUND;
}

const struct command command_coverage = {
    .name = "coverage",
    .summary = "How much of the API is typed?",
    .description =
        "Gives the share of a package's public API that is fully typed, for each module that "
        "defines some of it and in all. A gap is a missing annotation, a bare generic, or an Any "
        "from a missing import or an error. An explicit Any is no gap, and is counted apart. "
        "With --strict, a type that is only inferred, or that names a class with gaps, is a gap "
        "too.",
    .arguments = {{"PACKAGE", OFFER_MODULE}},
    .options = {&option_list, &option_strict, &option_fail_under, QUERY_OPTIONS},
    .examples = {"mcidx coverage collections --list", "mcidx coverage abc --fail-under 50"},
    .needs_index = true,
    .needs_cache = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
