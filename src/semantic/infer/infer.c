#include "semantic/infer/infer.h"

#include "base/memory.h"
#include "semantic/infer/definitions.h"
#include "semantic/infer/names/conditional_bindings.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/occurrences.h"
#include "semantic/infer/strings/mentions.h"
#include "semantic/infer/walk/walker.h"

#include <stdlib.h>

/* Real code takes about a unit of fuel for each byte. */
enum { FUEL_PER_BYTE = 10, LEAST_FUEL = 1000000, REREADING_PER_BYTE = 8, SUMMARY_BYTES = 16 << 10 };

struct inferrer *inferrer_open(struct index *index, struct source_finder finder,
                               struct summaries *summaries) {
    struct inferrer *inferrer = memory_zeroed(1, sizeof *inferrer);
    *inferrer = (struct inferrer){index, finder, summaries};
    return inferrer;
}

void inferrer_close(struct inferrer *inferrer) {
    if (inferrer)
        arena_release(&inferrer->arena);
    free(inferrer);
}

void job_begin(struct job *job, struct inferrer *inferrer, struct arena *arena,
               const struct infer_source *source) {
    size_t size = source->tree ? source->tree->text.len : SUMMARY_BYTES;
    *job = (struct job){inferrer,
                        inferrer->index,
                        arena,
                        .number = ++inferrer->job_count,
                        .fuel = (source->tree ? LEAST_FUEL : 0) + FUEL_PER_BYTE * (int64_t)size,
                        .rereading = REREADING_PER_BYTE * size};
    job_ask(job, ASK_NAME, ASK_SEARCH_PATH);
    job->keeps_types = source->keeps_types;
    job->unit = unit_of_source(job, source);
}

struct inference infer_file(struct inferrer *inferrer, struct arena *arena,
                            const struct infer_source *source) {
    if (!source->tree)
        return (struct inference){0};
    struct job job;
    job_begin(&job, inferrer, arena, source);
    if (source->origin != ORIGIN_PROJECT) {
        definitions_list(&job);

        return job.result;
    }
    if (job.unit->module->symbol)
        index_entries(job.index, job.unit->module->symbol->module);
    walk_body(&job, unit_scope(&job, job.unit));
    for (size_t i = 0; i < job.bodies.count; i++) {
        /* A function does not go short for what those before it took. */
        struct scope *body = job.bodies.items[i];
        int64_t share = FUEL_PER_BYTE * (int64_t)(body->node->end - body->node->start);
        if (scope_around(body)->fullname && job.fuel < share)
            job.fuel = share;
        walk_body(&job, body);
        alternatives_list(&job, body);
    }
    alternatives_list(&job, job.unit->scope);
    definitions_list(&job);
    occurrences_gather(&job);
    mentions_collect(&job, source);

    return job.result;
}

const struct type *inference_type(const struct inference *inference, const struct syntax *node) {
    const struct type *type = map_get(&inference->types, pointer_key(&node));
    return type ? type : &type_any;
}
