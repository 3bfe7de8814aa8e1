/* SQL's REGEXP operator, for patterns as Python's users write them. */
#ifndef MCIDX_QUERY_SQL_REGEXP_H
#define MCIDX_QUERY_SQL_REGEXP_H

#include "store/db.h"

/* `text REGEXP pattern` then asks what re.search() does. The syntax is PCRE2's. */
void regexp_install(struct db *db);

#endif
