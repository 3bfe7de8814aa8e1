/* Text for people. Everything is escaped on the way out, line ends included, so nothing from a
 * cache or a user can steer a terminal; only out_end() ends a line. */
#ifndef MCIDX_CLI_OUTPUT_OUT_H
#define MCIDX_CLI_OUTPUT_OUT_H

#include "base/buf.h"

#include <stdio.h>

enum style { PLAIN, BOLD, DIM, RED, YELLOW, GREEN, CYAN };

struct out {
    FILE *stream;
    bool is_terminal, has_colour, has_ended_line;
    size_t width;  /* for wrapping prose */
    size_t column; /* on the current line */
    struct buf formatted, escaped;
};

void out_init(struct out *out, FILE *stream);
void out_release(struct out *out);

void out_text(struct out *out, enum style style, struct str text);
void out_part(struct out *out, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for a line of source, whose tabs stay. */
void out_code(struct out *out, enum style style, struct str line);
void out_end(struct out *out);

/* A part, and then the end of the line. */
void out_line(struct out *out, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Pads with spaces up to a column, and with at least `gap` of them. */
void out_pad(struct out *out, size_t column, size_t gap);

/* Ends the line with prose, wrapped to the terminal; later lines start at `indent`. */
void out_wrap(struct out *out, enum style style, size_t indent, const char *text);

/* The columns that a text will take. */
size_t out_width(struct str text);

/* The greater of `widest` and the width of `text`. */
size_t out_wider(size_t widest, const char *text);

/* "1,234", or "1 module" and "1,234 modules". */
struct number_text {
    char text[96];
};
struct number_text out_count(long long number, const char *noun);

#endif
