#include "cli/commands.h"

#include "base/path.h"
#include "cli/arguments.h"
#include "cli/output/findings.h"
#include "cli/output/lists.h"
#include "query/navigate/refs.h"
#include "semantic/symbols/occurrences.h"

static const struct option option_relation = {"relation", "KINDS", "List only these relations",
                                              relation_names, .is_list = true};
static const struct option option_role = {"role", "ROLES", "List only the uses that do this",
                                          use_role_names, .is_list = true};
static const struct option option_keyword = {"keyword", "NAME",
                                             "List only the arguments passed by this name"};
static const struct option option_transitive = {
    "transitive", NULL, "Go on to the callers of the callers", .letter = 't'};

static void print_json(struct call *call, const struct reference *reference) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "from", reference->from);
    jsonl_text(json, "relation", relation_names[reference->relation]);
    jsonl_text(json, "kind", reference->symbol ? kind_names[reference->symbol->kind] : NULL);
    jsonl_text(json, "target", reference->target);
    jsonl_text(json, "via", reference->via);
    list_module_json(call, reference->module, reference->position);
    if (reference->file)
        jsonl_int(json, "column_offset", reference->column);
    else
        jsonl_word(json, "column_offset", "null");
    jsonl_text(json, "role", reference->file ? use_role_names[reference->role] : NULL);
    jsonl_bool(json, "certain", !reference->is_possible);
    jsonl_int(json, "depth", (int64_t)reference->depth);
    jsonl_text(json, "text", reference->text);
    jsonl_close(json);
}

/* As compilers write it, so that editors can jump there. */
static const char *place_of(struct call *call, const struct reference *reference) {
    struct position position = reference->position;
    return reference->file ? arena_format(&call->arena, "%s:%d:%d:", call_path(call, position.path),
                                          position.line, reference->column + 1)
                           : arena_format(&call->arena, "%s:", answer_place(call, position));
}

static const char *title_of(struct call *call, const struct reference *reference) {
    const char *title =
        arena_format(&call->arena, "%s%s", reference->is_possible ? "possible " : "",
                     relation_names[reference->relation]);
    return reference->depth > 1
               ? arena_format(&call->arena, "%s at depth %zu", title, reference->depth)
               : title;
}

static void print_remarks(struct out *out, const struct reference *reference) {
    if (reference->depth > 1)
        out_part(out, DIM, "  (of %s)", reference->target);
    if (reference->via)
        out_part(out, DIM, "  (via %s)", reference->via);
    if (reference->is_possible) /* An editor shows the line without its heading. */
        out_part(out, YELLOW, "  (possible)");
}

static void print_group(struct call *call, struct references group, bool is_first) {
    struct out *out = &call->out;
    const char **places = ARENA_ARRAY(&call->arena, const char *, group.count);
    size_t widest_place = 0;
    size_t widest_name = 0;
    for (size_t i = 0; i < group.count; i++) {
        places[i] = place_of(call, &group.items[i]);
        widest_place = out_wider(widest_place, places[i]);
        widest_name = out_wider(widest_name, group.items[i].from);
    }
    size_t name_column = list_place_column(widest_place) - 3;
    list_heading(call, is_first, title_of(call, group.items), group.count);
    for (size_t i = 0; i < group.count; i++) {
        const struct reference *reference = &group.items[i];
        out_text(out, CYAN, str_from(places[i]));
        out_pad(out, name_column, 1);
        out_text(out, reference->text ? DIM : PLAIN, str_from(reference->from));
        if (reference->text) {
            out_pad(out, name_column + list_place_column(widest_name) - 2, 2);
            out_text(out, PLAIN, str_from(reference->text));
        }
        print_remarks(out, reference);
        out_end(out);
    }
}

static bool share_heading(const struct reference *a, const struct reference *b) {
    return a->relation == b->relation && a->is_possible == b->is_possible && a->depth == b->depth;
}

/* A call's keywords would bury the calls, so they are only counted unless they were asked for. */
static void print_text(struct call *call, struct references all) {
    struct references shown = {0};
    bool shows_arguments = call_has(call, &option_role) || call_has(call, &option_keyword);
    VEC_EACH (const struct reference, reference, all)
        if (shows_arguments || !reference->is_argument)
            VEC_PUSH(&call->arena, shown, *reference);
    for (size_t start = 0, end = 0; start < shown.count; start = end) {
        while (end < shown.count && share_heading(&shown.items[start], &shown.items[end]))
            end++;
        print_group(call, (struct references){shown.items + start, end - start}, start == 0);
    }
    if (shown.count == all.count)
        return;
    if (shown.count)
        out_end(&call->out);
    out_line(&call->out, DIM, "Not shown: %s. --keyword NAME lists those of one parameter",
             out_count((long long)(all.count - shown.count), "keyword argument").text);
}

