#include "python/binder/imports.h"

#include "base/buf.h"
#include "python/names.h"

/* A longer name is not repeated for each thing that is imported from it. */
enum { LONGEST_PACKAGE = 255 };

struct collector {
    struct statement_visitor visitor;
    struct arena *arena;
    struct importer importer;
    struct written_imports imports;
};

struct str imports_source_of(struct arena *arena, const struct syntax *statement,
                             struct importer importer) {
    struct str written = statement->child[0]->name;
    if (!statement->level)
        return written;
    struct str package = str_from(importer.module);
    for (unsigned level = importer.is_package; package.data && level < statement->level; level++)
        package = name_parent(package);

    struct buf name = {0};
    buf_add(&name, package);
    for (unsigned dots = package.data ? written.len > 0 : statement->level; dots > 0; dots--)
        buf_add_char(&name, '.');
    buf_add(&name, written);
    struct str copy = {arena_cstr(arena, buf_str(&name)), name.len};
    buf_release(&name);
    return copy;
}

struct str imports_join(struct arena *arena, struct str first, struct str second) {
    first.len -= str_ends_with(first, STR("."));
    size_t len = first.len + 1 + second.len;
    char *name = arena_alloc(arena, len + 1, 1);
    memcpy(name, first.data, first.len);
    name[first.len] = '.';
    memcpy(name + first.len + 1, second.data, second.len);
    return (struct str){name, len};
}

struct str imports_bound_name(const struct syntax *alias) {
    return alias->child[1] ? alias->child[1]->name : alias->child[0]->child[0]->name;
}

static void collect(void *context, const struct syntax *statement, struct reach reach) {
    struct collector *collector = context;
    struct written_import import = {.line = statement->line, .reach = reach};
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS) {
        statements_enter(&collector->visitor, statement, reach);
    } else if (statement->kind == SYNTAX_IMPORT) {
        SYNTAX_EACH (alias, statement) {
            import.module = alias->child[0]->name;
            VEC_PUSH(collector->arena, collector->imports, import);
        }
    } else if (statement->kind == SYNTAX_IMPORT_FROM) {
        import.is_from = true;
        import.is_star = statement->count == 1;
        import.module = imports_source_of(collector->arena, statement, collector->importer);
        if (import.is_star || import.module.len > LONGEST_PACKAGE) {
            VEC_PUSH(collector->arena, collector->imports, import);
            return;
        }
        SYNTAX_EACH_FROM (alias, statement, 1) {
            import.name = alias->child[0]->name;
            if (alias->child[1] && str_equal(import.name, STR("TYPE_CHECKING")))
                collector->visitor.type_checking_alias = alias->child[1]->name;
            VEC_PUSH(collector->arena, collector->imports, import);
        }
    }
}

struct written_imports imports_read(struct arena *arena, const struct syntax_tree *tree,
                                    struct importer importer, const char *python_version) {
    struct collector collector = {{python_version, collect, &collector}, arena, importer};
    statements_visit(&collector.visitor, tree->module, (struct reach){0});
    return collector.imports;
}

static void note_guard(void *context, const struct syntax *statement, struct reach reach) {
    (void)statement;
    *(bool *)context |= reach.timing == IMPORT_DEFERRED;
}

bool imports_show_a_script(const struct syntax_tree *tree) {
    bool is_script = str_starts_with(tree->text, STR("#!"));
    statements_visit(&(struct statement_visitor){NULL, note_guard, &is_script}, tree->module,
                     (struct reach){0});
    return is_script;
}
