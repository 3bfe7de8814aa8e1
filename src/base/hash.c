#include "base/hash.h"

uint64_t hash_str(uint64_t hash, struct str text) {
    if (!text.data)
        return hash_number(hash, UINT64_MAX);
    hash = hash_number(hash, text.len);
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        /* Only one multiplication waits for the previous round. */
        hash += word * 0xc2b2ae3d27d4eb4fU;
        hash = (hash << 31 | hash >> 33) * 0x9e3779b97f4a7c15U;
    }
    for (word = 0; at < text.len; at++)
        word = word << 8 | (unsigned char)text.data[at];
    return hash_number(hash, word);
}
