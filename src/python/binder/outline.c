#include "python/binder/outline.h"

#include "python/binder/imports.h"
#include "python/names.h"

enum statement {
    STATEMENT_CLASS = 1 << 0,
    STATEMENT_DEF = 1 << 1,
    STATEMENT_IMPORT = 1 << 2,
    STATEMENT_ASSIGNMENT = 1 << 3,   /* or anything else that binds a variable */
    STATEMENT_EVEN_SKIPPED = 1 << 4, /* in a search: also those that mypy does not read */
};

/* One statement that binds a name. */
struct binder {
    struct binder *next, *last; /* of the same name; only the first knows the last */
    enum statement statement;
    const struct syntax *node, *value;
    uint32_t line; /* of the name, if it is a target; otherwise 0 */
    unsigned flags;
    bool is_plain; /* of its value, which is not kept for self.x */
    struct reach reach;
    struct outline_scope *members; /* of a class */
};

/* Reads the module's body, a class's, or a method's. */
struct reader {
    struct statement_visitor visitor;
    struct arena *arena;
    const struct syntax_tree *tree;
    struct outline *outline;
    struct outline_scope *scope; /* in a method, its class */
    bool may_have_walrus;        /* few files do, and looking for one means visiting every node */
    struct str self;             /* "no value" outside a method */
    const struct syntax *method; /* and NULL there */
    struct str owner;            /* the qualname of `scope` */
    bool never_runs;             /* the class is in a branch that does not */
    struct outline_items *items; /* NULL unless they are wanted */
};

static void read_statement(void *context, const struct syntax *statement, struct reach reach);

const struct syntax *outline_decorators(const struct syntax *definition) {
    _Static_assert((int)FUNCTION_DECORATORS == (int)CLASS_DECORATORS, "one place for both");
    return definition->child[FUNCTION_DECORATORS];
}

bool outline_has_decorator(const struct syntax *definition, struct str ending) {
    SYNTAX_EACH (decorator, outline_decorators(definition))
        if ((decorator->kind == SYNTAX_NAME || decorator->kind == SYNTAX_ATTRIBUTE) &&
            str_ends_with(decorator->name, ending))
            return true;
    return false;
}

bool outline_is_overload(const struct syntax *function) {
    return outline_has_decorator(function, STR("overload"));
}

static void note_if_skipped(struct reader *reader, struct str name, struct reach reach,
                            bool is_import) {
    if (reach.is_skipped && reach.timing != IMPORT_TYPING && !reader->never_runs)
        VEC_PUSH(reader->arena, reader->outline->run_time_names,
                 (struct run_time_binding){reader->owner, name, is_import});
}

