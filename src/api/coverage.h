/* How much of an API is fully typed. */
#ifndef MCIDX_API_COVERAGE_H
#define MCIDX_API_COVERAGE_H

#include "api/api.h"

/* A place in a definition whose type is, or contains, an Any that nobody asked for. */
struct gap {
    const char *path;
    const struct symbol *definition;
    const char *role;      /* "parameter", "return", "type" or "base" */
    const char *parameter; /* for that role */
    const char *type;      /* NULL if there is none */
    const char *cause;     /* as the view `any_types` has it */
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
};

/* Counts each of the package's own definitions once. Modules and type variables do not count. */
struct coverage coverage_measure(const struct api *api);

#endif
