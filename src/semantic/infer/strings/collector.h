/* The state that the parts of strings/ share while they go through a file. */
#ifndef MCIDX_SEMANTIC_INFER_STRINGS_COLLECTOR_H
#define MCIDX_SEMANTIC_INFER_STRINGS_COLLECTOR_H

#include "semantic/infer/job.h"
#include "semantic/infer/strings/composed.h"

struct collector {
    struct job *job;
    struct composer composer;
    const char *class;   /* the fullname of the one around the node in hand, or NULL */
    struct str function; /* the name of the one around the node; "?" for a nested one */
    struct map seen[MENTION_KIND_COUNT];    /* the last line of each text */
    struct map passed;                      /* see passed_as() in reflection.c */
    const struct syntax *looked_at;         /* a TUPLE of classes that are only tested for */
    const struct syntax *importing_globals; /* the globals() that tells __import__ its package */
    struct str asked_name;                  /* in the __getattr__ of a class, its parameter */
    struct str keywords_name;               /* the **kwargs of the nearest function that has one */
    bool is_in_header;     /* of a function whose parameters all come from tables */
    bool is_in_table;      /* whose values go to the parameters of that function */
    bool knows_its_folder; /* __file__ has come up */

    /* Parts of names count only in a file that looks names up. */
    bool reflects;
    VEC(struct mention) parts;
};

void collector_add(struct collector *collector, enum mention_kind kind, struct str text,
                   uint32_t line);

/* Notes that any member of a class or a module, which may be NULL, may be looked up. */
void collector_open(struct collector *collector, const char *owner, const struct syntax *node);

/* The first occurrence at a place or after it, if that is on the same line. */
struct occurrence *collector_find(const struct collector *collector, uint32_t line,
                                  uint32_t column);

/* The first occurrence of a NAME or an ATTRIBUTE. NULL for any other node, and for a local name. */
struct occurrence *collector_occurrence(const struct collector *collector,
                                        const struct syntax *node);

/* The fullname of what a NAME or an ATTRIBUTE means. NULL for any other node, and if unknown. */
const char *collector_target(const struct collector *collector, const struct syntax *node);

/* Those of a CALL's callee. */
unsigned collector_traits(const struct collector *collector, const struct syntax *call);

/* words.c: the names in a STRING, of which `is_list` says that it is no prose; and those in a
 * string that is put together. */
void words_read_string(struct collector *collector, const struct syntax *string, bool is_list);
void words_read_composed(struct collector *collector, const struct syntax *node);

/* Adds the start or the end of a pattern for a name, and tells whether it has either. */
bool words_read_pattern(struct collector *collector, const char *pattern,
                        const struct syntax *node);

/* reflection.c: a CALL that looks names up or imports, and an expression that is passed on. */
void reflection_read_call(struct collector *collector, const struct syntax *call);
void reflection_read_value(struct collector *collector, const struct syntax *value);

/* Reads a SUBSCRIPT if it is globals()[name] and something is known of the name. */
bool reflection_read_global(struct collector *collector, const struct syntax *subscript);

/* A NAME or an ATTRIBUTE that is handed on, in case it imports or runs code when it is called. */
void reflection_read_function(struct collector *collector, const struct syntax *value,
                              const struct occurrence *found);

/* A __dict__ or a __subclasses__, with the class that it is looked up on. */
void reflection_read_special(struct collector *collector, const struct syntax *named,
                             enum mention_kind kind);

#endif
