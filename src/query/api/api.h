/* A package's public names, by the rules of semantic/symbols/exports.h. */
#ifndef MCIDX_QUERY_API_API_H
#define MCIDX_QUERY_API_API_H

#include "semantic/symbols/declaration.h"

struct api_name {
    const char *path;                /* that users import it by */
    const struct symbol *definition; /* NULL if the export leads out of the index */
    const char *fullname;            /* the definition's, or where the export leads */
    const struct dict_key *key;      /* set for a key of the TypedDict `definition` */
    bool is_preferred;               /* of all paths to it, this is the one to use */
    bool is_served;                  /* only by its module's __getattr__, so it has no definition */
};

struct api_names {
    VEC_OF(struct api_name);
};

struct api {
    struct index *index;
    const char *package;
    enum origin origin;
    bool has_private;
    struct api_names names; /* every public path to a module or to a module's name, sorted */
    struct map by_path;     /* of struct api_name */
    struct map preferred;   /* from a definition to its preferred struct api_name */
    size_t unsure_modules;  /* whose re-exports may be missing, as their sources are */
};

/* With `has_private`, it takes every definition of the package for public. */
struct api api_collect(struct index *index, const char *package, bool has_private);

/* What a path that `other` lists gives in `api`, or NULL if it is gone. A name that moved, and left
 * an import behind, still works though it is no longer listed. And where only one side had its
 * source, what the other cannot tell makes no difference. */
const struct api_name *api_find(const struct api *api, const char *path, const struct api *other);

/* Whether a module is part of the package's distribution, and not another library's. */
bool api_owns(const struct api *api, const struct module *module);

/* A class's public members, by name. They include what it inherits from the package's private
 * classes, which have no place of their own in the API. */
struct symbols api_members(const struct api *api, const struct symbol *class);

/* Each name once, under its preferred path, with each class's members and keys after it. */
struct api_names api_listing(const struct api *api);

/* The entry of a module's table that a path ends in, or NULL. */
const struct symbol *api_entry(struct index *index, const char *path);

#endif
