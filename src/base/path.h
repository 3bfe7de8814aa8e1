/* File names as text. Results live in the arena or point into an argument. */
#ifndef MCIDX_BASE_PATH_H
#define MCIDX_BASE_PATH_H

#include "base/arena.h"

/* An absolute `name` is returned as it is, and so is any name in the folder "". */
const char *path_join(struct arena *arena, const char *folder, const char *name);

/* The parent of "/" is "/", and that of a bare name is ".". */
const char *path_parent(struct arena *arena, const char *path);

const char *path_name(const char *path);

/* The rest of `path` if it is inside `folder`, "." if it is `folder`, and otherwise NULL. */
const char *path_below(const char *folder, const char *path);

/* `path` relative to `folder` if it is inside it, and otherwise unchanged. */
const char *path_shorten(const char *folder, const char *path);

/* Whether it starts with a slash or, as on Windows, with a drive. */
bool path_is_absolute(const char *path);

/* An absolute path without its "." and ".." parts, taken as text. */
const char *path_without_dots(struct arena *arena, const char *path);

/* The absolute path without links, or NULL with errno set if it leads nowhere. */
const char *path_real(struct arena *arena, const char *path);

/* A copy with each backslash turned into a slash, for names that were written on Windows. */
char *path_with_slashes(struct arena *arena, const char *path);

#endif
