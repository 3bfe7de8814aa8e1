#include "query/rename/rename.h"

#include "base/path.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output/findings.h"
#include "project/git.h"
#include "project/spelling.h"
#include "python/names.h"
#include "python/parse.h"
#include "python/text.h"
#include "query/api/api.h"
#include "query/navigate/contents.h"
#include "semantic/symbols/resolve.h"

static const char *const settlements[] = {"likely", "all", "none", NULL};
static const struct option option_write = {"write", NULL, "Change the files, and print no patch"};
static const struct option option_parameter = {"parameter", "OLD", "Rename this parameter of NAME"};
static const struct option option_possible = {"possible", "WHICH",
                                              "Which of the possible uses to rename", settlements};
static const struct option option_keep = {"keep", "PATH:LINE",
                                          "Leave this place alone; may be repeated"};

/* From the root, or NULL if it is not under it. */
static const char *project_path(struct call *call, const char *typed) {
    struct namer namer = argument_namer(call);
    return path_below(
        files_root(&call->index),
        path_without_dots(&call->arena, path_join(&call->arena, namer.working_folder,
                                                  path_with_slashes(&call->arena, typed))));
}

static bool read_kept(struct call *call, struct rename_question *question) {
    VEC_EACH (const struct given_option, given, call->options) {
        if (given->option != &option_keep)
            continue;
        struct typed_place place = place_parse(&call->arena, str_from(given->value));
        place.path = place.path ? project_path(call, place.path) : NULL;
        if (!place.path) {
            call_note(call, "--keep takes a place in the project as PATH:LINE, not '%s'",
                      given->value);
            return false;
        }
        VEC_PUSH(&call->arena, question->kept, place);
    }
    return true;
}

static bool has_parameter(struct call *call, const struct symbol *function, const char *name) {
    struct str source = str_from(contents_source(&call->index, function));
    return (function->kind == KIND_FUNCTION || function->kind == KIND_METHOD) &&
           (!source.data || name_find(source, str_from(name), 0) != SIZE_MAX);
}

static bool read_subject(struct call *call, struct rename_question *question) {
    const char *typed = call->arguments.items[0], *parameter = call_value(call, &option_parameter);
    struct typed_place place = place_parse(&call->arena, str_from(typed));
    const char *path = place.path ? project_path(call, place.path) : NULL;
    const struct source_file *file = path ? files_at(&call->index, path) : NULL;
    if (!parameter && file && rename_local_at(&call->index, file, place, question))
        return true;
    const struct symbol *found = argument_definition(call, typed, NAMING_ENDINGS);
    if (!found)
        return false;
    /* An alias is renamed itself, and not the class that it stands for. */
    const struct symbol *entry =
        place.path ? NULL : api_entry(&call->index, spelling_clean(&call->arena, typed));
    entry = entry ? resolve_links(&call->index, entry) : NULL;
    found = entry && entry->kind == KIND_ALIAS && !parameter ? entry : found;
    const char *own_name = name_last_part(found->fullname);
    if (entry && !parameter &&
        !cstr_equal(own_name, name_last_part(spelling_clean(&call->arena, typed)))) {
        call_note(call, "%s is an import of %s under another name. Name that to rename it", typed,
                  found->fullname);
        return false;
    }
    const struct symbol *constructor = parameter && found->kind == KIND_CLASS
                                           ? resolve_member(&call->index, found, "__init__")
                                           : NULL;
    question->definition = constructor ? constructor : found;
    question->old = parameter ? parameter : own_name;
    question->parameter = parameter;
    if (parameter && (!*parameter || !has_parameter(call, question->definition, parameter))) {
        call_note(call, "%s has no parameter '%s'", question->definition->fullname, parameter);
        return false;
    }
    return true;
}

static bool read_new_name(struct call *call, struct rename_question *question) {
    const char *typed = spelling_clean(&call->arena, call->arguments.items[1]);
    const struct symbol *definition = question->parameter ? NULL : question->definition;
    bool has_same_parent = definition && str_equal(name_parent(str_from(typed)),
                                                   name_parent(str_from(definition->fullname)));
    struct str name = str_from(has_same_parent ? name_last_part(typed) : typed);
    const struct syntax *node = parse_expression(&call->arena, name);
    if (!syntax_is(node, SYNTAX_NAME) || node->end - node->start != name.len)
        call_note(call, "'%s' is no identifier", typed);
    else if (str_equal(node->name, str_from(question->old)))
        call_note(call, "it is called %s already", question->old);
    else
        question->new = arena_cstr(&call->arena, node->name);
    return question->new;
}

static void add_word(struct buf *command, const char *word) {
    bool is_plain =
        *word &&
        !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=")];
    buf_add_cstr(command, is_plain ? " " : " '");
    for (; *word; word++)
        if (*word == '\'')
            buf_add_cstr(command, "'\\''");
        else
            buf_add_char(command, *word);
    buf_add_cstr(command, is_plain ? "" : "'");
}

/* The safest reading: rename what is likely, and leave alone what is not. */
static void suggest(struct call *call, const struct rename_plan *plan) {
    struct buf command = {0};
    VEC_EACH (const char *, word, call->words)
        add_word(&command, *word);
    bool has_likely = false;
    VEC_EACH (const struct doubt, doubt, plan->doubts)
        has_likely |= doubt->kind == DOUBT_LIKELY;
    if (has_likely)
        buf_add_cstr(&command, " --possible likely");
    const char *last = NULL;
    VEC_EACH (const struct doubt, doubt, plan->doubts) {
        const char *place = finding_place(call, doubt->path, doubt->line);
        if (doubt->kind == DOUBT_LIKELY || cstr_equal(place, last))
            continue;
        add_word(&command, "--keep");
        add_word(&command, last = place);
    }
    call_note(call, "once you have looked at those places, this goes through:");
    out_line(&call->err, PLAIN, "  mcidx%s", buf_cstr(&command));
    buf_release(&command);
}