static enum kind kind_of(const struct binder *binder, bool is_member) {
    switch (binder->statement) {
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

static void add_item(const struct reader *reader, struct str name, const struct binder *binder) {
    const struct syntax *node = binder->node;
    bool is_decorated =
        binder->statement & (STATEMENT_CLASS | STATEMENT_DEF) && outline_decorators(node)->count;
    VEC_PUSH(reader->arena, *reader->items,
             (struct outline_item){reader->owner.len
                                       ? name_join(reader->arena, reader->owner, name).data
                                       : arena_cstr(reader->arena, name),
                                   kind_of(binder, reader->owner.len), node,
                                   (is_decorated ? outline_decorators(node)->child[0] : node)->line,
                                   reader->self.data, reader->scope});
}

static void bind_name(struct reader *reader, struct str name, struct binder like) {
    note_if_skipped(reader, name, like.reach, like.statement == STATEMENT_IMPORT);
    struct map *names = reader->self.data ? &reader->scope->names_on_self : &reader->scope->names;
    struct binder *binder = ARENA_NEW(reader->arena, struct binder);
    *binder = like;
    struct binder *first = map_get(names, name);
    if (reader->items && !(first && reader->self.data))
        add_item(reader, name, binder);
    if (first)
        first->last->next = binder;
    else
        map_put(names, reader->arena, name, first = binder);
    first->last = binder;
}

static bool has_parameter(const struct syntax *function, struct str name) {
    SYNTAX_EACH (parameter, function->child[FUNCTION_PARAMETERS])
        if (str_equal(parameter->name, name))
            return true;
    return false;
}

/* A literal other than None, or a name; but of a method's names, only a parameter. */
static bool is_plain(const struct reader *reader, const struct syntax *value) {
    switch (value->kind) {
    case SYNTAX_UNARY:
        return value->child[0]->kind == SYNTAX_INTEGER || value->child[0]->kind == SYNTAX_FLOAT;
    case SYNTAX_NAME:
        return !reader->method || has_parameter(reader->method, value->name);
    case SYNTAX_ATTRIBUTE:
        return !reader->method;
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

/* Binds the plain names, or in a method the self.x, in a target such as `a, (self.b, *c), d[e]`. */
static void bind_target(struct reader *reader, const struct syntax *target, struct binder like) {
    like.line = target->line;
    like.is_plain = like.value && is_plain(reader, like.value);
    if (target->kind == SYNTAX_TUPLE || target->kind == SYNTAX_LIST ||
        target->kind == SYNTAX_STARRED) {
        like.value = NULL;
        SYNTAX_EACH (part, target)
            bind_target(reader, part, like);
    } else if (!reader->self.data) {
        if (target->kind == SYNTAX_NAME)
            bind_name(reader, target->name, like);
    } else if (target->kind == SYNTAX_ATTRIBUTE && syntax_is_name(target->child[0], reader->self)) {
        like.value = NULL;
        like.flags = (like.flags & PLACE_ANNOTATED) | PLACE_ON_SELF;
        bind_name(reader, target->name, like);
    }
}

static struct binder assignment(const struct syntax *node, const struct syntax *value,
                                struct reach reach) {
    return (struct binder){.statement = STATEMENT_ASSIGNMENT,
                           .node = node,
                           .value = value,
                           .flags = PLACE_ASSIGNED,
                           .reach = reach};
}

/* Binds the walruses, captures and `except ... as` names in a statement's own parts. */
static void bind_inner_names(struct reader *reader, const struct syntax *statement,
                             const struct syntax *node, struct reach reach) {
    if (node->kind == SYNTAX_WALRUS)
        bind_name(reader, node->child[0]->name, assignment(statement, node->child[1], reach));
    else if ((node->kind == SYNTAX_PATTERN_AS || node->kind == SYNTAX_PATTERN_STAR ||
              node->kind == SYNTAX_HANDLER) &&
             node->name.data)
        bind_name(reader, node->name, assignment(statement, NULL, reach));
    SYNTAX_EACH (part, node)
        if (part->kind != SYNTAX_BLOCK && part->kind != SYNTAX_LAMBDA &&
            part->kind != SYNTAX_HANDLER && part->kind != SYNTAX_CASE)
            bind_inner_names(reader, part->kind == SYNTAX_BRANCH ? part : statement, part, reach);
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

static void bind_targets(struct reader *reader, const struct syntax *statement,
                         struct reach reach) {
    struct binder like = assignment(statement, NULL, reach);
    if (statement->kind == SYNTAX_ASSIGN) {
        like.value = syntax_last(statement);
        like.flags |= has_type_comment(reader->tree, statement) ? PLACE_ANNOTATED : 0;
        for (size_t i = 0; i + 1 < statement->count; i++)
            bind_target(reader, statement->child[i], like);
    } else if (statement->kind == SYNTAX_ANNOTATED) {
        like.value = statement->child[ANNOTATED_VALUE];
        like.flags = (is_bare_final(statement->child[ANNOTATED_TYPE]) ? 0 : PLACE_ANNOTATED) |
                     (like.value ? PLACE_ASSIGNED : 0);
        bind_target(reader, statement->child[ANNOTATED_TARGET], like);
    } else if (statement->kind == SYNTAX_FOR) {
        bind_target(reader, statement->child[FOR_TARGET], like);
    } else if (statement->kind == SYNTAX_WITH) {
        SYNTAX_EACH (item, statement)
            if (item->kind == SYNTAX_WITH_ITEM && item->child[1])
                bind_target(reader, item->child[1], like);
    }
}

static void bind_imports(struct reader *reader, const struct syntax *statement,
                         struct reach reach) {
    bool is_from = statement->kind == SYNTAX_IMPORT_FROM;
    bool is_star = is_from && statement->count == 1;
    if (is_star)
        note_if_skipped(reader, STR("*"), reach, true);
    if (is_star && !reach.is_skipped) {
        VEC_PUSH(reader->arena, reader->outline->stars, statement);
        reader->outline->has_running_star |= reach.timing != IMPORT_TYPING;
    }
    SYNTAX_EACH_FROM (alias, statement, is_from) {
        bool is_repeated =
            alias->child[1] && str_equal(alias->child[0]->name, alias->child[1]->name);
        bind_name(reader, imports_bound_name(alias),
                  (struct binder){.statement = STATEMENT_IMPORT,
                                  .node = statement,
                                  .flags = PLACE_IMPORTED | (is_repeated ? PLACE_REEXPORTED : 0),
                                  .reach = reach});
    }
}

static void enter(const struct reader *outer, const struct syntax *definition, struct reach reach,
                  struct outline_scope *scope, struct str self) {
    struct reader inner = *outer;
    inner.visitor.context = &inner;
    inner.scope = scope;
    inner.self = self;
    inner.method = self.data ? definition : NULL;
    if (definition->kind == SYNTAX_CLASS) {
        inner.owner = str_from(arena_format(outer->arena, "%s%s%s", outer->owner.data,
                                            outer->owner.len ? "." : "",
                                            arena_cstr(outer->arena, definition->name)));
        inner.never_runs |= reach.timing == IMPORT_TYPING;
        /* Its members are in the branches of the whole, which tell them apart from nothing. */
        reach = (struct reach){.is_skipped = reach.is_skipped};
    }
    statements_enter(&inner.visitor, definition, reach);
}

/* The parameter by which a method assigns to its instance, or "no value". */
static struct str self_of(const struct syntax *method) {
    if (str_equal(method->name, STR("__new__")) ||
        str_equal(method->name, STR("__init_subclass__")) ||
        str_equal(method->name, STR("__class_getitem__")))
        return (struct str){0};
    const struct syntax *parameters = method->child[FUNCTION_PARAMETERS];
    bool has_self = parameters->count && !outline_has_decorator(method, STR("staticmethod")) &&
                    !outline_has_decorator(method, STR("classmethod")) &&
                    syntax_parameter_kind(parameters->child[0]) <= PARAMETER_POSITIONAL;
    return has_self ? parameters->child[0]->name : (struct str){0};
}

static void bind_definition(struct reader *reader, const struct syntax *node, struct reach reach) {
    struct binder binder = {.statement = STATEMENT_DEF, .node = node, .reach = reach};
    if (node->kind == SYNTAX_CLASS) {
        binder.statement = STATEMENT_CLASS;
        binder.members = ARENA_NEW(reader->arena, struct outline_scope);
        enter(reader, node, reach, binder.members, (struct str){0});
    } else if (reader->scope != &reader->outline->top && self_of(node).data) {
        enter(reader, node, reach, reader->scope, self_of(node));
    }
    bind_name(reader, node->name, binder);
}

static void unbind(const struct reader *reader, const struct syntax *target) {
    struct binder *first =
        target->kind == SYNTAX_NAME ? map_get(&reader->scope->names, target->name) : NULL;
    if (first)
        first->last->flags |= PLACE_DELETED;
    if (target->kind == SYNTAX_DELETE || target->kind == SYNTAX_TUPLE ||
        target->kind == SYNTAX_LIST)
        SYNTAX_EACH (part, target)
            unbind(reader, part);
}

static void read_statement(void *context, const struct syntax *statement, struct reach reach) {
    struct reader *reader = context;
    bind_targets(reader, statement, reach);
    if (reader->self.data) { /* A nested function sees its method's self. */
        if (statement->kind == SYNTAX_FUNCTION && !has_parameter(statement, reader->self))
            statements_enter(&reader->visitor, statement, reach);
        return;
    }
    if (reader->may_have_walrus || statement->kind == SYNTAX_HANDLER ||
        statement->kind == SYNTAX_CASE)
        bind_inner_names(reader, statement, statement, reach);
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS)
        bind_definition(reader, statement, reach);
    else if (statement->kind == SYNTAX_IMPORT || statement->kind == SYNTAX_IMPORT_FROM)
        bind_imports(reader, statement, reach);
    else if (statement->kind == SYNTAX_DELETE && reach.timing == IMPORT_EAGER &&
             !reach.is_conditional)
        unbind(reader, statement);
    else if (statement->kind == SYNTAX_TYPE_ALIAS)
        bind_name(reader, statement->name, assignment(statement, syntax_last(statement), reach));
}

static bool has_colon_equals(struct str text) {
    const char *end = text.data + text.len;
    for (const char *at = text.data; (at = memchr(at, '=', (size_t)(end - at))); at++)
        if (at > text.data && at[-1] == ':')
            return true;
    return false;
}

static void read_module(struct reader *reader) {
    reader->visitor.visit = read_statement;
    reader->visitor.context = reader;
    reader->scope = &reader->outline->top;
    reader->may_have_walrus = has_colon_equals(reader->tree->text);
    reader->owner = STR("");
    statements_visit(&reader->visitor, reader->tree->module, (struct reach){0});
}

struct outline outline_read(struct arena *arena, const struct syntax_tree *tree,
                            const char *python_version, const char *platform) {
    struct outline outline = {0};
    read_module(&(struct reader){{python_version, .platform = platform}, arena, tree, &outline});
    return outline;
}

static int compare_items(const void *first, const void *second) {
    const struct outline_item *a = first, *b = second;
    int order = COMPARE(a->statement->start, b->statement->start);
    return order ? order : strcmp(a->qualname, b->qualname);
}

struct outline_items outline_items(struct arena *arena, const struct syntax_tree *tree) {
    struct outline_items items = {0};
    read_module(
        &(struct reader){.arena = arena, tree, ARENA_NEW(arena, struct outline), .items = &items});
    size_t kept = 0;
    VEC_EACH (const struct outline_item, item, items)
        if (!item->is_on_self ||
            !map_get(&item->scope->names, str_from(name_last_part(item->qualname))))
            items.items[kept++] = *item;
    items.count = kept;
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

/* The first from `binder` on that mypy may read, and that is one of those statements. */
static const struct binder *first_of(const struct binder *binder, unsigned statements) {
    bool minds_skipped = !(statements & STATEMENT_EVEN_SKIPPED);
    while (binder &&
           ((minds_skipped && binder->reach.is_skipped) || !(binder->statement & statements)))
        binder = binder->next;
    return binder;
}

/* Whether mypy may have skipped `first`, and taken a later one. */
static bool has_alternative(const struct binder *first, unsigned statements) {
    for (const struct binder *later = first; later && first->reach.doubt;
         later = first_of(later->next, statements))
        if (later->reach.doubt != first->reach.doubt)
            return true;
    return false;
}

static unsigned flags_of(const struct binder *binder) {
    unsigned flags = 0;
    for (; binder; binder = binder->next)
        if (!binder->reach.is_skipped)
            flags = (flags & ~(unsigned)PLACE_DELETED) | binder->flags |
                    (flags & binder->flags & PLACE_ASSIGNED ? PLACE_REASSIGNED : 0);
    return flags;
}

static bool ever_runs(const struct binder *binder) {
    while (binder && binder->reach.timing == IMPORT_TYPING)
        binder = binder->next;
    return binder;
}

static bool is_only_deferred(const struct binder *binder) {
    while (binder && binder->reach.timing == IMPORT_DEFERRED)
        binder = binder->next;
    return !binder;
}

static bool continues(const struct syntax *earlier, const struct syntax *later) {
    if (outline_is_overload(earlier))
        return true;
    SYNTAX_EACH (decorator, outline_decorators(later))
        if (decorator->kind == SYNTAX_ATTRIBUTE && syntax_is_name(decorator->child[0], later->name))
            return true;
    return false;
}

static struct definitions definitions_from(struct arena *arena, const struct binder *first) {
    struct definitions definitions = {0};
    if (first->statement & (STATEMENT_CLASS | STATEMENT_DEF))
        VEC_PUSH(arena, definitions, first->node);
    for (const struct binder *last = first; last->statement == STATEMENT_DEF;) {
        const struct binder *next = first_of(last->next, STATEMENT_DEF);
        if (!next || next->reach.doubt != first->reach.doubt || !continues(last->node, next->node))
            break;
        VEC_PUSH(arena, definitions, next->node);
        last = next;
    }
    return definitions;
}

static const struct syntax *first_value(const struct binder *binder) {
    while (binder && !(binder->flags & PLACE_ASSIGNED))
        binder = first_of(binder->next, STATEMENT_ASSIGNMENT);
    return binder ? binder->value : NULL;
}

static struct outline_entry starred_entry(const struct outline *outline) {
    struct outline_entry entry = {true, .flags = PLACE_IMPORTED | PLACE_STARRED};
    entry.flags |= outline->has_running_star ? 0 : PLACE_FOR_TYPING;
    if (outline->stars.count == 1) {
        entry.line = outline->stars.items[0]->line;
        entry.end_line = outline->stars.items[0]->end_line;
    }
    return entry;
}

/* The class that holds an entry, and in `name` the last part of its qualname. NULL if unknown. */
static const struct outline_scope *scope_of(const struct outline *outline, const char **name,
                                            unsigned statements) {
    const struct outline_scope *scope = &outline->top;
    unsigned classes = STATEMENT_CLASS | (statements & STATEMENT_EVEN_SKIPPED);
    for (const char *dot; scope && (dot = strchr(*name, '.')); *name = dot + 1) {
        struct str part = {*name, (size_t)(dot - *name)};
        const struct binder *class = first_of(map_get(&scope->names, part), classes);
        scope = class && !has_alternative(class, classes) ? class->members : NULL;
    }
    return scope;
}

static struct outline_entry find_among(struct arena *arena, const struct outline *outline,
                                       const char *qualname, unsigned statements) {
    const struct outline_scope *scope = scope_of(outline, &qualname, statements);
    if (!scope)
        return (struct outline_entry){0};
    const struct binder *in_body = map_get(&scope->names, str_from(qualname));
    const struct binder *on_self = map_get(&scope->names_on_self, str_from(qualname));
    bool may_be_starred =
        statements & STATEMENT_IMPORT && scope == &outline->top && outline->stars.count;
    if (may_be_starred && !first_of(in_body, STATEMENT_IMPORT))
        return starred_entry(outline);
    const struct binder *first = first_of(in_body, statements);
    if (!first) /* mypy reads a class's body before its methods. */
        first = first_of(on_self, statements);
    if (!first)
        return (struct outline_entry){0};

    struct outline_entry entry = {true, .flags = flags_of(in_body) | flags_of(on_self)};
    entry.flags |= ever_runs(in_body) || ever_runs(on_self) ? 0 : PLACE_FOR_TYPING;
    entry.flags |= scope == &outline->top && is_only_deferred(in_body) ? PLACE_IN_SCRIPT : 0;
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

struct outline_entry outline_find(struct arena *arena, const struct outline *outline,
                                  const char *qualname, enum kind kind, unsigned flags) {
    if (flags & (BINDING_SYNTHETIC | BINDING_GENERATED))
        return (struct outline_entry){0};
    unsigned statements = statements_for(kind, flags);
    struct outline_entry entry = find_among(arena, outline, qualname, statements);
    return !entry.is_bound && flags & BINDING_UNCHECKED
               ? find_among(arena, outline, qualname, statements | STATEMENT_EVEN_SKIPPED)
               : entry;
}

bool outline_binds(const struct outline *outline, struct str name) {
    return map_get(&outline->top.names, name);
}
