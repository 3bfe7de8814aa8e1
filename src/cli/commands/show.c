#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/answers.h"
#include "lookup/exports.h"
#include "lookup/members.h"
#include "meaning/stub.h"

#include <limits.h>

enum { INDENT = 4 };

static const struct option option_inherited = {"inherited", NULL,
                                               "Show the members that a class inherits, too"};

struct member {
    const struct symbol *entry;
    const struct symbol *owner;
    size_t group; /* its owner's place among the owners */
    int line;
};

struct members {
    VEC_OF(struct member);
};

/* By owner; then imports; then as in the source, where that is known. */
static int compare_members(const void *first, const void *second) {
    const struct member *a = first;
    const struct member *b = second;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    int order = (a->entry->kind != KIND_CROSS_REF) - (b->entry->kind != KIND_CROSS_REF);
    if (!order && a->line != b->line)
        order = (a->line ? a->line : INT_MAX) < (b->line ? b->line : INT_MAX) ? -1 : 1;
    return order ? order : strcmp(a->entry->name, b->entry->name);
}

static struct members members_of(struct call *call, const struct symbol *owner) {
    struct index *index = &call->index;
    struct members members = {0};
    if (owner->kind != KIND_CLASS && owner->kind != KIND_MODULE)
        return members;
    bool inherits = owner->kind == KIND_CLASS && call_has(call, &option_inherited);
    struct symbols entries =
        inherits ? members_with_inherited(index, owner) : members_own(index, owner);
    struct member member = {.owner = owner};
    VEC_EACH (const struct symbol *, entry, entries) {
        const struct symbol *holder = inherits ? symbol_owner(index, *entry) : owner;
        member = (struct member){*entry, holder ? holder : owner,
                                 member.group + !symbol_equal(holder, member.owner),
                                 symbol_position(index, *entry).line};
        VEC_PUSH(&call->arena, members, member);
    }
    VEC_SORT(members, compare_members);
    return members;
}

static void add_signatures_json(struct call *call, const struct symbol *symbol) {
    jsonl_open_array(&call->json, "signatures");
    if (symbol)
        VEC_EACH (const struct signature, signature,
                  symbol_declaration(&call->index, symbol)->signatures)
            jsonl_text(&call->json, NULL,
                       stub_signature(&call->index, symbol, signature, symbol->name));
    jsonl_close_array(&call->json);
}

static void add_member_json(struct call *call, const char *name, const char *fullname,
                            const char *kind, const char *type, int line) {
    jsonl_open(&call->json, NULL);
    jsonl_text(&call->json, "name", name);
    jsonl_text(&call->json, "fullname", fullname);
    jsonl_text(&call->json, "kind", kind);
    jsonl_text(&call->json, "type", type);
    jsonl_line_number(&call->json, "line", line);
    jsonl_close(&call->json);
}

static void add_members_json(struct call *call, const struct symbol *owner) {
    struct index *index = &call->index;
    VEC_EACH (const struct dict_key, key, symbol_declaration(index, owner)->keys)
        add_member_json(call, key->name,
                        arena_format(&call->arena, "%s.%s", owner->fullname, key->name),
                        kind_names[KIND_ATTRIBUTE], key->type.text, 0);
    struct members members = members_of(call, owner);
    VEC_EACH (const struct member, member, members) {
        const struct symbol *found = resolve_links(index, member->entry);
        add_member_json(call, member->entry->name,
                        found ? found->fullname : symbol_target(index, member->entry),
                        found ? kind_names[found->kind] : NULL,
                        found ? stub_type(index, found) : NULL, member->line);
    }
}

