/* The one definition of "public", for show, api, diff and coverage. docs/api.md states it. */
#ifndef MCIDX_SEMANTIC_SYMBOLS_EXPORTS_H
#define MCIDX_SEMANTIC_SYMBOLS_EXPORTS_H

#include "semantic/symbols/members.h"

/* Whether a module offers an entry of its table on purpose. */
bool export_is_deliberate(struct index *index, const struct symbol *entry);

/* The entry that `*` imports bring to a module under `name`, or NULL. mypy passes a name on only if
 * it could read it in the other module's __all__, so the module's own table may lack it. */
const struct symbol *export_behind_stars(struct index *index, const struct module *module,
                                         const char *name);

/* For an entry that is not: whether it is an import that a missing source may have re-exported. */
bool export_is_unknown(struct index *index, const struct symbol *entry);

/* Whether it can be imported and is not left out of __all__, on purpose or not. */
bool export_is_importable(struct index *index, const struct symbol *entry);

/* Whether a class offers an entry of its table to its users. */
bool member_is_public(struct index *index, const struct symbol *entry);

/* Whether users should import a definition by `path` rather than by `other`. */
bool export_path_is_better(const struct symbol *definition, const char *path, const char *other);

/* The path that a user should import a definition by; its fullname if nothing exports it. */
const char *export_import_path(struct index *index, const struct symbol *definition);

/* A class's own entries; or a module's definitions and deliberate exports. */
struct symbols members_own(struct index *index, const struct symbol *owner);

#endif
