#include "query/sql/schema_doc.h"

#include "sql.h"

#define VIEW_START "CREATE VIEW "

/* The name that ends a line of a select list, such as "m.name AS module,". */
static struct str column_name(struct str code) {
    while (code.len && strchr(" ,", code.data[code.len - 1]))
        code.len--;
    return str_after_last(str_after_last(code, ' '), '.');
}

static void add_comment(struct arena *arena, struct view_doc *view, struct str code,
                        const char *comment) {
    struct str name = column_name(code);
    if (name.len) {
        VEC_PUSH(arena, view->columns, (struct column_doc){arena_cstr(arena, name), comment});
    } else if (view->columns.count) {
        struct column_doc *last = &view->columns.items[view->columns.count - 1];
        last->description = arena_format(arena, "%s %s", last->description, comment);
    } else {
        view->description = comment;
    }
}

struct view_docs schema_doc_read(struct arena *arena) {
    struct view_docs views = {0};
    bool is_inside = false;
    for (const char *at = sql_create_views; *at; at += strcspn(at, "\n") + 1) {
        const char *line = arena_cstr(arena, (struct str){at, strcspn(at, "\n")});
        const char *comment = strstr(line, "-- ");
        if (cstr_starts_with(line, VIEW_START) && line[strlen(VIEW_START)] != '_') {
            const char *name = line + strlen(VIEW_START);
            VEC_PUSH(arena, views,
                     (struct view_doc){arena_cstr(arena, (struct str){name, strcspn(name, " ")})});
            is_inside = true;
        } else if (is_inside && comment) {
            add_comment(arena, &views.items[views.count - 1],
                        (struct str){line, (size_t)(comment - line)}, comment + strlen("-- "));
        } else if (cstr_ends_with(line, ";")) {
            is_inside = false;
        }
    }
    return views;
}
