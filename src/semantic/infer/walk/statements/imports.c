#include "semantic/infer/walk/walker.h"

#include "python/names.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/declared.h"

static const struct name_use import = {USE_IMPORT};

static void walk_modules(struct walker *walker, unsigned level, const struct syntax *dotted) {
    enum { MOST_WORDS = 100 };
    for (size_t i = 0; i < dotted->count && !walker->is_quiet; i++)
        record(walker, dotted->child[i], import,
               i < MOST_WORDS
                   ? module_of_words(walker->job, walker->scope->unit, level, dotted, i + 1)
                   : NULL);
}

void walk_import(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    bool is_from = node->kind == SYNTAX_IMPORT_FROM;
    if (is_from)
        walk_modules(walker, node->level, node->child[0]);
    SYNTAX_EACH_FROM (alias, node, is_from) {
        struct entity *target = import_of_site(job, &(struct site){alias, node, walker->scope});
        const struct syntax *word = alias->child[0]->child[0];
        if (!is_from)
            walk_modules(walker, 0, alias->child[0]);
        else if (target || node->level)
            record(walker, word, import, target);
        else
            record_unknown(walker, word, import,
                           name_join(job->arena, node->child[0]->name, alias->child[0]->name).data);
        if (alias->child[1] && target)
            record(walker, alias->child[1], import, target);

        /* Where several statements bind the name, the one that ran last decides. */
        struct entity *binding =
            scope_find_stored(job, walker->scope, alias_bound_word(alias)->name);
        if (binding && binding->sites.count > 1)
            flow_assign(&walker->flow, flow_root(&walker->flow, binding, true),
                        target ? declared_object(job, target) : (struct object){0});
    }
}
