#include "project/position.h"

#include "source/outline.h"

struct source_view {
    enum source_state state;
    struct outline outline;
};

static const struct source_view *view_of(struct index *index, struct module *module) {
    if (module->view)
        return module->view;
    struct source_view *view = module->view = ARENA_NEW(&index->arena, struct source_view);
    struct buf text = {0};
    view->state = source_read(module->source, module->source_facts, &text);
    if (view->state == SOURCE_CURRENT)
        view->outline = outline_scan(&index->arena, buf_str(&text), index->folder.python_version);
    buf_release(&text);
    return view;
}

/* The kinds of statement that can define a symbol. */
static unsigned statements_for(const struct symbol *symbol) {
    if (symbol->flags & (BINDING_SYNTHETIC | BINDING_GENERATED))
        return 0;
    switch (symbol->kind) {
    case KIND_CLASS: /* NewType and the functional forms of NamedTuple and Enum are assigned. */
        return STATEMENT_CLASS | STATEMENT_ASSIGNMENT;
    case KIND_CROSS_REF:
        return STATEMENT_IMPORT;
    case KIND_FUNCTION:
    case KIND_METHOD:
    case KIND_PROPERTY:
        return STATEMENT_DEF;
    default:
        if (symbol->flags & BINDING_SET_ON_SELF) /* which mypy says of a dataclass's fields too */
            return STATEMENT_ON_SELF | STATEMENT_ASSIGNMENT;
        return symbol->flags & BINDING_FOREIGN ? STATEMENT_IMPORT : STATEMENT_ASSIGNMENT;
    }
}

static const char *path_of(const struct module *module, enum source_state state) {
    return state == SOURCE_MISSING ? module->path : module->source;
}

struct position symbol_position(struct index *index, const struct symbol *symbol) {
    const struct source_view *view = view_of(index, symbol->module);
    struct position position = {path_of(symbol->module, view->state), view->state};
    if (symbol->kind != KIND_MODULE)
        position.line = outline_line(&view->outline, symbol->qualname, statements_for(symbol));
    return position;
}

struct position module_position(struct module *module, int64_t line) {
    if (!module->has_state)
        module->state = source_check(module->source, module->source_facts);
    module->has_state = true;
    bool holds = module->state != SOURCE_CHANGED && line > 0 && line <= INT32_MAX;
    return (struct position){path_of(module, module->state), module->state, holds ? (int)line : 0};
}
