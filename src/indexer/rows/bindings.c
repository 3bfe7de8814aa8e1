/* Walks a module's symbol tables, and decides what is public and what mypy made up. */
#include "indexer/rows/declaration.h"

#include "base/utf8.h"
#include "cache/model/limits.h"
#include "python/names.h"

struct walker {
    struct declarer declarer;
    struct buf fullname;
    struct data_rows *rows;
    bool has_all;
};

static bool is_listed(struct str name, const struct str *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (str_equal(name, list[i]))
            return true;
    return false;
}

/* Such as <subclass of ...>, x', C@12, C@base1, x-redefinition and __mypy-replace. Other keys that
 * are no identifiers belong to functional enums, and are real. */
static bool is_made_up_key(struct str key) {
    if (str_starts_with(key, STR("<")) || str_ends_with(key, STR("'")))
        return true;
    struct str place = str_after_last(key, '@');
    if (place.len && place.len < key.len)
        return (place.data[0] >= '0' && place.data[0] <= '9') ||
               str_starts_with(place, STR("base"));
    struct str ending = str_after_last(key, '-');
    return str_starts_with(key, STR("__mypy-")) ||
           (ending.len < key.len && str_starts_with(ending, STR("redefinition")));
}

static bool is_synthetic(const struct node *symbol, enum kind kind,
                         const struct binding_row *owner) {
    static const struct str implicit_attributes[] = {
        STR_INIT("__name__"),    STR_INIT("__doc__"),         STR_INIT("__path__"),
        STR_INIT("__file__"),    STR_INIT("__annotations__"), STR_INIT("__spec__"),
        STR_INIT("__package__"),
    };
    static const struct str self_variables[] = {STR_INIT("_NT"), STR_INIT("_DT"), STR_INIT("_AT")};
    static const struct str tuple_machinery[] = {STR_INIT("_source"), STR_INIT("_field_types"),
                                                 STR_INIT("__annotations__"), STR_INIT("__doc__"),
                                                 STR_INIT("__match_args__")};
    if (is_made_up_key(symbol->name))
        return true;
    if (!owner)
        return is_listed(symbol->name, implicit_attributes, COUNT_OF(implicit_attributes));
    if (kind == KIND_TYPEVAR)
        return is_listed(symbol->name, self_variables, COUNT_OF(self_variables));
    if (kind == KIND_ATTRIBUTE && owner->flags & BINDING_NAMED_TUPLE)
        return is_listed(symbol->name, tuple_machinery, COUNT_OF(tuple_machinery));
    bool is_machinery =
        kind == KIND_CLASS || (kind == KIND_ATTRIBUTE && name_is_special(symbol->name));
    return is_machinery && symbol->head.flags & IS_PLUGIN_GENERATED;
}

static unsigned symbol_flags(const struct walker *walker, const struct node *symbol, enum kind kind,
                             const struct binding_row *owner) {
    unsigned source = symbol->head.flags;
    unsigned flags = (source & IS_NOT_EXPORTED ? 0 : BINDING_EXPORTED) |
                     (source & IS_HIDDEN ? BINDING_HIDDEN : 0) |
                     (source & IS_SET_ON_SELF ? BINDING_SET_ON_SELF : 0) |
                     (source & IS_PLUGIN_GENERATED ? BINDING_GENERATED : 0);
    if ((owner && owner->flags & BINDING_SYNTHETIC) || is_synthetic(symbol, kind, owner))
        return flags | BINDING_SYNTHETIC;
    bool is_offered = !(source & (IS_NOT_EXPORTED | IS_HIDDEN));
    bool is_listed_in_all = walker->has_all && !owner;
    bool is_public = is_offered && (is_listed_in_all || !name_is_private(symbol->name));
    return flags | (is_public ? BINDING_PUBLIC : 0);
}

/* Enough for add_table(), whose rows must not move. */
static size_t count_symbols(struct node_list symbols) {
    size_t count = symbols.count;
    for (size_t i = 0; i < symbols.count; i++) {
        const struct node *node = symbols.items[i]->inner;
        if (node && node->head.class == NODE_CLASS)
            count += count_symbols(node->children);
    }
    return count;
}

static bool add_table(struct walker *walker, struct node_list symbols, struct str prefix,
                      const struct binding_row *owner) {
    struct arena *arena = walker->declarer.arena;
    size_t name_at = utf8_count(prefix) + 2;
    for (size_t i = 0; i < symbols.count; i++) {
        const struct node *symbol = symbols.items[i];
        bool is_definition = symbol->type || (symbol->inner && !symbol->target.data);
        if (symbol->head.class != NODE_SYMBOL || (!is_definition && !symbol->target.data))
            continue;
        struct binding_row *binding = &walker->rows->bindings.items[walker->rows->bindings.count++];

        buf_clear(&walker->fullname);
        buf_add(&walker->fullname, prefix);
        buf_add_char(&walker->fullname, '.');
        buf_add(&walker->fullname, symbol->name);
        binding->fullname = utf8_storable(arena, buf_str(&walker->fullname));
        binding->name_at = name_at;
        if (is_definition)
            declare(&walker->declarer, symbol, owner, binding);
        else
            binding->target = term_make(arena, symbol->target);
        walker->rows->cross_ref_count += !is_definition;
        if (is_definition && !owner)
            binding->link_digest = term_digest(binding->fullname);
        binding->flags |= symbol_flags(walker, symbol, binding->kind, owner);

        if (arena->size > LIMIT_ARENA_BYTES)
            return false;
        if (binding->kind == KIND_CLASS && symbol->inner &&
            !add_table(walker, symbol->inner->children, binding->fullname, binding))
            return false;
    }
    return true;
}

bool rows_from_data(const struct node *file, struct str module, bool omits_values,
                    struct arena *arena, struct data_rows *rows, struct error *error) {
    *rows = (struct data_rows){utf8_storable(arena, file->target), file->head.flags & IS_STUB,
                               utf8_count(module) + 2};
    rows->bindings.capacity = count_symbols(file->children);
    rows->bindings.items = ARENA_ARRAY(arena, struct binding_row, rows->bindings.capacity);
    struct walker walker = {{arena, {.omits_values = omits_values}}, .rows = rows};
    for (size_t i = 0; i < file->children.count; i++)
        walker.has_all |= str_equal(file->children.items[i]->name, STR("__all__"));
    bool fits = add_table(&walker, file->children, module, NULL);
    declarer_release(&walker.declarer);
    buf_release(&walker.fullname);
    return fits || error_set(error, LIMIT_ARENA_MESSAGE, LIMIT_ARENA_BYTES >> 20);
}
