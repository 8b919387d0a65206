/* The cost of a pattern is a sum over its lines (tracks across, and columns), so a change of one
 * cell is judged by the few lines that it touches. Lines are bit masks. */
#include "engine/crossword/generate/pattern.h"

#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"
#include "engine/crossword/grid/validator.h"

#include <string.h>

__extension__ typedef unsigned __int128 line_bits;

enum {
    FAULT_COST = 160,
    MOVES_PER_CELL = 110,
    MOVES_PER_CHECK = 1024,
    HOTTEST = 42,
    COLDEST = 4,
    CACHED_LENGTHS = 24,
    MAX_LINES = STRIP_MAX_LENGTH + (STRIP_MAX_WIDTH + 1) / 2,
    MAX_TOUCHED = 12,
};

struct cost {
    int dislike, faults, seam_words;
};

struct pattern_line {
    int count;
    int16_t cells[CROSSWORD_MAX_ENTRY];
    bool is_track;
    line_bits open;
    line_bits sides[2]; /* which of its cells have an open neighbour, on either side */
    line_bits laid;     /* cells that a word of the layout runs along */
    line_bits lettered;
    struct cost cost;
};

/* Where a cell lies in its track or its column. */
struct seat {
    int8_t line, at;
};

struct pattern_drawing {
    struct puzzle_plan *plan;
    const struct pattern_brief *brief;
    struct crossword *puzzle;
    bool is_full;
    struct pattern_line lines[MAX_LINES];
    int line_count;
    struct seat seats[STRIP_MAX_CELLS][2];  /* by direction */
    int16_t neighbours[STRIP_MAX_CELLS][4]; /* up, down, left, right */
    bool is_open[STRIP_MAX_CELLS], is_free[STRIP_MAX_CELLS];
    int blocks;
    struct cost total;
    int length_costs[2][CROSSWORD_MAX_ENTRY + 1];       /* by direction; negative for a fault */
    int8_t choices[2][STRIP_MAX_CELLS][CACHED_LENGTHS]; /* of runs with letters; 0 until known */
};

static void set_length_costs(struct pattern_drawing *drawing)
{
    static const int lattice[] = {0, 0, 0, 22, 4, 0, 0, 3, 14, 24, 48, 66, 90, 110};
    static const int full[] = {0, 0, 0, 8, 0, 2, 12, 24, 60, 95};
    const struct puzzle_plan *plan = drawing->plan;
    int listed = (int)(drawing->is_full ? COUNT_OF(full) : COUNT_OF(lattice));
    int ease = drawing->brief->ease + (plan->request->words.difficulty == CROSSWORD_EASY);
    for (int length = 1; length <= CROSSWORD_MAX_ENTRY; length++) {
        bool has_words = length >= 3 && length < listed && plan->index->shelves[length].count >= 20;
        int cost = !has_words ? -1
                              : (drawing->is_full ? full : lattice)[length] +
                                    ease * MAX_OF(0, length - (drawing->is_full ? 4 : 6)) * 3;
        drawing->length_costs[CROSSWORD_DOWN][length] = cost;
        drawing->length_costs[CROSSWORD_ACROSS][length] =
            cost + (has_words && length > plan->strip.length ? 50 : 0);
    }
}

/* One more than the binary digits in the number of words that fit a run's letters. */
static int count_choices(struct pattern_drawing *drawing, const struct pattern_line *line,
                         int start, int length)
{
    int8_t *known = &drawing->choices[line->is_track][line->cells[start]][length];
    if (!*known) {
        uint32_t pattern[CACHED_LENGTHS];
        for (int i = 0; i < length; i++) {
            int cell = line->cells[(start + i) % line->count];
            const struct layout *layout = drawing->brief->layout;
            pattern[i] = layout_has_letter(layout, cell) ? layout->letters[cell] : CROSSWORD_OPEN;
        }
        int count = word_index_match(drawing->plan->index, pattern, length, NULL);
        *known = (int8_t)(count ? 2 + bits_log((uint32_t)count) / LOG_ONE : 1);
    }
    return *known;
}