static enum exit_code refuse(struct call *call, const struct rename_question *question,
                             const struct rename_plan *plan) {
    bool is_fatal = false;
    call_note(call,
              "%s is not renamed, since that may change what the program does:", question->old);
    VEC_EACH (const struct doubt, doubt, plan->doubts) {
        if (doubt->path)
            out_part(&call->err, CYAN, "%s: ", finding_place(call, doubt->path, doubt->line));
        out_line(&call->err, PLAIN, "%s", doubt->reason);
        is_fatal |= doubt->kind == DOUBT_FATAL;
    }
    if (!is_fatal)
        suggest(call, plan);
    return EXIT_FOUND;
}

static void print_json(struct call *call, const char *path, const struct edit *edit,
                       const char *old, const char *new) {
    struct jsonl *json = &call->json;
    jsonl_open(json, NULL);
    jsonl_text(json, "path", finding_path(call, path));
    jsonl_line_number(json, "line", edit ? edit->line : 0);
    if (edit)
        jsonl_int(json, "column_offset", edit->column);
    else
        jsonl_word(json, "column_offset", "null");
    jsonl_text(json, "old", old);
    jsonl_text(json, "new", new);
    jsonl_bool(json, "certain", !edit || edit->is_certain);
    jsonl_close(json);
}

/* git apply takes paths from the top of the repository. */
static void print_patch(struct call *call, const struct rename_plan *plan) {
    const char *root = files_root(&call->index), *top = git_top(&call->arena, root);
    struct buf patch = {0};
    rename_patch(&call->arena, plan,
                 top && !cstr_equal(top, root)
                     ? arena_format(&call->arena, "%s/", path_below(top, root))
                     : "",
                 &patch);
    struct text_lines lines =
        call->out.is_terminal ? text_split(&call->arena, buf_str(&patch)) : (struct text_lines){0};
    for (size_t number = 1; number <= lines.starts.count; number++) {
        struct str line = text_line(&lines, number);
        out_code(&call->out, line.data[0] == '+' ? GREEN : line.data[0] == '-' ? RED : PLAIN, line);
        out_end(&call->out);
    }
    if (!call->out.is_terminal)
        fwrite(buf_str(&patch).data, 1, patch.len, call->out.stream);
    buf_release(&patch);
}

static void report(struct call *call, const struct rename_question *question,
                   const struct rename_plan *plan) {
    size_t count = 0;
    VEC_EACH (struct rewrite *const, rewrite, plan->rewrites) {
        count += (*rewrite)->edits.count;
        for (size_t i = 0; call_has(call, &option_json) && i < (*rewrite)->edits.count; i++)
            print_json(call, (*rewrite)->path, &(*rewrite)->edits.items[i], question->old,
                       question->new);
    }
    for (size_t i = 0; call_has(call, &option_json) && i < plan->moves.count; i++) {
        const struct move *move = &plan->moves.items[i];
        print_json(call, move->from, NULL, finding_path(call, move->from),
                   finding_path(call, move->to));
    }
    if (call_has(call, &option_write))
        call_note(call, "renamed %s to %s at %s in %s", question->old, question->new,
                  out_count((long long)count, "place").text,
                  out_count((long long)plan->rewrites.count, "file").text);
    else if (!call_has(call, &option_json))
        print_patch(call, plan);
    if (plan->prose_count)
        call_note(call, "comments, docstrings and messages still spell %s %s", question->old,
                  out_count((long long)plan->prose_count, "time").text);
}

static enum exit_code run(struct call *call) {
    struct outside outside;
    struct rename_question question = {.outside = &outside};
    if (call_has(call, &option_possible))
        question.settlement =
            (enum settlement)(SETTLE_LIKELY + call_choice(call, &option_possible));
    if (!findings_have_sources(call) || !read_kept(call, &question) ||
        !read_subject(call, &question) || !read_new_name(call, &question) ||
        !findings_read_outside(call, OUTSIDE_ALL, &outside))
        return EXIT_FAILED;
    struct rename_plan plan;
    struct error error = {0};
    if (!rename_plan(&call->index, &question, &plan, &error) || !index_check(&call->index, &error))
        return call_fail(call, "%s", error.message);
    if (plan.doubts.count)
        return refuse(call, &question, &plan);
    if (call_has(call, &option_write) &&
        !rename_write(&call->arena, &plan, files_root(&call->index), &error))
        return call_fail(call, "%s", error.message);
    report(call, &question, &plan);
    return EXIT_DONE;
}

const struct command command_rename = {
    .name = "rename",
    .summary = "Rename it everywhere, or say where the doubt is",
    .description = "Prints a patch for git apply that renames a definition, a parameter, a module "
                   "or, by its place, a local. Overrides, imports, keywords and the strings that "
                   "certainly name it go with it. If anything else may depend on the name, it "
                   "changes nothing, lists each place with the reason, and exits 1.",
    .arguments = {{"NAME", OFFER_NAME}, {"NEW"}},
    .options = {&option_write, &option_parameter, &option_possible, &option_keep, &option_json,
                &option_python},
    .examples = {"mcidx rename Store.save put",
                 "mcidx rename Store.save replace --parameter force --write",
                 "mcidx rename app/__init__.py:3:5 total"},
    .needs_index = true,
    .minds_changed_sources = true,
    .gives_verdict = true,
    .run = run,
};
