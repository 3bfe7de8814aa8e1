/* Variables that only a function's text knows: locals, and parameters with their keywords. */
#include "query/rename/renamer.h"

#include "python/binder/outline.h"
#include "query/navigate/family.h"
#include "query/navigate/keywords.h"
#include "query/navigate/users.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/written.h"

static const struct syntax *parameter_named(const struct syntax *function, struct str name) {
    if (function->kind != SYNTAX_FUNCTION && function->kind != SYNTAX_LAMBDA)
        return NULL;
    SYNTAX_EACH (parameter,
                 function->child[function->kind == SYNTAX_LAMBDA ? 0 : FUNCTION_PARAMETERS])
        if (str_equal(parameter->name, name))
            return parameter;
    return NULL;
}

static bool takes_keyword(const struct syntax *parameter) {
    return parameter && (syntax_parameter_kind(parameter) == PARAMETER_POSITIONAL ||
                         syntax_parameter_kind(parameter) == PARAMETER_KEYWORD_ONLY);
}

/* Code that looks at a function's variables by their names. */
static void check_reflection(struct renamer *renamer, struct edited_file *draft,
                             const struct syntax *node) {
    if (node->kind == SYNTAX_CALL) {
        const struct syntax *callee = node->child[0];
        if (syntax_is_name(callee, STR("locals")) ||
            (syntax_is_name(callee, STR("vars")) && node->count == 1) ||
            ((syntax_is_name(callee, STR("eval")) || syntax_is_name(callee, STR("exec"))) &&
             node->count == 2))
            draft_doubt(renamer, draft, DOUBT_PLACE, node->start,
                        "this call sees the variables by their names");
    }
    SYNTAX_EACH (child, node)
        check_reflection(renamer, draft, child);
}

/* Nothing is stored of the calls of a local function, so the file is searched for its keywords. */
static void find_local_keywords(struct renamer *renamer, struct edited_file *draft,
                                const struct syntax *node, const struct syntax *function,
                                bool escapes) {
    SYNTAX_EACH (child, node) {
        if (node->kind == SYNTAX_CALL && child->kind == SYNTAX_KEYWORD &&
            str_equal(child->name, renamer->old)) {
            if (syntax_is_name(node->child[0], function->name))
                draft_edit(renamer, draft, draft_offset_of(draft, child), true);
            else if (escapes)
                draft_offer(renamer, draft, draft_offset_of(draft, child), false,
                            "this keyword may be for it");
        }
        if (node->kind == SYNTAX_CALL && child->kind == SYNTAX_DOUBLE_STARRED &&
            syntax_is_name(node->child[0], function->name))
            draft_doubt(renamer, draft, DOUBT_PLACE, child->start,
                        "what is unpacked may have the name");
        find_local_keywords(renamer, draft, child, function, escapes);
    }
}

static bool is_handed_on(const struct syntax *node, struct str name) {
    for (size_t i = 0; i < node->count; i++)
        if (node->child[i] &&
            (syntax_is_name(node->child[i], name) ? node->kind != SYNTAX_CALL || i
                                                  : is_handed_on(node->child[i], name)))
            return true;
    return false;
}

static void rename_local_keywords(struct renamer *renamer, struct edited_file *draft,
                                  const struct syntax *function) {
    const struct syntax *around = draft->parsed->tree.module;
    bool escapes = function->kind == SYNTAX_LAMBDA || syntax_decorators(function)->count;
    struct syntax_path path = escapes ? (struct syntax_path){0}
                                      : syntax_path_to(renamer->arena, around, function->name_line,
                                                       function->name_column);
    for (size_t i = 0; i + 1 < path.count; i++)
        if (path.items[i]->kind == SYNTAX_FUNCTION || path.items[i]->kind == SYNTAX_CLASS)
            around = path.items[i];
    escapes |= around->kind == SYNTAX_CLASS || is_handed_on(around, function->name);
    if (escapes) { /* It may be called from any file. */
        struct uses astray = keywords_astray(renamer->index, renamer->question->old);
        VEC_EACH (const struct use, use, astray) {
            struct edited_file *other = draft_of(renamer, use->file);
            if (other && (other != draft || use->line < (int)around->line ||
                          use->line > (int)around->end_line))
                draft_offer(renamer, other,
                            draft_offset(other, (uint32_t)use->line, (uint32_t)use->column), false,
                            "this keyword may be for it");
        }
    }
    find_local_keywords(renamer, draft, around, function, escapes);
}

void rename_local(struct renamer *renamer) {
    struct edited_file *draft = draft_of(renamer, renamer->question->file);
    if (!draft)
        return;
    VEC_EACH (const struct lexical_name, name, draft->names) {
        if (draft_offset_of(draft, name->node) != renamer->question->offset)
            continue;
        draft_edit(renamer, draft, renamer->question->offset, true);
        check_reflection(renamer, draft, name->scope);
        if (name->scope->kind == SYNTAX_CLASS)
            draft_doubt(renamer, draft, DOUBT_FATAL, name->node->start,
                        "the uses of a local class's members are not known");
        if (takes_keyword(parameter_named(name->scope, renamer->old)))
            rename_local_keywords(renamer, draft, name->scope);
    }
}

/* How the functions of the group are reached, other than by plain calls. */
struct exposure_to_keywords {
    bool is_named; /* some statement of theirs takes the keyword */
    bool is_handed_on, is_spread;
};

