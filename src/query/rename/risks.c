/* What depends on a name without spelling it, and what already has the new one. */
#include "query/rename/renamer.h"

#include "base/file.h"
#include "base/patterns.h"
#include "python/names.h"
#include "query/checks/tools.h"
#include "query/checks/unused/conventions.h"
#include "query/checks/unused/lineage.h"
#include "query/navigate/family.h"
#include "semantic/frameworks/traits.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/written.h"
#include "semantic/typing/subtype.h"

struct assessor {
    struct renamer *renamer;
    struct hints hints;
    const struct symbol *symbol;        /* the one in hand */
    const struct node *node;            /* of its file */
    enum verdict is_known_to_libraries; /* undecided until it is needed */
};

static void warn(const struct assessor *assessor, bool holds, const char *reason) {
    if (holds)
        renamer_doubt_at(assessor->renamer, DOUBT_PLACE, assessor->symbol, reason);
}

static void warn_at(const struct assessor *assessor, struct spellings places, const char *reason) {
    VEC_EACH (const struct spelling, place, places)
        renamer_doubt(assessor->renamer, DOUBT_PLACE, place->file->path, place->line, reason);
}

static bool either_matches(const struct assessor *assessor, enum trait trait) {
    const struct rename_question *question = assessor->renamer->question;
    return tools_name_is(&assessor->hints.graph, question->old, trait) ||
           tools_name_is(&assessor->hints.graph, question->new, trait);
}

static void check_taken(const struct assessor *assessor, const struct symbol *taken) {
    struct renamer *renamer = assessor->renamer;
    if (taken)
        renamer_doubt_at(renamer, DOUBT_FATAL,
                         renamer_is_own(renamer, taken) ? taken : assessor->symbol,
                         arena_format(renamer->arena, "the name is taken by %s", taken->fullname));
}

static bool is_test_name(const struct assessor *assessor, const char *name) {
    bool is_named = trait_matches(TRAIT_TEST_NAME, name);
    VEC_EACH (const struct outside_item, pattern, assessor->hints.outside->of[OUTSIDE_TEST_NAMES])
        is_named |= pattern_matches(pattern->text, name);
    return is_named && assessor->node->is_test_code;
}

static void check_computed(const struct assessor *assessor, const struct symbol *symbol,
                           struct symbols inheritors) {
    struct symbol renamed = *symbol;
    renamed.name = assessor->renamer->question->new;
    rename_doubt_computed(assessor->renamer, symbol, inheritors);
    rename_doubt_computed(assessor->renamer, &renamed, inheritors);
}

static bool search_libraries(struct assessor *assessor) {
    struct index *index = assessor->renamer->index;
    struct symbols namesakes = family_namesakes(index, assessor->symbol->name);
    VEC_EACH (const struct symbol *, other, namesakes)
        if (symbol_is_member(*other) && renamer_may_meet(assessor->renamer, (*other)->module))
            return true;
    struct modules modules = index_modules(index, NULL);
    struct buf text = {0};
    bool is_spelled = false;
    for (size_t i = 0; i < modules.count && !is_spelled; i++)
        is_spelled = modules.items[i]->origin == ORIGIN_THIRD_PARTY && !modules.items[i]->is_stub &&
                     file_read(modules.items[i]->source, TEXT_LARGEST, &text, &(struct error){0}) &&
                     name_find(buf_str(&text), assessor->renamer->old, 0) != SIZE_MAX;
    buf_release(&text);
    return is_spelled;
}

/* Whether a library that is handed an object may know the name: one declares it, or spells it. */
static bool is_known_to_libraries(struct assessor *assessor) {
    if (assessor->is_known_to_libraries == VERDICT_UNDECIDED)
        assessor->is_known_to_libraries = search_libraries(assessor) ? VERDICT_YES : VERDICT_NO;
    return assessor->is_known_to_libraries == VERDICT_YES;
}

/* The standard library knows a class's members only by names that it declares itself. */
static bool may_read_name(struct assessor *assessor, const struct symbol *decorated,
                          const struct written_decorator *decorator) {
    struct renamer *renamer = assessor->renamer;
    if (!convention_for_decorator(decorator->target, decorator->text))
        return false;
    const struct symbol *known =
        decorator->target ? resolve_link_target(renamer->index, decorator->target) : NULL;
    if (known && known->module->origin == ORIGIN_STDLIB && decorated != assessor->symbol)
        return is_known_to_libraries(assessor);
    /* The project's own decorators can be read: most never ask for a name. */
    if (!known || !renamer_is_own(renamer, known) ||
        (known->kind != KIND_FUNCTION && known->kind != KIND_METHOD && known->kind != KIND_CLASS))
        return true;
    return rename_may_ask_name(renamer, known);
}

