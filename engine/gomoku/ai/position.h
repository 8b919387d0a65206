/* The board as the search sees it: the shapes at every vacant cell, kept up to date move by move.
 *
 * A move overwrites nothing. It appends a new view of each cell that it affects, so taking it back
 * only points those cells at their earlier views, and the network can catch up later or never. */
#pragma once

#include "engine/gomoku/ai/cells.h"
#include "engine/gomoku/ai/shapes.h"

enum {
    AI_MAX_PLY = 120,
    AI_FRAMES = AI_MAX_PLY + 24, /* judging a foul plays further moves */
    AI_VIEWS = GOMOKU_POINTS + AI_FRAMES * AI_DIRECTIONS * 10,
};

enum { AI_MAX_REACH = 5 };

/* For each cell and direction: which of a position's `vacancies` holds it, and how far along. */
extern struct ai_place {
    uint8_t line, step;
} ai_places[AI_CELLS][AI_DIRECTIONS];

/* Arrays of two are by colour. */
struct ai_view {
    _Alignas(32) uint16_t lines[2][AI_DIRECTIONS];
    uint16_t kinds[2];
    uint16_t cell;
    uint16_t earlier;  /* the view that this one replaces */
    uint8_t direction; /* of the line in which they differ */
    uint8_t threats[2];
};

struct ai_frame {
    uint64_t key;
    uint64_t tallies[2]; /* a byte for each threat above AI_QUIET: how many cells have it */
    int move;            /* that led here */
    int views_end;
};

struct ai_position {
    const struct ai_shapes *shapes[2];
    enum gomoku_rule rule;
    int size;
    int turn;
    int ply;
    int evaluated_plies; /* how many frames the evaluator has seen as they are now */
    struct ai_cells vacant;
    uint32_t vacancies[6 * GOMOKU_MAX_SIZE]; /* the same, by row, column and diagonal */
    struct ai_cells near_at_start;
    uint8_t stones[AI_CELLS];     /* an enum gomoku_color */
    uint8_t threats[2][AI_CELLS]; /* AI_QUIET where not vacant */
    uint16_t current[AI_CELLS];   /* each cell's latest view */
    struct ai_frame frames[AI_FRAMES];
    struct ai_view views[AI_VIEWS];
};

void ai_position_set(struct ai_position *position, const struct gomoku_board *board,
                     enum gomoku_color to_move);

/* `cell` is vacant, or AI_NO_CELL to pass. */
void ai_position_play(struct ai_position *position, int cell);
void ai_position_undo(struct ai_position *position);

/* The key that the position would have after a move. */
uint64_t ai_position_key_after(const struct ai_position *position, int cell);

/* The vacant cells within two steps of a stone, or three along a line. */
struct ai_cells ai_position_near(const struct ai_position *position);

/* The first cell where `color` has just this threat, or AI_NO_CELL. */
int ai_position_find(const struct ai_position *position, int color, enum ai_threat threat);
/* Writes the cells where `color` has at least this threat, and returns their number. */
int ai_position_list(const struct ai_position *position, int color, enum ai_threat least,
                     uint16_t *cells);

/* Whether a black stone on `cell` has two threes that Renju counts. */
bool ai_position_has_double_three(struct ai_position *position, int cell);

static inline bool ai_position_has_fouls(const struct ai_position *position, int color)
{
    return position->rule == GOMOKU_RENJU && color == 0;
}

static inline bool ai_position_is_foul(struct ai_position *position, int color, int cell)
{
    if (!ai_position_has_fouls(position, color))
        return false;
    enum ai_threat threat = position->threats[0][cell];
    if (threat == AI_DOUBLE_THREE || threat == AI_FOUR_THREE || threat == AI_OPEN_FOUR)
        return ai_position_has_double_three(position, cell);
    return threat == AI_FOUL;
}

static inline const struct ai_view *ai_position_view(const struct ai_position *position, int cell)
{
    return &position->views[position->current[cell]];
}

/* A bit for each cell from `reach` steps before `cell` to as many after it: set if it is vacant. */
static inline unsigned ai_position_vacant_along(const struct ai_position *position, int cell,
                                                int direction, int reach)
{
    struct ai_place place = ai_places[cell][direction];
    return position->vacancies[place.line] >> (place.step + AI_MAX_REACH - reach) &
           ((2u << 2 * reach) - 1);
}

static inline uint64_t ai_position_key(const struct ai_position *position)
{
    return position->frames[position->ply].key;
}

/* The move made `plies` before the last one, or AI_NO_CELL. */
static inline int ai_position_recent(const struct ai_position *position, int plies)
{
    return position->ply > plies ? position->frames[position->ply - plies].move : AI_NO_CELL;
}

static inline int ai_position_count(const struct ai_position *position, int color,
                                    enum ai_threat threat)
{
    return position->frames[position->ply].tallies[color] >> 8 * (threat - 1) & 0xff;
}

static inline bool ai_position_has_at_least(const struct ai_position *position, int color,
                                            enum ai_threat least)
{
    return position->frames[position->ply].tallies[color] >> 8 * (least - 1) != 0;
}
