/* What the libFuzzer entries share. */
#ifndef MCIDX_TESTS_FUZZ_H
#define MCIDX_TESTS_FUZZ_H

#include "indexer/rows/rows.h"
#include "semantic/types/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool fuzz_is_builtin(void *context, struct str name) {
    (void)context;
    return name.len % 2;
}

/* Whatever a decoder accepts must be safe for the stages after it. Either may be NULL. */
static inline void fuzz_rows(const struct node *file, const struct meta *meta,
                             struct arena *arena) {
    struct data_rows data = {0};
    if (file && rows_from_data(file, STR("m"), false, arena, &data, &(struct error){0}))
        VEC_EACH (const struct binding_row, row, data.bindings)
            if (row->declaration)
                type_parse(&(struct type_reader){arena, fuzz_is_builtin},
                           row->declaration->type.term.text);
    struct meta_rows rows = {0};
    if (meta) {
        rows_from_imports(meta, arena, &rows);
        rows_from_diagnostics(meta, arena, &rows);
    }
}

#endif
