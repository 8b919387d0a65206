/* A guest who signs in becomes their account, and a player who is deleted loses their name: in
 * every room that knows them, past and present. The site sends each such room a letter. */
#include "engine/base/text.h"
#include "server/room/room.h"
#include "server/store/members.h"

const struct field replacement_fields[] = {
    {"from", FIELD_LINE, 1, ID_SIZE - 1, true},
    {"player", FIELD_OBJECT, .required = true},
    {"heir", FIELD_OBJECT},
    {0},
};

static bool is_deletion(const json_t *data)
{
    return text_equal(field_text(data, "from", NULL),
                      field_text(json_object_get(data, "player"), "id", NULL));
}

bool replacement_decide(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    (void)err;
    json_t *data = json_deep_copy(cmd->args);
    const char *from = field_text(data, "from", "");
    if (!is_deletion(data) || !text_equal(room->common.owner.id, from))
        json_object_del(data, "heir");
    if (is_deletion(data) && room->game->decide_departure)
        room->game->decide_departure(room, cmd, from, out);
    events_add(&out->events, "player_replaced", data, NULL);
    return true;
}

bool replacement_write(struct db *db, int64_t room, const struct event *event, struct error *err)
{
    const char *from = field_text(event->data, "from", "");
    struct player player = player_from_json(json_object_get(event->data, "player"));
    struct player heir = player_from_json(json_object_get(event->data, "heir"));
    return (!is_deletion(event->data) || db_blank_events(db, room, from, "chat", err)) &&
           db_replace_player_in_events(db, room, event->seq - 1, from, &player, err) &&
           (!heir.id[0] || db_set_owner(db, room, heir.id, err));
}

static void merge_role(struct common *common, const char *from, const struct player *player)
{
    json_t *member = json_incref(json_object_get(common->members, from));
    json_object_del(common->members, from);
    if (member && access_role(common, player) < ROLE_EDITOR) {
        json_object_set_new(member, "name", json_string(player->name));
        json_object_set(common->members, player->id, member);
    }
    json_decref(member);
}

static void remove_chat(struct common *common, const char *speaker)
{
    for (size_t i = json_array_size(common->chat); i--;)
        if (text_equal(
                field_text(json_object_get(json_array_get(common->chat, i), "player"), "id", NULL),
                speaker))
            json_array_remove(common->chat, i);
}

void replacement_apply(struct room *room, const struct event *event)
{
    struct common *common = &room->common;
    const char *from = field_text(event->data, "from", "");
    struct player player = player_from_json(json_object_get(event->data, "player"));
    struct player heir = player_from_json(json_object_get(event->data, "heir"));
    if (is_deletion(event->data)) {
        json_object_del(common->members, from);
        remove_chat(common, from);
    } else {
        merge_role(common, from, &player);
        player_replace_in(common->chat, from, &player);
    }
    if (text_equal(common->owner.id, from))
        common->owner = heir.id[0] ? heir : player;
    json_object_del(common->members, common->owner.id);
    if (room->game->replace_player)
        room->game->replace_player(room, from, &player);
    /* The log has been rewritten, and these still have the old name. */
    audience_forget_events(&room->audience);
    room->stored.names_departed |= is_deletion(event->data);
    room->stored.owes_snapshot = true;
}
