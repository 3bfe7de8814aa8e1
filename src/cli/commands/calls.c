#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output/call_edges.h"
#include "cli/output/findings.h"
#include "cli/output/lists.h"

static const struct option option_levels = {"depth", "N",
                                            "Go on to what those call, N levels in all"};

static enum exit_code run(struct call *call) {
    size_t depth = 1;
    if (!call_number(call, &option_levels, INT32_MAX, &depth) || !findings_have_sources(call))
        return EXIT_FAILED;
    const struct symbol *caller =
        argument_definition(call, call->arguments.items[0], NAMING_ENDINGS);
    if (!caller)
        return EXIT_FOUND;
    if (!call_edges_are_known(call, caller))
        return EXIT_FAILED;
    struct call_edges edges = calls_from(&call->index, caller, depth);
    call_edges_print(call, edges);
    if (!edges.count)
        call_note(call, "found no calls in the body of %s", caller->fullname);
    list_note_unread(call, "calls");
    return EXIT_DONE;
}

const struct command command_calls = {
    .name = "calls",
    .summary = "What does it call?",
    .description = "Lists the calls in a function, those that Python implies too. It marks an "
                   "override that may run instead, a function that is handed on, and a call whose "
                   "target cannot be told. Only the project's functions have their bodies read.",
    .arguments = {{"NAME", OFFER_NAME}},
    .options = {&option_levels, QUERY_OPTIONS},
    .examples = {"mcidx calls app.main --depth 2"},
    .needs_index = true,
    .minds_changed_sources = true,
    .run = run,
};
