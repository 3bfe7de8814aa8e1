/* A snapshot keeps what was beside the project's files, since it must answer without them. */
#ifndef MCIDX_PROJECT_OUTSIDE_STORED_H
#define MCIDX_PROJECT_OUTSIDE_STORED_H

#include "project/outside/outside.h"
#include "store/db.h"

uint64_t outside_digest(uint64_t seed, struct outside *outside);

/* Into an index whose table `project` has its row. */
void outside_store(struct db *db, struct outside *outside);

/* False if the index did not keep any, as the default index does not. */
bool outside_load(struct db *db, struct arena *arena, struct outside *outside);

#endif
