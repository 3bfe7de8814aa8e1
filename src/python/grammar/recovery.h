/* Goes on after a failure, and records what it cost. Private to python/. */
#ifndef MCIDX_PYTHON_GRAMMAR_RECOVERY_H
#define MCIDX_PYTHON_GRAMMAR_RECOVERY_H

#include "python/grammar/parser.h"

/* If a rule has failed or the line has a problem, replaces all that is above `draft` with a LOST
 * for the rest of the line, leaves the parser at the line's end, and is true. */
bool parser_recover(struct parser *p, struct draft draft);

/* Pushes a LOST without identifiers, for something that is missing after the last token taken. */
void parser_report_missing(struct parser *p, const char *reason);

#endif
