/* A snapshot keeps what was beside the project's files, since it must answer without them. */
#ifndef MCIDX_PROJECT_OUTSIDE_STORED_H
#define MCIDX_PROJECT_OUTSIDE_STORED_H

#include "base/veil.h"
#include "project/outside/outside.h"
#include "store/db.h"

uint64_t outside_digest(uint64_t seed, const struct outside *outside);

/* Into an index whose table `project` has its row. Names and words are stored veiled. */
void outside_store(struct db *db, const struct outside *outside);

/* False if the index did not keep any, as the default index does not. */
bool outside_load(struct db *db, struct arena *arena, struct outside *outside);

/* Puts back the words that the vocabulary has. */
void outside_reveal(struct outside *outside, const struct vocabulary *vocabulary);

#endif
