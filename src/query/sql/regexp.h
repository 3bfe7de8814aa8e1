/* SQL's REGEXP operator, for patterns as Python's users write them. */
#ifndef MCIDX_QUERY_SQL_REGEXP_H
#define MCIDX_QUERY_SQL_REGEXP_H

#include "store/db.h"

/* `text REGEXP pattern` then asks what re.search() does. What POSIX has no word for, such as a
 * look-ahead, is an error and never a different match. */
void regexp_install(struct db *db);

#endif
