/* What libraries and tools do that their declarations do not say. The tables in data/frameworks/
 * give names and paths these traits, in lower case and without the prefix. */
#ifndef MCIDX_SEMANTIC_FRAMEWORKS_TRAITS_H
#define MCIDX_SEMANTIC_FRAMEWORKS_TRAITS_H

#include <stdbool.h>

enum trait {
    /* Of what is called, by its full name. What a library that is not installed offers goes by the
     * name that it is imported by, and anything else that is unknown by "?." and its spelling. */
    TRAIT_GETS_BY_NAME,     /* (owner, name) */
    TRAIT_SETS_BY_NAME,     /* (owner, name, ...) */
    TRAIT_PATCHES,          /* (owner, "name"), where the name is sure to be a member */
    TRAIT_MAKES_GETTER,     /* (name), for whatever the result is later given */
    TRAIT_READS_GLOBALS,    /* of the module that calls it */
    TRAIT_LISTS_MEMBERS,    /* (owner) */
    TRAIT_READS_ATTRIBUTES, /* (instance), also where it is passed as a function */
    TRAIT_IMPORTS_RELATIVE, /* (name, package) */
    TRAIT_IMPORTS,          /* (name) */
    TRAIT_RUNS_MODULE,      /* (name), or the __main__ of that package */
    TRAIT_LOADS_FILE,       /* Python, by a path */
    TRAIT_SEARCHES_PACKAGE, /* (path) */
    TRAIT_RUNS_UNSEEN,      /* code that it finds by itself */
    TRAIT_STARTS_PROCESS,   /* (command) */
    TRAIT_DEFINES_FIXTURE,  /* as a decorator, with name= */
    TRAIT_NAMES_FIXTURES,   /* each of its strings */
    TRAIT_LISTS_VALUES,     /* (names, rows), as a decorator: those parameters get those values */
    TRAIT_MAKES_ROW,        /* of such a list, from its plain arguments */
    TRAIT_MAKES_FAKE,       /* each keyword is an attribute of what may stand in for anything */
    TRAIT_TAKES_KEYS,       /* each keyword becomes a string, as a key */
    TRAIT_SHOWS_MESSAGE,    /* its strings are for people to read */
    TRAIT_LEAVES_ALONE,     /* it calls nothing but special methods on what it takes as Any */
    TRAIT_LAST_OF_CALLS = TRAIT_LEAVES_ALONE,

    /* Of decorators and base classes, by their full names. Any other may do all of this. */
    TRAIT_INERT_DECORATOR,       /* it only wraps or marks */
    TRAIT_REGISTERING_DECORATOR, /* an exception to that */
    TRAIT_KEEPING_DECORATOR,     /* it may call what it decorates, and needs nothing around it */
    TRAIT_KEEPS_SIGNATURE,       /* calls of what it decorates fit the parameters as written */
    TRAIT_INERT_BASE,            /* it calls only the methods that it declares */
    TRAIT_PLAIN_BASE,            /* it has no members or rules but those of its stub */
    TRAIT_MODEL_BASE,            /* it registers a subclass, whose methods are its own */
    TRAIT_VIEW_BASE,             /* it calls any method of a subclass that is named somewhere */

    /* Of plain names. */
    TRAIT_MAKES_APPLICATION, /* what is called to make one that a server may load */
    TRAIT_MODULE_HOOK,       /* a tool looks for it at the top of a module */
    TRAIT_MEMBER_HOOK,       /* a library looks for it on objects that have no base to say so */
    TRAIT_DISPATCHED,        /* a library's base class may compute it */
    TRAIT_TEST_NAME,         /* a test runner looks for it in test code */
    TRAIT_PATH_FIXTURE,      /* it gives a pathlib.Path, unless the project has one of that name */
    TRAIT_HARMLESS_PROGRAM,  /* a process that runs none of the project's code */

    TRAIT_STANDARD_MODULE,
    /* Of files: by a name, a folder above, or a run of those. *:MODULE is each file that imports a
     * module,
     * *=NAME each that defines a name, and a pattern that starts with ^ holds outside packages. */
    TRAIT_SEARCHED_FILE, /* whoever loads it may use all that it has */
    TRAIT_READ_FILE,     /* its variables are read */
    TRAIT_RUN_FILE,
    TRAIT_TEST_CODE,
    TRAIT_LOADED_FOR_TESTS, /* before every test */
    TRAIT_COMMAND_FILE,     /* only if its name is asked for */
    TRAIT_EAGER_FILE,       /* an exception to that */
    TRAIT_SETTINGS_FILE,    /* a change to it may change anything */
    TRAIT_COUNT,
};

struct trait_row {
    const char *pattern; /* NULL ends a list */
    const char *library; /* it holds only in a project that imports this; or NULL */
    unsigned ends;       /* the two letters that any match starts with, and the two it ends with */
    unsigned mask;       /* covers those of them that do not vary */
};

#define TRAIT_ENDS(first, second, next_to_last, last)                                              \
    ((unsigned)(first) << 24 | (unsigned)(second) << 16 | (unsigned)(next_to_last) << 8 |          \
     (unsigned)(last))

/* Made from the tables. */
extern const struct trait_row *const trait_rows[TRAIT_COUNT];

/* For a trait of names, whose rows hold in every project. */
bool trait_matches(enum trait trait, const char *name);

/* A bit for each trait of calls that a name has. */
unsigned traits_of_callee(const char *name);

#endif
