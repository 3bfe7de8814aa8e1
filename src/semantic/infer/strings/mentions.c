#include "semantic/infer/strings/mentions.h"

#include "base/patterns.h"
#include "python/literal.h"
#include "python/names.h"
#include "python/text.h"
#include "semantic/infer/derive/fixtures.h"
#include "semantic/infer/derive/tables.h"
#include "semantic/infer/names/callee.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/strings/collector.h"

static void add_module(struct collector *collector, const struct syntax *node, const char *ending) {
    if (node->kind != SYNTAX_STRING)
        return;
    const char *name = composed_pattern(&collector->composer, node);
    if (!strchr(name, '*'))
        collector_add(collector, MENTION_MODULE,
                      str_from(arena_format(collector->job->arena, "%s%s", name, ending)),
                      node->line);
}

/* As in [sys.executable, "-m", "app"]. */
static void read_command(struct collector *collector, const struct syntax *list) {
    for (size_t i = 1; i < list->count; i++) {
        const struct syntax *before = list->child[i - 1];
        if (before->kind != SYNTAX_STRING ||
            !str_equal(str_slice(before->spelling, 1, before->spelling.len - 1), STR("-m")))
            continue;
        add_module(collector, list->child[i], "");
        add_module(collector, list->child[i], ".__main__");
    }
}

/* A module that comes just before a name, as in patch.object(module, "name"), is not handed on. */
static bool precedes_name(const struct collector *collector, const struct syntax *parent,
                          size_t number) {
    const struct syntax *next = number + 1 < parent->count ? parent->child[number + 1] : NULL;
    return next && (next->kind == SYNTAX_STRING || composed_is(next) ||
                    literal_is_strings(composed_among(&collector->composer, next)));
}

static bool hands_on(const struct collector *collector, const struct syntax *parent,
                     size_t number) {
    if (parent->kind == SYNTAX_CALL)
        return !precedes_name(collector, parent, number);
    return parent->kind == SYNTAX_KEYWORD || parent->kind == SYNTAX_LIST ||
           parent->kind == SYNTAX_TUPLE || parent->kind == SYNTAX_PAIR ||
           parent->kind == SYNTAX_RETURN || parent->kind == SYNTAX_PARAMETER;
}

static bool only_looks(const struct collector *collector, const struct syntax *call) {
    static const char *const callees[] = {"builtins.isinstance",
                                          "builtins.issubclass",
                                          "builtins.super",
                                          "builtins.hasattr",
                                          "typing.*",
                                          NULL};
    const char *callee = collector_target(collector, call->child[0]);
    return callee && patterns_match(callees, callee);
}

static bool passes_value(const struct collector *collector, const struct syntax *parent,
                         size_t number) {
    if (parent == collector->looked_at)
        return false;
    if (parent->kind == SYNTAX_CALL)
        return !only_looks(collector, parent);
    return hands_on(collector, parent, number) || parent->kind == SYNTAX_SET ||
           parent->kind == SYNTAX_ASSIGN || parent->kind == SYNTAX_ANNOTATED ||
           parent->kind == SYNTAX_YIELD || parent->kind == SYNTAX_LAMBDA ||
           parent->kind == SYNTAX_OR || parent->kind == SYNTAX_CONDITIONAL;
}

/* `found` is the node's occurrence, or NULL. */
static void mark_handed_on(struct collector *collector, const struct syntax *named,
                           struct occurrence *found) {
    if (found && found->role == USE_READ) {
        found->flags |= OCCURRENCE_IS_HANDED_ON;
        reflection_read_function(collector, named, found);
    }
}

static void read_node(struct collector *collector, const struct syntax *node);

static void read_with_choice(struct collector *collector, const struct syntax *body,
                             const struct syntax *variable, const struct syntax *among) {
    if (variable->kind == SYNTAX_TUPLE && variable->count == 2 && among->kind == SYNTAX_CALL &&
        among->count > 1 &&
        cstr_equal(collector_target(collector, among->child[0]), "builtins.enumerate")) {
        variable = variable->child[1];
        among = among->child[1];
    }
    if (variable->kind == SYNTAX_TUPLE && variable->count == 2 && among->kind == SYNTAX_CALL &&
        syntax_is_attribute(among->child[0], STR("items"))) {
        variable = variable->child[0];
        among = among->child[0]->child[0];
    }
    struct choice choice = {variable->name, among, .outer = collector->composer.choices};
    if (variable->kind == SYNTAX_NAME)
        collector->composer.choices = &choice;
    read_node(collector, body);
    collector->composer.choices = choice.outer;
}

