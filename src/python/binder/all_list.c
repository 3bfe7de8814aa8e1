#include "python/binder/all_list.h"

#include "base/map.h"
#include "python/binder/binder.h"
#include "python/literal.h"
#include "python/names.h"

#define ALL STR("__all__")

struct builder {
    struct statement_visitor visitor;
    struct arena *arena;
    struct importer importer;
    struct map imports; /* from each imported name to its IMPORT or IMPORT_FROM, and its ALIAS */
    struct all_changes changes;
};

struct imported {
    const struct syntax *statement, *alias;
};

static void add_change(struct builder *builder, enum all_step_kind kind, const char *name) {
    struct all_changes *changes = &builder->changes;
    bool continues = (kind == ALL_ADD || kind == ALL_UNKNOWN) && changes->count &&
                     changes->items[changes->count - 1].kind == kind;
    if (!continues)
        VEC_PUSH(builder->arena, *changes, (struct all_change){kind});
    if (name)
        VEC_PUSH(builder->arena, changes->items[changes->count - 1].names, name);
}

static void start_over(struct builder *builder, struct reach reach) {
    if (!reach.is_conditional || !builder->changes.count)
        add_change(builder, ALL_CLEAR, NULL);
}

static void change_name(struct builder *builder, enum all_step_kind kind,
                        const struct syntax *node) {
    if (node->kind != SYNTAX_STRING) {
        add_change(builder, ALL_UNKNOWN, NULL);
        return;
    }
    const char *name = arena_cstr(builder->arena, literal_string(builder->arena, node));
    if (*name && !strchr(name, ' ')) /* No table has any other. */
        add_change(builder, kind, name);
}

/* A name that no import binds is taken for the module's own, as its submodules are. */
static const char *absolute_name(struct builder *builder, const char *dotted) {
    struct arena *arena = builder->arena;
    struct str head = {dotted, strcspn(dotted, ".")};
    const struct imported *imported = map_get(&builder->imports, head);
    if (!imported)
        return imports_join(arena, str_from(builder->importer.module), str_from(dotted)).data;
    struct str name = imported->alias->child[0]->name;
    if (imported->statement->kind == SYNTAX_IMPORT_FROM)
        name = imports_join(arena, imports_source_of(arena, imported->statement, builder->importer),
                            name);
    else if (!imported->alias->child[1])
        return dotted;
    return arena_format(arena, "%.*s%s", (int)name.len, name.data, dotted + head.len);
}

static void add_list_named(struct builder *builder, const char *dotted) {
    const char *name = dotted ? absolute_name(builder, dotted) : "";
    if (cstr_ends_with(name, ".__all__"))
        add_change(builder, ALL_ADD_MODULE,
                   arena_cstr(builder->arena, name_parent(str_from(name))));
    else
        add_change(builder, ALL_UNKNOWN, NULL);
}

/* The x of list(x), tuple(x), set(x) or sorted(x); NULL for any other node. */
static const struct syntax *copied_list(const struct syntax *node) {
    static const char *const copiers[] = {"list", "tuple", "set", "sorted"};
    for (size_t i = 0; i < COUNT_OF(copiers); i++)
        if (node->kind == SYNTAX_CALL && node->count == 2 &&
            syntax_is_name(node->child[0], str_from(copiers[i])))
            return node->child[1];
    return NULL;
}

static bool is_display(const struct syntax *node) {
    return node->kind == SYNTAX_LIST || node->kind == SYNTAX_TUPLE || node->kind == SYNTAX_SET;
}

static bool is_sum(const struct syntax *node) {
    if (node->kind != SYNTAX_BINARY)
        return false;
    SYNTAX_EACH_FROM (operand, node, 1)
        if (operand->joint != OPERATOR_ADD)
            return false;
    return true;
}

/* "a b".split() */
static bool is_split_string(const struct syntax *node) {
    return node->kind == SYNTAX_CALL && node->count == 1 &&
           node->child[0]->kind == SYNTAX_ATTRIBUTE &&
           str_equal(node->child[0]->name, STR("split")) &&
           node->child[0]->child[0]->kind == SYNTAX_STRING;
}

static void add_words(struct builder *builder, const struct syntax *string) {
    struct str text = literal_string(builder->arena, string);
    size_t at = 0;
    for (struct str word; (word = name_next_in(text, &at)).data;)
        add_change(builder, ALL_ADD, arena_cstr(builder->arena, word));
}

static void add_list(struct builder *builder, const struct syntax *node) {
    const struct syntax *copied = copied_list(node);
    if (copied) {
        add_list(builder, copied);
    } else if (is_split_string(node)) {
        add_words(builder, node->child[0]->child[0]);
    } else if (is_sum(node)) {
        SYNTAX_EACH (operand, node)
            add_list(builder, operand);
    } else if (is_display(node)) {
        SYNTAX_EACH (item, node) {
            if (item->kind == SYNTAX_STARRED)
                add_list(builder, item->child[0]);
            else
                change_name(builder, ALL_ADD, item);
        }
    } else if (!syntax_is_name(node, ALL)) {
        add_list_named(builder, syntax_dotted_name(builder->arena, node));
    }
}

