#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "query/navigate/hierarchy.h"

enum { BRANCH_WIDTH = 4 };

static void print_json(struct call *call, struct relatives relatives, const char *relation) {
    VEC_EACH (struct relative *, item, relatives) {
        const struct relative *relative = *item;
        if (!relative->is_listed)
            continue;
        jsonl_open(&call->json, NULL);
        jsonl_text(&call->json, "fullname", relative->fullname);
        jsonl_text(&call->json, "relation", relation);
        jsonl_int(&call->json, "depth", (int64_t)relative->depth);
        if (relative->symbol)
            list_symbol_json(call, relative->symbol, relative->position);
        jsonl_close(&call->json);
    }
}

static bool is_in_tree(const struct relative *relative) {
    return relative->is_listed || relative->leads_to_listed;
}

/* A class with several ways to it is drawn in full once, at its least depth. */
static void draw(struct call *call, struct relative *parent, struct buf *prefix, size_t column) {
    size_t left = 0;
    VEC_EACH (struct relative *, next, parent->next)
        left += is_in_tree(*next);
    VEC_EACH (struct relative *, item, parent->next) {
        struct relative *next = *item;
        if (!is_in_tree(next))
            continue;
        bool is_repeat = next->is_drawn || next->depth != parent->depth + 1;
        out_part(&call->out, DIM, "%s%s", buf_cstr(prefix), --left ? "├── " : "└── ");
        out_part(&call->out, next->is_listed && !is_repeat ? PLAIN : DIM, "%s", next->fullname);
        if (is_repeat || !next->symbol) {
            out_line(&call->out, DIM, "%s", is_repeat ? " (again)" : " (not in the index)");
            continue;
        }
        list_end_line(call, column, next->position, NULL);
        next->is_drawn = true;
        size_t len = prefix->len;
        buf_add_cstr(prefix, left ? "│   " : "    ");
        draw(call, next, prefix, column);
        prefix->len = len;
    }
}

static void print_tree(struct call *call, struct relatives relatives, const char *title) {
    size_t count = 0;
    size_t widest = 0;
    VEC_EACH (struct relative *, relative, relatives) {
        size_t width =
            (*relative)->depth * BRANCH_WIDTH + out_width(str_from((*relative)->fullname));
        count += (*relative)->is_listed;
        widest = is_in_tree(*relative) && width > widest ? width : widest;
    }
    struct buf prefix = {0};
    list_heading(call, false, title, count);
    draw(call, relatives.items[0], &prefix, list_place_column(widest) - 2);
    buf_release(&prefix);
}

static void print_text(struct call *call, const struct hierarchy *hierarchy) {
    const struct relative *root = hierarchy->ancestors.items[0];
    out_part(&call->out, BOLD, "%s", root->fullname);
    answer_print_kind_and_place(call, root->symbol, root->position);
    print_tree(call, hierarchy->ancestors, "ancestors");
    print_tree(call, hierarchy->descendants, "descendants");
    if (hierarchy->implementers.count && !hierarchy->is_satisfied_by_all)
        print_tree(call, hierarchy->implementers, "implementers");
}

static enum exit_code run(struct call *call) {
    struct filter filter;
    const struct symbol *class =
        argument_definition(call, call->arguments.items[0], NAMING_ENDINGS);
    if (!class || !argument_filter(call, &filter))
        return EXIT_FOUND;
    if (class->kind != KIND_CLASS)
        return call_fail(call, "%s is %s, not a class", class->fullname,
                         answer_a_kind(call, class));
    struct hierarchy hierarchy = hierarchy_of(&call->index, class, &filter);
    if (call_has(call, &option_json)) {
        print_json(call, hierarchy.ancestors, "ancestor");
        print_json(call, hierarchy.descendants, "descendant");
        print_json(call, hierarchy.implementers, "implementer");
    } else {
        print_text(call, &hierarchy);
    }
    if (hierarchy.is_satisfied_by_all)
        call_note(call, "%s has no members, so every class implements it", class->fullname);
    if (hierarchy.local_inheritor_in)
        call_note(call, "classes inside functions are not listed. One in %s is a descendant",
                  hierarchy.local_inheritor_in);
    return EXIT_DONE;
}

const struct command command_hierarchy = {
    .name = "hierarchy",
    .summary = "What is above and below a class?",
    .description = "Draws a class's ancestors and all its descendants as trees. For a protocol it "
                   "lists the implementers too: the classes whose members and signatures fit. "
                   "CLASS may be path:line:column, or the last parts of a name.",
    .arguments = {{"CLASS", OFFER_NAME}},
    .options = {FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx hierarchy OSError", "mcidx hierarchy Exception --origin project",
                 "mcidx hierarchy typing.SupportsIndex"},
    .needs_index = true,
    .run = run,
};
