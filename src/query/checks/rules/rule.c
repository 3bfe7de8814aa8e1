#include "query/checks/rules/rule.h"

static int compare_violations(const void *first, const void *second) {
    const struct violation *a = first;
    const struct violation *b = second;
    int order = COMPARE(a->is_possible, b->is_possible);
    if (!order)
        order = cstr_compare(a->path, b->path);
    if (!order)
        order = COMPARE(a->line, b->line);
    if (!order)
        order = cstr_compare(a->name, b->name);
    return order ? order : cstr_compare(a->message, b->message);
}

bool rule_check(struct index *index, struct rule *rule, struct error *error) {
    if (rule->kind == RULE_LAYERS)
        rule_check_layers(index, rule);
    else if (rule->kind == RULE_ACYCLIC)
        rule_check_cycles(index, rule);
    else if (rule->kind == RULE_FORBID)
        rule_check_forbidden(index, rule);
    else if (!rule_check_query(index, rule, error))
        return false;
    VEC_SORT(rule->violations, compare_violations);
    return true;
}
