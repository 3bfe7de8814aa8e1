#include "infer/infer.h"

#include "base/memory.h"
#include "infer/definitions.h"
#include "infer/names/modules.h"
#include "infer/names/rivals.h"
#include "infer/strings/mentions.h"
#include "infer/walk/walker.h"

#include <stdlib.h>

/* Real code takes about a unit of fuel for each byte. */
enum { FUEL_PER_BYTE = 10, LEAST_FUEL = 1000000, REREADING_PER_BYTE = 8 };

struct inferrer *inferrer_open(struct index *index, struct source_finder finder) {
    struct inferrer *inferrer = memory_zeroed(1, sizeof *inferrer);
    *inferrer = (struct inferrer){index, finder};
    return inferrer;
}

void inferrer_close(struct inferrer *inferrer) {
    if (inferrer)
        arena_release(&inferrer->arena);
    free(inferrer);
}

static int compare_names(const char *a, const char *b) {
    return a && b ? strcmp(a, b) : COMPARE(a != NULL, b != NULL);
}

static int compare_on_a_line(const void *first, const void *second) {
    const struct occurrence *a = first, *b = second;
    int order = a->column != b->column ? COMPARE(a->column, b->column) : COMPARE(a->role, b->role);
    order = order ? order : compare_names(a->target, b->target);
    order = order ? order : compare_names(a->receiver, b->receiver);
    return order ? order : str_compare(a->name, b->name);
}

/* Sorts one line's occurrences, and moves them to `out` without repeats. Returns where they end. */
static struct occurrence *settle_line(struct occurrence *line, size_t count,
                                      struct occurrence *out) {
    for (size_t i = 1; i < count; i++)
        if (compare_on_a_line(&line[i - 1], &line[i]) > 0) {
            vec_sort(line, count, sizeof *line, compare_on_a_line);
            break;
        }
    for (size_t i = 0; i < count; i++)
        if (!i || compare_on_a_line(out - 1, &line[i]))
            *out++ = line[i];
    return out;
}

/* A counting sort by line, since most lines are in order already. */
static void gather_occurrences(struct job *job) {
    size_t total = 0, last_line = 0;
    VEC_EACH (const struct occurrences, batch, job->batches)
        VEC_EACH (const struct occurrence, occurrence, *batch) {
            last_line = occurrence->line > last_line ? occurrence->line : last_line;
            total++;
        }
    size_t *next = ARENA_ARRAY(job->arena, size_t, last_line + 2);
    VEC_EACH (const struct occurrences, batch, job->batches)
        VEC_EACH (const struct occurrence, occurrence, *batch)
            next[occurrence->line + 1]++;
    for (size_t line = 1; line <= last_line; line++)
        next[line] += next[line - 1];
    struct occurrence *all = ARENA_ARRAY(job->arena, struct occurrence, total + 1), *end = all;
    VEC_EACH (const struct occurrences, batch, job->batches)
        VEC_EACH (const struct occurrence, occurrence, *batch)
            all[next[occurrence->line]++] = *occurrence;
    for (size_t line = 0, start = 0; line <= last_line; start = next[line++])
        end = settle_line(all + start, next[line] - start, end);
    job->result.occurrences.items = all;
    job->result.occurrences.count = job->result.occurrences.capacity = (size_t)(end - all);
}

struct inference infer_file(struct inferrer *inferrer, struct arena *arena,
                            const struct infer_source *source) {
    if (!source->tree)
        return (struct inference){0};
    size_t size = source->tree->text.len;
    struct job job = {inferrer, inferrer->index, arena,
                      .fuel = LEAST_FUEL + FUEL_PER_BYTE * (int64_t)size,
                      .rereading = REREADING_PER_BYTE * size};
    job.keeps_types = source->keeps_types;
    job.unit = unit_of_source(&job, source);
    walk_body(&job, unit_scope(&job, job.unit));
    for (size_t i = 0; i < job.bodies.count; i++) {
        /* A function does not go short for what those before it took. */
        struct scope *body = job.bodies.items[i];
        int64_t share = FUEL_PER_BYTE * (int64_t)(body->node->end - body->node->start);
        if (scope_around(body)->fullname && job.fuel < share)
            job.fuel = share;
        walk_body(&job, body);
        rivals_list(&job, body);
    }
    rivals_list(&job, job.unit->scope);
    definitions_list(&job);
    gather_occurrences(&job);
    mentions_collect(&job, source);
    return job.result;
}

const struct type *inference_type(const struct inference *inference, const struct syntax *node) {
    const struct type *type = map_get(&inference->types, pointer_key(&node));
    return type ? type : &type_any;
}
