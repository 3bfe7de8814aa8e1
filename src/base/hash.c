#include "base/hash.h"

uint64_t hash_str(uint64_t hash, struct str text) {
    if (!text.data)
        return hash_number(hash, UINT64_MAX);
    hash = hash_number(hash, text.len);
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        hash = hash_number(hash, word);
    }
    for (word = 0; at < text.len; at++)
        word = word << 8 | (unsigned char)text.data[at];
    return hash_number(hash, word);
}
