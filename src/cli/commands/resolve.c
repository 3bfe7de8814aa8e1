#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/answers.h"
#include "python/names.h"
#include "semantic/symbols/declaration.h"

static void print_way(struct call *call, const struct resolution *resolution) {
    struct out *out = &call->out;
    const struct symbol *found = resolution->definition;
    const char *last = resolution->name;
    out_part(out, BOLD, "%s", last);
    VEC_EACH (const struct hop, hop, resolution->hops) {
        /* A package's link to its own submodule, which the name spells out already, is no news. */
        if (!name_is_within(last, hop->name))
            out_part(out, PLAIN, " -> %s", last = hop->name);
    }
    if (found && !cstr_equal(found->fullname, last))
        out_part(out, PLAIN, " -> %s", found->fullname);
}

static void print_resolution(struct call *call, const struct resolution *resolution) {
    struct out *out = &call->out;
    const struct symbol *found = resolution->definition;
    print_way(call, resolution);
    if (!found) {
        out_line(out, RED, ", dangling");
        return;
    }
    answer_print_kind_and_place(call, found, symbol_position(&call->index, found));

    const char *type = symbol_declaration(&call->index, found)->type.text;
    if (found->kind == KIND_ALIAS && type)
        out_line(out, PLAIN, "  = %s", type);
    if (found->flags & BINDING_FOREIGN)
        out_wrap(out, DIM, 2, "It stands for an import that mypy could not follow.");
    if (resolution->also)
        out_line(out, DIM, "  It hides the module %s, in %s", resolution->also->fullname,
                 answer_place(call, symbol_position(&call->index, resolution->also)));
}

static void print_naming(struct call *call, const struct naming *naming) {
    if (call_has(call, &option_json)) {
        jsonl_open(&call->json, NULL);
        answer_naming_json(call, naming);
        jsonl_close(&call->json);
    } else if (naming->resolution.status != RESOLVE_NOT_FOUND) {
        print_resolution(call, &naming->resolution);
    }
}

static enum exit_code run(struct call *call) {
    enum exit_code code = EXIT_DONE;
    VEC_EACH (const char *, typed, call->arguments) {
        struct naming naming = argument_naming(call, *typed, NAMING_PLACES);
        VEC_EACH (const struct symbol *, definition, naming.definitions) {
            naming.resolution.definition = *definition;
            print_naming(call, &naming);
        }
        if (!naming.definitions.count) {
            print_naming(call, &naming);
            argument_explain(call, &naming);
            code = EXIT_FOUND;
        }
    }
    return code;
}

const struct command command_resolve = {
    .name = "resolve",
    .summary = "Where is a name defined?",
    .description =
        "Reads each dotted name as Python would, through modules, imports, aliases, "
        "nested classes and base classes, and shows each step. A name starts with a "
        "module or a builtin, or is a place: path:line:column. Exits 1 if one does not resolve.",
    .arguments = {{"NAME", OFFER_NAME, .repeats = true}},
    .options = {QUERY_OPTIONS},
    .examples = {"mcidx resolve typing.Dict", "mcidx resolve os.path.join dict.get --json"},
    .needs_index = true,
    .run = run,
};
