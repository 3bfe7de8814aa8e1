#include "cache/source_state.h"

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

static bool is_exactly(struct str content, struct source_facts facts) {
    return (int64_t)content.len == facts.size && has_digest(content, facts.digest);
}

/* The sizes that a file can have after a change of its line endings. */
static bool is_about_the_size(int64_t size, struct source_facts facts) {
    return size / 2 <= facts.size && facts.size / 2 <= size;
}

static bool matches_with_ending(struct str content, struct str ending, struct source_facts facts) {
    struct buf converted = {0};
    for (const char *end; content.len && (end = memchr(content.data, '\n', content.len));) {
        struct str line = {content.data, (size_t)(end - content.data)};
        content = str_slice(content, line.len + 1, content.len);
        line.len -= str_ends_with(line, STR("\r"));
        buf_add(&converted, line);
        buf_add(&converted, ending);
    }
    buf_add(&converted, content);
    bool matches = is_exactly(buf_str(&converted), facts);
    buf_release(&converted);
    return matches;
}

/* git changes line endings between Windows and the rest, which changes no line and no column. */
bool source_matches(struct str content, struct source_facts facts) {
    int64_t size = (int64_t)content.len;
    if (size == facts.size)
        return is_exactly(content, facts);
    return is_about_the_size(size, facts) &&
           matches_with_ending(content, size < facts.size ? STR("\r\n") : STR("\n"), facts);
}

static enum source_state compare(const char *path, struct source_facts facts, bool trusts_mtime) {
    struct stat status;
    if (stat(path, &status) != 0)
        return SOURCE_MISSING;
    if (!facts.digest)
        return SOURCE_UNKNOWN;
    if (S_ISDIR(status.st_mode))
        return facts.digest[0] ? SOURCE_CHANGED : SOURCE_CURRENT;
    if (!is_about_the_size(status.st_size, facts))
        return SOURCE_CHANGED;
    if (trusts_mtime && status.st_size == facts.size && status.st_mtime == facts.mtime)
        return SOURCE_CURRENT;
    struct buf text = {0};
    enum source_state state = SOURCE_MISSING;
    if (file_read(path, (size_t)status.st_size, &text, &(struct error){0}))
        state = source_matches(buf_str(&text), facts) ? SOURCE_CURRENT : SOURCE_CHANGED;
    buf_release(&text);
    return state;
}

enum source_state source_check(const char *path, struct source_facts facts) {
    return compare(path, facts, true);
}

enum source_state source_check_digest(const char *path, struct source_facts facts) {
    return compare(path, facts, false);
}

const char *source_state_name(enum source_state state) {
    static const char *const names[] = {
        [SOURCE_CURRENT] = "current", [SOURCE_CHANGED] = "changed", [SOURCE_MISSING] = "missing"};
    return names[state];
}
