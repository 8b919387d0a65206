#include "server/games/life/cells/repaint.h"

#include "engine/base/alloc.h"
#include "engine/life/space.h"
#include "server/games/life/cells/changes.h"
#include "server/runtime/fields.h"

enum { SQUARE_SHIFT = 6, SQUARE_SIDE = 1 << SQUARE_SHIFT };

struct repainting {
    struct life_world *cells;
    const struct budget *budget;
    struct error *err;
    struct life_box box;
    uint8_t new_states[LIFE_MAX_STATES];
};

/* Finds the cells of a square by looking closer at each pixel of its picture that is not empty. */
static bool repaint_square(struct repainting *job, int zoom, int64_t left, int64_t top)
{
    if (budget_is_spent(job->budget))
        return error_set(job->err, ERR_INVALID, "over_budget",
                         "there are too many cells to repaint at once; choose a smaller area");
    struct life_box wanted = {job->box.left >> zoom, job->box.top >> zoom, job->box.right >> zoom,
                              job->box.bottom >> zoom};
    uint8_t pixels[SQUARE_SIDE * SQUARE_SIDE];
    life_world_render(job->cells,
                      &(struct life_viewport){zoom, left, top, SQUARE_SIDE, SQUARE_SIDE}, pixels);
    bool ok = true;
    for (int i = 0; ok && i < SQUARE_SIDE * SQUARE_SIDE; i++) {
        int64_t x = left + i % SQUARE_SIDE, y = top + i / SQUARE_SIDE;
        if (!pixels[i] || !box_contains(&wanted, x, y))
            continue;
        if (zoom)
            ok = repaint_square(job, zoom - SQUARE_SHIFT, x * SQUARE_SIDE, y * SQUARE_SIDE);
        else if (job->new_states[pixels[i]] != pixels[i])
            ok = life_world_set(job->cells, x, y, job->new_states[pixels[i]], job->err);
    }
    return ok;
}

static bool read_states(struct repainting *job, const json_t *pairs)
{
    int states = life_world_rule(job->cells)->states;
    for (int state = 0; state < LIFE_MAX_STATES; state++)
        job->new_states[state] = (uint8_t)state;
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        int64_t from, to;
        if (json_array_size(pair) != 2 || !change_read_cell(pair, &from, &to) || from < 1 ||
            to < 0 || MAX_OF(from, to) >= states)
            return error_field(job->err, "states",
                               "states[%zu] must be [from, to], both less than %d, and from not 0",
                               i, states);
        job->new_states[from] = (uint8_t)to;
    }
    return true;
}

bool repaint(struct life_world *cells, const json_t *fields, const struct budget *budget,
             struct error *err)
{
    struct repainting job = {cells, budget, err};
    const struct life_box *box = &job.box;
    if (!read_states(&job, json_object_get(fields, "states")))
        return false;
    if (field_is_given(fields, "x"))
        job.box = change_read_box(fields);
    else if (!life_world_bounds(cells, &job.box))
        return true;
    int zoom = 0;
    while (MAX_OF(box->right - box->left, box->bottom - box->top) >> zoom >= SQUARE_SIDE)
        zoom += SQUARE_SHIFT;
    for (int64_t top = box->top >> zoom & -SQUARE_SIDE; top <= box->bottom >> zoom;
         top += SQUARE_SIDE)
        for (int64_t left = box->left >> zoom & -SQUARE_SIDE; left <= box->right >> zoom;
             left += SQUARE_SIDE)
            if (!repaint_square(&job, zoom, left, top))
                return false;
    return true;
}
