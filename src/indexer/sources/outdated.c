#include "indexer/sources/outdated.h"

#include "python/binder/imports.h"
#include "python/binder/outline.h"
#include "python/names.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/resolve.h"

struct review {
    struct arena *arena;
    struct index *index;
    const struct module *module;
    const struct syntax_tree *tree;
    bool knows_more_bases;
    struct binder binder;
    const struct symbol *owner; /* of the table in hand */
    struct mark_rows marks;
};

/* What a dotted name in the source meant when mypy ran, or NULL. */
static const struct symbol *meaning_of(struct review *review, struct str dotted) {
    struct str first = {dotted.data, strcspn(dotted.data, ".[], |)\"'=:\n")};
    const struct symbol *near = symbol_entry(review->index, review->owner, first);
    bool is_nested = near && near->kind == KIND_CLASS;
    const char *scopes[] = {is_nested ? review->owner->fullname : review->module->name, "builtins"};
    const struct symbol *meant = NULL;
    for (size_t i = 0; i < COUNT_OF(scopes) && !meant; i++)
        meant = resolve(review->index, name_join(review->arena, str_from(scopes[i]), dotted).data)
                    .definition;
    return meant;
}

static bool has_name(const char *type, const char *name) {
    size_t at = 0;
    for (struct str word; (word = name_next_in(str_from(type), &at)).data;)
        if (str_equal(str_after_last(word, '.'), str_from(name)))
            return true;
    return false;
}

/* Whether each class that an annotation names is in the type that mypy made of it. Of a name that
 * mypy knew as anything but a class, the stored type may keep no trace. */
static bool names_agree(struct review *review, const struct syntax *annotation, const char *type) {
    struct str text = syntax_text(review->tree->text, annotation);
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;) {
        const struct symbol *meant = meaning_of(review, word);
        if (meant && meant->kind == KIND_ALIAS && cstr_equal(type, "Any"))
            return true; /* A generic alias of Any drops its arguments. */
        bool is_class =
            meant && meant->kind == KIND_CLASS && !cstr_starts_with(meant->fullname, "typing");
        if (is_class && !has_name(type, meant->name))
            return false;
        bool is_new =
            !meant && bound_name_in(binder_scope(&review->binder, review->binder.tree->module),
                                    (struct str){word.data, strcspn(word.data, ".[], |)\"'=:\n")});
        if (is_new && !has_name(type, "Any"))
            return false;
    }
    return true;
}

static bool annotation_agrees(struct review *review, const struct syntax *annotation,
                              const char *type) {
    if (!annotation)
        return !type || review->tree->type_comments.count;
    return type && names_agree(review, annotation, type);
}

static bool signature_agrees(struct review *review, const struct syntax *function,
                             const struct signature *signature) {
    const struct syntax *parameters = function->child[FUNCTION_PARAMETERS];
    if (parameters->count != signature->parameters.count)
        return false;
    for (size_t i = 0; i < parameters->count; i++) {
        const struct syntax *written = parameters->child[i];
        const struct parameter *stored = &signature->parameters.items[i];
        if ((stored->name && (!str_equal(written->name, str_from(stored->name)) ||
                              stored->kind != syntax_parameter_kind(written))) ||
            stored->has_default != (written->child[PARAMETER_DEFAULT] != NULL) ||
            (!stored->is_self &&
             !annotation_agrees(review, written->child[PARAMETER_ANNOTATION], stored->type.text)))
            return false;
    }
    const struct syntax *result = function->child[FUNCTION_RESULT];
    bool is_implied = function->flags & SYNTAX_IS_ASYNC || name_is_special(function->name);
    return (!result && is_implied) || annotation_agrees(review, result, signature->returns.text);
}

static bool function_agrees(struct review *review, const struct symbol *function,
                            struct definitions written) {
    const struct declaration *declaration = symbol_declaration(review->index, function);
    if (function->kind == KIND_PROPERTY) {
        const struct syntax *result = written.items[0]->child[FUNCTION_RESULT];
        return written.items[0]->child[FUNCTION_DECORATORS]->count &&
               (!result || annotation_agrees(review, result, declaration->type.text));
    }
    for (size_t i = 0; i < declaration->signatures.count; i++)
        if (i >= written.count ||
            !signature_agrees(review, written.items[i], &declaration->signatures.items[i]))
            return false;
    return written.count <= declaration->signatures.count + 1;
}

static bool bases_agree(struct review *review, const struct symbol *class,
                        const struct syntax *written) {
    size_t count = 0, stored = 0;
    SYNTAX_EACH (base, written->child[CLASS_ARGUMENTS]) {
        const char *name = syntax_dotted_name(
            review->arena, base->kind == SYNTAX_SUBSCRIPT ? base->child[0] : base);
        const struct symbol *meant = name ? meaning_of(review, str_from(name)) : NULL;
        count += base->kind != SYNTAX_KEYWORD;
        if (name &&
            (meant ? meant->kind == KIND_CLASS && !cstr_starts_with(meant->fullname, "typing") &&
                         !symbol_inherits(review->index, class, meant->fullname)
                   : !(class->flags & BINDING_UNKNOWN_BASE)))
            return false;
    }
    VEC_EACH (const struct base, base, symbol_declaration(review->index, class)->bases)
        stored += !cstr_equal(base->fullname, "builtins.object");
    return count >= stored;
}

