#include "semantic/types/text.h"

#include "python/names.h"

/* Deeper types are rare enough to stay opaque, and whoever walks a tree may then recurse. */
enum { MOST_DEPTH = 200 };

struct parser {
    const struct type_reader *reader;
    struct arena *arena;
    struct str rest;
    int depth;
    bool has_failed;
};

static struct str take(struct parser *parser, size_t len) {
    struct str taken = str_slice(parser->rest, 0, len);
    parser->rest = str_slice(parser->rest, len, parser->rest.len);
    return taken;
}

static bool sees(const struct parser *parser, const char *text) {
    return str_starts_with(parser->rest, str_from(text));
}

static bool accept(struct parser *parser, const char *text) {
    return sees(parser, text) && take(parser, strlen(text)).len;
}

static void expect(struct parser *parser, const char *text) {
    parser->has_failed |= !accept(parser, text);
}

/* The length up to one of `stops`. Those in quotes, or in a name such as <subclass of ...>, do not
 * count. */
static size_t span(struct str text, const char *stops) {
    size_t at = 0;
    while (at < text.len && !strchr(stops, text.data[at])) {
        char open = text.data[at++];
        if (open != '\'' && open != '"' && open != '<')
            continue;
        while (at < text.len && text.data[at] != (open == '<' ? '>' : open))
            at += text.data[at] == '\\' ? 2 : 1;
        at++;
    }
    return at < text.len ? at : text.len;
}

static struct str take_word(struct parser *parser) {
    struct str word = take(parser, span(parser->rest, ",:[](){} "));
    parser->has_failed |= !word.len;
    return word;
}

static const struct type *parse_type(struct parser *parser);

/* type (", " type)* close */
static struct types parse_list(struct parser *parser, const char *close) {
    struct types types = {0};
    do
        VEC_PUSH(parser->arena, types, parse_type(parser));
    while (!parser->has_failed && accept(parser, ", "));
    expect(parser, close);
    return types;
}

/* [name ": "] type [" = ..."] */
static struct type_field parse_field(struct parser *parser, enum parameter_kind kind) {
    struct type_field field = {.kind = kind};
    size_t len = span(parser->rest, ",:[](){} ");
    if (len < parser->rest.len && parser->rest.data[len] == ':') {
        field.name = take(parser, len);
        expect(parser, ": ");
    }
    field.type = parse_type(parser);
    field.has_default = accept(parser, " = ...");
    return field;
}

/* The parameters after "(". Those before a "/" have no names. */
static struct type *parse_full_parameters(struct parser *parser) {
    struct type *type = type_new(parser->arena, TYPE_PARAMETERS);
    enum parameter_kind named = PARAMETER_POSITIONAL;
    do {
        if (accept(parser, "/"))
            continue;
        if (accept(parser, "*, "))
            named = PARAMETER_KEYWORD_ONLY;
        enum parameter_kind kind = accept(parser, "**")  ? PARAMETER_VAR_KEYWORD
                                   : accept(parser, "*") ? PARAMETER_VAR_POSITIONAL
                                                         : named;
        struct type_field field = parse_field(parser, kind);
        /* Two stars that are not the last were a star and an unpacking. */
        if (kind == PARAMETER_VAR_KEYWORD && !field.name.data && !sees(parser, ")")) {
            field.type = type_wrapping(parser->arena, TYPE_UNPACK, field.type);
            field.kind = PARAMETER_VAR_POSITIONAL;
        }
        if (field.kind == PARAMETER_POSITIONAL && !field.name.data)
            field.kind = PARAMETER_POSITIONAL_ONLY;
        if (field.kind == PARAMETER_VAR_POSITIONAL)
            named = PARAMETER_KEYWORD_ONLY;
        VEC_PUSH(parser->arena, type->fields, field);
    } while (!parser->has_failed && accept(parser, ", "));
    expect(parser, ")");
    return type;
}

/* After "(": a callable with an arrow, the same in brackets of its own, or only parameters. */
static const struct type *parse_round(struct parser *parser) {
    bool may_be_brackets = sees(parser, "(");
    struct type *type = parse_full_parameters(parser);
    if (accept(parser, " -> ")) {
        type->kind = TYPE_CALLABLE;
        type->inner = parse_type(parser);
        return type;
    }
    /* One parameter with no name would need a default not to be written in square brackets. */
    bool is_brackets =
        may_be_brackets && type->fields.count == 1 && !type->fields.items[0].has_default;
    return is_brackets ? type->fields.items[0].type : type;
}

