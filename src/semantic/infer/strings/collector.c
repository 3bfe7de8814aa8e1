#include "semantic/infer/strings/collector.h"
#include "semantic/infer/occurrences.h"

void collector_add(struct collector *collector, enum mention_kind kind, struct str text,
                   uint32_t line) {
    struct job *job = collector->job;
    uint32_t *last_line = text.len ? map_get(&collector->seen[kind], text) : &line;
    if (last_line && *last_line == line)
        return;
    if (!last_line)
        map_put(&collector->seen[kind], job->arena, text,
                last_line = ARENA_NEW(job->arena, uint32_t));
    *last_line = line;
    VEC_PUSH(job->arena, job->result.mentions, (struct mention){kind, text, line});
}

void collector_open(struct collector *collector, const char *owner, const struct syntax *node) {
    if (owner)
        collector_add(collector, MENTION_OPENED, str_from(owner), node->line);
}

struct occurrence *collector_find(const struct collector *collector, uint32_t line,
                                  uint32_t column) {
    struct occurrence_list all = occurrences_on(collector->job, line);
    size_t low = 0;
    for (size_t high = all.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all.items[middle]->column < column)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < all.count && all.items[low]->role == USE_IMPLIED)
        low++;
    return low < all.count ? all.items[low] : NULL;
}

struct occurrence *collector_occurrence(const struct collector *collector,
                                        const struct syntax *node) {
    if (node->kind != SYNTAX_NAME && node->kind != SYNTAX_ATTRIBUTE)
        return NULL;
    struct occurrence *found = collector_find(collector, node->name_line, node->name_column);
    return found && found->column == node->name_column ? found : NULL;
}

const char *collector_target(const struct collector *collector, const struct syntax *node) {
    const struct occurrence *found = collector_occurrence(collector, node);
    return found ? found->target : NULL;
}

unsigned collector_traits(const struct collector *collector, const struct syntax *call) {
    const unsigned *traits = map_get(&collector->job->traits, pointer_key(&call));
    return traits ? *traits : 0;
}