static void check_decorators(struct assessor *assessor, const struct symbol *decorated) {
    struct renamer *renamer = assessor->renamer;
    struct written_decorators decorators = written_decorators(renamer->index, decorated);
    VEC_EACH (const struct written_decorator, decorator, decorators)
        if (may_read_name(assessor, decorated, decorator))
            renamer_doubt(renamer, DOUBT_PLACE,
                          files_of_module(renamer->index, decorated->module)->path, decorator->line,
                          "the decorator may go by the name");
}

static bool imports_unseen_library(struct assessor *assessor, const struct source_file *file) {
    struct index *index = assessor->renamer->index;
    VEC_EACH (const char *, name, file_graph_node(&assessor->hints.graph, file->path)->imported) {
        const char *top = arena_cstr(&index->arena, (struct str){*name, strcspn(*name, ".")});
        if (*top && !index_module(index, str_from(top)) && !files_has_package(index, top) &&
            !trait_matches(TRAIT_STANDARD_MODULE, top) &&
            !trait_matches(TRAIT_LEAVES_ALONE, arena_format(&index->arena, "%s.", top)))
            return true;
    }
    return false;
}

static void check_handed(struct assessor *assessor, const struct symbol *class) {
    struct spellings places =
        mentions_naming(assessor->renamer->index, MENTION_HANDED, class->fullname);
    VEC_EACH (const struct spelling, place, places)
        if (is_known_to_libraries(assessor) || imports_unseen_library(assessor, place->file))
            renamer_doubt(assessor->renamer, DOUBT_PLACE, place->file->path, place->line,
                          "an instance is handed to code that may call it by its name");
}

static void check_unpacked(const struct assessor *assessor, const struct symbol *callee) {
    warn_at(assessor, mentions_naming(assessor->renamer->index, MENTION_UNPACKED, callee->fullname),
            "what is unpacked may have the name");
}

static void check_ancestor(struct assessor *assessor, const struct symbol *class) {
    struct renamer *renamer = assessor->renamer;
    const struct symbol *member = assessor->symbol;
    bool is_public = member->name[0] != '_';
    if (!renamer_is_own(renamer, class)) {
        warn(assessor,
             is_public && class->module->origin != ORIGIN_STDLIB &&
                 convention_for_library_base(class->fullname) & HOLDS_MEMBERS,
             "a library's base class may call it by its name");
        return;
    }
    if (member->kind == KIND_ATTRIBUTE) {
        warn_at(assessor, mentions_naming(renamer->index, MENTION_DUMPED, class->fullname),
                "all attributes are read with their names");
        warn_at(assessor, mentions_naming(renamer->index, MENTION_FILLED, class->fullname),
                "attributes are set by computed names");
    }
    if (!is_public)
        return;
    check_handed(assessor, class);
    check_decorators(assessor, class);
    const struct reason *named = map_get(&assessor->hints.named, str_from(class->fullname));
    if (named && map_get(&assessor->hints.of[MENTION_OPENED], str_from(class->fullname)))
        renamer_doubt(renamer, DOUBT_PLACE, named->path, named->line,
                      "whoever loads its class by this path may call it by its name");
}

static void check_inheritor(struct assessor *assessor, const struct symbol *class,
                            struct map *seen) {
    struct renamer *renamer = assessor->renamer;
    const struct symbol *member = assessor->symbol;
    const struct lineage *lineage = lineage_of(&assessor->hints, class);
    const struct symbol *outer =
        symbol_is_member(class) ? symbol_owner(renamer->index, class) : NULL;
    bool is_data = member->kind == KIND_ATTRIBUTE || member->kind == KIND_CLASS,
         is_public = member->name[0] != '_';
    warn(assessor, lineage->has_unknown_base, "its class has a base that is not known");
    warn(assessor,
         is_data && is_public && !(member->flags & BINDING_SET_ON_SELF) &&
             (lineage->has_third_party_base ||
              (outer && lineage_of(&assessor->hints, outer)->has_third_party_base)),
         "a library's base class may go by the name of a field");
    warn(assessor,
         lineage->has_library_base && !lineage->is_test_case &&
             either_matches(assessor, TRAIT_DISPATCHED),
         "a library's base class may compute the name");
    warn(assessor,
         lineage->has_stub_base && !lineage->is_test_case && !is_public && !is_data &&
             member->name[1] != '_',
         "a library's base class may have a private member of that name");
    struct symbols ancestry = members_ancestry(renamer->index, class);
    bool is_field = member->kind == KIND_ATTRIBUTE && !(member->flags & BINDING_SET_ON_SELF) &&
                    lineage->has_fields;
    VEC_EACH (const struct symbol *, ancestor, ancestry) {
        if (!map_add(seen, renamer->arena, symbol_key(*ancestor)))
            continue;
        check_ancestor(assessor, *ancestor);
        if (is_field && renamer_is_own(renamer, *ancestor))
            check_unpacked(assessor, *ancestor);
    }
}

