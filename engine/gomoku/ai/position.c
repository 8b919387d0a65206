#include "engine/gomoku/ai/position.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/gomoku/ai/once.h"

#include <string.h>

#define TURN_KEY UINT64_C(0x6a09e667f3bcc909)
#define EACH_BYTE UINT64_C(0x0101010101010101)

static const uint64_t tally_units[] = {
    0, 1, 1ull << 8, 1ull << 16, 1ull << 24, 1ull << 32, 1ull << 40, 1ull << 48, 1ull << 56,
};

static const unsigned kind_units[] = {1, 1 << AI_KIND_BITS, 1 << 2 * AI_KIND_BITS,
                                      1 << 3 * AI_KIND_BITS};

enum { SPAN = 2 * AI_MAX_REACH + 1 };

/* A cell at some distance from a new stone, and where that stone falls in its packed lines. */
static struct neighbour {
    _Alignas(32) uint64_t bit;
    uint64_t beyond;
    int offset, direction;
} neighbours[AI_DIRECTIONS * SPAN];
static uint64_t reaches[AI_MAX_REACH + 1];

struct ai_place ai_places[AI_CELLS][AI_DIRECTIONS];

static struct ai_cells surroundings[AI_CELLS];

static void build_neighbours(void)
{
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        int direction = i / SPAN, steps = (int)(i % SPAN) - AI_MAX_REACH, gap = abs(steps) - 1;
        if (!steps)
            continue;
        int side_shift = 16 * direction + (steps < 0) * AI_SIDE_BITS;
        neighbours[i] = (struct neighbour){
            .bit = UINT64_C(1) << (side_shift + gap),
            .beyond = (uint64_t)(AI_SIDE_MASK & ~1u << gap) << side_shift,
            .offset = steps * ai_step(direction, 1),
            .direction = direction,
        };
        for (int reach = gap + 1; reach <= AI_MAX_REACH; reach++)
            reaches[reach] |= UINT64_C(1) << i;
    }
}

static void build_places(void)
{
    enum { SIZE = GOMOKU_MAX_SIZE };
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        int x = gomoku_x(point), y = gomoku_y(point);
        const struct ai_place lines[] = {
            {y, x}, {SIZE + x, y}, {3 * SIZE + x - y, y}, {4 * SIZE + x + y, y}};
        memcpy(ai_places[ai_cell_of(point)], lines, sizeof lines);
    }
}

static void build_surroundings(void)
{
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        for (int dy = -3; dy <= 3; dy++) {
            for (int dx = -3; dx <= 3; dx++) {
                int x = gomoku_x(point) + dx, y = gomoku_y(point) + dy;
                bool in_line = !dx || !dy || abs(dx) == abs(dy);
                bool inside = MIN_OF(x, y) >= 0 && MAX_OF(x, y) < GOMOKU_MAX_SIZE;
                if (inside && (in_line || MAX_OF(abs(dx), abs(dy)) < 3))
                    ai_cells_add(&surroundings[ai_cell_of(point)], ai_cell_of(gomoku_point(x, y)));
            }
        }
    }
}

static void build_tables(void)
{
    build_neighbours();
    build_places();
    build_surroundings();
}

static void add_surroundings(struct ai_cells *cells, int cell)
{
    for (size_t i = 0; i < COUNT_OF(cells->words); i++)
        cells->words[i] |= surroundings[cell].words[i];
}

static void flip_vacancy(struct ai_position *position, int cell)
{
    for (int direction = 0; direction < AI_DIRECTIONS; direction++) {
        struct ai_place place = ai_places[cell][direction];
        position->vacancies[place.line] ^= 1u << (place.step + AI_MAX_REACH);
    }
    position->vacant.words[cell >> 6] ^= UINT64_C(1) << (cell & 63);
}

static uint64_t stone_key(int color, int cell)
{
    return cell == AI_NO_CELL ? 0 : random_mix((uint64_t)(2 * cell + color) * TURN_KEY);
}

static unsigned read_side(const struct ai_position *position, int color, int cell, int step)
{
    unsigned side = 0;
    int room = 0;
    for (; room < position->shapes[color]->reach; room++) {
        cell += step;
        if (position->stones[cell] == GOMOKU_BLACK + color)
            side |= 1u << room;
        else if (position->stones[cell] != GOMOKU_EMPTY)
            break;
    }
    return side | 1u << room;
}

static void add_first_view(struct ai_position *position, int cell)
{
    struct ai_frame *frame = &position->frames[0];
    struct ai_view *view = &position->views[frame->views_end];
    *view = (struct ai_view){.cell = cell};
    position->current[cell] = frame->views_end++;
    for (int color = 0; color < 2; color++) {
        const struct ai_shapes *shapes = position->shapes[color];
        for (int direction = 0; direction < AI_DIRECTIONS; direction++) {
            unsigned line = read_side(position, color, cell, ai_step(direction, 0)) |
                            read_side(position, color, cell, ai_step(direction, 1)) << AI_SIDE_BITS;
            view->lines[color][direction] = line;
            view->kinds[color] = ai_kinds_with(view->kinds[color], direction, shapes->kinds[line]);
        }
        view->threats[color] = shapes->threats[view->kinds[color]];
        position->threats[color][cell] = view->threats[color];
        frame->tallies[color] += tally_units[view->threats[color]];
    }
}

