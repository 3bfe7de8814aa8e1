#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output/answers.h"
#include "cli/output/lists.h"
#include "python/names.h"
#include "query/navigate/contents.h"

static void print_json(struct call *call, const char *path, const struct content *content) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "fullname", content->fullname);
    jsonl_text(json, "kind", kind_names[content->kind]);
    answer_place_json(call, (struct position){path, .line = content->line});
    jsonl_int(json, "start_line", content->start_line);
    jsonl_int(json, "end_line", content->end_line);
    jsonl_text(json, "signature", content->header);
    jsonl_close(json);
}

static void print_text(struct call *call, const struct content *content) {
    enum { HEADER_COLUMN = 12, INDENT = 4 };
    struct out *out = &call->out;
    out_part(out, CYAN, "%d", content->start_line);
    if (content->end_line > content->start_line)
        out_part(out, CYAN, "-%d", content->end_line);
    out_pad(out, HEADER_COLUMN + INDENT * content->depth, 1);
    out_line(out, PLAIN, "%s", content->header);
}

static enum exit_code print_outline(struct call *call, const char *typed) {
    const struct symbol *found = argument_definition(call, typed, NAMING_NAMES);
    struct contents contents;
    if (!found)
        return EXIT_FOUND;
    if (!contents_of_module(&call->index, found->module, &contents))
        return call_fail(
            call, "the source of %s is missing or has changed. mcidx show lists what it declares",
            found->module->name);
    const char *path = found->module->source;
    if (!call_has(call, &option_json))
        out_line(&call->out, BOLD, "%s", call_path(call, path));
    VEC_EACH (const struct content, content, contents) {
        if (!name_is_within(content->fullname, found->fullname))
            continue;
        if (call_has(call, &option_json))
            print_json(call, path, content);
        else
            print_text(call, content);
    }
    return EXIT_DONE;
}

static enum exit_code run(struct call *call) {
    enum exit_code worst = EXIT_DONE;
    VEC_EACH (const char *, typed, call->arguments) {
        enum exit_code code = print_outline(call, *typed);
        worst = code > worst ? code : worst;
    }
    list_note_unread(call, "definitions");
    return worst;
}

const struct command command_outline = {
    .name = "outline",
    .summary = "What is in this file?",
    .description =
        "Lists the classes, functions and variables of a file in their order, each with its lines "
        "and its header as written. PATH may also be the name of a module or a class.",
    .arguments = {{"PATH", OFFER_PATH, .repeats = true}},
    .options = {QUERY_OPTIONS},
    .examples = {"mcidx outline app/models.py"},
    .needs_index = true,
    .minds_changed_sources = true,
    .run = run,
};
