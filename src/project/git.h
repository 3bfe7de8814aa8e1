/* Asks git about a checkout, in ways that let the checkout's configuration start no program. */
#ifndef MCIDX_PROJECT_GIT_H
#define MCIDX_PROJECT_GIT_H

#include "base/vec.h"

/* The top of the repository that an absolute folder is in, or NULL. It runs nothing. */
const char *git_top(struct arena *arena, const char *folder);

/* Runs git in `folder` with `words`, which end with NULL. Gives what it printed, followed by a NUL,
 * or "no value" if git is missing or did not exit 0. */
struct str git_ask(struct arena *arena, const char *folder, const char *const *words,
                   struct str input);
#define GIT(arena, folder, ...)                                                                    \
    git_ask(arena, folder, (const char *const[]){__VA_ARGS__, NULL}, (struct str){0})

/* The pieces of an answer, each of which ends with `separator`. */
struct cstr_vec git_split(struct arena *arena, struct str answer, char separator);

#endif
