#include "python/binder/binder.h"

/* Reads one scope. */
struct reader {
    struct statement_visitor visitor;
    struct arena *arena;
    struct bound_scope *scope;
    enum syntax_kind kind;          /* of the scope's node */
    VEC(struct bound_site) methods; /* that assign to attributes */
    const struct syntax *method;    /* while only assignments on its `self` are looked for */
    struct str self;
};

static void bind(struct reader *reader, struct str name, struct bound_site site) {
    struct bound_scope *scope = reader->scope;
    uint64_t digest = hash_key(name);
    if (!name.len || map_get_hashed(&scope->globals, digest) ||
        map_get_hashed(&scope->nonlocals, digest))
        return;
    struct bound_name *bound = map_get_hashed(&scope->by_name, digest);
    if (!bound) {
        struct first {
            struct bound_name name;
            struct bound_site site; /* Most have no second. */
        } *first = ARENA_NEW(reader->arena, struct first);
        bound = &first->name;
        *bound = (struct bound_name){name, scope->names.count, {&first->site, 0, 1}};
        map_put_hashed(&scope->by_name, reader->arena, digest, bound);
        VEC_PUSH(reader->arena, scope->names, bound);
    }
    VEC_PUSH(reader->arena, bound->sites, site);
}

static void bind_named(struct reader *reader, const struct syntax *named, struct bound_site site) {
    site.name = named;
    bind(reader, named->name, site);
}

/* Binds the plain names, or in a method the self.x, in a target such as `a, (self.b, *c), d[e]`. */
static void bind_target(struct reader *reader, const struct syntax *target,
                        struct bound_site site) {
    if (target->kind == SYNTAX_TUPLE || target->kind == SYNTAX_LIST ||
        target->kind == SYNTAX_STARRED) {
        site.value = NULL;
        SYNTAX_EACH (part, target)
            bind_target(reader, part, site);
    } else if (reader->method ? target->kind == SYNTAX_ATTRIBUTE &&
                                    syntax_is_name(target->child[0], reader->self)
                              : target->kind == SYNTAX_NAME) {
        bind_named(reader, target, site);
    }
}

static void bind_targets(struct reader *reader, struct bound_site site) {
    const struct syntax *statement = site.statement;
    bool has_value = statement->kind == SYNTAX_ASSIGN || statement->kind == SYNTAX_ANNOTATED;
    bool needs_value = statement->kind == SYNTAX_AUGMENTED || statement->kind == SYNTAX_DELETE;
    site.value = has_value ? syntax_last(statement) : NULL;
    if (needs_value && reader->method)
        return;
    SYNTAX_EACH (part, statement) {
        const struct syntax *target = part->kind == SYNTAX_WITH_ITEM ? part->child[1] : part;
        if (target && target->kind >= SYNTAX_NAME &&
            target->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED))
            bind_target(reader, target, site);
    }
}

/* Binds the walruses, captures and `except ... as` names in a statement's own parts. */
static void bind_inner_names(struct reader *reader, const struct syntax *node,
                             struct bound_site site) {
    if (node->kind == SYNTAX_BRANCH)
        site.statement = node;
    if (node->kind == SYNTAX_WALRUS)
        bind_named(reader, node->child[0],
                   (struct bound_site){NULL, site.statement, node->child[1], NULL, site.reach});
    else if (node->kind == SYNTAX_PATTERN_AS || node->kind == SYNTAX_PATTERN_STAR ||
             node->kind == SYNTAX_HANDLER)
        bind_named(reader, node, site);
    SYNTAX_EACH (part, node)
        if (part->kind != SYNTAX_BLOCK && part->kind != SYNTAX_LAMBDA &&
            part->kind != SYNTAX_HANDLER && part->kind != SYNTAX_CASE)
            bind_inner_names(reader, part, site);
}

static void bind_imports(struct reader *reader, struct bound_site site) {
    bool is_from = site.statement->kind == SYNTAX_IMPORT_FROM;
    if (is_from && site.statement->count == 1)
        VEC_PUSH(reader->arena, reader->scope->stars, site);
    SYNTAX_EACH_FROM (alias, site.statement, is_from) {
        site.name = alias;
        bind(reader, alias_bound_word(alias)->name, site);
    }
}

static void declare_outer(struct reader *reader, const struct syntax *statement) {
    struct bound_scope *scope = reader->scope;
    SYNTAX_EACH (word, statement)
        if (reader->kind != SYNTAX_BLOCK)
            map_add(statement->kind == SYNTAX_GLOBAL ? &scope->globals : &scope->nonlocals,
                    reader->arena, word->name);
}

