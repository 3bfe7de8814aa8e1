/* How each class of mypy's is written: its JSON keys and, in order, its binary fields. The binary
 * decoder walks these tables and the JSON decoder looks keys up in them. */
#ifndef MCIDX_CACHE_MODEL_LAYOUT_H
#define MCIDX_CACHE_MODEL_LAYOUT_H

#include "cache/model/decoding.h"
#include "cache/model/model.h"

enum wire {
    WIRE_IGNORED,
    WIRE_STR,
    WIRE_STRS,
    WIRE_INT,
    WIRE_INTS,
    WIRE_TYPE,
    WIRE_TYPES,
    WIRE_NODE,
    WIRE_NODES,
    WIRE_LITERAL,
    WIRE_FLAG,          /* a bool that sets `flag` when true */
    WIRE_INVERTED_FLAG, /* a bool that sets `flag` when false */
    WIRE_FLAGS,         /* names, bools or bits, as the layout's flag_names say */
    WIRE_SYMBOLS,       /* a symbol table, into a node_list */
    WIRE_PRESENCE,      /* any value, which sets `flag` unless it is none */
    WIRE_METADATA,      /* a class's plugin data, which says if it is a dataclass, and frozen */
    WIRE_NAMED_TYPES,   /* a TypedDict's items, into `names` and `items` */
    WIRE_ANY_KIND,      /* a number, or up to mypy 0.630 its name */
};

/* A binary data record carries no version. Its meta gives one, if it has a meta; without, the next
 * tag tells the released layouts apart. */
enum presence {
    ALWAYS,
    JSON_ONLY,
    IF_BOOL,
    IF_INT,
    UNLESS_LIST,
    UNLESS_END,
};

struct field {
    struct str key; /* empty for a field that JSON lacks, or that we ignore */
    enum wire wire;
    enum presence presence;
    unsigned offset; /* of the member that receives it */
    unsigned flag;
    unsigned char since; /* the first cache version that has it; 0 if the version cannot tell */
};

enum { LAST_TESTED_VERSION = 11, NEWEST_VERSION = 254, NO_VERSION = 255 };

struct flag_name {
    struct str name;
    unsigned flag;              /* 0 for one that we do not keep */
    unsigned char since, until; /* the cache versions that give it a bit; 0 for no bound */
};

struct flag_names {
    const struct flag_name *items; /* in the order of the bits */
    size_t count;
};

struct layout {
    struct str name;
    unsigned char tag; /* 0 for a spelling that only JSON had */
    enum object_class class;
    const struct field *fields;
    size_t field_count;
    const struct flag_names *flag_names;
};

/* These return NULL for a class that we do not know. */
const struct layout *layout_named(struct str name);
const struct layout *layout_tagged(unsigned tag);

/* Returns a zeroed node or type of the layout's class. */
struct object *layout_new_object(struct arena *arena, const struct layout *layout);

/* Returns the type that a class name alone stands for, or NULL past the memory limit. */
struct mypy_type *layout_new_instance(struct decoding *decoding, struct str name);

static inline void *field_member(const struct field *field, struct object *object) {
    return (char *)object + field->offset;
}

#endif
