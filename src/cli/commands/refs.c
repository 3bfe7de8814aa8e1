#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "navigate/refs.h"

static const struct option option_relation = {"relation", "KINDS", "List only these relations",
                                              relation_names, .is_list = true};

static struct position position_of(struct call *call, const struct reference *reference) {
    if (reference->line)
        return module_position(reference->from->module, reference->line);
    return symbol_position(&call->index, reference->entry ? reference->entry : reference->from);
}

static void print_json(struct call *call, struct references references) {
    VEC_EACH (const struct reference, reference, references) {
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "from", reference->from->fullname);
        jsonl_text(&call->json, "relation", relation_names[reference->relation]);
        jsonl_text(&call->json, "kind", kind_names[reference->from->kind]);
        jsonl_text(&call->json, "via", reference->via);
        list_symbol_json(call, reference->from, position_of(call, reference));
        jsonl_close(&call->json);
    }
}

static void print_text(struct call *call, struct references references) {
    size_t counts[RELATION_COUNT] = {0};
    size_t widest = 0;
    VEC_EACH (const struct reference, reference, references) {
        counts[reference->relation]++;
        widest = out_wider(widest, reference->from->fullname);
    }
    VEC_EACH (const struct reference, reference, references) {
        bool is_first = reference == references.items;
        if (is_first || reference[-1].relation != reference->relation)
            list_heading(call, is_first, relation_names[reference->relation],
                         counts[reference->relation]);
        out_part(&call->out, PLAIN, "  %s", reference->from->fullname);
        list_end_line(call, list_place_column(widest), position_of(call, reference),
                      reference->via ? arena_format(&call->arena, "via %s", reference->via) : NULL);
    }
}

static enum exit_code run(struct call *call) {
    struct filter filter;
    const struct symbol *definition =
        argument_definition(call, call->arguments.items[0], NAMING_ENDINGS);
    if (!definition || !argument_filter(call, &filter))
        return EXIT_FOUND;
    unsigned relations = call_choices(call, &option_relation, ~0U);
    struct references references = refs_find(&call->index, definition, relations, &filter);
    (call_has(call, &option_json) ? print_json : print_text)(call, references);
    if (!references.count && !call_has(call, &option_json))
        call_note(call, "found no references to %s", definition->fullname);
    return EXIT_DONE;
}

const struct command command_refs = {
    .name = "refs",
    .summary = "Who refers to it?",
    .description =
        "Lists who imports a name, inherits from it, overrides it, accepts or returns it, holds it "
        "as a variable's type, or aliases it, also through aliases. If mypy ran with "
        "--cache-fine-grained, it lists the functions whose bodies use it, too.",
    .arguments = {{"NAME", OFFER_NAME}},
    .options = {&option_relation, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx refs os.PathLike --relation accepts", "mcidx refs dict --origin project"},
    .needs_index = true,
    .run = run,
};
