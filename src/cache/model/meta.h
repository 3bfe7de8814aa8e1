/* What the records beside a data record say: its source, imports and diagnostics. Strings live in
 * the decoder's arena or point into the record's bytes. */
#ifndef MCIDX_CACHE_MODEL_META_H
#define MCIDX_CACHE_MODEL_META_H

#include "cache/model/model.h"

struct diagnostic {
    struct str printed;   /* mypy 1.19.0 stores only this, the line as it printed it */
    int64_t line, column; /* -1 if unknown; columns count from 0 */
    struct str severity, message, code;
};

struct diagnostic_list {
    struct diagnostic *items;
    size_t count;
};

struct meta {
    struct str module, path, digest, mypy_version, platform;
    int64_t mtime, size, data_mtime;
    /* Priorities and lines run parallel to the dependencies followed by the suppressed. */
    struct str_list dependencies, suppressed;
    struct int_list priorities, lines;
    struct diagnostic_list diagnostics;
    bool ignores_errors;
    bool has_untagged_data; /* mypy 1.18 with --fixed-format-cache */
    unsigned cache_version; /* of a binary meta, counting 0 as 1; otherwise 0 */
    bool is_untested; /* its binary cache version is newer than any that we know, but reads like
                         them */
    unsigned unknown_version; /* a binary cache version that we cannot read, or 0 */
};

#endif
