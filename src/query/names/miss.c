#include "query/names/miss.h"

#include "project/spelling.h"
#include "python/names.h"
#include "query/names/absent.h"
#include "query/names/position.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/members.h"
#include "sql.h"

static const char *cause_of_skipping(struct index *index, const char *module) {
    const char *cause = NULL;
    sqlite3_stmt *row =
        db_query(index->db, sql_skipped_module, VALUES(value_cstr(module), index_version(index)));
    if (db_next(index->db, row))
        cause = arena_format(&index->arena, "The cache's entry for %s (%s) was skipped: %s", module,
                             db_str(row, 0).data, db_str(row, 1).data);
    db_finish(row);
    return cause;
}

static const char *cause_for_unchecked(struct index *index, const struct module *module) {
    const char *cause = cause_of_skipping(index, module->name);
    return cause ? cause
                 : arena_format(&index->arena, "%s is known only from its source. %s", module->name,
                                unchecked_advice(index));
}

/* What the index knows about a module that it lacks, or NULL. */
static const char *cause_for_module(struct index *index, struct str name) {
    enum { IMPORTER, FOUND, IS_UNTRIED };
    struct arena *arena = &index->arena;
    struct db *db = index->db;
    const char *module = arena_cstr(arena, name);
    struct values key = VALUES(value_str(name), index_version(index));
    const char *cause = cause_of_skipping(index, module);

    sqlite3_stmt *row = db_query(db, sql_first_importer, key);
    if (!cause && db_next(db, row)) {
        const char *why = db_int(row, IS_UNTRIED) ? "mypy has not checked that import"
                          : !db_int(row, FOUND)
                              ? "mypy did not find it, or did not follow the import"
                          : index_may_lack_faulty_modules(index)
                              ? "it is not in the cache. " FAULTY_MODULES_ADVICE
                              : "it is not in the cache. Run mypy again";
        cause =
            arena_format(arena, "%s imports %s, but %s", db_str(row, IMPORTER).data, module, why);
    }
    db_finish(row);

    struct cstr_vec others = index_texts(index, sql_other_version_with_module, key);
    if (!cause && others.count)
        cause = arena_format(arena, "%s is cached for another version of Python. Try --python %s",
                             module, others.items[0]);
    return cause;
}

/* Asks about each prefix of a name that could be a missing module, the longest first. */
static const char *cause_for_prefixes(struct index *index, const char *name) {
    const char *cause = NULL;
    for (struct str prefix = str_from(name); prefix.data && !cause && !index_module(index, prefix);
         prefix = name_parent(prefix))
        cause = cause_for_module(index, prefix);
    return cause;
}

static const char *general_cause(struct index *index, const struct resolution *resolution) {
    const struct symbol *reached = resolution->reached;
    if (reached && !reached->module->is_checked)
        return cause_for_unchecked(index, reached->module);
    if (reached && symbol_position(index, reached).state == SOURCE_CHANGED)
        return arena_format(&index->arena, "%s has changed since mypy ran. Run mypy again",
                            reached->module->path);
    if (reached && (reached->kind == KIND_VARIABLE || reached->kind == KIND_ATTRIBUTE ||
                    reached->kind == KIND_PROPERTY)) {
        const char *type = symbol_declaration(index, reached)->type.text;
        return arena_format(&index->arena, "Look for the attribute on its type, %s",
                            type ? type : "which is unknown");
    }
    if (reached && reached->flags & BINDING_TYPED_DICT)
        return arena_format(&index->arena,
                            "A TypedDict's keys are not attributes. mcidx show %s lists them",
                            reached->fullname);
    if (reached && reached->flags & BINDING_UNKNOWN_BASE)
        return "It may come from a base class that mypy could not see";
    if (reached && reached->kind == KIND_MODULE && symbol_entry(index, reached, STR("__getattr__")))
        return "The module's __getattr__ may serve it";
    if (index->folder.unreadable)
        return "Some records of the cache could not be read. mcidx status lists them";
    if (reached)
        return NULL;
    if (index_lacks_cache(index))
        return "Without a cache, only the project and what it imports are known";
    if (index_may_lack_faulty_modules(index))
        return "The cache holds only what mypy checked or imported. " FAULTY_MODULES_ADVICE;
    return "The cache holds only the modules that mypy checked or imported";
}

static void offer_table(struct index *index, struct speller *speller, const struct symbol *owner) {
    struct symbols table = owner ? symbol_table(index, owner) : (struct symbols){0};
    VEC_EACH (const struct symbol *, entry, table)
        if (!((*entry)->flags & (BINDING_SYNTHETIC | BINDING_HIDDEN)))
            speller_offer(speller, (*entry)->name);
}

