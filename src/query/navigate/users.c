#include "query/navigate/users.h"

#include "base/number_set.h"
#include "base/task.h"
#include "python/names.h"
#include "query/navigate/alternatives.h"
#include "query/navigate/family.h"
#include "query/navigate/keywords.h"
#include "query/navigate/synonyms.h"
#include "semantic/symbols/resolve.h"
#include "semantic/symbols/use_tables.h"
#include "sql.h"

/* What is looked for: a definition that was asked about, or a function that leads to one. */
struct search_target {
    const char *fullname;
    const struct symbol *symbol; /* NULL if the index lacks it */
    unsigned depth;
};

struct finder {
    struct index *index;
    const struct refs_question *question;
    struct synonyms synonyms;
    VEC(struct search_target) search_targets;
    struct search_target search_target; /* the one in hand */
    bool is_sole;                       /* that one is a member, and no other class has its name */
    struct symbols other_names;         /* of that one, yet to be searched */
    const char *last_user; /* of the reference before, which need not be pursued again */
    struct map search_target_names, synonym_names, places, holders;
    struct map stand_in_uses, unknown_names; /* since the functions on a walk share these */
    struct map made_classes, bound_names;
    struct searched_alternatives alternatives;
    struct references found;
    struct arena scratch; /* lasts for one search target */
};

static struct uses uses_of(struct finder *finder, const char *fullname, unsigned flags) {
    return occurrences_of_target_where(
        finder->index, fullname, (struct use_filter){.flags = flags, .arena = &finder->scratch});
}

static struct uses uses_named(struct finder *finder, const char *name, unsigned roles,
                              bool lacks_target) {
    return occurrences_named_where(
        finder->index, name,
        (struct use_filter){roles, .lacks_target = lacks_target, .arena = &finder->scratch});
}

static bool is_called(const struct symbol *symbol) {
    return symbol->kind == KIND_FUNCTION || symbol->kind == KIND_METHOD;
}

static bool is_function(const struct symbol *symbol) {
    return is_called(symbol) || symbol->kind == KIND_PROPERTY;
}

static void pursue(struct finder *finder, struct search_target search_target) {
    if (map_add(&finder->search_target_names, &finder->index->arena,
                str_from(search_target.fullname)))
        VEC_PUSH(&finder->index->arena, finder->search_targets, search_target);
}

/* The walk goes on through what the filter hides. */
static void add(struct finder *finder, struct reference reference) {
    reference.relation = RELATION_USES;
    reference.target = finder->search_target.fullname;
    reference.depth = finder->search_target.depth;
    bool has_same_user = finder->last_user == reference.from;
    finder->last_user = reference.from;
    if (finder->question->is_transitive && !has_same_user &&
        reference.depth != finder->question->most_depth && !reference.is_possible &&
        (!reference.symbol || is_function(reference.symbol)))
        pursue(finder,
               (struct search_target){reference.from, reference.symbol, reference.depth + 1});
    if (filter_accepts(&finder->question->filter, reference.from, reference.module))
        VEC_PUSH(&finder->index->arena, finder->found, reference);
}

static bool is_new_place(struct finder *finder, const struct use *use) {
    struct arena *arena = &finder->index->arena;
    struct str module = id_key(&use->file->module->id);
    struct number_set *places = map_get(&finder->places, module);
    if (!places)
        map_put(&finder->places, arena, module, places = ARENA_NEW(arena, struct number_set));
    return number_set_add(places, arena, ((uint64_t)use->line + 1) << 32 | (uint32_t)use->column);
}

static bool is_wanted(const struct refs_question *question, const struct use *use) {
    enum use_role role = use_shown_role(use);
    if (question->keyword)
        return role == USE_KEYWORD && cstr_equal(use->name, question->keyword);
    return question->roles ? question->roles & 1U << role
                           : role != USE_DEFINITION && role != USE_IMPORT;
}

/* The first way to a place stands, and the ways are tried from the most direct. */
static void add_use(struct finder *finder, const struct use *use, const char *via) {
    if (!is_wanted(finder->question, use) || !is_new_place(finder, use))
        return;
    const struct symbol *sought = finder->search_target.symbol;
    struct reference reference = reference_at(finder->index, use);
    reference.via = via;
    reference.is_likely = reference.is_possible && finder->is_sole &&
                          use->flags & OCCURRENCE_IS_ATTRIBUTE && !via && !use->receiver;
    reference.is_argument = use->role == USE_KEYWORD && (!sought || is_called(sought));
    add(finder, reference);
}

