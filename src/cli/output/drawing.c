#include "cli/output/drawing.h"

#include "base/utf8.h"

#include <ctype.h>

#define STRESS_COLOUR "#c62828"

/* How each kind of import looks. Mermaid has fewer arrows, so it gets a style as well. */
static const struct look {
    const char *words, *dot, *mermaid_arrow, *mermaid_style;
} looks[] = {
    [IMPORT_EAGER] = {"solid", "style=solid", "-->", NULL},
    [IMPORT_DEFERRED] = {"dashed", "style=dashed", "-.->", "stroke-dasharray:8 4"},
    [IMPORT_TYPING] = {"dotted", "style=dotted", "-.-o", NULL},
    [IMPORT_IMPLIED] = {"open head", "arrowhead=empty, penwidth=0.4", "--o", NULL},
};

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* Both languages read entities in labels, so anything but a name's usual characters becomes one.
 * Mermaid also reads Markdown, in which only an underscore inside a word is no emphasis. */
static const char *label_of(struct call *call, enum graph_format format, const char *name) {
    struct buf printable = {0};
    struct buf label = {0};
    utf8_add_printable(&printable, str_from(name));
    const char *text = buf_cstr(&printable);
    for (const char *at = text; *at; at++) {
        unsigned char c = (unsigned char)*at;
        bool is_inside = at > text && is_in_word(at[-1]) && is_in_word(at[1]);
        if (is_in_word(*at) || c == '.' || c == '-' ||
            (c == '_' && (is_inside || format == GRAPH_DOT)))
            buf_add_char(&label, *at);
        else if (format == GRAPH_DOT && (c == '\\' || c == '"'))
            buf_format(&label, "\\%c", c);
        else
            buf_format(&label, format == GRAPH_DOT ? "&#%d;" : "#%d;", c);
    }
    const char *result = arena_cstr(&call->arena, buf_str(&label));
    buf_release(&label);
    buf_release(&printable);
    return result;
}

struct drawing {
    struct call *call;
    const struct graph *graph;
    struct edges edges;
    bool *is_used, *may_be_there; /* for each vertex */
    const struct edge **stressed_from;
    unsigned kinds;
};

static bool is_stressed(const struct drawing *drawing, const struct edge *edge) {
    return drawing->stressed_from[edge->from->number] == edge;
}

static const char *legend_of(const struct drawing *drawing) {
    const char *legend = "";
    for (enum import_kind kind = IMPORT_EAGER; kind <= IMPORT_IMPLIED; kind++)
        if (drawing->kinds & 1U << kind)
            legend = arena_format(&drawing->call->arena, "%s%s%s: %s", legend, *legend ? ",  " : "",
                                  looks[kind].words, import_kind_names[kind]);
    return legend;
}

static void print_dot(const struct drawing *drawing) {
    struct call *call = drawing->call;
    struct out *out = &call->out;
    out_line(out, PLAIN, "digraph imports {");
    out_line(out, PLAIN,
             "  graph [nodesep=0.2, ranksep=0.45, fontname=Helvetica, fontsize=11, "
             "outputorder=edgesfirst, label=\"%s\"];",
             legend_of(drawing));
    out_line(out, PLAIN,
             "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f1f3f4\", "
             "fontname=Helvetica, fontsize=12, height=0.3];");
    out_line(out, PLAIN, "  edge [color=\"#5f6368\", arrowsize=0.7];");
    VEC_EACH (struct vertex *, item, drawing->graph->vertices) {
        const struct vertex *vertex = *item;
        const char *look = "";
        if (!drawing->may_be_there[vertex->number])
            look = " [style=\"rounded,dashed\", fontcolor=\"" STRESS_COLOUR "\"]";
        else if (vertex->module && vertex->module->origin == ORIGIN_PROJECT)
            look = " [fillcolor=\"#dbe9ff\"]";
        if (drawing->is_used[vertex->number])
            out_line(out, PLAIN, "  \"%s\"%s;", label_of(call, GRAPH_DOT, vertex->name), look);
    }
    VEC_EACH (struct edge *, edge, drawing->edges)
        out_line(out, PLAIN, "  \"%s\" -> \"%s\" [%s%s];",
                 label_of(call, GRAPH_DOT, (*edge)->from->name),
                 label_of(call, GRAPH_DOT, (*edge)->to->name), looks[(*edge)->kind].dot,
                 is_stressed(drawing, *edge) ? ", color=\"" STRESS_COLOUR "\", penwidth=2" : "");
    out_line(out, PLAIN, "}");
}

