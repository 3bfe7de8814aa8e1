/* Accounts for every other place where a project file spells the old name: in strings, in doctests
 * and in comments. */
#include "query/rename/renamer.h"

#include "python/literal.h"
#include "python/names.h"
#include "semantic/frameworks/traits.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/resolve.h"

struct scanner {
    struct renamer *renamer;
    struct edited_file *draft;
    struct map mentioned; /* "line:path" of the strings that have the name as code would */
    struct syntax_path path;
};

/* A class's name shows in reprs, tracebacks and pickles, which a test may compare or load. */
static bool may_be_expected(const struct scanner *scanner) {
    const struct renamer *renamer = scanner->renamer;
    const struct node *node = renamer->graph.index
                                  ? file_graph_node(&renamer->graph, scanner->draft->rewrite->path)
                                  : NULL;
    return node && node->is_test_code && renamer->question->definition->kind == KIND_CLASS &&
           !renamer->question->parameter;
}

static bool has_mention(const struct scanner *scanner, const struct syntax *string) {
    for (uint32_t line = string->line; line <= string->end_line; line++)
        if (map_get(&scanner->mentioned,
                    str_from(arena_format(scanner->renamer->arena, "%u:%s", line,
                                          scanner->draft->rewrite->path))))
            return true;
    return false;
}

/* From a line with >>> to the next empty one. */
static bool is_in_example(const struct edited_file *draft, const struct syntax *string,
                          uint32_t offset) {
    for (int number = draft_line(draft, offset); number >= (int)string->line; number--) {
        struct str line = text_line(&draft->parsed->lines, (size_t)number);
        if (str_find(line, STR(">>>"), 0) != SIZE_MAX)
            return true;
        if (strspn(line.data, " \t") >= line.len)
            break;
    }
    return false;
}

/* The class whose __slots__ or __match_args__ the string at the end of the path is in, or NULL. */
static const struct syntax *class_listing(struct syntax_path path) {
    for (size_t up = 1; up <= 3; up++) {
        const struct syntax *statement = syntax_above(path, up),
                            *class = syntax_above(path, up + 2);
        if ((syntax_is(statement, SYNTAX_ASSIGN) || syntax_is(statement, SYNTAX_ANNOTATED)) &&
            syntax_is(class, SYNTAX_CLASS) &&
            (syntax_is_name(statement->child[0], STR("__slots__")) ||
             syntax_is_name(statement->child[0], STR("__match_args__"))))
            return class;
    }
    return NULL;
}

static bool has_member_of_group(const struct scanner *scanner, const struct syntax *class) {
    struct renamer *renamer = scanner->renamer;
    const struct symbol *owner =
        renamer_meaning(renamer->index, scanner->draft->parsed->file, class);
    const struct symbol *member =
        owner ? resolve_member(renamer->index, owner, renamer->question->old) : NULL;
    return member && renamer_has(renamer, member->fullname);
}

/* As in T = TypeVar("T"), where the string must be the variable's name. */
static bool repeats_its_variable(const struct scanner *scanner) {
    const struct syntax *call = syntax_above(scanner->path, 1),
                        *statement = syntax_above(scanner->path, 2);
    enum kind kind = scanner->renamer->question->definition->kind;
    return (kind == KIND_TYPEVAR || kind == KIND_CLASS) && syntax_is(call, SYNTAX_CALL) &&
           call->child[1] == syntax_above(scanner->path, 0) &&
           syntax_is(statement, SYNTAX_ASSIGN) && statement->child[0]->kind == SYNTAX_NAME &&
           draft_is_edited(scanner->draft, statement->child[0]->start);
}

/* Whether the string at the end of the path is a sentence that a raise, an assert, a warning or a
 * log shows. */
static bool is_message(const struct scanner *scanner, struct str text) {
    const struct syntax *string = syntax_above(scanner->path, 0),
                        *parent = syntax_above(scanner->path, 1);
    if (str_find(text, STR(" "), 0) == SIZE_MAX)
        return false;
    if (!syntax_is(parent, SYNTAX_CALL))
        return syntax_is(parent, SYNTAX_ASSERT) && parent->child[0] != string;
    const struct symbol *callee =
        renamer_callee(scanner->renamer->index, scanner->draft->parsed->file, parent);
    return syntax_is(syntax_above(scanner->path, 2), SYNTAX_RAISE) ||
           (callee && trait_matches(TRAIT_SHOWS_MESSAGE, callee->fullname));
}

/* Code that is written in a string calls a method only after a dot, and a path calls none. */
static bool may_mean_it(const struct scanner *scanner, uint32_t offset) {
    const struct rename_question *question = scanner->renamer->question;
    struct str text = scanner->draft->parsed->tree.text, before = str_slice(text, 0, offset);
    bool is_bare_call = text.data[offset + scanner->renamer->old.len] == '(' &&
                        str_ends_with(before, STR(" ")) && !str_ends_with(before, STR("def "));
    return question->parameter || question->definition->kind != KIND_METHOD ||
           (!is_bare_call && !str_ends_with(before, STR("/")));
}

