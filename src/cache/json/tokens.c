#include "cache/json/tokens.h"

#include "base/buf.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "cache/model/limits.h"

#include <stdlib.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS /* Without them, jsmn takes quadratic time on wide objects. */
#include <jsmn.h>

/* jsmn takes quadratic time on deep nesting too, so it is paused this often to check the depth. */
enum { TOKENS_PER_PAUSE = 4096 };

void json_tokens_release(struct json_tokens *tokens) {
    free(tokens->array);
    *tokens = (struct json_tokens){0};
}

static const jsmntok_t *token_at(const struct json *json, int value) {
    return (const jsmntok_t *)json->array + value;
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* Leaves out a byte-order mark and the white space at both ends. */
static struct str trim(struct str text) {
    const struct str mark = STR("\xef\xbb\xbf");
    size_t start = str_starts_with(text, mark) ? mark.len : 0;
    while (start < text.len && is_space(text.data[start]))
        start++;
    while (text.len > start && is_space(text.data[text.len - 1]))
        text.len--;
    return str_slice(text, start, text.len);
}

bool json_recognize(struct str text) {
    return str_starts_with(trim(text), STR("{"));
}

static bool is_too_deep(const jsmntok_t *tokens, int innermost) {
    int steps = 0; /* a container and its key are two */
    int depth = 0;
    for (int at = innermost; at >= 0; at = tokens[at].parent) {
        depth += tokens[at].type == JSMN_OBJECT || tokens[at].type == JSMN_ARRAY;
        if (depth > LIMIT_DEPTH || ++steps > 2 * LIMIT_DEPTH)
            return true;
    }
    return false;
}

static bool tokenize(struct json *json, struct json_tokens *tokens) {
    jsmn_parser parser;
    jsmn_init(&parser);
    for (unsigned allowed = TOKENS_PER_PAUSE;; allowed += TOKENS_PER_PAUSE) {
        if (allowed > tokens->capacity) {
            tokens->capacity = allowed + allowed / 2;
            tokens->array = memory_resize(tokens->array, tokens->capacity, sizeof(jsmntok_t));
        }
        int status = jsmn_parse(&parser, json->text.data, json->text.len, tokens->array, allowed);
        if (status >= 0)
            break;
        if (is_too_deep(tokens->array, parser.toksuper))
            return error_set(json->decoding.error, LIMIT_DEPTH_MESSAGE, LIMIT_DEPTH);
        if (status != JSMN_ERROR_NOMEM) {
            bool is_cut = status == JSMN_ERROR_PART;
            decoding_damaged(&json->decoding, parser.pos, is_cut ? "more JSON" : "valid JSON");
            return false;
        }
        if (allowed >= LIMIT_JSON_TOKENS)
            return error_set(json->decoding.error, "it has more than the limit of %d JSON values",
                             LIMIT_JSON_TOKENS);
    }
    json->array = tokens->array;
    json->count = (int)parser.toknext;
    return true;
}

bool json_open(struct json *json, struct str text, struct json_tokens *tokens,
               struct decoding decoding) {
    *json = (struct json){.decoding = decoding, .text = trim(text), .walked = JSON_ABSENT};
    if (!json_recognize(text))
        decoding_damaged(&json->decoding, 0, "a JSON object");
    else if (tokenize(json, tokens) && (size_t)token_at(json, JSON_ROOT)->end != json->text.len)
        decoding_damaged(&json->decoding, (size_t)token_at(json, JSON_ROOT)->end, "the end");
    return decoding_ok(&json->decoding);
}

void json_damaged(struct json *json, int value, const char *expected) {
    size_t offset = value == JSON_ABSENT ? 0 : (size_t)token_at(json, value)->start;
    decoding_damaged(&json->decoding, offset, expected);
}

static struct str raw_text(const struct json *json, int value) {
    const jsmntok_t *token = token_at(json, value);
    return (struct str){json->text.data + token->start, (size_t)(token->end - token->start)};
}

enum json_kind json_kind(const struct json *json, int value) {
    if (value == JSON_ABSENT)
        return JSON_NULL;
    switch (token_at(json, value)->type) {
    case JSMN_OBJECT:
        return JSON_OBJECT;
    case JSMN_ARRAY:
        return JSON_ARRAY;
    case JSMN_STRING:
        return JSON_STRING;
    default:
        return str_equal(raw_text(json, value), STR("null")) ? JSON_NULL : JSON_WORD;
    }
}

static bool is_present(struct json *json, int value, enum json_kind wanted, const char *expected) {
    enum json_kind kind = json_kind(json, value);
    if (kind != wanted && kind != JSON_NULL)
        json_damaged(json, value, expected);
    return kind == wanted;
}

/* jsmn has checked that four hexadecimal digits follow each \u. */
static uint32_t code_unit(const char *escape) {
    char digits[5] = {0};
    return (uint32_t)strtoul(memcpy(digits, escape + 2, 4), NULL, 16);
}

/* Appends what the escape at the start of `rest` stands for, and returns its length. */
static size_t add_escaped(struct buf *out, struct str rest) {
    static const char letters[] = "bfnrt";
    if (rest.data[1] != 'u') {
        const char *letter = strchr(letters, rest.data[1]);
        buf_add(out, (struct str){letter ? &"\b\f\n\r\t"[letter - letters] : &rest.data[1], 1});
        return 2;
    }
    uint32_t first = code_unit(rest.data);
    struct str after = str_slice(rest, 6, rest.len);
    uint32_t second = str_starts_with(after, STR("\\u")) ? code_unit(after.data) : 0;
    bool is_pair = (first & 0xfc00) == 0xd800 && (second & 0xfc00) == 0xdc00;
    utf8_add(out, is_pair ? 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff)) : first);
    return is_pair ? 12 : 6;
}

