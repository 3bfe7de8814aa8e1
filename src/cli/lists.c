#include "cli/lists.h"

#include "project/absent.h"
#include "project/spelling.h"
#include "sql.h"

const struct option option_in = {
    "in", "PACKAGE", "List only what is in this package; may be repeated", .offer = OFFER_MODULE};
const struct option option_origin = {"origin", "ORIGINS", "List only code from these origins",
                                     origin_names, .is_list = true};

static bool is_known_package(struct index *index, const char *name) {
    return index_module(index, str_from(name)) || index_has_submodules(index, str_from(name));
}

struct module_choice list_module_choice(struct call *call, const char *typed) {
    struct str text = spelling_trim(typed);
    bool has_star = str_ends_with(text, STR(".*")) || str_ends_with(text, STR("/*"));
    text.len -= has_star ? 2 : 0;
    struct module_choice choice = {arena_cstr(&call->arena, text), has_star};
    if (is_known_package(&call->index, choice.name))
        return choice;
    const struct module *module = answer_module_at(call, choice.name);
    const struct symbol *named =
        module ? module->symbol : answer_resolve(call, choice.name).definition;
    if (named && named->kind == KIND_MODULE)
        choice.name = named->fullname;
    return choice;
}

void list_reject_module(struct call *call, const char *name) {
    const struct symbol *other = answer_definition(call, name);
    if (other)
        call_note(call, "%s is %s, not a module. It is defined in %s", name,
                  answer_a_kind(call, other), other->module->name);
}

void list_note_absent(struct call *call) {
    struct cstr_vec absent = index_absent_files(&call->index);
    if (absent.count)
        call_note(call, "the cache lacks %s of the project, such as %s. " FAULTY_MODULES_ADVICE,
                  out_count((long long)absent.count, "Python file").text, absent.items[0]);
}

const char *list_package(struct call *call, const char *typed) {
    const char *name = list_module_choice(call, typed).name;
    if (is_known_package(&call->index, name))
        return name;
    list_reject_module(call, name);
    return NULL;
}

static bool is_imported(struct index *index, const char *name) {
    return index_texts(index, sql_first_importer, VALUES(value_cstr(name), index_version(index)))
        .count;
}

bool list_add_package(struct call *call, const char *typed, struct filter *filter) {
    const char *name = list_module_choice(call, typed).name;
    if (!is_known_package(&call->index, name) && !is_imported(&call->index, name)) {
        const struct symbol *definition = answer_definition(call, name);
        if (!definition)
            return false;
        name = definition->fullname;
    }
    VEC_PUSH(&call->arena, filter->packages, name);
    return true;
}

bool list_filter(struct call *call, struct filter *filter) {
    *filter = (struct filter){.origins = call_choices(call, &option_origin, 0)};
    VEC_EACH (const struct given_option, given, call->options)
        if (given->option == &option_in && !list_add_package(call, given->value, filter))
            return false;
    return true;
}

void list_symbol_json(struct call *call, const struct symbol *symbol, struct position position) {
    jsonl_text(&call->json, "module", symbol->module->name);
    jsonl_text(&call->json, "origin", origin_names[symbol->module->origin]);
    answer_place_json(call, position);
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
