#include "cli/output/call_edges.h"

#include "cli/output/findings.h"
#include "cli/output/lists.h"

static const char *const kind_words[] = {[CALL_DIRECT] = "direct",
                                         [CALL_OVERRIDE] = "override",
                                         [CALL_HANDED_ON] = "handed on",
                                         [CALL_UNKNOWN] = "unknown"};

static const char *target_of(const struct call_edge *edge) {
    return edge->callee ? edge->callee->fullname : edge->use.target;
}

static void print_json(struct call *call, const struct call_edge *edge) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "from", edge->use.user);
    jsonl_text(json, "target", target_of(edge));
    jsonl_text(json, "name", edge->use.name);
    jsonl_text(json, "path", finding_path(call, edge->use.file->path));
    jsonl_int(json, "line", edge->use.line);
    jsonl_int(json, "column_offset", edge->use.column);
    jsonl_bool(json, "certain", edge->kind == CALL_DIRECT);
    jsonl_text(json, "how", kind_words[edge->kind]);
    jsonl_int(json, "depth", (int64_t)edge->depth);
    jsonl_close(json);
}

static const char *place_of(struct call *call, const struct call_edge *edge) {
    return finding_place(call, edge->use.file->path, edge->use.line);
}

void call_edges_print(struct call *call, struct call_edges edges) {
    if (call_has(call, &option_json)) {
        VEC_EACH (const struct call_edge, edge, edges)
            print_json(call, edge);
        return;
    }
    struct out *out = &call->out;
    size_t widest = 0;
    VEC_EACH (const struct call_edge, edge, edges)
        widest = out_wider(widest, place_of(call, edge));
    VEC_EACH (const struct call_edge, edge, edges) {
        if (edge == edges.items || !cstr_equal(edge->use.user, edge[-1].use.user))
            out_line(out, BOLD, "%s", edge->use.user);
        out_part(out, CYAN, "  %s:", place_of(call, edge));
        out_pad(out, list_place_column(widest), 1);
        const char *target = target_of(edge) ? target_of(edge) : edge->use.receiver;
        out_text(out, PLAIN, str_from(target ? target : edge->use.name));
        if (edge->kind != CALL_DIRECT)
            out_part(out, YELLOW, "  (%s)",
                     edge->kind == CALL_UNKNOWN && edge->callee ? "possible"
                                                                : kind_words[edge->kind]);
        out_end(out);
    }
}

bool call_edges_are_known(struct call *call, const struct symbol *caller) {
    const struct source_file *file = files_of_module(&call->index, caller->module);
    bool is_known = file && file->flags & FILE_IN_PROJECT && !caller->module->is_stub;
    if (!is_known)
        call_note(call,
                  "what %s calls is not known: only the bodies in the project's files are read",
                  caller->fullname);
    return is_known;
}
