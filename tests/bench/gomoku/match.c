/* The match runner: any two Gomocup engines, judged by our own referee. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/rules.h"
#include "server/gomocup/engine.h"
#include "server/runtime/deadline.h"
#include "server/runtime/team.h"
#include "tests/bench/gomoku/bench.h"
#include "tests/bench/gomoku/tally.h"
#include "tools/trainer/games.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum {
    PATIENCE_MS = 10000,
    FAREWELL_MS = 1000,
    READY_TRIES = 100,
    READY_WAIT_US = 50000,
    STEERING_MOVES = 150
};
/* Each loses the game. A foul is not counted as illegal where it is the only block of a five. */
enum fault { NO_FAULT, FORCED_FOUL, ILLEGAL_MOVE, CRASH };

struct contestant {
    const char *command;
    int64_t first_ms;
    int64_t moves, wall_us, cpu_us;
    int faults[CRASH + 1], overruns;
};

struct contest {
    struct contestant sides[2];
    int64_t real_ms, pairs, draw_after;
    struct played_games openings;
    FILE *record;

    pthread_mutex_t lock; /* for the sides' figures, the record, and what follows */
    int64_t started;
    struct tally tally;
};

/* Engines keep back some of their time and stop early, each in its own way. With --real-ms, a
 * side's limit follows what it has left unused, so that its average CPU time comes to that. */
static int64_t limit_ms(struct contest *contest, int side)
{
    const struct contestant *who = &contest->sides[side];
    pthread_mutex_lock(&contest->lock);
    int64_t unused_ms = contest->real_ms ? contest->real_ms * who->moves - who->cpu_us / 1000 : 0;
    pthread_mutex_unlock(&contest->lock);
    return MAX_OF(who->first_ms + unused_ms / STEERING_MOVES, 1);
}

/* Asks ABOUT until the engine answers. Some drop commands that come just after their move. */
static void await_ready(struct engine *engine)
{
    char line[ENGINE_LINE_SIZE];
    for (int tries = 0; tries < READY_TRIES; tries++) {
        engine_send(engine, "ABOUT");
        for (int64_t end_us = monotonic_us() + READY_WAIT_US;
             engine_read_line(engine, end_us, line);)
            if (line[0] && strncmp(line, "MESSAGE", 7) != 0 && strncmp(line, "DEBUG", 5) != 0)
                return;
    }
}

static bool await_answer(struct engine *engine, int64_t turn_ms, char line[ENGINE_LINE_SIZE])
{
    int64_t end_us = monotonic_us() + (turn_ms + PATIENCE_MS) * 1000;
    while (engine_read_answer(engine, end_us, line))
        if (strncmp(line, "UNKNOWN", 7) != 0)
            return true;
    return false;
}

/* The processor time of all its threads so far. */
static int64_t cpu_us_of(const struct engine *engine)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(engine->pid, &clock) || clock_gettime(clock, &time))
        return 0;
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static void start_in_shell(struct engine *engine, const char *command)
{
    struct buffer script = {0};
    struct error err;
    buffer_printf(&script, "exec %s", command);
    if (!engine_start(engine, (char *[]){"sh", "-c", script.data, NULL}, NULL, &err))
        program_fail("%s", err.detail);
    buffer_free(&script);
}

static void begin_game(struct engine *engine, const char *command, enum gomoku_rule rule,
                       int64_t turn_ms)
{
    if (!engine->pid)
        start_in_shell(engine, command);
    await_ready(engine);
    engine_send(engine, "INFO timeout_turn %d\r\nINFO timeout_match 100000000", (int)turn_ms);
    engine_send(engine, "INFO rule %d\r\nSTART %d", engine_rule_bits(rule), GAME_SIZE);
    char line[ENGINE_LINE_SIZE];
    if (!await_answer(engine, 0, line) || line[0] != 'O')
        program_fail("%s did not answer START with OK", command);
    engine_send(engine, "INFO rule %d", engine_rule_bits(rule));
}