/* Most statements bind nothing, and need no site. */
static bool may_bind(const struct syntax *statement) {
    return statement->content & SYNTAX_HOLDS_WALRUS ||
           (statement->kind != SYNTAX_EXPRESSION && statement->kind != SYNTAX_ASSERT &&
            statement->kind != SYNTAX_RETURN && statement->kind != SYNTAX_IF);
}

static void read_statement(void *context, const struct syntax *statement, struct reach reach) {
    struct reader *reader = context;
    if (!may_bind(statement))
        return;
    struct bound_site site = {.statement = statement, .method = reader->method, .reach = reach};
    bind_targets(reader, site);
    if (reader->method) { /* A nested function sees its method's self. */
        if (statement->kind == SYNTAX_FUNCTION && !syntax_has_parameter(statement, reader->self))
            statements_enter(&reader->visitor, statement, reach);
        return;
    }
    if (statement->content & SYNTAX_HOLDS_WALRUS || statement->kind == SYNTAX_HANDLER ||
        statement->kind == SYNTAX_CASE)
        bind_inner_names(reader, statement, site);
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS ||
        statement->kind == SYNTAX_TYPE_ALIAS)
        bind_named(reader, statement, site);
    else if (statement->kind == SYNTAX_IMPORT || statement->kind == SYNTAX_IMPORT_FROM)
        bind_imports(reader, site);
    else if (statement->kind == SYNTAX_GLOBAL || statement->kind == SYNTAX_NONLOCAL)
        declare_outer(reader, statement);
    if (reader->kind == SYNTAX_CLASS && statement->kind == SYNTAX_FUNCTION &&
        statement->flags & SYNTAX_SETS_ATTRIBUTE)
        VEC_PUSH(reader->arena, reader->methods, site);
}

static void bind_on_self(struct reader *reader, struct bound_site site) {
    const struct syntax *method = site.statement, *parameters = method->child[FUNCTION_PARAMETERS];
    if (!parameters->count || syntax_has_decorator(method, STR("staticmethod")) ||
        syntax_parameter_kind(parameters->child[0]) > PARAMETER_POSITIONAL)
        return;
    reader->method = method;
    reader->self = parameters->child[0]->name;
    statements_enter(&reader->visitor, method, site.reach);
}

static void bind_parameters(struct reader *reader, const struct syntax *parameters) {
    SYNTAX_EACH (parameter, parameters)
        bind_named(reader, parameter, (struct bound_site){0});
}

static void read_scope(struct reader *reader, const struct syntax *node) {
    switch (node->kind) {
    case SYNTAX_FUNCTION:
        bind_parameters(reader, node->child[FUNCTION_PARAMETERS]);
        /* fall through */
    case SYNTAX_CLASS:
    case SYNTAX_BLOCK:
        statements_visit(&reader->visitor, node->kind == SYNTAX_BLOCK ? node : syntax_last(node),
                         (struct reach){0});
        VEC_EACH (const struct bound_site, method, reader->methods)
            bind_on_self(reader, *method);
        break;
    case SYNTAX_ITEMS:
        bind_parameters(reader, node);
        break;
    case SYNTAX_LAMBDA:
        bind_parameters(reader, node->child[0]);
        if (node->content & SYNTAX_HOLDS_WALRUS && node->child[1]->kind != SYNTAX_LAMBDA)
            bind_inner_names(reader, node->child[1], (struct bound_site){0});
        break;
    default:
        SYNTAX_EACH_FROM (clause, node, 1)
            bind_target(reader, clause->child[0], (struct bound_site){0});
    }
}

const struct bound_scope *binder_expression(const struct binder *binder, struct arena *arena,
                                            const struct syntax *node) {
    struct reader reader = {{binder->python_version, read_statement, &reader, binder->platform},
                            arena,
                            ARENA_NEW(arena, struct bound_scope),
                            node->kind};
    read_scope(&reader, node);
    return reader.scope;
}

const struct bound_scope *binder_scope(struct binder *binder, const struct syntax *node) {
    const struct bound_scope *scope = map_get(&binder->scopes, pointer_key(&node));
    if (!scope) {
        scope = binder_expression(binder, binder->arena, node);
        map_put(&binder->scopes, binder->arena, pointer_key(&node), (void *)scope);
    }
    return scope;
}
