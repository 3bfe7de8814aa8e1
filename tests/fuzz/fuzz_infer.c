/* Any source must give occurrences that are in order and on its lines. It is a module `m` that mypy
 * did not check. It can import itself, and what seed.py leaves in the folder $FUZZ_FOLDER: the
 * modules of index.db, and lib.py. One inferrer serves all inputs, as it serves all files. */
#include "fuzz.h"

#include "base/path.h"
#include "python/text.h"
#include "semantic/infer/infer.h"

#include <assert.h>
#include <stdlib.h>

struct world {
    struct arena arena;
    struct index index;
    struct syntax_tree library;
    struct inferrer *inferrer;
};

static bool find_source(void *context, struct arena *arena, const struct infer_source *importer,
                        const char *name, struct infer_source *found) {
    (void)arena;
    const struct world *world = context;
    bool is_library = cstr_equal(name, "lib");
    *found =
        (struct infer_source){name, name, .tree = is_library ? &world->library : importer->tree};
    return is_library || cstr_equal(name, "m") || cstr_equal(name, "conftest");
}

static void open_world(struct world *world) {
    const char *folder = getenv("FUZZ_FOLDER");
    struct error error = {0};
    struct str text;
    db_configure();
    if (!folder ||
        !index_open(&world->index, path_join(&world->arena, folder, "index.db"), &error) ||
        !text_read(&world->arena, path_join(&world->arena, folder, "lib.py"), &text, &error))
        abort();
    world->library = parse_module(&world->arena, text);
    world->inferrer =
        inferrer_open(&world->index, (struct source_finder){find_source, world}, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct world world;
    if (!world.inferrer)
        open_world(&world);
    struct arena arena = {0};
    struct str text;
    if (text_decode(&arena, (struct str){(const char *)data, size}, &text, &(struct error){0})) {
        struct syntax_tree tree = parse_module(&arena, text);
        struct text_lines lines = text_split(&arena, text);
        struct inference inference =
            infer_file(world.inferrer, &arena, &(struct infer_source){"m", "m", .tree = &tree});
        uint32_t line = 1;
        for (size_t i = 0; i < inference.occurrences.count; i++) {
            const struct occurrence *occurrence = inference.occurrences.items[i];
            assert(occurrence->line >= line && occurrence->name.len && occurrence->user);
            line = occurrence->line;
            assert(occurrence->column < text_line(&lines, line).len);
        }
    }
    arena_release(&arena);
    return 0;
}
