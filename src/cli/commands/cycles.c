#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/drawing.h"
#include "cli/output/findings.h"
#include "cli/trust.h"

static void print_json(struct call *call, const struct cycle *cycle) {
    jsonl_open(&call->json, NULL);
    jsonl_open_array(&call->json, "modules");
    VEC_EACH (struct vertex *, module, cycle->modules)
        jsonl_text(&call->json, NULL, (*module)->name);
    jsonl_close_array(&call->json);
    jsonl_open_array(&call->json, "loop");
    edges_print_json(call, cycle->loop);
    jsonl_close_array(&call->json);
    jsonl_close(&call->json);
}

static void print_text(struct call *call, const struct cycle *cycle, bool is_first) {
    struct buf names = {0};
    VEC_EACH (struct vertex *, module, cycle->modules)
        buf_format(&names, "%s%s", names.len ? ", " : "", (*module)->name);
    if (!is_first)
        out_end(&call->out);
    out_line(&call->out, BOLD, "%s import each other",
             out_count((long long)cycle->modules.count, "module").text);
    out_wrap(&call->out, PLAIN, 2, buf_cstr(&names));
    out_line(&call->out, DIM, "  a shortest loop:");
    edges_print(call, cycle->loop, 4);
    buf_release(&names);
}

static void draw(struct call *call, enum graph_format format, const struct cycles_answer *answer) {
    struct edges edges = {0};
    struct edges loops = {0};
    VEC_EACH (const struct cycle, cycle, answer->cycles) {
        VEC_EACH (struct edge *, edge, cycle->edges)
            VEC_PUSH(&call->arena, edges, *edge);
        VEC_EACH (struct edge *, edge, cycle->loop)
            VEC_PUSH(&call->arena, loops, *edge);
    }
    drawing_print(call, format, &answer->graph, edges, loops);
}

static bool read_scope(struct call *call, struct filter *filter) {
    if (!argument_filter(call, filter))
        return false;
    VEC_EACH (const char *, typed, call->arguments) {
        const char *package = argument_package(call, *typed);
        if (!package)
            return false;
        VEC_PUSH(&call->arena, filter->packages, package);
    }
    if (!filter->packages.count && !filter->origins)
        filter->origins = 1U << ORIGIN_PROJECT;
    return true;
}

/* In a package of a workspace, those that one of its files is in. */
static void keep_those_here(struct call *call, struct cycles *cycles) {
    size_t kept = 0;
    VEC_EACH (const struct cycle, cycle, *cycles) {
        bool is_here = false;
        VEC_EACH (struct edge *, edge, cycle->edges) {
            const struct source_file *file = files_of_module(&call->index, (*edge)->importer);
            is_here |=
                finding_is_here(call, file && file->flags & FILE_IN_PROJECT ? file->path : NULL);
        }
        if (is_here)
            cycles->items[kept++] = *cycle;
    }
    cycles->count = kept;
}

static enum exit_code run(struct call *call) {
    enum graph_format format;
    size_t depth;
    struct filter filter;
    if (!edges_read_options(call, &format, &depth) || !read_scope(call, &filter))
        return EXIT_FAILED;
    unsigned kinds = call_choices(call, &option_kinds, 1U << IMPORT_EAGER);

    struct cycles_answer answer = imports_cycles(&call->index, kinds, &filter, depth);
    keep_those_here(call, &answer.cycles);
    if (!answer.cycles.count && !call_trusts_records(call, &filter, RELY_ON_IMPORTS))
        return EXIT_FAILED;
    if (!answer.module_count)
        return call_fail(call,
                         "there are no modules to look at. Name a package, or see mcidx status");
    VEC_EACH (const struct cycle, cycle, answer.cycles) {
        if (format == GRAPH_JSON)
            print_json(call, cycle);
        else if (format == GRAPH_TEXT)
            print_text(call, cycle, cycle == answer.cycles.items);
    }
    if (format == GRAPH_DOT || format == GRAPH_MERMAID)
        draw(call, format, &answer);
    if (!answer.cycles.count && format == GRAPH_TEXT)
        call_note(call, "found no cycles among %s",
                  out_count((long long)answer.module_count, "module").text);
    if (answer.unread_count)
        call_note(call,
                  "the imports of %s come from the cache, for lack of a source. It cannot always "
                  "tell which of them run",
                  out_count((long long)answer.unread_count, "module").text);
    list_note_unread(call, "imports");
    return answer.cycles.count ? EXIT_FOUND : EXIT_DONE;
}

const struct command command_cycles = {
    .name = "cycles",
    .summary = "Which modules import each other?",
    .description =
        "Lists each group of modules that import each other, largest first, with one shortest loop "
        "through it. By default it looks at the project's own modules, and only at eager imports, "
        "which are the ones that can fail at import time. Exits 1 if it finds a cycle, and 2 if a "
        "package is not in the index.",
    .arguments = {{"PACKAGE", OFFER_MODULE, .is_optional = true, .repeats = true}},
    .options = {&option_kinds, &option_depth, &option_graph_format, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx cycles", "mcidx cycles --kinds eager,deferred,typing --format mermaid"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
