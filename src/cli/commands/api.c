#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/trust.h"
#include "query/api/catalog.h"

static void print_json(struct jsonl *json, const struct catalog_entry *entry) {
    jsonl_open(json, NULL);
    jsonl_text(json, "name", entry->path);
    jsonl_text(json, "definition", entry->fullname);
    jsonl_text(json, "kind", entry->kind);
    jsonl_texts(json, "signatures", entry->summaries);
    jsonl_close(json);
}

static void print_text(struct out *out, const struct catalog_entry *entry) {
    VEC_EACH (const char *, line, entry->summaries)
        out_line(out, PLAIN, "%s%s", entry->is_member ? "    " : "", *line);
}

static enum exit_code run(struct call *call) {
    const char *package = argument_package(call, call->arguments.items[0]);
    if (!package)
        return EXIT_FOUND;
    call_choose_version_for(call, package);
    if (!call_allows_listing(call, package))
        return EXIT_FAILED;
    call->index.hides_unchecked = true;
    struct api api = api_collect(&call->index, package, false);
    struct catalog catalog = catalog_of(&api);
    VEC_EACH (const struct catalog_entry, entry, catalog) {
        if (call_has(call, &option_json))
            print_json(&call->json, entry);
        else
            print_text(&call->out, entry);
    }
    if (api.unsure_modules)
        call_note(call, "the index lacks the source of %s, so some re-exports may be left out",
                  out_count((long long)api.unsure_modules, "module").text);
    return EXIT_DONE;
}

const struct command command_api = {
    .name = "api",
    .summary = "What is public?",
    .description = "Lists each public name of a package once, under the path that users import it "
                   "by, with its signature and its public members. The order is stable and there "
                   "are no line numbers, so the output suits a file under version control.",
    .arguments = {{"PACKAGE", OFFER_MODULE}},
    .options = {QUERY_OPTIONS},
    .examples = {"mcidx api collections", "mcidx api abc > api.txt"},
    .needs_index = true,
    .needs_cache = true,
    .minds_changed_sources = true,
    .run = run,
};