static void check_member(struct assessor *assessor) {
    struct renamer *renamer = assessor->renamer;
    struct index *index = renamer->index;
    const struct symbol *member = assessor->symbol, *class = symbol_owner(index, member);
    struct family family = family_of(index, member);
    struct symbols inheritors =
        family.class ? family_inheritors(&family) : (struct symbols){&class, class != NULL, 1};
    check_computed(assessor, member, inheritors);
    warn(assessor, either_matches(assessor, TRAIT_MEMBER_HOOK),
         "libraries look for members of that name");
    if (member->kind == KIND_ATTRIBUTE)
        rename_doubt_value(renamer, member);
    struct map seen = {0};
    VEC_EACH (const struct symbol *, inheritor, inheritors) {
        check_taken(assessor, resolve_member(index, *inheritor, renamer->question->new));
        check_inheritor(assessor, *inheritor, &seen);
    }
}

static void check_class(struct assessor *assessor) {
    const struct lineage *lineage = lineage_of(&assessor->hints, assessor->symbol);
    bool has_registry =
        lineage->holds & HOLDS_DEFINITION && !lineage->is_test_case &&
        !(lineage_of_decorators(assessor->renamer->index, assessor->symbol) & HOLDS_DEFINITION);
    warn(assessor, has_registry, "a base or a metaclass may register it by its name");
    rename_doubt_visitors(assessor->renamer, assessor->symbol);
}

static void check_top_level(struct assessor *assessor) {
    struct renamer *renamer = assessor->renamer;
    struct index *index = renamer->index;
    const struct symbol *symbol = assessor->symbol;
    const struct module *sibling = index_module(
        index, name_join(renamer->arena, str_from(symbol->module->name), renamer->new));
    check_taken(assessor, sibling ? sibling->symbol : NULL);
    check_computed(assessor, symbol, (struct symbols){0});
    enum exposure exposure = convention_for_file(&assessor->hints.graph, assessor->node);
    warn(assessor,
         symbol->name[0] != '_' &&
             exposure >= (symbol->kind == KIND_VARIABLE ? EXPOSES_VARIABLES : EXPOSES_NAMES),
         "a tool or a framework reads the names in this file");
    warn(assessor, either_matches(assessor, TRAIT_MODULE_HOOK),
         "a tool looks for that name in a module");
}

static void check_module(struct assessor *assessor) {
    struct renamer *renamer = assessor->renamer;
    const char *name = assessor->symbol->fullname;
    warn(assessor,
         assessor->node->is_test ||
             tools_file_is(&assessor->hints.graph, assessor->node, TRAIT_RUN_FILE) ||
             convention_for_file(&assessor->hints.graph, assessor->node) > EXPOSES_ITSELF,
         "a tool or a framework finds this file by its name");
    VEC_EACH (struct node *, node, assessor->hints.graph.nodes)
        VEC_EACH (const struct spelling, pattern, (*node)->mentions.of[MENTION_MODULE])
            if (strchr(pattern->text, '*') &&
                (pattern_matches(pattern->text, name) || name_is_within(pattern->text, name)))
                renamer_doubt(renamer, DOUBT_PLACE, (*node)->path, pattern->line,
                              "a computed import may reach it");
}

/* isinstance() asks such a protocol only for names, whatever their types. */
static bool is_checked_by_name(struct index *index, const struct symbol *member) {
    const struct symbol *class = symbol_is_member(member) ? symbol_owner(index, member) : NULL;
    return class && class->flags & BINDING_RUNTIME_CHECKABLE;
}

/* Whether a class has at least half of the public methods that the project gives another, leaving
 * aside those of a common base. */
static bool has_most_of(struct index *index, const struct symbol *class,
                        const struct symbol *other) {
    struct symbols members = members_with_inherited(index, other);
    size_t count = 0, shared = 0;
    VEC_EACH (const struct symbol *, member, members)
        if ((*member)->name[0] != '_' && (*member)->module->origin == ORIGIN_PROJECT &&
            (*member)->kind == KIND_METHOD) {
            const struct symbol *own = resolve_member(index, class, (*member)->name);
            count += own != *member;
            shared += own && own != *member;
        }
    return 2 * shared >= count;
}

