/* Whether old or unreadable declarations forbid an answer, or only need a note on stderr. */
#ifndef MCIDX_CLI_TRUST_H
#define MCIDX_CLI_TRUST_H

#include "cli/call.h"
#include "query/freshness/unreadable.h"

/* Says that project files have changed since mypy ran, if any have. */
void call_note_changed(struct call *call);

/* Whether no unreadable record bears on a verdict; if one does, it has been named, and the command
 * exits 2. A NULL `scope` is the project. */
bool call_trusts_records(struct call *call, const struct filter *scope, enum reliance reliance);

/* Unless --python was given, turns to another version of Python if only that one has the package
 * as it is now. */
void call_choose_version_for(struct call *call, const char *package);

/* Whether a command may answer for a package of `call->index`; if not, it has been said why, and
 * the command exits 2. None may if a source has changed since mypy ran. Public files that mypy has
 * not checked are named. They forbid a threshold, and a diff if `older` has them. An unreadable
 * record that bears on the package forbids both. */
bool call_allows_listing(struct call *call, const char *package);
bool call_allows_threshold(struct call *call, const char *package);
bool call_allows_diff(struct call *call, const char *package, struct index *older);

#endif
