/* The places in code that name a definition, from the stored occurrences. */
#include "query/rename/renamer.h"

#include "query/navigate/alternatives.h"
#include "query/navigate/family.h"

/* Whether no class outside the group has a member of the name. */
static bool is_alone(const struct renamer *renamer) {
    struct symbols namesakes = family_namesakes(renamer->index, renamer->question->old);
    VEC_EACH (const struct symbol *, other, namesakes)
        if (symbol_is_member(*other) && !renamer_has(renamer, (*other)->fullname))
            return false;
    return symbol_is_member(renamer->question->definition);
}

/* Of a name whose meaning cannot be told. */
static bool may_be_ours(const struct renamer *renamer, const struct use *use) {
    const struct symbol *definition = renamer->question->definition;
    if (use->receiver) /* It comes from an import that leads nowhere. */
        return !symbol_is_member(definition) &&
               files_has_package(
                   renamer->index,
                   arena_cstr(renamer->arena,
                              (struct str){use->receiver, strcspn(use->receiver, ".")}));
    bool is_of_member = use->role == USE_KEYWORD || use->role == USE_DEFINITION;
    return symbol_is_member(definition)
               ? is_of_member || use->flags & (OCCURRENCE_IS_ATTRIBUTE | OCCURRENCE_IS_LOST)
               : !is_of_member;
}

/* A keyword whose target is a function names a parameter, and not the function. */
static bool names_ours(const struct renamer *renamer, const struct use *use) {
    enum kind kind = renamer->question->definition->kind;
    return renamer_has(renamer, use->target) &&
           !(use->role == USE_KEYWORD && (kind == KIND_FUNCTION || kind == KIND_METHOD));
}

static void judge_place(struct renamer *renamer, struct uses place, bool is_sole) {
    const struct use *ours = NULL, *unknown = NULL;
    VEC_EACH (const struct use, use, place) {
        ours = names_ours(renamer, use) ? use : ours;
        unknown = !use->target && may_be_ours(renamer, use) ? use : unknown;
    }

    const struct use *use = place.items;
    struct edited_file *draft = draft_of(renamer, use->file);
    if (!draft)
        return;
    uint32_t offset = draft_offset(draft, (uint32_t)use->line, (uint32_t)use->column);
    struct str text = draft->parsed->tree.text;
    bool is_spelled = str_starts_with(str_slice(text, offset, text.len), renamer->old);
    bool is_likely = unknown && is_sole && unknown->flags & OCCURRENCE_IS_ATTRIBUTE;
    if (ours && unknown && !is_likely && renamer->question->settlement == SETTLE_NOTHING)
        draft_doubt(renamer, draft, DOUBT_POSSIBLE, offset, "it may also mean something else");
    if (ours &&
        (use->role == USE_DEFINITION || !renamer_keeps(renamer, use->file->path, use->line)))
        draft_edit(renamer, draft, offset, true);
    else if (unknown && is_spelled)
        draft_offer(renamer, draft, offset, is_likely,
                    is_likely ? "a likely use" : "a possible use");
    draft_settle(renamer, draft, offset);
}

/* The uses that may reach `symbol` in place of their target, where only one of the two is renamed.
 */
static void doubt_alternatives(struct renamer *renamer, const struct symbol *symbol) {
    bool is_renamed = renamer_has(renamer, symbol->fullname);
    struct uses uses = alternatives_uses(renamer->index, &renamer->index->arena, symbol,
                                         &(struct searched_alternatives){0});
    VEC_EACH (const struct use, use, uses)
        if (renamer_has(renamer, use->target) != is_renamed &&
            cstr_equal(use->name, renamer->question->old))
            renamer_doubt(
                renamer, DOUBT_PLACE, use->file->path, use->line,
                is_renamed
                    ? arena_format(renamer->arena, "it may be there in place of %s", use->target)
                    : arena_format(renamer->arena, "it may also mean %s", symbol->fullname));
}

void rename_doubt_alternatives(struct renamer *renamer) {
    VEC_EACH (const struct symbol *, symbol, renamer->group)
        doubt_alternatives(renamer, *symbol);
    struct symbols namesakes = family_namesakes(renamer->index, renamer->group.items[0]->name);
    VEC_EACH (const struct symbol *, other, namesakes)
        if (!renamer_has(renamer, (*other)->fullname) && renamer_is_own(renamer, *other))
            doubt_alternatives(renamer, *other);
}

void rename_uses(struct renamer *renamer) {
    struct uses uses = occurrences_named(renamer->index, renamer->question->old);
    bool is_sole = is_alone(renamer);
    for (size_t start = 0, end = 0; start < uses.count; start = end) {
        while (end < uses.count && use_has_place_of(&uses.items[end], &uses.items[start]))
            end++;
        judge_place(renamer, (struct uses){uses.items + start, end - start}, is_sole);
    }
    rename_doubt_alternatives(renamer);
}
