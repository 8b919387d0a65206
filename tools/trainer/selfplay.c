/* Self-play. With --tuned the two sides also move every number of the search in opposite
 * directions, and each result pulls the numbers towards the winner's (SPSA). */
#include "engine/base/alloc.h"
#include "engine/gomoku/ai/deepening.h"
#include "tools/trainer/games.h"
#include "tools/trainer/trainer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_GAME = 100, OPENING_NODES = 200, SETTLED_PLIES = 5, BRANCH_POINTS = 12 };
#define TUNING_RATE 0.006

static const struct {
    const char *name;
    size_t offset;
    int value, step;
} knobs[] = {
#define X(name, value, step) {#name, offsetof(struct ai_tuning, name), value, step},
    AI_TUNING(X)
#undef X
};

struct arena {
    struct random random;
    uint64_t nodes;
    struct ai_setup setup;
    struct gomoku_memory *memories[2];
    struct ai_tuning tunings[2];
    double values[COUNT_OF(knobs)];
    int signs[COUNT_OF(knobs)]; /* which way black's numbers differ */
};

static struct gomoku_best_line best_line(const struct arena *arena, struct gomoku_search search,
                                         uint64_t nodes)
{
    struct ai_setup setup = arena->setup;
    setup.tuning = &arena->tunings[search.to_move - GOMOKU_BLACK];
    search.memory = arena->memories[search.to_move - GOMOKU_BLACK];
    search.max_nodes = nodes;
    search.stops_when_forced = true;
    struct gomoku_findings findings;
    ai_deepen(&search, &setup, &findings);
    return findings.lines[0];
}

/* The last game up to an undecided point, then the best of a random third of the other moves. */
static bool branch_off(struct arena *arena, struct played_game *game)
{
    int count = random_below(&arena->random, game->count);
    if (abs(game->scores[count]) > 400 || count > LONGEST_GAME / 2)
        return false;
    bool allowed[GOMOKU_POINTS];
    for (int point = 0; point < GOMOKU_POINTS; point++)
        allowed[point] = point != game->moves[count] && !random_below(&arena->random, 3);
    game->count = count;
    for (int i = 0; i < count; i++)
        game->scores[i] = GAME_NO_SCORE;
    struct gomoku_search search = game_search(game);
    search.allowed = allowed;
    struct gomoku_best_line line = best_line(arena, search, OPENING_NODES);
    game_add(game, line.moves[0], GAME_NO_SCORE);
    return line.count && abs(line.score) < 600;
}

static struct played_game next_start(struct arena *arena, const struct played_game *last)
{
    for (int tries = last->count && random_below(&arena->random, 3) ? BRANCH_POINTS : 0; tries--;) {
        struct played_game game = *last;
        if (branch_off(arena, &game))
            return game;
    }
    int lot = random_below(&arena->random, 20);
    enum gomoku_rule rule = lot < 9 ? GOMOKU_RENJU : lot < 18 ? GOMOKU_FREESTYLE : GOMOKU_STANDARD;
    for (;;) {
        struct played_game game = game_random_opening(rule, &arena->random);
        int score = best_line(arena, game_search(&game), OPENING_NODES / 3).score;
        if (random_unit(&arena->random) < 0.02 + exp(-pow(score / 200.0, 2)))
            return game;
    }
}

/* Returns how much better black did than the first search expected. */
static double play_on(struct arena *arena, struct played_game *game)
{
    double first = -1, last = 0.5;
    while (game->count < LONGEST_GAME) {
        struct gomoku_best_line line = best_line(arena, game_search(game), arena->nodes);
        last = game_expectation(game->count % 2 ? -line.score : line.score);
        first = first < 0 ? last : first;
        game_add(game, line.moves[0], line.score);
        int plies = gomoku_plies_to_end(line.score);
        if (plies && abs(plies) <= SETTLED_PLIES)
            break;
    }
    return last - first;
}

static void deal_tunings(struct arena *arena, bool varies)
{
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        arena->signs[i] = varies ? 2 * (int)random_below(&arena->random, 2) - 1 : 0;
        for (int color = 0; color < 2; color++) {
            int *knob = (int *)((char *)&arena->tunings[color] + knobs[i].offset);
            int change = (color ? -1 : 1) * arena->signs[i] * knobs[i].step;
            *knob = MAX_OF((int)lround(arena->values[i]) + change, 1);
        }
    }
}

static void read_tuning(struct arena *arena, const char *path)
{
    struct buffer file = path ? program_read(path) : (struct buffer){0};
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        char label[64];
        int length = snprintf(label, sizeof label, "X(%s,", knobs[i].name);
        const char *row = file.data ? strstr(file.data, label) : NULL;
        arena->values[i] = row ? strtod(row + length, NULL) : knobs[i].value;
    }
    buffer_free(&file);
}

static void write_tuning(const struct arena *arena, const char *path)
{
    struct buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(knobs); i++)
        buffer_printf(&text, "X(%s, %.1f, %d)\n", knobs[i].name, arena->values[i], knobs[i].step);
    program_write(path, text.data, text.size);
    buffer_free(&text);
}

int selfplay_main(int argc, char **argv)
{
    const char *weights_path = NULL, *tuning_path = NULL, *tuned_path = NULL;
    int64_t games = 1000, nodes = 3000, seed = 1;
    const struct cli_option options[] = {
        {"weights", "the network to play with", .text = &weights_path, .required = true},
        {"tuning", "a file of search numbers, in place of those built in", .text = &tuning_path},
        {"tuned", "vary the numbers, and write better ones here", .text = &tuned_path},
        {"games", "how many to play", .integer = &games, .min = 1, .max = INT32_MAX},
        {"nodes", "for each move", .integer = &nodes, .min = 100, .max = 1000000},
        {"seed", "decides the openings", .integer = &seed, .max = INT64_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "selfplay [OPTION...]", .options = options}, argc,
              argv);
    static struct ai_weights weights;
    static struct ai_network network;
    program_read_exactly(weights_path, &weights, sizeof weights);
    ai_network_load(&network, &weights);

    struct arena arena = {
        .random = random_from_seed(seed),
        .nodes = nodes,
        .setup = {.network = &network, .vectors = ai_vectors_available()},
        .memories = {gomoku_memory_create(nodes * 64), gomoku_memory_create(nodes * 64)},
    };
    read_tuning(&arena, tuning_path);
    struct played_game game = {0};
    for (int64_t played = 0; played < games; played++) {
        deal_tunings(&arena, tuned_path);
        game = next_start(&arena, &game);
        double gain = play_on(&arena, &game);
        for (size_t i = 0; i < COUNT_OF(knobs); i++)
            arena.values[i] += TUNING_RATE * gain * arena.signs[i] * knobs[i].step;
        struct buffer text = {0};
        game_write(&game, &text);
        if (fputs(text.data, stdout) < 0 || fflush(stdout))
            program_fail("cannot write the games");
        buffer_free(&text);
    }
    if (tuned_path)
        write_tuning(&arena, tuned_path);
    for (int color = 0; color < 2; color++)
        gomoku_memory_destroy(arena.memories[color]);
    return 0;
}
