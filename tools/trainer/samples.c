#include "tools/trainer/samples.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/ai/moves.h"

/* How much of a position's target comes from the searches after its own: TD(lambda). */
#define HINDSIGHT 0.75

static void describe(struct ai_position *position, int best, struct sample *sample)
{
    struct ai_cells candidates = ai_candidates(position);
    uint16_t cells[GOMOKU_POINTS];
    int count = ai_cells_list(&position->vacant, cells);
    sample->turn = position->turn;
    sample->best = -1;
    sample->count = 0;
    for (int i = 0; i < count; i++) {
        struct sample_cell *cell = &sample->cells[sample->count];
        const struct ai_view *view = ai_position_view(position, cells[i]);
        *cell = (struct sample_cell){.is_candidate = ai_cells_have(&candidates, cells[i])};
        for (int line = 0; line < 2 * AI_DIRECTIONS; line++) {
            int row = position->shapes[line % 2]->rows[view->lines[line % 2][line / 2]];
            cell->rows[cell->count] = 2 * row + line % 2;
            cell->count += row != AI_ROW_BLANK;
        }
        for (int age = 0; cell->is_candidate && age < 2; age++)
            cell->offsets[age] = ai_offset_class(cells[i] - ai_position_recent(position, age));
        if (cell->is_candidate && cells[i] == best)
            sample->best = sample->count;
        sample->count += cell->count || cell->is_candidate;
    }
}

int samples_of(const struct played_game *game, double share, struct random *random,
               struct sample *samples, int room)
{
    double targets[GAME_MAX_MOVES];
    for (int i = game->count - 1; i >= 0; i--) {
        targets[i] = game_expectation(game->scores[i]);
        if (i + 1 < game->count && abs(game->scores[i]) < AI_PROVEN)
            targets[i] += HINDSIGHT * (1 - targets[i + 1] - targets[i]);
    }

    static struct ai_position position;
    ai_position_set(&position, &(struct gomoku_board){game->rule, GAME_SIZE}, GOMOKU_BLACK);
    int count = 0, forced;
    for (int i = 0; i < MIN_OF(game->count, AI_MAX_PLY) && count < room; i++) {
        int cell = ai_cell_of(game->moves[i]);
        if (game->scores[i] != GAME_NO_SCORE && random_unit(random) < share &&
            !ai_plain_outcome(&position, &forced) && forced == AI_NO_CELL) {
            describe(&position, game->scores[i] > -AI_PROVEN ? cell : AI_NO_CELL, &samples[count]);
            samples[count++].expectation = (float)targets[i];
        }
        ai_position_play(&position, cell);
    }
    return count;
}
