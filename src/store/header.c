#include "store/header.h"

#include <string.h>
#include <unistd.h>

enum { PAGE_SIZE_AT = 16, CHANGE_COUNT_AT = 24, USER_VERSION_AT = 60, APPLICATION_ID_AT = 68 };

bool header_read(int file, struct header *header) {
    static const char magic[] = "SQLite format 3";
    unsigned char bytes[APPLICATION_ID_AT + sizeof(uint32_t)] = {0};
    *header = (struct header){0};
    if (pread(file, bytes, sizeof bytes, 0) < 0)
        return false;
    if (memcmp(bytes, magic, sizeof magic) == 0)
        *header = (struct header){
            big_endian_get(bytes + PAGE_SIZE_AT) >> 16, big_endian_get(bytes + CHANGE_COUNT_AT),
            big_endian_get(bytes + USER_VERSION_AT), big_endian_get(bytes + APPLICATION_ID_AT)};
    return true;
}

uint32_t big_endian_get(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

void big_endian_put(unsigned char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> (24 - 8 * i));
}
