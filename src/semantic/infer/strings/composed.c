#include "semantic/infer/strings/composed.h"

#include "python/literal.h"
#include "python/names.h"

#include <ctype.h>

enum { LONGEST_PATTERN = 256 }; /* A longer one is no name, and `s = s + s` must not grow it. */

/* Noted for a variable of which only that is known. No pattern has a space. */
#define IN_CAPITALS " "

struct str composed_package(const struct infer_source *source) {
    struct str module = str_from(source->module);
    return source->is_package ? module : name_parent(module);
}

static void add_hole(struct buf *pattern) {
    if (!str_ends_with(buf_str(pattern), STR("*")))
        buf_add_char(pattern, '*');
}

/* Adds a template whose holes start with `opening`: a brace, or a percent sign. */
static void add_template(struct buf *pattern, struct str text, char opening) {
    for (size_t at = 0; at < text.len; at++) {
        if (text.data[at] != opening) {
            buf_add_char(pattern, text.data[at]);
            continue;
        }
        bool has_key = opening == '{' || (at + 1 < text.len && text.data[at + 1] == '(');
        while (has_key && at < text.len && text.data[at] != (opening == '{' ? '}' : ')'))
            at++;
        at += opening == '%';
        add_hole(pattern);
    }
}

static void add_pattern(const struct composer *composer, struct buf *pattern,
                        const struct syntax *node);

static void add_fstring(const struct composer *composer, struct buf *pattern,
                        const struct syntax *node) {
    const char *text = composer->source->tree->text.data;
    size_t at = node->start + strcspn(text + node->start, "'\"");
    for (size_t field = 0; at < node->end; at++) {
        if (field < node->count && at >= node->child[field]->start) {
            add_pattern(composer, pattern, node->child[field]->child[0]);
            at = node->child[field++]->end - 1;
        } else if (!strchr("'\"{}", text[at])) {
            buf_add_char(pattern, text[at]);
        }
    }
}

static bool is_format_call(const struct syntax *node) {
    return node->kind == SYNTAX_CALL && syntax_is_attribute(node->child[0], STR("format")) &&
           syntax_is(node->child[0]->child[0], SYNTAX_STRING);
}

static bool is_lowered(const struct syntax *node) {
    return node->kind == SYNTAX_CALL && node->count == 1 &&
           syntax_is_attribute(node->child[0], STR("lower"));
}

static const char *pattern_of_name(const struct composer *composer, struct str name) {
    const char *local = composer->locals ? map_get(composer->locals, name) : NULL;
    return local ? local : map_get(&composer->globals, name);
}

static struct choice *choice_of(const struct composer *composer, struct str name) {
    struct choice *choice = composer->choices;
    while (choice && !str_equal(choice->name, name))
        choice = choice->outer;
    return choice;
}

struct choice *composed_choice(const struct composer *composer, const struct syntax *node) {
    return syntax_is(node, SYNTAX_NAME) ? choice_of(composer, node->name) : NULL;
}

static bool is_joined_by(const struct syntax *node, enum syntax_operator joint) {
    return node->kind == SYNTAX_BINARY && node->child[1]->joint == joint;
}

