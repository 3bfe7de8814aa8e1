#include "cli/commands.h"

#include "query/freshness/status.h"
#include "query/names/absent.h"

enum { SHOWN_FINDINGS = 10 };

static const struct option option_all = {"all", NULL,
                                         "List every finding, not the first ten of each kind"};

static const struct wording {
    const char *key; /* in JSON */
    const char *noun, *title;
    const char *joint; /* between a finding's subject and its detail */
    const char *advice;
    bool may_be_for_errors; /* an older mypy leaves out such modules */
} wordings[FINDING_KIND_COUNT] = {
    [FINDING_CHANGED] = {"changed", "source", "changed since mypy ran", "  ",
                         "Their declarations are those of the old text. Run mypy again"},
    [FINDING_MISSING] = {"missing", "source", "missing", "  ",
                         "The cache is from another machine, or its environment is gone. Answers "
                         "about them have no lines. Run mypy again"},
    [FINDING_ABSENT] = {"absent", "Python file", "in the project but not in the cache", "",
                        "They are known only from their sources. Run mypy on the whole project",
                        true},
    [FINDING_UNREAD] = {"unread", "part", "of the project's files not understood", ": ",
                        "Imports and uses in them may be missing from answers"},
    [FINDING_UNCACHED] = {"uncached", "module", "imported but not cached", ", imported by ",
                          "mypy was stopped, or the source has been deleted since. Run mypy again",
                          true},
    [FINDING_UNFOUND] = {"unfound", "module", "imported but not found or not followed by mypy",
                         ", imported by ",
                         "Names from them have the type Any. Install them or their stubs where "
                         "mypy runs, or see its --follow-imports"},
    [FINDING_DANGLING] = {"dangling", "link", "dangling", " -> ",
                          "The importer was cached before its target changed, or the target is not "
                          "cached. Run mypy on the whole project"},
    [FINDING_UNREADABLE] = {"unreadable", "record", "unreadable", ": ",
                            "Their modules may be missing from answers"},
    [FINDING_OUTDATED] = {"outdated", "record", "skipped as out of date", ": ",
                          "mypy never cleans its cache. They do no harm; deleting the cache "
                          "removes them"},
};

static void print_json(struct call *call, const struct index_status *whole,
                       const struct status *status) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "python_version", status->python_version);
    jsonl_bool(json, "answers", status->answers);
    jsonl_text(json, "index", call_path(call, whole->index));
    jsonl_text(json, "cache", call_path(call, whole->cache));
    jsonl_bool(json, "has_cache", whole->is_cache_there);
    jsonl_int(json, "modules", status->modules);
    for (enum origin origin = 0; origin < ORIGIN_COUNT; origin++)
        jsonl_int(json, origin_names[origin], status->by_origin[origin]);
    jsonl_int(json, "symbols", status->symbols);
    jsonl_int(json, "cross_refs", status->cross_refs);
    jsonl_int(json, "errors", status->errors);
    jsonl_int(json, "skipped", status->skipped);
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        jsonl_int(json, wordings[kind].key, (int64_t)status->findings[kind].count);
    jsonl_open_array(json, "mypy_versions");
    VEC_EACH (const struct release_count, count, status->releases)
        jsonl_text(json, NULL, count->release);
    jsonl_close_array(json);
    jsonl_open_array(json, "findings");
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        VEC_EACH (const struct finding, finding, status->findings[kind]) {
            jsonl_open(json, NULL);
            jsonl_text(json, "kind", wordings[kind].key);
            jsonl_text(json, "subject", finding->subject);
            jsonl_text(json, "detail", finding->detail);
            jsonl_close(json);
        }
    }
    jsonl_close_array(json);
    jsonl_close(json);
}

static void print_findings(struct call *call, const struct status *status, enum finding_kind kind) {
    struct out *out = &call->out;
    const struct wording *wording = &wordings[kind];
    size_t count = status->findings[kind].count;
    size_t shown = call_has(call, &option_all) || count <= SHOWN_FINDINGS ? count : SHOWN_FINDINGS;
    out_end(out);
    out_line(out, YELLOW, "  %s %s", out_count((long long)count, wording->noun).text,
             wording->title);
    for (size_t i = 0; i < shown; i++) {
        const struct finding *finding = &status->findings[kind].items[i];
        out_part(out, PLAIN, "    %s", finding->subject);
        if (finding->detail)
            out_part(out, DIM, "%s%s", wording->joint, finding->detail);
        out_end(out);
    }
    if (shown < count)
        out_line(out, DIM, "    and %s more (--all lists them)",
                 out_count((long long)(count - shown), NULL).text);
    bool is_for_errors = wording->may_be_for_errors && status->may_lack_faulty;
    out_wrap(out, PLAIN, 4,
             arena_format(&call->arena, "%s.%s", wording->advice,
                          is_for_errors ? " " FAULTY_MODULES_ADVICE "." : ""));
}

static void print_counts(struct out *out, const struct status *status) {
    out_part(out, PLAIN, "  written by ");
    VEC_EACH (const struct release_count, count, status->releases)
        out_part(out, PLAIN, "%smypy %s (%s)", count == status->releases.items ? "" : ", ",
                 count->release ? count->release : "of an unknown release",
                 out_count(count->modules, "module").text);
    out_end(out);
    out_line(out, PLAIN, "  %s: %s of the project, %s third-party, %s of the standard library",
             out_count(status->modules, "module").text,
             out_count(status->by_origin[ORIGIN_PROJECT], NULL).text,
             out_count(status->by_origin[ORIGIN_THIRD_PARTY], NULL).text,
             out_count(status->by_origin[ORIGIN_STDLIB], NULL).text);
    out_line(out, PLAIN, "  %s, %s, %s", out_count(status->symbols, "symbol").text,
             out_count(status->cross_refs, "cross-reference").text,
             out_count(status->errors, "stored error").text);
}

static void print_text(struct call *call, const struct index_status *whole,
                       const struct status *status) {
    struct out *out = &call->out;
    if (status == whole->versions.items) {
        out_line(out, PLAIN, "index: %s", call_path(call, whole->index));
        out_line(out, PLAIN, "cache: %s%s", call_path(call, whole->cache),
                 whole->is_cache_there             ? ""
                 : index_lacks_cache(&call->index) ? " (none; the sources answer)"
                                                   : " (gone; its declarations stay)");
    }
    out_end(out);
    out_part(out, BOLD, "Python %s", status->python_version);
    out_line(out, DIM, "%s",
             status->answers && whole->versions.count > 1 ? " (answers queries)" : "");
    if (status->releases.count)
        print_counts(out, status);
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (status->findings[kind].count)
            print_findings(call, status, kind);
    if (status->may_lack_faulty && !status->by_origin[ORIGIN_PROJECT] &&
        !status->findings[FINDING_ABSENT].count) {
        out_end(out);
        out_wrap(out, YELLOW, 2,
                 "None of your own code is in the cache. " FAULTY_MODULES_ADVICE ".");
    }
}

static enum exit_code run(struct call *call) {
    struct index_status whole = status_gather(&call->index, !call_has(call, &option_python));
    VEC_EACH (const struct status, status, whole.versions)
        (call_has(call, &option_json) ? print_json : print_text)(call, &whole, status);
    return EXIT_DONE;
}

const struct command command_status = {
    .name = "status",
    .summary = "What is indexed, and what is out of date or missing?",
    .description =
        "Shows, for each version of Python, what the index holds, which sources have changed since "
        "mypy ran, and what is missing or was skipped, with the likely cause and remedy.",
    .options = {&option_all, QUERY_OPTIONS},
    .examples = {"mcidx status", "mcidx status --all"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
