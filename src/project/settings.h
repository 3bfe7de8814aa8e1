/* mcidx.ini, or else [tool.mcidx] in pyproject.toml. This knows its sections, and what [mcidx]
 * means; checks/ knows the rest. */
#ifndef MCIDX_PROJECT_SETTINGS_H
#define MCIDX_PROJECT_SETTINGS_H

#include "project/ini.h"
#include "project/walk.h"

/* A key that is repeated in a section is one setting, with all the values. Comments are gone. */
struct setting {
    const char *key; /* in lower case */
    int line;
    const char *text;       /* the whole value, with a newline between its lines */
    struct ini_texts items; /* the value split at commas and line ends, without quotes */
};

enum section_kind { SECTION_MCIDX, SECTION_UNUSED, SECTION_AFFECTED, SECTION_RULE };

/* All but rules come at most once: repeats are merged. Two rules cannot share a name. */
struct settings_section {
    enum section_kind kind;
    const char *name; /* of a rule: what follows "rule" */
    int line;
    VEC(struct setting) settings;
};

struct settings {
    const char *path; /* for messages */
    bool is_there;
    VEC(struct settings_section) sections; /* in the file's order */
    struct cstr_vec excludes;              /* as project/walk.h takes them */
    struct cstr_vec harmless; /* the same, for the paths whose change affects nothing */
    bool is_root;             /* the folder is no part of a workspace around it */
};

/* Reads the file in `root`, which messages call `shown_root`. Without one there are no sections. */
bool settings_read(struct arena *arena, const char *root, const char *shown_root,
                   struct settings *settings, struct error *error);

/* The first section of a kind, or a key of a section. NULL if it is not there. */
const struct settings_section *settings_section(const struct settings *settings,
                                                enum section_kind kind);
const struct setting *settings_get(const struct settings_section *section, const char *key);

/* Fails at a key that is not among `known`, which ends with NULL, and suggests one that is. */
bool settings_check_keys(const struct settings *settings, const struct settings_section *section,
                         const char *const *known, struct error *error);

/* Fails with "mcidx.ini:LINE: ...". */
#define settings_fail(settings, line, error, ...)                                                  \
    (error_record(error, 0, __VA_ARGS__), error_wrap(error, "%s:%d", (settings)->path, line))

#endif
