/* How much of an API is fully typed. */
#ifndef MCIDX_QUERY_API_COVERAGE_H
#define MCIDX_QUERY_API_COVERAGE_H

#include "query/api/api.h"
#include "query/api/slots.h"

struct gap_cause {
    unsigned bit;
    const char *code;  /* as the view `any_types` has it, if it does */
    const char *words; /* for people */
};

/* A place in a definition whose type a caller cannot rely on. */
struct gap {
    const char *path;
    const struct symbol *definition;
    struct slot slot;
    const struct gap_cause *cause;
    const struct symbol *culprit; /* for a class with gaps, where one of them starts */
};

struct tally {
    const struct module *module; /* that defines them; NULL in the total */
    int64_t symbols, typed;
    int64_t explicit_any; /* of the typed, those that say Any */
    VEC(struct gap) gaps;
};

struct coverage {
    VEC(struct tally *) modules; /* by name */
    struct tally total;
    /* Modules with a type that counts as inferred, and no source to show otherwise. */
    size_t unsure_modules;
};

/* Counts each of the package's own definitions once. Modules and type variables do not count. A
 * strict count follows "type completeness", as docs/api.md states it. */
struct coverage coverage_measure(const struct api *api, bool is_strict);

/* Rounded down to a tenth, so that 100.0 means all. */
double tally_percent(const struct tally *tally);

bool tally_reaches(const struct tally *tally, double percent);

#endif
