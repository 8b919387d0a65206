#include "server/bot/seat.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/adviser.h"
#include "engine/gomoku/ai/request.h"
#include "engine/gomoku/rules.h"
#include "server/runtime/deadline.h"
#include "server/runtime/log.h"

#include <string.h>
#include <strings.h>

enum {
    FAREWELL_MS = 1000,
    TRIES_IN_A_TURN = 2,
    MOST_FAILURES = 3,
    STAND_IN_LEVEL = 5, /* the weakest that overlooks nothing */
    /* The bot shares out the clock, which the protocol cannot describe. Engines differ over 0. */
    ENDLESS_MS = 100000000,
    SWAP2_FIRST_STONES = 3,
};

#define FAULT(err, ...) error_set(err, ERR_INVALID, "engine_fault", __VA_ARGS__)

/* An engine that has failed may be in any state, so it is never asked again. */
static void dismiss(struct bot_seat *seat)
{
    engine_stop(&seat->engine, 0);
}

void bot_seat_rest(struct bot_seat *seat)
{
    engine_stop(&seat->engine, FAREWELL_MS);
}

static bool await_answer(struct bot_seat *seat, int64_t end_us, char line[ENGINE_LINE_SIZE],
                         struct error *err)
{
    return engine_read_answer(&seat->engine, end_us, line) ||
           FAULT(err, "the engine %s", monotonic_us() + 1000 < end_us ? "ended" : "fell silent");
}

static void send_terms(struct bot_seat *seat, enum gomoku_rule rule, int64_t think_ms)
{
    engine_send(&seat->engine, "INFO rule %d", engine_rule_bits(rule));
    engine_send(&seat->engine, "INFO timeout_match %d", ENDLESS_MS);
    engine_send(&seat->engine, "INFO time_left %d", ENDLESS_MS);
    engine_send(&seat->engine, "INFO timeout_turn %d", (int)think_ms);
}

bool bot_seat_wake(struct bot_seat *seat, const struct gomoku_board *board, int64_t end_us,
                   struct error *err)
{
    if (seat->engine.pid)
        return true;
    if (!engine_start(&seat->engine, seat->bot->options.engine, seat->bot->stopping, err))
        return false;
    seat->known_count = 0;
    send_terms(seat, board->rule, seat->bot->options.move_ms);
    engine_send(&seat->engine, "START %d", board->size);
    char line[ENGINE_LINE_SIZE];
    bool has_answer;
    /* Some engines complain of INFO that they do not know. */
    while ((has_answer = await_answer(seat, end_us, line, err)) &&
           strncasecmp(line, "UNKNOWN", 7) == 0)
        continue;
    if (has_answer && strncasecmp(line, "OK", 2) == 0)
        return true;
    dismiss(seat);
    return has_answer && error_set(err, ERR_CONFLICT, "engine_refusal",
                                   "the engine answers START %d with %.100s", board->size, line);
}

static bool begin_turn(struct bot_seat *seat, const struct bot_turn *turn, struct error *err)
{
    if (!bot_seat_wake(seat, &turn->board, turn->end_us, err))
        return false;
    int64_t left_ms = (turn->end_us - monotonic_us()) / 1000;
    send_terms(seat, turn->board.rule, MAX_OF(MIN_OF(turn->think_ms, left_ms * 4 / 5), 1));
    return true;
}

/* Whether the engine knows the whole game but for a last stone of its opponent. */
static bool is_abreast(const struct bot_seat *seat, const struct bot_turn *turn)
{
    return seat->known_count && seat->known_count == turn->move_count - 1 &&
           turn->moves[seat->known_count] != GOMOKU_PASS &&
           memcmp(seat->known, turn->moves, seat->known_count * sizeof *seat->known) == 0;
}

static void send_position(struct bot_seat *seat, const struct bot_turn *turn)
{
    struct engine *engine = &seat->engine;
    int last = turn->move_count - 1;
    if (last < 0) {
        engine_send(engine, "BEGIN");
    } else if (seat->known_count) {
        engine_send(engine, "TURN %d,%d", gomoku_x(turn->moves[last]), gomoku_y(turn->moves[last]));
    } else {
        engine_send(engine, "BOARD");
        for (int i = 0; i <= last; i++)
            if (turn->moves[i] != GOMOKU_PASS)
                engine_send(engine, "%d,%d,%d", gomoku_x(turn->moves[i]), gomoku_y(turn->moves[i]),
                            2 - (last - i) % 2);
        engine_send(engine, "DONE");
    }
}

static bool await_move(struct bot_seat *seat, const struct bot_turn *turn, int *point,
                       struct error *err)
{
    char line[ENGINE_LINE_SIZE];
    do {
        if (!await_answer(seat, turn->end_us, line, err))
            return false;
        if (strncasecmp(line, "SUGGEST ", 8) == 0)
            engine_send(&seat->engine, "PLAY %s", line + 8);
    } while (strncasecmp(line, "SUGGEST ", 8) == 0 || strncasecmp(line, "UNKNOWN", 7) == 0);
    if (!engine_parse_points(line, turn->board.size, 1, point))
        return FAULT(err, "the engine gave no point of the board: %.100s", line);
    char name[GOMOKU_NAME_SIZE];
    bool is_legal = gomoku_is_vacant(&turn->board, *point) &&
                    (bot_next_stone(turn) == GOMOKU_WHITE || !gomoku_foul_at(&turn->board, *point));
    return is_legal || error_set(err, ERR_CONFLICT, "engine_refusal",
                                 "the engine chose %s, which is taken or forbidden",
                                 gomoku_point_name(*point, name));
}

