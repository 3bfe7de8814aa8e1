/* Python's conventions for names. */
#ifndef MCIDX_PYTHON_NAMES_H
#define MCIDX_PYTHON_NAMES_H

#include "base/arena.h"

/* Such as __init__. */
bool name_is_special(struct str name);

/* Starts with an underscore, and is not special. */
bool name_is_private(struct str name);

/* Whether it is a method that puts items into a list, a set or a dict. */
bool name_fills_container(struct str name);

/* Whether any part of a dotted name is private. */
bool name_has_private_part(const char *dotted);

/* Whether `dotted` is `package`, or a name under it. */
bool name_is_within(const char *dotted, const char *package);

/* Whether two dotted names have the same first part. */
bool name_shares_top(const char *a, const char *b);

/* Whether a file's name is that of a package's own source or stub. */
bool name_is_init_file(const char *file);

size_t name_part_count(const char *dotted);

/* The last part of a dotted name. */
const char *name_last_part(const char *dotted);

/* `parent`, a dot and `name`. The copy ends in NUL. */
struct str name_join(struct arena *arena, struct str parent, struct str name);

/* All but the last part, and "no value" if there is only one. */
struct str name_parent(struct str dotted);

/* The first offset from `start` on where `word` stands as a whole identifier; or SIZE_MAX. */
size_t name_find(struct str text, struct str word, size_t start);

/* Whether a byte of any text may be part of an identifier. */
bool name_may_have(char c);

/* The next name in any text, from `*at` on: identifiers that are joined by dots, or by a colon as
 * in an entry point. "No value" at the end. name_with_dots() makes it a plain dotted name. */
struct str name_next_in(struct str text, size_t *at);
const char *name_with_dots(struct arena *arena, struct str name);

/* What is about a protocol's class, and so is not asked of its instances. mypy leaves out the same.
 */
bool name_is_class_machinery(struct str name);

#endif
