#include "query/freshness/reach.h"

#include "sql.h"

struct map reach_of(struct index *index, const struct filter *scope) {
    struct map names = {0};
    struct modules reached = {0};
    struct modules all = index_modules(index, NULL);
    VEC_EACH (struct module *, module, all)
        if (filter_accepts(scope, (*module)->name, *module))
            VEC_PUSH(&index->arena, reached, *module);
    for (size_t i = 0; i < reached.count; i++) {
        struct cstr_vec targets =
            index_texts(index, sql_targets_of_module, VALUES(value_int(reached.items[i]->id)));
        VEC_EACH (const char *, target, targets) {
            bool is_new = map_add(&names, &index->arena, str_from(*target));
            struct module *module = is_new ? index_module(index, str_from(*target)) : NULL;
            if (module)
                VEC_PUSH(&index->arena, reached, module);
        }
    }
    return names;
}