/* A call by a function's other name must fit its signature too. */
static void notice_synonym(struct finder *finder, const struct use *use) {
    struct index *index = finder->index;
    const struct symbol *sought = finder->search_target.symbol;
    const struct symbol *synonym =
        sought && is_called(sought) ? synonym_at(&finder->synonyms, use) : NULL;
    if (synonym && map_add(&finder->synonym_names, &index->arena, str_from(synonym->fullname)))
        VEC_PUSH(&index->arena, finder->other_names, synonym);
}

static void find_direct_uses(struct finder *finder) {
    struct index *index = finder->index;
    struct uses uses = uses_of(finder, finder->search_target.fullname, 0);
    const struct use *joined = NULL; /* the one that `via` was made for */
    const char *via = NULL;
    VEC_EACH (const struct use, use, uses) {
        bool is_joined = use->receiver && use->role != USE_CONSTRUCTION && use->role != USE_KEYWORD;
        if (is_joined &&
            (!joined || joined->receiver != use->receiver || joined->name != use->name)) {
            joined = use;
            via = name_join(&index->arena, str_from(use->receiver), str_from(use->name)).data;
        }
        add_use(finder, use, is_joined ? via : use->receiver);
        notice_synonym(finder, use);
    }
}

static void find_uses_of(struct finder *finder, const struct symbol *other) {
    struct uses uses = uses_of(finder, other->fullname, 0);
    VEC_EACH (const struct use, use, uses) {
        add_use(finder, use, other->fullname);
        notice_synonym(finder, use);
    }
}

/* An occurrence's target is an alias, and not the class that the alias renames. */
static void find_uses_of_aliases(struct finder *finder, const struct symbol *class) {
    struct index *index = finder->index;
    struct symbols names = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, names, class);
    for (size_t i = 0; i < names.count; i++) {
        struct symbols entries = index_links_to(index, names.items[i]->fullname);
        VEC_EACH (const struct symbol *, entry, entries) {
            if ((*entry)->kind != KIND_ALIAS || !map_add(&seen, &index->arena, symbol_key(*entry)))
                continue;
            VEC_PUSH(&index->arena, names, *entry);
            find_uses_of(finder, *entry);
        }
    }
}

struct use_groups {
    VEC_OF(struct uses *);
};

/* Those that no member has claimed yet. Many members ask, so uses that reach alike go together. */
static struct use_groups *uses_of_stand_in(struct finder *finder, const struct symbol *stand_in) {
    struct arena *arena = &finder->index->arena;
    struct use_groups *groups = map_get(&finder->stand_in_uses, symbol_key(stand_in));
    if (groups)
        return groups;
    groups = ARENA_NEW(arena, struct use_groups);
    map_put(&finder->stand_in_uses, arena, symbol_key(stand_in), groups);
    struct uses uses = uses_of(finder, stand_in->fullname, 0);
    struct uses **homes = ARENA_ARRAY(&finder->scratch, struct uses *, uses.count);
    struct map by_reach = {0};
    for (size_t i = 0; i < uses.count; i++) {
        uint64_t reach = family_reach_of(&uses.items[i]);
        if (!(homes[i] = map_get_hashed(&by_reach, reach))) {
            map_put_hashed(&by_reach, &finder->scratch, reach,
                           homes[i] = ARENA_NEW(arena, struct uses));
            VEC_PUSH(arena, *groups, homes[i]);
        }
        homes[i]->capacity++;
    }
    VEC_EACH (struct uses *, group, *groups)
        (*group)->items = arena_take(arena, (*group)->capacity * sizeof(struct use));
    for (size_t i = 0; i < uses.count; i++)
        homes[i]->items[homes[i]->count++] = uses.items[i];
    return groups;
}

static void find_uses_in_family(struct finder *finder, const struct symbol *member) {
    struct family family = family_of(finder->index, member);
    VEC_EACH (const struct symbol *, stand_in, family.stand_ins) {
        struct use_groups *groups = uses_of_stand_in(finder, *stand_in);
        size_t kept = 0;
        VEC_EACH (struct uses *, group, *groups) {
            if (!family_is_reached(&family, *stand_in, (*group)->items))
                groups->items[kept++] = *group;
            else
                VEC_EACH (const struct use, use, **group)
                    add_use(finder, use, (*stand_in)->fullname);
        }
        groups->count = kept;
    }
    /* An override must change with the member, but to call it is not to call the member. A
     * subclass's constructor need not even agree with it. */
    if (finder->search_target.depth == 1 && !family_is_constructor(member))
        VEC_EACH (const struct symbol *, override, family.overrides)
            find_uses_of(finder, *override);
}

