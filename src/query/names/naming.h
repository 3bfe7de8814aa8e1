/* What a name stands for, as people type it: a dotted name, a source path, a place or an ending. */
#ifndef MCIDX_QUERY_NAMES_NAMING_H
#define MCIDX_QUERY_NAMES_NAMING_H

#include "query/names/miss.h"

struct namer {
    struct index *index;
    const char *working_folder; /* absolute; relative paths are tried from here first */
};

/* Each takes what those before it take, too. */
enum naming_reach {
    NAMING_NAMES,   /* dotted names, and source paths, which name their modules */
    NAMING_PLACES,  /* path:line:column */
    NAMING_ENDINGS, /* the last parts of one definition's name, such as Client.send */
};

struct naming {
    struct resolution resolution;
    struct miss miss;           /* why it has no definition */
    struct symbols candidates;  /* for an ending that fits several, all of them, own code first */
    struct symbols definitions; /* the resolution's, and at a place any others that it may mean */
};

/* Two packages of a workspace may each have an `app`, and the index names one or both by the way to
 * it. This turns a dotted name or a pattern into the index's for the one that the working folder
 * has. */
const char *naming_from_here(const struct namer *namer, const char *name);

/* Of several definitions that end alike, the project's is chosen if it has only one. */
struct naming naming_read(const struct namer *namer, const char *typed, enum naming_reach reach);

/* A module or a package, from its name, its path or PACKAGE.* */
struct module_choice {
    const char *name; /* as typed, if it is no module's */
    bool with_submodules;
    bool is_indexed;  /* it, or a module under it, is in the index */
    bool is_imported; /* something imports it, whether or not it is there */
};

struct module_choice naming_modules(const struct namer *namer, const char *typed);

#endif
