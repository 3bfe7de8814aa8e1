/* Compares two versions of a class: its bases, its constructor, its keys and its members. */
#ifndef MCIDX_API_COMPARE_CLASS_H
#define MCIDX_API_COMPARE_CLASS_H

#include "api/compare/comparison.h"

void class_compare(struct comparison *comparison, const struct pair *pair);

#endif
