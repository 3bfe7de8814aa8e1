#include "query/rename/renamer.h"

#include "query/names/place.h"
#include "semantic/symbols/written.h"

bool renamer_has(const struct renamer *renamer, const char *fullname) {
    return fullname && map_get(&renamer->in_group, str_from(fullname));
}

bool renamer_is_own(const struct renamer *renamer, const struct symbol *symbol) {
    const struct source_file *file = files_of_module(renamer->index, symbol->module);
    return file && file->flags & FILE_IN_PROJECT;
}

bool renamer_keeps(const struct renamer *renamer, const char *path, int line) {
    VEC_EACH (const struct typed_place, place, renamer->question->kept)
        if (place->line == line && cstr_equal(place->path, path))
            return true;
    return false;
}

void renamer_doubt(struct renamer *renamer, enum doubt_kind kind, const char *path, int line,
                   const char *reason) {
    line = line ? line : 1;
    if (kind == DOUBT_FATAL || !renamer_keeps(renamer, path, line))
        VEC_PUSH(renamer->arena, renamer->plan->doubts, (struct doubt){kind, path, line, reason});
}

void renamer_doubt_at(struct renamer *renamer, enum doubt_kind kind, const struct symbol *symbol,
                      const char *reason) {
    const struct source_file *file =
        renamer_is_own(renamer, symbol) ? files_of_module(renamer->index, symbol->module) : NULL;
    renamer_doubt(renamer, kind, file ? file->path : NULL,
                  symbol->kind == KIND_MODULE ? 0 : written_place(renamer->index, symbol).line,
                  reason);
}

struct rewrite *renamer_rewrite(struct renamer *renamer, const char *path) {
    struct rewrite *rewrite = map_get(&renamer->rewrites, str_from(path));
    if (!rewrite) {
        rewrite = ARENA_NEW(renamer->arena, struct rewrite);
        *rewrite = (struct rewrite){path, path};
        map_put(&renamer->rewrites, renamer->arena, str_from(path), rewrite);
        VEC_PUSH(renamer->arena, renamer->plan->rewrites, rewrite);
    }
    return rewrite;
}

struct edited_file *draft_of(struct renamer *renamer, const struct source_file *file) {
    struct edited_file *draft = map_get(&renamer->drafts_by_path, str_from(file->path));
    const struct parsed *parsed = draft ? NULL : parsed_file(&renamer->files, file, renamer->error);
    if (!parsed)
        return draft;
    struct infer_source source = parsed_source(file, &parsed->tree);
    draft = ARENA_NEW(renamer->arena, struct edited_file);
    *draft = (struct edited_file){
        parsed, renamer_rewrite(renamer, file->path),
        lexical_names(renamer->inferrer, renamer->arena, &source, renamer->old, renamer->new)};
    map_put(&renamer->drafts_by_path, renamer->arena, str_from(file->path), draft);
    VEC_PUSH(renamer->arena, renamer->drafts, draft);
    return draft;
}

uint32_t draft_offset(const struct edited_file *draft, uint32_t line, uint32_t column) {
    const struct text_lines *lines = &draft->parsed->lines;
    bool is_inside = line && line <= lines->starts.count && column <= text_line(lines, line).len;
    return is_inside ? lines->starts.items[line - 1] + column : (uint32_t)lines->text.len;
}

int draft_line(const struct edited_file *draft, uint32_t offset) {
    const struct text_lines *lines = &draft->parsed->lines;
    size_t low = 0;
    for (size_t high = lines->starts.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (lines->starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (int)low;
}

bool draft_settle(struct renamer *renamer, struct edited_file *draft, uint32_t offset) {
    return map_add(&draft->settled, renamer->arena, id_key(&(int64_t){offset}));
}

bool draft_is_edited(const struct edited_file *draft, uint32_t offset) {
    return map_get(&draft->edited, id_key(&(int64_t){offset}));
}

void draft_doubt(struct renamer *renamer, const struct edited_file *draft, enum doubt_kind kind,
                 uint32_t offset, const char *reason) {
    renamer_doubt(renamer, kind, draft->rewrite->path, draft_line(draft, offset), reason);
}

void draft_edit(struct renamer *renamer, struct edited_file *draft, uint32_t offset,
                bool is_certain) {
    struct str text = draft->parsed->tree.text;
    int line = draft_line(draft, offset);
    draft_settle(renamer, draft, offset);
    if (draft_is_edited(draft, offset))
        return;
    if (!str_starts_with(str_slice(text, offset, text.len), renamer->old)) {
        draft_doubt(renamer, draft, DOUBT_PLACE, offset, "the name is spelled in another way here");
        return;
    }
    map_add(&draft->edited, renamer->arena, id_key(&(int64_t){offset}));
    VEC_PUSH(renamer->arena, draft->rewrite->edits,
             (struct edit){offset, line, (int)(offset - draft_offset(draft, (uint32_t)line, 0)),
                           is_certain});
}

void draft_offer(struct renamer *renamer, struct edited_file *draft, uint32_t offset,
                 bool is_likely, const char *reason) {
    enum settlement settlement = renamer->question->settlement;
    draft_settle(renamer, draft, offset);
    if (settlement == SETTLE_NONE ||
        renamer_keeps(renamer, draft->rewrite->path, draft_line(draft, offset)))
        return;
    if (settlement == SETTLE_ALL || (settlement == SETTLE_LIKELY && is_likely))
        draft_edit(renamer, draft, offset, false);
    else
        draft_doubt(renamer, draft, is_likely ? DOUBT_LIKELY : DOUBT_POSSIBLE, offset, reason);
}

const struct symbol *renamer_meaning(struct index *index, const struct source_file *file,
                                     const struct syntax *named) {
    struct typed_place place = {file->path, (int)named->name_line, (int)named->name_column + 1};
    struct symbols meant = place_definitions(index, file->module, place, &(struct miss){0});
    return meant.count ? meant.items[0] : NULL;
}

const struct symbol *renamer_callee(struct index *index, const struct source_file *file,
                                    const struct syntax *call) {
    return syntax_is(call, SYNTAX_CALL) && syntax_is_named(call->child[0])
               ? renamer_meaning(index, file, call->child[0])
               : NULL;
}

/* The cache has many parts of the standard library only because other stubs import them. */
bool renamer_may_meet(const struct renamer *renamer, const struct module *module) {
    struct str top = {module->name, strcspn(module->name, ".")};
    if (module->origin != ORIGIN_STDLIB)
        return module->origin != ORIGIN_PROJECT;
    return *top.data == '_' || str_equal(top, STR("builtins")) || str_equal(top, STR("typing")) ||
           map_get(&renamer->graph.libraries, top);
}

struct syntax_path renamer_path(struct renamer *renamer, const struct use *use) {
    const struct edited_file *draft = draft_of(renamer, use->file);
    return draft ? parsed_path(renamer->arena, draft->parsed, use) : (struct syntax_path){0};
}
