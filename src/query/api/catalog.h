/* An API in words: the answer of `mcidx api`. */
#ifndef MCIDX_QUERY_API_CATALOG_H
#define MCIDX_QUERY_API_CATALOG_H

#include "query/api/api.h"

struct catalog_entry {
    const char *path, *fullname;
    const char *kind; /* NULL if the export leads out of the index */
    bool is_member;
    struct cstr_vec summaries; /* a line for each overload */
};

struct catalog {
    VEC_OF(struct catalog_entry);
};

/* In the order of api_listing(). */
struct catalog catalog_of(const struct api *api);

#endif
