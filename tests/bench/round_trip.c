/* Parses every type in an index and prints it again. Lists those that come out otherwise or cannot
 * be read, and exits 1 if there are any. */
#include "base/path.h"
#include "semantic/symbols/declaration.h"
#include "semantic/types/text.h"

#include <stdio.h>

static const char types_query[] =
    "SELECT text FROM term WHERE id IN ("
    "    SELECT type_id FROM signature UNION SELECT type_id FROM parameter"
    "    UNION SELECT type_id FROM base UNION SELECT type_id FROM dict_key"
    "    UNION SELECT type_id FROM detail UNION SELECT receiver_id FROM binding)"
    "UNION SELECT type FROM symbols"
    "    WHERE kind NOT IN ('function', 'method', 'typevar') AND type IS NOT NULL";

static const char parameters_query[] =
    "SELECT type_parameters FROM declaration WHERE type_parameters IS NOT NULL "
    "UNION SELECT type_parameters FROM signature WHERE type_parameters IS NOT NULL";

static bool print_type(struct index *index, const char *text, struct buf *out) {
    const struct type *type = index_type(index, text);
    type_print(out, type);
    return type->kind != TYPE_OPAQUE;
}

static bool print_parameters(struct index *index, const char *text, struct buf *out) {
    type_print_parameters(out, index_type_parameters(index, text));
    return true;
}

static size_t count_failures(struct index *index, const char *query,
                             bool (*print)(struct index *, const char *, struct buf *)) {
    struct cstr_vec texts = index_texts(index, query, NO_VALUES);
    struct buf out = {0};
    size_t failures = 0;
    VEC_EACH (const char *, text, texts) {
        buf_clear(&out);
        if (!print(index, *text, &out) || !cstr_equal(buf_cstr(&out), *text)) {
            printf("%s\n", *text);
            failures++;
        }
    }
    buf_release(&out);
    fprintf(stderr, "%zu of %zu differ\n", failures, texts.count);
    return failures;
}

int main(int argc, char **argv) {
    struct arena arena = {0};
    const char *path = argc == 2 ? path_real(&arena, argv[1]) : NULL;
    if (!path) {
        fputs("usage: round_trip INDEX\n", stderr);
        return 2;
    }
    db_configure();
    struct index index;
    struct error error = {0};
    size_t failures = 0;
    if (index_open(&index, path, &error))
        failures = count_failures(&index, types_query, print_type) +
                   count_failures(&index, parameters_query, print_parameters);
    bool ok = !error_is_set(&error) && index_check(&index, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    index_close(&index);
    arena_release(&arena);
    return ok ? failures > 0 : 2;
}
