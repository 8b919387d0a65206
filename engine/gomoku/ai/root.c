#include "engine/gomoku/ai/root.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/ai/fours.h"
#include "engine/gomoku/ai/moves.h"
#include "engine/gomoku/rules.h"

enum { PLAY_OUT_NODES = 200 };

/* Drops what the caller or the rules forbid, and returns how many cells remain. */
static int keep_playable(const struct ai_position *position, const struct gomoku_search *search,
                         struct ai_cells *cells)
{
    uint16_t list[GOMOKU_POINTS];
    int count = ai_cells_list(cells, list), kept = 0;
    for (int i = 0; i < count; i++) {
        int point = ai_point_of(list[i]);
        bool is_foul = position->turn == 0 && position->threats[0][list[i]] != AI_QUIET &&
                       gomoku_foul_at(&search->board, point) != GOMOKU_NO_FOUL;
        if (is_foul || (search->allowed && !search->allowed[point]))
            ai_cells_remove(cells, list[i]);
        else
            kept++;
    }
    return kept;
}

static struct ai_cells cells_with_five(const struct ai_position *position, int color)
{
    struct ai_cells cells = {0};
    for (int cell = 0; cell < AI_CELLS; cell++)
        if (position->threats[color][cell] == AI_FIVE)
            ai_cells_add(&cells, cell);
    return cells;
}

/* The moves that do not plainly throw the game away. */
static struct ai_cells urgent_moves(struct ai_position *position)
{
    for (int color = position->turn, i = 0; i < 2; i++, color ^= 1)
        if (ai_position_count(position, color, AI_FIVE))
            return cells_with_five(position, color);
    return ai_candidates(position);
}

static struct ai_cells central_cells(const struct ai_position *position, int radius)
{
    struct ai_cells cells = {0};
    int middle = position->size / 2;
    for (int y = middle - radius; y <= middle + radius; y++)
        for (int x = middle - radius; x <= middle + radius; x++)
            ai_cells_add(&cells, ai_cell_of(gomoku_point(x, y)));
    ai_cells_intersect(&cells, &position->vacant);
    return cells;
}

struct ai_cells ai_root_moves(struct ai_worker *worker, const struct gomoku_search *search,
                              int wanted)
{
    struct ai_position *position = &worker->position;
    const struct ai_cells widening[] = {
        urgent_moves(position),     ai_position_near(position), central_cells(position, 0),
        central_cells(position, 2), position->vacant,
    };
    struct ai_cells cells = {0};
    for (size_t i = 0; i < COUNT_OF(widening); i++) {
        for (size_t word = 0; word < COUNT_OF(cells.words); word++)
            cells.words[word] |= widening[i].words[word];
        if (keep_playable(position, search, &cells) >= wanted)
            break;
    }
    return cells;
}

int ai_root_guess(struct ai_worker *worker, const struct ai_cells *moves, int lines,
                  struct gomoku_findings *findings)
{
    struct ai_position *position = &worker->position;
    struct ai_cells urgent = urgent_moves(position);
    int value = ai_evaluate(&worker->evaluator, position).value, surprise;
    *findings = (struct gomoku_findings){0};
    for (int wants_urgent = 1; wants_urgent >= 0; wants_urgent--) {
        ai_moves_start(&worker->moves[0], worker, moves);
        while (findings->count < lines) {
            int cell = ai_moves_take(&worker->moves[0], &surprise);
            if (cell == AI_NO_CELL)
                break;
            if (ai_cells_have(&urgent, cell) == wants_urgent)
                findings->lines[findings->count++] =
                    (struct gomoku_best_line){value, 1, {ai_point_of(cell)}};
        }
    }
    return worker->moves[0].count;
}

/* The next move of a decided game, as far as that is cheap to tell, or AI_NO_CELL. */
static int obvious_move(struct ai_worker *worker, bool is_winner)
{
    struct ai_position *position = &worker->position;
    int move;
    if (ai_plain_outcome(position, &move) || move != AI_NO_CELL)
        return move;
    struct ai_entry entry = ai_memory_read(worker->memory, ai_position_key(position));
    if (!is_winner)
        return ai_open_four_cell(position, !position->turn);
    if (entry.score >= AI_PROVEN && entry.bound & AI_AT_LEAST)
        return entry.move;
    struct ai_fours fours = {.nodes_left = PLAY_OUT_NODES};
    return ai_fours_solve(worker, &fours) ? fours.move : AI_NO_CELL;
}

void ai_root_write_line(struct ai_worker *worker, const struct ai_line *found, int score,
                        struct gomoku_best_line *line)
{
    struct ai_position *position = &worker->position;
    int plies = abs(gomoku_plies_to_end(score));
    int length = plies ? MIN_OF(plies, GOMOKU_MAX_LINE_MOVES) : found->count;
    *line = (struct gomoku_best_line){.score = score};
    while (line->count < length) {
        bool is_winner = (score > 0) == (line->count % 2 == 0);
        int cell = line->count < found->count ? found->cells[line->count]
                                              : obvious_move(worker, is_winner);
        if (position->stones[cell] != GOMOKU_EMPTY ||
            (line->count && ai_position_is_foul(position, position->turn, cell)))
            break;
        line->moves[line->count++] = ai_point_of(cell);
        if (position->threats[position->turn][cell] == AI_FIVE)
            break;
        ai_position_play(position, cell);
    }
    while (position->ply)
        ai_position_undo(position);
}
