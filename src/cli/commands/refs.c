#include "cli/commands.h"

#include "base/path.h"
#include "cli/arguments.h"
#include "cli/output/findings.h"
#include "cli/output/lists.h"
#include "project/spelling.h"
#include "query/checks/tests.h"
#include "query/navigate/excerpt.h"
#include "query/navigate/family.h"
#include "query/navigate/refs.h"
#include "query/navigate/users.h"
#include "semantic/symbols/occurrences.h"

static const struct option option_relation = {"relation", "KINDS", "List only these relations",
                                              relation_names, .is_list = true};
static const struct option option_role = {"role", "ROLES", "List only the uses that do this",
                                          use_role_names, .is_list = true};
static const struct option option_keyword = {"keyword", "NAME",
                                             "List only the arguments passed by this name"};
static const struct option option_transitive = {
    "transitive", NULL, "Go on to the callers of the callers", .letter = 't'};

static const struct option option_levels = {"depth", "N", "The same, but only so far"};
static const struct option option_certain = {"certain", NULL, "Leave out what is only possible"};
static const struct option option_no_tests = {"no-tests", NULL, "Leave out what is in test code"};

static void print_json(struct call *call, const struct reference *reference) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "from", reference->from);
    jsonl_text(json, "relation", relation_names[reference->relation]);
    jsonl_text(json, "kind", reference->symbol ? kind_names[reference->symbol->kind] : NULL);
    jsonl_text(json, "target", reference->target);
    jsonl_text(json, "via", reference->via);
    list_module_json(call, reference->module, reference->position);
    if (reference->use.file)
        jsonl_int(json, "column_offset", reference->use.column);
    else
        jsonl_word(json, "column_offset", "null");
    jsonl_text(json, "role",
               reference->use.file ? use_role_names[use_shown_role(&reference->use)] : NULL);
    jsonl_bool(json, "certain", !reference->is_possible);
    jsonl_bool(json, "likely", reference->is_likely);
    jsonl_int(json, "depth", (int64_t)reference->depth);
    jsonl_text(json, "text", reference->text);
    jsonl_close(json);
}

/* The last that was written. Its file is most often that of the next. */
struct place {
    struct buf text;
    const struct source_file *file;
    size_t path_len;
};

/* As compilers write it, so that editors can jump there. */
static const char *place_of(struct call *call, struct place *place,
                            const struct reference *reference) {
    struct position position = reference->position;
    if (!reference->use.file)
        return arena_format(&call->arena, "%s:", answer_place(call, position));
    if (place->file != reference->use.file) {
        buf_clear(&place->text);
        buf_add_cstr(&place->text, call_path(call, position.path));
        *place = (struct place){place->text, reference->use.file, place->text.len};
    }
    place->text.len = place->path_len;
    buf_add_char(&place->text, ':');
    buf_add_number(&place->text, (uint64_t)position.line);
    buf_add_char(&place->text, ':');
    buf_add_number(&place->text, (uint64_t)reference->use.column + 1);
    buf_add_char(&place->text, ':');
    return buf_cstr(&place->text);
}

static const char *title_of(struct call *call, const struct reference *reference) {
    const char *title = arena_format(
        &call->arena, "%s%s",
        reference->is_likely                                                 ? "likely "
        : reference->is_possible && reference->relation != RELATION_MENTIONS ? "possible "
                                                                             : "",
        relation_names[reference->relation]);
    return reference->depth > 1
               ? arena_format(&call->arena, "%s at depth %u", title, reference->depth)
               : title;
}

static void print_remark(struct out *out, enum style style, const char *lead, const char *text) {
    buf_clear(&out->formatted);
    buf_add(&out->formatted, STR("  ("));
    buf_add_cstr(&out->formatted, lead);
    buf_add_cstr(&out->formatted, text);
    buf_add_char(&out->formatted, ')');
    out_text(out, style, buf_str(&out->formatted));
}

static void print_remarks(struct out *out, const struct reference *reference) {
    if (reference->depth > 1)
        print_remark(out, DIM, "of ", reference->target);
    if (reference->via)
        print_remark(out, DIM, "via ", reference->via);
    if (reference->is_possible) /* An editor shows the line without its heading. */
        print_remark(out, YELLOW, "", reference->is_likely ? "likely" : "possible");
}

