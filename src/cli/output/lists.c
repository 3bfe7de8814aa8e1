#include "cli/output/lists.h"

#include "semantic/symbols/files.h"

void list_note_unread(struct call *call, const char *what) {
    struct unread_parts parts = files_unread(&call->index);
    if (!parts.count)
        return;
    const struct unread *first = parts.items;
    call_note(call, "%s of the project could not be read, so %s may be missing: %s%s%s",
              out_count((long long)parts.count, "part").text, what, first->path,
              first->line ? arena_format(&call->arena, ":%d", first->line) : "",
              parts.count > 1 ? ", and those that mcidx status lists" : "");
}

void list_module_json(struct call *call, const struct module *module, struct position position) {
    jsonl_text(&call->json, "module", module ? module->name : NULL);
    jsonl_text(&call->json, "origin", origin_names[module ? module->origin : ORIGIN_PROJECT]);
    answer_place_json(call, position);
}

void list_symbol_json(struct call *call, const struct symbol *symbol, struct position position) {
    list_module_json(call, symbol->module, position);
}

size_t list_place_column(size_t widest) {
    enum { INDENT_AND_GAP = 4, WIDEST = 56 };
    return (widest < WIDEST ? widest : WIDEST) + INDENT_AND_GAP;
}

void list_end_line(struct call *call, size_t column, struct position position, const char *remark) {
    out_pad(&call->out, column, 2);
    out_part(&call->out, CYAN, "%s", answer_place(call, position));
    if (remark)
        out_part(&call->out, DIM, "  %s", remark);
    out_end(&call->out);
}

void list_heading(struct call *call, bool is_first, const char *title, size_t count) {
    if (!is_first)
        out_end(&call->out);
    out_line(&call->out, BOLD, "%s (%s)", title, out_count((long long)count, NULL).text);
}

const char *list_files(struct call *call, struct cstr_vec paths, size_t most) {
    const char *list = "";
    for (size_t i = 0; i < paths.count && i < most; i++)
        list = arena_format(&call->arena, "%s%s%s", list, i ? ", " : "", paths.items[i]);
    return paths.count <= most
               ? list
               : arena_format(&call->arena, "%s and %s more", list,
                              out_count((long long)(paths.count - most), NULL).text);
}
