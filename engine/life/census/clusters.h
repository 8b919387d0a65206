/* Cells sorted into sets that can be joined. */
#pragma once

#include "engine/life/census/cells.h"

/* Zero-initialise it, and use it again to save allocations. */
struct clusters {
    size_t count; /* of sets, as clusters_collect() last found them */

    uint32_t *parents; /* for each cell */
    uint32_t *firsts;  /* for each set, its first cell's index */
    uint32_t *ends;    /* for each set, where its cells end in `sorted` */
    struct live_cell *sorted;
    size_t capacity;
};

/* Joins cells that are up to `distance` apart both ways, which is at most 2. */
void clusters_find(struct clusters *clusters, const struct cell_list *cells, int distance);
/* Joins the sets of two cells, given by index. False if they were one already. */
bool clusters_join(struct clusters *clusters, uint32_t a, uint32_t b);
/* Numbers the sets, in the reading order of their first cells. */
void clusters_collect(struct clusters *clusters, const struct cell_list *cells);
void clusters_free(struct clusters *clusters);

/* Lent until the next collection. */
static inline struct cell_list clusters_cells(const struct clusters *clusters, size_t set)
{
    uint32_t start = set ? clusters->ends[set - 1] : 0;
    return (struct cell_list){clusters->sorted + start, clusters->ends[set] - start};
}