static void find_uses_of_format_1(struct finder *finder) {
    enum { MODULE, USER, WRITTEN };
    struct index *index = finder->index;
    const char *fullname = finder->search_target.fullname;
    sqlite3_stmt *row = db_query(index->db, sql_users_without_places,
                                 VALUES(value_cstr(fullname), index_version(index)));
    while (db_next(index->db, row)) {
        const struct module *module = index_module_by_id(index, db_int(row, MODULE));
        const char *user = db_cstr(row, USER, &index->arena);
        const char *via = db_cstr(row, WRITTEN, &index->arena);
        const struct symbol *symbol = occurrence_user_named(index, module, user);
        add(finder, (struct reference){
                        .from = user,
                        .symbol = symbol,
                        .module = module,
                        .via = cstr_equal(via, fullname) ? NULL : via,
                        .position = symbol_position(index, symbol ? symbol : module->symbol),
                    });
    }
}

static void find_certain_uses(struct finder *finder) {
    const struct symbol *symbol = finder->search_target.symbol;
    find_direct_uses(finder);
    if (symbol && symbol->kind == KIND_CLASS)
        find_uses_of_aliases(finder, symbol);
    if (symbol && symbol_is_member(symbol))
        find_uses_in_family(finder, symbol);
    while (finder->other_names.count)
        find_uses_of(finder, finder->other_names.items[--finder->other_names.count]);
    if (finder->index->format == 1 && !finder->question->roles && !finder->question->keyword)
        find_uses_of_format_1(finder);
}

/* Whether code elsewhere may use a definition by the name of an import or an alias. */
static bool is_offered(const struct symbol *entry) {
    return entry->module->origin == ORIGIN_PROJECT &&
           (entry->kind == KIND_ALIAS || entry->module->is_package);
}

/* `owner` is the definition whose own name it is, or NULL. */
static void find_unknown_uses_of(struct finder *finder, const char *name,
                                 const struct symbol *owner) {
    if (!map_add(&finder->unknown_names, &finder->index->arena, str_from(name)))
        return;
    struct uses uses = uses_named(finder, name, 0, true);
    finder->is_sole = uses.count && owner && family_is_alone(finder->index, owner);
    VEC_EACH (const struct use, use, uses)
        add_use(finder, use, NULL);
    finder->is_sole = false;
}

static void find_possible_keywords(struct finder *finder) {
    struct uses uses = keywords_astray(finder->index, finder->question->keyword);
    VEC_EACH (const struct use, use, uses)
        add_use(finder, use, NULL);
}

static void find_uses_of_alternatives(struct finder *finder, const struct symbol *symbol) {
    struct uses uses =
        alternatives_uses(finder->index, &finder->scratch, symbol, &finder->alternatives);
    VEC_EACH (struct use, use, uses) {
        const char *alternative = use->target;
        use->target = NULL;
        add_use(finder, use, alternative);
    }
}

/* After `self.kind = Class`, any call of something called `kind` may make one. */
static void find_calls_of_holders(struct finder *finder, const struct use *handed,
                                  const struct symbol *class) {
    struct index *index = finder->index;
    struct uses *bound = map_get(&finder->bound_names, id_key(&handed->file->module->id));
    if (!bound) {
        bound = ARENA_NEW(&index->arena, struct uses);
        *bound = occurrences_binding_in(index, handed->file->module);
        map_put(&finder->bound_names, &index->arena, id_key(&handed->file->module->id), bound);
    }
    VEC_EACH (const struct use, holder, *bound) {
        if (holder->line != handed->line ||
            !map_add(&finder->holders, &index->arena, str_from(holder->name)))
            continue;
        struct uses uses = uses_named(finder, holder->name, 1U << USE_CALL, false);
        VEC_EACH (struct use, use, uses) {
            const struct symbol *called =
                use->target ? resolve_link_target(index, use->target) : NULL;
            if (called && called->kind != KIND_ATTRIBUTE && called->kind != KIND_VARIABLE)
                continue;
            use->target = NULL;
            add_use(finder, use, class->fullname);
        }
    }
}

/* Whoever is handed a class may call it. */
static void find_possible_constructions(struct finder *finder, const struct symbol *constructor) {
    struct index *index = finder->index;
    struct family family = family_of(index, constructor);
    struct symbols inheritors = family_inheritors(&family);
    VEC_EACH (const struct symbol *, class, inheritors) {
        if (!map_add(&finder->made_classes, &index->arena, symbol_key(*class)))
            continue;
        struct uses uses = uses_named(finder, (*class)->name, 1U << USE_CALL, true);
        VEC_EACH (const struct use, use, uses)
            add_use(finder, use, NULL);
        uses = uses_of(finder, (*class)->fullname, OCCURRENCE_IS_HANDED_ON);
        VEC_EACH (struct use, use, uses) {
            use->target = NULL;
            add_use(finder, use, (*class)->fullname);
            find_calls_of_holders(finder, use, *class);
        }
    }
}

