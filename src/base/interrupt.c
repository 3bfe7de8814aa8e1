#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

/* A signal handler has no other way to report. */
static atomic_int noted;

static int deferrals;

static void note(int number) {
    noted = number;
}

/* A signal that our parent chose to ignore, as nohup does, stays ignored. */
static void set_handlers(void (*handler)(int)) {
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

void interrupt_defer(void) {
    if (deferrals++ == 0)
        set_handlers(note);
}

bool interrupt_check(struct error *error) {
    return !noted || error_set(error, "interrupted");
}

void interrupt_resume(void) {
    if (--deferrals > 0)
        return;
    set_handlers(SIG_DFL);
    if (noted)
        raise(noted);
}
