#include "tools/trainer/games.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/ai/network.h"
#include "tools/trainer/program.h"

#include <math.h>

#define BLANKS " \t\r"

void game_add(struct played_game *game, int point, int score)
{
    game->moves[game->count] = point;
    game->scores[game->count++] = score;
}

/* Returns the word at fault, or NULL. */
static const char *parse_game(char *line, struct played_game *game)
{
    char *rest, *word = strtok_r(line, BLANKS, &rest);
    int rule = text_index(gomoku_rule_names, word);
    if (rule < 0)
        return word;
    *game = (struct played_game){.rule = rule};
    bool taken[GOMOKU_POINTS] = {0};
    while ((word = strtok_r(NULL, BLANKS, &rest))) {
        char *score_text = word;
        int64_t score = GAME_NO_SCORE;
        int point;
        strsep(&score_text, ":");
        if (!gomoku_point_from_name(word, GAME_SIZE, &point) || point == GOMOKU_PASS ||
            taken[point])
            return word;
        if (score_text && (!text_to_int64(score_text, &score) || score > GOMOKU_SCORE_WIN ||
                           score < -GOMOKU_SCORE_WIN))
            return score_text;
        taken[point] = true;
        game_add(game, point, (int)score);
    }
    return NULL;
}

struct played_games games_read(const char *path)
{
    struct played_games all = {0};
    struct buffer file = program_read_text(path);
    char *rest = file.data;
    const char *line_end = strchr(rest, '\n') ? "\n" : "\r";
    for (int number = 1; rest; number++) {
        char *line = strsep(&rest, line_end);
        if (!line[strspn(line, BLANKS)])
            continue;
        all.games = xgrow(all.games, &all.capacity, all.count + 1, sizeof *all.games);
        const char *fault = parse_game(line, &all.games[all.count++]);
        if (fault)
            program_fail("%s line %d: \"%.20s\" is no rule, vacant point or score", path, number,
                         fault);
    }
    buffer_free(&file);
    return all;
}

void game_write(const struct played_game *game, struct buffer *text)
{
    char name[GOMOKU_NAME_SIZE];
    buffer_append_text(text, gomoku_rule_names[game->rule]);
    for (int i = 0; i < game->count; i++) {
        buffer_printf(text, " %s", gomoku_point_name(game->moves[i], name));
        if (game->scores[i] != GAME_NO_SCORE)
            buffer_printf(text, ":%d", game->scores[i]);
    }
    buffer_append_byte(text, '\n');
}

struct gomoku_search game_search(const struct played_game *game)
{
    struct gomoku_search search = {
        .board = {.rule = game->rule, .size = GAME_SIZE},
        .to_move = GOMOKU_BLACK + game->count % 2,
    };
    for (int i = 0; i < game->count; i++)
        search.board.stones[game->moves[i]] = GOMOKU_BLACK + i % 2;
    return search;
}

static int scatter(struct random *random, int middle, int radius)
{
    return middle - radius + (int)random_below(random, 2 * radius + 1);
}

struct played_game game_random_opening(enum gomoku_rule rule, struct random *random)
{
    struct played_game game = {.rule = rule};
    struct gomoku_board board = {.rule = rule, .size = GAME_SIZE};
    int wander = random_below(random, 4) ? 1 : 5;
    int middle_x = scatter(random, GAME_SIZE / 2, wander);
    int middle_y = scatter(random, GAME_SIZE / 2, wander);
    for (int stones = 3 + random_below(random, 4); game.count < stones;) {
        int radius = game.count ? 1 + random_below(random, 5) : 0;
        int x = scatter(random, middle_x, radius), y = scatter(random, middle_y, radius);
        if (gomoku_at(&board, x, y) == GOMOKU_EMPTY) {
            board.stones[gomoku_point(x, y)] = GOMOKU_BLACK + game.count % 2;
            game_add(&game, gomoku_point(x, y), GAME_NO_SCORE);
        }
    }
    return game;
}

double game_expectation(int score)
{
    return 1 / (1 + exp((double)-score / AI_SCORE_PER_LOGIT));
}
