/* What an expression's value is, apart from how it is spelled: numbers and strings are read,
 * arithmetic is done, and a constant's name gives way to its value. */
#ifndef MCIDX_SEMANTIC_TYPING_VALUE_H
#define MCIDX_SEMANTIC_TYPING_VALUE_H

#include "python/syntax.h"
#include "semantic/symbols/index.h"

struct written_value {
    const char *shown;     /* for people; NULL if the value is not known */
    uint64_t digest;       /* with the values of constants */
    uint64_t names_digest; /* with their names */
    bool is_constant;      /* it is made of literals, so another digest is another value */
    bool is_blind;         /* it names a variable whose value is not known */
    bool is_too_large;     /* it names too many constants to follow them all */
    bool is_whole;
    int64_t whole;
};

/* `scope` is the class or module that `text` is written in. Either may be NULL. */
struct written_value value_of_text(struct index *index, const struct symbol *scope,
                                   const char *text);

/* The one expression that a variable or an attribute is given, or NULL. */
const char *value_assigned(struct index *index, const struct symbol *variable);

/* The same; but for a value that is too long to be kept, the name, which evaluates to it. */
const char *value_text_or_name(struct index *index, const struct symbol *variable);

/* The value of a keyword argument, if `call` is a call and has it. */
const struct syntax *value_keyword(const struct syntax *call, struct str keyword);

/* By the last part of the callee's name. `node` may be NULL. */
static inline bool value_is_call_of(const struct syntax *node, struct str name) {
    return syntax_is(node, SYNTAX_CALL) && str_equal(node->child[0]->name, name);
}

/* False if either is not known. */
bool value_may_differ(const struct written_value *a, const struct written_value *b);

#endif