static void offer_neighbours(struct index *index, struct speller *speller,
                             const struct symbol *reached) {
    if (reached && reached->kind != KIND_MODULE) {
        struct symbols ancestry = members_ancestry(index, reached);
        VEC_EACH (const struct symbol *, ancestor, ancestry)
            offer_table(index, speller, *ancestor);
        return;
    }
    struct cstr_vec modules = index_texts(index, sql_module_names, VALUES(index_version(index)));
    VEC_EACH (const char *, name, modules)
        if (str_equal(name_parent(str_from(*name)), str_from(reached ? reached->fullname : NULL)))
            speller_offer(speller, name_last_part(*name));
    const struct module *scope = reached ? reached->module : index_module(index, STR("builtins"));
    offer_table(index, speller, scope ? scope->symbol : NULL);
}

/* Definitions elsewhere whose names end as the typed one does. */
static void suggest_elsewhere(struct index *index, const struct resolution *resolution,
                              struct miss *miss) {
    const char *ending = arena_format(&index->arena, ".%s", resolution->rest);
    struct symbols named =
        index_symbols(index, sql_definitions_named,
                      VALUES(value_cstr(name_last_part(resolution->rest)), index_version(index)));
    const char *home = resolution->reached ? resolution->reached->module->name : NULL;
    for (enum origin origin = 0; origin < ORIGIN_COUNT; origin++) {
        VEC_EACH (const struct symbol *, item, named) {
            const struct symbol *symbol = *item;
            bool is_likely = symbol->module->origin == origin &&
                             !(symbol->flags & (BINDING_SYNTHETIC | BINDING_FOREIGN)) &&
                             cstr_ends_with(symbol->fullname, ending) &&
                             (!home || name_shares_top(symbol->fullname, home));
            if (is_likely && miss->suggestions.count < MOST_SUGGESTIONS)
                VEC_PUSH(&index->arena, miss->suggestions, symbol->fullname);
        }
    }
}

static void suggest_nearest(struct index *index, const struct resolution *resolution,
                            const struct speller *speller, struct miss *miss) {
    const char *rest = resolution->rest;
    int lead = (int)(strlen(resolution->name) - strlen(rest));
    for (size_t i = 0; i < speller->count; i++)
        VEC_PUSH(&index->arena, miss->suggestions,
                 arena_format(&index->arena, "%.*s%s%s", lead, resolution->name,
                              speller->nearest[i], rest + speller->typed.len));
}

static void suggest(struct index *index, const struct resolution *resolution, struct miss *miss) {
    const char *rest = resolution->rest;
    struct speller speller = {{rest, strcspn(rest, ".")}};
    if (!resolution->reached)
        suggest_elsewhere(index, resolution, miss);
    if (!miss->suggestions.count)
        offer_neighbours(index, &speller, resolution->reached);
    suggest_nearest(index, resolution, &speller, miss);
    if (resolution->reached && !miss->suggestions.count)
        suggest_elsewhere(index, resolution, miss);
}

static struct miss explain_dangling(struct index *index, const struct resolution *resolution) {
    const char *end = resolution->hops.count
                          ? resolution->hops.items[resolution->hops.count - 1].name
                          : resolution->name;
    const char *stale = "The cache mixes entries from several runs. Run mypy on the whole project";
    if (resolution->is_loop)
        return (struct miss){"its links go round in a loop", stale};
    const char *cause = cause_for_prefixes(index, end);
    return (struct miss){
        arena_format(&index->arena, "it leads to %s, which is not in the index", end),
        cause ? cause : stale};
}

struct miss miss_explain(struct index *index, const struct resolution *resolution) {
    if (resolution->status == RESOLVE_DANGLING)
        return explain_dangling(index, resolution);
    struct arena *arena = &index->arena;
    const struct symbol *reached = resolution->reached;
    const char *rest = resolution->rest;
    int part_len = (int)strcspn(rest, ".");
    struct miss miss = {0};
    if (reached)
        miss.account = arena_format(arena, "%s %s has no '%.*s'", kind_names[reached->kind],
                                    reached->fullname, part_len, rest);
    else
        miss.account = arena_format(arena, "there is no module or builtin '%.*s'", part_len, rest);
    if (!reached || reached->kind == KIND_MODULE)
        miss.cause = cause_for_prefixes(
            index, reached ? arena_format(arena, "%s.%s", reached->fullname, rest) : rest);
    if (!miss.cause)
        miss.cause = general_cause(index, resolution);
    suggest(index, resolution, &miss);
    return miss;
}

struct miss miss_explain_ending(struct index *index, const struct resolution *resolution) {
    const char *name = resolution->rest;
    struct speller speller = {{name, strcspn(name, ".")}};
    struct cstr_vec own = index_texts(index, sql_project_names, VALUES(index_version(index)));
    VEC_EACH (const char *, other, own)
        speller_offer(&speller, *other);
    offer_neighbours(index, &speller, NULL);
    struct miss miss = {arena_format(&index->arena, "no module or definition is called '%.*s'",
                                     (int)speller.typed.len, name),
                        cause_for_prefixes(index, name)};
    suggest_nearest(index, resolution, &speller, &miss);
    if (!miss.cause && (!miss.suggestions.count || index->folder.unreadable))
        miss.cause = general_cause(index, resolution);
    return miss;
}
