/* Every page of an index ends in a checksum, in bytes that SQLite reserves and other programs
 * ignore. SQLite alone notices only some damage, and takes the rest for rows. */
#ifndef MCIDX_STORE_SEAL_H
#define MCIDX_STORE_SEAL_H

#include "store/overlay.h"

#include <sqlite3.h>
#include <stdbool.h>

/* The name of a VFS that seals each page that it writes, and fails with SQLITE_CORRUPT to read one
 * whose seal is broken. It takes no locks. */
#define SEAL_VFS "mcidx-seal"

/* Call once, before any file is opened. */
void seal_register(void);

/* Makes room for the seals in a database that is still empty. */
int seal_reserve(sqlite3 *handle);

/* For a connection to an overlay's file, before its first query. */
void seal_use_overlay(sqlite3 *handle, struct overlay *overlay);

/* For a file all of which this process has just written: its seals are not checked. */
void seal_trust(sqlite3 *handle);

/* False for a file of format 1, or one that another program has written to: its first page has no
 * valid seal, and the others are not checked. Ask after the first query. */
bool seal_is_present(sqlite3 *handle);

/* Checks every page of a sealed file, and returns a result code. */
int seal_check_all(sqlite3 *handle);

/* Between these two, the pages that the file has now keep their content, so that other connections
 * can read it as it is. What is written to them waits in memory. Both give SQLite's status. */
int seal_hold(sqlite3 *handle, size_t page_size);
int seal_let_out(sqlite3 *handle);

#endif
