#include "semantic/infer/occurrences.h"

static int compare_names(const char *a, const char *b) {
    return a && b ? strcmp(a, b) : COMPARE(a != NULL, b != NULL);
}

static inline int compare_on_a_line(const void *first, const void *second) {
    const struct occurrence *a = *(struct occurrence *const *)first,
                            *b = *(struct occurrence *const *)second;
    if (a->column != b->column)
        return COMPARE(a->column, b->column);
    int order = COMPARE(a->role, b->role);
    order = order ? order : compare_names(a->target, b->target);
    order = order ? order : compare_names(a->receiver, b->receiver);
    return order ? order : str_compare(a->name, b->name);
}

/* Sorts one line's occurrences, and moves them to `out` without repeats. Returns where they end. */
static struct occurrence **settle_line(struct occurrence **line, size_t count,
                                       struct occurrence **out) {
    enum { MOST_INSERTED = 64 }; /* Few are out of place, and those not by far. */
    if (count > MOST_INSERTED)
        vec_sort((void *)line, count, sizeof *line, compare_on_a_line);
    for (size_t i = 1; i < count; i++) {
        struct occurrence *moved = line[i];
        size_t at = i;
        for (; at && compare_on_a_line(&line[at - 1], &moved) > 0; at--)
            line[at] = line[at - 1];
        line[at] = moved;
    }
    for (size_t i = 0; i < count; i++)
        if (!i || compare_on_a_line(out - 1, &line[i]))
            *out++ = line[i];
    return out;
}

/* It counts each line's occurrences in the next line's start, while they are in the CPU's cache. To
 * grow a vector for each body would cost several copies of it. */
void occurrences_keep(struct job *job, struct occurrences found) {
    enum { MOST_COPIED = 1 << 14 };
    if (job->has_gathered)
        return;
    VEC_EACH (const struct occurrence, occurrence, found) {
        while (job->line_starts.count < (size_t)occurrence->line + 2)
            VEC_PUSH(job->arena, job->line_starts, 0);
        job->line_starts.items[occurrence->line + 1]++;
    }
    if (found.count <= MOST_COPIED) {
        job->spare = (struct occurrences){found.items, 0, found.capacity};
        size_t size = found.count * sizeof *found.items;
        found.items = size ? memcpy(arena_take(job->arena, size), found.items, size) : NULL;
    }
    VEC_PUSH(job->arena, job->batches, found);
}

/* A counting sort by line, since most lines are in order already. */
void occurrences_gather(struct job *job) {
    job->has_gathered = true;
    if (!job->line_starts.count)
        return;
    uint32_t *next = job->line_starts.items;
    size_t last_line = job->line_starts.count - 2;
    for (size_t line = 1; line <= last_line + 1; line++)
        next[line] += next[line - 1];
    struct occurrence **all = arena_take(job->arena, next[last_line + 1] * sizeof *all),
                      **end = all;
    VEC_EACH (const struct occurrences, batch, job->batches)
        VEC_EACH (struct occurrence, occurrence, *batch)
            all[next[occurrence->line]++] = occurrence;
    for (size_t line = 0, start = 0; line <= last_line + 1; line++) {
        size_t count = line <= last_line ? next[line] - start : 0;
        next[line] = (uint32_t)(end - all);
        end = settle_line(all + start, count, end);
        start += count;
    }
    job->result.occurrences.items = all;
    job->result.occurrences.count = job->result.occurrences.capacity = (size_t)(end - all);
}

struct occurrence_list occurrences_on(const struct job *job, uint32_t line) {
    if (!job->has_gathered || (size_t)line + 1 >= job->line_starts.count)
        return (struct occurrence_list){0};
    const uint32_t *start = &job->line_starts.items[line];
    return (struct occurrence_list){job->result.occurrences.items + start[0], start[1] - start[0]};
}
