#include "meaning/type_tree.h"

#include "base/buf.h"

/* Deeper types are rare enough to be compared as text. */
enum { MOST_DEPTH = 200 };

struct parser {
    struct arena *arena;
    const char *at;
    int depth;
    bool has_failed;
};

static bool accept(struct parser *parser, const char *text) {
    bool is_next = cstr_starts_with(parser->at, text);
    parser->at += is_next ? strlen(text) : 0;
    return is_next;
}

struct tree *tree_new(struct arena *arena, enum form form, const char *text) {
    struct tree *tree = ARENA_NEW(arena, struct tree);
    *tree = (struct tree){form, text};
    return tree;
}

/* Passes one character, or a whole quoted or <bracketed> text. */
static const char *step(const char *at) {
    char open = *at++;
    if (open != '\'' && open != '"' && open != '<')
        return at;
    while (*at && *at != (open == '<' ? '>' : open))
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

static const char *take_until(struct parser *parser, const char *stops) {
    const char *start = parser->at;
    while (*parser->at && !strchr(stops, *parser->at))
        parser->at = step(parser->at);
    return arena_cstr(parser->arena, (struct str){start, (size_t)(parser->at - start)});
}

static const struct tree *parse_union(struct parser *parser);

/* Parses "a, b]" and the like. Each item's label and default go to the skeleton. */
static void parse_items(struct parser *parser, struct tree *tree, const char *close,
                        struct buf *skeleton) {
    while (!parser->has_failed && !accept(parser, close)) {
        const char *start = parser->at;
        const char *label = take_until(parser, ":,[](){ |");
        bool is_marker = cstr_equal(label, "/") || (cstr_equal(label, "*") && *parser->at == ',');
        if (is_marker || accept(parser, ": "))
            buf_add_cstr(skeleton, label);
        else
            parser->at = start;
        if (!is_marker)
            VEC_PUSH(parser->arena, tree->items, parse_union(parser));
        buf_add_cstr(skeleton, accept(parser, " = ...") ? "=," : ",");
        parser->has_failed |= !accept(parser, ", ") && !cstr_starts_with(parser->at, close);
    }
}

static const struct tree *parse_group(struct parser *parser, const char *close) {
    struct tree *tree = tree_new(parser->arena, FORM_GROUP, NULL);
    struct buf skeleton = {0};
    parse_items(parser, tree, close, &skeleton);
    buf_add_cstr(&skeleton, close);
    if (close[0] == ')' && accept(parser, " -> ")) {
        buf_add_cstr(&skeleton, "->");
        VEC_PUSH(parser->arena, tree->items, parse_union(parser));
    }
    tree->text = arena_cstr(parser->arena, buf_str(&skeleton));
    buf_release(&skeleton);
    bool is_only_brackets = cstr_equal(tree->text, ",)") && tree->items.count == 1;
    return is_only_brackets ? tree->items.items[0] : tree;
}

static const struct tree *parse_member(struct parser *parser) {
    if (accept(parser, "("))
        return parse_group(parser, ")");
    if (accept(parser, "["))
        return parse_group(parser, "]");
    if (accept(parser, "{"))
        return parse_group(parser, "}");
    if (accept(parser, "Literal[")) {
        struct tree *literal = tree_new(parser->arena, FORM_LITERAL, take_until(parser, "]"));
        parser->has_failed |= !accept(parser, "]");
        return literal;
    }
    bool is_unpacked = false;
    while (accept(parser, "*"))
        is_unpacked = true;
    struct tree *name = tree_new(parser->arena, FORM_NAME, take_until(parser, ",[]()} "));
    parser->has_failed |= !name->text[0];
    if (accept(parser, "[")) {
        struct buf unused = {0};
        parse_items(parser, name, "]", &unused);
        buf_release(&unused);
    }
    if (!is_unpacked)
        return name;
    struct tree *unpacked = tree_new(parser->arena, FORM_GROUP, "*");
    VEC_PUSH(parser->arena, unpacked->items, name);
    return unpacked;
}

static const struct tree *parse_union(struct parser *parser) {
    struct tree *members = tree_new(parser->arena, FORM_UNION, "|");
    parser->has_failed |= ++parser->depth > MOST_DEPTH;
    while (!parser->has_failed && (!members->items.count || accept(parser, " | ")))
        VEC_PUSH(parser->arena, members->items, parse_member(parser));
    parser->depth--;
    return members->items.count == 1 ? members->items.items[0] : members;
}

const struct tree *tree_parse(struct arena *arena, const char *text) {
    struct parser parser = {arena, text ? text : "Any"};
    const struct tree *tree = parse_union(&parser);
    return parser.has_failed || *parser.at ? tree_new(arena, FORM_GROUP, text) : tree;
}

const char *tree_fullname(struct arena *arena, const struct tree *name) {
    return strchr(name->text, '.') ? name->text : arena_format(arena, "builtins.%s", name->text);
}

struct tree_parameters tree_parse_parameters(struct arena *arena, const char *text) {
    struct tree_parameters parameters = {0};
    struct parser parser = {arena, text ? text : ""};
    while (*parser.at && !parser.has_failed) {
        parser.at += strspn(parser.at, "*");
        struct tree_parameter parameter = {take_until(&parser, ":,")};
        if (accept(&parser, ": "))
            parameter.bound = parse_union(&parser);
        VEC_PUSH(arena, parameters, parameter);
        parser.has_failed |= !accept(&parser, ", ");
    }
    return parameters;
}