static void judge_string(struct scanner *scanner, const struct syntax *string, uint32_t offset) {
    struct renamer *renamer = scanner->renamer;
    struct edited_file *draft = scanner->draft;
    struct str text = syntax_text(draft->parsed->tree.text, string);
    bool is_whole = string->kind == SYNTAX_STRING &&
                    str_equal(literal_string(renamer->arena, string), renamer->old);
    const struct syntax *class = is_whole ? class_listing(scanner->path) : NULL;
    bool is_prose =
        syntax_is(syntax_above(scanner->path, 1), SYNTAX_EXPRESSION) || is_message(scanner, text);
    if (is_in_example(draft, string, offset)) {
        draft_doubt(renamer, draft, DOUBT_PLACE, offset, "a doctest spells it");
    } else if (class ? has_member_of_group(scanner, class)
                     : is_whole && repeats_its_variable(scanner)) {
        draft_edit(renamer, draft, offset, true);
    } else if (!class && !is_prose &&
               ((has_mention(scanner, string) && may_mean_it(scanner, offset)) ||
                may_be_expected(scanner) || str_find(text, STR("import "), 0) != SIZE_MAX)) {
        draft_doubt(renamer, draft, DOUBT_PLACE, offset, "a string spells it");
    } else if (!class) {
        renamer->plan->prose_count++;
    }
}

static void scan(struct scanner *scanner, const struct syntax *node) {
    struct renamer *renamer = scanner->renamer;
    struct edited_file *draft = scanner->draft;
    VEC_PUSH(renamer->arena, scanner->path, node);
    SYNTAX_EACH (child, node)
        scan(scanner, child);
    if (syntax_is_named(node) && str_equal(node->name, renamer->old)) {
        uint32_t offset = draft_offset_of(draft, node);
        bool is_member = node->kind == SYNTAX_ATTRIBUTE || node->kind == SYNTAX_PATTERN_KEYWORD;
        if (draft_settle(renamer, draft, offset) && is_member &&
            symbol_is_member(renamer->question->definition))
            draft_offer(renamer, draft, offset, false, "a possible use");
        else if (node->kind == SYNTAX_KEYWORD && !draft_is_edited(draft, offset) &&
                 has_mention(scanner, node))
            draft_doubt(renamer, draft, DOUBT_PLACE, offset, "a key spells it");
    } else if (node->kind >= SYNTAX_STRING && node->kind <= SYNTAX_TSTRING) {
        struct str text = str_slice(draft->parsed->tree.text, 0, node->end);
        for (size_t at = node->start; (at = name_find(text, renamer->old, at)) != SIZE_MAX; at++)
            if (draft_settle(renamer, draft, (uint32_t)at))
                judge_string(scanner, node, (uint32_t)at);
    }
    scanner->path.count--;
}

static void scan_file(struct scanner *scanner) {
    struct renamer *renamer = scanner->renamer;
    struct edited_file *draft = scanner->draft;
    struct str text = draft->parsed->tree.text;
    scan(scanner, draft->parsed->tree.module);
    for (size_t at = 0; (at = name_find(text, renamer->old, at)) != SIZE_MAX; at++)
        renamer->plan->prose_count += draft_settle(renamer, draft, (uint32_t)at);
}

/* From outside its class, __name is written _Class__name. */
static void find_mangled(struct renamer *renamer, const struct source_file *file,
                         struct str content) {
    VEC_EACH (const struct symbol *, symbol, renamer->group) {
        bool is_class = (*symbol)->kind == KIND_CLASS;
        const struct symbol *class =
            is_class ? *symbol
            : symbol_is_member(*symbol) && cstr_starts_with((*symbol)->name, "__")
                ? symbol_owner(renamer->index, *symbol)
                : NULL;
        struct str mangled = class ? str_from(arena_format(renamer->arena, "_%s%s",
                                                           class->name + strspn(class->name, "_"),
                                                           is_class ? "__" : (*symbol)->name))
                                   : (struct str){0};
        struct edited_file *draft =
            class && str_find(content, mangled, 0) != SIZE_MAX ? draft_of(renamer, file) : NULL;
        for (size_t at = 0;
             draft && (at = str_find(draft->parsed->tree.text, mangled, at)) != SIZE_MAX; at++)
            draft_doubt(renamer, draft, DOUBT_PLACE, (uint32_t)at, "a mangled name has it");
    }
}

/* The name is put together there, from parts that are all known. */
static void doubt_if_unspelled(struct renamer *renamer, const struct spelling *mention) {
    const struct edited_file *draft = mention->line && mention->file->flags & FILE_IN_PROJECT
                                          ? draft_of(renamer, mention->file)
                                          : NULL;
    if (draft && str_find(text_line(&draft->parsed->lines, (size_t)mention->line), renamer->old,
                          0) == SIZE_MAX)
        renamer_doubt(renamer, DOUBT_PLACE, mention->file->path, mention->line,
                      "a computed name may reach it");
}

void rename_strings(struct renamer *renamer) {
    struct scanner scanner = {renamer};
    struct spellings mentions = mentions_of_word(renamer->index, renamer->question->old);
    VEC_EACH (const struct spelling, mention, mentions) {
        doubt_if_unspelled(renamer, mention);
        map_add(
            &scanner.mentioned, renamer->arena,
            str_from(arena_format(renamer->arena, "%d:%s", mention->line, mention->file->path)));
    }
    struct source_files files = files_of_project(renamer->index);
    struct buf content = {0};
    VEC_EACH (const struct source_file *, file, files) {
        if ((*file)->flags & FILE_UNREADABLE || !parsed_read(*file, &content, renamer->error))
            continue;
        if (str_find(buf_str(&content), renamer->old, 0) == SIZE_MAX &&
            text_is_plain(buf_str(&content)))
            continue;
        find_mangled(renamer, *file, buf_str(&content));
        scanner.draft = text_is_plain(buf_str(&content)) &&
                                name_find(buf_str(&content), renamer->old, 0) == SIZE_MAX
                            ? NULL
                            : draft_of(renamer, *file);
        if (scanner.draft)
            scan_file(&scanner);
    }
    buf_release(&content);
}
