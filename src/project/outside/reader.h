/* The state that the readers of outside/ share. */
#ifndef MCIDX_PROJECT_OUTSIDE_READER_H
#define MCIDX_PROJECT_OUTSIDE_READER_H

#include "base/buf.h"
#include "project/outside/outside.h"

struct outside_reader {
    struct arena *arena, scratch;
    const struct walk *walk;
    struct outside *outside;
    struct map path_words; /* of the project's files */
    struct buf text;

    const char *path; /* of the file in hand, in `arena` */
    int line;
    const char *counted; /* how far into its text the lines have been counted */
};

/* Adds a copy of `text`, from the line in hand. */
void outside_add(struct outside_reader *reader, enum outside_list list, struct str text);

/* text.c. Each takes a text that has a NUL after it, and whose first line is the one in hand. */
void outside_learn_path(struct outside_reader *reader, const char *path);
void outside_read_commands(struct outside_reader *reader, struct str text);
void outside_read_template(struct outside_reader *reader, struct str text);
void outside_read_script(struct outside_reader *reader, struct str text);
void outside_read_notebook(struct outside_reader *reader, struct str text);
void outside_read_excluded(struct outside_reader *reader, struct str text);

/* tools.c: a file of TOML or INI. False if it is not wholly that. */
bool outside_read_settings(struct outside_reader *reader);

#endif