static struct type *parameters_from(struct parser *parser, struct types types) {
    struct type *parameters = type_new(parser->arena, TYPE_PARAMETERS);
    VEC_EACH (const struct type *, type, types)
        VEC_PUSH(parser->arena, parameters->fields,
                 (struct type_field){.type = *type,
                                     .kind = (*type)->kind == TYPE_UNPACK
                                                 ? PARAMETER_VAR_POSITIONAL
                                                 : PARAMETER_POSITIONAL_ONLY});
    return parameters;
}

/* `ending` was read as a type: "...", or a ParamSpec. */
static struct type *open_ended(struct parser *parser, struct types prefix,
                               const struct type *ending) {
    struct type *parameters = parameters_from(parser, prefix);
    parser->has_failed |= !ending->has_ellipsis && ending->kind != TYPE_VARIABLE;
    type_add_open_end(parser->arena, parameters, ending->name);
    return parameters;
}

/* After "Callable[". */
static const struct type *parse_callable(struct parser *parser) {
    const struct type *parameters = parse_type(parser);
    if (parameters->kind != TYPE_PARAMETERS)
        parameters = open_ended(parser, (struct types){0}, parameters);
    expect(parser, ", ");
    struct type *type = type_wrapping(parser->arena, TYPE_CALLABLE, parse_type(parser));
    expect(parser, "]");
    type->fields = parameters->fields;
    type->has_ellipsis = parameters->has_ellipsis;
    return type;
}

static struct str class_of_value(struct str value) {
    if (str_ends_with(value, STR("'")) || str_ends_with(value, STR("\"")))
        return value.data[0] == 'b' ? STR("builtins.bytes") : STR("builtins.str");
    if (str_equal(value, STR("True")) || str_equal(value, STR("False")))
        return STR("builtins.bool");
    if (!value.data || !value.len || !strchr("-0123456789", value.data[0]))
        return (struct str){0};
    return span(value, ".") < value.len ? STR("builtins.float") : STR("builtins.int");
}

/* After "Literal[". */
static const struct type *parse_literal(struct parser *parser) {
    struct type *type = type_new(parser->arena, TYPE_LITERAL);
    type->value = take(parser, span(parser->rest, "]"));
    type->name = class_of_value(type->value);
    if (!type->name.data) {
        type->name = name_parent(type->value);
        type->value = str_after_last(type->value, '.');
    }
    expect(parser, "]");
    return type;
}

/* After "TypedDict[{". */
static const struct type *parse_dict(struct parser *parser) {
    struct type *type = type_new(parser->arena, TYPE_DICT);
    while (!parser->has_failed && !accept(parser, "}]")) {
        if (type->fields.count)
            expect(parser, ", ");
        VEC_PUSH(parser->arena, type->fields, parse_field(parser, PARAMETER_KEYWORD_ONLY));
    }
    return type;
}

/* After "tuple[". */
static const struct type *parse_tuple(struct parser *parser) {
    struct type *type = type_new(parser->arena, TYPE_TUPLE);
    if (accept(parser, "()]"))
        return type;
    struct types items = type->items = parse_list(parser, "]");
    const struct type *last = items.items[items.count - 1];
    if (items.count < 2 || last->kind != TYPE_PARAMETERS || !last->has_ellipsis)
        return type;
    items.count--;
    return type_named(parser->arena, STR("builtins.tuple"), items);
}

static struct str fullname_of(struct parser *parser, struct str word) {
    const struct type_reader *reader = parser->reader;
    if (span(word, ".") < word.len || !reader->is_builtin(reader->context, word))
        return word;
    return str_from(arena_format(parser->arena, "builtins.%.*s", (int)word.len, word.data));
}

/* After `word` and "[". */
static const struct type *parse_subscript(struct parser *parser, struct str word) {
    if (str_equal(word, STR("Callable")))
        return parse_callable(parser);
    if (str_equal(word, STR("Literal")))
        return parse_literal(parser);
    if (str_equal(word, STR("tuple")))
        return parse_tuple(parser);
    if (str_equal(word, STR("TypedDict")) && accept(parser, "{"))
        return parse_dict(parser);
    struct types items = parse_list(parser, "]");
    if (str_equal(word, STR("Concatenate")) && items.count > 1) {
        items.count--;
        return open_ended(parser, items, items.items[items.count]);
    }
    for (enum type_kind kind = 0; kind <= TYPE_OPAQUE && items.count == 1; kind++)
        if (str_equal(word, str_from(type_wrapper_word(kind))))
            return type_wrapping(parser->arena, kind, items.items[0]);
    if (!str_equal(word, STR("Overload")))
        return type_named(parser->arena, fullname_of(parser, word), items);
    struct type *overloaded = type_new(parser->arena, TYPE_OVERLOADED);
    overloaded->items = items;
    return overloaded;
}

