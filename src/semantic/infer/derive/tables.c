#include "semantic/infer/derive/tables.h"

#include "python/literal.h"
#include "python/names.h"
#include "semantic/infer/derive/derive.h"
#include "semantic/infer/names/callee.h"
#include "semantic/infer/walk/walker.h"

static void find_in_names(struct job *job, const struct syntax *decorator, struct str name,
                          struct column *column) {
    const struct syntax *names = decorator->child[1];
    struct str text = literal_string(job->arena, names);
    size_t count = 0;
    for (size_t at = 0; text.len; count++) {
        struct str word = name_next_in(text, &at);
        if (!word.data)
            break;
        if (str_equal(word, name))
            *column = (struct column){decorator, .position = count};
    }
    column->is_alone = count == 1;
    for (size_t i = 0;
         (names->kind == SYNTAX_TUPLE || names->kind == SYNTAX_LIST) && i < names->count; i++)
        if (str_equal(literal_string(job->arena, names->child[i]), name))
            *column = (struct column){decorator, .position = i};
}

struct column table_column(struct job *job, const struct scope *scope, struct str name) {
    struct column column = {0};
    for (; !column.decorator && scope->parent && scope->node->kind != SYNTAX_LAMBDA;
         scope = scope_around(scope)) {
        SYNTAX_EACH (decorator, syntax_decorators(scope->node))
            if (!column.decorator && decorator->kind == SYNTAX_CALL && decorator->count > 1 &&
                job_spend(job, 1))
                find_in_names(job, decorator, name, &column);
        column.scope = scope_around(scope);
    }
    return column;
}

static bool calls(struct job *job, struct scope *scope, const struct syntax *node,
                  enum trait trait) {
    return node->kind == SYNTAX_CALL &&
           has_trait(
               callee_traits(job, scope, node->child[0], derive_named(job, scope, node->child[0])),
               trait);
}

bool table_is_indirect(const struct syntax *decorator) {
    return syntax_keyword(decorator, STR("indirect"));
}

/* NULL unless they are written out, and go straight to the test. */
static const struct syntax *rows_of(struct job *job, struct column column) {
    const struct syntax *decorator = column.decorator;
    const struct syntax *rows = decorator && decorator->count > 2 ? decorator->child[2] : NULL;
    if ((!syntax_is(rows, SYNTAX_LIST) && !syntax_is(rows, SYNTAX_TUPLE)) ||
        table_is_indirect(decorator) || !calls(job, column.scope, decorator, TRAIT_LISTS_VALUES) ||
        !job_spend(job, rows->count))
        return NULL;
    job_ask(job, ASK_BODY, ASK_DECORATORS);
    return rows;
}

/* A column's value in one row: the `node` itself, or with `is_item` the one at `position` in it. */
struct table_cell {
    const struct syntax *node; /* NULL if it cannot be told */
    bool is_item;
    size_t position;
};

static struct table_cell cell_in(struct job *job, const struct syntax *row, struct column column) {
    size_t first = calls(job, column.scope, row, TRAIT_MAKES_ROW);
    if (row->kind == SYNTAX_STARRED)
        return (struct table_cell){0};
    if (!first && (column.is_alone || (row->kind != SYNTAX_TUPLE && row->kind != SYNTAX_LIST)))
        return (struct table_cell){row, !column.is_alone, column.position};
    for (size_t at = 0; first + at < row->count; at++) {
        const struct syntax *value = row->child[first + at];
        if (value->kind == SYNTAX_STARRED)
            return (struct table_cell){value->child[0], true, column.position - at};
        if (at == column.position)
            return (struct table_cell){argument_form_of(value) == ARGUMENT_PLAIN ? value : NULL};
    }
    return (struct table_cell){0};
}

static const struct type *type_of_cell(struct walker *walker, struct table_cell cell) {
    const struct type *type = cell.node ? walk_expression(walker, cell.node).type : &type_any;
    if (!cell.is_item)
        return type;
    const struct type *tuple = shape_tuple(walker->job, shape_upper(walker->job, type));
    return tuple && cell.position < tuple->items.count ? tuple->items.items[cell.position]
                                                       : &type_any;
}

const struct type *table_type(struct job *job, struct column column) {
    struct walker walker = walker_quiet(job, column.scope);
    const struct syntax *rows = rows_of(job, column);
    const struct type *type = NULL;
    for (size_t i = 0; rows && i < rows->count; i++)
        type = shape_unite(job, type, type_of_cell(&walker, cell_in(job, rows->child[i], column)));
    return type ? shape_bounded(type) : &type_any;
}

const struct syntax *table_values(struct job *job, struct column column) {
    const struct syntax *rows = rows_of(job, column);
    if (!rows)
        return NULL;
    struct syntax *values =
        arena_alloc(job->arena, 1, sizeof *values + rows->count * sizeof(const struct syntax *));
    values->kind = SYNTAX_TUPLE;
    SYNTAX_EACH (row, rows) {
        struct table_cell cell = cell_in(job, row, column);
        values->child[values->count++] = cell.node && !cell.is_item ? cell.node : row;
    }
    return values;
}
