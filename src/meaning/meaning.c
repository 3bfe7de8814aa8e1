#include "meaning/meaning.h"

#include "base/hash.h"
#include "lookup/resolve.h"
#include "model/names.h"

enum {
    /* Past these an alias stays a name, so that no nest of aliases can explode. */
    MOST_ALIAS_DEPTH = 40,
    MOST_EXPANSIONS = 2000,
    MOST_BASE_DEPTH = 100,
};

struct bound_variable {
    const char *name;
    const struct tree *meaning;
};

/* One type's expansion. */
struct expansion {
    struct interpreter *interpreter;
    struct arena *arena;
    const struct symbol *aliases[MOST_ALIAS_DEPTH]; /* those being expanded */
    size_t depth, count;
};

/* What a name in a type stands for. */
struct known_name {
    const struct symbol *symbol;
    const char *fullname;
    const struct tree *target; /* of an alias */
};

static const struct tree *sealed(struct tree *tree) {
    tree->digest = hash_str(tree->form, str_from(tree->text));
    VEC_EACH (const struct tree *, item, tree->items)
        tree->digest = hash_number(tree->digest, (*item)->digest);
    return tree;
}

static void bind_variable(struct arena *arena, struct scope *scope, const char *name,
                          const struct tree *meaning) {
    VEC_PUSH(arena, scope->variables, (struct bound_variable){name, meaning});
    scope->digest = hash_number(hash_str(scope->digest, str_from(name)), meaning->digest);
}

/* `owner` tells a class's variables from a function's. */
static void bind_by_position(struct arena *arena, struct scope *scope, const char *type_parameters,
                             char owner) {
    struct tree_parameters parameters = tree_parse_parameters(arena, type_parameters);
    for (size_t i = 0; i < parameters.count; i++)
        bind_variable(
            arena, scope, parameters.items[i].name,
            sealed(tree_new(arena, FORM_VARIABLE, arena_format(arena, "%c%zu", owner, i))));
}

/* The scope of a generic class or alias that has been given arguments. */
static struct scope scope_of_arguments(struct arena *arena, const char *type_parameters,
                                       const struct tree *applied) {
    struct scope scope = {0};
    struct tree_parameters parameters = tree_parse_parameters(arena, type_parameters);
    for (size_t i = 0; i < parameters.count; i++)
        bind_variable(arena, &scope, parameters.items[i].name,
                      i < applied->items.count ? applied->items.items[i]
                                               : sealed(tree_new(arena, FORM_NAME, "Any")));
    return scope;
}

static const struct tree *find_variable(struct scope scope, struct str name) {
    for (size_t i = scope.variables.count; i-- > 0;)
        if (str_equal(str_from(scope.variables.items[i].name), name))
            return scope.variables.items[i].meaning;
    return NULL;
}

static const struct known_name *look_up(struct interpreter *interpreter, const struct tree *name) {
    struct index *index = interpreter->index;
    struct known_name *known = map_get(&interpreter->names, str_from(name->text));
    if (known)
        return known;
    known = ARENA_NEW(&index->arena, struct known_name);
    map_put(&interpreter->names, &index->arena, str_from(name->text), known);
    known->symbol = resolve_type_name(index, tree_fullname(&index->arena, name));
    /* None, Any and Callable are words here, though builtins has entries of those names. */
    if (known->symbol && !strchr(name->text, '.') &&
        (known->symbol->kind == KIND_VARIABLE ||
         !cstr_equal(known->symbol->module->name, "builtins")))
        known->symbol = NULL;
    known->fullname = known->symbol ? known->symbol->fullname : name->text;
    if (known->symbol && known->symbol->kind == KIND_ALIAS)
        known->target =
            tree_parse(&index->arena, symbol_declaration(index, known->symbol)->type.text);
    else if (known->symbol && interpreter->rename)
        known->fullname = interpreter->rename(interpreter->context, known->fullname);
    return known;
}

static const struct tree *expand(struct expansion *expansion, const struct tree *tree,
                                 struct scope scope);

static struct tree *expand_items(struct expansion *expansion, const struct tree *tree,
                                 struct scope scope) {
    struct tree *result = tree_new(expansion->arena, tree->form, tree->text);
    VEC_EACH (const struct tree *, item, tree->items)
        VEC_PUSH(expansion->arena, result->items, expand(expansion, *item, scope));
    return result;
}

