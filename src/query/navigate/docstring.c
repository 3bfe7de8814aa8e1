#include "query/navigate/docstring.h"

#include "python/binder/outline.h"
#include "python/literal.h"
#include "query/names/position.h"

/* Of overloads, it is mostly the implementation that has one. */
static const char *summary_in(struct arena *arena, struct str text, const char *python_version,
                              const struct symbol *symbol) {
    struct syntax_tree tree = parse_module(arena, text);
    if (symbol->kind == KIND_MODULE)
        return literal_summary(arena, tree.module);
    struct binder binder = {arena, &tree, python_version, symbol->module->platform};
    struct definitions definitions =
        outline_find(arena, &binder, symbol->qualname, symbol->kind, symbol->flags).definitions;
    const char *summary = NULL;
    for (size_t i = 0; i < definitions.count && !summary; i++)
        summary = literal_summary(arena, syntax_last(definitions.items[i]));
    return summary;
}

const char *docstring_summary(struct index *index, const struct symbol *definition) {
    struct str text = module_text(index, definition->module);
    if (!text.data || symbol_position(index, definition).state == SOURCE_CHANGED)
        return NULL;
    struct arena scratch = {0};
    const char *summary = arena_strdup(
        &index->arena, summary_in(&scratch, text, index->folder.python_version, definition));
    arena_release(&scratch);
    return summary;
}
