/* An open index, as one Python version sees it: its modules and their symbols.
 *
 * Everything that the query layer returns lives in the index's arena until index_close(). A damaged
 * file makes look-ups find nothing, so ask index_check() before trusting an answer. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_INDEX_H
#define MCIDX_SEMANTIC_SYMBOLS_INDEX_H

#include "base/map.h"
#include "cache/model/source.h"
#include "store/format.h"
#include "store/index_file.h"

struct folder {
    const char *python_version;
    int64_t written_at, unreadable, project_modules;
    int64_t behind;   /* its old entries for sources that another has as they are */
    int64_t untested; /* entries of a newer cache version than mcidx was tested with */
};

struct index {
    struct db *db;
    struct arena arena;
    const char *path;
    const char *cache, *only_version, *source_base; /* the two paths are absolute */
    bool is_named;                                  /* the cache is not the project's own */
    struct build_info info;                         /* as it is stored */
    VEC(struct folder) folders;                     /* in the order of their versions */
    struct folder folder;                           /* the one that answers */
    /* The file's format. What an older one did not store is unknown, and never a difference. */
    int format;
    /* Set it before the first look-up, to see only the modules and symbols that mypy checked. */
    bool hides_unchecked;
    bool hides_outdated; /* with that, also what edits have outdated, as it always does without */

    /* What has been read already. */
    const char *root; /* see files_root(); empty for none */
    struct map modules_by_id, symbols_by_id, declarations, terms;
    struct map term_ids, link_targets; /* by text and by id: all of them, or none */
    struct use_tables *use_tables;     /* kept by semantic/symbols/use_tables.c */
    struct known_user {
        const struct module *module;
        const char *name;
        const struct symbol *symbol;
    } last_user; /* see occurrence_user() */
    struct named {
        struct map modules, module_ids, packages, classes, types, type_parameters, protocols,
            families, namings;
        struct map alternatives, owners_of_alternatives, near_alternatives;
        struct map mentions[MENTION_KIND_COUNT];
        bool has_all_protocols;
    } by_name; /* these depend on the version that answers */
};

/* In the order in which lists show them. */
enum origin { ORIGIN_PROJECT, ORIGIN_THIRD_PARTY, ORIGIN_STDLIB, ORIGIN_COUNT };

extern const char *const origin_names[ORIGIN_COUNT + 1]; /* ends with NULL */

struct module {
    int64_t id;
    const char *name, *python_version;
    const char *path;     /* as mypy saw it */
    const char *source;   /* where to look for it now */
    const char *platform; /* that mypy checked it for; NULL if unknown */
    enum origin origin;
    bool is_stub, is_package;
    bool is_checked; /* false for a project file that only its source describes */
    struct source_facts source_facts;
    const struct symbol *symbol; /* itself, as a definition */

    const struct source_file *file; /* kept by semantic/symbols/files.c */
    struct map symbols;             /* by qualname, as far as they have been asked for */
    struct symbols *entries;        /* see index_entries() */
    struct all_names *all_names;    /* kept by semantic/symbols/all_names.c */
    struct exports *exports;        /* kept by semantic/symbols/exports.c */
    struct source_view *view;       /* kept by query/names/position.c */
};

/* An entry of a symbol table, or a module. An index has one struct for each. */
struct symbol {
    int64_t id; /* for a module, the negative of its own */
    struct module *module;
    enum kind kind;
    unsigned flags;
    int64_t declaration_id, target_id, receiver_id;
    const char *fullname, *name;
    const char *qualname; /* "" for a module */
    struct memo *memo;    /* private to symbols/ */
};

struct symbols {
    VEC_OF(const struct symbol *);
};

struct modules {
    VEC_OF(struct module *);
};

/* Opens a file, with the version that mypy wrote last. One of an older format is read into memory
 * in the current one, and is not changed. `path` must be absolute.
 * index_close() is safe whether or not this succeeds. */
bool index_open(struct index *index, const char *path, struct error *error);
void index_close(struct index *index);

/* Looks into a db that the caller keeps, such as one being built. End with index_detach(). */
void index_attach(struct index *index, struct db *db, const char *python_version);
void index_detach(struct index *index);

/* These choose the version that answers. */
void index_use_folder(struct index *index, const struct folder *folder);
bool index_choose_version(struct index *index, const char *python_version, struct error *error);

