/* What the libFuzzer entries share. */
#ifndef MCIDX_TESTS_FUZZ_H
#define MCIDX_TESTS_FUZZ_H

#include "meaning/type_tree.h"
#include "rows/rows.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever a decoder accepts must be safe for the stages after it. Either may be NULL. */
static inline void fuzz_rows(const struct node *file, const struct meta *meta,
                             struct arena *arena) {
    struct data_rows data = {0};
    if (file && rows_from_data(file, STR("m"), arena, &data, &(struct error){0}))
        for (const struct binding_row *row = data.bindings; row; row = row->next)
            if (row->declaration)
                tree_parse(arena, row->declaration->type.term.text.data);
    struct meta_rows rows = {0};
    if (meta) {
        rows_from_imports(meta, arena, &rows);
        rows_from_diagnostics(meta, arena, &rows);
    }
}

#endif
