/* Imports, and the names in modules. The index answers first, and then the project's sources. */
#ifndef MCIDX_SEMANTIC_INFER_NAMES_MODULES_H
#define MCIDX_SEMANTIC_INFER_NAMES_MODULES_H

#include "semantic/infer/names/scope.h"

/* There is one for each path. */
struct unit *unit_of_source(struct job *job, const struct infer_source *source);

/* A library's module that only its source describes, or NULL. `name` must last as long as the job.
 */
struct entity *module_of_library(struct job *job, struct str name);

/* All of these give NULL for what is not found, and for a `module` that is NULL. */
struct entity *module_import(struct job *job, struct unit *importer, struct str name);
struct entity *module_member(struct job *job, struct entity *module, struct str name);

/* NULL unless it is one of the project's modules. `module` is not NULL. */
struct unit *module_source(struct job *job, const struct entity *module);

/* Only what the source of one of the project's modules binds. */
struct entity *module_written_member(struct job *job, struct entity *module, struct str name);

/* The same for a qualname, and without what a `*` brings. */
struct entity *module_written_path(struct job *job, struct entity *module, struct str qualname);

/* The module that the first `count` words of an import's DOTTED name, after `level` dots. */
struct entity *module_of_words(struct job *job, struct unit *importer, unsigned level,
                               const struct syntax *dotted, size_t count);

/* The module that an IMPORT_FROM takes its names from. */
struct entity *module_after_from(struct job *job, struct unit *unit,
                                 const struct syntax *statement);

/* What an import binds. */
struct entity *import_of_site(struct job *job, const struct site *site);

/* What a file's statements `from m import *` give a name. */
struct entity *module_starred(struct job *job, struct unit *unit, struct str name);

/* Such as __name__, which every module has. */
bool module_is_implicit_name(struct str name);

/* The binding that the source of a project's module has for one of the index's definitions. */
struct entity *entity_in_source(struct job *job, const struct entity *declared);

#endif