static bool mentions_all(const struct syntax *node) {
    SYNTAX_EACH (child, node)
        if (mentions_all(child))
            return true;
    return syntax_is_name(node, ALL);
}

static void assign(struct builder *builder, const struct syntax *target, const struct syntax *value,
                   struct reach reach) {
    if (syntax_is_name(target, ALL)) {
        if (!mentions_all(value))
            start_over(builder, reach);
        add_list(builder, value);
    } else if (mentions_all(target)) {
        add_change(builder, ALL_UNKNOWN, NULL);
    }
}

static bool is_call_on_all(const struct syntax *node) {
    return node->kind == SYNTAX_CALL && node->child[0]->kind == SYNTAX_ATTRIBUTE &&
           syntax_is_name(node->child[0]->child[0], ALL);
}

static void call_method(struct builder *builder, const struct syntax *call) {
    struct str method = call->child[0]->name;
    const struct syntax *argument = call->count == 2 ? call->child[1] : NULL;
    if (argument && str_equal(method, STR("append")))
        change_name(builder, ALL_ADD, argument);
    else if (call->count == 3 && str_equal(method, STR("insert")))
        change_name(builder, ALL_ADD, call->child[2]);
    else if (argument && str_equal(method, STR("remove")))
        change_name(builder, ALL_REMOVE, argument);
    else if (argument && str_equal(method, STR("extend")))
        add_list(builder, argument);
    else if (!str_equal(method, STR("sort")))
        add_change(builder, ALL_UNKNOWN, NULL);
}

static void import_names(struct builder *builder, const struct syntax *statement,
                         struct reach reach) {
    SYNTAX_EACH_FROM (alias, statement, statement->kind == SYNTAX_IMPORT_FROM) {
        struct imported *imported = ARENA_NEW(builder->arena, struct imported);
        *imported = (struct imported){statement, alias};
        map_put(&builder->imports, builder->arena, alias_bound_word(alias)->name, imported);
        if (str_equal(alias_bound_word(alias)->name, ALL)) {
            start_over(builder, reach);
            add_list_named(builder, "__all__");
        }
    }
}

/* A function, such as a decorator that exports what it is given, may run any number of times. */
static void read_in_function(void *context, const struct syntax *statement, struct reach reach) {
    struct builder *builder = context;
    if (statement->kind == SYNTAX_FUNCTION)
        statements_enter(&(struct statement_visitor){NULL, read_in_function, builder}, statement,
                         reach);
    else if (statement->kind == SYNTAX_EXPRESSION && is_call_on_all(statement->child[0]))
        add_change(builder, ALL_UNKNOWN, NULL);
}

static void read_statement(void *context, const struct syntax *statement, struct reach reach) {
    struct builder *builder = context;
    if (reach.is_skipped || reach.timing == IMPORT_DEFERRED)
        return;
    switch (statement->kind) {
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_FROM:
        import_names(builder, statement, reach);
        break;
    case SYNTAX_ASSIGN:
        for (size_t i = 0; i + 1 < statement->count; i++)
            assign(builder, statement->child[i], syntax_last(statement), reach);
        break;
    case SYNTAX_ANNOTATED:
        if (statement->child[ANNOTATED_VALUE])
            assign(builder, statement->child[ANNOTATED_TARGET], statement->child[ANNOTATED_VALUE],
                   reach);
        break;
    case SYNTAX_AUGMENTED:
        if (syntax_is_name(statement->child[0], ALL) && statement->op == OPERATOR_ADD)
            add_list(builder, statement->child[1]);
        else if (mentions_all(statement->child[0]))
            add_change(builder, ALL_UNKNOWN, NULL);
        break;
    case SYNTAX_DELETE:
        if (mentions_all(statement))
            add_change(builder, ALL_UNKNOWN, NULL);
        break;
    case SYNTAX_EXPRESSION:
        if (is_call_on_all(statement->child[0]))
            call_method(builder, statement->child[0]);
        break;
    default:
        break;
    }
}

struct all_changes all_list_read(struct arena *arena, const struct syntax_tree *tree,
                                 struct importer importer, const char *python_version,
                                 const char *platform) {
    struct builder builder = {
        {python_version, read_statement, &builder, platform}, arena, importer};
    statements_visit(&builder.visitor, tree->module, (struct reach){0});
    if (builder.changes.count) /* Last, since the list is mostly made before they run. */
        SYNTAX_EACH (statement, tree->module)
            if (statement->kind == SYNTAX_FUNCTION)
                read_in_function(&builder, statement, (struct reach){0});
    return builder.changes;
}