static const struct type *parse_word(struct parser *parser, struct str word) {
    if (str_equal(word, STR("Any")))
        return &type_any;
    if (str_equal(word, STR("None")))
        return &type_none;
    if (str_equal(word, STR("Never")))
        return &type_never;
    size_t first_len = span(word, ".");
    struct str ending = str_slice(word, first_len, word.len);
    if (str_equal(ending, STR(".args")) || str_equal(ending, STR(".kwargs"))) {
        struct type *part = type_variable(parser->arena, str_slice(word, 0, first_len));
        part->kind = str_equal(ending, STR(".args")) ? TYPE_SPEC_ARGS : TYPE_SPEC_KWARGS;
        return part;
    }
    struct str fullname = fullname_of(parser, word);
    return ending.len || fullname.len > word.len
               ? type_named(parser->arena, fullname, (struct types){0})
               : type_variable(parser->arena, word);
}

static const struct type *parse_member(struct parser *parser) {
    if (accept(parser, "("))
        return parse_round(parser);
    if (accept(parser, "["))
        return parameters_from(parser,
                               accept(parser, "]") ? (struct types){0} : parse_list(parser, "]"));
    if (accept(parser, "..."))
        return open_ended(parser, (struct types){0}, &(struct type){.has_ellipsis = true});
    bool is_unpacked = accept(parser, "*");
    struct str word = take_word(parser);
    const struct type *type =
        accept(parser, "[") ? parse_subscript(parser, word) : parse_word(parser, word);
    return is_unpacked ? type_wrapping(parser->arena, TYPE_UNPACK, type) : type;
}

/* member (" | " member)* */
static const struct type *parse_type(struct parser *parser) {
    parser->has_failed |= parser->depth >= MOST_DEPTH;
    if (parser->has_failed)
        return &type_any;
    parser->depth++;
    const struct type *type = parse_member(parser);
    if (sees(parser, " | ")) {
        struct type *members = type_new(parser->arena, TYPE_UNION);
        VEC_PUSH(parser->arena, members->items, type);
        while (!parser->has_failed && accept(parser, " | "))
            VEC_PUSH(parser->arena, members->items, parse_member(parser));
        type = members;
    }
    parser->depth--;
    return type;
}

static bool is_done(const struct parser *parser) {
    return !parser->has_failed && !parser->rest.len;
}

const struct type *type_parse(const struct type_reader *reader, struct str text) {
    struct parser parser = {reader, reader->arena, text};
    const struct type *type = parse_type(&parser);
    if (is_done(&parser))
        return type;
    struct type *opaque = type_new(reader->arena, TYPE_OPAQUE);
    opaque->value = text;
    return opaque;
}

/* "(" type (", " type)+ ")" | type. A bound can start with a bracket too, if it is a callable. */
static void parse_bound(struct parser *parser, struct type_parameter *parameter) {
    struct parser start = *parser;
    if (accept(parser, "(")) {
        struct types constraints = parse_list(parser, ")");
        if (!parser->has_failed && (!parser->rest.len || sees(parser, ", "))) {
            parameter->constraints = constraints;
            return;
        }
        *parser = start;
    }
    parameter->bound = parse_type(parser);
}

void type_parse_bound(const struct type_reader *reader, struct str text,
                      struct type_parameter *parameter) {
    struct parser parser = {reader, reader->arena, text};
    parse_bound(&parser, parameter);
    if (!is_done(&parser)) {
        parameter->constraints = (struct types){0};
        parameter->bound = type_parse(reader, text);
    }
}

struct type_parameters type_parse_parameters(const struct type_reader *reader, struct str text) {
    struct parser parser = {reader, reader->arena, text};
    struct type_parameters parameters = {0};
    while (parser.rest.len && !parser.has_failed) {
        struct type_parameter parameter = {.variance = VARIANCE_UNKNOWN};
        parameter.kind = accept(&parser, "**")  ? VARIABLE_SPEC
                         : accept(&parser, "*") ? VARIABLE_TUPLE
                                                : VARIABLE_PLAIN;
        parameter.name = take_word(&parser);
        if (accept(&parser, ": "))
            parse_bound(&parser, &parameter);
        VEC_PUSH(parser.arena, parameters, parameter);
        expect(&parser, ", ");
    }
    return parameters;
}