static void note_strings(struct call *call, const char *word, struct cstr_vec paths) {
    enum { MOST_NAMED = 3 };
    const char *root = files_root(&call->index);
    struct cstr_vec shown = {0};
    VEC_EACH (const char *, path, paths)
        VEC_PUSH(&call->arena, shown, call_path(call, path_join(&call->arena, root, *path)));
    call_note(call, "strings that spell '%s' are not listed. There are some in %s", word,
              list_files(call, shown, MOST_NAMED));
}

static void note_templates(struct call *call, const char *member) {
    struct outside outside = {0};
    findings_read_outside(call, OUTSIDE_ALL, &outside);
    VEC_EACH (const char *, word, outside.words) {
        if (cstr_equal(*word, member)) {
            call_note(call, "templates were not searched, and one may use '%s'", member);
            return;
        }
    }
}

static void note_unsearched(struct call *call, const struct unsearched *unsearched) {
    switch (unsearched->extent) {
    case EXTENT_FORMAT_1:
        call_note(call, "uses may be missing: an index of format 1 has only those from mypy "
                        "--cache-fine-grained, without places or roles");
        return;
    case EXTENT_NO_SOURCES:
        call_note(call, "uses were not searched: the project's sources were missing when the index "
                        "was built");
        return;
    case EXTENT_PROJECT:
        break;
    }
    if (unsearched->known_as)
        call_note(call, "libraries' bodies were not searched, and they may use %s",
                  unsearched->known_as->fullname);
    if (unsearched->special)
        call_note(call,
                  "uses of %s that an operator, a statement or a builtin implies were not searched",
                  unsearched->special->name);
    if (unsearched->computer)
        call_note(call,
                  "uses by a computed name or through Any were not searched. %s may lead to one",
                  call_path(call, unsearched->computer));
    if (unsearched->spellers.count)
        note_strings(call, unsearched->word, unsearched->spellers);
    if (unsearched->member)
        note_templates(call, unsearched->member);
    list_note_unread(call, "uses");
}

static bool is_narrowed(const struct refs_question *question) {
    return question->relations != ~0U || question->filter.packages.count ||
           question->filter.origins;
}

static enum exit_code run(struct call *call) {
    struct refs_question question = {.roles = call_choices(call, &option_role, 0),
                                     .is_transitive = call_has(call, &option_transitive),
                                     .keyword = call_value(call, &option_keyword)};
    if (question.keyword && (question.roles || question.is_transitive))
        return call_fail(call, "--keyword goes with neither --role nor --transitive");
    const unsigned uses = 1U << RELATION_USES;
    bool is_about_uses = question.roles || question.is_transitive || question.keyword;
    question.relations = call_choices(call, &option_relation, is_about_uses ? uses : ~0U);
    if (is_about_uses && !(question.relations & uses))
        return call_fail(
            call, "--role, --keyword and --transitive are about uses, which --relation leaves out");

    struct naming naming = argument_naming(call, call->arguments.items[0], NAMING_ENDINGS);
    if (naming.definitions.count < 2) /* Otherwise all that the place may mean are asked about. */
        argument_explain(call, &naming);
    question.definitions = naming.definitions;
    if (!question.definitions.count || !argument_filter(call, &question.filter))
        return EXIT_FOUND;

    struct refs_answer answer = refs_find(&call->index, &question);
    if (call_has(call, &option_json))
        VEC_EACH (const struct reference, reference, answer.references)
            print_json(call, reference);
    else if (answer.references.count)
        print_text(call, answer.references);
    else if (question.keyword)
        call_note(call, "found no call that passes %s= to %s", question.keyword,
                  naming.resolution.definition->fullname);
    else
        call_note(call, "found no %sreferences to %s", is_narrowed(&question) ? "such " : "",
                  naming.resolution.definition->fullname);
    if (answer.has_sought_uses)
        note_unsearched(call, &answer.unsearched);
    return EXIT_DONE;
}

const struct command command_refs = {
    .name = "refs",
    .summary = "Who refers to it?",
    .description =
        "Lists each use of a name in the project's files as path:line:column, also through "
        "aliases, base classes, overrides and protocols. Uses whose meaning cannot be told are "
        "listed apart, as possible. It also lists who imports the name, inherits from it, "
        "implements or overrides it, or has it in a type. NAME may be path:line:column, or the "
        "last parts of a name.",
    .arguments = {{"NAME", OFFER_NAME}},
    .options = {&option_relation, &option_role, &option_keyword, &option_transitive, FILTER_OPTIONS,
                QUERY_OPTIONS},
    .examples = {"mcidx refs dict.get --role call", "mcidx refs open --transitive",
                 "mcidx refs os.PathLike --relation accepts"},
    .needs_index = true,
    .run = run,
};
