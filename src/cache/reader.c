#include "cache/reader.h"

#include "base/file.h"
#include "base/path.h"
#include "cache/binary/decode.h"
#include "cache/json/decode.h"
#include "cache/model/limits.h"
#include "cache/store.h"

#include <errno.h>

void reader_release(struct reader *reader) {
    buf_release(&reader->bytes);
    json_tokens_release(&reader->tokens);
    arena_release(&reader->arena);
}

static bool reader_bytes(struct reader *reader, const struct place *place, const char *name,
                         struct error *error) {
    arena_reset(&reader->arena);
    bool ok = place->store ? store_read(place, name, &reader->bytes, error)
                           : file_read(path_join(&reader->arena, reader->root, name),
                                       LIMIT_RECORD_BYTES, &reader->bytes, error);
    reader->read_errno = ok ? 0 : errno;
    if (ok && !reader->bytes.len)
        return error_set(error, "it is empty. Delete the cache and run mypy again");
    return ok;
}

const struct node *reader_data(struct reader *reader, const struct entry *entry,
                               struct error *error) {
    if (!reader_bytes(reader, entry->place, entry->data.name, error))
        return NULL;
    struct str bytes = buf_str(&reader->bytes);
    if (bytes.len > 1 && bytes.data[0] == 0 && bytes.data[1] != 0 &&
        cstr_ends_with(entry->data.name, ".ff")) {
        error_set(error, READER_UNTAGGED_MESSAGE);
        return NULL;
    }
    const struct node *file =
        json_recognize(bytes)
            ? json_decode_data(bytes, &reader->tokens, &reader->arena, error)
            : binary_decode_data(bytes, reader->cache_version, &reader->arena, error);
    if (file && (file->head.class != NODE_FILE || !file->name.len)) {
        decoding_damaged(&(struct decoding){.error = error}, 0, "a module");
        return NULL;
    }
    return file;
}

bool reader_meta(struct reader *reader, const struct entry *entry, struct meta *meta,
                 struct error *error) {
    *meta = (struct meta){0};
    if (!reader_bytes(reader, entry->place, entry->meta.name, error))
        return false;
    struct str bytes = buf_str(&reader->bytes);
    if (json_recognize(bytes))
        json_decode_meta(bytes, &reader->tokens, &reader->arena, meta, error);
    else
        binary_decode_meta(bytes, &reader->arena, meta, error);
    if (!meta->module.len || !meta->path.data)
        decoding_damaged(&(struct decoding){.error = error}, 0, "a module's name and path");
    return !error_is_set(error);
}

bool reader_diagnostics(struct reader *reader, const struct place *place, const char *name,
                        struct meta *meta, struct error *error) {
    if (!reader_bytes(reader, place, name, error))
        return false;
    struct str bytes = buf_str(&reader->bytes);
    return json_recognize(bytes)
               ? json_decode_meta(bytes, &reader->tokens, &reader->arena, meta, error)
               : binary_decode_diagnostics(bytes, &reader->arena, &meta->diagnostics, error);
}
