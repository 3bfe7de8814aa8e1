/* A rule of mcidx.ini, and what breaks it. Everything lives in the index's arena. */
#ifndef MCIDX_QUERY_CHECKS_RULES_RULE_H
#define MCIDX_QUERY_CHECKS_RULES_RULE_H

#include "project/settings.h"
#include "query/imports/graph.h"
#include "query/names/naming.h"

enum rule_kind { RULE_LAYERS, RULE_ACYCLIC, RULE_FORBID, RULE_SQL, RULE_KIND_COUNT };

/* A package, a module or a definition that a rule names. */
struct subject {
    const char *label;           /* as the rule has it */
    const char *name;            /* its own full name */
    const struct symbol *symbol; /* NULL for a package or a module */
    const struct symbol *class;  /* that a member was named through, which may only inherit it */
    int rank; /* its place in the rule's list, which all matches of a pattern share */
};

struct subjects {
    VEC_OF(struct subject);
};

struct violation {
    const char *path; /* relative to the root; NULL if a query gave none */
    int line;         /* 0 if there is none */
    const char *name;
    const char *message;
    struct edges chain; /* if it takes more than one import */
    bool is_possible;   /* it cannot be told whether the name there means this */
};

struct rule {
    const char *name;
    int line;
    enum rule_kind kind;
    struct subjects subjects, within, except;
    unsigned import_kinds; /* a bit for each enum import_kind */
    const char *query, *query_label;
    VEC(struct violation) violations; /* by place, with the possible ones last */
};

struct rules {
    VEC_OF(struct rule);
};

/* Reads every rule, and fails at the first mistake: a key that is unknown, or a name that matches
 * nothing. `namer` must start from the folder of the settings. */
bool rules_read(const struct namer *namer, const struct settings *settings, struct rules *rules,
                struct error *error);

/* Fills in the violations. Only a query can fail. */
bool rule_check(struct index *index, struct rule *rule, struct error *error);

/* What a name in the settings stands for. Fails with its line, and with suggestions. */
bool subject_read(const struct namer *namer, const struct settings *settings, struct ini_text item,
                  struct subject *subject, struct error *error);

/* The first of them that a dotted name is, or is under; or NULL. */
const struct subject *subjects_around(struct subjects subjects, const char *name);

/* The parts of rule_check(). */
void rule_check_layers(struct index *index, struct rule *rule);
void rule_check_cycles(struct index *index, struct rule *rule);
void rule_check_forbidden(struct index *index, struct rule *rule);
bool rule_check_query(struct index *index, struct rule *rule, struct error *error);

#endif
