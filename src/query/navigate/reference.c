#include "query/navigate/reference.h"

struct reference reference_at(struct index *index, const struct use *use) {
    return (struct reference){
        .from = use->user,
        .symbol = occurrence_user(index, use),
        .module = use->file->module,
        .position = {use->file->location, .line = use->line},
        .is_possible = !use->target,
        .use = *use,
    };
}