static struct cstr_vec mermaid_lines(const struct drawing *drawing) {
    struct arena *arena = &drawing->call->arena;
    struct cstr_vec lines = {0};
    VEC_PUSH(arena, lines, "flowchart TD");
    VEC_EACH (struct vertex *, vertex, drawing->graph->vertices) {
        size_t number = (*vertex)->number;
        if (drawing->is_used[number])
            VEC_PUSH(arena, lines,
                     arena_format(arena, "  m%zu[\"%s%s\"]", number,
                                  label_of(drawing->call, GRAPH_MERMAID, (*vertex)->name),
                                  drawing->may_be_there[number] ? "" : " (not found)"));
    }
    for (size_t i = 0; i < drawing->edges.count; i++) {
        const struct edge *edge = drawing->edges.items[i];
        const struct look *look = &looks[edge->kind];
        const char *style =
            is_stressed(drawing, edge) ? "stroke-width:3px,stroke:firebrick" : look->mermaid_style;
        VEC_PUSH(arena, lines,
                 arena_format(arena, "  m%zu %s m%zu", edge->from->number, look->mermaid_arrow,
                              edge->to->number));
        if (style)
            VEC_PUSH(arena, lines, arena_format(arena, "  linkStyle %zu %s", i, style));
    }
    return lines;
}

static void print_mermaid(const struct drawing *drawing) {
    enum { MOST_EDGES = 500, MOST_CHARACTERS = 50000 }; /* its maxEdges and maxTextSize */
    struct call *call = drawing->call;
    struct cstr_vec lines = mermaid_lines(drawing);
    size_t size = 0;
    VEC_EACH (const char *, line, lines) {
        out_line(&call->out, PLAIN, "%s", *line);
        size += utf8_count(str_from(*line)) + 1;
    }
    if (drawing->edges.count > MOST_EDGES || size > MOST_CHARACTERS)
        call_note(call,
                  "Mermaid refuses more than %s or %s, and this drawing has %s and %s. Fold it "
                  "with --depth, narrow it with --in, or use --format dot",
                  out_count(MOST_EDGES, "edge").text, out_count(MOST_CHARACTERS, "character").text,
                  out_count((long long)drawing->edges.count, NULL).text,
                  out_count((long long)size, NULL).text);
}

void drawing_print(struct call *call, enum graph_format format, const struct graph *graph,
                   struct edges edges, struct edges stressed) {
    size_t count = graph->vertices.count;
    struct drawing drawing = {call,
                              graph,
                              edges,
                              ARENA_ARRAY(&call->arena, bool, count),
                              ARENA_ARRAY(&call->arena, bool, count),
                              ARENA_ARRAY(&call->arena, const struct edge *, count)};
    VEC_EACH (struct edge *, item, edges) {
        const struct edge *edge = *item;
        drawing.is_used[edge->from->number] = drawing.may_be_there[edge->from->number] = true;
        drawing.is_used[edge->to->number] = true;
        drawing.may_be_there[edge->to->number] |= !edge->is_missing;
        drawing.kinds |= 1U << edge->kind;
    }
    VEC_EACH (struct edge *, edge, stressed) /* A loop leaves each of its modules once. */
        drawing.stressed_from[(*edge)->from->number] = *edge;
    (format == GRAPH_DOT ? print_dot : print_mermaid)(&drawing);
}
