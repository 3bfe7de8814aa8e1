/* Draws imports for Graphviz or Mermaid. Names go only into escaped labels, so they stay text. */
#ifndef MCIDX_CLI_OUTPUT_DRAWING_H
#define MCIDX_CLI_OUTPUT_DRAWING_H

#include "cli/output/edges.h"

/* `stressed` are some of `edges`, which are all of `graph`, and get a colour. */
void drawing_print(struct call *call, enum graph_format format, const struct graph *graph,
                   struct edges edges, struct edges stressed);

#endif