static size_t count_digits(int number) {
    size_t count = 1;
    while (number /= 10)
        count++;
    return count;
}

/* Within a file, places differ only in their numbers. */
static bool may_be_wider(const struct reference *a, const struct reference *b) {
    return !b || !a->use.file || a->use.file != b->use.file ||
           count_digits(a->position.line) + count_digits(a->use.column + 1) >
               count_digits(b->position.line) + count_digits(b->use.column + 1);
}

static void print_group(struct call *call, struct references group, bool is_first) {
    enum { LOOK_AHEAD = 8 };
    struct out *out = &call->out;
    size_t widest_place = 0;
    size_t widest_name = 0;
    const struct reference *measured = NULL;
    struct place place = {0};
    VEC_EACH (const struct reference, reference, group) {
        if (may_be_wider(reference, measured)) {
            widest_place = out_wider(widest_place, place_of(call, &place, reference));
            measured = reference;
        }
        if (reference == group.items || reference->from != reference[-1].from)
            widest_name = out_wider(widest_name, reference->from);
    }
    size_t name_column = list_place_column(widest_place) - 3;
    list_heading(call, is_first, title_of(call, group.items), group.count);
    for (size_t i = 0; i < group.count; i++) {
        const struct reference *reference = &group.items[i];
        if (i + LOOK_AHEAD < group.count) { /* A long list's texts are all over memory. */
            __builtin_prefetch(reference[LOOK_AHEAD].text);
            __builtin_prefetch(reference[LOOK_AHEAD].from);
            __builtin_prefetch(reference[LOOK_AHEAD].target);
        }
        out_text(out, CYAN, str_from(place_of(call, &place, reference)));
        out_pad(out, name_column, 1);
        out_text(out, reference->text ? DIM : PLAIN, str_from(reference->from));
        if (reference->text) {
            out_pad(out, name_column + list_place_column(widest_name) - 2, 2);
            out_text(out, PLAIN, str_from(reference->text));
        }
        print_remarks(out, reference);
        out_end(out);
    }
    buf_release(&place.text);
}

static bool share_heading(const struct reference *a, const struct reference *b) {
    return a->relation == b->relation && a->is_possible == b->is_possible &&
           a->is_likely == b->is_likely && a->depth == b->depth;
}

/* A call's keywords would bury the calls, so they are only counted unless they were asked for. */
static void print_text(struct call *call, struct references all) {
    struct references shown = {all.items};
    bool shows_arguments = call_has(call, &option_role) || call_has(call, &option_keyword);
    VEC_EACH (const struct reference, reference, all)
        if (shows_arguments || !reference->is_argument)
            shown.items[shown.count++] = *reference;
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
                  "Python may also call %s where an operand's type is not known, inside libraries, "
                  "or as a hook of a class",
                  unsearched->special->name);
    const struct spelling *dynamic_lookup = unsearched->dynamic_lookups.items;
    if (unsearched->dynamic_lookups.count)
        call_note(call, "a name that is computed at %s may be this one",
                  finding_place(call, dynamic_lookup->file->path, dynamic_lookup->line));
    list_note_unread(call, "uses");
}

static bool is_narrowed(const struct call *call, const struct refs_question *question) {
    return call_has(call, &option_certain) || call_has(call, &option_no_tests) ||
           question->relations != ~0U || question->filter.packages.count ||
           question->filter.origins;
}

static bool read_question(struct call *call, struct refs_question *question) {
    *question = (struct refs_question){.roles = call_choices(call, &option_role, 0),
                                       .is_transitive = call_has(call, &option_transitive) ||
                                                        call_has(call, &option_levels),
                                       .keyword = call_value(call, &option_keyword)};
    const unsigned uses = 1U << RELATION_USES;
    bool is_about_uses = question->roles || question->is_transitive || question->keyword;
    question->relations = call_choices(call, &option_relation, is_about_uses ? uses : ~0U);
    if (question->keyword && (question->roles || question->is_transitive))
        call_note(call, "--keyword goes with neither --role nor --transitive");
    else if (is_about_uses && !(question->relations & uses))
        call_note(call,
                  "--role, --keyword and --transitive are about uses, which --relation leaves out");
    else
        return call_number(call, &option_levels, INT32_MAX, &question->most_depth);
    return false;
}