static void find_possible_uses(struct finder *finder) {
    struct index *index = finder->index;
    const struct symbol *symbol = finder->search_target.symbol;
    find_unknown_uses_of(finder, name_last_part(finder->search_target.fullname), symbol);
    struct symbols other_names = index_links_to(index, finder->search_target.fullname);
    VEC_EACH (const struct symbol *, entry, other_names)
        if (is_offered(*entry))
            find_unknown_uses_of(finder, (*entry)->name, NULL);
    if (symbol)
        find_uses_of_alternatives(finder, symbol);

    if (symbol && family_is_constructor(symbol))
        find_possible_constructions(finder, symbol);
}

static void start_from(struct finder *finder, const struct symbol *definition) {
    const char *keyword = finder->question->keyword;
    pursue(finder, (struct search_target){definition->fullname, definition, 1});
    const struct symbol *class =
        family_is_constructor(definition) ? symbol_owner(finder->index, definition) : definition;
    if (!keyword || !class || class->kind != KIND_CLASS)
        return;
    struct symbols takers = keyword_takers(finder->index, class, keyword);
    VEC_EACH (const struct symbol *, taker, takers)
        pursue(finder, (struct search_target){(*taker)->fullname, *taker, 1});
}

/* For two that are both certain, or both not. */
static int compare_references(const void *a, const void *b) {
    const struct reference *first = a;
    const struct reference *second = b;
    if (first->is_likely != second->is_likely)
        return COMPARE(second->is_likely, first->is_likely);
    if (first->depth != second->depth)
        return COMPARE(first->depth, second->depth);
    int order = 0;
    if (first->module != second->module) {
        order = COMPARE(first->module->origin, second->module->origin);
        order = order ? order : strcmp(first->position.path, second->position.path);
    }
    order = order ? order : COMPARE(first->position.line, second->position.line);
    order = order ? order : COMPARE(first->use.column, second->use.column);
    order = order ? order : strcmp(first->from, second->from);
    return order ? order : strcmp(first->target, second->target);
}

static void sort_references(void *references) {
    VEC_SORT(*(struct references *)references, compare_references);
}

struct references users_by_import(struct index *index, const struct refs_question *question,
                                  const char *name) {
    struct finder finder = {index, question, .search_target = {name, NULL, 1}};
    struct uses uses = occurrences_by_import(index, name);
    VEC_EACH (const struct use, use, uses)
        add_use(&finder, use, NULL);
    return finder.found;
}

static struct references find_all_certain(struct finder *finder) {
    for (size_t i = 0; i < finder->search_targets.count; i++) {
        use_tables_expect(finder->index, finder->search_targets.count - i - 1);
        finder->search_target = finder->search_targets.items[i];
        find_certain_uses(finder);
        arena_reset(&finder->scratch);
    }
    return finder->found;
}

/* These come last, since a union may leave one place both certain and unknown. */
static struct references find_all_possible(struct finder *finder) {
    /* In the room that is left after the certain ones, where they will end up. */
    struct references certain = finder->found;
    finder->found = certain.items ? (struct references){certain.items + certain.count, 0,
                                                        certain.capacity - certain.count}
                                  : certain;
    VEC_EACH (const struct search_target, done, finder->search_targets) {
        if (done->symbol) {
            map_add(&finder->alternatives.whole, &finder->index->arena, symbol_key(done->symbol));
            map_add(&finder->alternatives.elsewhere, &finder->index->arena,
                    symbol_key(done->symbol));
        }
    }
    VEC_EACH (const struct search_target, search_target, finder->search_targets) {
        finder->search_target = *search_target;
        if (finder->question->keyword)
            find_possible_keywords(finder);
        else
            find_possible_uses(finder);
        arena_reset(&finder->scratch);
    }
    return finder->found;
}

struct references users_find(struct index *index, const struct refs_question *question) {
    enum { WORTH_A_THREAD = 10000 };
    struct finder finder = {index, question, {index}};
    VEC_EACH (const struct symbol *, definition, question->definitions)
        start_from(&finder, *definition);
    struct references found = find_all_certain(&finder);
    struct task sorting = {0};
    if (found.count >= WORTH_A_THREAD)
        task_start(&sorting, sort_references, &found);
    if (!sorting.is_running)
        sort_references(&found);
    struct references possible = find_all_possible(&finder);
    sort_references(&possible);
    task_finish(&sorting);
    VEC_RESERVE(&index->arena, found, possible.count);
    if (possible.count) /* They are in place already, unless they outgrew the room. */
        memmove(found.items + found.count, possible.items, possible.count * sizeof *possible.items);
    found.count += possible.count;
    arena_release(&finder.scratch);
    return found;
}
