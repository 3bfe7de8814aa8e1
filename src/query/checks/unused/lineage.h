/* What a class's bases, metaclass and decorators may do with it and with its members. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_LINEAGE_H
#define MCIDX_QUERY_CHECKS_UNUSED_LINEAGE_H

#include "query/checks/unused/hints.h"

struct lineage {
    unsigned holds;            /* enum hold */
    struct reason reason;      /* for the last that was added to those, or for `is_dumped` */
    bool has_unknown_base;     /* which may have any member, a private one too */
    bool has_library_base;     /* one that does more than give it a type */
    bool has_third_party_base; /* or an unknown one */
    bool has_stub_base;        /* a library base whose private members may not be declared */
    bool is_disguised;         /* an instance may be passed off as another type, as a proxy is */
    bool is_dumped;            /* its __dict__ may be read */
    bool is_test_case;
    bool has_fields; /* its attributes are data: of a dataclass, an enum, a model */
};

const struct lineage *lineage_of(struct hints *hints, const struct symbol *class);

/* The bits of enum hold that the decorators of a class or a function have between them. */
unsigned lineage_of_decorators(struct index *index, const struct symbol *definition);

/* Whether a symbol is in one of the project's files, and so not a library's. */
bool lineage_is_own(struct index *index, const struct symbol *symbol);

#endif
