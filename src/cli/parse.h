/* Reads a command line. Options may stand anywhere, even before the command, which is why this is
 * not getopt: that cannot know an option's arity until it knows the command. */
#ifndef MCIDX_CLI_PARSE_H
#define MCIDX_CLI_PARSE_H

#include "cli/call.h"

bool parse_is_option(const char *word);

/* Whether the word after this option is its value. */
bool parse_takes_next(const struct option *option, const char *word);

/* The place of the command's name: the first word that is no option or value, or else the count. */
size_t parse_find_command(struct cstr_vec words);

/* Fills in the call's command, options and arguments. It leaves their number to parse_check(). */
bool parse_words(struct call *call, struct cstr_vec words, struct error *error);
bool parse_check(const struct call *call, struct error *error);

#endif
