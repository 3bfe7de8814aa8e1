#include "python/binder/outline.h"

#include "python/names.h"

enum statement {
    STATEMENT_CLASS = 1 << 0,
    STATEMENT_DEF = 1 << 1,
    STATEMENT_IMPORT = 1 << 2,
    STATEMENT_ASSIGNMENT = 1 << 3,   /* or anything else that binds a variable */
    STATEMENT_EVEN_SKIPPED = 1 << 4, /* in a search: also those that mypy does not read */
};

/* A site that may make an entry of mypy's tables. */
struct maker {
    struct maker *next; /* of the same name */
    enum statement statement;
    const struct syntax *node, *value;
    uint32_t line; /* of the name, if it is a target; otherwise 0 */
    unsigned flags;
    bool is_plain; /* of its value, which is not kept for self.x */
    struct reach reach;
};

/* The module, or a class in it. */
struct table {
    struct binder *binder;
    const struct bound_scope *scope; /* NULL if it is not known */
    bool is_skipped, never_runs;     /* by the branches around the class */
};

/* A literal other than None, or a name; but of a method's names, only a parameter. */
static bool is_plain(const struct syntax *method, const struct syntax *value) {
    switch (value->kind) {
    case SYNTAX_UNARY:
        return value->child[0]->kind == SYNTAX_INTEGER || value->child[0]->kind == SYNTAX_FLOAT;
    case SYNTAX_NAME:
        return !method || syntax_has_parameter(method, value->name);
    case SYNTAX_ATTRIBUTE:
        return !method;
    case SYNTAX_STRING:
    case SYNTAX_BYTES:
    case SYNTAX_INTEGER:
    case SYNTAX_FLOAT:
    case SYNTAX_TRUE:
    case SYNTAX_FALSE:
        return true;
    default:
        return false;
    }
}

static bool has_type_comment(const struct syntax_tree *tree, const struct syntax *statement) {
    size_t low = 0;
    size_t high = tree->type_comments.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tree->type_comments.items[middle].line < statement->end_line)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tree->type_comments.count &&
           tree->type_comments.items[low].line == statement->end_line;
}

/* It leaves the type to inference. */
static bool is_bare_final(const struct syntax *annotation) {
    return (syntax_is(annotation, SYNTAX_NAME) || syntax_is(annotation, SYNTAX_ATTRIBUTE)) &&
           str_equal(annotation->name, STR("Final"));
}

static bool is_instance_method(const struct syntax *method) {
    return !str_equal(method->name, STR("__new__")) &&
           !str_equal(method->name, STR("__init_subclass__")) &&
           !str_equal(method->name, STR("__class_getitem__")) &&
           !syntax_has_decorator(method, STR("classmethod"));
}

/* Whether a name is the statement's own target, and no walrus or capture inside it. */
static bool is_target(const struct bound_site *site) {
    const struct syntax *statement = site->statement;
    return (site->name->kind == SYNTAX_NAME || site->name->kind == SYNTAX_ATTRIBUTE) &&
           (!site->value || site->value == syntax_last(statement));
}

static bool is_deletion(const struct bound_site *site) {
    return site->statement->kind == SYNTAX_DELETE && is_target(site);
}

static bool makes_entry(const struct bound_site *site) {
    if (site->method)
        return is_instance_method(site->method);
    return !is_deletion(site) && !(site->statement->kind == SYNTAX_AUGMENTED && is_target(site));
}

static void describe_target(const struct syntax_tree *tree, const struct bound_site *site,
                            struct maker *maker) {
    const struct syntax *statement = site->statement;
    maker->line = site->name->line;
    maker->is_plain = site->value && is_plain(site->method, site->value);
    if (statement->kind == SYNTAX_ANNOTATED)
        maker->flags = (is_bare_final(statement->child[ANNOTATED_TYPE]) ? 0 : PLACE_ANNOTATED) |
                       (site->value ? PLACE_ASSIGNED : 0);
    else if (statement->kind == SYNTAX_ASSIGN && has_type_comment(tree, statement))
        maker->flags |= PLACE_ANNOTATED;
    if (site->method) {
        maker->value = NULL;
        maker->flags = (maker->flags & PLACE_ANNOTATED) | PLACE_ON_SELF;
    }
}

