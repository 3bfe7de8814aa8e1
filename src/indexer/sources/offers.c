#include "indexer/sources/offers.h"

#include "base/map.h"
#include "base/path.h"
#include "project/search_path.h"
#include "python/binder/binder.h"
#include "python/binder/imports.h"
#include "python/digest.h"
#include "python/names.h"
#include "semantic/infer/asks.h"

struct maker {
    struct arena *arena;
    struct offers *offers;
    const struct syntax_tree *tree;
    struct map *last; /* the digest of the last statement that bound each name in this scope */
    uint64_t members; /* of the names in the class in hand */
};

static void offer(struct maker *maker, enum ask_kind kind, struct str name, uint64_t digest) {
    VEC_PUSH(maker->arena, *maker->offers, (uint64_t)ask_key(kind, name) << 32 | (uint32_t)digest);
}

/* The order of the statements that bind one name matters. Returns the digest with that in it. */
static uint64_t bind_name(struct maker *maker, struct str name, uint64_t digest) {
    uint64_t *last = map_get(maker->last, name);
    if (!last)
        map_put(maker->last, maker->arena, name, last = ARENA_NEW(maker->arena, uint64_t));
    *last = hash_mix(*last, digest);
    maker->members = hash_str(maker->members, name);
    offer(maker, ASK_NAME, name, *last);
    return *last;
}

static uint64_t digest_of(const struct maker *maker, uint64_t seed, const struct syntax *node) {
    return syntax_digest(seed, maker->arena, maker->tree, node);
}

static void bind_within(struct maker *maker, const struct syntax *node, uint64_t digest) {
    bool is_named = node->kind == SYNTAX_HANDLER || node->kind == SYNTAX_PATTERN_AS ||
                    node->kind == SYNTAX_PATTERN_STAR || node->kind == SYNTAX_TYPE_ALIAS;
    if (syntax_is_name(node, STR("__all__")) ||
        (node->kind == SYNTAX_IMPORT_FROM && node->count == 1))
        bind_name(maker, ASK_STARS, digest);
    else if (node->kind == SYNTAX_ALIAS)
        bind_name(maker, alias_bound_word(node)->name, digest);
    else if (is_named ||
             (node->kind == SYNTAX_NAME && node->flags & (SYNTAX_IS_STORED | SYNTAX_IS_DELETED)))
        bind_name(maker, node->name, digest);
    SYNTAX_EACH (child, node)
        if (child->kind != SYNTAX_BLOCK)
            bind_within(maker, child, digest);
}

/* A class has the attributes that its methods assign. Their values are asked for with the body. */
static void bind_attributes(struct maker *maker, const struct syntax *node, uint64_t context) {
    if (node->kind == SYNTAX_ATTRIBUTE && node->flags & SYNTAX_IS_STORED)
        bind_name(maker, node->name, digest_of(maker, context, node));
    else if (node->kind == SYNTAX_BRANCH || node->kind == SYNTAX_ANNOTATED)
        context =
            digest_of(maker, context,
                      node->child[node->kind == SYNTAX_ANNOTATED ? ANNOTATED_TYPE : BRANCH_TEST]);
    SYNTAX_EACH (child, node)
        if (child->kind < SYNTAX_NAME || child->flags & SYNTAX_IS_STORED)
            bind_attributes(maker, child, hash_mix(context, node->kind));
}

static bool returns_value(const struct syntax *node) {
    if (node->kind == SYNTAX_RETURN)
        return node->child[0];
    SYNTAX_EACH (child, node)
        if (child->kind < SYNTAX_NAME && child->kind != SYNTAX_FUNCTION && returns_value(child))
            return true;
    return false;
}

/* A digest of the tree outlasts comments and formatting. Other files seldom ask for a body that
 * tells neither a result nor an attribute, and its text is much quicker to go through. */
static uint64_t digest_of_body(const struct maker *maker, uint64_t seed,
                               const struct syntax *function) {
    const struct syntax *body = function->child[FUNCTION_BODY];
    bool tells = function->flags & (SYNTAX_SETS_ATTRIBUTE | SYNTAX_IS_GENERATOR) ||
                 (!function->child[FUNCTION_RESULT] && returns_value(body));
    return tells ? digest_of(maker, seed, body)
                 : hash_str(hash_mix(seed, body->column), syntax_text(maker->tree->text, body));
}

static void read_block(struct maker *maker, const struct syntax *block, uint64_t context,
                       bool is_in_class);

static void read_definition(struct maker *maker, const struct syntax *node, uint64_t context,
                            bool is_in_class) {
    uint64_t header = syntax_digest_header(context, maker->arena, maker->tree, node);
    uint64_t place = bind_name(maker, node->name, header);
    context = hash_str(context, node->name);
    if (node->kind == SYNTAX_CLASS) {
        struct maker inner = {maker->arena, maker->offers, maker->tree, &(struct map){0}};
        read_block(&inner, node->child[CLASS_BODY], context, true);
        offer(maker, ASK_BODY, node->name, hash_mix(context, inner.members));
        return;
    }
    offer(maker, ASK_BODY, node->name, digest_of_body(maker, place, node));
    if (node->child[FUNCTION_DECORATORS]->count)
        offer(maker, ASK_BODY, ASK_DECORATORS,
              digest_of(maker, context, node->child[FUNCTION_DECORATORS]));
    if (is_in_class && node->flags & SYNTAX_SETS_ATTRIBUTE)
        bind_attributes(maker, node->child[FUNCTION_BODY], context);
}

static bool holds_statements(const struct syntax *node) {
    return node->kind == SYNTAX_BLOCK || node->kind == SYNTAX_BRANCH ||
           node->kind == SYNTAX_HANDLER || node->kind == SYNTAX_CASE ||
           (node->kind == SYNTAX_ITEMS && node->count && node->child[0]->kind == SYNTAX_HANDLER);
}

