/* Which binding each bare name in a file has, by Python's scopes alone. Locals are among them. */
#ifndef MCIDX_SEMANTIC_INFER_LEXICAL_H
#define MCIDX_SEMANTIC_INFER_LEXICAL_H

#include "semantic/infer/infer.h"

struct lexical_name {
    const struct syntax *node;  /* named */
    const struct syntax *alias; /* the ALIAS, if an import binds it here */
    const void *binding; /* the same for the same variable; NULL if the file does not bind it */
    const struct syntax *scope; /* that holds the binding: a BLOCK for the module */
    bool is_local;
};

struct lexical_names {
    VEC_OF(struct lexical_name);
};

/* The names that are spelled in either of two ways. Files of the same shape give the same order. */
struct lexical_names lexical_names(struct inferrer *inferrer, struct arena *arena,
                                   const struct infer_source *source, struct str first,
                                   struct str second);

#endif
