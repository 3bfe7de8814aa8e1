/* Inserts and deletes the rows of schema/sources. Errors are left in the db. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCE_WRITER_H
#define MCIDX_INDEXER_SOURCES_SOURCE_WRITER_H

#include "indexer/sources/source_rows.h"
#include "indexer/writer.h"

enum source_table {
    TABLE_SOURCE,
    TABLE_UNREAD,
    TABLE_PLACE,
    TABLE_WRITTEN_PARAMETER,
    TABLE_DECORATOR,
    TABLE_ALL_STEP,
    TABLE_RUN_TIME_NAME,
    TABLE_IMPORT,
    TABLE_SOUGHT,
    TABLE_FILE_MENTION,
    TABLE_REFERENCE,
    TABLE_OCCURRENCE,
    TABLE_USER,
    TABLE_AMBIGUITY,
    TABLE_DEPENDENCE,
    TABLE_COUNT
};

struct source_writer {
    struct writer *writer; /* for terms and bindings */
    const char *base;
    struct inserter tables[TABLE_COUNT];
    int64_t last_occurrence;
    struct arena scratch;
};

/* Deletes all that came from a module's source: for an unchecked file, the module too. */
void source_writer_forget(struct db *db, int64_t module_id);

void source_writer_init(struct source_writer *out, struct writer *writer, const char *base);

/* Replaces the rows about the project as a whole. */
void source_writer_describe_project(struct db *db, const struct source_plan *source_plan);

/* Does what need not wait for a job's rows. Call it for every job before any is added. */
void source_writer_prepare(struct source_writer *out, const struct source_job *job);

/* Replaces any older rows of the source, unless they are the same. */
void source_writer_add(struct source_writer *out, const struct source_job *job,
                       const struct source_rows *rows);

/* Inserts what has gathered, and releases the rest. */
void source_writer_finish(struct source_writer *out);

#endif