void ai_position_set(struct ai_position *position, const struct gomoku_board *board,
                     enum gomoku_color to_move)
{
    static atomic_int built;
    ai_once(&built, build_tables);

    memset(position, 0, offsetof(struct ai_position, frames[1]));
    memset(position->stones, GOMOKU_EDGE, sizeof position->stones);
    for (int color = 0; color < 2; color++)
        position->shapes[color] = ai_shapes_of(ai_role_of(board->rule, color));
    position->rule = board->rule;
    position->size = board->size;
    position->turn = to_move == GOMOKU_WHITE;

    uint64_t key = random_mix(board->size * 4 + board->rule) ^ (position->turn ? TURN_KEY : 0);
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        int cell = ai_cell_of(point);
        enum gomoku_color stone = gomoku_at(board, gomoku_x(point), gomoku_y(point));
        position->stones[cell] = stone;
        if (stone == GOMOKU_EMPTY) {
            flip_vacancy(position, cell);
        } else if (stone != GOMOKU_EDGE) {
            key ^= stone_key(stone == GOMOKU_WHITE, cell);
            add_surroundings(&position->near_at_start, cell);
        } else if (board->stones[point] == GOMOKU_EDGE) {
            key ^= stone_key(0, cell) ^ stone_key(1, cell);
        }
    }
    position->frames[0].key = key;
    for (int cell = 0; cell < AI_CELLS; cell++)
        if (position->stones[cell] == GOMOKU_EMPTY)
            add_first_view(position, cell);
}

uint64_t ai_position_key_after(const struct ai_position *position, int cell)
{
    return ai_position_key(position) ^ TURN_KEY ^ stone_key(position->turn, cell);
}

/* The vacant cells in reach of `cell` along its four lines, as bits that index `neighbours`. */
static uint64_t vacant_neighbours(const struct ai_position *position, int cell)
{
    uint64_t bits = 0;
    for (int direction = 0; direction < AI_DIRECTIONS; direction++)
        bits |= (uint64_t)ai_position_vacant_along(position, cell, direction, AI_MAX_REACH)
                << direction * SPAN;
    return bits & reaches[position->shapes[0]->reach];
}

/* ai_line_joined() and ai_line_blocked() for every neighbour, on words that hold four lines. */
static struct ai_view *append_views(struct ai_position *position, int end, int origin)
{
    const int us = position->turn;
    struct ai_view *view = &position->views[end];
    for (uint64_t bits = vacant_neighbours(position, origin); bits; bits &= bits - 1, view++) {
        const struct neighbour *neighbour = &neighbours[__builtin_ctzll(bits)];
        int cell = origin + neighbour->offset, index = position->current[cell];
        uint64_t joined, blocked, bit = neighbour->bit, beyond = neighbour->beyond;
        memcpy(&joined, position->views[index].lines[us], sizeof joined);
        memcpy(&blocked, position->views[index].lines[!us], sizeof blocked);
        joined |= joined & beyond ? bit : 0;
        blocked = (blocked & ~beyond) | (blocked & beyond ? bit : 0);
        memcpy(view->lines[us], &joined, sizeof joined);
        memcpy(view->lines[!us], &blocked, sizeof blocked);
        view->cell = cell;
        view->earlier = index;
        view->direction = neighbour->direction;
    }
    return view;
}

/* The search spends more time here than anywhere else. Two loops with no other branch, each small
 * enough for the registers, are faster than a walk along each line. */
static void spread_stone(struct ai_position *position, struct ai_frame *frame, int origin)
{
    int index = frame->views_end;
    const struct ai_view *end = append_views(position, index, origin);
    const struct ai_shapes *black = position->shapes[0], *white = position->shapes[1];
    uint64_t blacks = frame->tallies[0] - tally_units[position->threats[0][origin]];
    uint64_t whites = frame->tallies[1] - tally_units[position->threats[1][origin]];
    for (struct ai_view *view = &position->views[index]; view < end; view++) {
        const struct ai_view *earlier = &position->views[view->earlier];
        size_t direction = view->direction, cell = view->cell;
        unsigned unit = kind_units[direction], others = ~(unit * AI_KIND_MASK);
        size_t black_kinds =
            (earlier->kinds[0] & others) | black->kinds[view->lines[0][direction]] * unit;
        size_t white_kinds =
            (earlier->kinds[1] & others) | white->kinds[view->lines[1][direction]] * unit;
        size_t black_threat = black->threats[black_kinds],
               white_threat = white->threats[white_kinds];
        blacks += tally_units[black_threat] - tally_units[earlier->threats[0]];
        whites += tally_units[white_threat] - tally_units[earlier->threats[1]];
        view->kinds[0] = black_kinds;
        view->kinds[1] = white_kinds;
        position->threats[0][cell] = view->threats[0] = black_threat;
        position->threats[1][cell] = view->threats[1] = white_threat;
        position->current[cell] = index++;
    }
    frame->tallies[0] = blacks;
    frame->tallies[1] = whites;
    frame->views_end = index;
}

