/* The coding line of a source file, and Python's names for codings. Private to this folder. */
#ifndef MCIDX_PYTHON_CODING_H
#define MCIDX_PYTHON_CODING_H

#include "base/arena.h"

/* The name in the coding line of `content`, or "no value". */
struct str coding_declared(struct str content);

/* What iconv calls the coding that Python calls `name`. NULL for UTF-8. */
const char *coding_for_iconv(struct arena *arena, struct str name);

#endif
