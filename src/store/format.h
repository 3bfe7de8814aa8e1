/* The numbers that an index stores. SQL takes them from here, as ${NAME}. None may change without
 * a new INDEX_FORMAT. */
#ifndef MCIDX_STORE_FORMAT_H
#define MCIDX_STORE_FORMAT_H

enum {
    INDEX_APPLICATION_ID = 0x6d636978, /* "mcix" */
    INDEX_FORMAT = 3,
};

enum kind {
    KIND_CROSS_REF,
    KIND_CLASS,
    KIND_FUNCTION,
    KIND_VARIABLE,
    KIND_ALIAS,
    KIND_TYPEVAR,
    KIND_METHOD,
    KIND_PROPERTY,
    KIND_ATTRIBUTE,
    KIND_MODULE,
};

/* The commonest have the low bits, which SQLite stores in fewer bytes. */
enum {
    BINDING_PUBLIC = 1 << 0,
    BINDING_EXPORTED = 1 << 1, /* mypy's module_public, which ignores leading underscores */
    BINDING_SYNTHETIC = 1 << 2,
    BINDING_HIDDEN = 1 << 3, /* an import that a stub does not re-export */
    BINDING_INFERRED = 1 << 4,
    BINDING_SET_ON_SELF = 1 << 5,
    BINDING_ABSTRACT = 1 << 6,
    BINDING_FINAL = 1 << 7,
    BINDING_ASYNC = 1 << 8,
    BINDING_STATIC = 1 << 9,
    BINDING_CLASS_METHOD = 1 << 10,
    BINDING_SETTABLE = 1 << 11,
    BINDING_CLASS_VARIABLE = 1 << 12,
    BINDING_GENERATED = 1 << 13,
    BINDING_FOREIGN = 1 << 14, /* a variable that stands for an import with nothing to link to */
    BINDING_DEPRECATED = 1 << 15,
    BINDING_PROTOCOL = 1 << 16,
    BINDING_ENUM = 1 << 17,
    BINDING_DATACLASS = 1 << 18, /* or what mypy treats as one, such as a pydantic model */
    BINDING_NAMED_TUPLE = 1 << 19,
    BINDING_TYPED_DICT = 1 << 20,
    BINDING_NEW_TYPE = 1 << 21,
    BINDING_UNKNOWN_BASE = 1 << 22,
    BINDING_READ_ONLY = 1 << 23, /* a field of a named tuple or a frozen dataclass */
    BINDING_RUNTIME_CHECKABLE = 1 << 24,
    BINDING_FROZEN = 1 << 25,      /* goes with BINDING_DATACLASS */
    BINDING_TRANSFORMER = 1 << 26, /* @dataclass_transform */
    BINDING_HAS_VALUE = 1 << 27,   /* of an attribute; mypy says so from 0.930 */
    BINDING_UNCHECKED = 1 << 28,   /* mypy has not seen it: only its source describes it */
    BINDING_OUTDATED = 1 << 29, /* an edit since mypy ran has removed it, or changed what it is */
    BINDING_GROWN = 1 << 30,    /* a class to which such an edit has given members */
};

enum {
    PARAMETER_HAS_DEFAULT = 1 << 0,
    PARAMETER_IS_SELF = 1 << 1,
    PARAMETER_HAS_RECEIVER_TYPE = 1 << 2, /* the binding holds its type */
    PARAMETER_FOLLOWS_STAR = 1 << 3,      /* a signature has a bare * before it */
    PARAMETER_PRECEDES_SLASH = 1 << 4,
};

/* Why a type is, or contains, Any. */
enum {
    CAUSE_NO_ANNOTATION = 1 << 0,
    CAUSE_BARE_GENERIC = 1 << 1,
    CAUSE_MISSING_IMPORT = 1 << 2,
    CAUSE_ERROR = 1 << 3,
    CAUSE_EXPLICIT = 1 << 4,
};

enum role { ROLE_PARAMETER, ROLE_RETURN, ROLE_TYPE, ROLE_ALIAS, ROLE_BASE };

/* What an occurrence does with a name. The last is no written name: see semantic/infer/infer.h. */
enum use_role {
    USE_READ,
    USE_CALL,
    USE_WRITE,
    USE_DEFINITION,
    USE_TYPE,
    USE_IMPORT,
    USE_KEYWORD,
    USE_STRING,
    USE_IMPLIED,
    USE_CONSTRUCTION,
};

/* The types that few declarations have. */
enum detail { DETAIL_DECORATED, DETAIL_SETTER, DETAIL_METACLASS, DETAIL_TUPLE, DETAIL_RECEIVER };

enum import_kind { IMPORT_EAGER, IMPORT_DEFERRED, IMPORT_TYPING, IMPORT_IMPLIED };

enum occurrence_flag {
    OCCURRENCE_IS_ATTRIBUTE = 1 << 0,   /* it is a member of something, not a bare name */
    OCCURRENCE_THROUGH_SUPER = 1 << 1,  /* so it reaches no override */
    OCCURRENCE_IS_EXACT = 1 << 2,       /* the receiver is a class by its name, as in Base.save */
    OCCURRENCE_IS_BASE = 1 << 3,        /* it names a base of the class `user` */
    OCCURRENCE_IS_LOST = 1 << 4,        /* in a statement that could not be read */
    OCCURRENCE_IN_LOCAL_CLASS = 1 << 5, /* a definition there; its target is what it overrides */
    OCCURRENCE_IS_HANDED_ON = 1 << 6,   /* as an argument, an item, a result or an assigned value */
    OCCURRENCE_IS_FIRST = 1 << 7,       /* it stands for its user and target in the view `uses` */
};

