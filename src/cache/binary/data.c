#include "cache/binary/decode.h"

#include "cache/binary/cursor.h"
#include "cache/model/layout.h"

static struct object *read_object(struct cursor *cursor, bool is_type);

/* These two return NULL only with an error. */
static struct node *read_node(struct cursor *cursor) {
    return (struct node *)read_object(cursor, false);
}

static struct mypy_type *read_type(struct cursor *cursor) {
    static const struct str builtins[] = {
        STR_INIT("builtins.str"),  STR_INIT("builtins.function"), STR_INIT("builtins.int"),
        STR_INIT("builtins.bool"), STR_INIT("builtins.object"),
    };
    if (cursor_accept(cursor, TAG_INSTANCE)) {
        int form = cursor_peek(cursor);
        if (cursor_accept(cursor, TAG_PLAIN_INSTANCE))
            return layout_new_instance(&cursor->decoding, cursor_bare_str(cursor));
        if (form >= TAG_FIRST_BUILTIN && form <= TAG_LAST_BUILTIN)
            return layout_new_instance(&cursor->decoding,
                                       builtins[cursor_byte(cursor) - TAG_FIRST_BUILTIN]);
    }
    return (struct mypy_type *)read_object(cursor, true);
}

static void read_types(struct cursor *cursor, struct mypy_types *list) {
    DECODING_LIST(&cursor->decoding, *list, cursor_count(cursor, TAG_LIST));
    for (size_t i = 0; i < list->count && cursor_ok(cursor); i++)
        list->items[i] = read_type(cursor);
}

/* Reads a list of nodes, or a mapping whose keys name them. */
static void read_nodes(struct cursor *cursor, enum tag tag, struct node_list *list) {
    DECODING_LIST(&cursor->decoding, *list, cursor_count(cursor, tag));
    for (size_t i = 0; i < list->count && cursor_ok(cursor); i++) {
        struct str key = tag == TAG_MAP ? cursor_bare_str(cursor) : (struct str){0};
        list->items[i] = read_node(cursor);
        if (list->items[i])
            list->items[i]->name = key;
    }
}

static unsigned read_dataclass(struct cursor *cursor) {
    unsigned flags = IS_DATACLASS;
    for (size_t left = cursor_count(cursor, TAG_MAP); left > 0 && cursor_ok(cursor); left--) {
        if (str_equal(cursor_bare_str(cursor), STR("frozen")) && cursor_peek(cursor) == TAG_TRUE)
            flags |= IS_FROZEN;
        cursor_skip(cursor);
    }
    return flags;
}

static unsigned read_metadata(struct cursor *cursor) {
    unsigned flags = 0;
    for (size_t left = cursor_count(cursor, TAG_MAP); left > 0 && cursor_ok(cursor); left--) {
        if (str_equal(cursor_bare_str(cursor), STR("dataclass")) && cursor_peek(cursor) == TAG_MAP)
            flags = read_dataclass(cursor);
        else
            cursor_skip(cursor);
    }
    return flags;
}

static void read_named_types(struct cursor *cursor, struct mypy_type *type) {
    size_t count = cursor_count(cursor, TAG_MAP);
    DECODING_LIST(&cursor->decoding, type->names, count);
    DECODING_LIST(&cursor->decoding, type->items, count);
    for (size_t i = 0; i < count && cursor_ok(cursor); i++) {
        type->names.items[i] = cursor_bare_str(cursor);
        type->items.items[i] = read_type(cursor);
    }
}

static unsigned read_flags(struct cursor *cursor, const struct flag_names *names) {
    enum { LAST_WITH_BOOLS = 1 };
    bool is_packed = cursor_peek(cursor) == TAG_INT;
    unsigned version = !is_packed                          ? LAST_WITH_BOOLS
                       : cursor->version > LAST_WITH_BOOLS ? cursor->version
                                                           : NEWEST_VERSION;
    uint64_t bits = is_packed ? (uint64_t)cursor_int(cursor) : 0;
    unsigned flags = 0;
    for (size_t i = 0; i < names->count && (bits || !is_packed); i++) {
        const struct flag_name *name = &names->items[i];
        if (version < name->since || (name->until && version > name->until))
            continue;
        flags |= (is_packed ? bits & 1 : cursor_bool(cursor)) ? name->flag : 0;
        bits >>= 1;
    }
    return flags;
}