static bool is_membership(const struct syntax *test) {
    return syntax_is(test, SYNTAX_COMPARE) && test->count == 2 &&
           test->child[0]->kind == SYNTAX_NAME && test->child[1]->joint == OPERATOR_IN;
}

/* Reads a child with what its parent says of a variable in it. */
static void read_child(struct collector *collector, const struct syntax *node, size_t number) {
    bool is_comprehension =
        node->kind >= SYNTAX_GENERATOR && node->kind <= SYNTAX_DICT_COMPREHENSION;
    const struct syntax *header = NULL;
    if ((node->kind == SYNTAX_FOR && number == FOR_BODY) ||
        (node->kind == SYNTAX_CLAUSE && number > 1))
        header = node;
    else if (is_comprehension && !number)
        header = syntax_last(node);
    else if (node->kind == SYNTAX_BRANCH && number == BRANCH_BODY &&
             is_membership(node->child[BRANCH_TEST]))
        header = node->child[BRANCH_TEST];
    if (header)
        read_with_choice(collector, node->child[number], header->child[0], header->child[1]);
    else
        read_node(collector, node->child[number]);
}

/* A column may stand in for a fixture of its name. */
static bool may_name_fixture(const struct collector *collector, const struct syntax *names) {
    struct job *job = collector->job;
    struct str text = literal_string(job->arena, names), word;
    bool may = collector->class || (!text.data && !literal_is_strings(names));
    for (size_t at = 0; !may && text.data && (word = name_next_in(text, &at)).data;)
        may = fixture_named(job, job->unit->scope, word);
    SYNTAX_EACH (name, names)
        may = may || may_name_fixture(collector, name);
    return may;
}

/* What a table calls its rows and columns stands for no definition. */
static bool is_label(const struct collector *collector, const struct syntax *call, size_t number) {
    if (call->kind != SYNTAX_CALL)
        return false;
    const struct syntax *child = call->child[number];
    bool is_keyword = child->kind == SYNTAX_KEYWORD;
    const struct syntax *text = is_keyword ? child->child[0] : child;
    if (text->kind != SYNTAX_STRING && !literal_is_strings(text))
        return false;
    unsigned traits = collector_traits(collector, call);
    if (!has_trait(traits, TRAIT_LISTS_VALUES))
        return is_keyword && has_trait(traits, TRAIT_MAKES_ROW) &&
               str_equal(child->name, STR("id"));
    return is_keyword
               ? str_equal(child->name, STR("ids"))
               : number == 1 && !table_is_indirect(call) && !may_name_fixture(collector, child);
}

/* As most nodes are. */
static bool says_nothing(const struct syntax *node) {
    return !node->content && !(node->flags & SYNTAX_IS_STORED);
}

/* For a child that is a NAME or an ATTRIBUTE. Most are local, and have no occurrence. */
static void read_passed(struct collector *collector, const struct syntax *parent, size_t number) {
    const struct syntax *value = parent->child[number];
    if (!number && parent->kind == SYNTAX_CALL) /* the callee */
        return;
    struct occurrence *found = collector_occurrence(collector, value);
    if (!found && !composed_choice(&collector->composer, value))
        return;
    if (!collector->is_in_table && hands_on(collector, parent, number))
        reflection_read_value(collector, value);
    if (passes_value(collector, parent, number))
        mark_handed_on(collector, value, found);
}

