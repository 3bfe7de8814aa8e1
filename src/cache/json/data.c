#include "cache/json/decode.h"

#include "cache/model/layout.h"

#include <stdlib.h>

static struct object *read_object(struct json *json, int value, bool is_type);

static struct mypy_type *read_type(struct json *json, int value) {
    if (json_kind(json, value) != JSON_STRING)
        return (struct mypy_type *)read_object(json, value, true);
    return layout_new_instance(&json->decoding, json_string(json, value));
}

static struct node *read_node(struct json *json, int value) {
    return (struct node *)read_object(json, value, false);
}

static void read_types(struct json *json, int array, struct mypy_types *list) {
    struct json_walk walk = json_items(json, array);
    DECODING_LIST(&json->decoding, *list, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++)
        list->items[i] = read_type(json, walk.value);
}

static void read_nodes(struct json *json, int array, struct node_list *list) {
    struct json_walk walk = json_items(json, array);
    DECODING_LIST(&json->decoding, *list, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++)
        list->items[i] = read_node(json, walk.value);
}

static void read_symbols(struct json *json, int table, struct node_list *list) {
    struct json_walk walk = json_members(json, table);
    DECODING_LIST(&json->decoding, *list, walk.count);
    list->count = 0;
    while (json_next(json, &walk)) {
        if (str_equal(walk.key, STR(".class")))
            continue;
        struct node *symbol = read_node(json, walk.value);
        if (!symbol)
            return;
        symbol->name = json_key(json, &walk);
        list->items[list->count++] = symbol;
    }
}

static unsigned read_metadata(struct json *json, int metadata) {
    int dataclass = json_get(json, metadata, STR("dataclass"));
    if (json_kind(json, dataclass) != JSON_OBJECT)
        return 0;
    bool is_frozen = json_bool(json, json_get(json, dataclass, STR("frozen")));
    return IS_DATACLASS | (is_frozen ? IS_FROZEN : 0);
}

static void read_named_types(struct json *json, int pairs, struct mypy_type *type) {
    struct json_walk walk = json_items(json, pairs);
    DECODING_LIST(&json->decoding, type->names, walk.count);
    DECODING_LIST(&json->decoding, type->items, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++) {
        struct json_walk pair = json_items(json, walk.value);
        type->names.items[i] = json_string(json, json_next_value(json, &pair));
        type->items.items[i] = read_type(json, json_next_value(json, &pair));
    }
}

static struct literal read_number(struct json *json, int value, struct str word) {
    const char *text = arena_cstr(json->decoding.arena, word);
    const char *digits = text + (text[0] == '-');
    if (*digits && strspn(digits, "0123456789") == strlen(digits))
        return (struct literal){word};
    char *end;
    double number = strtod(text, &end); /* which also knows Infinity and NaN */
    if (*end)
        json_damaged(json, value, "a number");
    return literal_from_float(json->decoding.arena, number);
}

static struct literal read_literal(struct json *json, int value) {
    if (json_kind(json, value) == JSON_STRING)
        return (struct literal){json_string(json, value), .is_string = true};
    if (json_kind(json, value) == JSON_OBJECT) /* a sentinel */
        return (struct literal){json_string(json, json_get(json, value, STR("fullname")))};
    struct str word = json_word(json, value);
    if (str_equal(word, STR("true")) || str_equal(word, STR("false")))
        return literal_from_bool(word.data[0] == 't');
    return word.data ? read_number(json, value, word) : (struct literal){0};
}

static unsigned read_flags(struct json *json, int array, const struct flag_names *names) {
    unsigned flags = 0;
    for (struct json_walk walk = json_items(json, array); json_next(json, &walk);) {
        struct str name = json_string(json, walk.value);
        for (size_t i = 0; i < names->count; i++)
            if (names->items[i].flag && str_equal(names->items[i].name, name))
                flags |= names->items[i].flag;
    }
    return flags;
}

static int64_t read_any_kind(struct json *json, int value) {
    static const struct str names[] = {
        [ANY_UNANNOTATED] = STR_INIT("unannotated"),
        [ANY_EXPLICIT] = STR_INIT("explicit"),
        [ANY_FROM_UNIMPORTED_TYPE] = STR_INIT("from_unimported_type"),
        [ANY_FROM_OMITTED_GENERICS] = STR_INIT("from_omitted_generics"),
        [ANY_FROM_ERROR] = STR_INIT("from_error"),
        [ANY_FROM_ANOTHER_ANY] = STR_INIT("from_another_any"),
    };
    if (json_kind(json, value) != JSON_STRING)
        return json_int(json, value);
    struct str name = json_string(json, value);
    for (size_t kind = ANY_UNANNOTATED; kind < COUNT_OF(names); kind++)
        if (str_equal(names[kind], name))
            return (int64_t)kind;
    return ANY_SPECIAL_FORM;
}