static void read_field(struct cursor *cursor, const struct layout *layout,
                       const struct field *field, struct object *object) {
    void *member = field_member(field, object);
    switch (field->wire) {
    case WIRE_IGNORED:
        cursor_skip(cursor);
        break;
    case WIRE_STR:
        *(struct str *)member = cursor_str(cursor);
        break;
    case WIRE_STRS:
        *(struct str_list *)member = cursor_strs(cursor);
        break;
    case WIRE_INT:
    case WIRE_ANY_KIND:
        *(int64_t *)member = cursor_int(cursor);
        break;
    case WIRE_INTS:
        *(struct int_list *)member = cursor_ints(cursor);
        break;
    case WIRE_TYPE:
        *(struct mypy_type **)member = cursor_accept(cursor, TAG_NONE) ? NULL : read_type(cursor);
        break;
    case WIRE_TYPES:
        read_types(cursor, member);
        break;
    case WIRE_NODE:
        *(struct node **)member = read_node(cursor);
        break;
    case WIRE_NODES:
    case WIRE_SYMBOLS:
        read_nodes(cursor, field->wire == WIRE_NODES ? TAG_LIST : TAG_MAP, member);
        break;
    case WIRE_LITERAL:
        *(struct literal *)member = cursor_literal(cursor);
        break;
    case WIRE_FLAG:
    case WIRE_INVERTED_FLAG:
        object->flags |= cursor_bool(cursor) == (field->wire == WIRE_FLAG) ? field->flag : 0;
        break;
    case WIRE_FLAGS:
        object->flags |= read_flags(cursor, layout->flag_names);
        break;
    case WIRE_PRESENCE:
        object->flags |= cursor_peek(cursor) == TAG_NONE ? 0 : field->flag;
        cursor_skip(cursor);
        break;
    case WIRE_METADATA:
        object->flags |= read_metadata(cursor);
        break;
    case WIRE_NAMED_TYPES:
        read_named_types(cursor, (struct mypy_type *)object);
        break;
    }
}

static bool is_present(const struct cursor *cursor, const struct field *field) {
    if (field->since && cursor->version)
        return cursor->version >= field->since;
    int next_tag = cursor_peek(cursor);
    switch (field->presence) {
    case ALWAYS:
        return true;
    case JSON_ONLY:
        return false;
    case IF_BOOL:
        return next_tag == TAG_FALSE || next_tag == TAG_TRUE;
    case IF_INT:
        return next_tag == TAG_INT;
    case UNLESS_LIST:
        return next_tag != TAG_LIST;
    case UNLESS_END:
        return next_tag != TAG_END;
    }
    return false;
}

static struct object *read_object(struct cursor *cursor, bool is_type) {
    const struct layout *layout = layout_tagged((unsigned)cursor_peek(cursor));
    if (!layout || (layout->class >= FIRST_TYPE) != is_type) {
        cursor_damaged(cursor, is_type ? "a type" : "a node");
        return NULL;
    }
    if (!decoding_enter(&cursor->decoding))
        return NULL;
    cursor_byte(cursor);
    struct object *object = layout_new_object(cursor->decoding.arena, layout);
    for (size_t i = 0; i < layout->field_count; i++)
        if (is_present(cursor, &layout->fields[i]))
            read_field(cursor, layout, &layout->fields[i], object);
    /* A newer mypy adds its fields at the end. */
    while (cursor->version > LAST_TESTED_VERSION && cursor_ok(cursor) &&
           cursor_peek(cursor) != TAG_END)
        cursor_skip(cursor);
    cursor_expect(cursor, TAG_END, "the end of an object");
    decoding_leave(&cursor->decoding);
    return object;
}

static struct node *read_record(struct cursor cursor) {
    struct node *root = read_node(&cursor);
    cursor_expect_end(&cursor);
    return cursor_ok(&cursor) ? root : NULL;
}

struct node *binary_decode_data(struct str bytes, unsigned version, struct arena *arena,
                                struct error *error) {
    struct error ignored = {0};
    struct cursor by_version = {{arena, &ignored}, bytes, .version = version};
    struct node *root = version ? read_record(by_version) : NULL;
    /* An upgrade of mypy that was cut short leaves old metas beside new data. */
    return root ? root : read_record((struct cursor){{arena, error}, bytes});
}