static void read_children(struct collector *collector, const struct syntax *node) {
    for (size_t i = 0; i < node->count; i++) {
        const struct syntax *child = node->child[i];
        if (!child || (child->kind >= SYNTAX_INTEGER && child->kind <= SYNTAX_ELLIPSIS))
            continue;
        if (child->kind == SYNTAX_NAME || child->kind == SYNTAX_ATTRIBUTE)
            read_passed(collector, node, i);
        if (child->kind == SYNTAX_TUPLE &&
            (node->kind == SYNTAX_HANDLER ||
             (node->kind == SYNTAX_CALL && only_looks(collector, node))))
            collector->looked_at = child;
        if (!says_nothing(child) && !is_label(collector, node, i))
            read_child(collector, node, i);
    }
}

/* A parameter of a test is a choice among the values that its table has. */
static void read_function(struct collector *collector, const struct syntax *function) {
    struct job *job = collector->job;
    struct choice *outer = collector->composer.choices;
    const struct scope *scope = map_get(&job->scopes, pointer_key(&function));
    /* A fixture among its parameters may ask for a column too. */
    collector->is_in_header = scope;
    SYNTAX_EACH (parameter, function->child[FUNCTION_PARAMETERS])
        collector->is_in_header =
            collector->is_in_header && (str_equal(parameter->name, STR("self")) ||
                                        table_column(job, scope, parameter->name).decorator);
    for (size_t i = 0; i < FUNCTION_BODY; i++)
        if (function->child[i])
            read_node(collector, function->child[i]);
    collector->is_in_header = false;
    SYNTAX_EACH (parameter, function->child[FUNCTION_PARAMETERS]) {
        const struct syntax *values =
            scope ? table_values(job, table_column(job, scope, parameter->name)) : NULL;
        if (!values)
            continue;
        struct choice *choice = ARENA_NEW(job->arena, struct choice);
        *choice = (struct choice){parameter->name, values, .outer = collector->composer.choices};
        collector->composer.choices = choice;
    }
    read_node(collector, function->child[FUNCTION_BODY]);
    collector->composer.choices = outer;
}

/* A metaclass's __new__ and an __init_subclass__ are handed a class's names. */
static void read_definition(struct collector *collector, const struct syntax *node) {
    const char *class = collector->class;
    struct str outer_function = collector->function;
    struct map *outer = collector->composer.locals;
    struct str outer_name = collector->asked_name, outer_keywords = collector->keywords_name;
    struct map locals = {0};
    bool is_asked = class && node->kind == SYNTAX_FUNCTION &&
                    str_equal(node->name, STR("__getattr__")) &&
                    node->child[FUNCTION_PARAMETERS]->count == 2;
    collector->asked_name =
        is_asked ? syntax_last(node->child[FUNCTION_PARAMETERS])->name : (struct str){0};
    collector->composer.locals = &locals;
    collector->function = node->kind == SYNTAX_CLASS ? (struct str){0}
                          : outer_function.data      ? STR("?")
                                                     : node->name;
    collector->reflects |=
        str_equal(node->name, STR("__new__")) || str_equal(node->name, STR("__init_subclass__"));
    if (node->kind == SYNTAX_CLASS)
        collector->class = arena_format(collector->job->arena, "%s.%.*s",
                                        class ? class : collector->composer.source->module,
                                        (int)node->name.len, node->name.data);
    if (node->kind == SYNTAX_CLASS)
        read_children(collector, node);
    else
        read_function(collector, node);
    collector->composer.locals = outer;
    collector->class = class;
    collector->function = outer_function;
    collector->asked_name = outer_name;
    collector->keywords_name = outer_keywords;
}

static void read_assignment(struct collector *collector, struct str name,
                            const struct syntax *value) {
    if (str_equal(name, collector->keywords_name))
        collector->keywords_name = (struct str){0};
    if (str_equal(name, collector->asked_name))
        collector->asked_name = (struct str){0};
    mark_handed_on(collector, value, collector_occurrence(collector, value));
    read_node(collector, value);
    composed_note(&collector->composer, name, value);
    if (!str_equal(name, STR("pytest_plugins")))
        return;
    add_module(collector, value, "");
    SYNTAX_EACH (item, value)
        add_module(collector, item, "");
}