static struct maker maker_of(const struct table *table, const struct bound_site *site) {
    const struct syntax *name = site->name;
    struct maker maker = {NULL,        STATEMENT_ASSIGNMENT,    site->statement,
                          site->value, .flags = PLACE_ASSIGNED, .reach = site->reach};
    maker.reach.is_skipped |= table->is_skipped;
    if (name->kind == SYNTAX_FUNCTION || name->kind == SYNTAX_CLASS) {
        maker.statement = name->kind == SYNTAX_CLASS ? STATEMENT_CLASS : STATEMENT_DEF;
        maker.flags = 0;
    } else if (name->kind == SYNTAX_ALIAS) {
        bool is_repeated = name->child[1] && str_equal(name->child[0]->name, name->child[1]->name);
        maker.statement = STATEMENT_IMPORT;
        maker.flags = PLACE_IMPORTED | (is_repeated ? PLACE_REEXPORTED : 0);
    } else if (name->kind == SYNTAX_TYPE_ALIAS) {
        maker.value = syntax_last(name);
    } else if (is_target(site)) {
        describe_target(table->binder->tree, site, &maker);
    }
    return maker;
}

/* The first of a list: those of a name in a body, or those on `self`. */
static const struct maker *makers_of(struct arena *arena, const struct table *table,
                                     struct str name, bool is_on_self) {
    const struct bound_name *bound = bound_name_in(table->scope, name);
    struct maker start = {0}, *last = &start;
    for (size_t i = 0; bound && i < bound->sites.count; i++) {
        const struct bound_site *site = &bound->sites.items[i];
        if (is_on_self != (site->method != NULL))
            continue;
        if (makes_entry(site)) {
            last = last->next = ARENA_NEW(arena, struct maker);
            *last = maker_of(table, site);
        } else if (is_deletion(site) && site->reach.timing == IMPORT_EAGER &&
                   !site->reach.is_conditional) {
            last->flags |= PLACE_DELETED;
        }
    }
    return start.next;
}

static struct table table_of_module(struct binder *binder) {
    return (struct table){binder, binder_scope(binder, binder->tree->module)};
}

static struct table table_of_class(const struct table *outer, const struct maker *class) {
    return (struct table){outer->binder, binder_scope(outer->binder, class->node),
                          class->reach.is_skipped,
                          outer->never_runs || class->reach.timing == IMPORT_TYPING};
}

/* Goes through all makers of the module and its classes. */
struct lister {
    struct arena *arena;
    struct outline_items *items; /* either of these may be NULL */
    struct run_time_bindings *run_time_names;
};

static void note_if_skipped(const struct lister *lister, const struct table *table,
                            struct run_time_binding binding, struct reach reach) {
    if (lister->run_time_names && (reach.is_skipped || table->is_skipped) &&
        reach.timing != IMPORT_TYPING && !table->never_runs)
        VEC_PUSH(lister->arena, *lister->run_time_names, binding);
}

static enum kind kind_of(const struct maker *maker, bool is_member) {
    switch (maker->statement) {
    case STATEMENT_CLASS:
        return KIND_CLASS;
    case STATEMENT_IMPORT:
        return KIND_CROSS_REF;
    case STATEMENT_DEF:
        return is_member ? KIND_METHOD : KIND_FUNCTION;
    default:
        return is_member ? KIND_ATTRIBUTE : KIND_VARIABLE;
    }
}

static const char *qualname_in(struct arena *arena, struct str owner, struct str name) {
    return owner.len ? name_join(arena, owner, name).data : arena_cstr(arena, name);
}

static void list_table(const struct lister *lister, const struct table *table, struct str owner);

static void list_name(const struct lister *lister, const struct table *table, struct str owner,
                      const struct bound_name *bound) {
    bool is_first = true;
    VEC_EACH (const struct bound_site, site, bound->sites) {
        if (!makes_entry(site))
            continue;
        struct maker maker = maker_of(table, site);
        const struct syntax *node = maker.node;
        note_if_skipped(
            lister, table,
            (struct run_time_binding){owner, bound->name, maker.statement == STATEMENT_IMPORT},
            site->reach);
        bool is_decorated =
            maker.statement & (STATEMENT_CLASS | STATEMENT_DEF) && syntax_decorators(node)->count;
        if (lister->items && (is_first || !site->method))
            VEC_PUSH(lister->arena, *lister->items,
                     (struct outline_item){
                         qualname_in(lister->arena, owner, bound->name), kind_of(&maker, owner.len),
                         node, (is_decorated ? syntax_decorators(node)->child[0] : node)->line,
                         site->method});
        is_first = false;
        if (maker.statement == STATEMENT_CLASS) {
            struct table inner = table_of_class(table, &maker);
            list_table(lister, &inner, str_from(qualname_in(lister->arena, owner, bound->name)));
        }
    }
}

