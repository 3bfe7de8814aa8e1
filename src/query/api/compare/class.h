/* Compares two versions of a class: its bases, its constructor, its keys and its members. */
#ifndef MCIDX_QUERY_API_COMPARE_CLASS_H
#define MCIDX_QUERY_API_COMPARE_CLASS_H

#include "query/api/compare/comparison.h"

void class_compare(struct comparison *comparison, const struct pair *pair);

#endif
