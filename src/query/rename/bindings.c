/* Keeps each variable of a file whole: all its uses change or none, and no two become one. */
#include "query/rename/renamer.h"

#include "sql.h"

/* What a file does not bind itself goes by its spelling. */
static struct str key_of(const struct lexical_name *name) {
    return name->binding ? (struct str){(const char *)&name->binding, sizeof name->binding}
                         : name->node->name;
}

/* `import a.b as b` keeps its alias, but in `from a import b as b` the two are one name. */
static bool is_own_alias(const struct lexical_name *name) {
    return name->alias && name->alias->child[1] &&
           !str_equal(name->alias->child[0]->name, name->node->name);
}

static void withdraw(struct renamer *renamer, struct edited_file *draft,
                     const struct map *aliases) {
    struct map offsets = {0};
    VEC_EACH (const struct lexical_name, name, draft->names) {
        int64_t offset = draft_offset_of(draft, name->node);
        if (map_get(aliases, key_of(name)))
            map_add(&offsets, renamer->arena, id_key(&offset));
    }
    size_t kept = 0;
    VEC_EACH (const struct edit, edit, draft->rewrite->edits)
        if (!map_get(&offsets, id_key(&(int64_t){edit->offset})))
            draft->rewrite->edits.items[kept++] = *edit;
    draft->rewrite->edits.count = kept;
}

/* Others may take the alias from here, under the name that the index has for the definition too. */
static void check_alias(struct renamer *renamer, const struct edited_file *draft,
                        const struct lexical_name *name) {
    struct uses uses =
        name->is_local ? (struct uses){0}
                       : occurrences_of_target(renamer->index, draft->parsed->file->module->name);
    VEC_EACH (const struct use, use, uses) {
        const struct edited_file *other =
            map_get(&renamer->drafts_by_path, str_from(use->file->path));
        if (other && other != draft &&
            str_find(text_line(&other->parsed->lines, (size_t)use->line), renamer->old, 0) !=
                SIZE_MAX)
            renamer_doubt(renamer, DOUBT_PLACE, use->file->path, use->line,
                          "this may mean an alias, which keeps its name");
    }
}

void rename_bindings(struct renamer *renamer, struct edited_file *draft) {
    struct map renamed = {0}, aliases = {0};
    VEC_EACH (const struct lexical_name, name, draft->names) {
        draft_settle(renamer, draft, draft_offset_of(draft, name->node));
        if (!name->binding || !draft_is_edited(draft, draft_offset_of(draft, name->node)))
            continue;
        bool is_alias =
            is_own_alias(name) && renamer->question->definition && !renamer->question->parameter;
        map_add(is_alias ? &aliases : &renamed, renamer->arena, key_of(name));
        if (is_alias)
            check_alias(renamer, draft, name);
    }
    VEC_EACH (const struct lexical_name, name, draft->names) {
        uint32_t offset = draft_offset_of(draft, name->node);
        if (!map_get(&renamed, key_of(name)) || map_get(&aliases, key_of(name)) ||
            draft_is_edited(draft, offset))
            continue;
        if (name->alias && !name->alias->child[1])
            draft_doubt(renamer, draft, DOUBT_FATAL, offset,
                        "this import binds the same variable to something else");
        else
            draft_edit(renamer, draft, offset, true);
    }
    if (aliases.count)
        withdraw(renamer, draft, &aliases);
}

/* Whether `key` has led to nothing but `partner` so far. */
static bool pair_up(struct arena *arena, struct map *partners, const struct lexical_name *key,
                    const struct lexical_name *partner) {
    const struct lexical_name *known = map_get(partners, key_of(key));
    if (!known)
        map_put(partners, arena, key_of(key), (void *)partner);
    return !known || str_equal(key_of(known), key_of(partner));
}

void rename_verify(struct renamer *renamer, struct edited_file *draft) {
    struct arena scratch = {0};
    struct str text;
    struct lexical_names after = {0};
    if (text_decode(&scratch, draft->rewrite->after, &text, &(struct error){0})) {
        struct syntax_tree tree = parse_module(&scratch, text);
        struct infer_source source = parsed_source(draft->parsed->file, &tree);
        after = lexical_names(renamer->inferrer, &scratch, &source, renamer->old, renamer->new);
    }
    struct map forward = {0}, backward = {0};
    if (after.count != draft->names.count)
        draft_doubt(renamer, draft, DOUBT_FATAL, 0, "the edited file would not read as it did");
    for (size_t i = 0; i < after.count && after.count == draft->names.count; i++) {
        const struct lexical_name *was = &draft->names.items[i], *now = &after.items[i];
        const char *reason =
            !pair_up(&scratch, &backward, now, was)
                ? "the new name is taken here, or would hide or be hidden by another"
            : !pair_up(&scratch, &forward, was, now) ? "this would no longer mean what it did"
                                                     : NULL;
        if (reason)
            draft_doubt(renamer, draft, DOUBT_FATAL, draft_offset_of(draft, was->node), reason);
    }
    arena_release(&scratch);
}

static bool stars_any(struct index *index, const struct source_file *file,
                      const struct map *modules) {
    struct cstr_vec starred =
        index_texts(index, sql_modules_starred_by, VALUES(value_int(file->module->id)));
    VEC_EACH (const char *, name, starred)
        if (map_get(modules, str_from(*name)))
            return true;
    return false;
}

/* A `*` brings the new name into files that may never spell the old one, or stops bringing it. */
static void check_star_importer(struct renamer *renamer, const struct source_file *file) {
    struct edited_file *draft = draft_of(renamer, file);
    if (!draft)
        return;
    VEC_EACH (const struct lexical_name, name, draft->names) {
        bool is_new = str_equal(name->node->name, renamer->new);
        if (is_new ? !name->binding || name->scope->kind == SYNTAX_BLOCK
                   : !name->binding && renamer->new.data[0] == '_' && renamer->old.data[0] != '_')
            draft_doubt(renamer, draft, DOUBT_FATAL, draft_offset_of(draft, name->node),
                        is_new ? "an import of * would bring in the new name, which is in use here"
                               : "an import of * leaves out a private name");
    }
}

void rename_verify_stars(struct renamer *renamer) {
    struct map offering = {0};
    VEC_EACH (struct edited_file *, draft, renamer->drafts)
        VEC_EACH (const struct lexical_name, name, (*draft)->names)
            if (syntax_is(name->scope, SYNTAX_BLOCK) &&
                draft_is_edited(*draft, draft_offset_of(*draft, name->node)))
                map_add(&offering, renamer->arena, str_from((*draft)->parsed->file->module->name));
    struct source_files files = files_of_project(renamer->index);
    struct map checked = {0};
    for (size_t count = 0; count < offering.count;) {
        count = offering.count;
        VEC_EACH (const struct source_file *, file, files) {
            if (map_get(&checked, str_from((*file)->path)) ||
                !stars_any(renamer->index, *file, &offering))
                continue;
            map_add(&checked, renamer->arena, str_from((*file)->path));
            map_add(&offering, renamer->arena, str_from((*file)->module->name));
            check_star_importer(renamer, *file);
        }
    }
}
