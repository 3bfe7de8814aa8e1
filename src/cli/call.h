/* A command, and one run of it. Dispatch, help and completion all read the same description. */
#ifndef MCIDX_CLI_CALL_H
#define MCIDX_CLI_CALL_H

#include "cli/output/jsonl.h"
#include "cli/output/out.h"
#include "project/project.h"
#include "semantic/symbols/index.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_FOUND = 1, /* a miss, unreadable records, or what a check looks for */
    EXIT_FAILED = 2,
};

/* What completion offers for an argument or a value. */
enum offer { OFFER_NOTHING, OFFER_PATH, OFFER_NAME, OFFER_MODULE, OFFER_VIEW, OFFER_VERSION };

struct option {
    const char *name;  /* without the dashes */
    const char *value; /* such as "FILE"; NULL for a flag */
    const char *help;
    const char *const *choices; /* optional; ends with NULL */
    bool is_list;               /* it takes several choices, with commas or by being repeated */
    enum offer offer;
    char letter; /* optional short form */
};

struct call;

enum { MOST_OPTIONS = 12, MOST_EXAMPLES = 5, MOST_ARGUMENTS = 3 };

struct argument_spec {
    const char *name;
    enum offer offer;
    bool is_optional, repeats;
};

struct command {
    const char *name, *summary, *description;
    struct argument_spec arguments[MOST_ARGUMENTS + 1];
    const struct option *options[MOST_OPTIONS + 1];
    const char *examples[MOST_EXAMPLES + 1];
    bool needs_index; /* it is opened, and brought up to date, before `run` */
    bool needs_cache; /* the sources alone will not do */
    /* It needs no declarations, or says itself that sources changed: it gets no note of that. */
    bool minds_changed_sources;
    bool gives_verdict; /* so all of a snapshot is checked for damage, not only what is read */
    enum exit_code (*run)(struct call *call);
    /* Optional. Looks up what `run` will need, while the index is still being checked. It must not
     * print, and keeps nothing but what the index itself remembers. */
    void (*look_ahead)(struct call *call);
};

struct given_option {
    const struct option *option;
    const char *value;
    unsigned choices; /* a bit for each choice named */
};

struct call {
    const struct command *command;
    struct cstr_vec arguments;
    VEC(struct given_option) options;
    struct arena arena;
    struct out out, err;
    struct jsonl json;
    struct project project;
    struct index index;
    struct cstr_vec words;                           /* the whole command line */
    enum exit_code (*repeat)(struct cstr_vec words); /* NULL if this is the repetition */
    bool is_live;                                    /* the index is the default one */
};

bool call_has(const struct call *call, const struct option *option);

/* The last value given, or NULL. */
const char *call_value(const struct call *call, const struct option *option);

/* A bit for each of the option's choices that was given, or `otherwise` if none was. */
unsigned call_choices(const struct call *call, const struct option *option, unsigned otherwise);

/* The place of the choice that was given; 0, the first, by default. */
unsigned call_choice(const struct call *call, const struct option *option);

/* Fails, and says why, if --json came with a --format other than the first, which is text. */
bool call_check_format(struct call *call, const struct option *format);

/* Leaves `*number` alone if the option was not given. Says what is wrong if it fails. */
bool call_number(struct call *call, const struct option *option, size_t most, size_t *number);

/* Appends all of standard input. */
bool call_read_input(struct buf *text, struct error *error);

/* Says something on stderr. call_fail() returns EXIT_FAILED. */
void call_note(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);
enum exit_code call_fail(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* A path as it works from the working folder. */
const char *call_path(const struct call *call, const char *path);

/* The options that several commands have. */
extern const struct option option_db, option_python, option_json, option_jobs, option_help;
#define QUERY_OPTIONS &option_json, &option_python, &option_db

#endif
