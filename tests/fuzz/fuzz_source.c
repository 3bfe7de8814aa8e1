#include "fuzz.h"

#include "source/outline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = {0};
    struct outline outline = outline_scan(&arena, (struct str){(const char *)data, size}, "3.12");
    outline_line(&outline, "Vessel.sign", ~0U);
    arena_release(&arena);
    return 0;
}
