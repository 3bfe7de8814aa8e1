/* A rule that some code must not use some packages, modules or definitions. */
#include "query/checks/rules/rule.h"

#include "python/names.h"
#include "query/imports/answers.h"
#include "query/navigate/family.h"
#include "semantic/symbols/members.h"
#include "semantic/symbols/written.h"
#include "sql.h"

/* A name that is assigned something forbidden, at a place where the rule does not hold. */
struct alias {
    const struct symbol *symbol;
    bool is_possible;
};

struct doubt {
    struct str line;
    struct violation violation;
};

struct finder {
    struct index *index;
    struct rule *rule;
    struct graph *graph;             /* loaded once it is needed */
    const struct subject *subject;   /* the one in hand */
    struct map lines, doubted_lines; /* that have been reported for it */
    struct map met;                  /* the aliases that are in the next list */
    VEC(struct alias) aliases;
    VEC(struct doubt) doubts;
};

/* An import at the top of a module serves whatever is excepted inside it. */
static bool serves_an_exception(const struct rule *rule, const struct use *use) {
    VEC_EACH (const struct subject, subject, rule->except)
        if (subject->symbol && name_is_within(subject->name, use->user) &&
            subject->symbol->module == use->file->module)
            return true;
    return false;
}

static bool is_ruled(const struct finder *finder, const struct use *use) {
    const struct rule *rule = finder->rule;
    return use->role != USE_DEFINITION && !name_is_within(use->user, finder->subject->name) &&
           (!rule->within.count || subjects_around(rule->within, use->user)) &&
           !subjects_around(rule->except, use->user) &&
           !(use->role == USE_IMPORT && serves_an_exception(rule, use));
}

/* Whether all that is assigned is a dotted name that ends in this one. */
static bool is_only_a_name(const char *value, const char *name) {
    size_t at = 0;
    return value && name_next_in(str_from(value), &at).len == strlen(value) &&
           cstr_equal(name_last_part(value), name);
}

/* A variable that an excepted place copies may be just what that place is there to provide. */
static void notice_alias(struct finder *finder, const struct use *use, bool is_possible) {
    struct index *index = finder->index;
    const struct symbol *meant = use->target ? resolve(index, use->target).definition : NULL;
    bool is_data = meant && (meant->kind == KIND_VARIABLE || meant->kind == KIND_ATTRIBUTE) &&
                   !map_get(&finder->met, symbol_key(meant));
    if (use->role != USE_READ || !meant || (is_data && meant != finder->subject->symbol))
        return;
    is_possible |= is_data && subjects_around(finder->rule->except, use->user);
    struct uses beside = occurrences_on_line(index, use->file->module, use->line);
    VEC_EACH (const struct use, other, beside) {
        const struct symbol *alias =
            other->role == USE_DEFINITION && other->target
                ? occurrence_user_named(index, use->file->module, other->target)
                : NULL;
        if (alias && is_only_a_name(written_place(index, alias).value, use->name) &&
            map_add(&finder->met, &index->arena, symbol_key(alias)))
            VEC_PUSH(&index->arena, finder->aliases, (struct alias){alias, is_possible});
    }
}

/* A line is reported once, and as certain if any use on it is. A keyword has its call. */
static void add(struct finder *finder, const struct use *use, bool is_possible) {
    static const char *const verbs[USE_CONSTRUCTION + 1] = {[USE_CALL] = "calls",
                                                            [USE_CONSTRUCTION] = "calls",
                                                            [USE_IMPORT] = "imports",
                                                            [USE_WRITE] = "assigns"};
    struct arena *arena = &finder->index->arena;
    const struct subject *subject = finder->subject;
    bool is_field = subject->symbol && subject->symbol->kind == KIND_ATTRIBUTE;
    if (!is_ruled(finder, use))
        notice_alias(finder, use, is_possible);
    if (!is_ruled(finder, use) || (use->role == USE_KEYWORD && !is_field))
        return;
    struct str line = str_from(arena_format(arena, "%d:%s", use->line, use->file->path));
    if (!map_add(is_possible ? &finder->doubted_lines : &finder->lines, arena, line))
        return;
    bool is_part = !is_possible && !cstr_equal(use->target, subject->name) &&
                   name_is_within(use->target, subject->name);
    const char *verb = is_possible ? "may use" : verbs[use->role] ? verbs[use->role] : "uses";
    const char *message =
        arena_format(arena, "%s %s %s", use->user, verb, is_part ? use->target : subject->label);
    struct violation violation = {use->file->path, use->line, subject->label, message,
                                  .is_possible = is_possible};
    if (is_possible)
        VEC_PUSH(arena, finder->doubts, (struct doubt){line, violation});
    else
        VEC_PUSH(arena, finder->rule->violations, violation);
}

static void add_all(struct finder *finder, struct uses uses, bool is_possible) {
    VEC_EACH (const struct use, use, uses)
        add(finder, use, is_possible);
}

/* This finds the imports of a module that mypy did not, and those that name it only by a `*`. */
static void find_imports(struct finder *finder) {
    struct index *index = finder->index;
    if (!finder->graph->index)
        *finder->graph = graph_load(index, WRITTEN_KINDS);
    struct vertices forbidden = graph_select(finder->graph, finder->subject->name, true);
    VEC_EACH (struct vertex *, vertex, forbidden) {
        VEC_EACH (struct edge *, edge, (*vertex)->in) {
            const struct source_file *file = files_of_module(index, (*edge)->importer);
            if (file && file->flags & FILE_IN_PROJECT)
                add(finder,
                    &(struct use){file, (int)(*edge)->line, .role = USE_IMPORT,
                                  .user = (*edge)->from->name, .target = (*vertex)->name},
                    false);
        }
    }
}