static struct str unescape(struct arena *arena, struct str raw) {
    struct buf out = {0};
    for (size_t at = 0; at < raw.len;) {
        if (raw.data[at] == '\\')
            at += add_escaped(&out, str_slice(raw, at, raw.len));
        else
            buf_add_char(&out, raw.data[at++]);
    }
    struct str text = {arena_cstr(arena, buf_str(&out)), out.len};
    buf_release(&out);
    return text;
}

static struct str string_text(struct json *json, int value) {
    struct str raw = raw_text(json, value);
    return memchr(raw.data, '\\', raw.len) ? unescape(json->decoding.arena, raw) : raw;
}

struct str json_string(struct json *json, int value) {
    return is_present(json, value, JSON_STRING, "a string") ? string_text(json, value)
                                                            : (struct str){0};
}

struct str json_word(struct json *json, int value) {
    return is_present(json, value, JSON_WORD, "a number or a boolean") ? raw_text(json, value)
                                                                       : (struct str){0};
}

int64_t json_int(struct json *json, int value) {
    enum { MOST_DIGITS = 18 };
    struct str word = json_word(json, value);
    size_t first = str_starts_with(word, STR("-"));
    size_t at = first;
    int64_t number = 0;
    for (; at < word.len && at < MOST_DIGITS && word.data[at] >= '0' && word.data[at] <= '9'; at++)
        number = number * 10 + (word.data[at] - '0');
    /* A fraction is dropped: early releases wrote times as they came from stat(). */
    if (word.data && (at == first || (at < word.len && word.data[at] != '.')))
        json_damaged(json, value, "an integer");
    return first ? -number : number;
}

bool json_bool(struct json *json, int value) {
    struct str word = json_word(json, value);
    bool is_true = str_equal(word, STR("true"));
    if (word.data && !is_true && !str_equal(word, STR("false")))
        json_damaged(json, value, "a boolean");
    return is_true;
}

struct str_list json_strings(struct json *json, int value) {
    struct json_walk walk = json_items(json, value);
    struct str_list list;
    DECODING_LIST(&json->decoding, list, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++)
        list.items[i] = json_string(json, walk.value);
    return list;
}

struct int_list json_ints(struct json *json, int value) {
    struct json_walk walk = json_items(json, value);
    struct int_list list;
    DECODING_LIST(&json->decoding, list, walk.count);
    for (size_t i = 0; json_next(json, &walk); i++)
        list.items[i] = json_int(json, walk.value);
    return list;
}

static struct json_walk start_walk(struct json *json, int container, bool is_there) {
    int count = is_there ? token_at(json, container)->size : 0;
    return (struct json_walk){
        .value = container, .count = (size_t)count, .container = container, .left = count};
}

struct json_walk json_members(struct json *json, int object) {
    return start_walk(json, object, is_present(json, object, JSON_OBJECT, "an object"));
}

struct json_walk json_items(struct json *json, int array) {
    return start_walk(json, array, is_present(json, array, JSON_ARRAY, "an array"));
}

/* The first token after a value and all inside it. Tokens are in the order of the text, so doubling
 * steps find it in logarithmic time, and skipping stays cheap however deep values nest. */
static int token_after(const struct json *json, int value) {
    if (token_at(json, value)->size == 0)
        return value + 1;
    if (value == json->walked)
        return json->after_walked;
    int end = token_at(json, value)->end;
    int inside = value;
    int step = 1;
    for (; step < json->count - inside && token_at(json, inside + step)->start < end; step *= 2)
        inside += step;
    while ((step /= 2) > 0)
        if (step < json->count - inside && token_at(json, inside + step)->start < end)
            inside += step;
    return inside + 1;
}

static bool is_child(const struct json *json, int token, int parent) {
    return token < json->count && token_at(json, token)->parent == parent;
}

bool json_next(struct json *json, struct json_walk *walk) {
    if (!walk->count || !decoding_ok(&json->decoding))
        return false;
    int next = walk->value == walk->container ? walk->value + 1 : token_after(json, walk->value);
    if (walk->left == 0) {
        json->walked = walk->container;
        json->after_walked = next;
        return false;
    }
    walk->left--;
    bool is_sound = is_child(json, next, walk->container);
    if (is_sound && token_at(json, walk->container)->type == JSMN_OBJECT) {
        const jsmntok_t *key = token_at(json, next);
        is_sound = key->type == JSMN_STRING && key->size == 1 && is_child(json, next + 1, next);
        if (is_sound)
            walk->key = raw_text(json, next++);
    }
    if (is_sound)
        walk->value = next;
    else
        json_damaged(json, walk->value, "a well-formed object or array");
    return is_sound;
}

struct str json_key(struct json *json, const struct json_walk *walk) {
    return string_text(json, walk->value - 1);
}

int json_next_value(struct json *json, struct json_walk *walk) {
    return json_next(json, walk) ? walk->value : JSON_ABSENT;
}

int json_get(struct json *json, int object, struct str key) {
    for (struct json_walk walk = json_members(json, object); json_next(json, &walk);)
        if (str_equal(walk.key, key))
            return walk.value;
    return JSON_ABSENT;
}
