#include "python/binder/imports.h"

#include "base/buf.h"
#include "base/map.h"
#include "python/literal.h"
#include "python/names.h"

#include <stdlib.h>

/* A longer name is not repeated for each thing that is imported from it. */
enum { LONGEST_PACKAGE = 255 };

struct collector {
    struct statement_visitor visitor;
    struct arena *arena;
    struct importer importer;
    struct written_imports imports;
    struct map lazy_modules;
    int depth; /* of definitions */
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

static bool has_lazy_imports(const char *python_version) {
    enum { FIRST_MINOR = 15 };
    const char *dot = python_version ? strchr(python_version, '.') : NULL;
    return dot && strtol(dot + 1, NULL, 10) >= FIRST_MINOR;
}

static void read_lazy_modules(struct collector *collector, const struct syntax *statement) {
    bool is_assignment = statement->kind == SYNTAX_ASSIGN || statement->kind == SYNTAX_ANNOTATED;
    if (!is_assignment || !syntax_is_name(statement->child[0], STR("__lazy_modules__")) ||
        !syntax_last(statement))
        return;
    collector->lazy_modules = (struct map){0};
    SYNTAX_EACH (item, syntax_last(statement))
        if (item->kind == SYNTAX_STRING)
            map_add(&collector->lazy_modules, collector->arena,
                    literal_string(collector->arena, item));
}

static void add(struct collector *collector, const struct syntax *statement,
                struct written_import import) {
    bool is_lazy = statement->flags & SYNTAX_IS_LAZY ||
                   (!import.is_star && map_get(&collector->lazy_modules, import.module));
    if (is_lazy && import.reach.timing == IMPORT_EAGER)
        import.reach.timing = IMPORT_DEFERRED;
    VEC_PUSH(collector->arena, collector->imports, import);
}

static void collect(void *context, const struct syntax *statement, struct reach reach) {
    struct collector *collector = context;
    struct written_import import = {.line = statement->line, .reach = reach};
    /* An older Python ignores the list. */
    if (reach.timing == IMPORT_EAGER && !collector->depth &&
        has_lazy_imports(collector->visitor.python_version))
        read_lazy_modules(collector, statement);
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS) {
        collector->depth++;
        if (statement->content & SYNTAX_HOLDS_IMPORT)
            statements_enter(&collector->visitor, statement, reach);
        collector->depth--;
    } else if (statement->kind == SYNTAX_IMPORT) {
        SYNTAX_EACH (alias, statement) {
            import.module = alias->child[0]->name;
            add(collector, statement, import);
        }
    } else if (statement->kind == SYNTAX_IMPORT_FROM) {
        import.is_from = true;
        import.is_star = statement->count == 1;
        import.module = imports_source_of(collector->arena, statement, collector->importer);
        if (import.is_star || import.module.len > LONGEST_PACKAGE) {
            add(collector, statement, import);
            return;
        }
        SYNTAX_EACH_FROM (alias, statement, 1) {
            import.name = alias->child[0]->name;
            if (alias->child[1] && str_equal(import.name, STR("TYPE_CHECKING")))
                collector->visitor.type_checking_alias = alias->child[1]->name;
            add(collector, statement, import);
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

struct timer {
    struct statement_visitor visitor;
    uint8_t *timings;
};

static void note_timing(void *context, const struct syntax *statement, struct reach reach) {
    struct timer *timer = context;
    memset(timer->timings + statement->line, (int)reach.timing,
           statement->end_line - statement->line + 1);
    if (statement->kind == SYNTAX_FUNCTION || statement->kind == SYNTAX_CLASS)
        statements_enter(&timer->visitor, statement, reach);
}

const uint8_t *imports_timings(struct arena *arena, const struct syntax_tree *tree,
                               const char *python_version) {
    struct timer timer = {{python_version, note_timing, &timer},
                          ARENA_ARRAY(arena, uint8_t, tree->text.len + 2)};
    statements_visit(&timer.visitor, tree->module, (struct reach){0});
    return timer.timings;
}