static void ask_for_move(struct engine *engine, const struct played_game *game, bool is_first)
{
    int last = game->count - 1;
    engine_send(engine, "INFO time_left 100000000");
    if (!is_first) {
        engine_send(engine, "TURN %d,%d", gomoku_x(game->moves[last]), gomoku_y(game->moves[last]));
        return;
    }
    engine_send(engine, "BOARD");
    for (int i = 0; i <= last; i++)
        engine_send(engine, "%d,%d,%d", gomoku_x(game->moves[i]), gomoku_y(game->moves[i]),
                    2 - (last - i) % 2);
    engine_send(engine, "DONE");
}

static enum fault read_move(struct engine *engine, int64_t turn_ms,
                            const struct gomoku_search *position, int *point)
{
    char line[ENGINE_LINE_SIZE];
    if (!await_answer(engine, turn_ms, line))
        return CRASH;
    if (!engine_parse_points(line, GAME_SIZE, 1, point) ||
        !gomoku_is_vacant(&position->board, *point))
        return ILLEGAL_MOVE;
    if (position->to_move == GOMOKU_WHITE || !gomoku_foul_at(&position->board, *point))
        return NO_FAULT;
    return gomoku_wins(&position->board, *point, GOMOKU_WHITE, NULL) ? FORCED_FOUL : ILLEGAL_MOVE;
}

static void record_game(FILE *record, const struct played_game *game)
{
    struct buffer text = {0};
    game_write(game, &text);
    fputs(text.data, record);
    fflush(record);
    buffer_free(&text);
}

/* Plays `game` on to its end, and returns the half points of the first engine. */
static int play_game(struct contest *contest, struct engine engines[2], struct played_game *game,
                     int black_side)
{
    int64_t turn_ms[2];
    for (int side = 0; side < 2; side++) {
        turn_ms[side] = limit_ms(contest, side);
        begin_game(&engines[side], contest->sides[side].command, game->rule, turn_ms[side]);
    }
    for (int opening = game->count; game->count < contest->draw_after;) {
        int side = (game->count + black_side) % 2, point = 0;
        struct engine *engine = &engines[side];
        struct gomoku_search position = game_search(game);
        await_ready(engine);
        int64_t cpu_us = cpu_us_of(engine), wall_us = monotonic_us();
        ask_for_move(engine, game, game->count < opening + 2);
        enum fault fault = read_move(engine, turn_ms[side], &position, &point);
        wall_us = monotonic_us() - wall_us;

        struct contestant *who = &contest->sides[side];
        pthread_mutex_lock(&contest->lock);
        who->moves++;
        who->wall_us += wall_us;
        who->cpu_us += MAX_OF(cpu_us_of(engine) - cpu_us, 0);
        who->overruns += wall_us > turn_ms[side] * 1000;
        who->faults[fault]++;
        pthread_mutex_unlock(&contest->lock);

        if (fault >= ILLEGAL_MOVE) {
            fprintf(stderr, "%s %s after ", who->command,
                    fault == CRASH ? "fell silent" : "played an illegal move");
            record_game(stderr, game);
        }
        if (fault == CRASH)
            engine_stop(engine, 0);
        if (fault)
            return side ? 2 : 0;
        game_add(game, point, GAME_NO_SCORE);
        if (gomoku_wins(&position.board, point, position.to_move, NULL))
            return side ? 0 : 2;
    }
    return 1;
}

static void print_totals(const struct contest *contest)
{
    const struct contestant *a = &contest->sides[0], *b = &contest->sides[1];
    const int *games = contest->tally.games;
    double a_scale = 1e3 * MAX_OF(a->moves, 1), b_scale = 1e3 * MAX_OF(b->moves, 1);
    printf("| %d | ", games[0] + games[1] + games[2]);
    tally_print(&contest->tally);
    printf(" | %.1f / %.1f | %.1f / %.1f | %d / %d | %d / %d | %d / %d |\n", a->wall_us / a_scale,
           b->wall_us / b_scale, a->cpu_us / a_scale, b->cpu_us / b_scale, a->faults[ILLEGAL_MOVE],
           b->faults[ILLEGAL_MOVE], a->faults[CRASH], b->faults[CRASH], a->overruns, b->overruns);
}

