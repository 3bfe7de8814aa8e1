#include "project/git.h"

#include "base/file.h"
#include "base/path.h"
#include "base/patterns.h"
#include "base/process.h"

extern char **environ;

enum { MOST_OUTPUT = 1 << 30 };

const char *git_top(struct arena *arena, const char *folder) {
    for (; !file_exists(path_join(arena, folder, ".git")); folder = path_parent(arena, folder))
        if (cstr_equal(folder, "/"))
            return NULL;
    return folder;
}

static struct cstr_vec environment(struct arena *arena) {
    /* A hook's variables are relative to where the hook began, or name a half-made commit. */
    static const char *const dropped[] = {
        "GIT_DIR=*",         "GIT_WORK_TREE=*",      "GIT_INDEX_FILE=*",     "GIT_COMMON_DIR=*",
        "GIT_*_PATHSPECS=*", "GIT_OPTIONAL_LOCKS=*", "GIT_ALLOW_PROTOCOL=*", NULL};
    struct cstr_vec variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!patterns_match(dropped, *variable))
            VEC_PUSH(arena, variables, *variable);
    VEC_PUSH(arena, variables, "GIT_OPTIONAL_LOCKS=0");
    /* A partial clone would fetch what it lacks, with whatever transport it has configured. */
    VEC_PUSH(arena, variables, "GIT_ALLOW_PROTOCOL=none");
    VEC_PUSH(arena, variables, NULL);
    return variables;
}

struct str git_ask(struct arena *arena, const char *folder, const char *const *words,
                   struct str input) {
    const char *const start[] = {"git", "-C", folder, "-c", "core.fsmonitor=", "--no-pager"};
    struct cstr_vec line = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        VEC_PUSH(arena, line, start[i]);
    for (; *words; words++)
        VEC_PUSH(arena, line, *words);
    VEC_PUSH(arena, line, NULL);

    /* It starts outside the checkout, so that a "." on PATH cannot find a program there. */
    struct process process = {line.items, environment(arena).items, "/", input, MOST_OUTPUT};
    struct buf out = {0};
    struct str answer = {0};
    if (process_run(&process, &out) == 0)
        answer = (struct str){arena_cstr(arena, buf_str(&out)), out.len};
    buf_release(&out);
    return answer;
}

struct cstr_vec git_split(struct arena *arena, struct str answer, char separator) {
    struct cstr_vec pieces = {0};
    for (size_t start = 0, at = 0; at < answer.len; at++) {
        if (answer.data[at] != separator)
            continue;
        VEC_PUSH(arena, pieces, arena_cstr(arena, str_slice(answer, start, at)));
        start = at + 1;
    }
    return pieces;
}