static void add_fault(struct cost *cost, int size)
{
    cost->faults++;
    cost->dislike += FAULT_COST + size;
}

static int count_wide(line_bits bits)
{
    return bits_count((uint64_t)bits) + (bits >> 64 ? bits_count((uint64_t)(bits >> 64)) : 0);
}

static int dislike_of_crossings(int length, int crossed)
{
    int shortfall = MAX_OF(0, length - 2 * crossed);
    return 9 * shortfall * shortfall + (crossed == 1 ? 14 : 0);
}

/* `run` has the bits of the `length` cells from `start`. */
static void judge_run(struct pattern_drawing *drawing, const struct pattern_line *line, int start,
                      int length, line_bits run, struct cost *cost)
{
    int crossed = count_wide(run & (line->sides[0] | line->sides[1]));
    if (length == 1) {
        if (drawing->is_full || !crossed)
            add_fault(cost, 0);
        return;
    }
    int strip_length = drawing->plan->strip.length;
    cost->seam_words +=
        line->is_track &&
        (start >= strip_length ? start - strip_length : start) + length > strip_length;
    cost->dislike += dislike_of_crossings(length, crossed);
    if (drawing->brief->needs_half_crossed && crossed < length / 2)
        add_fault(cost, 0);
    if (run & line->laid)
        return;
    int length_cost = drawing->length_costs[!line->is_track][length];
    if (length_cost < 0 || !crossed) {
        add_fault(cost, length > 2 ? 14 * length : 0);
        return;
    }
    cost->dislike += length_cost;
    int choices = run & line->lettered ? count_choices(drawing, line, start, length) : INT8_MAX;
    if (choices == 1)
        add_fault(cost, 0);
    else if (choices < 7)
        cost->dislike += (7 - choices) * 14;
}

static int lowest_bit(line_bits bits)
{
    return (uint64_t)bits ? __builtin_ctzll((uint64_t)bits)
                          : 64 + __builtin_ctzll((uint64_t)(bits >> 64));
}

static struct cost judge_line(struct pattern_drawing *drawing, const struct pattern_line *line)
{
    struct cost cost = {0};
    line_bits rest = line->open, all = ((line_bits)1 << line->count) - 1, head = 0;
    if (line->is_track && rest == all) {
        cost.seam_words = 1;
        cost.dislike =
            dislike_of_crossings(line->count, count_wide(line->sides[0] | line->sides[1]));
        if (!line->laid)
            add_fault(&cost, 14 * line->count);
        return cost;
    }
    if (line->is_track && rest >> (line->count - 1))
        head = rest & ~(rest + 1); /* it continues the last run */
    for (rest ^= head; rest;) {
        int start = lowest_bit(rest);
        line_bits carried = rest + (rest & -rest), run = rest & ~carried;
        int length = lowest_bit(carried) - start;
        rest ^= run;
        if (!rest && head) {
            run |= head;
            length += lowest_bit(head + 1);
        }
        judge_run(drawing, line, start, length, run, &cost);
    }
    /* A column with no way out to the right cuts the strip. */
    if (!line->is_track && !(line->open & line->sides[1]))
        add_fault(&cost, 0);
    return cost;
}

static int total_dislike(const struct pattern_drawing *drawing)
{
    int excess = MAX_OF(0, drawing->blocks - drawing->brief->max_blocks);
    return drawing->total.dislike + drawing->blocks * (drawing->is_full ? 22 : 26) + excess * 45 +
           abs(drawing->total.seam_words - drawing->plan->seam_words) * FAULT_COST;
}

/* Returns the lines whose cost may have changed, as bits. */
static uint64_t flip(struct pattern_drawing *drawing, int cell)
{
    uint64_t touched = 0;
    drawing->is_open[cell] = !drawing->is_open[cell];
    drawing->blocks += drawing->is_open[cell] ? -1 : 1;
    for (int direction = 0; direction < 2; direction++) {
        struct seat seat = drawing->seats[cell][direction];
        drawing->lines[seat.line].open ^= (line_bits)1 << seat.at;
        touched |= (uint64_t)1 << seat.line;
    }
    for (int way = 0; way < 4; way++) {
        int other = drawing->neighbours[cell][way];
        if (other == STRIP_NOWHERE)
            continue;
        struct seat seat = drawing->seats[other][way / 2];
        drawing->lines[seat.line].sides[!(way % 2)] ^= (line_bits)1 << seat.at;
        touched |= (uint64_t)drawing->is_open[other] << seat.line;
    }
    return touched;
}

