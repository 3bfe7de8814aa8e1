#include "source/state.h"

#include "base/file.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

/* mypy has used three digests over the years, and their lengths differ. */
static bool has_digest(struct str text, const char *digest) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    char actual[SHA256_DIGEST_STRING_LENGTH];
    switch (strlen(digest)) {
    case 2 * MD5_DIGEST_LENGTH:
        return cstr_equal(MD5Data(bytes, text.len, actual), digest);
    case 2 * SHA1_DIGEST_LENGTH:
        return cstr_equal(SHA1Data(bytes, text.len, actual), digest);
    default:
        return cstr_equal(SHA256Data(bytes, text.len, actual), digest);
    }
}

bool source_matches(struct str content, struct source_facts facts) {
    return (int64_t)content.len == facts.size && has_digest(content, facts.digest);
}

static enum source_state compare(const char *path, struct source_facts facts, bool trusts_mtime,
                                 struct buf *text) {
    struct stat status;
    buf_clear(text);
    if (stat(path, &status) != 0)
        return SOURCE_MISSING;
    if (!facts.digest)
        return SOURCE_UNKNOWN;
    if (S_ISDIR(status.st_mode))
        return facts.digest[0] ? SOURCE_CHANGED : SOURCE_CURRENT;
    if (status.st_size != facts.size)
        return SOURCE_CHANGED;
    if (trusts_mtime && status.st_mtime == facts.mtime)
        return SOURCE_CURRENT;
    if (!file_read(path, (size_t)facts.size, text, &(struct error){0}))
        return SOURCE_MISSING;
    return has_digest(buf_str(text), facts.digest) ? SOURCE_CURRENT : SOURCE_CHANGED;
}

enum source_state source_check(const char *path, struct source_facts facts) {
    struct buf text = {0};
    enum source_state state = compare(path, facts, true, &text);
    buf_release(&text);
    return state;
}

enum source_state source_check_digest(const char *path, struct source_facts facts) {
    struct buf text = {0};
    enum source_state state = compare(path, facts, false, &text);
    buf_release(&text);
    return state;
}

enum source_state source_read(const char *path, struct source_facts facts, struct buf *text) {
    return compare(path, facts, false, text);
}

const char *source_state_name(enum source_state state) {
    static const char *const names[] = {
        [SOURCE_CURRENT] = "current", [SOURCE_CHANGED] = "changed", [SOURCE_MISSING] = "missing"};
    return names[state];
}