static void list_table(const struct lister *lister, const struct table *table, struct str owner) {
    VEC_EACH (const struct bound_site, star, table->scope->stars)
        note_if_skipped(lister, table, (struct run_time_binding){owner, STR("*"), true},
                        star->reach);
    VEC_EACH (struct bound_name *, bound, table->scope->names)
        list_name(lister, table, owner, *bound);
}

struct run_time_bindings outline_run_time_names(struct arena *arena, struct binder *binder) {
    struct run_time_bindings names = {0};
    struct table top = table_of_module(binder);
    list_table(&(struct lister){arena, NULL, &names}, &top, STR(""));
    return names;
}

static int compare_items(const void *first, const void *second) {
    const struct outline_item *a = first, *b = second;
    int order = COMPARE(a->statement->start, b->statement->start);
    return order ? order : strcmp(a->qualname, b->qualname);
}

struct outline_items outline_items(struct arena *arena, const struct syntax_tree *tree) {
    struct outline_items items = {0};
    struct binder binder = {arena, tree};
    struct table top = table_of_module(&binder);
    list_table(&(struct lister){arena, &items}, &top, STR(""));
    VEC_SORT(items, compare_items);
    return items;
}

static unsigned statements_for(enum kind kind, unsigned flags) {
    switch (kind) {
    case KIND_CLASS: /* NewType and the functional forms of NamedTuple and Enum are assigned. */
        return STATEMENT_CLASS | STATEMENT_ASSIGNMENT;
    case KIND_CROSS_REF: /* mypy takes `a = module` for an import */
        return STATEMENT_IMPORT | STATEMENT_ASSIGNMENT;
    case KIND_FUNCTION:
    case KIND_METHOD:
    case KIND_PROPERTY:
        return STATEMENT_DEF;
    default:
        return flags & BINDING_FOREIGN ? STATEMENT_IMPORT : STATEMENT_ASSIGNMENT;
    }
}

/* The first from `maker` on that mypy may read, and that is one of those statements. */
static const struct maker *first_of(const struct maker *maker, unsigned statements) {
    bool minds_skipped = !(statements & STATEMENT_EVEN_SKIPPED);
    while (maker &&
           ((minds_skipped && maker->reach.is_skipped) || !(maker->statement & statements)))
        maker = maker->next;
    return maker;
}

/* Whether mypy may have skipped `first`, and taken a later one. */
static bool has_alternative(const struct maker *first, unsigned statements) {
    for (const struct maker *later = first; later && first->reach.doubt;
         later = first_of(later->next, statements))
        if (later->reach.doubt != first->reach.doubt)
            return true;
    return false;
}

static unsigned flags_of(const struct maker *maker) {
    unsigned flags = 0;
    for (; maker; maker = maker->next)
        if (!maker->reach.is_skipped)
            flags = (flags & ~(unsigned)PLACE_DELETED) | maker->flags |
                    (flags & maker->flags & PLACE_ASSIGNED ? PLACE_REASSIGNED : 0);
    return flags;
}

static bool ever_runs(const struct maker *maker) {
    while (maker && maker->reach.timing == IMPORT_TYPING)
        maker = maker->next;
    return maker;
}

static bool is_only_deferred(const struct maker *maker) {
    while (maker && maker->reach.timing == IMPORT_DEFERRED)
        maker = maker->next;
    return !maker;
}

static bool continues(const struct syntax *earlier, const struct syntax *later) {
    if (outline_is_overload(earlier))
        return true;
    SYNTAX_EACH (decorator, syntax_decorators(later))
        if (decorator->kind == SYNTAX_ATTRIBUTE && syntax_is_name(decorator->child[0], later->name))
            return true;
    return false;
}

static struct definitions definitions_from(struct arena *arena, const struct maker *first) {
    struct definitions definitions = {0};
    if (first->statement & (STATEMENT_CLASS | STATEMENT_DEF))
        VEC_PUSH(arena, definitions, first->node);
    for (const struct maker *last = first; last->statement == STATEMENT_DEF;) {
        const struct maker *next = first_of(last->next, STATEMENT_DEF);
        if (!next || next->reach.doubt != first->reach.doubt || !continues(last->node, next->node))
            break;
        VEC_PUSH(arena, definitions, next->node);
        last = next;
    }
    return definitions;
}

