#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/output/lists.h"
#include "navigate/hierarchy.h"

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
            list_symbol_json(call, relative->symbol,
                             symbol_position(&call->index, relative->symbol));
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
        list_end_line(call, column, symbol_position(&call->index, next->symbol), NULL);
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

static enum exit_code run(struct call *call) {
    struct filter filter;
    const struct symbol *class =
        argument_definition(call, call->arguments.items[0], NAMING_ENDINGS);
    if (!class || !argument_filter(call, &filter))
        return EXIT_FOUND;
    if (class->kind != KIND_CLASS)
        return call_fail(call, "%s is %s, not a class", class->fullname,
                         answer_a_kind(call, class));
    struct relatives ancestors = hierarchy_ancestors(&call->index, class, &filter);
    struct relatives descendants = hierarchy_descendants(&call->index, class, &filter);
    if (call_has(call, &option_json)) {
        print_json(call, ancestors, "ancestor");
        print_json(call, descendants, "descendant");
        return EXIT_DONE;
    }
    out_part(&call->out, BOLD, "%s", class->fullname);
    answer_print_kind_and_place(call, class, symbol_position(&call->index, class));
    print_tree(call, ancestors, "ancestors");
    print_tree(call, descendants, "descendants");
    return EXIT_DONE;
}

const struct command command_hierarchy = {
    .name = "hierarchy",
    .summary = "What is above and below a class?",
    .description = "Draws a class's ancestors and all its descendants as trees.",
    .arguments = {{"CLASS", OFFER_NAME}},
    .options = {FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx hierarchy OSError", "mcidx hierarchy Exception --origin project"},
    .needs_index = true,
    .run = run,
};
