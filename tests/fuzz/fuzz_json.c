#include "fuzz.h"

#include "cache/json/decode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = {(const char *)data, size};
    struct arena arena = {0};
    struct json_tokens tokens = {0};
    struct meta meta = {0};
    bool is_meta = json_decode_meta(text, &tokens, &arena, &meta, &(struct error){0});
    fuzz_rows(json_decode_data(text, &tokens, &arena, &(struct error){0}), is_meta ? &meta : NULL,
              &arena);
    json_tokens_release(&tokens);
    arena_release(&arena);
    return 0;
}
