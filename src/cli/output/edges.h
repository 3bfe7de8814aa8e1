/* What deps, why and cycles share: their options, and imports as text and JSON. */
#ifndef MCIDX_CLI_OUTPUT_EDGES_H
#define MCIDX_CLI_OUTPUT_EDGES_H

#include "cli/output/lists.h"
#include "query/imports/answers.h"

extern const struct option option_kinds, option_depth, option_graph_format;

enum graph_format { GRAPH_TEXT, GRAPH_DOT, GRAPH_MERMAID, GRAPH_JSON };

/* Reads --format, --json and --depth. Says what is wrong if it fails. */
bool edges_read_options(struct call *call, enum graph_format *format, size_t *depth);

/* The modules that an argument names. If there are none, says why on stderr. */
struct vertices edges_select(struct call *call, const struct graph *graph, const char *typed);

void edges_print(struct call *call, struct edges edges, size_t indent);

/* An object for each edge: lines of their own, or items of an open array. */
void edges_print_json(struct call *call, struct edges edges);

#endif
