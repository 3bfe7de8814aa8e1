/* The first bytes of a SQLite file, read without SQLite. */
#ifndef MCIDX_STORE_HEADER_H
#define MCIDX_STORE_HEADER_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed for a file that is not SQLite's. */
struct header {
    uint32_t page_size, change_count, format, application_id;
};

/* Sets errno when it fails. */
bool header_read(int file, struct header *header);

/* SQLite writes its numbers with the highest byte first. */
uint32_t big_endian_get(const unsigned char *bytes);
void big_endian_put(unsigned char *bytes, uint32_t number);

#endif
