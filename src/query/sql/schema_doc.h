/* The meaning of each view and column, read from the comments of the views in schema/. */
#ifndef MCIDX_QUERY_SQL_SCHEMA_DOC_H
#define MCIDX_QUERY_SQL_SCHEMA_DOC_H

#include "base/vec.h"

struct column_doc {
    const char *name, *description;
};

struct view_doc {
    const char *name, *description;
    VEC(struct column_doc) columns;
};

struct view_docs {
    VEC_OF(struct view_doc);
};

/* Needs no index: it reads the schema that is built in. */
struct view_docs schema_doc_read(struct arena *arena);

#endif