static const struct syntax *first_value(const struct maker *maker) {
    while (maker && !(maker->flags & PLACE_ASSIGNED))
        maker = first_of(maker->next, STATEMENT_ASSIGNMENT);
    return maker ? maker->value : NULL;
}

/* Unbound if mypy reads no `*` import. */
static struct outline_entry starred_entry(const struct bound_scope *module) {
    struct outline_entry entry = {.flags = PLACE_IMPORTED | PLACE_STARRED | PLACE_FOR_TYPING};
    VEC_EACH (const struct bound_site, star, module->stars) {
        if (star->reach.is_skipped)
            continue;
        entry.line = entry.is_bound ? 0 : star->statement->line;
        entry.end_line = entry.is_bound ? 0 : star->statement->end_line;
        entry.flags &= star->reach.timing == IMPORT_TYPING ? ~0U : ~(unsigned)PLACE_FOR_TYPING;
        entry.is_bound = true;
    }
    return entry;
}

/* The class that holds an entry, and in `name` the last part of its qualname. */
static struct table table_for(struct arena *arena, struct binder *binder, const char **name,
                              unsigned statements) {
    struct table table = table_of_module(binder);
    unsigned classes = STATEMENT_CLASS | (statements & STATEMENT_EVEN_SKIPPED);
    for (const char *dot; table.scope && (dot = strchr(*name, '.')); *name = dot + 1) {
        struct str part = {*name, (size_t)(dot - *name)};
        const struct maker *class = first_of(makers_of(arena, &table, part, false), classes);
        table = class && !has_alternative(class, classes) ? table_of_class(&table, class)
                                                          : (struct table){0};
    }
    return table;
}

static struct outline_entry find_among(struct arena *arena, struct binder *binder,
                                       const char *qualname, unsigned statements) {
    bool is_top = !strchr(qualname, '.');
    struct table table = table_for(arena, binder, &qualname, statements);
    if (!table.scope)
        return (struct outline_entry){0};
    const struct maker *in_body = makers_of(arena, &table, str_from(qualname), false);
    const struct maker *on_self =
        is_top ? NULL : makers_of(arena, &table, str_from(qualname), true);
    if (is_top && statements & STATEMENT_IMPORT && !first_of(in_body, STATEMENT_IMPORT)) {
        struct outline_entry starred = starred_entry(table.scope);
        if (starred.is_bound)
            return starred;
    }
    const struct maker *first = first_of(in_body, statements);
    if (!first) /* mypy reads a class's body before its methods. */
        first = first_of(on_self, statements);
    if (!first)
        return (struct outline_entry){0};

    struct outline_entry entry = {true, .flags = flags_of(in_body) | flags_of(on_self)};
    entry.flags |= ever_runs(in_body) || ever_runs(on_self) ? 0 : PLACE_FOR_TYPING;
    entry.flags |= is_top && is_only_deferred(in_body) ? PLACE_IN_SCRIPT : 0;
    bool is_only = !first->next && (first == in_body ? !on_self : first == on_self && !in_body);
    entry.flags |= is_only && first->is_plain ? PLACE_PLAIN : 0;
    if (has_alternative(first, statements))
        return entry;
    entry.line = first->line ? first->line : first->node->line;
    entry.end_line = first->node->end_line;
    entry.statement = first->node;
    entry.value = first->statement == STATEMENT_ASSIGNMENT ? first_value(first) : NULL;
    entry.definitions = definitions_from(arena, first);
    return entry;
}

struct outline_entry outline_find(struct arena *arena, struct binder *binder, const char *qualname,
                                  enum kind kind, unsigned flags) {
    if (flags & (BINDING_SYNTHETIC | BINDING_GENERATED))
        return (struct outline_entry){0};
    unsigned statements = statements_for(kind, flags);
    struct outline_entry entry = find_among(arena, binder, qualname, statements);
    return !entry.is_bound && flags & BINDING_UNCHECKED
               ? find_among(arena, binder, qualname, statements | STATEMENT_EVEN_SKIPPED)
               : entry;
}

bool outline_is_overload(const struct syntax *function) {
    return syntax_has_decorator(function, STR("overload"));
}