static void play_pairs(void *context, int index)
{
    (void)index;
    struct contest *contest = context;
    struct engine engines[2] = {0};
    pthread_mutex_lock(&contest->lock);
    while (contest->started < contest->pairs) {
        const struct played_game *opening = &contest->openings.games[contest->started++];
        pthread_mutex_unlock(&contest->lock);
        struct played_game games[2] = {*opening, *opening};
        int as_black = play_game(contest, engines, &games[0], 0);
        int as_white = play_game(contest, engines, &games[1], 1);
        pthread_mutex_lock(&contest->lock);
        tally_add(&contest->tally, as_black, as_white);
        print_totals(contest);
        for (int i = 0; contest->record && i < 2; i++)
            record_game(contest->record, &games[i]);
    }
    pthread_mutex_unlock(&contest->lock);
    for (int side = 0; side < 2; side++)
        engine_stop(&engines[side], FAREWELL_MS);
}

static void keep_rule(struct played_games *openings, const char *rule)
{
    size_t kept = 0;
    for (size_t i = 0; i < openings->count; i++)
        if (!rule || text_equal(gomoku_rule_names[openings->games[i].rule], rule))
            openings->games[kept++] = openings->games[i];
    openings->count = kept;
}

int match_main(int argc, char **argv)
{
    struct contest contest = {
        .sides = {{.first_ms = 100}, {.first_ms = 100}},
        .pairs = INT32_MAX,
        .draw_after = 200,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    struct contestant *a = &contest.sides[0], *b = &contest.sides[1];
    const char *openings_path = NULL, *rule = NULL, *record_path = NULL;
    int64_t jobs = 1;
    const struct cli_option options[] = {
        {"first", "the command of the engine measured", .text = &a->command, .required = true},
        {"second", "the command of its opponent", .text = &b->command, .required = true},
        {"first-ms", "its limit for a move", .integer = &a->first_ms, .min = 1, .max = 600000},
        {"second-ms", "its opponent's", .integer = &b->first_ms, .min = 1, .max = 600000},
        {"real-ms", "steer both limits until a move takes this much CPU time on average",
         .integer = &contest.real_ms, .max = 600000},
        {"openings", "a file of them", .text = &openings_path, .required = true},
        {"rule", "use only this rule's openings", .text = &rule, .choices = gomoku_rule_names},
        {"pairs", "the most openings to play", .integer = &contest.pairs, .min = 1,
         .max = INT32_MAX},
        {"draw-after", "this many stones", .integer = &contest.draw_after, .min = 1,
         .max = GAME_MAX_MOVES},
        {"jobs", "games side by side", .integer = &jobs, .min = 1, .max = 64},
        {"record", "a file to write the games to", .text = &record_path},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "match [OPTION...]", .options = options}, argc, argv);
    contest.openings = games_read(openings_path);
    keep_rule(&contest.openings, rule);
    contest.pairs = MIN_OF(contest.pairs, (int64_t)contest.openings.count);
    if (!contest.pairs)
        program_fail("%s has no opening to play", openings_path);
    if (record_path && !(contest.record = fopen(record_path, "we")))
        program_fail("cannot write %s", record_path);

    signal(SIGPIPE, SIG_IGN);
    puts("| Games | Won-drawn-lost | Score | Elo | ms a move | CPU ms | Illegal | Crashes | "
         "Overruns |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    struct parallel *team = team_create((int)jobs);
    if (team)
        team->run(team, play_pairs, &contest);
    else
        play_pairs(&contest, 0);
    team_destroy(team);
    if (contest.record)
        fclose(contest.record);
    free(contest.openings.games);
    return 0;
}
