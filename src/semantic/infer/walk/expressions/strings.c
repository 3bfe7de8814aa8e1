/* Strings that are sure to name a definition. */
#include "semantic/infer/walk/walker.h"

#include "semantic/infer/derive/fixtures.h"
#include "semantic/infer/names/modules.h"
#include "semantic/infer/values/shape.h"

enum { LONGEST_PATH = 300 };

static bool is_name_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (unsigned char)c >= 0x80;
}

/* The value of a string that is written in one piece on one line, as names and what `joints` has.
 */
static struct str plain_value(const struct syntax *node, const char *joints) {
    if (node->kind != SYNTAX_STRING || node->spelling.len > LONGEST_PATH)
        return (struct str){0};
    struct str text = node->spelling;
    size_t start = text.data[0] != '"' && text.data[0] != '\''; /* past an `r` or a `u` */
    text = str_slice(text, start + 1, text.len - 1);
    for (size_t i = 0; i < text.len; i++)
        if (!is_name_byte(text.data[i]) && !(text.data[i] && strchr(joints, text.data[i])))
            return (struct str){0};
    return text;
}

/* A named node for a part of a string's spelling. */
static const struct syntax *word_in(struct job *job, const struct syntax *string, struct str word) {
    struct syntax *node = ARENA_NEW(job->arena, struct syntax);
    node->kind = SYNTAX_WORD;
    node->name = word;
    node->name_line = string->line;
    node->name_column = string->column + (uint32_t)(word.data - string->spelling.data);
    return node;
}

static struct entity *member_of(struct job *job, struct entity *owner, struct str name) {
    if (owner->kind == KIND_MODULE)
        return module_member(job, owner, name);
    return owner->kind == KIND_CLASS ? class_find(job, owner, name).entity : NULL;
}

static size_t word_end(struct str text, size_t at) {
    while (at < text.len && is_name_byte(text.data[at]))
        at++;
    return at;
}

/* As "app.models.User" or "app.cli:main". All of it must resolve. */
void walk_string(struct walker *walker, const struct syntax *node) {
    struct job *job = walker->job;
    struct str path = walker->is_quiet ? (struct str){0} : plain_value(node, ".:");
    size_t end = word_end(path, 0), recorded = walker->occurrences.count;
    if (!end || end + 1 >= path.len || (path.data[0] >= '0' && path.data[0] <= '9'))
        return;
    struct entity *entity = NULL;
    for (size_t at = 0; at <= path.len; at = end + 1) {
        end = word_end(path, at);
        struct str word = str_slice(path, at, end);
        entity = !word.len ? NULL
                 : entity  ? member_of(job, entity, word)
                           : module_import(job, job->unit, word);
        if (!entity) {
            walker->occurrences.count = recorded;
            return;
        }
        record(
            walker, word_in(job, node, word),
            (struct name_use){USE_STRING, at ? OCCURRENCE_IS_ATTRIBUTE | OCCURRENCE_IS_EXACT : 0},
            entity);
    }
}

void walk_exports(struct walker *walker, const struct syntax *node) {
    struct str name = plain_value(node, "");
    if (walker->scope->kind != SCOPE_MODULE || walker->is_quiet)
        return;
    if (name.len) {
        struct job *job = walker->job;
        struct entity *binding = scope_binding(job, walker->scope, name);
        record_binding(walker, word_in(job, node, name), (struct name_use){USE_STRING}, binding,
                       binding ? binding_meaning(job, binding)
                               : module_member(job, job->unit->module, name));
    } else if (node->kind == SYNTAX_LIST || node->kind == SYNTAX_TUPLE ||
               node->kind == SYNTAX_BINARY) {
        SYNTAX_EACH (item, node)
            walk_exports(walker, item);
    }
}

const struct type *walk_member_string(struct walker *walker, const struct syntax *node,
                                      struct object receiver) {
    struct str name = plain_value(node, "");
    if (!name.len)
        return NULL;
    return walk_member(walker, word_in(walker->job, node, name), receiver,
                       (struct name_use){USE_STRING}, NULL)
        .type;
}

/* The string of import_module("name"), if that is one word and so no dotted path. */
static void walk_module_string(struct walker *walker, const struct syntax *node) {
    struct str name = walker->is_quiet ? (struct str){0} : plain_value(node, "");
    struct entity *module = name.len ? module_import(walker->job, walker->job->unit, name) : NULL;
    if (module)
        record(walker, word_in(walker->job, node, name), (struct name_use){USE_STRING}, module);
}

void walk_key(struct walker *walker, const struct syntax *node, const struct type *dict) {
    struct str key = walker->is_quiet || !dict ? (struct str){0} : plain_value(node, "");
    dict = key.len ? shape_upper(walker->job, dict) : &type_any;
    EACH_OPTION (option, dict) {
        struct entity *class = class_of_type(walker->job, option);
        bool has_keys = class && class_lineage(walker->job, class)->flags & BINDING_TYPED_DICT;
        struct class_member member =
            has_keys ? class_find_key(walker->job, class, key) : (struct class_member){0};
        if (member.entity)
            record_member(walker, word_in(walker->job, node, key),
                          (struct name_use){USE_STRING, OCCURRENCE_IS_ATTRIBUTE},
                          (struct access_target){member, class});
    }
}

void walk_keys(struct walker *walker, const struct syntax *display, const struct type *dict) {
    SYNTAX_EACH (item, display)
        if (item->kind == SYNTAX_PAIR)
            walk_key(walker, item->child[0], dict);
}

static void walk_fixture_string(struct walker *walker, const struct syntax *node) {
    struct str name = plain_value(node, "");
    if (name.len)
        record(walker, word_in(walker->job, node, name), (struct name_use){USE_STRING},
               fixture_named(walker->job, walker->scope, name));
}

void walk_string_arguments(struct walker *walker, const struct syntax *node,
                           const struct walked_call *walked) {
    const struct syntax *callee = node->child[0];
    const struct invocation *call = &walked->call;
    if (has_trait(walked->traits, TRAIT_NAMES_FIXTURES))
        SYNTAX_EACH_FROM (argument, node, 1)
            walk_fixture_string(walker, argument);
    if (has_trait(walked->traits, TRAIT_PATCHES) && argument_type_at(call, 0) &&
        argument_type_at(call, 1))
        walk_member_string(walker, node->child[2], call->arguments.items[0].object);
    if (walked->traits & (1U << TRAIT_IMPORTS | 1U << TRAIT_IMPORTS_RELATIVE) &&
        argument_type_at(call, 0))
        walk_module_string(walker, node->child[1]);
    if (callee->kind == SYNTAX_ATTRIBUTE && syntax_is_name(callee->child[0], STR("__all__")) &&
        node->count == 2)
        walk_exports(walker, node->child[1]);
}
