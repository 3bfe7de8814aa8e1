/* What one file's inference asks of the others goes by keys. Each is a name without its owner, so a
 * miss has one as well as a hit, and a change to anything of that name asks the question again. */
#ifndef MCIDX_SEMANTIC_INFER_ASKS_H
#define MCIDX_SEMANTIC_INFER_ASKS_H

#include "base/hash.h"
#include "base/vec.h"

enum ask_kind {
    ASK_NAME, /* a module, or what a module or a class binds */
    ASK_BODY, /* all that is in a function or a class */
};

/* The name that stands for a module's `*` imports and its __all__. */
#define ASK_STARS STR("*")

/* The name that stands for what any file adds to sys.path. Every file asks for it. */
#define ASK_SEARCH_PATH STR("/")

/* The body that stands for the decorators in a module or a class. */
#define ASK_DECORATORS STR("@")

struct ask_keys {
    VEC_OF(uint32_t);
};

/* For a name's hash_key(). Never 0. */
static inline uint32_t ask_key_hashed(enum ask_kind kind, uint64_t digest) {
    uint32_t key = (uint32_t)digest + kind;
    return key ? key : 1;
}

static inline uint32_t ask_key(enum ask_kind kind, struct str name) {
    return ask_key_hashed(kind, hash_key(name));
}

#endif