/* `context` has what the statements around this one say, such as their tests. */
static void read_statement(struct maker *maker, const struct syntax *node, uint64_t context,
                           bool is_in_class) {
    if (node->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_CLASS) {
        read_definition(maker, node, context, is_in_class);
        return;
    }
    context = hash_str(hash_mix(context, (uint64_t)node->op << 8 | node->kind), node->name);
    SYNTAX_EACH (part, node)
        if (!holds_statements(part) && part->kind != SYNTAX_ALIAS)
            context = digest_of(maker, context, part);
    SYNTAX_EACH (part, node) {
        if (part->kind == SYNTAX_BLOCK)
            read_block(maker, part, context = hash_mix(context, 1), is_in_class);
        else if (holds_statements(part))
            read_statement(maker, part, context, is_in_class);
        else
            bind_within(maker, part,
                        part->kind == SYNTAX_ALIAS ? digest_of(maker, context, part) : context);
        if (part->kind == SYNTAX_BRANCH)
            context = digest_of(maker, context, part->child[BRANCH_TEST]);
    }
    if (node->name.data || (node->kind == SYNTAX_IMPORT_FROM && node->count == 1))
        bind_name(maker, node->name.data ? node->name : ASK_STARS, context);
}

static void read_block(struct maker *maker, const struct syntax *block, uint64_t context,
                       bool is_in_class) {
    SYNTAX_EACH (statement, block)
        read_statement(maker, statement, context, is_in_class);
}

void offers_of_file(struct arena *arena, struct offers *offers, const struct layout_file *file,
                    const struct syntax_tree *tree) {
    struct maker maker = {arena, offers, tree, &(struct map){0}};
    uint64_t context = hash_str(hash_str(0, str_from(file->path)), str_from(file->module));
    context = hash_mix(context, (uint64_t)file->is_checked << 1 | (file->shadow != NULL));
    offer(&maker, ASK_NAME, str_from(name_last_part(file->module)), context);
    offer(&maker, ASK_NAME, name_parent(str_from(path_name(file->path))), context);
    /* A folder without __init__.py can be imported because of the files in it. */
    for (const char *at = file->path, *end; (end = strchr(at, '/')); at = end + 1)
        if (file->is_in_namespace || (file->is_package && !strchr(end + 1, '/')))
            offer(&maker, ASK_NAME, (struct str){at, (size_t)(end - at)}, context);
    if (!tree)
        return;
    struct search_path added = search_path_read(arena, tree, file->path);
    uint64_t digest = context;
    VEC_EACH (const char *, folder, added.before)
        offer(&maker, ASK_NAME, ASK_SEARCH_PATH, digest = hash_str(digest, str_from(*folder)));
    digest = hash_mix(digest, 1);
    VEC_EACH (const char *, folder, added.after)
        offer(&maker, ASK_NAME, ASK_SEARCH_PATH, digest = hash_str(digest, str_from(*folder)));
    VEC_EACH (const struct type_comment, comment, tree->type_comments)
        if (!str_starts_with(comment->text, STR("ignore")))
            context = hash_str(context, comment->text);
    read_block(&maker, tree->module, context, false);
}

static uint64_t digest_of_entry(struct index *index, const struct symbol *entry, unsigned flags) {
    /* Ids will do: no term or declaration is dropped before an update has compared its offers. */
    const int64_t parts[] = {flags, entry->kind, entry->declaration_id, entry->target_id,
                             entry->receiver_id};
    uint64_t digest = hash_str(hash_bytes((struct str){(const char *)parts, sizeof parts}),
                               str_from(entry->fullname));
    struct cstr_vec ancestors =
        entry->kind == KIND_CLASS ? symbol_ancestors(index, entry) : (struct cstr_vec){0};
    VEC_EACH (const char *, ancestor, ancestors)
        digest = hash_str(digest, str_from(*ancestor));
    return digest;
}

void offers_of_record(struct arena *arena, struct offers *offers, struct index *index,
                      int64_t module_id, const struct mark_rows *marks) {
    struct maker maker = {arena, offers};
    struct map marked = {0};
    for (size_t i = 0; marks && i < marks->count; i++)
        map_put(&marked, arena, id_key(&marks->items[i].binding_id), &marks->items[i]);
    struct symbols entries = index_entries(index, index_module_by_id(index, module_id));
    VEC_EACH (const struct symbol *, each, entries) {
        const struct symbol *entry = *each;
        const struct mark_row *mark = map_get(&marked, symbol_key(entry));
        unsigned flags =
            marks ? (entry->flags & ~(unsigned)BINDING_OUTDATED) | (mark ? mark->flags : 0)
                  : entry->flags;
        if (flags & BINDING_UNCHECKED)
            continue;
        /* What a class has gained is asked for by the new names. */
        uint64_t digest = digest_of_entry(index, entry, flags & ~(unsigned)BINDING_GROWN);
        struct str fullname = str_from(entry->fullname);
        offer(&maker, ASK_NAME, str_after_last(fullname, '.'), digest);
        if (symbol_is_member(entry))
            offer(&maker, ASK_BODY, str_after_last(name_parent(fullname), '.'), digest);
    }
}

void offers_unpack(struct arena *arena, struct offers *offers, struct str bytes) {
    for (size_t at = 0; at + sizeof(uint64_t) <= bytes.len; at += sizeof(uint64_t)) {
        uint64_t offer;
        memcpy(&offer, bytes.data + at, sizeof offer);
        VEC_PUSH(arena, *offers, offer);
    }
}
