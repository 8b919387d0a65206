#include "tools/trainer/samples.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/ai/moves.h"

/* ai_offset_class(), by AI_CELLS + the difference. */
static const uint8_t *offset_classes(void)
{
    static uint8_t classes[2 * AI_CELLS];
    if (!classes[AI_CELLS + 1])
        for (int i = 0; i < 2 * AI_CELLS; i++)
            classes[i] = ai_offset_class(i - AI_CELLS);
    return classes;
}

static void describe(struct ai_position *position, int best, struct sample *sample)
{
    const uint8_t *classes = offset_classes();
    struct ai_cells candidates = ai_candidates(position);
    uint16_t cells[GOMOKU_POINTS];
    int count = ai_cells_list(&position->vacant, cells);
    sample->turn = position->turn;
    sample->best = -1;
    sample->count = 0;
    for (int i = 0; i < count; i++) {
        struct sample_cell *cell = &sample->cells[sample->count];
        const struct ai_view *view = ai_position_view(position, cells[i]);
        *cell = (struct sample_cell){.cell = cells[i],
                                     .is_candidate = ai_cells_have(&candidates, cells[i])};
        unsigned lines = 0;
        for (int line = 0; line < 2 * AI_DIRECTIONS; line++) {
            int row = position->shapes[line % 2]->rows[view->lines[line % 2][line / 2]];
            cell->rows[line / 2][line % 2] = row;
            lines |= (row != AI_ROW_BLANK) << line;
        }
        cell->lines = lines;
        for (int age = 0; cell->is_candidate && age < 2; age++)
            cell->offsets[age] = classes[AI_CELLS + cells[i] - ai_position_recent(position, age)];
        if (cell->is_candidate && cells[i] == best)
            sample->best = sample->count;
        sample->count += lines || cell->is_candidate;
    }
}

/* Taking moves back costs far less than setting a position up. */
static struct ai_position *empty_position(enum gomoku_rule rule)
{
    static struct ai_position position;
    if (!position.size || position.rule != rule)
        ai_position_set(&position, &(struct gomoku_board){rule, GAME_SIZE}, GOMOKU_BLACK);
    while (position.ply)
        ai_position_undo(&position);
    return &position;
}

int samples_of(const struct played_game *game, double share, double hindsight,
               struct random *random, struct sample *samples, int room)
{
    double targets[GAME_MAX_MOVES];
    for (int i = game->count - 1; i >= 0; i--) {
        targets[i] = game_expectation(game->scores[i]);
        if (i + 1 < game->count && abs(game->scores[i]) < AI_PROVEN)
            targets[i] += hindsight * (1 - targets[i + 1] - targets[i]);
    }

    struct ai_position *position = empty_position(game->rule);
    int count = 0, forced;
    for (int i = 0; i < MIN_OF(game->count, AI_MAX_PLY) && count < room; i++) {
        int cell = ai_cell_of(game->moves[i]);
        if (game->scores[i] != GAME_NO_SCORE && random_unit(random) < share &&
            !ai_plain_outcome(position, &forced) && forced == AI_NO_CELL) {
            describe(position, game->scores[i] > -AI_PROVEN ? cell : AI_NO_CELL, &samples[count]);
            samples[count].logit = (float)game->scores[i] / AI_SCORE_PER_LOGIT;
            samples[count++].expectation = (float)targets[i];
        }
        ai_position_play(position, cell);
    }
    return count;
}
