#include "engine/life/census/cover.h"

#include "engine/life/census/plain_rule.h"
#include "engine/life/space.h"

/* An object that reaches further across a seam is not seen whole. */
enum { MARGIN = 128 };

static bool is_glued_across(const struct life_rule *rule)
{
    return rule->space != LIFE_PLANE && rule->width;
}

static bool is_glued_down(const struct life_rule *rule)
{
    return rule->space != LIFE_PLANE && rule->space != LIFE_MOBIUS && rule->height;
}

struct life_box cover_walls(const struct life_rule *rule)
{
    struct life_box walls = no_walls, box = space_box(rule);
    if (rule->width && !is_glued_across(rule)) {
        walls.left = box.left;
        walls.right = box.right;
    }
    if (rule->height && !is_glued_down(rule)) {
        walls.top = box.top;
        walls.bottom = box.bottom;
    }
    return walls;
}

/* The place beyond `crossings` seams of one axis that is glued to (*along, *other). */
static void cross_back(int64_t crossings, int64_t side, int64_t shift, bool mirrors,
                       int64_t mirror_sum, int64_t *along, int64_t *other)
{
    *along += crossings * side;
    *other = mirrors && crossings % 2 ? mirror_sum - *other : *other - crossings * shift;
}

/* A sphere's top is joined to its left side and its bottom to its right, each by a quarter turn. */
static void add_sphere_images(const struct life_box *outer, int64_t low, int64_t high,
                              struct live_cell cell, struct cell_list *cells)
{
    for (int i = 0; i < 9; i++) {
        int column = i % 3 - 1, row = i / 3 - 1;
        int64_t x = !column == !row ? cell.x : cell.y, y = !column == !row ? cell.y : cell.x;
        x = column < 0 ? 2 * low - 1 - x : column > 0 ? 2 * high + 1 - x : x;
        y = row < 0 ? 2 * low - 1 - y : row > 0 ? 2 * high + 1 - y : y;
        if ((row || column) && box_contains(outer, x, y))
            cells_add(cells, x, y);
    }
}

void cover_add_images(const struct life_rule *rule, struct cell_list *cells)
{
    if (!is_glued_across(rule) && !is_glued_down(rule))
        return;
    struct life_box box = space_box(rule);
    int64_t across = is_glued_across(rule) ? MIN_OF(rule->width, MARGIN) : 0;
    int64_t down = is_glued_down(rule) ? MIN_OF(rule->height, MARGIN) : 0;
    struct life_box inner = {box.left + across, box.top + down, box.right - across,
                             box.bottom - down};
    struct life_box outer = {box.left - across, box.top - down, box.right + across,
                             box.bottom + down};
    /* A shift can carry an image one more turn round the other axis. */
    int64_t turns_x = !across         ? 0
                      : rule->shift_x ? 2
                                      : 1,
            turns_y = !down           ? 0
                      : rule->shift_y ? 2
                                      : 1;
    int64_t shift_x = across ? rule->shift_x % rule->width : rule->shift_x;
    int64_t shift_y = down ? rule->shift_y % rule->height : rule->shift_y;
    for (size_t i = 0, count = cells->count; i < count; i++) {
        struct live_cell cell = cells->items[i];
        if (box_contains(&inner, cell.x, cell.y))
            continue;
        if (rule->space == LIFE_SPHERE) {
            add_sphere_images(&outer, box.left, box.right, cell, cells);
            continue;
        }
        for (int64_t row = -turns_y; row <= turns_y; row++) {
            for (int64_t column = -turns_x; column <= turns_x; column++) {
                int64_t x = cell.x, y = cell.y;
                cross_back(row, rule->height, shift_x, rule->mirrors_x, box.left + box.right, &y,
                           &x);
                cross_back(column, rule->width, shift_y, rule->mirrors_y, box.top + box.bottom, &x,
                           &y);
                if ((row || column) && box_contains(&outer, x, y))
                    cells_add(cells, x, y);
            }
        }
    }
    cells_sort(cells);
}

/* It is the one in which the cell that comes first in the space is no image. */
bool cover_counts(const struct life_rule *rule, const struct cell_list *cells,
                  struct live_cell origin)
{
    struct life_box box = space_box(rule), bounds = cells_bounds(cells);
    if ((is_glued_across(rule) && bounds.right - bounds.left >= rule->width) ||
        (is_glued_down(rule) && bounds.bottom - bounds.top >= rule->height))
        return false;
    struct live_cell first = {INT64_MAX, INT64_MAX};
    bool is_real = false;
    for (size_t i = 0; i < cells->count; i++) {
        struct live_cell cell = {origin.x + cells->items[i].x, origin.y + cells->items[i].y};
        bool is_inside = box_contains(&box, cell.x, cell.y);
        if (!is_inside)
            space_glue(rule, &cell.x, &cell.y);
        if (cell_precedes(cell, first)) {
            first = cell;
            is_real = is_inside;
        }
    }
    return is_real;
}
