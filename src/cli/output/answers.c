#include "cli/output/answers.h"

#include "semantic/typing/stub.h"

const char *answer_place(struct call *call, struct position position) {
    const char *path = call_path(call, position.path);
    return position.line ? arena_format(&call->arena, "%s:%d", path, position.line) : path;
}

void answer_place_json(struct call *call, struct position position) {
    jsonl_text(&call->json, "path", position.path ? call_path(call, position.path) : NULL);
    jsonl_line_number(&call->json, "line", position.line);
}

const char *answer_a_kind(struct call *call, const struct symbol *symbol) {
    const char *kind = kind_names[symbol->kind];
    return arena_format(&call->arena, "%s %s", kind[0] == 'a' ? "an" : "a", kind);
}

void answer_print_kind_and_place(struct call *call, const struct symbol *symbol,
                                 struct position position) {
    struct out *out = &call->out;
    out_part(out, PLAIN, ", %s in ", answer_a_kind(call, symbol));
    out_part(out, CYAN, "%s", answer_place(call, position));
    if (position.state == SOURCE_CHANGED)
        out_part(out, YELLOW, " (changed since mypy ran)");
    else if (position.state == SOURCE_MISSING)
        out_part(out, YELLOW, " (source missing)");
    out_end(out);
}

void answer_naming_json(struct call *call, const struct naming *naming) {
    static const char *const statuses[] = {[RESOLVE_NOT_FOUND] = "not_found",
                                           [RESOLVE_DANGLING] = "dangling",
                                           [RESOLVE_RESOLVED] = "resolved"};
    struct jsonl *json = &call->json;
    struct index *index = &call->index;
    const struct resolution *resolution = &naming->resolution;
    const struct symbol *found = resolution->definition;
    struct position position = found ? symbol_position(index, found) : (struct position){0};
    jsonl_text(json, "name", resolution->name);
    jsonl_text(json, "status", statuses[resolution->status]);
    jsonl_text(json, "definition", found ? found->fullname : NULL);
    jsonl_text(json, "kind", found ? kind_names[found->kind] : NULL);
    jsonl_text(json, "module", found ? found->module->name : NULL);
    answer_place_json(call, position);
    jsonl_text(json, "source", source_state_name(position.state));
    jsonl_text(json, "type", found ? stub_type(index, found) : NULL);
    jsonl_open_array(json, "hops");
    VEC_EACH (const struct hop, hop, resolution->hops) {
        jsonl_open(json, NULL);
        jsonl_text(json, "name", hop->name);
        jsonl_text(json, "via", hop->via);
        jsonl_close(json);
    }
    jsonl_close_array(json);
    jsonl_text(json, "also", resolution->also ? resolution->also->fullname : NULL);
    jsonl_text(json, "python_version", index->folder.python_version);
    jsonl_texts(json, "suggestions", naming->miss.suggestions);
    jsonl_text(json, "cause", naming->miss.cause);
}
