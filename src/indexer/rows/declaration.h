/* Works out what one definition is: its kind, its flags and its declaration. */
#ifndef MCIDX_INDEXER_ROWS_DECLARATION_H
#define MCIDX_INDEXER_ROWS_DECLARATION_H

#include "indexer/rows/rows.h"
#include "indexer/rows/translate.h"

/* Start from {arena}. */
struct declarer {
    struct arena *arena;
    struct translator translator;
    struct buf text;
    struct declaration_row *declaration; /* the one in hand */
};

void declarer_release(struct declarer *declarer);

/* Fills in `binding`, but for its name, from a symbol that holds a definition. */
void declare(struct declarer *declarer, const struct node *symbol, bool is_member,
             struct binding_row *binding);

#endif