static void set_cost(struct pattern_drawing *drawing, struct pattern_line *line, struct cost cost)
{
    drawing->total.dislike += cost.dislike - line->cost.dislike;
    drawing->total.faults += cost.faults - line->cost.faults;
    drawing->total.seam_words += cost.seam_words - line->cost.seam_words;
    line->cost = cost;
}

static bool is_open_at(const struct pattern_drawing *drawing, int cell)
{
    return cell != STRIP_NOWHERE && drawing->is_open[cell];
}

/* Whether the change of `cell` may have parted the open cells, judged by the eight around it. */
static bool may_have_parted(const struct pattern_drawing *drawing, int cell)
{
    const int16_t *around = drawing->neighbours[cell];
    int open = 0, links = 0;
    for (int way = 0; way < 4; way++)
        open += is_open_at(drawing, around[way]);
    for (int vertical = 0; vertical < 2; vertical++)
        for (int side = 2; side < 4 && is_open_at(drawing, around[vertical]); side++)
            links += drawing->is_open[around[side]] &&
                     drawing->is_open[drawing->neighbours[around[vertical]][side]];
    return drawing->is_open[cell] ? !open : open - links > 1;
}

static void write_cells(const struct pattern_drawing *drawing)
{
    for (int cell = 0; cell < strip_cells(drawing->plan->strip); cell++) {
        uint32_t letter = drawing->brief->layout->letters[cell];
        drawing->puzzle->cells[cell] = letter                   ? letter
                                       : drawing->is_open[cell] ? CROSSWORD_OPEN
                                                                : CROSSWORD_BLOCK;
    }
}

/* Short words favour diagonal walls of blocks, so a fully crossed grid would nearly always end up
 * cut. A lattice seldom does, and is checked only at the end. */
static bool stays_whole(const struct pattern_drawing *drawing, int cell, int other)
{
    bool is_safe = !may_have_parted(drawing, cell) &&
                   (other == STRIP_NOWHERE || (!may_have_parted(drawing, other) &&
                                               drawing->is_open[other] != drawing->is_open[cell]));
    if (!drawing->is_full || is_safe)
        return true;
    write_cells(drawing);
    return crossword_is_one_twisted_region(drawing->puzzle);
}

/* Flips `cell`, and `other` unless that is nowhere. Keeps it if it costs at most `allowance`. */
static void try_move(struct pattern_drawing *drawing, int cell, int other, int allowance)
{
    int before = total_dislike(drawing), count = 0;
    struct cost saved[MAX_TOUCHED];
    uint64_t touched = flip(drawing, cell) | (other == STRIP_NOWHERE ? 0 : flip(drawing, other));
    for (uint64_t rest = touched; rest; rest &= rest - 1) {
        struct pattern_line *line = &drawing->lines[__builtin_ctzll(rest)];
        saved[count++] = line->cost;
        set_cost(drawing, line, judge_line(drawing, line));
    }
    if (total_dislike(drawing) - before <= allowance && stays_whole(drawing, cell, other))
        return;
    flip(drawing, cell);
    if (other != STRIP_NOWHERE)
        flip(drawing, other);
    for (int i = 0; i < count; i++, touched &= touched - 1)
        set_cost(drawing, &drawing->lines[__builtin_ctzll(touched)], saved[i]);
}

/* A cell near `cell` that a block could move to or from, or nowhere. */
static int pick_partner(struct pattern_drawing *drawing, int cell, uint64_t dice)
{
    int other = drawing->neighbours[cell][dice & 3];
    if (other != STRIP_NOWHERE && (dice & 4))
        other = drawing->neighbours[other][dice & 3];
    bool suits = (dice & 24) && other != STRIP_NOWHERE && drawing->is_free[other] &&
                 (drawing->is_open[other] != drawing->is_open[cell] || !(dice & 36));
    return suits ? other : STRIP_NOWHERE;
}

