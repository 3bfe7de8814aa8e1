#include "fuzz.h"

#include "cache/binary/decode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str bytes = {(const char *)data, size};
    struct arena arena = {0};
    struct meta meta = {0};
    bool is_meta = binary_decode_meta(bytes, &arena, &meta, &(struct error){0});
    if (!is_meta) {
        meta = (struct meta){0};
        is_meta = binary_decode_diagnostics(bytes, &arena, &meta.diagnostics, &(struct error){0});
    }
    fuzz_rows(binary_decode_data(bytes, (unsigned)size % 12, &arena, &(struct error){0}),
              is_meta ? &meta : NULL, &arena);
    arena_release(&arena);
    return 0;
}
