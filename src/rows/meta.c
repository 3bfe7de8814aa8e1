/* Imports, diagnostics and a module's origin. */
#include "rows/rows.h"

#include "base/map.h"
#include "base/utf8.h"
#include "model/names.h"

#include <stdlib.h>

enum {
    PRIORITY_FROM_IMPORT = 5,
    PRIORITY_LOW = 20,
    PRIORITY_TYPE_CHECKING = 25,
    PRIORITY_INDIRECT = 30,
};

static struct str dependency_at(const struct meta *meta, size_t position) {
    size_t found = meta->dependencies.count;
    return position < found ? meta->dependencies.items[position]
                            : meta->suppressed.items[position - found];
}

static int64_t item_or(struct int_list list, size_t position, int64_t otherwise) {
    return position < list.count ? list.items[position] : otherwise;
}

/* A key for "this module on this line". */
static struct str mention_key(struct arena *arena, struct str module, int64_t line) {
    char *key = arena_alloc(arena, sizeof line + module.len, 1);
    memcpy(key, &line, sizeof line);
    memcpy(key + sizeof line, module.data, module.len);
    return (struct str){key, sizeof line + module.len};
}

/* mypy gives a parent package the priority of an import in a function. What tells the two apart is
 * that a parent is listed with the line of an import of something under it. */
static enum import_kind kind_of(struct str target, int64_t priority, int64_t line, bool is_parent) {
    if (priority == PRIORITY_FROM_IMPORT && line <= 1 && str_equal(target, STR("builtins")))
        return IMPORT_IMPLIED;
    if (priority < PRIORITY_LOW)
        return IMPORT_EAGER;
    if (is_parent)
        return IMPORT_IMPLIED;
    return priority == PRIORITY_TYPE_CHECKING ? IMPORT_TYPING : IMPORT_DEFERRED;
}

void rows_from_imports(const struct meta *meta, struct arena *arena, struct meta_rows *rows) {
    enum {
        MOST_PARENTS = 32
    }; /* keeps the work linear whatever a name holds */
    struct arena scratch = {0};
    struct map parents = {0};
    struct map seen = {0};
    VEC(struct import_row) imports = {0};
    size_t count = meta->dependencies.count + meta->suppressed.count;
    for (size_t i = 0; i < count; i++) {
        struct str parent = name_parent(dependency_at(meta, i));
        if (item_or(meta->priorities, i, PRIORITY_FROM_IMPORT) == PRIORITY_INDIRECT)
            continue;
        for (int up = 0; parent.data && up < MOST_PARENTS; up++, parent = name_parent(parent))
            map_add(&parents, &scratch, mention_key(&scratch, parent, item_or(meta->lines, i, 0)));
    }
    for (size_t i = 0; i < count; i++) {
        struct str target = dependency_at(meta, i);
        int64_t priority = item_or(meta->priorities, i, PRIORITY_FROM_IMPORT);
        int64_t line = item_or(meta->lines, i, 0);
        if (!target.data || priority == PRIORITY_INDIRECT)
            continue;
        struct str key = mention_key(&scratch, target, line);
        struct import_row row = {term_make(arena, target), line, i < meta->lines.count,
                                 i < meta->dependencies.count,
                                 kind_of(target, priority, line, map_get(&parents, key))};
        if (map_add(&seen, &scratch, key))
            VEC_PUSH(&scratch, imports, row);
    }
    /* Every module's imports are held at once, so they get no more room than they need. */
    rows->imports.items = ARENA_ARRAY(arena, struct import_row, imports.count);
    VEC_EACH (struct import_row, row, imports)
        rows->imports.items[rows->imports.count++] = *row;
    arena_release(&scratch);
}

/* Reads up to two numbers from the end of "path:line:column:end_line:end_column". */
static void read_position(const char *start, const char *end, struct diagnostic *diagnostic) {
    diagnostic->line = diagnostic->column = -1;
    for (int i = 0; i < 4; i++) {
        const char *digits = end;
        while (digits > start && digits[-1] >= '0' && digits[-1] <= '9')
            digits--;
        if (digits == end || digits == start || digits[-1] != ':')
            return;
        diagnostic->column = diagnostic->line > 0 ? diagnostic->line - 1 : -1;
        diagnostic->line = strtol(digits, NULL, 10);
        end = digits - 1;
    }
}

/* Reads "path:line: severity: message  [code]". Returns false for a line of --pretty's excerpts. */
static bool parse_printed(const char *text, struct diagnostic *diagnostic) {
    const char *error = strstr(text, ": error: ");
    const char *note = strstr(text, ": note: ");
    const char *mark = error && (!note || error < note) ? error : note;
    if (!mark || text[0] == ' ')
        return false;
    read_position(text, mark, diagnostic);
    diagnostic->severity = mark == error ? STR("error") : STR("note");
    struct str message = str_from(mark + diagnostic->severity.len + strlen(": : "));
    struct str code = str_after_last(message, '[');
    struct str before = str_slice(message, 0, message.len - code.len);
    if (str_ends_with(before, STR("  [")) && str_ends_with(code, STR("]"))) {
        diagnostic->code = str_slice(code, 0, code.len - 1);
        message.len = before.len - strlen("  [");
    }
    diagnostic->message = message;
    return true;
}

void rows_from_diagnostics(const struct meta *meta, struct arena *arena, struct meta_rows *rows) {
    VEC_EACH (const struct diagnostic, stored, meta->diagnostics) {
        struct diagnostic row = {
            .line = stored->line,
            .column = stored->column,
            .severity = utf8_storable(arena, stored->severity),
            .message = utf8_storable(arena, stored->message),
            .code = utf8_storable(arena, stored->code),
        };
        if (!stored->printed.data ||
            parse_printed(utf8_storable(arena, stored->printed).data, &row))
            VEC_PUSH(arena, rows->diagnostics, row);
    }
}

static bool has_folder(const char *path, const char *folder) {
    for (const char *at = path; (at = strstr(at, folder)); at++)
        if (at == path || at[-1] == '/')
            return true;
    return false;
}

const char *rows_origin(const char *path, bool ignores_errors) {
    bool is_installed = has_folder(path, "site-packages/") || has_folder(path, "dist-packages/");
    /* A custom typeshed can have any name, but mypy never reports its errors. */
    bool is_custom_typeshed = !is_installed && ignores_errors && has_folder(path, "stdlib/") &&
                              cstr_ends_with(path, ".pyi");
    if (has_folder(path, "typeshed/stdlib/") || is_custom_typeshed)
        return "stdlib";
    bool is_bundled =
        has_folder(path, "typeshed/stubs/") || has_folder(path, "typeshed/third_party/");
    return is_installed || is_bundled ? "third_party" : "project";
}