static void read_field(struct json *json, int value, const struct layout *layout,
                       const struct field *field, struct object *object) {
    void *member = field_member(field, object);
    switch (field->wire) {
    case WIRE_IGNORED:
        break;
    case WIRE_STR:
        *(struct str *)member = json_string(json, value);
        break;
    case WIRE_STRS:
        *(struct str_list *)member = json_strings(json, value);
        break;
    case WIRE_INT:
        *(int64_t *)member = json_int(json, value);
        break;
    case WIRE_INTS:
        *(struct int_list *)member = json_ints(json, value);
        break;
    case WIRE_TYPE:
        *(struct mypy_type **)member = read_type(json, value);
        break;
    case WIRE_TYPES:
        read_types(json, value, member);
        break;
    case WIRE_NODE:
        *(struct node **)member = read_node(json, value);
        break;
    case WIRE_NODES:
        read_nodes(json, value, member);
        break;
    case WIRE_LITERAL:
        *(struct literal *)member = read_literal(json, value);
        break;
    case WIRE_FLAG:
    case WIRE_INVERTED_FLAG:
        object->flags |= json_bool(json, value) == (field->wire == WIRE_FLAG) ? field->flag : 0;
        break;
    case WIRE_FLAGS:
        object->flags |= read_flags(json, value, layout->flag_names);
        break;
    case WIRE_SYMBOLS:
        read_symbols(json, value, member);
        break;
    case WIRE_PRESENCE:
        object->flags |= field->flag;
        break;
    case WIRE_METADATA:
        object->flags |= read_metadata(json, value);
        break;
    case WIRE_NAMED_TYPES:
        read_named_types(json, value, (struct mypy_type *)object);
        break;
    case WIRE_ANY_KIND:
        *(int64_t *)member = read_any_kind(json, value);
        break;
    }
}

static const struct layout *read_layout(struct json *json, int value, bool is_type) {
    struct str name = json_string(json, json_get(json, value, STR(".class")));
    const struct layout *layout = layout_named(name);
    if (layout && (layout->class >= FIRST_TYPE) == is_type)
        return layout;
    if (layout || !name.data)
        json_damaged(json, value, is_type ? "a type" : "a node");
    else
        error_set(json->decoding.error,
                  "it holds a '%.*s', which this mcidx does not know. Upgrade mcidx, or if that is "
                  "damage, delete the cache and run mypy again",
                  name.len < 60 ? (int)name.len : 60, name.data);
    return NULL;
}

static const struct field *find_field(const struct layout *layout, struct str key) {
    for (size_t i = 0; i < layout->field_count; i++)
        if (str_equal(layout->fields[i].key, key))
            return &layout->fields[i];
    return NULL;
}

/* Returns NULL only with an error. */
static struct object *read_object(struct json *json, int value, bool is_type) {
    const struct layout *layout = read_layout(json, value, is_type);
    if (!layout || !decoding_enter(&json->decoding))
        return NULL;
    struct object *object = layout_new_object(json->decoding.arena, layout);
    for (struct json_walk walk = json_members(json, value); json_next(json, &walk);) {
        const struct field *field = find_field(layout, walk.key);
        if (field && json_kind(json, walk.value) != JSON_NULL)
            read_field(json, walk.value, layout, field, object);
    }
    decoding_leave(&json->decoding);
    return object;
}

struct node *json_decode_data(struct str text, struct json_tokens *tokens, struct arena *arena,
                              struct error *error) {
    struct json json;
    if (!json_open(&json, text, tokens, (struct decoding){arena, error}))
        return NULL;
    int tree = json_get(&json, JSON_ROOT, STR("tree")); /* mypy 0.590 wraps the module */
    struct node *root = read_node(&json, tree == JSON_ABSENT ? JSON_ROOT : tree);
    if (tree != JSON_ABSENT && !decoding_ok(&json.decoding)) {
        *error = (struct error){0};
        error_set(error, "it is from mypy 0.590 or older, which is too old. Run a newer mypy");
    }
    return decoding_ok(&json.decoding) ? root : NULL;
}
