/* Each level against the one below. Levels are limited by nodes, so load changes no result. */
#include "engine/gomoku/ai/position.h"
#include "engine/gomoku/rules.h"
#include "tests/bench/gomoku/bench.h"
#include "tests/bench/gomoku/tally.h"
#include "tools/trainer/games.h"

#include <stdio.h>
#include <stdlib.h>

enum { DRAW_AFTER = 150 };

/* Stands in for a beginner, who blocks fours and open threes, adds to its own lines, and plans
 * nothing. */
static void play_as_beginner(const struct gomoku_search *search, struct random *random,
                             struct gomoku_findings *findings)
{
    static struct ai_position position;
    ai_position_set(&position, &search->board, search->to_move);
    struct ai_cells near = ai_position_near(&position);
    uint16_t cells[GOMOKU_POINTS];
    int us = position.turn, best = -1;
    findings->count = 0;
    for (int i = ai_cells_list(&near, cells); i-- > 0;) {
        int ours = position.threats[us][cells[i]], theirs = position.threats[!us][cells[i]];
        int urge = ours >= AI_OPEN_FOUR ? 2 * ours + 1
                   : ours >= AI_THREE   ? 2
                                        : ai_position_view(&position, cells[i])->kinds[us] != 0;
        if (theirs >= AI_OPEN_FOUR && 2 * theirs > urge)
            urge = 2 * theirs;
        urge = urge * 1000 + (int)random_below(random, 1000);
        if (urge > best && !ai_position_is_foul(&position, us, cells[i])) {
            best = urge;
            findings->count = 1;
            findings->lines[0].moves[0] = ai_point_of(cells[i]);
        }
    }
}

/* Returns the half points of the higher level. */
static int play_game(struct played_game game, int level, enum gomoku_color color, int64_t max_nodes,
                     struct random *random)
{
    while (game.count < DRAW_AFTER) {
        struct gomoku_search search = game_search(&game);
        search.level = search.to_move == color ? level : level - 1;
        search.seed = random_next(random);
        search.max_nodes = max_nodes;
        struct gomoku_findings findings;
        if (search.level)
            gomoku_search(&search, &findings);
        else
            play_as_beginner(&search, random, &findings);
        if (!findings.count)
            break;
        int point = findings.lines[0].moves[0];
        if (gomoku_wins(&search.board, point, search.to_move, NULL))
            return search.to_move == color ? 2 : 0;
        game_add(&game, point, GAME_NO_SCORE);
    }
    return 1;
}

int ladder_main(int argc, char **argv)
{
    const char *path = NULL;
    int64_t from = 1, to = GOMOKU_MAX_LEVEL, pairs = 50, nodes = 0;
    const struct cli_option options[] = {
        {"openings", "a file of them", .text = &path, .required = true},
        {"from", "the first level to measure", .integer = &from, .min = 1, .max = GOMOKU_MAX_LEVEL},
        {"to", "the last", .integer = &to, .min = 1, .max = GOMOKU_MAX_LEVEL},
        {"pairs", "of games for each level", .integer = &pairs, .min = 1, .max = 100000},
        {"nodes", "cut every search short at this many", .integer = &nodes, .max = INT32_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "ladder [OPTION...]", .options = options}, argc, argv);
    struct played_games openings = games_read(path);
    if (!openings.count)
        program_fail("%s has no opening to play", path);
    puts("| Level | Won-drawn-lost | Score | Elo |\n| --- | --- | --- | --- |");
    for (int level = (int)from; level <= to; level++) {
        struct random random = random_from_seed(level);
        struct tally tally = {0};
        for (int64_t pair = 0; pair < pairs; pair++) {
            const struct played_game *opening = &openings.games[pair * openings.count / pairs];
            int as_black = play_game(*opening, level, GOMOKU_BLACK, nodes, &random);
            tally_add(&tally, as_black, play_game(*opening, level, GOMOKU_WHITE, nodes, &random));
        }
        if (level > 1)
            printf("| %d against %d | ", level, level - 1);
        else
            printf("| 1 against a scripted beginner | ");
        tally_print(&tally);
        puts(" |");
    }
    free(openings.games);
    return 0;
}
