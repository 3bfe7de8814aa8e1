#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/answers.h"
#include "python/text.h"
#include "query/navigate/contents.h"
#include "query/navigate/show.h"

static const struct option option_inherited = {"inherited", NULL,
                                               "Show the members that a class inherits, too"};

static const struct option option_source = {"source", NULL, "Show the text of the definition"};

static void print_json(struct call *call, const struct naming *naming, const struct shown *shown,
                       const char *source) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    answer_naming_json(call, naming);
    jsonl_text(json, "import_as", shown->import_as);
    jsonl_text(json, "doc", shown->doc);
    if (source)
        jsonl_text(json, "text", source);
    jsonl_text(json, "seen_as", shown->seen_as);
    jsonl_text(json, "value", shown->value);
    jsonl_text(json, "deprecation", shown->deprecation);
    jsonl_texts(json, "decorators", shown->decorators);
    jsonl_texts(json, "signatures", shown->signatures);
    jsonl_texts(json, "bases", shown->bases);
    jsonl_open_array(json, "members");
    VEC_EACH (const struct shown_member, member, shown->members) {
        jsonl_open(json, NULL);
        jsonl_text(json, "name", member->name);
        jsonl_text(json, "fullname", member->fullname);
        jsonl_text(json, "kind", member->kind);
        jsonl_text(json, "type", member->type);
        jsonl_text(json, "seen_as", member->seen_as);
        jsonl_line_number(json, "line", member->line);
        jsonl_close(json);
    }
    jsonl_close_array(json);
    jsonl_close(json);
}

static void print_stub(struct out *out, struct cstr_vec lines, int indent) {
    VEC_EACH (const char *, line, lines)
        out_line(out, **line == '@' || **line == '#' ? DIM : PLAIN, "%*s%s", indent, "", *line);
}

static void print_header(struct call *call, const struct shown *shown) {
    struct out *out = &call->out;
    out_part(out, DIM, "# ");
    out_part(out, BOLD, "%s", shown->definition->fullname);
    answer_print_kind_and_place(call, shown->definition, shown->position);
    if (!cstr_equal(shown->import_as, shown->definition->fullname))
        out_line(out, DIM, "# import as %s", shown->import_as);
    if (shown->doc)
        out_wrap(out, GREEN, 0, arena_format(&call->arena, "\"\"\"%s\"\"\"", shown->doc));
}

static void print_text(struct call *call, const struct shown *shown) {
    struct out *out = &call->out;
    const struct symbol *owner = shown->definition;
    int indent = owner->kind == KIND_MODULE ? 0 : SHOW_INDENT;
    print_header(call, shown);
    print_stub(out, shown->stub, 0);
    VEC_EACH (const struct shown_member, member, shown->members) {
        if (member->owner != owner) {
            out_end(out);
            out_line(out, DIM, "%*s# from %s", indent, "", member->owner->fullname);
        }
        owner = member->owner;
        print_stub(out, member->stub, indent);
    }
}

static void print_source(struct call *call, const struct shown *shown, const char *source) {
    out_part(&call->out, DIM, "# ");
    out_part(&call->out, BOLD, "%s", shown->definition->fullname);
    answer_print_kind_and_place(call, shown->definition, shown->position);
    struct text_lines lines = text_split(&call->arena, str_from(source));
    for (size_t number = 1; number <= lines.starts.count; number++) {
        out_code(&call->out, PLAIN, text_line(&lines, number));
        out_end(&call->out);
    }
}

static enum exit_code run(struct call *call) {
    struct naming naming = argument_naming(call, call->arguments.items[0], NAMING_ENDINGS);
    const struct symbol *found = naming.resolution.definition;
    struct show_request request = {call_has(call, &option_inherited), call->out.width};
    struct shown shown = found ? show_definition(&call->index, found, request) : (struct shown){0};
    bool wants_source = found && call_has(call, &option_source);
    const char *source = wants_source ? contents_source(&call->index, found) : NULL;
    if (wants_source && !source)
        return call_fail(
            call, "the text of %s is not at hand: its file is missing, or has no statement for it",
            found->fullname);
    if (call_has(call, &option_json))
        print_json(call, &naming, &shown, source);
    else if (source)
        print_source(call, &shown, source);
    else if (found)
        print_text(call, &shown);
    argument_explain(call, &naming);
    return found ? EXIT_DONE : EXIT_FOUND;
}

const struct command command_show = {
    .name = "show",
    .summary = "What is it?",
    .description =
        "Shows a definition as a stub file would: a function's overloads, a class's bases and "
        "members, a constant's value or a module's contents, with the path to import it by. "
        "The source adds decorators, defaults and the docstring's first paragraph.",
    .arguments = {{"NAME", OFFER_NAME}},
    .options = {&option_inherited, &option_source, QUERY_OPTIONS},
    .examples = {"mcidx show os.path.join", "mcidx show collections.OrderedDict --inherited"},
    .needs_index = true,
    .run = run,
};