void ai_position_play(struct ai_position *position, int cell)
{
    struct ai_frame *frame = &position->frames[position->ply + 1];
    *frame = frame[-1];
    frame->key = ai_position_key_after(position, cell);
    frame->move = cell;
    if (cell != AI_NO_CELL) {
        spread_stone(position, frame, cell);
        position->stones[cell] = GOMOKU_BLACK + position->turn;
        position->threats[0][cell] = position->threats[1][cell] = AI_QUIET;
        flip_vacancy(position, cell);
    }
    position->ply++;
    position->turn ^= 1;
}

static void restore(struct ai_position *position, int cell, int index)
{
    position->current[cell] = index;
    position->threats[0][cell] = position->views[index].threats[0];
    position->threats[1][cell] = position->views[index].threats[1];
}

void ai_position_undo(struct ai_position *position)
{
    const struct ai_frame *frame = &position->frames[position->ply];
    for (int i = frame[-1].views_end, end = frame->views_end; i < end; i++)
        restore(position, position->views[i].cell, position->views[i].earlier);
    if (frame->move != AI_NO_CELL) {
        restore(position, frame->move, position->current[frame->move]);
        position->stones[frame->move] = GOMOKU_EMPTY;
        flip_vacancy(position, frame->move);
    }
    position->evaluated_plies = MIN_OF(position->evaluated_plies, position->ply);
    position->ply--;
    position->turn ^= 1;
}

struct ai_cells ai_position_near(const struct ai_position *position)
{
    struct ai_cells near = position->near_at_start;
    for (int ply = 1; ply <= position->ply; ply++)
        add_surroundings(&near, position->frames[ply].move);
    ai_cells_intersect(&near, &position->vacant);
    return near;
}

int ai_position_find(const struct ai_position *position, int color, enum ai_threat threat)
{
    const uint8_t *found = memchr(position->threats[color], threat, AI_CELLS);
    return found ? (int)(found - position->threats[color]) : AI_NO_CELL;
}

int ai_position_list(const struct ai_position *position, int color, enum ai_threat least,
                     uint16_t *cells)
{
    int count = 0, end = AI_FIRST_CELL + position->size * AI_STRIDE;
    for (int first = 0; first < end; first += 64) {
        uint64_t found = 0;
        for (int i = 0; i < 64; i += 8) {
            uint64_t bytes;
            memcpy(&bytes, &position->threats[color][first + i], sizeof bytes);
            /* Carries each large enough byte into its top bit, then gathers those eight bits. */
            uint64_t tops = (bytes + EACH_BYTE * (0x80 - least)) >> 7 & EACH_BYTE;
            found |= tops * UINT64_C(0x0102040810204080) >> 56 << i;
        }
        for (; found; found &= found - 1)
            cells[count++] = first + __builtin_ctzll(found);
    }
    return count;
}

/* With the three's last stone on `origin`: whether black may make it a straight four. */
static bool three_is_real(struct ai_position *position, int origin, int direction)
{
    for (int half = 0; half < 2; half++) {
        int cell = origin;
        while (position->stones[cell] == GOMOKU_BLACK)
            cell += ai_step(direction, half);
        if (position->threats[0][cell] == AI_OPEN_FOUR &&
            ai_kind_along(ai_position_view(position, cell)->kinds[0], direction) ==
                AI_KIND_OPEN_FOUR &&
            !ai_position_has_double_three(position, cell))
            return true;
    }
    return false;
}

bool ai_position_has_double_three(struct ai_position *position, int cell)
{
    unsigned kinds = ai_position_view(position, cell)->kinds[0];
    int threes = 0;
    for (int direction = 0; direction < AI_DIRECTIONS; direction++)
        threes += ai_kind_along(kinds, direction) == AI_KIND_OPEN_THREE;
    if (threes < 2 || position->ply + 1 == AI_FRAMES)
        return threes >= 2;

    int turn = position->turn;
    position->turn = 0;
    ai_position_play(position, cell);
    for (int direction = 0; direction < AI_DIRECTIONS && threes >= 2; direction++)
        if (ai_kind_along(kinds, direction) == AI_KIND_OPEN_THREE)
            threes -= !three_is_real(position, cell, direction);
    ai_position_undo(position);
    position->turn = turn;
    return threes >= 2;
}
