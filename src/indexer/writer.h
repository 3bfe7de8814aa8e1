/* The one SQLite writer: gives rows their ids and inserts them. Errors are left in the db. */
#ifndef MCIDX_INDEXER_WRITER_H
#define MCIDX_INDEXER_WRITER_H

#include "indexer/links.h"
#include "indexer/plan/ledger.h"
#include "indexer/rows/rows.h"
#include "store/inserter.h"

enum writer_table {
    WRITE_ENTRY,
    WRITE_MODULE,
    WRITE_TERM,
    WRITE_BINDING,
    WRITE_ANCESTOR,
    WRITE_DECLARATION,
    WRITE_SIGNATURE,
    WRITE_PARAMETER,
    WRITE_BASE,
    WRITE_DICT_KEY,
    WRITE_DETAIL,
    WRITE_MENTION,
    WRITE_IMPORT,
    WRITE_DIAGNOSTIC,
    WRITE_TABLE_COUNT
};

/* In rows. Another core made them, and the tables of ids outgrow this one's cache. */
enum { WRITER_LOOK_AHEAD = 4 };

struct writer {
    struct db *db;
    bool has_declarations; /* those that the index had are in `declarations` */
    bool is_update;        /* There are terms in the db that are not in `terms`. */
    struct inserter tables[WRITE_TABLE_COUNT];
    struct id_table terms, declarations;
    struct links links; /* of the modules that writer_add_module() was given */
    int64_t last_binding, last_term, last_declaration;
};

/* Call it after the last delete: from here on, it counts along with SQLite's ids. */
void writer_init(struct writer *writer, struct db *db);

/* After a later delete, which must itself follow a flush. */
void writer_count_again(struct writer *writer);

void writer_add_entry(struct writer *writer, const struct ledger_entry *entry);
void writer_add_binding(struct writer *writer, int64_t module_id, size_t qualname_at,
                        const struct binding_row *row);
void writer_add_meta(struct writer *writer, const struct ledger_entry *entry,
                     const struct meta_rows *rows);
void writer_add_module(struct writer *writer, const struct ledger_entry *entry,
                       const struct data_rows *rows);

/* Adds a module's bindings from `start`, up to one whose fullname is above `limit`, which may be
 * NULL. Returns where it stopped. The module that was added last must be of the same version. */
size_t writer_add_bindings(struct writer *writer, const struct ledger_entry *entry,
                           const struct data_rows *rows, size_t start, const char *limit);

/* The id of a term, which is added if it is new. "No value" gives NULL. */
struct value writer_term(struct writer *writer, struct term term);

/* Reads the digests of the stored declarations now, and not when a binding first needs them. */
void writer_read_declarations(struct writer *writer);

/* Reads the terms of a module's source, whose new rows will have most of them again. */
void writer_recall_terms(struct writer *writer, int64_t module_id);

/* Until this, queries may not see all that was added. */
void writer_flush(struct writer *writer);

/* Safe on a zeroed writer. */
void writer_release(struct writer *writer);

#endif
