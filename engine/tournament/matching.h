/* A maximum-weight matching in a general graph, by Edmonds's blossom algorithm. */
#pragma once

#include <stdint.h>

enum { UNMATCHED = -1 };

#define MATCHING_MAX_WEIGHT (INT64_C(1) << 58)

/* `weights` is a symmetric `count` by `count` matrix, in which 0 stands for no edge. Sets each of
 * `mates` to a vertex or to UNMATCHED. The same input always gives the same matching. */
void matching_solve(int count, const int64_t *weights, int *mates);
