/* Who is in a room now. None of it is logged. */
#include "server/room/lifecycle.h"

enum { ANNOUNCE_DELAY_MS = 300, LISTED_PLAYERS = 50, REMEMBERED_PLAYERS = 1000 };

struct attendee {
    struct player player;
    int sockets;
    int64_t seen_ms;
};

static bool list_if_here(void *value, void *players)
{
    const struct attendee *attendee = value;
    if (attendee->sockets && json_array_size(players) < LISTED_PLAYERS)
        json_array_append_new(players, player_to_json(&attendee->player));
    return false;
}

static void announce(void *context)
{
    struct room *room = context;
    if (room->audience.wanting_presence) {
        json_t *players = json_array();
        table_sweep(&room->audience.attendance, list_if_here, players);
        audience_tell(room,
                      json_pack("{s:s, s:s, s:I, s:o}", "op", "presence", "room", room->id, "count",
                                (json_int_t)room->audience.subscribed, "players", players),
                      NULL);
    }
    room_replan(room);
}

static void announce_soon(struct room *room)
{
    struct audience *audience = &room->audience;
    /* The cost of an announcement grows with the crowd, so a crowd hears less often. */
    int64_t delay_ms = ANNOUNCE_DELAY_MS + (int64_t)audience->wanting_presence * 5;
    if (room->phase == ROOM_LIVE && !timer_is_running(&audience->presence_timer))
        timer_start(room->hall->loop, &audience->presence_timer, hall_now_ms(room->hall) + delay_ms,
                    announce, room);
}

static bool forget_if_passer_by(void *value, void *context)
{
    const struct room *room = context;
    struct attendee *attendee = value;
    if (attendee->sockets || access_role(&room->common, &attendee->player) != ROLE_NONE)
        return false;
    free(attendee);
    return true;
}

static struct attendee *attend(struct room *room, const struct player *player)
{
    struct table *attendance = &room->audience.attendance;
    struct attendee *attendee = table_get(attendance, player->id);
    if (!attendee) {
        if (attendance->count > room->audience.subscribed + REMEMBERED_PLAYERS)
            table_sweep(attendance, forget_if_passer_by, room);
        attendee = xcalloc(1, sizeof *attendee);
        table_add(attendance, player->id, attendee);
    }
    attendee->player = *player;
    attendee->seen_ms = hall_now_ms(room->hall);
    return attendee;
}

void audience_note_request(struct room *room, const struct player *player)
{
    if (player->id[0] && !attend(room, player)->sockets)
        announce_soon(room);
}

void audience_note_socket(struct room *room, const struct player *player, int change)
{
    if (player->id[0])
        attend(room, player)->sockets += change;
    announce_soon(room);
}

bool room_is_subscribed(const struct room *room, const char *player)
{
    const struct attendee *attendee = table_get(&room->audience.attendance, player);
    return attendee && attendee->sockets;
}

int64_t room_last_seen_ms(const struct room *room, const char *player)
{
    const struct attendee *attendee = table_get(&room->audience.attendance, player);
    return !attendee ? 0 : attendee->sockets ? hall_now_ms(room->hall) : attendee->seen_ms;
}

json_t *notice_to_json(const struct room *room, const char *type, json_t *data)
{
    json_t *notice = json_pack("{s:s, s:s, s:s}", "op", "notice", "room", room->id, "type", type);
    json_object_update_missing_new(notice, data);
    return notice;
}

void room_notify(struct room *room, const char *type, json_t *data)
{
    audience_tell(room, notice_to_json(room, type, data), NULL);
}