static const struct tree *expand_alias(struct expansion *expansion, const struct known_name *alias,
                                       struct tree *applied) {
    for (size_t up = 1; up <= expansion->depth; up++) {
        if (symbol_equal(expansion->aliases[expansion->depth - up], alias->symbol)) {
            applied->form = FORM_VARIABLE; /* A recursive alias goes by how far up it began. */
            applied->text = arena_format(expansion->arena, "^%zu", up);
            return sealed(applied);
        }
    }
    if (expansion->depth == MOST_ALIAS_DEPTH || ++expansion->count > MOST_EXPANSIONS)
        return sealed(applied);
    const char *parameters =
        symbol_declaration(expansion->interpreter->index, alias->symbol)->type_parameters;
    expansion->aliases[expansion->depth++] = alias->symbol;
    const struct tree *result =
        expand(expansion, alias->target, scope_of_arguments(expansion->arena, parameters, applied));
    expansion->depth--;
    return result;
}

static bool has_only_any(const struct tree *applied) {
    VEC_EACH (const struct tree *, item, applied->items)
        if (!cstr_equal((*item)->text, "Any"))
            return false;
    return true;
}

static const struct tree *expand_name(struct expansion *expansion, const struct tree *tree,
                                      struct scope scope) {
    const struct tree *variable = find_variable(scope, str_from(tree->text));
    if (variable)
        return variable;
    struct tree *result = expand_items(expansion, tree, scope);
    variable = find_variable(scope, name_parent(str_from(tree->text)));
    if (variable) { /* P.args or P.kwargs */
        *result = (struct tree){FORM_GROUP, name_last_part(tree->text)};
        VEC_PUSH(expansion->arena, result->items, variable);
        return sealed(result);
    }
    const struct known_name *known = look_up(expansion->interpreter, tree);
    result->text = known->fullname;
    if (has_only_any(result) && !cstr_equal(result->text, "builtins.tuple"))
        result->items.count = 0; /* the same as the bare name, which is all that older stubs had */
    return known->target ? expand_alias(expansion, known, result) : sealed(result);
}

/* A literal gets its class as an item, and an enum's keeps only the member's name. */
static const struct tree *expand_literal(struct expansion *expansion, const struct tree *tree) {
    const char *text = tree->text;
    struct tree *literal = tree_new(expansion->arena, FORM_LITERAL, text);
    const char *class = "int";
    if (cstr_ends_with(text, "'") || cstr_ends_with(text, "\"")) {
        class = text[0] == 'b' ? "bytes" : "str";
    } else if (cstr_equal(text, "True") || cstr_equal(text, "False")) {
        class = "bool";
    } else if (strchr(text, '.')) {
        class = arena_cstr(expansion->arena, name_parent(str_from(text)));
        literal->text = name_last_part(text);
    }
    VEC_PUSH(
        expansion->arena, literal->items,
        expand_name(expansion, tree_new(expansion->arena, FORM_NAME, class), (struct scope){0}));
    return sealed(literal);
}

static int compare_digests(const void *a, const void *b) {
    uint64_t first = (*(const struct tree *const *)a)->digest;
    uint64_t second = (*(const struct tree *const *)b)->digest;
    return COMPARE(first, second);
}

static const struct tree *expand_union(struct expansion *expansion, const struct tree *tree,
                                       struct scope scope) {
    struct tree *set = tree_new(expansion->arena, FORM_UNION, tree->text);
    VEC_EACH (const struct tree *, item, tree->items) {
        const struct tree *member = expand(expansion, *item, scope);
        if (member->form != FORM_UNION)
            VEC_PUSH(expansion->arena, set->items, member);
        for (size_t i = 0; member->form == FORM_UNION && i < member->items.count; i++)
            VEC_PUSH(expansion->arena, set->items, member->items.items[i]);
    }
    VEC_SORT(set->items, compare_digests);
    size_t kept = 0;
    for (size_t i = 0; i < set->items.count; i++)
        if (!kept || set->items.items[kept - 1]->digest != set->items.items[i]->digest)
            set->items.items[kept++] = set->items.items[i];
    set->items.count = kept;
    return kept == 1 ? set->items.items[0] : sealed(set);
}

