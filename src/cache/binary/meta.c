#include "cache/binary/decode.h"

#include "cache/binary/cursor.h"
#include "cache/model/layout.h"

enum {
    PRIMITIVE_ENCODING = 0,
    /* From this cache version, diagnostics have a record of their own and a meta has more
     * fields. */
    SPLIT_VERSION = 7,
};

static bool is_known_version(unsigned version) {
    static const unsigned char known[] = {0, 1, 7, 8, 10, LAST_TESTED_VERSION};
    return memchr(known, (int)version, sizeof known);
}

static void skip_values(struct cursor *cursor, int count) {
    while (count-- > 0)
        cursor_skip(cursor);
}

/* Unlike other tuples, this one has no count. */
static struct diagnostic read_diagnostic(struct cursor *cursor) {
    struct diagnostic diagnostic = {0};
    cursor_expect(cursor, TAG_TUPLE, "a diagnostic");
    cursor_skip(cursor); /* path */
    diagnostic.line = cursor_int(cursor);
    diagnostic.column = cursor_int(cursor);
    skip_values(cursor, 2); /* end_line, end_column */
    diagnostic.severity = cursor_str(cursor);
    diagnostic.message = cursor_str(cursor);
    diagnostic.code = cursor_str(cursor);
    return diagnostic;
}

static void read_diagnostics(struct cursor *cursor, struct diagnostic_list *list) {
    bool are_printed = cursor_peek(cursor) == TAG_STRS;
    DECODING_LIST(&cursor->decoding, *list,
                  cursor_count(cursor, are_printed ? TAG_STRS : TAG_LIST));
    for (size_t i = 0; i < list->count && cursor_ok(cursor); i++)
        list->items[i] = are_printed ? (struct diagnostic){.printed = cursor_bare_str(cursor)}
                                     : read_diagnostic(cursor);
}

static void read_fixed_fields(struct cursor *cursor, struct meta *meta) {
    meta->module = cursor_str(cursor);
    meta->path = cursor_str(cursor);
    meta->mtime = cursor_int(cursor);
    meta->size = cursor_int(cursor);
    meta->digest = cursor_str(cursor);
    meta->dependencies = cursor_strs(cursor);
    meta->data_mtime = cursor_int(cursor);
    meta->suppressed = cursor_strs(cursor);
}

static void read_options(struct cursor *cursor, struct meta *meta) {
    for (size_t left = cursor_count(cursor, TAG_MAP); left > 0 && cursor_ok(cursor); left--) {
        if (str_equal(cursor_bare_str(cursor), STR("platform")))
            meta->platform = cursor_str(cursor);
        else
            cursor_skip(cursor);
    }
}

static void read_versioned_fields(struct cursor *cursor, unsigned version, struct meta *meta) {
    bool is_split = version >= SPLIT_VERSION;
    if (is_split) /* imports_ignored: a count with no tag, and then pairs */
        for (size_t left = cursor_bare_count(cursor); left > 0 && cursor_ok(cursor); left--)
            skip_values(cursor, 2);
    read_options(cursor, meta);
    if (is_split)
        cursor_skip(cursor); /* suppressed_deps_opts */
    meta->priorities = cursor_ints(cursor);
    meta->lines = cursor_ints(cursor);
    skip_values(cursor, 2); /* dep_hashes, interface_hash */
    if (is_split)
        cursor_skip(cursor); /* trans_dep_hash */
    else
        read_diagnostics(cursor, &meta->diagnostics);
    meta->mypy_version = cursor_str(cursor);
    meta->ignores_errors = cursor_bool(cursor);
    cursor_skip(cursor); /* plugin_data */
    cursor_expect_end(cursor);
}

bool binary_decode_meta(struct str bytes, struct arena *arena, struct meta *meta,
                        struct error *error) {
    struct cursor cursor = {{arena, error}, bytes};
    if (cursor_byte(&cursor) != PRIMITIVE_ENCODING)
        return error_set(error, "it is in no encoding that this mcidx knows. Upgrade mcidx, or if "
                                "that is damage, delete the cache and run mypy again");
    unsigned version = cursor_byte(&cursor);
    meta->cache_version = version ? version : 1; /* The two lay their data out alike. */
    read_fixed_fields(&cursor, meta);
    if (is_known_version(version)) {
        read_versioned_fields(&cursor, version, meta);
        return cursor_ok(&cursor);
    }
    struct meta trial = *meta;
    struct cursor ahead = cursor;
    ahead.decoding.error = &(struct error){0};
    if (version > LAST_TESTED_VERSION)
        read_versioned_fields(&ahead, version, &trial);
    if (version > LAST_TESTED_VERSION && cursor_ok(&ahead))
        *meta = trial;
    else
        meta->unknown_version = version;
    meta->is_untested = !meta->unknown_version;
    return cursor_ok(&cursor);
}

bool binary_decode_diagnostics(struct str bytes, struct arena *arena, struct diagnostic_list *list,
                               struct error *error) {
    struct cursor cursor = {{arena, error}, bytes};
    if (cursor_peek(&cursor) == TAG_STRS)
        skip_values(&cursor, 3); /* meta_ex: dependencies, suppressed, dep_hashes */
    read_diagnostics(&cursor, list);
    cursor_expect_end(&cursor);
    return cursor_ok(&cursor);
}