static void rename_in_definitions(struct renamer *renamer, const struct symbol *function,
                                  struct exposure_to_keywords *exposure) {
    exposure->is_handed_on |= !written_keeps_signature(renamer->index, function);
    struct uses uses = occurrences_of_target(renamer->index, function->fullname);
    VEC_EACH (const struct use, use, uses) {
        const struct syntax *statement =
            use->role == USE_DEFINITION ? syntax_above(renamer_path(renamer, use), 0) : NULL;
        const struct syntax *parameter =
            statement ? parameter_named(statement, renamer->old) : NULL;
        if (!parameter)
            continue;
        struct edited_file *draft = draft_of(renamer, use->file);
        exposure->is_named |= takes_keyword(parameter);
        draft_edit(renamer, draft, draft_offset_of(draft, parameter), true);
        check_reflection(renamer, draft, statement);
    }
}

static void study_calls(struct renamer *renamer, struct exposure_to_keywords *exposure) {
    struct references references =
        users_find(renamer->index, &(struct refs_question){renamer->group});
    VEC_EACH (const struct reference, reference, references) {
        const struct use *use = &reference->use;
        exposure->is_handed_on |= use->role == USE_READ || use->role == USE_STRING;
        const struct syntax *call = use->file && use_shown_role(use) == USE_CALL
                                        ? syntax_above(renamer_path(renamer, use), 1)
                                        : NULL;
        if (syntax_is(call, SYNTAX_CALL))
            SYNTAX_EACH (argument, call)
                exposure->is_spread |= argument->kind == SYNTAX_DOUBLE_STARRED;
    }
}

static void rename_keyword(struct renamer *renamer, const struct use *use, bool is_ours,
                           bool escapes) {
    struct edited_file *draft = draft_of(renamer, use->file);
    if (!draft)
        return;
    uint32_t offset = draft_offset(draft, (uint32_t)use->line, (uint32_t)use->column);
    const struct syntax *call = syntax_above(parsed_path(renamer->arena, draft->parsed, use), 1);
    const struct symbol *function = renamer->question->definition;
    bool has_its_name =
        syntax_is(call, SYNTAX_CALL) && str_equal(call->child[0]->name, str_from(function->name));
    if (is_ours && !renamer_keeps(renamer, use->file->path, use->line))
        draft_edit(renamer, draft, offset, true);
    else if (!is_ours && !draft_is_edited(draft, offset) &&
             (escapes || has_its_name || family_is_constructor(function)))
        draft_offer(renamer, draft, offset,
                    has_its_name && family_is_alone(renamer->index, function),
                    "this keyword may be for it");
}

void rename_parameter(struct renamer *renamer) {
    const char *old = renamer->question->old;
    struct exposure_to_keywords exposure = {0};
    VEC_EACH (const struct symbol *, function, renamer->group)
        rename_in_definitions(renamer, *function, &exposure);
    if (!exposure.is_named)
        return;
    study_calls(renamer, &exposure);
    rename_doubt_alternatives(renamer);
    bool escapes = exposure.is_handed_on || exposure.is_spread;
    struct uses keywords = occurrences_of_keyword(renamer->index, old),
                astray = keywords_astray(renamer->index, old);
    VEC_EACH (const struct use, use, keywords)
        if (renamer_has(renamer, use->target))
            rename_keyword(renamer, use, true, escapes);
    VEC_EACH (const struct use, use, astray)
        rename_keyword(renamer, use, false, escapes);
    struct uses taken = occurrences_of_keyword(renamer->index, renamer->question->new);
    VEC_EACH (const struct use, use, taken)
        if (renamer_has(renamer, use->target))
            renamer_doubt(renamer, DOUBT_FATAL, use->file->path, use->line,
                          "this call has a keyword of the new name already");
    struct spellings strings =
        escapes ? mentions_of_word(renamer->index, old) : (struct spellings){0};
    VEC_EACH (const struct spelling, string, strings)
        renamer_doubt(renamer, DOUBT_PLACE, string->file->path, string->line,
                      "this string may be unpacked as its keyword");
}

bool rename_local_at(struct index *index, const struct source_file *file, struct typed_place place,
                     struct rename_question *question) {
    struct arena *arena = &index->arena;
    struct parsed_files files = {index};
    const struct parsed *parsed =
        place.column ? parsed_file(&files, file, &(struct error){0}) : NULL;
    const struct syntax *node = NULL;
    for (uint32_t column = (uint32_t)place.column;
         parsed && !node && column > 0 &&
         column <= text_line(&parsed->lines, (size_t)place.line).len;
         column--)
        node = syntax_above(
            syntax_path_to(arena, parsed->tree.module, (uint32_t)place.line, column - 1), 0);
    if (!node || (size_t)place.column > node->name_column + node->name.len)
        return false;
    struct inferrer *inferrer = inferrer_open(index, (struct source_finder){0}, NULL);
    struct infer_source source = parsed_source(file, &parsed->tree);
    struct lexical_names names = lexical_names(inferrer, arena, &source, node->name, node->name);
    inferrer_close(inferrer);
    const struct lexical_name *local = NULL;
    VEC_EACH (const struct lexical_name, name, names)
        local = name->node == node && name->is_local ? name : local;
    VEC_EACH (const struct lexical_name, name, names) /* An import stands for what it imports. */
        if (local && name->binding == local->binding && name->alias && !name->alias->child[1])
            return false;
    if (!local)
        return false;
    question->old = arena_cstr(arena, node->name);
    question->file = file;
    question->offset = parsed->lines.starts.items[node->name_line - 1] + node->name_column;
    if (local->scope->kind == SYNTAX_FUNCTION && parameter_named(local->scope, node->name)) {
        question->definition = renamer_meaning(index, file, local->scope);
        question->parameter = question->definition ? question->old : NULL;
    }
    return true;
}
