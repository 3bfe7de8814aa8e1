/* The results of other modules' functions, by way of their summaries. */
#include "semantic/infer/derive/derive.h"

#include "semantic/infer/values/declared.h"
#include "semantic/symbols/typing.h"
#include "semantic/types/text.h"

static bool names_unindexed_class(const struct job *job, const struct type *type) {
    bool names =
        type->kind != TYPE_VARIABLE && type->name.data && map_get(&job->classes, type->name);
    VEC_EACH (const struct type *, item, type->items)
        names = names || names_unindexed_class(job, *item);
    VEC_EACH (const struct type_field, field, type->fields)
        names = names || (field->type && names_unindexed_class(job, field->type));
    return names || (type->inner && names_unindexed_class(job, type->inner));
}

/* A job of its own knows nothing of the caller's, but for how many foreign bodies are being walked.
 * So it ends where functions call each other. */
static const struct summary *summarize(struct job *caller, struct entity *function, int64_t key) {
    struct arena arena = {0};
    struct job job;
    job_begin(&job, caller->inferrer, &arena,
              &(struct infer_source){"", "", .test_names = caller->unit->source.test_names});
    job.foreign_bodies = caller->foreign_bodies;
    job.depth = JOB_DEEPEST / 4 * (1 + job.foreign_bodies);
    const struct type *type = derive_result_in_source(&job, function);
    const char *text = type_text(&arena, type);
    bool is_portable = !job.result.libraries.count && !names_unindexed_class(&job, type) &&
                       type_equal(index_type(job.index, text), type);
    const struct summary *summary =
        summaries_add(caller->inferrer->summaries,
                      (struct summary){key, is_portable ? text : NULL, job.result.asks});
    arena_release(&arena);
    return summary;
}

/* NULL if the summary does not say. */
static const struct type *summarized_result(struct job *job, struct entity *function) {
    const struct symbol *symbol = function->symbol;
    struct map *known = &job->summarized[job->foreign_bodies];
    const struct summary *summary = map_get(known, symbol_key(symbol));
    if (!summary) {
        uint64_t key =
            hash_str((uint64_t)job->foreign_bodies, str_from(job->index->folder.python_version));
        key = hash_str(hash_str(key, str_from(symbol->module->name)), str_from(symbol->qualname));
        summary = summaries_find(job->inferrer->summaries, job->index->db, (int64_t)key);
        summary = summary ? summary : summarize(job, function, (int64_t)key);
        map_put(known, job->arena, symbol_key(symbol), (void *)summary);
        VEC_EACH (const uint32_t, asked, summary->asks)
            job_ask_key(job, *asked);
    }
    return summary->type ? index_type(job->index, summary->type) : NULL;
}

const struct type *derive_result(struct job *job, struct entity *function) {
    const struct symbol *symbol = function->symbol, *own = job->unit->module->symbol;
    if (symbol && !declared_is_untyped(job, function))
        return &type_any;
    bool is_foreign = symbol && !(own && own->module == symbol->module);
    if (is_foreign && (job->foreign_bodies == MOST_FOREIGN_BODIES || job->depth > JOB_DEEPEST))
        return &type_any;
    const struct type *result =
        is_foreign && job->inferrer->summaries ? summarized_result(job, function) : NULL;
    return result ? result : derive_result_in_source(job, function);
}
