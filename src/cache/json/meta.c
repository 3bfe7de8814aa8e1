#include "cache/json/decode.h"

static struct diagnostic read_diagnostic(struct json *json, int value) {
    if (json_kind(json, value) == JSON_STRING)
        return (struct diagnostic){.printed = json_string(json, value)};
    enum { PATH, LINE, COLUMN, END_LINE, END_COLUMN, SEVERITY, MESSAGE, CODE, FIELD_COUNT };
    int fields[FIELD_COUNT];
    struct json_walk walk = json_items(json, value);
    for (int i = 0; i < FIELD_COUNT; i++)
        fields[i] = json_next_value(json, &walk);
    return (struct diagnostic){
        .line = json_int(json, fields[LINE]),
        .column = json_int(json, fields[COLUMN]),
        .severity = json_string(json, fields[SEVERITY]),
        .message = json_string(json, fields[MESSAGE]),
        .code = json_string(json, fields[CODE]),
    };
}

static void read_diagnostics(struct json *json, int array, struct diagnostic_list *list) {
    struct json_walk walk = json_items(json, array);
    DECODING_LIST(&json->decoding, *list, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++)
        list->items[i] = read_diagnostic(json, walk.value);
}

static void read_options(struct json *json, int options, struct meta *meta) {
    meta->has_untagged_data = json_bool(json, json_get(json, options, STR("fixed_format_cache")));
    meta->platform = json_string(json, json_get(json, options, STR("platform")));
}

static void read_member(struct json *json, struct str key, int value, struct meta *meta) {
    if (str_equal(key, STR("id")))
        meta->module = json_string(json, value);
    else if (str_equal(key, STR("path")))
        meta->path = json_string(json, value);
    else if (str_equal(key, STR("hash")))
        meta->digest = json_string(json, value);
    else if (str_equal(key, STR("version_id")))
        meta->mypy_version = json_string(json, value);
    else if (str_equal(key, STR("mtime")))
        meta->mtime = json_int(json, value);
    else if (str_equal(key, STR("size")))
        meta->size = json_int(json, value);
    else if (str_equal(key, STR("data_mtime")))
        meta->data_mtime = json_int(json, value);
    else if (str_equal(key, STR("dependencies")))
        meta->dependencies = json_strings(json, value);
    else if (str_equal(key, STR("suppressed")))
        meta->suppressed = json_strings(json, value);
    else if (str_equal(key, STR("dep_prios")))
        meta->priorities = json_ints(json, value);
    else if (str_equal(key, STR("dep_lines")))
        meta->lines = json_ints(json, value);
    else if (str_equal(key, STR("error_lines")))
        read_diagnostics(json, value, &meta->diagnostics);
    else if (str_equal(key, STR("ignore_all")))
        meta->ignores_errors = json_bool(json, value);
    else if (str_equal(key, STR("options")))
        read_options(json, value, meta);
}

bool json_decode_meta(struct str text, struct json_tokens *tokens, struct arena *arena,
                      struct meta *meta, struct error *error) {
    struct json json;
    if (!json_open(&json, text, tokens, (struct decoding){arena, error}))
        return false;
    for (struct json_walk walk = json_members(&json, JSON_ROOT); json_next(&json, &walk);)
        read_member(&json, walk.key, walk.value, meta);
    /* Later releases can list the option too, and mean the tagged format by it. */
    meta->has_untagged_data &= str_starts_with(meta->mypy_version, STR("1.18."));
    return decoding_ok(&json.decoding);
}
