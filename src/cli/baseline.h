/* The findings that a project has agreed to live with. An entry is a line of text without a line
 * number, so it holds wherever its finding moves in the file. */
#ifndef MCIDX_CLI_BASELINE_H
#define MCIDX_CLI_BASELINE_H

#include "base/map.h"
#include "cli/call.h"

extern const struct option option_baseline, option_update;
#define BASELINE_OPTIONS &option_baseline, &option_update

struct baseline {
    struct call *call;
    const char *path; /* NULL without --baseline */
    struct map left;  /* how many more findings each entry excuses */
    size_t left_count;
    struct cstr_vec met;
};

/* These say why if they fail. */
bool baseline_open(struct call *call, struct baseline *baseline);

/* With --update, writes the entries that were met. Otherwise says if some were not needed. Call it
 * only if the whole project was seen. */
bool baseline_close(struct baseline *baseline);

/* Whether a finding is to be left out. `path` is from the root, or NULL. */
bool baseline_excuses(struct baseline *baseline, const char *path, const char *finding);

#endif
