#include "semantic/symbols/resolve.h"

#include "python/names.h"
#include "semantic/symbols/declaration.h"
#include "semantic/symbols/memo.h"
#include "sql.h"

enum {
    /* Only links that go round, in a cache from several runs, come near these. */
    MOST_STEPS = 20000,
    MOST_NESTING = 100,
};

struct resolver {
    struct index *index;
    struct resolution *result; /* NULL where only the end of the way matters */
    int steps, nesting;
};

static void add_hop(struct resolver *resolver, const char *name, const char *via) {
    if (resolver->result)
        VEC_PUSH(&resolver->index->arena, resolver->result->hops, (struct hop){name, via});
}

static size_t hop_count(const struct resolver *resolver) {
    return resolver->result ? resolver->result->hops.count : 0;
}

static void take_hops_back(struct resolver *resolver, size_t count) {
    if (resolver->result)
        resolver->result->hops.count = count;
}

/* The name up to where dots stop counting: those in <subclass of "a.B"> do not. */
static struct str dotted_part(struct str name) {
    const char *bracket = memchr(name.data, '<', name.len);
    return bracket ? str_slice(name, 0, (size_t)(bracket - name.data)) : name;
}

static const struct symbol *follow(struct resolver *resolver, const struct symbol *symbol,
                                   bool follows_aliases);

/* Looks a stored name up as mypy does: only in the longest prefix that is a module. */
static const struct symbol *load(struct resolver *resolver, struct str name, bool may_be_module) {
    struct index *index = resolver->index;
    struct module *module = may_be_module ? index_module(index, name) : NULL;
    if (module)
        return module->symbol;
    module = index_module_above(index, dotted_part(name));
    if (!module)
        return NULL;
    size_t module_len = strlen(module->name);
    struct str parent = name_parent(dotted_part(name));
    const struct symbol *symbol =
        index_symbol(index, module, str_slice(name, module_len + 1, name.len));
    if (symbol || parent.len == module_len || resolver->nesting == MOST_NESTING)
        return symbol;

    /* The class around it may have moved since, and left a link behind. */
    size_t hops_before = hop_count(resolver);
    resolver->nesting++;
    const struct symbol *owner = follow(resolver, load(resolver, parent, false), false);
    resolver->nesting--;
    take_hops_back(resolver, hops_before);
    return owner ? symbol_entry(index, owner, str_slice(name, parent.len + 1, name.len)) : NULL;
}

static const struct symbol *follow(struct resolver *resolver, const struct symbol *symbol,
                                   bool follows_aliases) {
    struct map seen = {0};
    for (int count = 0; symbol && symbol->target_id; count++) {
        bool is_link = symbol->kind == KIND_CROSS_REF;
        if (!is_link && !follows_aliases)
            break;
        /* Most chains end after a step or two, and need no memory. */
        bool is_repeat = count > (resolver->result ? 0 : 2) &&
                         !map_add(&seen, &resolver->index->arena, symbol_key(symbol));
        if (is_repeat || ++resolver->steps > MOST_STEPS) {
            if (resolver->result)
                resolver->result->is_loop = true;
            return NULL;
        }
        const char *target = symbol_target(resolver->index, symbol);
        add_hop(resolver, target, is_link ? "cross_ref" : "alias");
        symbol = load(resolver, str_from(target), is_link);
    }
    return symbol;
}

/* Follows links, and then aliases if they turn out to be only other names for a class. */
static const struct symbol *follow_to_definition(struct resolver *resolver,
                                                 const struct symbol *symbol) {
    const struct symbol *linked = follow(resolver, symbol, false);
    size_t hops_before = hop_count(resolver);
    const struct symbol *renamed = follow(resolver, linked, true);
    if (!renamed || renamed->kind == KIND_CLASS)
        return renamed;
    take_hops_back(resolver, hops_before);
    return linked;
}

const struct symbol *resolve_links(struct index *index, const struct symbol *symbol) {
    return follow(&(struct resolver){index, NULL}, symbol, false);
}

const struct symbol *resolve_links_and_aliases(struct index *index, const struct symbol *symbol) {
    return follow_to_definition(&(struct resolver){index, NULL}, symbol);
}

