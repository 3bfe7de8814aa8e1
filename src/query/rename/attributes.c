/* What an attribute may hold, as far as the statements that assign it say plainly. */
#include "query/rename/renamer.h"

#include "python/literal.h"
#include "semantic/symbols/mentions.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/typing.h"

/* Its own, those of its overrides, and those of its name whose target is not known. */
static struct uses writes_of(struct renamer *renamer, const struct symbol *attribute) {
    struct index *index = renamer->index;
    const struct symbol *owner = symbol_owner(index, attribute);
    struct uses uses = occurrences_named(index, attribute->name), writes = {0};
    VEC_EACH (const struct use, use, uses) {
        if (use->role != USE_DEFINITION && use->role != USE_WRITE && use->role != USE_KEYWORD)
            continue;
        const struct symbol *meant = use->target ? resolve_link_target(index, use->target) : NULL;
        const struct symbol *class =
            meant && symbol_is_member(meant) ? symbol_owner(index, meant) : NULL;
        bool is_attribute = use->role != USE_KEYWORD || !meant || meant->kind == KIND_ATTRIBUTE;
        if (is_attribute && (!meant || meant == attribute ||
                             (class && owner && symbol_inherits(index, class, owner->fullname))))
            VEC_PUSH(renamer->arena, writes, *use);
    }
    return writes;
}

/* The ASSIGN or ANNOTATED that has a use as its target, or NULL. */
static const struct syntax *assignment_at(struct renamer *renamer, const struct use *use) {
    const struct syntax *statement = syntax_above(renamer_path(renamer, use), 1);
    return syntax_is(statement, SYNTAX_ASSIGN) || syntax_is(statement, SYNTAX_ANNOTATED) ? statement
                                                                                         : NULL;
}

bool rename_holds_written_names(struct renamer *renamer, const struct symbol *attribute) {
    struct uses writes = writes_of(renamer, attribute);
    VEC_EACH (const struct use, write, writes) {
        const struct syntax *statement = assignment_at(renamer, write);
        const struct syntax *value = statement ? syntax_last(statement) : NULL;
        /* A list may grow. */
        if (!statement || (value && (value->kind != SYNTAX_TUPLE || !literal_is_strings(value))))
            return false;
    }
    return writes.count;
}

static bool is_among(struct uses place, const struct symbol *member) {
    VEC_EACH (const struct use, use, place)
        if (member && cstr_equal(use->target, member->fullname))
            return true;
    return false;
}

/* A class itself, or the one that a function declares as its result. NULL for any other callee. */
static const struct symbol *class_made_by(struct index *index, const struct symbol *callee) {
    if (!callee || (callee->kind != KIND_FUNCTION && callee->kind != KIND_METHOD))
        return callee && callee->kind == KIND_CLASS ? callee : NULL;
    const struct declaration *declaration = symbol_declaration(index, callee);
    const struct type *result = declaration->signatures.count == 1
                                    ? index_type(index, declaration->signatures.items->returns.text)
                                    : &type_any;
    return result->kind == TYPE_NAMED ? type_class(index, result) : NULL;
}

bool rename_knows_receiver(struct renamer *renamer, struct uses place) {
    struct index *index = renamer->index;
    const struct syntax *node = syntax_above(renamer_path(renamer, place.items), 0);
    if (!syntax_is(node, SYNTAX_ATTRIBUTE) || node->child[0]->kind != SYNTAX_ATTRIBUTE ||
        !syntax_is_name(node->child[0]->child[0], STR("self")))
        return false;
    const struct symbol *attribute = renamer_meaning(index, place.items->file, node->child[0]);
    const struct symbol *owner =
        attribute && attribute->kind == KIND_ATTRIBUTE ? symbol_owner(index, attribute) : NULL;
    if (!owner || mentions_naming(index, MENTION_FILLED, owner->fullname).count ||
        mentions_naming(index, MENTION_DUMPED, owner->fullname).count)
        return false;
    struct uses writes = writes_of(renamer, attribute);
    VEC_EACH (const struct use, write, writes) {
        const struct syntax *statement = assignment_at(renamer, write);
        const struct symbol *class =
            statement
                ? class_made_by(index, renamer_callee(index, write->file, syntax_last(statement)))
                : NULL;
        if (!class || !is_among(place, resolve_member(index, class, renamer->question->old)))
            return false;
    }
    return writes.count;
}