bool index_check(const struct index *index, struct error *error);

/* The same, after looking for damage in all of the file. */
bool index_check_file(struct index *index, struct error *error);

/* The chosen Python version, for a statement. */
static inline struct value index_version(const struct index *index) {
    return value_cstr(index->folder.python_version);
}

/* Look-ups return NULL for what is not there. There is one struct for each module. */
struct module *index_module(struct index *index, struct str name);
struct module *index_module_by_id(struct index *index, int64_t id);
const struct symbol *index_symbol(struct index *index, const struct module *module,
                                  struct str qualname);

/* Every entry of a module and of its classes, the hidden ones too. One query then answers for all
 * look-ups in it. */
struct symbols index_entries(struct index *index, const struct module *module);

/* The module that the longest proper prefix of a dotted name is. */
struct module *index_module_above(struct index *index, struct str name);

/* Whether any module is under a name, which need not be a module itself. */
bool index_has_submodules(struct index *index, struct str name);

/* A package and all under it, by name; every module if `package` is NULL. */
struct modules index_modules(struct index *index, const char *package);

/* Runs a query whose rows start with ${SYMBOL}. */
struct symbols index_symbols(struct index *index, const char *sql, struct values values);

/* For a query that has more columns after those: they start at SYMBOL_COLUMNS. */
enum { SYMBOL_COLUMNS = 10 };
const struct symbol *index_read_symbol(struct index *index, sqlite3_stmt *row);

/* Such a query must leave out the symbols that this holds for. */
bool index_hides(const struct index *index, const struct symbol *symbol);

/* A column's text, kept in the index. NULL gives "". */
const char *index_read_text(struct index *index, sqlite3_stmt *row, int column);

/* The first column of each row. */
struct cstr_vec index_texts(struct index *index, const char *sql, struct values values);

/* The text of a term, which is read only once. NULL for 0. */
const char *index_term(struct index *index, int64_t id);

/* 0 if there is no such term. */
int64_t index_term_id(struct index *index, const char *text);

/* Reads all terms, and which of them links lead to, for a caller that is about to ask about many.
 */
void index_read_ahead(struct index *index);

/* The cross_refs to a name, and the aliases that only rename it, by their fullnames. */
struct symbols index_links_to(struct index *index, const char *fullname);

/* One entry, or all entries by name, of a module's or a class's own table. Lists that symbols/
 * returns are shared, so copy one before you sort it or add to it. */
const struct symbol *symbol_entry(struct index *index, const struct symbol *owner, struct str name);
struct symbols symbol_table(struct index *index, const struct symbol *owner);

/* The class or module whose table holds the symbol; NULL for a module. */
const struct symbol *symbol_owner(struct index *index, const struct symbol *symbol);

/* Where a cross_ref or a renaming alias leads, and NULL for any other symbol. */
const char *symbol_target(struct index *index, const struct symbol *symbol);

/* A class's MRO, itself first, as it is stored. */
struct cstr_vec symbol_ancestors(struct index *index, const struct symbol *class);

/* Whether a class is, or inherits from, the class of that fullname. */
bool symbol_inherits(struct index *index, const struct symbol *class, const char *fullname);

/* Whether `symbol` is a class that is written inside `class`. */
bool symbol_is_nested_class(const struct symbol *symbol, const struct symbol *class);

static inline bool symbol_is_member(const struct symbol *symbol) {
    return symbol->kind != KIND_MODULE && symbol->name != symbol->qualname;
}

static inline bool symbol_equal(const struct symbol *a, const struct symbol *b) {
    return a && b && a->id == b->id;
}

/* A key for maps of symbols, since fullnames are not unique. */
static inline struct str symbol_key(const struct symbol *symbol) {
    return id_key(&symbol->id);
}

/* Own code first, then by module and name. For sorting a struct symbols. */
int symbol_compare(const void *a, const void *b);
int symbol_compare_fullnames(const void *a, const void *b);

extern const char *const kind_names[KIND_MODULE + 2]; /* ends with NULL */

/* Whether the sources alone made it. */
static inline bool index_lacks_cache(const struct index *index) {
    return index->info.is_cache_gone && !index->folder.written_at && !index->folder.project_modules;
}

#endif