/* How the table `occurrence` packs its fields. */
enum {
    OCCURRENCE_LINE_BITS = 26,
    OCCURRENCE_ROLE_BITS = 4,
    OCCURRENCE_FLAG_BITS = 8,
};

/* Why an entry of the cache is left out, where that is no error. */
enum skip_reason {
    SKIP_NONE,
    SKIP_SUPERSEDED,
    SKIP_DELETED,
    SKIP_NO_DATA,
    SKIP_VANISHED,  /* mypy removed it while it was being read */
    SKIP_CONTESTED, /* another package of the workspace has a module of that name */
};

/* Of a source that was read. */
enum {
    FILE_CHECKED = 1 << 0, /* its module comes from the cache */
    FILE_CURRENT = 1 << 1, /* it is what mypy read */
    FILE_CHANGED = 1 << 2, /* it is not. Without a meta, neither is known */
    FILE_IN_PROJECT = 1 << 3,
    FILE_SCRIPT = 1 << 4,       /* it has a __main__ guard or a #! line */
    FILE_UNREADABLE = 1 << 5,   /* so nothing is known of its content */
    FILE_HAS_GAPS = 1 << 6,     /* some statement could not be read */
    FILE_HAS_EXAMPLES = 1 << 7, /* as doctest runs them */
    FILE_OF_LIBRARY = 1 << 8,   /* and no cache describes it */
};

/* Of the statements that bind a name in a module or a class. */
enum {
    PLACE_ANNOTATED = 1 << 0, /* by a type, or by a comment `# type:` */
    PLACE_ASSIGNED = 1 << 1,  /* the module or the class body gives it a value */
    PLACE_ON_SELF = 1 << 2,   /* a method assigns it */
    PLACE_IMPORTED = 1 << 3,
    PLACE_REEXPORTED = 1 << 4, /* `import x as x` or `from m import x as x` */
    PLACE_STARRED = 1 << 5,    /* no statement names it, and the module imports a `*` */
    PLACE_FOR_TYPING = 1 << 6, /* none of them ever runs */
    PLACE_REASSIGNED = 1 << 7, /* so the stored value is only the first */
    PLACE_VALUE_CUT = 1 << 8,  /* the stored value is only the start of what is written */
    PLACE_PLAIN = 1 << 9, /* its one assignment is of a literal, a name or, on self, a parameter */
    PLACE_IN_SCRIPT = 1 << 10, /* all of them are under `if __name__ == "__main__"` */
    PLACE_DELETED = 1 << 11,   /* a `del` that always runs follows the last */
};

enum all_step_kind {
    ALL_CLEAR,
    ALL_ADD,
    ALL_REMOVE,
    ALL_ADD_MODULE, /* the names in another module's __all__ */
    ALL_UNKNOWN,    /* a statement that is beyond the idioms of the typing specification */
};

/* What other files say of the code: see project/outside/outside.h. */
enum outside_list {
    OUTSIDE_NAMES,         /* dotted, such as app.main.cli or tool.py */
    OUTSIDE_ENTRY_POINTS,  /* whoever loads one may look inside it */
    OUTSIDE_TEST_PLUGINS,  /* modules that pytest loads before any test */
    OUTSIDE_WORDS,         /* of templates, and of code that is in no project file */
    OUTSIDE_TEST_FILES,    /* patterns: python_files in pytest's settings */
    OUTSIDE_TEST_NAMES,    /* patterns: python_classes and python_functions */
    OUTSIDE_TEST_SETTINGS, /* no text: the file is the one that pytest reads in its folder */
    OUTSIDE_IMPORTS,       /* of excluded files */
    OUTSIDE_PROBLEMS,      /* a message for each file that should count and cannot be read */
    OUTSIDE_TEST_PATHS,    /* patterns from the root: testpaths */
    OUTSIDE_NOT_TESTED,    /* patterns: norecursedirs */
    OUTSIDE_DOCTESTED,     /* no text: pytest runs the examples in modules */
    OUTSIDE_TEXT_TESTS,    /* the files that are not Python, whose examples pytest runs */
    OUTSIDE_IMPORT_ROOTS,  /* folders from the root that imports start in */
    OUTSIDE_LIST_COUNT,
};

/* What a project file may reach without writing its name as code. */
enum mention_kind {
    MENTION_WORD,   /* a name in a string, dotted or not */
    MENTION_PREFIX, /* of a computed name, as in "visit_" + kind */
    MENTION_SUFFIX,
    MENTION_MODULE,  /* what a call imports, with a * for each part that is computed */
    MENTION_EXAMPLE, /* a module that an example in a docstring imports */
    /* The rest are no text of the file's, but full names. */
    MENTION_DISGUISED,          /* a class whose instance is passed off as another type */
    MENTION_ASSUMED,            /* one that a value of unknown type is declared or cast to be */
    MENTION_OPENED,             /* a class or a module whose members are looked up by any name */
    MENTION_HANDED,             /* one that is given to code that we cannot see into */
    MENTION_DUMPED,             /* a class whose instances' attributes are all read; * for any */
    MENTION_FILLED,             /* one whose attributes are set by computed names */
    MENTION_COLLECTED,          /* one that is asked for its subclasses; * for any */
    MENTION_OPAQUE,             /* a function that runs code which we cannot follow */
    MENTION_OPENED_TO_CAPITALS, /* as MENTION_OPENED, for a name that went through upper() */
    MENTION_OPENED_TO_LISTED, /* an attribute or a **kwargs method with the names to look up on its
                                 class */
    MENTION_UNPACKED,         /* what is called with keywords that come from data, as in f(**row) */
    MENTION_OPENED_TO_PRIVATE, /* as MENTION_OPENED, for a name that starts with an underscore */
    MENTION_KIND_COUNT,
};

#endif