static void add_pattern(const struct composer *composer, struct buf *pattern,
                        const struct syntax *node) {
    const char *known = node->kind == SYNTAX_NAME ? pattern_of_name(composer, node->name) : NULL;
    const struct choice *choice = composed_choice(composer, node);
    if (choice && choice->item.data) {
        buf_add(pattern, choice->item);
    } else if (known && !cstr_equal(known, "*") && !cstr_equal(known, IN_CAPITALS)) {
        buf_add_cstr(pattern, known);
    } else if (syntax_is_name(node, STR("__name__"))) {
        buf_add_cstr(pattern, composer->source->module);
    } else if (syntax_is_name(node, STR("__package__"))) {
        buf_add(pattern, composed_package(composer->source));
    } else if (node->kind == SYNTAX_STRING) {
        buf_add(pattern, literal_string(composer->arena, node));
    } else if (node->kind == SYNTAX_FSTRING) {
        add_fstring(composer, pattern, node);
    } else if (is_lowered(node)) {
        size_t start = pattern->len;
        add_pattern(composer, pattern, node->child[0]->child[0]);
        for (size_t at = start; at < pattern->len; at++)
            pattern->data[at] = (char)tolower((unsigned char)pattern->data[at]);
    } else if (is_format_call(node)) {
        add_template(pattern, literal_string(composer->arena, node->child[0]->child[0]), '{');
    } else if (is_joined_by(node, OPERATOR_MODULO) && node->child[0]->kind == SYNTAX_STRING) {
        add_template(pattern, literal_string(composer->arena, node->child[0]), '%');
    } else if (is_joined_by(node, OPERATOR_ADD)) {
        SYNTAX_EACH (operand, node)
            add_pattern(composer, pattern, operand);
    } else {
        add_hole(pattern);
    }
}

const char *composed_pattern(const struct composer *composer, const struct syntax *node) {
    struct buf pattern = {0};
    add_pattern(composer, &pattern, node);
    bool is_name = pattern.len && pattern.len <= LONGEST_PATTERN &&
                   strcspn(buf_cstr(&pattern), " \t\n\\?[") == pattern.len;
    const char *text = is_name ? arena_cstr(composer->arena, buf_str(&pattern)) : "*";
    buf_release(&pattern);
    return text;
}

const struct syntax *composed_among(const struct composer *composer, const struct syntax *node) {
    const struct choice *choice = composed_choice(composer, node);
    return choice ? choice->among : NULL;
}

static struct choice *choice_in(const struct composer *composer, const struct syntax *node) {
    if (literal_is_strings(composed_among(composer, node)))
        return choice_of(composer, node->name);
    SYNTAX_EACH (child, node) {
        struct choice *choice = choice_in(composer, child);
        if (choice)
            return choice;
    }
    return NULL;
}

struct cstr_vec composed_patterns(const struct composer *composer, const struct syntax *node) {
    struct cstr_vec patterns = {0};
    struct choice *choice = choice_in(composer, node);
    if (!choice) {
        VEC_PUSH(composer->arena, patterns, composed_pattern(composer, node));
        return patterns;
    }
    SYNTAX_EACH (item, choice->among) {
        choice->item = literal_string(composer->arena, item);
        VEC_PUSH(composer->arena, patterns, composed_pattern(composer, node));
    }
    choice->item = (struct str){0};
    return patterns;
}

bool composed_is(const struct syntax *node) {
    if (node->kind != SYNTAX_BINARY)
        return node->kind == SYNTAX_FSTRING || is_format_call(node);
    SYNTAX_EACH (operand, node)
        if (operand->kind == SYNTAX_STRING)
            return true;
    return false;
}

bool composed_is_in_capitals(const struct composer *composer, const struct syntax *node) {
    if (node->kind == SYNTAX_NAME)
        return cstr_equal(pattern_of_name(composer, node->name), IN_CAPITALS);
    return node->kind == SYNTAX_CALL && node->child[0]->kind == SYNTAX_ATTRIBUTE &&
           str_equal(node->child[0]->name, STR("upper"));
}

/* A name that is given two patterns may have either, of which nothing is then known. */
void composed_note(struct composer *composer, struct str name, const struct syntax *value) {
    struct map *names = composer->locals ? composer->locals : &composer->globals;
    const char *earlier = map_get(names, name);
    struct choice *choice = choice_of(composer, name);
    if (choice)
        choice->among = NULL;
    bool is_text = value && (value->kind == SYNTAX_STRING || composed_is(value));
    const char *pattern = is_text ? composed_pattern(composer, value)
                          : value && composed_is_in_capitals(composer, value) ? IN_CAPITALS
                                                                              : "*";
    map_put(names, composer->arena, name,
            (void *)(earlier && !cstr_equal(earlier, pattern) ? "*" : pattern));
}
