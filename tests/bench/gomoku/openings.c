/* Random openings that a short search, and then a longer one, both score as even. */
#include "engine/base/text.h"
#include "tests/bench/gomoku/bench.h"
#include "tools/trainer/games.h"

#include <stdio.h>
#include <stdlib.h>

enum { EVEN_SCORE = 70 };

static bool is_even(const struct played_game *game, int64_t nodes, int slack)
{
    struct gomoku_search search = game_search(game);
    struct gomoku_findings findings;
    search.max_nodes = nodes;
    gomoku_search(&search, &findings);
    return abs(findings.lines[0].score) <= EVEN_SCORE + slack;
}

int openings_main(int argc, char **argv)
{
    const char *rule = NULL;
    int64_t count = 100, seed = 1, nodes = 100000, stones = 5;
    const struct cli_option options[] = {
        {"rule", "to judge by", .text = &rule, .choices = gomoku_rule_names, .required = true},
        {"count", "how many to print", .integer = &count, .min = 1, .max = 100000},
        {"nodes", "of the longer search", .integer = &nodes, .min = 1000, .max = INT32_MAX},
        {"stones", "the fewest in an opening", .integer = &stones, .min = 3, .max = 6},
        {"seed", "decides the stones", .integer = &seed, .max = INT64_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "openings [OPTION...]", .options = options}, argc,
              argv);
    struct random random = random_from_seed(seed);
    while (count) {
        struct played_game game = game_random_opening(text_index(gomoku_rule_names, rule), &random);
        if (game.count < stones || !is_even(&game, nodes / 50, EVEN_SCORE / 2) ||
            !is_even(&game, nodes, 0))
            continue;
        struct buffer text = {0};
        game_write(&game, &text);
        fputs(text.data, stdout);
        buffer_free(&text);
        count--;
    }
    return 0;
}
