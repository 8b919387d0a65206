#include "server/bot/turn.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/clock.h"
#include "engine/gomoku/rules.h"
#include "server/runtime/deadline.h"
#include "server/runtime/fields.h"

enum { SWAP2_FIRST_STONES = 3, GRACE_MS = 20000 /* for an engine to start, or to overrun */ };

static bool read_point(const json_t *names, size_t index, int size, int *point)
{
    return gomoku_point_from_name(json_string_value(json_array_get(names, index)), size, point);
}

static bool read_moves(struct bot_turn *turn, const json_t *view)
{
    const json_t *names = json_object_get(view, "moves");
    /* The stones of a given position are nobody's moves, and so are no fouls. */
    bool is_claimed = text_equal(field_text(view, "fouls", ""), "claim") &&
                      json_array_size(names) > json_array_size(json_object_get(view, "position"));
    if (json_array_size(names) > BOT_MAX_MOVES)
        return false;
    for (size_t i = 0; i < json_array_size(names); i++, turn->move_count++) {
        int *point = &turn->moves[i];
        if (!read_point(names, i, turn->board.size, point))
            return false;
        if (*point == GOMOKU_PASS)
            continue;
        turn->may_claim = is_claimed && i + 1 == json_array_size(names) && i % 2 == 0 &&
                          gomoku_foul_at(&turn->board, *point);
        turn->board.stones[*point] = bot_next_stone(turn);
    }
    return true;
}

static bool read_opening(struct bot_turn *turn, const json_t *view)
{
    const json_t *step = json_object_get(view, "step"), *offers = json_object_get(step, "points");
    int procedure = text_index(gomoku_procedure_names, field_text(view, "opening", ""));
    int kind = text_index(gomoku_step_names, field_text(step, "kind", "play"));
    int64_t offer_count = field_integer(step, "count", 0);
    if (procedure < 0 || kind < 0 || offer_count < 0 || offer_count > GOMOKU_MAX_OFFERS)
        return false;
    turn->opening = (struct gomoku_opening){
        .procedure = (enum gomoku_procedure)procedure,
        .step = (enum gomoku_step)kind,
        .stones = turn->move_count,
        .adds_two = procedure == GOMOKU_OPEN_SWAP2 &&
                    turn->move_count + (kind == GOMOKU_STEP_PLACE) > SWAP2_FIRST_STONES,
        .offer_count = (int)offer_count,
    };
    for (int i = 0; kind == GOMOKU_STEP_PICK && i < offer_count; i++)
        if (!read_point(offers, i, turn->board.size, &turn->opening.offers[i]))
            return false;
    return true;
}

/* An engine that hangs costs at most half of the time left, so that a move can still be made. */
static void read_clock(struct bot_turn *turn, const json_t *view, int64_t most_ms)
{
    const json_t *times = json_object_get(view, "times"), *terms = json_object_get(view, "clock");
    const json_t *reading = json_object_get(times, field_text(view, "turn", ""));
    struct gomoku_time_control control = {
        .byoyomi_ms = 1000 * field_integer(terms, "byoyomi_s", 0),
        .increment_ms = 1000 * field_integer(terms, "increment_s", 0),
    };
    struct gomoku_clock clock = {
        .main_ms = field_integer(reading, "main_ms", 0),
        .periods = (int)field_integer(reading, "periods", 0),
        .period_ms = field_integer(reading, "period_ms", 0),
    };
    turn->think_ms = reading ? MIN_OF(gomoku_clock_share_ms(&clock, &control), most_ms) : most_ms;
    int64_t patience_ms = turn->think_ms + GRACE_MS;
    if (field_text(times, "running", NULL)) {
        int64_t left_ms = gomoku_clock_left_ms(&clock, &control);
        turn->think_ms = MIN_OF(turn->think_ms, left_ms * 2 / 5);
        patience_ms = MIN_OF(patience_ms, left_ms / 2);
    }
    turn->end_us = monotonic_us() + 1000 * patience_ms;
}

bool bot_turn_read(struct bot_turn *turn, const json_t *view, int64_t most_ms)
{
    int rule = text_index(gomoku_rule_names, field_text(view, "rule", ""));
    int64_t size = field_integer(view, "size", 0);
    if (rule < 0 || size < GOMOKU_MIN_SIZE || size > GOMOKU_MAX_SIZE)
        return false;
    *turn = (struct bot_turn){.board = {(enum gomoku_rule)rule, (int)size}};
    read_clock(turn, view, most_ms);
    return read_moves(turn, view) && read_opening(turn, view);
}
