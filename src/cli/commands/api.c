#include "cli/commands.h"

#include "cli/lists.h"
#include "query/api.h"
#include "query/stub.h"

static struct cstr_vec summaries_of(struct call *call, const struct api_name *name) {
    if (name->definition && !name->key)
        return stub_summaries(&call->index, name->definition, name->path);
    struct cstr_vec lines = {0};
    VEC_PUSH(&call->arena, lines,
             name->key ? stub_key(&call->index, name->key, name->path)
                       : arena_format(&call->arena, "%s = %s", name->path, name->fullname));
    return lines;
}

static void print_json(struct call *call, const struct api_name *name) {
    const char *kind =
        name->definition ? kind_names[name->key ? KIND_ATTRIBUTE : name->definition->kind] : NULL;
    jsonl_open(&call->json, NULL);
    jsonl_text(&call->json, "name", name->path);
    jsonl_text(&call->json, "definition", name->fullname);
    jsonl_text(&call->json, "kind", kind);
    jsonl_texts(&call->json, "signatures", summaries_of(call, name));
    jsonl_close(&call->json);
}

static enum exit_code run(struct call *call) {
    const char *package = list_package(call, call->arguments.items[0]);
    if (!package)
        return EXIT_FOUND;
    struct api api = api_collect(&call->index, package);
    struct api_names listing = api_listing(&api);
    VEC_EACH (const struct api_name, name, listing) {
        if (call_has(call, &option_json)) {
            print_json(call, name);
            continue;
        }
        bool is_member =
            name->key || (name->definition && !map_get(&api.by_path, str_from(name->path)));
        struct cstr_vec lines = summaries_of(call, name);
        VEC_EACH (const char *, line, lines)
            out_line(&call->out, PLAIN, "%s%s", is_member ? "    " : "", *line);
    }
    return EXIT_DONE;
}

const struct command command_api = {
    .name = "api",
    .summary = "What is public?",
    .description =
        "Lists each public name of a package once, under the path that users import it by, with "
        "its signature and its public members. The order is stable and there are no line numbers, "
        "so the output suits a file under version control.",
    .arguments = {{"PACKAGE", OFFER_MODULE}},
    .options = {QUERY_OPTIONS},
    .examples = {"mcidx api collections", "mcidx api abc > api.txt"},
    .needs_index = true,
    .run = run,
};
