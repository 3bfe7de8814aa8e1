#include "cli/commands.h"

#include "api/api.h"
#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "cli/project.h"
#include "meaning/stub.h"

static struct cstr_vec summaries_of(struct call *call, const struct api *api,
                                    const struct api_name *name) {
    /* A class has its members under one of its names only. */
    const struct api_name *first =
        name->definition && name->definition->kind == KIND_CLASS && !name->key
            ? map_get(&api->preferred, symbol_key(name->definition))
            : NULL;
    bool is_second_name = first && !cstr_equal(first->path, name->path);
    if (name->definition && !name->key && !is_second_name)
        return stub_summaries(&call->index, name->definition, name->path);
    struct cstr_vec lines = {0};
    VEC_PUSH(&call->arena, lines,
             name->key ? stub_key(&call->index, name->key, name->path)
                       : arena_format(&call->arena, "%s = %s", name->path,
                                      first ? first->path : name->fullname));
    return lines;
}

static void print_json(struct call *call, const struct api *api, const struct api_name *name) {
    const char *kind =
        name->definition ? kind_names[name->key ? KIND_ATTRIBUTE : name->definition->kind] : NULL;
    jsonl_open(&call->json, NULL);
    jsonl_text(&call->json, "name", name->path);
    jsonl_text(&call->json, "definition", name->fullname);
    jsonl_text(&call->json, "kind", kind);
    jsonl_texts(&call->json, "signatures", summaries_of(call, api, name));
    jsonl_close(&call->json);
}

static enum exit_code run(struct call *call) {
    const char *package = argument_package(call, call->arguments.items[0]);
    if (!package)
        return EXIT_FOUND;
    if (!call_allows_listing(call, package))
        return EXIT_FAILED;
    struct api api = api_collect(&call->index, package);
    struct api_names listing = api_listing(&api);
    VEC_EACH (const struct api_name, name, listing) {
        if (call_has(call, &option_json)) {
            print_json(call, &api, name);
            continue;
        }
        bool is_member =
            name->key || (name->definition && !map_get(&api.by_path, str_from(name->path)));
        struct cstr_vec lines = summaries_of(call, &api, name);
        VEC_EACH (const char *, line, lines)
            out_line(&call->out, PLAIN, "%s%s", is_member ? "    " : "", *line);
    }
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
    .minds_changed_sources = true,
    .run = run,
};
