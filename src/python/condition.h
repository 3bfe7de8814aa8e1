/* Judges the test of an `if`, `while` or `assert` without running anything. */
#ifndef MCIDX_PYTHON_CONDITION_H
#define MCIDX_PYTHON_CONDITION_H

#include "python/syntax.h"

enum truth {
    TRUTH_OPEN,     /* either branch may be taken, and mypy reads both */
    TRUTH_DOUBTFUL, /* fixed by a platform, a version or an option of mypy that we do not know */
    TRUTH_TRUE,
    TRUTH_FALSE,
};

enum condition_view {
    /* Which branch mypy reads declarations and imports from. TYPE_CHECKING and MYPY are true.
     * `if False:` is open, since mypy binds the names under it. */
    CONDITION_FOR_MYPY,
    /* Which branch may ever run. TYPE_CHECKING and MYPY are false, and constants are themselves. */
    CONDITION_AT_RUN_TIME,
    /* The same while the module is being imported, when `__name__ == "__main__"` is false. */
    CONDITION_ON_IMPORT,
};

struct condition_setting {
    enum condition_view view;
    const char *python_version;     /* such as "3.12"; NULL if unknown */
    const char *platform;           /* such as "linux"; NULL if unknown */
    struct str type_checking_alias; /* from `import TYPE_CHECKING as x`, which mypy does not see */
};

enum truth condition_judge(const struct syntax *test, struct condition_setting setting);

#endif
