#include "semantic/infer/occurrences.h"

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
void occurrences_gather(struct job *job) {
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
