/* The header of a definition, as written, on one line. */
#ifndef MCIDX_PYTHON_HEADER_H
#define MCIDX_PYTHON_HEADER_H

#include "python/parse.h"

/* Such as "def save(self, *, force: bool = False) -> None", "class Disk(Store)" or "size: int". */
const char *header_text(struct arena *arena, const struct syntax_tree *tree,
                        const struct syntax *statement, const char *name);

#endif