/* A class that is handed on may come back as a value of unknown type, and be taken for one that it
 * resembles. */
static void check_assumed(const struct assessor *assessor, const struct symbol *member,
                          const struct symbol *other) {
    struct index *index = assessor->renamer->index;
    const struct symbol *class = symbol_owner(index, member), *assumed = symbol_owner(index, other);
    struct spellings places = class && assumed
                                  ? mentions_naming(index, MENTION_ASSUMED, assumed->fullname)
                                  : (struct spellings){0};
    struct uses uses =
        places.count ? occurrences_of_target(index, class->fullname) : (struct uses){0};
    bool is_handed_on = false;
    VEC_EACH (const struct use, use, uses)
        is_handed_on |= (use->flags & OCCURRENCE_IS_HANDED_ON) != 0;
    if (is_handed_on && (has_most_of(index, class, assumed) || has_most_of(index, assumed, class)))
        warn_at(assessor, places, "one class may be taken for another with the same member");
}

/* A class may stand in for one that it has nothing to do with, as a test's fake does. */
static void check_fakes(struct assessor *assessor) {
    struct renamer *renamer = assessor->renamer;
    struct symbols namesakes = family_namesakes(renamer->index, renamer->group.items[0]->name);
    bool is_in_tests = false, is_checked = false;
    VEC_EACH (const struct symbol *, member, renamer->group) {
        is_checked |= is_checked_by_name(renamer->index, *member);
        is_in_tests |= file_graph_node(&assessor->hints.graph,
                                       files_of_module(renamer->index, (*member)->module)->path)
                           ->is_test_code;
    }
    VEC_EACH (const struct symbol *, other, namesakes) {
        if (!symbol_is_member(*other) || renamer_has(renamer, (*other)->fullname) ||
            !renamer_is_own(renamer, *other))
            continue;
        check_assumed(assessor, renamer->question->definition, *other);
        check_assumed(assessor, *other, renamer->question->definition);
        if (is_in_tests || file_graph_node(&assessor->hints.graph,
                                           files_of_module(renamer->index, (*other)->module)->path)
                               ->is_test_code)
            renamer_doubt_at(renamer, DOUBT_PLACE, *other,
                             "a test may let one class stand in for the other");
        else if (is_checked || is_checked_by_name(renamer->index, *other))
            renamer_doubt_at(renamer, DOUBT_PLACE, *other,
                             "isinstance() may take one class for the other");
    }
}

static void check_parameter(const struct assessor *assessor) {
    const struct symbol *function = assessor->symbol;
    warn(assessor, is_test_name(assessor, function->name),
         "pytest goes by the names of a test's parameters");
    rename_doubt_takers(assessor->renamer, function);
    check_unpacked(assessor, function);
    if (!family_is_constructor(function))
        return;
    struct family family = family_of(assessor->renamer->index, function);
    struct symbols classes = family_inheritors(&family);
    VEC_EACH (const struct symbol *, class, classes)
        check_unpacked(assessor, *class);
}

static void check(struct assessor *assessor) {
    const struct rename_question *question = assessor->renamer->question;
    const struct symbol *symbol = assessor->symbol;
    if (symbol->kind == KIND_MODULE) {
        check_module(assessor);
        return;
    }
    check_decorators(assessor, symbol);
    if (question->parameter) {
        check_parameter(assessor);
        return;
    }
    warn(assessor, is_test_name(assessor, question->old) != is_test_name(assessor, question->new),
         "a test runner goes by the name");
    if (symbol->kind == KIND_CLASS)
        check_class(assessor);
    if (symbol->kind == KIND_CLASS || symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD)
        rename_doubt_registries(assessor->renamer, symbol);
    if (symbol_is_member(symbol))
        check_member(assessor);
    else
        check_top_level(assessor);
}

void rename_find_risks(struct renamer *renamer) {
    const struct rename_question *question = renamer->question;
    static const struct keeping nothing;
    struct assessor assessor = {renamer, hints_gather(renamer->index, question->outside, nothing),
                                .is_known_to_libraries = VERDICT_UNDECIDED};
    renamer->graph = assessor.hints.graph;
    VEC_EACH (const struct symbol *, symbol, renamer->group) {
        assessor.symbol = *symbol;
        assessor.node = file_graph_node(&assessor.hints.graph,
                                        files_of_module(renamer->index, (*symbol)->module)->path);
        check(&assessor);
    }
    if (!question->parameter)
        rename_doubt_new_name(renamer);
    if (symbol_is_member(question->definition) && !family_is_constructor(question->definition))
        check_fakes(&assessor);
}
