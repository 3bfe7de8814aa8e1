/* JSON text as jsmn's tokens, with checked ways to read them. jsmn is lenient, because it must
 * accept Python's bare NaN and Infinity, so the structure is checked as it is walked. */
#ifndef MCIDX_CACHE_JSON_TOKENS_H
#define MCIDX_CACHE_JSON_TOKENS_H

#include "cache/model/decoding.h"
#include "cache/model/model.h"

/* The memory for tokens, which a thread reuses from record to record. Zeroed, it is ready. */
struct json_tokens {
    void *array; /* of jsmntok_t, whose size depends on how tokens.c includes jsmn */
    size_t capacity;
};

void json_tokens_release(struct json_tokens *tokens);

struct json {
    struct decoding decoding;
    struct str text;
    const void *array;
    int count;
    int walked, after_walked; /* the container whose walk ended last, and the token after it */
};

/* A value is the number of its token. */
enum { JSON_ROOT = 0, JSON_ABSENT = -1 };

enum json_kind { JSON_NULL, JSON_OBJECT, JSON_ARRAY, JSON_STRING, JSON_WORD };

/* A walk over an object's members or an array's items. */
struct json_walk {
    struct str key; /* as written, which is enough to compare with a plain word; see json_key() */
    int value;
    size_t count;
    int container, left;
};

/* Whether `text` starts like a JSON object. */
bool json_recognize(struct str text);

/* Tokenizes one object. A failure, here or later, is left in `decoding.error`. */
bool json_open(struct json *json, struct str text, struct json_tokens *tokens,
               struct decoding decoding);

/* JSON_ABSENT is null. The readers below give null an empty value, and fail on another kind. */
enum json_kind json_kind(const struct json *json, int value);
struct str json_string(struct json *json, int value);
struct str json_word(struct json *json, int value);
int64_t json_int(struct json *json, int value);
bool json_bool(struct json *json, int value);
struct str_list json_strings(struct json *json, int value);
struct int_list json_ints(struct json *json, int value);

struct json_walk json_members(struct json *json, int object);
struct json_walk json_items(struct json *json, int array);

/* Steps to the next member or item. Returns false at the end, and after any failure. */
bool json_next(struct json *json, struct json_walk *walk);

/* The current member's key, without its escapes. */
struct str json_key(struct json *json, const struct json_walk *walk);

/* Steps, and returns the value or else JSON_ABSENT. */
int json_next_value(struct json *json, struct json_walk *walk);

/* The value of a key, or JSON_ABSENT. */
int json_get(struct json *json, int object, struct str key);

void json_damaged(struct json *json, int value, const char *expected);

#endif
