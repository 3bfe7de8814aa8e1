#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "project/spelling.h"
#include "query/navigate/search.h"

static const struct option option_kind = {"kind", "KINDS", "List only these kinds",
                                          kind_names + KIND_CLASS, .is_list = true};

static void print_json(struct call *call, struct symbols symbols, bool are_exact) {
    VEC_EACH (const struct symbol *, symbol, symbols) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "fullname", (*symbol)->fullname);
        jsonl_text(&call->json, "kind", kind_names[(*symbol)->kind]);
        jsonl_bool(&call->json, "exact", are_exact);
        list_symbol_json(call, *symbol, symbol_position(&call->index, *symbol));
        jsonl_close(&call->json);
    }
}

static void print_text(struct call *call, struct symbols symbols) {
    enum { KIND_WIDTH = 10 };
    size_t widest = 0;
    VEC_EACH (const struct symbol *, symbol, symbols)
        widest = out_wider(widest, (*symbol)->fullname);
    VEC_EACH (const struct symbol *, symbol, symbols) {
        out_part(&call->out, DIM, "  %-*s", KIND_WIDTH, kind_names[(*symbol)->kind]);
        out_part(&call->out, PLAIN, "%s", (*symbol)->fullname);
        list_end_line(call, list_place_column(widest) + KIND_WIDTH,
                      symbol_position(&call->index, *symbol), NULL);
    }
}

static enum exit_code run(struct call *call) {
    struct filter filter;
    if (!argument_filter(call, &filter))
        return EXIT_FOUND;
    const char *typed = arena_cstr(&call->arena, spelling_trim(call->arguments.items[0]));
    const char *pattern = strpbrk(typed, "*?[") ? typed : spelling_clean(&call->arena, typed);
    if (!pattern[0])
        return call_fail(call, "the pattern is empty. '*' matches everything");
    unsigned kinds = call_choices(call, &option_kind, ~0U) << KIND_CLASS;
    struct matches matches = search(&call->index, pattern, kinds, &filter);

    if (call_has(call, &option_json)) {
        print_json(call, matches.exact, true);
        print_json(call, matches.others, false);
        return EXIT_DONE;
    }
    if (matches.exact.count)
        list_heading(call, true, "exact matches", matches.exact.count);
    print_text(call, matches.exact);
    if (matches.others.count)
        list_heading(call, !matches.exact.count, matches.exact.count ? "other matches" : "matches",
                     matches.others.count);
    print_text(call, matches.others);
    if (!matches.exact.count && !matches.others.count)
        call_note(call, "nothing matches '%s'", pattern);
    return EXIT_DONE;
}

const struct command command_search = {
    .name = "search",
    .summary = "What is it called?",
    .description = "Finds modules and definitions by a part of their name, in any letter case, or "
                   "by a glob with *, ? and [...]. A pattern with a dot is matched against full "
                   "names. Exact matches come first.",
    .arguments = {{"PATTERN"}},
    .options = {&option_kind, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx search ordereddict", "mcidx search '*Error' --kind class --origin project"},
    .needs_index = true,
    .run = run,
};
