#include "engine/gomoku/study/likeness.h"

#include "engine/base/alloc.h"

#include <string.h>

enum { SYMMETRIES = 8, SHIFTS = 2 * GOMOKU_MAX_SIZE, NEAR = 2, ABSENT = GOMOKU_POINTS };

/* Shifts are tried apart from this, so the size of the board does not matter. */
static int image_of(int point, int symmetry)
{
    int x = symmetry & 1 ? GOMOKU_MAX_SIZE - 1 - gomoku_x(point) : gomoku_x(point);
    int y = symmetry & 2 ? GOMOKU_MAX_SIZE - 1 - gomoku_y(point) : gomoku_y(point);
    return symmetry & 4 ? gomoku_point(y, x) : gomoku_point(x, y);
}

struct gomoku_stones gomoku_stones_of(const struct gomoku_board *board)
{
    struct gomoku_stones stones = {0};
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        if (board->stones[point]) {
            stones.points[stones.count] = (int16_t)point;
            stones.colors[stones.count++] = board->stones[point];
        }
    }
    return stones;
}

void gomoku_count_shared(const struct gomoku_stones *position, const struct gomoku_stones *game,
                         int shared[GOMOKU_POINTS + 1])
{
    memset(shared, 0, (size_t)(game->count + 1) * sizeof *shared);
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        /* Each pair of stones votes for the shift that lays one on the other. */
        uint16_t votes[2][SHIFTS][SHIFTS] = {0};
        for (int n = 0, most = 0; n < game->count; n++) {
            int image = image_of(game->points[n], symmetry);
            for (int i = 0; i < position->count; i++) {
                int dx = gomoku_x(position->points[i]) - gomoku_x(image) + GOMOKU_MAX_SIZE;
                int dy = gomoku_y(position->points[i]) - gomoku_y(image) + GOMOKU_MAX_SIZE;
                int count = ++votes[game->colors[n] == position->colors[i]][dy][dx];
                most = MAX_OF(most, count);
            }
            shared[n + 1] = MAX_OF(shared[n + 1], most);
        }
    }
}

/* One way of laying a position over a game. */
struct overlay {
    const struct gomoku_stones *position, *game;
    int symmetry, dx, dy;
    bool keeps_colors;
    int16_t order[GOMOKU_POINTS]; /* of the game's stones, by point */
};

static int order_at(const struct overlay *overlay, int stone, int dx, int dy)
{
    int image = image_of(overlay->position->points[stone], overlay->symmetry);
    int x = gomoku_x(image) + overlay->dx + dx, y = gomoku_y(image) + overlay->dy + dy;
    bool is_inside = x >= 0 && y >= 0 && x < GOMOKU_MAX_SIZE && y < GOMOKU_MAX_SIZE;
    return is_inside ? overlay->order[gomoku_point(x, y)] : ABSENT;
}

static bool fits(const struct overlay *overlay, int least, int extra)
{
    int count = overlay->position->count, length = least;
    for (int i = 0; i < count; i++) {
        int order = order_at(overlay, i, 0, 0);
        if (order == ABSENT ||
            (overlay->game->colors[order] == overlay->position->colors[i]) != overlay->keeps_colors)
            return false;
        length = MAX_OF(length, order + 1);
    }
    bool is_near[GOMOKU_POINTS] = {0};
    int near = 0;
    for (int i = 0; i < count && near <= count + extra; i++) {
        for (int dy = -NEAR; dy <= NEAR; dy++) {
            for (int dx = -NEAR; dx <= NEAR; dx++) {
                int order = order_at(overlay, i, dx, dy);
                if (order < length && !is_near[order]) {
                    is_near[order] = true;
                    near++;
                }
            }
        }
    }
    return near <= count + extra;
}

bool gomoku_passes_through(const struct gomoku_stones *position, const struct gomoku_stones *game,
                           int least, int extra)
{
    if (!position->count || position->count > game->count)
        return false;
    struct overlay overlay = {position, game};
    for (int point = 0; point < GOMOKU_POINTS; point++)
        overlay.order[point] = ABSENT;
    for (int n = 0; n < game->count; n++)
        overlay.order[game->points[n]] = (int16_t)n;
    for (; overlay.symmetry < SYMMETRIES; overlay.symmetry++) {
        int first = image_of(position->points[0], overlay.symmetry);
        for (int n = 0; n < game->count; n++) {
            overlay.dx = gomoku_x(game->points[n]) - gomoku_x(first);
            overlay.dy = gomoku_y(game->points[n]) - gomoku_y(first);
            overlay.keeps_colors = game->colors[n] == position->colors[0];
            if (fits(&overlay, least, extra))
                return true;
        }
    }
    return false;
}
