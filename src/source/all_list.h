/* Tells an empty __all__ from a computed one, which look the same in a cache. */
#ifndef MCIDX_SOURCE_ALL_LIST_H
#define MCIDX_SOURCE_ALL_LIST_H

#include "base/str.h"

/* Whether every statement that starts with __all__ assigns it [] or (). */
bool all_list_is_written_empty(struct str source);

#endif
