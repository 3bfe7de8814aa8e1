/* What a change to a class leaves behind, though no name in it is gone and no signature differs. */
#include "query/review/reviewer.h"

#include "query/navigate/family.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"

void review_bases(struct reviewer *reviewer, struct revision *revision, const struct symbol *class,
                  const struct syntax *older) {
    struct index *index = reviewer->index;
    struct arena *arena = &index->arena;
    SYNTAX_EACH (written, older->child[CLASS_ARGUMENTS]) {
        const char *name = syntax_dotted_name(
            arena, written->kind == SYNTAX_SUBSCRIPT ? written->child[0] : written);
        const struct symbol *base =
            name
                ? resolve(index, arena_format(arena, "%s.%s", class->module->name, name)).definition
                : NULL;
        if (!base || base->kind != KIND_CLASS || symbol_inherits(index, class, base->fullname))
            continue;
        struct symbols members = members_with_inherited(index, base);
        VEC_EACH (const struct symbol *, member, members) {
            struct revision lost = {arena_format(arena, "%s.%s", class->fullname, (*member)->name),
                                    KIND_ATTRIBUTE};
            if (!resolve_member(index, class, (*member)->name))
                review_removal(reviewer, &lost);
            VEC_EACH (const struct misfit, misfit, lost.misfits)
                reviewer_add(reviewer, revision, *misfit);
        }
    }
}

void review_abstract(struct reviewer *reviewer, struct revision *revision,
                     const struct symbol *method) {
    struct index *index = reviewer->index;
    struct family family = family_of(index, method);
    struct symbols inheritors = family_inheritors(&family);
    VEC_EACH (const struct symbol *, class, inheritors) {
        struct uses uses = occurrences_of_target(index, (*class)->fullname);
        VEC_EACH (const struct use, use, uses)
            if (use->role == USE_CALL)
                reviewer_add(reviewer, revision,
                             (struct misfit){use->file->path, use->line, false,
                                             arena_format(&index->arena, "%s does not implement it",
                                                          (*class)->name)});
    }
}

void review_calling(struct reviewer *reviewer, struct revision *revision,
                    const struct symbol *member) {
    bool is_property = member->kind == KIND_PROPERTY;
    struct uses uses = occurrences_of_target(reviewer->index, member->fullname);
    VEC_EACH (const struct use, use, uses)
        if (use->role == (is_property ? USE_CALL : USE_READ))
            reviewer_add(reviewer, revision,
                         (struct misfit){use->file->path, use->line, false,
                                         is_property ? "it is called, and is now a property"
                                                     : "it is not called, and is now a method"});
}
