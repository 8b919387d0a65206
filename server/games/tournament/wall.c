/* The boards of a round. A crowd asks for the latest round's over and over, so those who ask within
 * a moment of each other share one reading. */
#include "server/games/tournament/tournament.h"
#include "server/runtime/json_speed.h"

enum { READING_GAP_MS = 250 };

/* Exists, and holds its room, from a reading until the gap after it has passed with nobody asking.
 */
struct wall {
    struct room *room;
    struct timer timer;
    bool is_reading;
    struct link waiting; /* commands, */
    int round;           /* and what they ask for */
};

struct wall_reading {
    struct wall *wall; /* NULL for an earlier round */
    int round;
    struct link askers;
};

static void write_boards(int round, const json_t *rows, struct buffer *text)
{
    static const char *const shown[] = {"players", "moves", "turn", "result"};
    json_t *boards = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *game = tournament_game_from_row(json_array_get(rows, i));
        if (!game)
            continue;
        json_t *board = json_pack("{s:O}", "match", json_object_get(game, "id"));
        for (size_t field = 0; field < COUNT_OF(shown); field++)
            json_object_set(board, shown[field], json_object_get(game, shown[field]));
        json_array_append_new(boards, board);
        json_decref(game);
    }
    json_t *answer = json_pack("{s:i, s:o}", "round", round, "boards", boards);
    json_append(text, answer, 0);
    json_decref(answer);
}

static void serve_waiting(void *context);

static void answer_askers(void *context, json_t *rows, const struct error *err)
{
    struct wall_reading *reading = context;
    struct wall *wall = reading->wall;
    struct buffer text = {0};
    if (!err)
        write_boards(reading->round, rows, &text);
    struct reply reply = {.status = 200, .file = &text, .content_type = "application/json"};
    for (struct link *link; (link = list_take(&reading->askers));) {
        struct command *cmd = CONTAINER_OF(link, struct command, waiter.link);
        if (err)
            command_fail(cmd, err);
        else
            command_reply(cmd, &reply);
    }
    buffer_free(&text);
    json_decref(rows);
    free(reading);
    if (!wall)
        return;
    struct hall *hall = wall->room->hall;
    wall->is_reading = false;
    if (wall->room->phase == ROOM_LIVE)
        timer_start(hall->loop, &wall->timer, hall_now_ms(hall) + READING_GAP_MS, serve_waiting,
                    wall);
    else
        serve_waiting(wall);
}

static void start_reading(const struct room *room, struct wall *wall, int round,
                          struct link *askers)
{
    struct wall_reading *reading = xmalloc(sizeof *reading);
    *reading = (struct wall_reading){wall, round};
    list_init(&reading->askers);
    list_move_all(&reading->askers, askers);
    tournament_read_games(room, round, answer_askers, reading);
}

static void serve_waiting(void *context)
{
    struct wall *wall = context;
    struct room *room = wall->room;
    struct tournament *tournament = room->state;
    wall->is_reading = !list_is_empty(&wall->waiting);
    if (wall->is_reading) {
        start_reading(room, wall, wall->round, &wall->waiting);
        return;
    }
    tournament->wall = NULL;
    free(wall);
    room_release(room);
}

void tournament_hurry_wall(struct room *room)
{
    struct wall *wall = ((struct tournament *)room->state)->wall;
    if (!wall || wall->is_reading)
        return;
    timer_stop(room->hall->loop, &wall->timer);
    serve_waiting(wall);
}

static void answer_earlier_round(const struct room *room, struct command *cmd, int round)
{
    struct error err;
    if (!tournament_admit_reading(room, cmd, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct link askers;
    list_init(&askers);
    list_append(&askers, &cmd->waiter.link);
    start_reading(room, NULL, round, &askers);
}

void tournament_answer_boards(struct room *room, struct command *cmd)
{
    struct tournament *tournament = room->state;
    int round = (int)field_integer(cmd->args, "round", tournament->record.round_count);
    if (round != tournament->record.round_count) {
        answer_earlier_round(room, cmd, round);
        return;
    }
    struct wall *wall = tournament->wall;
    bool is_first = !wall;
    if (is_first) {
        wall = tournament->wall = xcalloc(1, sizeof *wall);
        wall->room = room;
        list_init(&wall->waiting);
        room_hold(room);
    }
    if (wall->round != round && !list_is_empty(&wall->waiting))
        start_reading(room, NULL, wall->round, &wall->waiting);
    wall->round = round;
    list_append(&wall->waiting, &cmd->waiter.link);
    if (is_first)
        serve_waiting(wall);
}
