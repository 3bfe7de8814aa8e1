#include "cli/commands.h"

#include "base/pool.h"
#include "cli/trust.h"
#include "query/freshness/indexes.h"
#include "query/freshness/status.h"
#include "semantic/symbols/files.h"

#include <uv.h>

static const struct option option_fresh = {"fresh", NULL,
                                           "Decode every module, not only those that changed"};

static void summarize(struct call *call, const struct build_result *result, double seconds) {
    struct index_counts counts = status_counts(&call->index);
    const char *path = call_path(call, call->index.path);

    if (call_has(call, &option_json)) {
        jsonl_open(&call->json, NULL);
        jsonl_int(&call->json, "modules", counts.modules);
        jsonl_int(&call->json, "symbols", counts.symbols);
        jsonl_int(&call->json, "cross_refs", counts.cross_refs);
        jsonl_int(&call->json, "decoded", (int64_t)result->decoded);
        jsonl_int(&call->json, "skipped", counts.skipped);
        jsonl_text(&call->json, "index", path);
        jsonl_close(&call->json);
        return;
    }
    struct out *out = &call->out;
    if (index_lacks_cache(&call->index)) {
        out_line(out, PLAIN, "%s: %s, and no cache", path,
                 out_count((long long)files_of_project(&call->index).count, "project file").text);
        return;
    }
    out_part(out, PLAIN, "%s: %s, %s, %s", path, out_count(counts.modules, "module").text,
             out_count(counts.symbols, "symbol").text,
             out_count(counts.cross_refs, "cross-reference").text);
    if (counts.skipped)
        out_part(out, PLAIN, ", %s skipped", out_count(counts.skipped, "record").text);
    if (result->wrote)
        out_line(out, DIM, " (%s decoded in %.2f s)",
                 out_count((long long)result->decoded, NULL).text, seconds);
    else
        out_line(out, DIM, " (up to date)");
}

static enum exit_code run(struct call *call) {
    uint64_t start = uv_hrtime();
    struct error error = {0};
    struct build_order order = {call->arguments.count ? call->arguments.items[0] : NULL,
                                call_value(call, &option_db),
                                .starts_over = call_has(call, &option_fresh)};
    if (!call_number(call, &option_jobs, POOL_MAX_THREADS, &order.thread_count))
        return EXIT_FAILED;
    struct build_result result;
    if (!project_build(&call->project, order, &result, &call->index, &error))
        return call_fail(call, "%s", error.message);

    call->is_live = !order.snapshot;
    if (result.was_damaged)
        call_note(call, "the index was damaged, and has been built again");
    struct findings unreadable = status_unreadable(&call->index);
    VEC_EACH (const struct finding, record, unreadable)
        call_note(call, "skipped %s: %s", record->subject, record->detail);
    call_note_changed(call);
    summarize(call, &result, (double)(uv_hrtime() - start) / 1e9);
    return unreadable.count ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_build = {
    .name = "build",
    .summary = "Create or update the index",
    .description =
        "Creates the index, or updates it with the entries that changed. CACHE is a .mypy_cache, "
        "one version folder in it, or the folder that holds it. It defaults to the cache that was "
        "named last, then to where mypy writes: $MYPY_CACHE_DIR, cache_dir in its configuration, "
        "or the project's .mypy_cache. Queries "
        "update the default index by themselves. Exits 1 if some records could not be read.",
    .arguments = {{"CACHE", OFFER_PATH, .is_optional = true}},
    .options = {&option_fresh, &option_jobs, &option_json, &option_db},
    .examples = {"mcidx build .mypy_cache", "mcidx build --db snapshot.db"},
    .run = run,
};
