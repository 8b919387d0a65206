#include "server/games/gomoku/timing.h"

/* A turn has used `before_ms`, and goes on from the wall time `from_ms`. */
struct turn_time {
    int64_t before_ms, from_ms;
};

enum gomoku_color match_timed_color(const struct match *match)
{
    return match->has_clock && match_has_begun(match) ? match_turn(match) : GOMOKU_EMPTY;
}

static int64_t allowance_ms(const struct match *match)
{
    return gomoku_clock_left_ms(&match_side(match, match_turn(match))->clock, &match->control);
}

static struct turn_time turn_time(const struct match *match, const struct room *room)
{
    int64_t began_ms = match->turn_running_ms - room_running_ms(room, 0);
    int64_t resumed_ms = room_resumed_ms(room);
    if (match->turn_at_ms >= resumed_ms)
        return (struct turn_time){0, began_ms};
    /* It always leaves a moment to move in. */
    return (struct turn_time){MAX_OF(MIN_OF(resumed_ms - began_ms, allowance_ms(match) - 1), 0),
                              MAX_OF(resumed_ms, began_ms) + RECONNECT_MS};
}

static int64_t elapsed_ms(const struct match *match, const struct room *room, int64_t now_ms)
{
    struct turn_time time = turn_time(match, room);
    return time.before_ms + MAX_OF(now_ms - time.from_ms, 0);
}

int64_t match_flag_ms(const struct match *match, const struct room *room)
{
    enum gomoku_color color = match_timed_color(match);
    if (color == GOMOKU_EMPTY)
        return INT64_MAX;
    struct turn_time time = turn_time(match, room);
    return time.from_ms - time.before_ms + allowance_ms(match) +
           match_side(match, color)->clock.lag_ms;
}

struct gomoku_clock match_read_clock(const struct match *match, const struct room *room,
                                     enum gomoku_color color, int64_t now_ms)
{
    struct gomoku_clock clock = match_side(match, color)->clock;
    if (color == match_timed_color(match))
        gomoku_clock_run(&clock, &match->control, elapsed_ms(match, room, now_ms));
    return clock;
}

void match_charge_turn(struct match *match, const struct room *room, int64_t now_ms,
                       int64_t thought_ms)
{
    enum gomoku_color color = match_timed_color(match);
    if (color != GOMOKU_EMPTY)
        gomoku_clock_charge(&match_edit_side(match, color)->clock, &match->control,
                            elapsed_ms(match, room, now_ms), thought_ms);
    match->turn_running_ms = room_running_ms(room, now_ms);
    match->turn_at_ms = now_ms;
}

static json_t *clock_to_json(struct gomoku_clock clock)
{
    return json_pack("{s:I, s:i, s:I}", "main_ms", (json_int_t)clock.main_ms, "periods",
                     clock.periods, "period_ms", (json_int_t)clock.period_ms);
}

json_t *match_times_to_json(const struct match *match, const struct room *room, int64_t now_ms)
{
    if (!match->has_clock)
        return json_null();
    enum gomoku_color running = match_timed_color(match);
    int64_t at_ms = running ? MAX_OF(now_ms, turn_time(match, room).from_ms) : now_ms;
    return json_pack("{s:o, s:o, s:s?, s:I}", "black",
                     clock_to_json(match_read_clock(match, room, GOMOKU_BLACK, now_ms)), "white",
                     clock_to_json(match_read_clock(match, room, GOMOKU_WHITE, now_ms)), "running",
                     gomoku_color_name(running), "at_ms", (json_int_t)at_ms);
}

void match_record_times(const struct match *match, const struct room *room, struct event *event)
{
    if (!match->has_clock)
        return;
    json_object_set_new(event->data, "times", match_times_to_json(match, room, match->turn_at_ms));
    event->secret = json_pack("{s:I, s:[I, I]}", "running_ms", (json_int_t)match->turn_running_ms,
                              "lag_ms", (json_int_t)match->sides[0].clock.lag_ms,
                              (json_int_t)match->sides[1].clock.lag_ms);
}

void match_apply_times(struct match *match, const struct event *event)
{
    const json_t *times = json_object_get(event->data, "times");
    if (!times)
        return;
    match->turn_at_ms = event->at_ms;
    match->turn_running_ms = field_integer(event->secret, "running_ms", 0);
    for (size_t i = 0; i < 2; i++) {
        const json_t *clock = json_object_get(times, i ? "white" : "black");
        match->sides[i].clock = (struct gomoku_clock){
            field_integer(clock, "main_ms", 0), (int)field_integer(clock, "periods", 0),
            field_integer(clock, "period_ms", 0),
            json_integer_value(json_array_get(json_object_get(event->secret, "lag_ms"), i))};
    }
}