static void print_json(struct call *call, const struct naming *naming) {
    struct jsonl *json = &call->json;
    const struct symbol *found = naming->resolution.definition;
    const struct declaration *declaration =
        found ? symbol_declaration(&call->index, found) : &(struct declaration){0};
    jsonl_open(json, NULL);
    answer_naming_json(call, naming);
    jsonl_text(json, "import_as", found ? export_import_path(&call->index, found) : NULL);
    jsonl_text(json, "value", declaration->value);
    jsonl_text(json, "deprecation", declaration->deprecation);
    add_signatures_json(call, found);
    jsonl_open_array(json, "bases");
    VEC_EACH (const struct base, base, declaration->bases)
        jsonl_text(json, NULL, base->type.text);
    jsonl_close_array(json);
    jsonl_open_array(json, "members");
    if (found)
        add_members_json(call, found);
    jsonl_close_array(json);
    jsonl_close(json);
}

/* `ending` goes after a class's header. */
static void print_stub(struct call *call, const struct symbol *symbol, size_t indent,
                       const char *ending) {
    struct out *out = &call->out;
    if (symbol->kind == KIND_CROSS_REF) {
        out_line(out, PLAIN, "%*s%s = %s", (int)indent, "", symbol->name,
                 symbol_target(&call->index, symbol));
        return;
    }
    bool has_body = symbol->kind == KIND_CLASS && !(symbol->flags & BINDING_NEW_TYPE);
    struct cstr_vec lines = stub_lines(&call->index, symbol, out->width - indent);
    for (size_t i = 0; i < lines.count; i++)
        out_line(out, lines.items[i][0] == '@' ? DIM : PLAIN, "%*s%s%s", (int)indent, "",
                 lines.items[i], has_body && i + 1 == lines.count ? ending : "");
}

static void print_header(struct call *call, const struct symbol *found) {
    struct out *out = &call->out;
    struct position position = symbol_position(&call->index, found);
    out_part(out, DIM, "# ");
    out_part(out, BOLD, "%s", found->fullname);
    answer_print_kind_and_place(call, found, position);
    const char *path = export_import_path(&call->index, found);
    if (!cstr_equal(path, found->fullname))
        out_line(out, DIM, "# import as %s", path);
}

static void print_text(struct call *call, const struct symbol *found) {
    struct index *index = &call->index;
    const struct declaration *declaration = symbol_declaration(index, found);
    struct members members =
        found->flags & BINDING_NEW_TYPE ? (struct members){0} : members_of(call, found);
    size_t indent = found->kind == KIND_MODULE ? 0 : INDENT;
    print_header(call, found);
    if (found->kind != KIND_MODULE)
        print_stub(call, found, 0, members.count || declaration->keys.count ? ":" : ": ...");
    VEC_EACH (const struct dict_key, key, declaration->keys)
        out_line(&call->out, PLAIN, "%*s%s", INDENT, "", stub_key(index, key, key->name));
    size_t group = 0;
    VEC_EACH (const struct member, member, members) {
        if (member->group != group) {
            out_end(&call->out);
            out_line(&call->out, DIM, "%*s# from %s", INDENT, "", member->owner->fullname);
        }
        group = member->group;
        print_stub(call, member->entry, indent, ": ...");
    }
}

static enum exit_code run(struct call *call) {
    struct naming naming = argument_naming(call, call->arguments.items[0], NAMING_ENDINGS);
    const struct symbol *found = naming.resolution.definition;
    if (call_has(call, &option_json))
        print_json(call, &naming);
    else if (found)
        print_text(call, found);
    argument_explain(call, &naming);
    return found ? EXIT_DONE : EXIT_FOUND;
}

const struct command command_show = {
    .name = "show",
    .summary = "What is it?",
    .description =
        "Shows a definition as a stub file would: a function's overloads, a class's bases and "
        "members, a constant's value or a module's contents, with the path to import it by.",
    .arguments = {{"NAME", OFFER_NAME}},
    .options = {&option_inherited, QUERY_OPTIONS},
    .examples = {"mcidx show os.path.join", "mcidx show collections.OrderedDict --inherited"},
    .needs_index = true,
    .run = run,
};
