/* Reads a TOML document into the sections and keys that an INI file has. */
#ifndef MCIDX_PROJECT_TOML_H
#define MCIDX_PROJECT_TOML_H

#include "project/ini.h"

/* A section is a table, by its dotted name, however the document spells it. The lines of a key are
 * its value, or the items of its array; what is no string stands as it is written. A message starts
 * with the number of the line, as in "3: ...". */
bool toml_read(struct arena *arena, const char *document, struct ini_sections *sections,
               struct error *error);

/* Reads a file as TOML or as INI, by its ending. One that is not there has no sections. A message
 * is to follow the name of the file and a colon. The sections before a mistake are kept. */
bool config_load(struct arena *arena, const char *path, struct ini_sections *sections,
                 struct error *error);

#endif