static void read_call(struct collector *collector, const struct syntax *call) {
    bool was_in_table = collector->is_in_table;
    unsigned traits = collector_traits(collector, call);
    collector->is_in_table = has_trait(traits, TRAIT_MAKES_ROW)
                                 ? was_in_table
                                 : has_trait(traits, TRAIT_LISTS_VALUES) &&
                                       collector->is_in_header && !table_is_indirect(call);
    if (has_trait(traits, TRAIT_IMPORTS) && call->count > 2)
        collector->importing_globals = call->child[2];
    if (composed_is(call))
        words_read_composed(collector, call);
    read_children(collector, call);
    reflection_read_call(collector, call);
    collector->is_in_table = was_in_table;
}

/* Whether a node may give the **kwargs in hand a key that no call wrote. */
static bool may_add_keys(const struct collector *collector, const struct syntax *node) {
    bool is_stored = node->flags & SYNTAX_IS_STORED && node->kind >= SYNTAX_NAME;
    if (node->kind == SYNTAX_NAME)
        return is_stored && str_equal(node->name, collector->keywords_name);
    bool changes = node->kind == SYNTAX_SUBSCRIPT
                       ? is_stored && node->child[1]->kind != SYNTAX_STRING
                       : syntax_is_attribute(node, STR("update"));
    return changes && syntax_is_name(node->child[0], collector->keywords_name);
}

static void read_node(struct collector *collector, const struct syntax *node) {
    if (collector->keywords_name.data && may_add_keys(collector, node))
        collector->keywords_name = (struct str){0};
    switch (node->kind) {
    case SYNTAX_EXPRESSION:
        if (node->child[0]->kind == SYNTAX_STRING) /* a docstring */
            return;
        break;
    case SYNTAX_FUNCTION:
    case SYNTAX_CLASS:
        read_definition(collector, node);
        return;
    case SYNTAX_ASSIGN:
        if (node->count != 2 || node->child[0]->kind != SYNTAX_NAME)
            break;
        read_assignment(collector, node->child[0]->name, node->child[1]);
        return;
    case SYNTAX_NAME:
    case SYNTAX_PARAMETER:
        collector->knows_its_folder |= str_equal(node->name, STR("__file__"));
        if (node->kind == SYNTAX_PARAMETER && syntax_parameter_kind(node) == PARAMETER_VAR_KEYWORD)
            collector->keywords_name = node->name;
        if (node->kind == SYNTAX_PARAMETER || node->flags & SYNTAX_IS_STORED)
            composed_note(&collector->composer, node->name, NULL);
        break;
    case SYNTAX_ATTRIBUTE:
        if (str_equal(node->name, STR("__dict__"))) {
            collector->reflects = true;
            reflection_read_special(collector, node, MENTION_DUMPED);
        }
        break;
    case SYNTAX_SUBSCRIPT:
        if (!reflection_read_global(collector, node))
            break;
        read_node(collector, node->child[1]);
        return;
    case SYNTAX_CALL:
        read_call(collector, node);
        return;
    case SYNTAX_STRING:
        words_read_string(collector, node, false);
        break;
    case SYNTAX_LIST:
    case SYNTAX_TUPLE:
        read_command(collector, node);
        break;
    default:
        if (composed_is(node))
            words_read_composed(collector, node);
    }
    if (node->count)
        read_children(collector, node);
}

static void read_examples(struct collector *collector, struct str text) {
    for (const char *at = text.data; (at = text_find_prompt(at));) {
        at += strlen(">>> ");
        if (!cstr_starts_with(at, "from ") && !cstr_starts_with(at, "import "))
            continue;
        size_t end = (size_t)(strchr(at, ' ') - text.data);
        collector_add(collector, MENTION_EXAMPLE, name_next_in(text, &end), 0);
    }
}

void mentions_collect(struct job *job, const struct infer_source *source) {
    struct collector collector = {job, {job->arena, source}};
    read_node(&collector, source->tree->module);
    read_examples(&collector, source->tree->text);
    VEC_EACH (const struct mention, escape, job->escapes)
        collector_add(&collector, escape->kind, escape->text, escape->line);
    if (collector.reflects)
        VEC_EACH (const struct mention, part, collector.parts)
            collector_add(&collector, part->kind, part->text, part->line);
}
