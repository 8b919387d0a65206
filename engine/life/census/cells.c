#include "engine/life/census/cells.h"

#include "engine/life/space.h"

#include <string.h>

void cells_free(struct cell_list *cells)
{
    free(cells->items);
    *cells = (struct cell_list){0};
}

void cells_append(struct cell_list *cells, const struct cell_list *more, int64_t dx, int64_t dy)
{
    for (size_t i = 0; i < more->count; i++)
        cells_add(cells, more->items[i].x + dx, more->items[i].y + dy);
}

static int compare_cells(const void *a, const void *b)
{
    const struct live_cell *first = a, *second = b;
    return cell_precedes(*second, *first) - cell_precedes(*first, *second);
}

void cells_sort(struct cell_list *cells)
{
    if (!cells->count)
        return;
    qsort(cells->items, cells->count, sizeof *cells->items, compare_cells);
    size_t kept = 1;
    for (size_t i = 1; i < cells->count; i++)
        if (cell_precedes(cells->items[kept - 1], cells->items[i]))
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
}

void cells_unite(const struct cell_list *a, const struct cell_list *b, struct cell_list *out)
{
    out->count = 0;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count   ? 1
                    : j == b->count ? -1
                                    : compare_cells(&a->items[i], &b->items[j]);
        struct live_cell cell = order <= 0 ? a->items[i] : b->items[j];
        cells_add(out, cell.x, cell.y);
        i += order <= 0;
        j += order >= 0;
    }
}

struct life_box cells_bounds(const struct cell_list *cells)
{
    struct life_box box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < cells->count; i++) {
        struct live_cell cell = cells->items[i];
        box = (struct life_box){MIN_OF(box.left, cell.x), MIN_OF(box.top, cell.y),
                                MAX_OF(box.right, cell.x), MAX_OF(box.bottom, cell.y)};
    }
    return box;
}

size_t cells_search(const struct cell_list *cells, int64_t x, int64_t y)
{
    size_t low = 0, high = cells->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cell_precedes(cells->items[middle], (struct live_cell){x, y}))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool row_has_cell(const struct cell_list *cells, int64_t left, int64_t right, int64_t y)
{
    size_t i = cells_search(cells, left, y);
    return i < cells->count && cells->items[i].y == y && cells->items[i].x <= right;
}

bool cells_contain(const struct cell_list *cells, int64_t x, int64_t y)
{
    return row_has_cell(cells, x, x, y);
}

bool cells_match(const struct cell_list *a, const struct cell_list *b, struct live_cell *shift)
{
    if (a->count != b->count)
        return false;
    *shift = (struct live_cell){0};
    if (a->count)
        *shift = (struct live_cell){b->items->x - a->items->x, b->items->y - a->items->y};
    for (size_t i = 1; i < a->count; i++)
        if (b->items[i].x - a->items[i].x != shift->x || b->items[i].y - a->items[i].y != shift->y)
            return false;
    return true;
}

bool cells_are_near(const struct cell_list *a, struct live_cell shift, const struct cell_list *b)
{
    if (a->count > b->count) {
        const struct cell_list *larger = a;
        a = b;
        b = larger;
        shift = (struct live_cell){-shift.x, -shift.y};
    }
    struct life_box box = cells_bounds(b);
    for (size_t i = 0; i < a->count; i++) {
        int64_t x = a->items[i].x + shift.x, y = a->items[i].y + shift.y;
        if (x + 2 < box.left || x - 2 > box.right)
            continue;
        for (int64_t row = MAX_OF(y - 2, box.top); row <= MIN_OF(y + 2, box.bottom); row++)
            if (row_has_cell(b, x - 2, x + 2, row))
                return true;
    }
    return false;
}

enum { PICTURE_SHIFT = 6, PICTURE_SIDE = 1 << PICTURE_SHIFT };

struct cell_reading {
    struct life_world *world;
    struct life_box box;
    size_t limit;
    struct cell_list *cells;
};

/* Looks into each pixel of a picture that has cells, so that empty space costs nothing. */
static bool read_picture(const struct cell_reading *reading, int zoom, int64_t left, int64_t top)
{
    uint8_t pixels[PICTURE_SIDE * PICTURE_SIDE];
    life_world_render(reading->world,
                      &(struct life_viewport){zoom, left, top, PICTURE_SIDE, PICTURE_SIDE}, pixels);
    const struct life_box *box = &reading->box;
    struct life_box wanted = {box->left >> zoom, box->top >> zoom, box->right >> zoom,
                              box->bottom >> zoom};
    for (int i = 0; i < PICTURE_SIDE * PICTURE_SIDE; i++) {
        int64_t x = left + i % PICTURE_SIDE, y = top + i / PICTURE_SIDE;
        if (!pixels[i] || !box_contains(&wanted, x, y))
            continue;
        if (zoom) {
            if (!read_picture(reading, zoom - PICTURE_SHIFT, x * PICTURE_SIDE, y * PICTURE_SIDE))
                return false;
        } else if (reading->cells->count == reading->limit) {
            return false;
        } else {
            cells_add(reading->cells, x, y);
        }
    }
    return true;
}

bool cells_read(struct life_world *world, const struct life_box *box, size_t limit,
                struct cell_list *cells)
{
    struct cell_reading reading = {world, .limit = limit, .cells = cells};
    struct life_box *read = &reading.box;
    cells->count = 0;
    if (!life_world_bounds(world, read) || (box && !box_overlaps(box, read)))
        return true;
    if (box)
        *read =
            (struct life_box){MAX_OF(read->left, box->left), MAX_OF(read->top, box->top),
                              MIN_OF(read->right, box->right), MIN_OF(read->bottom, box->bottom)};
    else if (life_world_population(world) > limit)
        return false;

    int zoom = 0;
    for (int64_t side = MAX_OF(read->right - read->left, read->bottom - read->top);
         side >> zoom >= 2 * PICTURE_SIDE;)
        zoom += PICTURE_SHIFT;
    for (int64_t top = read->top >> zoom & -PICTURE_SIDE; top <= read->bottom >> zoom;
         top += PICTURE_SIDE)
        for (int64_t left = read->left >> zoom & -PICTURE_SIDE; left <= read->right >> zoom;
             left += PICTURE_SIDE)
            if (!read_picture(&reading, zoom, left, top))
                return false;
    cells_sort(cells);
    return true;
}

struct life_world *cells_to_world(const struct cell_list *cells, const struct life_rule *rule,
                                  size_t memory_cap, struct error *err)
{
    struct life_world *world = life_world_create(rule, memory_cap);
    for (size_t i = 0; i < cells->count; i++) {
        if (!life_world_set(world, cells->items[i].x, cells->items[i].y, 1, err)) {
            life_world_destroy(world);
            return NULL;
        }
    }
    return world;
}