static bool import_agrees(struct review *review, const struct symbol *link,
                          const struct syntax *statement) {
    if (!syntax_is(statement, SYNTAX_IMPORT_FROM))
        return true;
    struct importer importer = {review->module->name, review->module->is_package};
    struct str module = imports_source_of(review->arena, statement, importer);
    SYNTAX_EACH_FROM (alias, statement, 1) {
        if (!str_equal(alias_bound_word(alias)->name, str_from(link->name)))
            continue;
        const char *name = imports_join(review->arena, module, alias->child[0]->name).data;
        return cstr_equal(name, symbol_target(review->index, link)) ||
               resolve(review->index, name).definition ==
                   resolve_links_and_aliases(review->index, link);
    }
    return true;
}

static bool entry_agrees(struct review *review, const struct symbol *entry,
                         struct outline_entry written) {
    if (!written.is_bound) /* mypy adds some special names, and the submodules that were loaded. */
        return (entry->kind != KIND_METHOD && name_is_special(str_from(entry->name))) ||
               (entry->name[0] == '_' &&
                symbol_owner(review->index, entry)->flags & BINDING_NAMED_TUPLE) ||
               cstr_equal(symbol_target(review->index, entry), entry->fullname);
    if (entry->kind == KIND_CROSS_REF)
        return import_agrees(review, entry, written.statement);
    if (syntax_is(written.statement, SYNTAX_CLASS))
        return bases_agree(review, entry, written.statement);
    if (written.definitions.count)
        return function_agrees(review, entry, written.definitions);
    bool is_variable = entry->kind == KIND_VARIABLE || entry->kind == KIND_ATTRIBUTE;
    return !is_variable || !syntax_is(written.statement, SYNTAX_ANNOTATED) ||
           annotation_agrees(review, written.statement->child[ANNOTATED_TYPE],
                             symbol_declaration(review->index, entry)->type.text);
}

static void mark(struct review *review, const struct symbol *entry, unsigned flags) {
    VEC_PUSH(review->arena, review->marks, (struct mark_row){entry->id, flags});
}

/* What a method assigns on self may be a base's. */
static bool has_new_members(struct review *review, const struct symbol *class,
                            const struct syntax *written) {
    SYNTAX_EACH (statement, written->child[CLASS_BODY]) {
        const struct syntax *named =
            statement->kind == SYNTAX_ASSIGN || statement->kind == SYNTAX_ANNOTATED
                ? statement->child[0]
                : statement;
        bool binds = named->kind == SYNTAX_NAME || named->kind == SYNTAX_FUNCTION ||
                     named->kind == SYNTAX_CLASS;
        if (binds && !symbol_entry(review->index, class, named->name))
            return !(class->flags & BINDING_TYPED_DICT);
    }
    return false;
}

static void mark_all_under(struct review *review, const struct symbol *class) {
    struct symbols table = symbol_table(review->index, class);
    VEC_EACH (const struct symbol *, member, table) {
        mark(review, *member, BINDING_OUTDATED);
        if ((*member)->kind == KIND_CLASS)
            mark_all_under(review, *member);
    }
}

/* Tells whether any entry was marked as outdated. */
static bool review_table(struct review *review, const struct symbol *owner, bool compares) {
    struct symbols table = symbol_table(review->index, owner);
    bool has_outdated = false;
    VEC_EACH (const struct symbol *, item, table) {
        const struct symbol *entry = *item;
        if (entry->flags & (BINDING_SYNTHETIC | BINDING_GENERATED))
            continue;
        review->owner = owner;
        struct outline_entry written =
            compares ? outline_find(review->arena, &review->binder, entry->qualname, entry->kind,
                                    entry->flags)
                     : (struct outline_entry){true};
        bool is_outdated = (compares && !entry_agrees(review, entry, written)) ||
                           (review->knows_more_bases && entry->flags & BINDING_UNKNOWN_BASE);
        bool has_body = syntax_is(written.statement, SYNTAX_CLASS);
        bool has_grown = false;
        if (entry->kind == KIND_CLASS && !written.is_bound)
            mark_all_under(review, entry);
        else if (entry->kind == KIND_CLASS)
            has_grown = review_table(review, entry, has_body) ||
                        (has_body && has_new_members(review, entry, written.statement));
        if (is_outdated || has_grown)
            mark(review, entry, is_outdated ? BINDING_OUTDATED : BINDING_GROWN);
        has_outdated |= is_outdated;
    }
    return has_outdated;
}

struct mark_rows outdated_find(struct arena *arena, struct index *index, int64_t module_id,
                               const struct syntax_tree *tree, bool knows_more_bases) {
    /* What could not be read may still bind anything. */
    bool compares = tree && !tree->lost.count;
    if (!compares && !knows_more_bases)
        return (struct mark_rows){0};
    const struct module *module = index_module_by_id(index, module_id);
    struct review review = {arena, index, module, tree, knows_more_bases};
    review.binder = (struct binder){arena, tree, index->folder.python_version, module->platform};
    review_table(&review, module->symbol, compares);
    return review.marks;
}
