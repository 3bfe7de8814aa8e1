/* The places that still name something which is gone. They are the occurrences of its name that
 * have no target now. */
#include "query/review/reviewer.h"

#include "python/names.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/occurrences.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/typing.h"

static const struct inference *inference_of(struct reviewer *reviewer,
                                            const struct parsed *parsed) {
    struct arena *arena = &reviewer->index->arena;
    struct inference *inference = map_get(&reviewer->inferences, str_from(parsed->file->path));
    if (!inference) {
        struct infer_source source = parsed_source(parsed->file, &parsed->tree);
        source.keeps_types = true;
        inference = ARENA_NEW(arena, struct inference);
        *inference = infer_file(reviewer->inferrer, arena, &source);
        map_put(&reviewer->inferences, arena, str_from(parsed->file->path), inference);
    }
    return inference;
}

/* The module or the class that a node names, or NULL. */
static const struct symbol *owner_named(struct index *index, const struct parsed *parsed,
                                        const struct syntax *node) {
    if (!syntax_is_named(node))
        return NULL;
    struct uses uses = occurrences_on_line(index, parsed->file->module, (int)node->name_line);
    VEC_EACH (const struct use, use, uses) {
        const struct symbol *named = use->target && use->column == (int)node->name_column
                                         ? resolve_link_target(index, use->target)
                                         : NULL;
        if (named && (named->kind == KIND_MODULE || named->kind == KIND_CLASS))
            return named;
    }
    return NULL;
}

/* What the dots of a relative import stand for. */
static const struct symbol *package_above(struct index *index, const struct module *module,
                                          unsigned dots) {
    struct str name = str_from(module->name);
    for (unsigned level = module->is_package; name.data && level < dots; level++)
        name = name_parent(name);
    const struct module *package = dots && name.data ? index_module(index, name) : NULL;
    return package ? package->symbol : NULL;
}

/* Where the name at the end of a path is looked up. NULL if that cannot be told. */
static const struct symbol *owner_at(struct reviewer *reviewer, const struct parsed *parsed,
                                     const struct use *use, struct syntax_path path) {
    struct index *index = reviewer->index;
    const struct syntax *node = syntax_above(path, 0), *dotted = syntax_above(path, 1),
                        *statement = syntax_above(path, 3);
    if (syntax_is(node, SYNTAX_NAME))
        return parsed->file->module->symbol;
    if (syntax_is(dotted, SYNTAX_DOTTED) && node != dotted->child[0]) {
        size_t at = 1;
        while (dotted->child[at] != node)
            at++;
        return owner_named(index, parsed, dotted->child[at - 1]);
    }
    if (syntax_is(statement, SYNTAX_IMPORT_FROM) && statement->child[0]->count)
        return owner_named(index, parsed, syntax_last(statement->child[0]));
    if (syntax_is(dotted, SYNTAX_DOTTED)) {
        const struct syntax *import =
            syntax_is(statement, SYNTAX_IMPORT_FROM) ? statement : syntax_above(path, 2);
        return import && import->kind == SYNTAX_IMPORT_FROM
                   ? package_above(index, parsed->file->module, import->level)
                   : NULL;
    }
    if (!syntax_is(node, SYNTAX_ATTRIBUTE))
        return NULL;
    const struct symbol *user =
        use->flags & OCCURRENCE_THROUGH_SUPER ? occurrence_user(index, use) : NULL;
    if (user)
        return symbol_is_member(user) ? symbol_owner(index, user) : NULL;
    const struct symbol *named = owner_named(index, parsed, node->child[0]);
    return named
               ? named
               : type_class(index, inference_type(inference_of(reviewer, parsed), node->child[0]));
}

/* Whether it may have the name all the same, in a way that the index cannot show. */
static bool may_supply(struct index *index, const struct symbol *owner, const struct use *use) {
    struct symbols ancestry =
        owner->kind == KIND_CLASS ? members_ancestry(index, owner) : (struct symbols){&owner, 1, 1};
    VEC_EACH (const struct symbol *, ancestor, ancestry)
        if ((*ancestor)->flags & BINDING_UNKNOWN_BASE ||
            symbol_entry(index, *ancestor, STR("__getattr__")) ||
            mentions_naming(index, owner->kind == KIND_CLASS ? MENTION_FILLED : MENTION_OPENED,
                            (*ancestor)->fullname)
                .count)
            return true;
    if (owner->kind != KIND_CLASS || use->flags & (OCCURRENCE_THROUGH_SUPER | OCCURRENCE_IS_EXACT))
        return false;
    struct symbols descendants = members_descendants(index, owner);
    VEC_EACH (const struct symbol *, descendant, descendants)
        if (resolve_member(index, *descendant, use->name))
            return true;
    return false;
}

static void judge(struct reviewer *reviewer, struct revision *revision, const struct use *use,
                  bool is_assigned) {
    struct index *index = reviewer->index;
    const struct parsed *parsed = parsed_file(&reviewer->files, use->file, reviewer->error);
    if (!parsed)
        return;
    struct syntax_path path = parsed_path(&index->arena, parsed, use);
    const char *home = arena_cstr(&index->arena, name_parent(str_from(revision->fullname)));
    const struct symbol *owner = owner_at(reviewer, parsed, use, path);
    bool is_member = revision->kind == KIND_METHOD || revision->kind == KIND_ATTRIBUTE ||
                     revision->kind == KIND_PROPERTY;
    bool is_ours =
        cstr_equal(use->receiver, revision->fullname) || (!home && use->role == USE_IMPORT);
    if (owner && home && owner->kind == KIND_CLASS)
        is_ours = symbol_inherits(index, owner, home);
    else if (owner && home)
        is_ours |= cstr_equal(owner->fullname, home);
    bool is_elsewhere =
        owner ? owner->kind == KIND_CLASS || is_member
              : use->receiver || (is_member && !(use->flags & OCCURRENCE_IS_ATTRIBUTE));
    if (!is_ours &&
        (is_elsewhere || (use->receiver && !name_shares_top(use->receiver, revision->fullname))))
        return;
    bool is_certain = is_ours && !is_assigned && !(owner && may_supply(index, owner, use)) &&
                      !reviewer_is_guarded(parsed, path);
    reviewer_add(reviewer, revision,
                 (struct misfit){use->file->path, use->line, is_certain,
                                 arena_format(&index->arena, "%s is gone", use->name)});
}

void review_removal(struct reviewer *reviewer, struct revision *revision) {
    struct index *index = reviewer->index;
    const char *name = name_last_part(revision->fullname);
    struct uses uses = occurrences_without_target(index, name);
    bool is_assigned = false;
    VEC_EACH (const struct use, use, uses)
        is_assigned |= use->role == USE_WRITE;
    VEC_EACH (const struct use, use, uses)
        if (use->role != USE_DEFINITION && use->role != USE_WRITE && use->role != USE_KEYWORD)
            judge(reviewer, revision, use, is_assigned);
    /* As the target of mock.patch(), which no longer resolves. */
    struct spellings strings = mentions_of_word(index, name);
    VEC_EACH (const struct spelling, string, strings) {
        const struct parsed *parsed =
            strchr(string->text, '.') ? parsed_file(&reviewer->files, string->file, reviewer->error)
                                      : NULL;
        if (parsed && str_find(text_line(&parsed->lines, (size_t)string->line),
                               str_from(revision->fullname), 0) != SIZE_MAX)
            reviewer_add(reviewer, revision,
                         (struct misfit){string->file->path, string->line, false,
                                         "a string has its full name"});
    }
}
