/* What the checks share: their formats, places as they print them, and their refusals. */
#ifndef MCIDX_CLI_OUTPUT_FINDINGS_H
#define MCIDX_CLI_OUTPUT_FINDINGS_H

#include "cli/call.h"
#include "project/outside/outside.h"
#include "semantic/symbols/files.h"

extern const struct option option_finding_format;

enum finding_format { FINDINGS_TEXT, FINDINGS_GITHUB, FINDINGS_JSON };

/* Each of these that fails has said why, and the command then exits 2. */

/* Reads --format and --json. */
bool findings_read_format(struct call *call, enum finding_format *format);

/* Whether the index has the project's files as they are now, and whether all of each could be read.
 */
bool findings_have_sources(struct call *call);
bool findings_see_all(struct call *call);

/* The latter, for files under `root` that were read apart from the index. */
bool findings_accept_unread(struct call *call, const char *root, struct unread_parts parts);

/* As a snapshot kept it, or else as the files are now. */
bool findings_read_outside(struct call *call, enum outside_extent extent, struct outside *outside);

/* Whether a path from the root is in the package of a workspace that the command was run in. */
bool finding_is_here(struct call *call, const char *path);

/* A path from the project's root, as it works from the working folder; and with its line. */
const char *finding_path(struct call *call, const char *path);
const char *finding_place(struct call *call, const char *path, int line);

struct finding {
    const char *path; /* from the project's root; NULL if there is none */
    int line;
    const char *title, *message;
    bool is_notice; /* and so no error */
};

/* Prints a workflow command of GitHub Actions, whose paths start from the repository. */
void finding_annotate(struct call *call, struct finding finding);

#endif
