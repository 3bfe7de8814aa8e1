#include "cli/answers.h"

#include "base/path.h"
#include "meaning/stub.h"
#include "model/names.h"
#include "project/miss.h"
#include "project/spelling.h"

static bool looks_like_path(const char *text) {
    return strpbrk(text, "/\\") || cstr_ends_with(text, ".py") || cstr_ends_with(text, ".pyi");
}

static bool is_at(const struct module *module, const char *path) {
    const char *inside = path_below(path, module->source);
    return inside && (cstr_equal(inside, ".") || name_is_init_file(inside));
}

struct module *answer_module_at(struct call *call, const char *path) {
    struct arena *arena = &call->arena;
    struct str text = str_from(path_with_slashes(arena, arena_cstr(arena, spelling_trim(path))));
    while (str_starts_with(text, STR("./")))
        text = str_slice(text, 2, text.len);
    while (text.len > 1 && str_ends_with(text, STR("/")))
        text.len--;
    const char *plain = arena_cstr(arena, text);
    const char *real = path_real(arena, plain);
    /* The file need not exist: it may be deleted, or the index may be of another machine's
     * cache. */
    const char *const readings[] = {real, path_join(arena, call->working_folder, plain),
                                    path_join(arena, call->index.source_base, plain)};
    struct modules modules = index_modules(&call->index, NULL);
    for (size_t i = real ? 0 : 1; i < COUNT_OF(readings); i++)
        VEC_EACH (struct module *, module, modules)
            if (is_at(*module, readings[i]))
                return *module;
    VEC_EACH (struct module *, module, modules) /* mypy may have reached it through a link */
        if (real && cstr_equal(path_name((*module)->source), path_name(real)) &&
            cstr_equal(path_real(arena, (*module)->source), real))
            return *module;
    return NULL;
}

struct resolution answer_resolve(struct call *call, const char *typed) {
    struct resolution resolution = resolve(&call->index, spelling_clean(&call->arena, typed));
    if (resolution.status != RESOLVE_NOT_FOUND)
        return resolution;
    /* The keys of a functional enum can hold what cleaning takes out. */
    struct resolution as_typed = resolve(&call->index, typed);
    if (as_typed.status != RESOLVE_NOT_FOUND)
        return as_typed;
    const struct module *module =
        looks_like_path(resolution.name) ? answer_module_at(call, typed) : NULL;
    return module ? (struct resolution){resolution.name, RESOLVE_RESOLVED, module->symbol}
                  : resolution;
}

void answer_miss(struct call *call, const struct resolution *resolution) {
    if (resolution->status == RESOLVE_NOT_FOUND && strpbrk(resolution->name, "/\\")) {
        call_note(call, "no module in the index has the source %s", resolution->name);
        return;
    }
    struct miss miss = miss_explain(&call->index, resolution);
    bool dangles = resolution->status == RESOLVE_DANGLING;
    call_note(call, "%s %s: %s", resolution->name, dangles ? "dangles" : "was not found",
              miss.account);
    struct buf text = {0};
    for (size_t i = 0; i < miss.suggestions.count; i++)
        buf_format(&text, "%s%s",
                   !i                               ? ""
                   : i + 1 < miss.suggestions.count ? ", "
                                                    : " or ",
                   miss.suggestions.items[i]);
    if (text.len)
        out_wrap(&call->err, PLAIN, 2,
                 arena_format(&call->arena, "Did you mean %s?", buf_cstr(&text)));
    if (miss.cause)
        out_wrap(&call->err, PLAIN, 2, arena_format(&call->arena, "%s.", miss.cause));
    buf_release(&text);
}

const struct symbol *answer_definition(struct call *call, const char *typed) {
    struct resolution resolution = answer_resolve(call, typed);
    if (!resolution.definition)
        answer_miss(call, &resolution);
    answer_note_hidden_module(call, &resolution);
    return resolution.definition;
}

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

void answer_note_hidden_module(struct call *call, const struct resolution *resolution) {
    if (resolution->also && !call_has(call, &option_json))
        call_note(call, "%s is also a module. To ask about that, give its path: %s",
                  resolution->also->fullname,
                  answer_place(call, module_position(resolution->also->module, 0)));
}

void answer_resolution_json(struct call *call, const struct resolution *resolution) {
    static const char *const statuses[] = {[RESOLVE_NOT_FOUND] = "not_found",
                                           [RESOLVE_DANGLING] = "dangling",
                                           [RESOLVE_RESOLVED] = "resolved"};
    struct jsonl *json = &call->json;
    struct index *index = &call->index;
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
    struct miss miss = found ? (struct miss){0} : miss_explain(index, resolution);
    jsonl_texts(json, "suggestions", miss.suggestions);
    jsonl_text(json, "cause", miss.cause);
}
