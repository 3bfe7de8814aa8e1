#include "query/api/coverage.h"

#include "query/api/tracer.h"
#include "semantic/symbols/written.h"

static const struct gap_cause gap_causes[] = {
    {CAUSE_NO_ANNOTATION, "no_annotation", "no annotation"},
    {CAUSE_BARE_GENERIC, "bare_generic", "a bare generic"},
    {CAUSE_MISSING_IMPORT, "missing_import", "Any from a missing import"},
    {CAUSE_ERROR, "error", "Any from an error"},
    {CAUSE_INFERRED, "inferred", "only inferred"},
    {CAUSE_INCOMPLETE_CLASS, "incomplete_class", "a class with gaps"},
};

/* Adds a name's gaps to its tally, and returns their causes. */
static unsigned source_plan(struct tracer *tracer, const struct api_name *name,
                            struct tally *tally) {
    struct index *index = tracer->api->index;
    const struct symbol *definition = name->definition;
    const struct symbol *class =
        definition->kind == KIND_CLASS ? definition : symbol_owner(index, definition);
    struct slots slots = {0};
    if (name->key)
        VEC_PUSH(&index->arena, slots, (struct slot){"type", NULL, name->key->type});
    else
        slots = slots_of(index, definition, tracer->is_strict);
    unsigned found = 0;
    VEC_EACH (const struct slot, slot, slots) {
        /* An inferred type is none to go by. */
        struct trace trace = slot->type.any_causes & CAUSE_INFERRED
                                 ? (struct trace){0}
                                 : tracer_follow(tracer, slot->type.text, class);
        unsigned causes = slot->type.any_causes | trace.causes;
        for (size_t i = 0; i < COUNT_OF(gap_causes); i++)
            if (causes & gap_causes[i].bit)
                VEC_PUSH(&index->arena, tally->gaps,
                         (struct gap){name->path, definition, *slot, &gap_causes[i],
                                      gap_causes[i].bit == CAUSE_INCOMPLETE_CLASS ? trace.culprit
                                                                                  : NULL});
        found |= causes;
    }
    return found;
}

static void count(struct tally *tally, unsigned causes) {
    tally->symbols++;
    tally->typed += !causes_of_gaps(causes);
    tally->explicit_any += causes == CAUSE_EXPLICIT;
}

static struct tally *tally_of(struct coverage *coverage, struct map *tallies, struct arena *arena,
                              const struct module *module) {
    struct tally *tally = map_get(tallies, id_key(&module->id));
    if (!tally) {
        tally = ARENA_NEW(arena, struct tally);
        tally->module = module;
        map_put(tallies, arena, id_key(&module->id), tally);
        VEC_PUSH(arena, coverage->modules, tally);
    }
    return tally;
}

static bool is_unsure(struct index *index, const struct tally *tally) {
    VEC_EACH (const struct gap, gap, tally->gaps)
        if (gap->cause->bit == CAUSE_INFERRED)
            return !written_matches_cache(index, tally->module);
    return false;
}

static int compare_tallies(const void *a, const void *b) {
    return strcmp((*(struct tally *const *)a)->module->name,
                  (*(struct tally *const *)b)->module->name);
}

struct coverage coverage_measure(const struct api *api, bool is_strict) {
    struct arena *arena = &api->index->arena;
    struct tracer tracer = {api, is_strict};
    struct coverage coverage = {0};
    struct map tallies = {0};
    struct map counted = {0};
    struct api_names listing = api_listing(api);
    VEC_EACH (const struct api_name, name, listing) {
        const struct symbol *definition = name->definition;
        if (!definition || definition->kind == KIND_MODULE || definition->kind == KIND_TYPEVAR ||
            !api_owns(api, definition->module) ||
            (!name->key && !map_add(&counted, arena, symbol_key(definition))))
            continue;
        struct tally *tally = tally_of(&coverage, &tallies, arena, definition->module);
        unsigned causes = source_plan(&tracer, name, tally);
        count(tally, causes);
        count(&coverage.total, causes);
    }
    VEC_SORT(coverage.modules, compare_tallies);
    VEC_EACH (struct tally *, tally, coverage.modules)
        coverage.unsure_modules += is_unsure(api->index, *tally);
    return coverage;
}

double tally_percent(const struct tally *tally) {
    int64_t thousandths = tally->symbols ? tally->typed * 1000 / tally->symbols : 1000;
    return (double)thousandths / 10;
}

bool tally_reaches(const struct tally *tally, double percent) {
    return !tally->symbols || (double)tally->typed * 100 / (double)tally->symbols >= percent;
}
