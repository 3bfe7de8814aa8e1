/* Lets long work stop at a safe point on Ctrl-C or a request to end, and clean up first. */
#ifndef MCIDX_BASE_INTERRUPT_H
#define MCIDX_BASE_INTERRUPT_H

#include "base/error.h"

/* From here on, such a signal is only noted, and makes a waiting system call fail. */
void interrupt_defer(void);

/* Fails once one has been noted. Any thread may call it. */
bool interrupt_check(struct error *error);

/* Ends a deferral; they may nest. After the last, if a signal came, the process now dies of it. */
void interrupt_resume(void);

#endif
