#include "query/navigate/contents.h"

#include "base/buf.h"
#include "python/binder/outline.h"
#include "python/header.h"
#include "python/names.h"
#include "python/text.h"
#include "query/names/position.h"

bool contents_of_module(struct index *index, struct module *module, struct contents *contents) {
    struct arena *arena = &index->arena;
    struct str text = module_text(index, module);
    *contents = (struct contents){0};
    if (!text.data)
        return false;
    struct syntax_tree tree = parse_module(arena, text);
    struct outline_items items = outline_items(arena, &tree);
    struct map seen = {0};
    VEC_EACH (const struct outline_item, item, items) {
        const struct syntax *statement = item->statement;
        bool is_first = map_add(&seen, arena, str_from(item->qualname));
        if (item->kind == KIND_CROSS_REF ||
            (!is_first && statement->kind != SYNTAX_FUNCTION && statement->kind != SYNTAX_CLASS))
            continue;
        const struct symbol *symbol = index_symbol(index, module, str_from(item->qualname));
        VEC_PUSH(
            arena, *contents,
            (struct content){arena_format(arena, "%s.%s", module->name, item->qualname),
                             symbol && symbol->kind != KIND_CROSS_REF ? symbol->kind : item->kind,
                             name_part_count(item->qualname) - 1, (int)item->start_line,
                             (int)statement->line, (int)statement->end_line,
                             header_text(arena, &tree, statement, name_last_part(item->qualname))});
    }
    return true;
}

const char *contents_source(struct index *index, const struct symbol *definition) {
    struct str text = module_text(index, definition->module);
    struct contents contents;
    if (definition->kind == KIND_MODULE ||
        !contents_of_module(index, definition->module, &contents))
        return text.data;
    struct text_lines lines = text_split(&index->arena, text);
    struct buf source = {0};
    VEC_EACH (const struct content, content, contents) {
        if (!cstr_equal(content->fullname, definition->fullname))
            continue;
        buf_add_cstr(&source, source.len ? "\n" : "");
        for (int line = content->start_line; line <= content->end_line; line++) {
            buf_add(&source, text_line(&lines, (size_t)line));
            buf_add_char(&source, '\n');
        }
    }
    const char *copy = source.len ? arena_cstr(&index->arena, buf_str(&source)) : NULL;
    buf_release(&source);
    return copy;
}