const struct symbol *resolve_link_target(struct index *index, const char *target) {
    struct resolver resolver = {index, NULL};
    return follow(&resolver, load(&resolver, str_from(target), true), false);
}

const struct symbol *resolve_type_str(struct index *index, struct str fullname) {
    const struct symbol *symbol = map_get(&index->by_name.classes, fullname);
    if (symbol || !fullname.data)
        return symbol == memo_absent(index) ? NULL : symbol;
    struct resolver resolver = {index, NULL};
    symbol = follow(&resolver, load(&resolver, fullname, false), false);
    symbol = symbol && symbol->kind != KIND_MODULE ? symbol : NULL;
    memo_keep(index, &index->by_name.classes, fullname, symbol);
    return symbol;
}

/* `absent` gets the first ancestor that the index lacks, which might have had the member. */
static const struct symbol *find_inherited(struct index *index, const struct symbol *class,
                                           struct str name, const char **absent) {
    struct cstr_vec ancestors = symbol_ancestors(index, class);
    for (size_t i = 1; i < ancestors.count; i++) {
        const struct symbol *ancestor = resolve_type_name(index, ancestors.items[i]);
        if (!ancestor) {
            *absent = ancestors.items[i];
            return NULL;
        }
        const struct symbol *member = symbol_entry(index, ancestor, name);
        if (member)
            return member;
    }
    return NULL;
}

const struct symbol *resolve_member(struct index *index, const struct symbol *class,
                                    const char *name) {
    const struct symbol *own = symbol_entry(index, class, str_from(name));
    const char *absent;
    return own ? own : find_inherited(index, class, str_from(name), &absent);
}

static struct str first_part(const char *name) {
    size_t bracketed = name[0] == '<' ? strcspn(name, ">") : 0;
    return (struct str){name, bracketed + strcspn(name + bracketed, ".")};
}

/* What follows a leading part and its dot, and NULL if nothing does. */
static const char *after(struct str part) {
    return part.data[part.len] ? part.data + part.len + 1 : NULL;
}

static void miss(struct resolver *resolver, const struct symbol *reached, const char *rest) {
    resolver->result->status = RESOLVE_NOT_FOUND;
    resolver->result->reached = reached;
    resolver->result->rest = rest;
}

/* mypy copies what a `*` brings into a module's table. One that it has not checked has only the
 * import. */
static const struct symbol *entry_of_module(struct index *index, const struct symbol *module,
                                            struct str name) {
    const struct symbol *entry = symbol_entry(index, module, name);
    if (entry || module->module->is_checked || str_starts_with(name, STR("_")))
        return entry;
    struct modules queue = {0};
    struct map seen = {0};
    VEC_PUSH(&index->arena, queue, module->module);
    for (size_t i = 0; i < queue.count && !entry; i++) {
        struct cstr_vec starred =
            index_texts(index, sql_modules_starred_by, VALUES(value_int(queue.items[i]->id)));
        VEC_EACH (const char *, source_name, starred) {
            struct module *source = index_module(index, str_from(*source_name));
            if (entry || !source || !map_add(&seen, &index->arena, str_from(source->name)))
                continue;
            entry = index_symbol(index, source, name);
            entry = entry && !(entry->flags & BINDING_HIDDEN) ? entry : NULL;
            VEC_PUSH(&index->arena, queue, source);
        }
    }
    return entry;
}

static void walk(struct resolver *resolver, const struct symbol *symbol, const char *rest);

/* Walks on from the first module that `rest` leads to under `package`, which may be NULL. A cache
 * can hold a module without the packages above it. Returns false if there is none. */
static bool walk_submodule(struct resolver *resolver, const char *package, const char *rest) {
    struct index *index = resolver->index;
    const char *name = package ? arena_format(&index->arena, "%s.%s", package, rest) : rest;
    for (const char *part = name + (strlen(name) - strlen(rest)); part;) {
        struct str last = first_part(part);
        struct str prefix = {name, (size_t)(part - name) + last.len};
        const struct module *module = index_module(index, prefix);
        part = after(last);
        if (module) {
            walk(resolver, module->symbol, part);
            return true;
        }
        if (!index_has_submodules(index, prefix))
            break;
    }
    return false;
}

