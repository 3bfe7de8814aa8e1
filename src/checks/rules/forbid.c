/* A rule that some code must not use some packages, modules or definitions. */
#include "checks/rules/rule.h"

#include "imports/answers.h"
#include "lookup/members.h"
#include "model/names.h"
#include "navigate/family.h"
#include "sql.h"

struct finder {
    struct index *index;
    struct rule *rule;
    struct graph *graph;           /* loaded once it is needed */
    const struct subject *subject; /* the one in hand */
    struct map lines;              /* that have been reported for it */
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

/* A line is reported once, so the certain uses must come first. A keyword has its call. */
static void add(struct finder *finder, const struct use *use, bool is_possible) {
    static const char *const verbs[USE_CONSTRUCTION + 1] = {[USE_CALL] = "calls",
                                                            [USE_CONSTRUCTION] = "calls",
                                                            [USE_IMPORT] = "imports",
                                                            [USE_WRITE] = "assigns"};
    struct arena *arena = &finder->index->arena;
    const struct subject *subject = finder->subject;
    bool is_field = subject->symbol && subject->symbol->kind == KIND_ATTRIBUTE;
    if (!is_ruled(finder, use) || (use->role == USE_KEYWORD && !is_field) ||
        !map_add(&finder->lines, arena,
                 str_from(arena_format(arena, "%d:%s", use->line, use->file->path))))
        return;
    bool is_part = !is_possible && !cstr_equal(use->target, subject->name) &&
                   name_is_within(use->target, subject->name);
    const char *verb = is_possible ? "may use" : verbs[use->role] ? verbs[use->role] : "uses";
    const char *message =
        arena_format(arena, "%s %s %s", use->user, verb, is_part ? use->target : subject->label);
    VEC_PUSH(arena, finder->rule->violations,
             (struct violation){use->file->path, use->line, subject->label, message,
                                .is_possible = is_possible});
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

/* An occurrence's target is an alias, and not the class that the alias renames. */
static void find_aliases(struct finder *finder) {
    struct index *index = finder->index;
    struct symbols entries =
        index_symbols(index, sql_bindings_with_target,
                      VALUES(value_cstr(finder->subject->name), index_version(index)));
    VEC_EACH (const struct symbol *, entry, entries)
        if ((*entry)->kind == KIND_ALIAS)
            add_all(finder, occurrences_of_target(index, (*entry)->fullname), false);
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
    struct uses doubtful = {0};
    VEC_EACH (const struct use, use, uses) {
        const struct symbol *receiver =
            use->receiver ? resolve_type_name(index, use->receiver) : symbol_owner(index, member);
        if (!receiver || class == family.class || symbol_inherits(index, receiver, class->fullname))
            add(finder, use, false);
        else if (symbol_inherits(index, class, receiver->fullname) &&
                 !(use->flags & OCCURRENCE_IS_EXACT))
            VEC_PUSH(&index->arena, doubtful, *use);
    }
    add_all(finder, doubtful, true);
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
    if (!subject->symbol)
        find_imports(finder);
    if (subject->symbol && subject->class && subject->class->kind == KIND_CLASS) {
        find_member(finder, subject->symbol, subject->class);
    } else {
        add_all(finder, occurrences_under(index, subject->name), false);
        add_all(finder, occurrences_of_target(index, subject->name), false);
        find_aliases(finder);
    }
    if (subject->symbol)
        add_all(finder, occurrences_without_target(index, name_last_part(subject->label)), true);
}

void rule_check_forbidden(struct index *index, struct rule *rule) {
    struct graph graph = {0};
    VEC_EACH (const struct subject, subject, rule->subjects)
        find(&(struct finder){index, rule, &graph, subject});
}