static bool ask_for_move(struct bot_seat *seat, const struct bot_turn *turn, int *point,
                         struct error *err)
{
    /* Taking moves back and clearing the board are optional in the protocol. */
    if (seat->known_count && !is_abreast(seat, turn))
        dismiss(seat);
    if (!begin_turn(seat, turn, err))
        return false;
    send_position(seat, turn);
    if (!await_move(seat, turn, point, err))
        return false;
    memcpy(seat->known, turn->moves, turn->move_count * sizeof *seat->known);
    seat->known[turn->move_count] = *point;
    seat->known_count = turn->move_count + 1;
    return true;
}

static bool play(struct bot_seat *seat, const struct bot_turn *turn, int *point)
{
    for (int tries = 0; tries < TRIES_IN_A_TURN && monotonic_us() < turn->end_us; tries++) {
        struct error err;
        if (ask_for_move(seat, turn, point, &err))
            return true;
        dismiss(seat);
        if (atomic_load(seat->bot->stopping))
            break;
        log_error("match %s: %s", seat->match, err.detail);
        if (err.kind == ERR_CONFLICT)
            break;
    }
    return false;
}

/* Returns the number of stones that the engine adds to `planned`: 0 for a swap, or -1 if its answer
 * is of no use. */
static int ask_for_swap2(struct bot_seat *seat, const struct bot_turn *turn)
{
    struct error err;
    char line[ENGINE_LINE_SIZE];
    if (!begin_turn(seat, turn, &err))
        return -1;
    engine_send(&seat->engine, "SWAP2BOARD");
    for (int i = 0; i < turn->move_count; i++)
        engine_send(&seat->engine, "%d,%d", gomoku_x(turn->moves[i]), gomoku_y(turn->moves[i]));
    engine_send(&seat->engine, "DONE");
    if (!await_answer(seat, turn->end_us, line, &err))
        return -1;
    if (turn->move_count && strncasecmp(line, "SWAP", 4) == 0)
        return 0;
    int points[SWAP2_FIRST_STONES];
    int count = engine_parse_points(line, turn->board.size, SWAP2_FIRST_STONES, points);
    int total = turn->move_count + count;
    if (turn->move_count && count == 1)
        return 1;
    if (!count || (total != SWAP2_FIRST_STONES && total != BOT_SWAP2_STONES))
        return -1;
    memcpy(&seat->planned[turn->move_count], points, count * sizeof *points);
    seat->planned_count = total;
    return count;
}

static bool play_swap2(struct bot_seat *seat, const struct bot_turn *turn,
                       struct gomoku_action *action)
{
    bool chooses = turn->opening.step == GOMOKU_STEP_CHOOSE;
    if (!seat->lacks_swap2 && (chooses || !turn->move_count)) {
        int added = ask_for_swap2(seat, turn);
        /* Engines differ in which stones they take for their own afterwards. */
        dismiss(seat);
        seat->lacks_swap2 = added < 0;
        /* One stone means that the engine wants white, and SWAP black. */
        bool keeps = (added == 1) == (turn->move_count == SWAP2_FIRST_STONES);
        if (chooses && added >= 0) {
            enum gomoku_choice choice = added > 1 ? GOMOKU_ADD_TWO
                                        : keeps   ? GOMOKU_KEEP
                                                  : GOMOKU_SWAP;
            *action = (struct gomoku_action){GOMOKU_CHOOSE, .choice = choice};
            return true;
        }
    }
    if (chooses || turn->move_count >= seat->planned_count)
        return false;
    *action = (struct gomoku_action){GOMOKU_MOVE, seat->planned[turn->move_count]};
    return gomoku_is_vacant(&turn->board, action->point);
}

static struct gomoku_action advise(const struct bot_seat *seat, const struct bot_turn *turn,
                                   int level)
{
    int64_t left_ms = (turn->end_us - monotonic_us()) / 1000;
    struct deadline deadline = deadline_after(
        MAX_OF(MIN_OF(turn->think_ms, left_ms), turn->think_ms / 8), seat->bot->stopping);
    return gomoku_advise(&(struct gomoku_situation){turn->board, turn->move_count, turn->opening,
                                                    level, monotonic_us(), &deadline.budget});
}

bool bot_seat_act(struct bot_seat *seat, const struct bot_turn *turn, struct gomoku_action *action)
{
    if (turn->opening.step != GOMOKU_STEP_PLAY) {
        if (turn->opening.procedure != GOMOKU_OPEN_SWAP2 || !play_swap2(seat, turn, action))
            *action = advise(seat, turn, GOMOKU_MAX_LEVEL);
        return true;
    }
    *action = (struct gomoku_action){GOMOKU_MOVE};
    seat->failures = play(seat, turn, &action->point) ? 0 : seat->failures + 1;
    if (seat->failures)
        *action = advise(seat, turn, STAND_IN_LEVEL);
    return seat->failures < MOST_FAILURES;
}
