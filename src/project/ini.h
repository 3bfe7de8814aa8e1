/* Reads an INI file as Python's configparser lays it out: a line that is indented deeper than its
 * key continues the value. Lines may have any length. */
#ifndef MCIDX_PROJECT_INI_H
#define MCIDX_PROJECT_INI_H

#include "base/error.h"
#include "base/vec.h"

/* A piece of a file, without the white space around it. */
struct ini_text {
    const char *text;
    int line;
};

struct ini_texts {
    VEC_OF(struct ini_text);
};

struct ini_key {
    const char *name; /* in lower case */
    int line;
    struct ini_texts lines; /* of its value, but for empty ones and comments */
};

struct ini_section {
    const char *name; /* as written between the brackets */
    int line;
    VEC(struct ini_key) keys;
};

struct ini_sections {
    VEC_OF(struct ini_section);
};

/* Sections and keys come in the file's order, repeated ones too. A message starts with the number
 * of the line, as in "3: ...". */
bool ini_read(struct arena *arena, struct str text, struct ini_sections *sections,
              struct error *error);

/* Loads a file of settings, without its byte-order mark. One that is not there is "no value". */
bool ini_load(struct arena *arena, const char *path, struct str *text, struct error *error);

#endif
