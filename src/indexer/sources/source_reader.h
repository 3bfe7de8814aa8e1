/* Reads sources into rows, on one worker. */
#ifndef MCIDX_INDEXER_SOURCES_SOURCE_READER_H
#define MCIDX_INDEXER_SOURCES_SOURCE_READER_H

#include "indexer/sources/finder.h"
#include "indexer/sources/source_rows.h"

/* Start from the members up to `thread`. The draft must have every declaration, and its
 * writer must hold changes back until the reader is released. */
struct source_reader {
    const char *root;
    struct draft draft;
    size_t most_kept;
    struct summaries *summaries;
    struct trees *trees;
    size_t thread;
    struct db db;
    struct buf content;
    struct arena scratch; /* lasts for one source */
    struct arena step;    /* and this for one group of its rows */

    /* What is kept from one file of a program to the next, until it exceeds `most_kept` bytes. */
    const struct program *program;
    struct index index;
    struct inferrer *inferrer;
    struct file_finder finder;
};

/* A file that cannot be read is no failure: its rows say so. */
bool source_reader_read(struct source_reader *reader, const struct source_job *job,
                        struct source_rows *rows, struct error *error);
void source_reader_release(struct source_reader *reader);

#endif
