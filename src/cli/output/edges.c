#include "cli/output/edges.h"

#include "cli/arguments.h"

static const char *const formats[] = {"text", "dot", "mermaid", NULL};

const struct option option_kinds = {"kinds", "KINDS", "Follow these kinds of import",
                                    import_kind_names, .is_list = true};
const struct option option_depth = {"depth", "N", "Fold modules into their packages at this depth"};
const struct option option_graph_format = {"format", "FORMAT",
                                           "Print text, or draw for Graphviz or Mermaid", formats};

bool edges_read_options(struct call *call, enum graph_format *format, size_t *depth) {
    enum { DEEPEST = 1000 };
    *format = call_has(call, &option_json)
                  ? GRAPH_JSON
                  : (enum graph_format)call_choice(call, &option_graph_format);
    *depth = 0;
    return call_check_format(call, &option_graph_format) &&
           call_number(call, &option_depth, DEEPEST, depth);
}

struct vertices edges_select(struct call *call, const struct graph *graph, const char *typed) {
    struct namer namer = argument_namer(call);
    struct module_choice choice = naming_modules(&namer, typed);
    struct vertices selected = graph_select(graph, choice.name, choice.with_submodules);
    if (!selected.count)
        argument_reject_module(call, choice.name);
    return selected;
}

static struct position position_of(struct call *call, const struct edge *edge) {
    return module_position(&call->index, edge->importer, edge->line);
}

static const char *remark_for(struct call *call, const struct edge *edge) {
    const char *remark = import_kind_names[edge->kind];
    if (edge->is_missing)
        remark = arena_format(&call->arena, "%s, not found", remark);
    if (edge->count > 1)
        remark = arena_format(&call->arena, "%s, and %zu more", remark, edge->count - 1);
    if (edge->line && !position_of(call, edge).line)
        remark = arena_format(&call->arena, "%s, and the file has changed since", remark);
    return remark;
}

void edges_print(struct call *call, struct edges edges, size_t indent) {
    size_t widest = 0;
    VEC_EACH (struct edge *, edge, edges) {
        size_t width = out_width(str_from((*edge)->from->name)) + strlen(" -> ") +
                       out_width(str_from((*edge)->to->name));
        widest = width > widest ? width : widest;
    }
    VEC_EACH (struct edge *, edge, edges) {
        out_part(&call->out, PLAIN, "%*s%s -> ", (int)indent, "", (*edge)->from->name);
        out_part(&call->out, (*edge)->is_missing ? RED : PLAIN, "%s", (*edge)->to->name);
        list_end_line(call, list_place_column(widest) + indent - 2, position_of(call, *edge),
                      remark_for(call, *edge));
    }
}

void edges_print_json(struct call *call, struct edges edges) {
    struct jsonl *json = &call->json;
    VEC_EACH (struct edge *, item, edges) {
        const struct edge *edge = *item;
        jsonl_open(json, NULL);
        jsonl_text(json, "module", edge->from->name);
        jsonl_text(json, "target", edge->to->name);
        jsonl_text(json, "kind", import_kind_names[edge->kind]);
        jsonl_word(json, "found", edge->is_found ? "true" : edge->is_missing ? "false" : "null");
        answer_place_json(call, position_of(call, edge));
        jsonl_int(json, "count", (int64_t)edge->count);
        jsonl_close(json);
    }
}
