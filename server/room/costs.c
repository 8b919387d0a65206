/* The rooms that cost a node most, for the admin's page. */
#include "server/room/lifecycle.h"

static size_t memory_of(const struct room *room)
{
    return sizeof *room + room->audience.recent_bytes +
           (room->game->memory ? room->game->memory(room) : 0);
}

/* One core, a gigabyte and ten thousand watchers each count as 1. */
static double cost_of(const struct room *room)
{
    return room->cpu_share + (double)memory_of(room) / 1e9 +
           (double)room->audience.subscribed / 1e4;
}

struct ranking {
    const struct room *rooms[COSTLY_ROOMS + 1];
    size_t count;
};

static void rank_room(struct room *room, void *context)
{
    struct ranking *ranking = context;
    size_t at = ranking->count;
    for (; at && cost_of(ranking->rooms[at - 1]) < cost_of(room); at--)
        ranking->rooms[at] = ranking->rooms[at - 1];
    ranking->rooms[at] = room;
    ranking->count = MIN_OF(ranking->count + 1, (size_t)COSTLY_ROOMS);
}

/* Names by id: those with a role, and those who spoke lately. */
static json_t *people_of(const struct common *common)
{
    json_t *people = json_object(), *member;
    const char *id;
    if (common->owner.id[0])
        json_object_set_new(people, common->owner.id, json_string(common->owner.name));
    json_object_foreach (common->members, id, member)
        json_object_set(people, id, json_object_get(member, "name"));
    for (size_t i = 0; i < json_array_size(common->chat); i++) {
        const json_t *speaker = json_object_get(json_array_get(common->chat, i), "player");
        json_object_set(people, field_text(speaker, "id", ""), json_object_get(speaker, "name"));
    }
    return people;
}

static json_t *cost_to_json(const struct room *room)
{
    json_t *summary = room_summarise(room);
    json_t *json = json_pack(
        "{s:s, s:s, s:s, s:O, s:b, s:s, s:O, s:o, s:f, s:I, s:I, s:I, s:s*, s:f}", "id", room->id,
        "kind", room->game->kind, "name",
        field_text(summary, "name", field_text(summary, "title", "")), "status",
        json_object_get(summary, "status"), "jumping", field_boolean(summary, "jumping", false),
        "visibility", visibility_names[room->common.visibility], "owner",
        json_object_get(summary, "owner"), "people", people_of(&room->common), "cpu_share",
        room->cpu_share, "memory_bytes", (json_int_t)memory_of(room), "watchers",
        (json_int_t)room->audience.subscribed, "seq", (json_int_t)room->seq, "node",
        room->hall->node[0] ? room->hall->node : NULL, "cost", cost_of(room));
    json_decref(summary);
    return json;
}

void costs_answer(struct hall *hall, const json_t *args, json_t *answers)
{
    (void)args;
    struct ranking ranking = {0};
    hall_each_room(hall, NULL, rank_room, &ranking);
    json_t *items = json_array();
    for (size_t i = 0; i < ranking.count; i++)
        json_array_append_new(items, cost_to_json(ranking.rooms[i]));
    json_array_append_new(
        answers, json_pack("{s:o, s:I}", "items", items, "loaded", (json_int_t)hall->rooms.count));
}
