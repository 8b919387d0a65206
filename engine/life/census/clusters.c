/* Union-find in which a parent always has a lower index than its child. */
#include "engine/life/census/clusters.h"

static uint32_t root_of(uint32_t *parents, uint32_t cell)
{
    while (parents[cell] != cell)
        cell = parents[cell] = parents[parents[cell]];
    return cell;
}

bool clusters_join(struct clusters *clusters, uint32_t a, uint32_t b)
{
    a = root_of(clusters->parents, a);
    b = root_of(clusters->parents, b);
    clusters->parents[MAX_OF(a, b)] = MIN_OF(a, b);
    return a != b;
}

static void reserve(struct clusters *clusters, size_t count)
{
    if (count <= clusters->capacity)
        return;
    clusters_free(clusters);
    clusters->capacity = count += count / 4;
    clusters->parents = xmalloc(count * sizeof *clusters->parents);
    clusters->firsts = xmalloc(count * sizeof *clusters->firsts);
    clusters->ends = xmalloc(count * sizeof *clusters->ends);
    clusters->sorted = xmalloc(count * sizeof *clusters->sorted);
}

void clusters_find(struct clusters *clusters, const struct cell_list *cells, int distance)
{
    reserve(clusters, cells->count);
    const struct live_cell *items = cells->items;
    uint32_t above[2] = {0}; /* where the search of each earlier row has got to */
    for (uint32_t i = 0; i < cells->count; i++) {
        int64_t x = items[i].x, y = items[i].y;
        bool follows = i && items[i - 1].y == y && items[i - 1].x >= x - distance;
        clusters->parents[i] = follows ? clusters->parents[i - 1] : i;
        for (int up = 0; up < distance; up++) {
            struct live_cell first = {x - distance, y - up - 1};
            while (cell_precedes(items[above[up]], first))
                above[up]++;
            for (uint32_t j = above[up]; items[j].y == first.y && items[j].x <= x + distance; j++)
                clusters_join(clusters, i, j);
        }
    }
}

void clusters_collect(struct clusters *clusters, const struct cell_list *cells)
{
    /* Between the passes, a parent is the number of the set. Those of lower cells come first. */
    uint32_t *parents = clusters->parents, *ends = clusters->ends, count = 0;
    for (uint32_t i = 0; i < cells->count; i++) {
        if (parents[i] == i) {
            clusters->firsts[count] = i;
            ends[count] = 0;
            parents[i] = count++;
        } else {
            parents[i] = parents[parents[i]];
        }
        ends[parents[i]]++;
    }
    for (uint32_t set = 0, start = 0; set < count; set++) {
        uint32_t size = ends[set];
        ends[set] = start;
        start += size;
    }
    for (uint32_t i = 0; i < cells->count; i++) {
        uint32_t set = parents[i];
        clusters->sorted[ends[set]++] = cells->items[i];
        parents[i] = clusters->firsts[set];
    }
    clusters->count = count;
}

void clusters_free(struct clusters *clusters)
{
    free(clusters->parents);
    free(clusters->firsts);
    free(clusters->ends);
    free(clusters->sorted);
    *clusters = (struct clusters){0};
}