/* The standard library defines pickle.dumps in _pickle, and much else likewise. */
static void find_native_half(struct finder *finder) {
    struct index *index = finder->index;
    const char *name = arena_format(&index->arena, "_%s", finder->subject->name);
    const struct module *module = index_module(index, str_from(name));
    if (!module || module->origin != ORIGIN_STDLIB)
        return;
    struct uses uses = occurrences_under(index, name);
    VEC_EACH (const struct use, use, uses)
        if (name_part_count(use->target) == 2)
            add(finder, use, false);
}

/* An occurrence's target is an alias, and not what the alias leads to. The list grows meanwhile. */
static void find_aliases(struct finder *finder) {
    struct index *index = finder->index;
    struct symbols entries = index_links_to(index, finder->subject->name);
    VEC_EACH (const struct symbol *, entry, entries)
        if ((*entry)->kind == KIND_ALIAS)
            add_all(finder, occurrences_of_target(index, (*entry)->fullname), false);
    for (size_t i = 0; i < finder->aliases.count; i++) {
        struct alias alias = finder->aliases.items[i];
        add_all(finder, occurrences_of_target(index, alias.symbol->fullname), alias.is_possible);
    }
}

/* Making an instance of a subclass makes one of the class, and an override does the class's work.
 */
static void find_subclasses(struct finder *finder, const struct symbol *class) {
    struct index *index = finder->index;
    struct symbols descendants = members_descendants(index, class);
    VEC_EACH (const struct symbol *, descendant, descendants) {
        struct uses uses = occurrences_of_target(index, (*descendant)->fullname);
        VEC_EACH (const struct use, use, uses)
            if (use->role == USE_CALL)
                add(finder, use, false);
        struct symbols table = symbol_table(index, *descendant);
        VEC_EACH (const struct symbol *, entry, table)
            if (symbol_entry(index, class, str_from((*entry)->name)))
                add_all(finder, occurrences_of_target(index, (*entry)->fullname), false);
    }
}

/* What the class inherits is its own where the receiver is known to be one. */
static void find_inherited(struct finder *finder, const struct symbol *class) {
    struct index *index = finder->index;
    struct symbols members = members_with_inherited(index, class);
    VEC_EACH (const struct symbol *, member, members) {
        struct uses uses = occurrences_of_target(index, (*member)->fullname);
        VEC_EACH (const struct use, use, uses) {
            const struct symbol *receiver =
                use->receiver ? resolve_type_name(index, use->receiver) : NULL;
            if (receiver && symbol_inherits(index, receiver, class->fullname))
                add(finder, use, false);
        }
    }
}

/* A use is certain where the receiver is the class that the rule names, or a subclass; and
 * possible where the receiver is only a base or a protocol of it. */
static void find_member(struct finder *finder, const struct symbol *member,
                        const struct symbol *class) {
    struct index *index = finder->index;
    struct family family = family_of(index, member);
    VEC_EACH (const struct symbol *, override, family.overrides) {
        const struct symbol *owner = symbol_owner(index, *override);
        if (owner && symbol_inherits(index, owner, class->fullname))
            add_all(finder, occurrences_of_target(index, (*override)->fullname), false);
    }
    struct uses uses = occurrences_of_target(index, member->fullname);
    VEC_EACH (const struct use, use, uses) {
        const struct symbol *receiver =
            use->receiver ? resolve_type_name(index, use->receiver) : symbol_owner(index, member);
        if (!receiver || class == family.class || symbol_inherits(index, receiver, class->fullname))
            add(finder, use, false);
        else if (symbol_inherits(index, class, receiver->fullname) &&
                 !(use->flags & OCCURRENCE_IS_EXACT))
            add(finder, use, true);
    }
    VEC_EACH (const struct symbol *, stand_in, family.stand_ins) {
        uses = occurrences_of_target(index, (*stand_in)->fullname);
        VEC_EACH (const struct use, use, uses)
            if (family_is_reached(&family, *stand_in, use))
                add(finder, use, true);
    }
}

static void find(struct finder *finder) {
    struct index *index = finder->index;
    const struct subject *subject = finder->subject;
    if (!subject->symbol) {
        find_imports(finder);
        find_native_half(finder);
    }
    if (subject->symbol && subject->class && subject->class->kind == KIND_CLASS) {
        find_member(finder, subject->symbol, subject->class);
    } else {
        add_all(finder, occurrences_under(index, subject->name), false);
        add_all(finder, occurrences_of_target(index, subject->name), false);
    }
    if (subject->symbol && subject->symbol->kind == KIND_CLASS) {
        find_subclasses(finder, subject->symbol);
        find_inherited(finder, subject->symbol);
    }
    add_all(finder, occurrences_by_import(index, subject->name), false);
    find_aliases(finder);
    if (subject->symbol)
        add_all(finder, occurrences_without_target(index, name_last_part(subject->label)), true);
    VEC_EACH (const struct doubt, doubt, finder->doubts)
        if (!map_get(&finder->lines, doubt->line))
            VEC_PUSH(&index->arena, finder->rule->violations, doubt->violation);
}

void rule_check_forbidden(struct index *index, struct rule *rule) {
    struct graph graph = {0};
    VEC_EACH (const struct subject, subject, rule->subjects)
        find(&(struct finder){index, rule, &graph, subject});
}