static void anneal(struct pattern_drawing *drawing)
{
    struct random *random = &drawing->plan->random;
    int cells = strip_cells(drawing->plan->strip);
    int moves = cells * MOVES_PER_CELL * (drawing->is_full ? 8 : 1);
    for (int move = 0; move < moves; move++) {
        if (move % MOVES_PER_CHECK == 0 && budget_is_spent(drawing->plan->budget))
            return;
        uint64_t dice = random_next(random);
        int cell = (int)((dice >> 40) * (uint64_t)cells >> 24);
        int heat = HOTTEST - (HOTTEST - COLDEST) * move / moves;
        int luck = 16 * LOG_ONE - bits_log((dice >> 8 & 0xffff) + 1);
        if (drawing->is_free[cell])
            try_move(drawing, cell, pick_partner(drawing, cell, dice), heat * luck / LOG_ONE);
    }
}

static void add_line(struct pattern_drawing *drawing, int first, enum crossword_direction direction)
{
    const struct layout *layout = drawing->brief->layout;
    struct pattern_line *line = &drawing->lines[drawing->line_count];
    line->is_track = direction == CROSSWORD_ACROSS;
    for (int cell = first; cell != STRIP_NOWHERE && (cell != first || !line->count);) {
        bool is_laid = layout->axes[cell] & (line->is_track ? AXIS_ACROSS : AXIS_DOWN);
        line->laid |= (line_bits)is_laid << line->count;
        line->lettered |= (line_bits)layout_has_letter(layout, cell) << line->count;
        drawing->seats[cell][direction] =
            (struct seat){(int8_t)drawing->line_count, (int8_t)line->count};
        line->cells[line->count++] = (int16_t)cell;
        cell = (line->is_track ? strip_right : strip_down)(layout->strip, cell);
    }
    drawing->line_count++;
}

static void start_drawing(struct pattern_drawing *drawing)
{
    struct strip strip = drawing->plan->strip;
    const struct layout *layout = drawing->brief->layout;
    set_length_costs(drawing);
    for (int y = 0; y < (strip.width + 1) / 2; y++)
        add_line(drawing, strip_cell(strip, 0, y), CROSSWORD_ACROSS);
    for (int x = 0; x < strip.length; x++)
        add_line(drawing, x, CROSSWORD_DOWN);
    drawing->blocks = strip_cells(strip);
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        const int16_t around[] = {(int16_t)strip_up(strip, cell), (int16_t)strip_down(strip, cell),
                                  (int16_t)strip_left(strip, cell),
                                  (int16_t)strip_right(strip, cell)};
        memcpy(drawing->neighbours[cell], around, sizeof around);
        drawing->is_free[cell] = drawing->brief->lanes[cell] && !layout->letters[cell];
        if (layout_has_letter(layout, cell) ||
            (drawing->is_free[cell] &&
             (drawing->is_full || random_below(&drawing->plan->random, 10))))
            flip(drawing, cell);
    }
    for (int i = 0; i < drawing->line_count; i++)
        set_cost(drawing, &drawing->lines[i], judge_line(drawing, &drawing->lines[i]));
}

bool pattern_draw(struct puzzle_plan *plan, const struct pattern_brief *brief,
                  struct crossword *puzzle)
{
    struct pattern_drawing *drawing = xcalloc(1, sizeof *drawing);
    drawing->plan = plan;
    drawing->brief = brief;
    drawing->puzzle = puzzle;
    drawing->is_full = plan->request->style == CROSSWORD_FULL;
    start_drawing(drawing);
    anneal(drawing);
    write_cells(drawing);
    bool is_sound = !drawing->total.faults && drawing->blocks <= brief->max_blocks &&
                    drawing->total.seam_words == plan->seam_words;
    free(drawing);
    return is_sound && crossword_is_one_twisted_region(puzzle);
}
