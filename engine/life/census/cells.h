/* Live cells as a list, which is how the census handles the few cells of one object. */
#pragma once

#include "engine/base/alloc.h"
#include "engine/life/world.h"

struct live_cell {
    int64_t x, y;
};

/* Zero-initialise it. The cells are in reading order, each once, unless a function says not. */
struct cell_list {
    struct live_cell *items;
    size_t count, capacity;
};

static inline void cells_add(struct cell_list *cells, int64_t x, int64_t y)
{
    if (cells->count == cells->capacity)
        cells->items =
            xgrow(cells->items, &cells->capacity, cells->count + 1, sizeof *cells->items);
    cells->items[cells->count++] = (struct live_cell){x, y};
}

static inline bool cell_precedes(struct live_cell a, struct live_cell b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static inline void cells_swap(struct cell_list *a, struct cell_list *b)
{
    struct cell_list held = *a;
    *a = *b;
    *b = held;
}

void cells_free(struct cell_list *cells);
/* Appends `more`, moved, whatever that does to the order. */
void cells_append(struct cell_list *cells, const struct cell_list *more, int64_t dx, int64_t dy);
/* Puts cells of any order in reading order, and drops repeats. */
void cells_sort(struct cell_list *cells);
/* Replaces `out` with the cells that are in `a` or in `b`. */
void cells_unite(const struct cell_list *a, const struct cell_list *b, struct cell_list *out);

/* Of at least one cell, in any order. */
struct life_box cells_bounds(const struct cell_list *cells);
/* The index of the first cell that does not precede (x, y). */
size_t cells_search(const struct cell_list *cells, int64_t x, int64_t y);
bool cells_contain(const struct cell_list *cells, int64_t x, int64_t y);
/* Whether `b` is `a` moved. If they are as many, `shift` leads from first cell to first cell. */
bool cells_match(const struct cell_list *a, const struct cell_list *b, struct live_cell *shift);
/* Whether a cell of `a`, moved by `shift`, shares a neighbour with one of `b`. */
bool cells_are_near(const struct cell_list *a, struct live_cell shift, const struct cell_list *b);

/* Replaces `cells` with those of `world` in `box`, or in all of it if that is NULL. Every state but
 * 0 counts. False if there are more than `limit`. */
bool cells_read(struct life_world *world, const struct life_box *box, size_t limit,
                struct cell_list *cells);
/* NULL, with the cause, if they do not fit in the rule's space or in `memory_cap`. */
struct life_world *cells_to_world(const struct cell_list *cells, const struct life_rule *rule,
                                  size_t memory_cap, struct error *err);
