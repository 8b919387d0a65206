/* A weak level is the same engine with a person's faults: it looks only a little way ahead, tells
 * good moves from fair ones only roughly, and now and then fails to notice a line. */
#include "engine/gomoku/ai/levels.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/gomoku/ai/deepening.h"
#include "engine/gomoku/rules.h"

#include <math.h>

static const struct level {
    int think_ms;
    int nodes, passes;
    int lines;                       /* the moves that it chooses between */
    int vagueness;                   /* the typical error in its comparison of their scores */
    int misses_threes, misses_fours; /* per cent, of the opponent's lines */
} levels[GOMOKU_MAX_LEVEL] = {
    {200, 1000, 1, 8, 450, 45, 12}, {200, 1000, 1, 6, 275, 20, 3},  {200, 1500, 1, 5, 150, 7, 0},
    {300, 2000, 2, 4, 150, 2, 0},   {400, 3000, 3, 3, 45, 0, 0},    {600, 2100, 0, 3, 25, 0, 0},
    {1200, 13000, 0, 1, 0, 0, 0},   {2800, 6000000, 0, 1, 0, 0, 0},
};

static const struct level *level_of(int number)
{
    return &levels[MAX_OF(1, MIN_OF(number, GOMOKU_MAX_LEVEL)) - 1];
}

/* Every level chooses loosely at first, so that a line which beat it once seldom comes up again. */
static struct level level_at(int number, int stones)
{
    static const struct {
        int before_stones, lines, vagueness;
    } stages[] = {{5, 8, 50}, {8, 4, 30}, {14, 3, 20}};
    struct level level = *level_of(number);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (stones < stages[i].before_stones) {
            level.lines = MAX_OF(level.lines, stages[i].lines);
            level.vagueness = MAX_OF(level.vagueness, stages[i].vagueness);
        }
    }
    return level;
}

int gomoku_level_think_ms(int level)
{
    return level_of(level)->think_ms;
}

/* How many of the five points from (x, y) hold `color`; 0 if anything else is in the way. */
static int count_five(const struct gomoku_board *board, int x, int y, const int step[2],
                      enum gomoku_color color)
{
    int stones = 0;
    for (int i = 0; i < 5; i++) {
        enum gomoku_color stone = gomoku_at(board, x + i * step[0], y + i * step[1]);
        if (stone != color && stone != GOMOKU_EMPTY)
            return 0;
        stones += stone == color;
    }
    return stones;
}

/* Takes off `seen` the first stone of each threatening line that goes unnoticed. Diagonals are
 * missed twice as often as rows and columns. Returns whether any was. */
static bool overlook_lines(const struct gomoku_search *search, const struct level *level,
                           struct gomoku_board *seen)
{
    static const int steps[AI_DIRECTIONS][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    enum gomoku_color them = gomoku_opponent(search->to_move);
    uint64_t moment = random_mix(search->seed) + gomoku_count_stones(&search->board);
    bool any = false;
    for (int i = 0; level->misses_threes && i < GOMOKU_POINTS * AI_DIRECTIONS; i++) {
        int point = i / AI_DIRECTIONS, direction = i % AI_DIRECTIONS;
        int x = gomoku_x(point), y = gomoku_y(point);
        const int *step = steps[direction];
        int stones = count_five(seen, x, y, step, them);
        if (stones < 3)
            continue;
        for (int shift = -4; shift <= 4; shift++)
            stones = MAX_OF(stones,
                            count_five(seen, x + shift * step[0], y + shift * step[1], step, them));
        /* One lot decides for every five of the same line. */
        int line = (x * step[1] - y * step[0]) * AI_DIRECTIONS + direction;
        int chance =
            (stones == 3 ? level->misses_threes : level->misses_fours) * (1 + direction / 2);
        if ((int)(random_mix(random_mix(moment) + line) % 150) >= chance)
            continue;
        while (seen->stones[point] != them)
            point += gomoku_point(step[0], step[1]);
        seen->stones[point] = GOMOKU_EMPTY;
        any = true;
    }
    return any;
}

static void allow_legal_points(const struct gomoku_search *search, bool *allowed)
{
    for (int point = 0; point < GOMOKU_POINTS; point++)
        allowed[point] = gomoku_is_vacant(&search->board, point) &&
                         (!search->allowed || search->allowed[point]) &&
                         (search->to_move != GOMOKU_BLACK ||
                          gomoku_foul_at(&search->board, point) == GOMOKU_NO_FOUL);
}

/* Moves to the front the line that looks best once each score is blurred. */
static void choose(struct gomoku_findings *findings, int vagueness, struct random *random)
{
    if (!findings->count || gomoku_plies_to_end(findings->lines[0].score))
        return;
    int chosen = 0;
    double best = -INFINITY;
    for (int i = 0; i < findings->count; i++) {
        double blur = random_unit(random) + random_unit(random) + random_unit(random) - 1.5;
        double score = findings->lines[i].score + 2 * vagueness * blur;
        if (score > best) {
            best = score;
            chosen = i;
        }
    }
    struct gomoku_best_line line = findings->lines[chosen];
    for (; chosen > 0; chosen--)
        findings->lines[chosen] = findings->lines[chosen - 1];
    findings->lines[0] = line;
}

void ai_play_level(const struct gomoku_search *search, struct gomoku_findings *findings)
{
    int stones = gomoku_count_stones(&search->board), wanted = MAX_OF(search->lines, 1);
    const struct level level = level_at(search->level, stones);
    struct random random = random_from_seed(search->seed + random_mix(stones));
    struct ai_setup setup = ai_default_setup();
    setup.max_passes = level.passes;
    setup.whim = random_next(&random);

    struct gomoku_search imagined = *search;
    imagined.lines = stones ? MAX_OF(level.lines, wanted) : wanted;
    imagined.stops_when_forced = true;
    if (!search->max_nodes || search->max_nodes > (uint64_t)level.nodes)
        imagined.max_nodes = level.nodes;

    bool allowed[GOMOKU_POINTS];
    bool is_mistaken = overlook_lines(search, &level, &imagined.board);
    if (is_mistaken) {
        allow_legal_points(search, allowed);
        imagined.allowed = allowed;
    }
    ai_deepen(&imagined, &setup, findings);
    if (is_mistaken && !findings->count) {
        imagined.board = search->board;
        ai_deepen(&imagined, &setup, findings);
    }
    for (int i = 0; is_mistaken && i < findings->count; i++) {
        struct gomoku_best_line *line = &findings->lines[i];
        line->count = 1;
        line->score = MAX_OF(-AI_MAX_VALUE, MIN_OF(line->score, AI_MAX_VALUE));
    }
    choose(findings, level.vagueness, &random);
    findings->count = MIN_OF(findings->count, wanted);
}