static void walk_module(struct resolver *resolver, const struct symbol *module, const char *rest) {
    struct resolution *result = resolver->result;
    struct str part = first_part(rest);
    const struct symbol *attribute = entry_of_module(resolver->index, module, part);
    if (!attribute) {
        if (!walk_submodule(resolver, module->fullname, rest))
            miss(resolver, module, rest);
        return;
    }
    struct resolution start = *result;
    walk(resolver, attribute, after(part));
    if (result->status == RESOLVE_RESOLVED && after(part))
        return;

    /* The attribute may hide a submodule. */
    struct resolution by_attribute = *result;
    *result = start;
    result->hops = (struct hops){0}; /* copied, so that the two ways share none */
    VEC_EACH (const struct hop, hop, start.hops)
        add_hop(resolver, hop->name, hop->via);
    bool has_submodule = walk_submodule(resolver, module->fullname, rest);
    if (by_attribute.status == RESOLVE_RESOLVED) {
        if (has_submodule && !symbol_equal(result->definition, by_attribute.definition))
            by_attribute.also = result->definition;
        *result = by_attribute;
    } else if (!has_submodule || by_attribute.status > result->status) {
        *result = by_attribute;
    }
}

static void walk_class(struct resolver *resolver, const struct symbol *class, const char *rest) {
    struct str part = first_part(rest);
    const struct symbol *member = symbol_entry(resolver->index, class, part);
    const char *absent = NULL;
    if (!member && (member = find_inherited(resolver->index, class, part, &absent)))
        add_hop(resolver, member->fullname, "inherited");
    if (absent)
        add_hop(resolver, absent, "inherited");
    if (member || absent)
        walk(resolver, member, after(part));
    else
        miss(resolver, class, rest);
}

/* The attributes of an alias such as dict[str, float] are those of its class. */
static void walk_alias(struct resolver *resolver, const struct symbol *alias, const char *rest) {
    struct index *index = resolver->index;
    const struct type *type = index_type(index, symbol_declaration(index, alias)->type.text);
    struct str name = type->kind == TYPE_TUPLE   ? STR("builtins.tuple")
                      : type->kind == TYPE_CLASS ? STR("builtins.type")
                      : type->kind == TYPE_NAMED ? type->name
                                                 : (struct str){0};
    const struct symbol *class = resolve_links_and_aliases(index, resolve_type_str(index, name));
    if (class && class->kind == KIND_CLASS) {
        add_hop(resolver, class->fullname, "alias");
        walk_class(resolver, class, rest);
    } else {
        miss(resolver, alias, rest);
    }
}

/* Resolves `rest` from `symbol` on. A NULL symbol means that the last hop led out of the index. */
static void walk(struct resolver *resolver, const struct symbol *symbol, const char *rest) {
    symbol = follow_to_definition(resolver, symbol);
    if (!symbol) {
        resolver->result->status = RESOLVE_DANGLING;
    } else if (!rest) {
        resolver->result->status = RESOLVE_RESOLVED;
        resolver->result->definition = symbol;
    } else if (symbol->kind == KIND_MODULE && ++resolver->steps <= MOST_STEPS) {
        walk_module(resolver, symbol, rest);
    } else if (symbol->kind == KIND_CLASS) {
        walk_class(resolver, symbol, rest);
    } else if (symbol->kind == KIND_ALIAS) {
        walk_alias(resolver, symbol, rest);
    } else {
        miss(resolver, symbol, rest);
    }
}

struct resolution resolve(struct index *index, const char *name) {
    struct resolution result = {name, .rest = name};
    struct resolver resolver = {index, &result};
    if (name_part_count(name) > MOST_NESTING || walk_submodule(&resolver, NULL, name))
        return result;
    const struct module *builtins = index_module(index, STR("builtins"));
    if (builtins && index_symbol(index, builtins, first_part(name)))
        walk_module(&resolver, builtins->symbol, name);
    return result;
}
