#include "query/checks/unused/conventions.h"

#include "base/patterns.h"
#include "query/checks/tools.h"

enum exposure convention_for_file(const struct file_graph *graph, const struct node *node) {
    if (tools_file_is(graph, node, TRAIT_SEARCHED_FILE))
        return EXPOSES_MEMBERS;
    if (tools_file_is(graph, node, TRAIT_READ_FILE))
        return EXPOSES_VARIABLES;
    return node->file->flags & FILE_SCRIPT || tools_file_is(graph, node, TRAIT_RUN_FILE)
               ? EXPOSES_ITSELF
               : EXPOSES_NOTHING;
}

unsigned convention_for_decorator(const char *target, const char *text) {
    static const char *const of_a_property[] = {"*.setter", "*.getter", "*.deleter", NULL};
    if (patterns_match(of_a_property, text))
        return 0;
    if (!target)
        return HOLDS_ALL;
    bool is_inert = trait_matches(TRAIT_INERT_DECORATOR, target);
    if (!is_inert && trait_matches(TRAIT_KEEPING_DECORATOR, target))
        return HOLDS_DEFINITION;
    return is_inert && !trait_matches(TRAIT_REGISTERING_DECORATOR, target) ? 0 : HOLDS_ALL;
}

unsigned convention_for_library_base(const char *fullname) {
    if (trait_matches(TRAIT_INERT_BASE, fullname))
        return 0;
    if (trait_matches(TRAIT_MODEL_BASE, fullname))
        return HOLDS_DEFINITION | HOLDS_CONTAINER;
    return trait_matches(TRAIT_VIEW_BASE, fullname) ? HOLDS_MEMBERS : HOLDS_ALL;
}