static const struct tree *expand(struct expansion *expansion, const struct tree *tree,
                                 struct scope scope) {
    switch (tree->form) {
    case FORM_NAME:
        return expand_name(expansion, tree, scope);
    case FORM_UNION:
        return expand_union(expansion, tree, scope);
    case FORM_LITERAL:
        return expand_literal(expansion, tree);
    default:
        return sealed(expand_items(expansion, tree, scope));
    }
}

const struct tree *meaning_of(struct interpreter *interpreter, const char *text,
                              struct scope scope) {
    struct arena *arena = &interpreter->index->arena;
    int64_t key = (int64_t)hash_str(scope.digest, str_from(text));
    const struct tree *meaning = map_get(&interpreter->meanings, id_key(&key));
    if (meaning)
        return meaning;
    meaning = expand(&(struct expansion){interpreter, arena}, tree_parse(arena, text), scope);
    map_put(&interpreter->meanings, arena,
            (struct str){arena_cstr(arena, id_key(&key)), sizeof key}, (void *)meaning);
    return meaning;
}

uint64_t meaning_of_bounds(struct interpreter *interpreter, const char *type_parameters,
                           struct scope scope) {
    struct arena *arena = &interpreter->index->arena;
    struct tree_parameters parameters = tree_parse_parameters(arena, type_parameters);
    uint64_t digest = 0;
    VEC_EACH (const struct tree_parameter, parameter, parameters)
        if (parameter->bound)
            digest = hash_number(
                hash_number(digest, (uint64_t)(parameter - parameters.items)),
                expand(&(struct expansion){interpreter, arena}, parameter->bound, scope)->digest);
    return digest;
}

struct scope scope_extend(struct interpreter *interpreter, struct scope outer,
                          const char *type_parameters) {
    if (!type_parameters)
        return outer;
    struct arena *arena = &interpreter->index->arena;
    struct scope scope = {0};
    VEC_EACH (const struct bound_variable, variable, outer.variables)
        bind_variable(arena, &scope, variable->name, variable->meaning);
    bind_by_position(arena, &scope, type_parameters, 'f');
    return scope;
}

/* The direct base of `class` through which it inherits from `ancestor`. */
static const struct base *base_towards(struct index *index, const struct symbol *class,
                                       const struct symbol *ancestor,
                                       const struct symbol **symbol) {
    VEC_EACH (const struct base, base, symbol_declaration(index, class)->bases) {
        *symbol = resolve_type_name(index, base->fullname);
        if (*symbol && symbol_inherits(index, *symbol, ancestor->fullname))
            return base;
    }
    return NULL;
}

const struct tree *meaning_as_ancestor(struct interpreter *interpreter, const struct tree *instance,
                                       const struct symbol *class, const struct symbol *ancestor) {
    struct index *index = interpreter->index;
    for (int depth = 0; !symbol_equal(class, ancestor) && depth < MOST_BASE_DEPTH; depth++) {
        struct scope scope = scope_of_arguments(
            &index->arena, symbol_declaration(index, class)->type_parameters, instance);
        const struct base *base = base_towards(index, class, ancestor, &class);
        if (!base)
            break;
        instance = meaning_of(interpreter, base->type.text, scope);
    }
    return instance;
}

struct scope scope_of_class(struct interpreter *interpreter, const struct symbol *viewer,
                            const struct symbol *definer) {
    struct index *index = interpreter->index;
    struct arena *arena = &index->arena;
    struct scope own = {0};
    const char *parameters = definer ? symbol_declaration(index, definer)->type_parameters : NULL;
    if (!parameters)
        return own;
    bind_by_position(arena, &own, symbol_declaration(index, viewer)->type_parameters, 'c');
    struct tree *instance = tree_new(arena, FORM_NAME, viewer->fullname);
    VEC_EACH (const struct bound_variable, variable, own.variables)
        VEC_PUSH(arena, instance->items, variable->meaning);
    return scope_of_arguments(arena, parameters,
                              meaning_as_ancestor(interpreter, instance, viewer, definer));
}
