/* What mypy's configuration says about its cache, found as mypy's config_parser.py finds it. */
#ifndef MCIDX_PROJECT_MYPY_CONFIG_H
#define MCIDX_PROJECT_MYPY_CONFIG_H

#include "base/arena.h"

struct mypy_config {
    const char *path;      /* NULL if there is no such file */
    const char *cache_dir; /* with ~ and variables expanded; NULL if the file does not set it */
};

/* The configuration that is in `folder` itself. */
struct mypy_config mypy_config_in(struct arena *arena, const char *folder);

/* The one that mypy reads when it runs in `folder`: there, above it within the repository, or in
 * the user's home. */
struct mypy_config mypy_config_for(struct arena *arena, const char *folder);

bool folder_is_repository(struct arena *arena, const char *folder);

/* Expands a leading ~ or ~user. */
const char *path_expand_home(struct arena *arena, const char *path);

#endif
