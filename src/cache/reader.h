/* Reads a record from wherever it is, and decodes it as its own first bytes say: neither a suffix
 * nor a meta can be trusted for that. Each thread has its own reader. */
#ifndef MCIDX_CACHE_READER_H
#define MCIDX_CACHE_READER_H

#include "base/buf.h"
#include "cache/entry.h"
#include "cache/json/tokens.h"
#include "cache/model/meta.h"

#define READER_UNTAGGED_MESSAGE                                                                    \
    "it is in mypy 1.18's experimental binary format. Upgrade mypy, or run it without "            \
    "--fixed-format-cache"

/* Start from {root}. What a reader returns holds until its next read. */
struct reader {
    const char *root;
    struct buf bytes;
    struct json_tokens tokens;
    struct arena arena;
    unsigned cache_version; /* optional: what the meta of the next data record says */
    int read_errno;         /* why the bytes could not be had, or 0 */
};

void reader_release(struct reader *reader);

/* Returns a NODE_FILE with a name, or NULL. */
const struct node *reader_data(struct reader *reader, const struct entry *entry,
                               struct error *error);

bool reader_meta(struct reader *reader, const struct entry *entry, struct meta *meta,
                 struct error *error);

/* Reads an err or a meta_ex record into `meta->diagnostics`. */
bool reader_diagnostics(struct reader *reader, const struct place *place, const char *name,
                        struct meta *meta, struct error *error);

#endif