static void narrow(struct call *call, const struct outside *outside,
                   struct references *references) {
    const char *root = files_root(&call->index);
    size_t kept = 0;
    VEC_EACH (const struct reference, reference, *references) {
        const char *path = root && call_has(call, &option_no_tests)
                               ? path_below(root, reference->position.path)
                               : NULL;
        if (!(reference->is_possible && call_has(call, &option_certain)) &&
            !(path && tests_have_path(outside, path)))
            references->items[kept++] = *reference;
    }
    references->count = kept;
}

static void print(struct call *call, const struct refs_question *question, const char *name,
                  struct references references) {
    if (call_has(call, &option_json))
        VEC_EACH (const struct reference, reference, references)
            print_json(call, reference);
    else if (references.count)
        print_text(call, references);
    else if (question->keyword)
        call_note(call, "found no call that passes %s= to %s", question->keyword, name);
    else
        call_note(call, "found no %sreferences to %s", is_narrowed(call, question) ? "such " : "",
                  name);
}

/* What a library offers is known by its import, even if the library is not. */
static bool answer_by_import(struct call *call, const struct refs_question *question,
                             const struct outside *outside) {
    const char *name = spelling_clean(&call->arena, call->arguments.items[0]);
    if (!occurrences_by_import(&call->index, name).count)
        return false;
    struct references uses = question->relations & 1U << RELATION_USES
                                 ? users_by_import(&call->index, question, name)
                                 : (struct references){0};
    narrow(call, outside, &uses);
    excerpts_add(&call->arena, uses, (struct meanwhile){0});
    print(call, question, name, uses);
    call_note(call, "%s is known only by its import, so uses through a value are not listed", name);
    return true;
}

static void look_ahead(struct call *call) {
    struct naming naming = argument_naming(call, call->arguments.items[0], NAMING_ENDINGS);
    if (naming.resolution.definition)
        family_of(&call->index, naming.resolution.definition);
}

static enum exit_code run(struct call *call) {
    struct refs_question question;
    if (!read_question(call, &question))
        return EXIT_FAILED;
    struct naming naming = argument_naming(call, call->arguments.items[0], NAMING_ENDINGS);
    const struct symbol *definition = naming.resolution.definition;
    bool wants_mentions = definition && question.relations & 1U << RELATION_MENTIONS &&
                          !call_has(call, &option_certain) && refs_may_be_in_templates(definition);
    struct outside outside = {0};
    if ((wants_mentions || call_has(call, &option_no_tests)) && files_root(&call->index))
        findings_read_outside(call, wants_mentions ? OUTSIDE_ALL : OUTSIDE_SETTINGS_ONLY, &outside);
    question.outside = &outside;
    question.definitions = naming.definitions;
    if (!argument_filter(call, &question.filter))
        return EXIT_FOUND;
    if ((!definition || definition->flags & BINDING_FOREIGN) &&
        answer_by_import(call, &question, &outside))
        return EXIT_DONE;
    if (naming.definitions.count < 2) /* Otherwise all that the place may mean are asked about. */
        argument_explain(call, &naming);
    if (!definition)
        return EXIT_FOUND;

    struct refs_answer answer = refs_find(&call->index, &question);
    narrow(call, &outside, &answer.references);
    print(call, &question, definition->fullname, answer.references);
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
    .options = {&option_relation, &option_role, &option_keyword, &option_transitive, &option_levels,
                &option_certain, &option_no_tests, FILTER_OPTIONS, QUERY_OPTIONS},
    .examples = {"mcidx refs dict.get --role call", "mcidx refs open --transitive",
                 "mcidx refs os.PathLike --relation accepts"},
    .needs_index = true,
    .run = run,
    .look_ahead = look_ahead,
};
