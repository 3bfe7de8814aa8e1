/* A Python file's text: in UTF-8, with "\n" for every kind of line end, without a byte-order mark,
 * and followed by a NUL. Bytes that are not UTF-8 in a file that should be stay as they are. */
#ifndef MCIDX_PYTHON_TEXT_H
#define MCIDX_PYTHON_TEXT_H

#include "base/error.h"
#include "base/vec.h"

#include <stdint.h>

enum { TEXT_LARGEST = 32 << 20 }; /* bytes in a file */

/* Words and signs in a file. Memory goes by these, so a long literal is cheap and `a,a,a` is not.
 */
enum { TEXT_MOST_PIECES = 2000000 };

/* Copies a file's content into `arena`, decoded as its coding line says. Fails if it is past a
 * limit, if the coding is unknown, or if the content is not in that coding. */
bool text_decode(struct arena *arena, struct str content, struct str *text, struct error *error);

/* The same for the file at `path`. Callers add the name to the message. */
bool text_read(struct arena *arena, const char *path, struct str *text, struct error *error);

/* Some text in the coding of the file that has `content`; "no value" if that cannot hold it. */
struct str text_encode(struct arena *arena, struct str content, struct str text);

/* Whether decoding would change nothing, so that a reader of lines can spare the copy. */
bool text_is_plain(struct str content);

struct text_lines {
    struct str text;
    VEC(uint32_t) starts;
};

struct text_lines text_split(struct arena *arena, struct str text);

/* Line `number`, from 1, without its end. "No value" if there is no such line. */
struct str text_line(const struct text_lines *lines, size_t number);

/* The next prompt of an example, ">>> ", in text that ends in NUL; NULL if there is none. */
const char *text_find_prompt(const char *text);

#endif
