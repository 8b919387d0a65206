#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/room/room.h"
#include "server/store/members.h"

enum { CHAT_LINES = 100, MAX_MEMBERS = 500 };

const char *const visibility_names[] = {"unlisted", "public", "private", NULL};
static const char *const role_names[] = {"none", "viewer", "editor", "owner", NULL};
static const char *const grantable_roles[] = {"none", "viewer", "editor", NULL};

void common_init(struct common *common)
{
    *common = (struct common){.members = json_object(), .chat = json_array()};
}

void common_free(struct common *common)
{
    json_decref(common->members);
    json_decref(common->chat);
}

static json_t *new_invites(void)
{
    char invite[SECRET_SIZE], watch_invite[SECRET_SIZE];
    secret_generate(invite, sizeof invite);
    secret_generate(watch_invite, sizeof watch_invite);
    return json_pack("{s:s, s:s}", "invite", invite, "watch_invite", watch_invite);
}

void common_decide_creation(const struct command *cmd, struct decision *out)
{
    events_add(&out->events, "created",
               json_pack("{s:o, s:s}", "owner", player_to_json(&cmd->actor), "visibility",
                         field_text(cmd->args, "visibility", "unlisted")),
               new_invites());
}

void common_decide_grant(const struct player *player, enum role role, struct decision *out)
{
    events_add(&out->events, "granted",
               json_pack("{s:o, s:s}", "player", player_to_json(player), "role", role_names[role]),
               NULL);
}

void common_decide_unlisting(struct decision *out)
{
    events_add(&out->events, "unlisted", NULL, NULL);
}

static bool has_space_for_member(const struct common *common, struct error *err)
{
    return json_object_size(common->members) < MAX_MEMBERS ||
           error_set(err, ERR_CONFLICT, "too_many_members", "a room has at most %d members",
                     MAX_MEMBERS);
}

static bool decide_chat(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    /* Or strangers could talk the game's own events out of its log. */
    if (!room->game->log_retention_kb && room->log_bytes > room->hall->limits.room_log_mb << 19 &&
        access_role(&room->common, &cmd->actor) < ROLE_EDITOR)
        return error_set(err, ERR_CONFLICT, "chat_full",
                         "this room's chat is full, except for those who play");
    if (!hall_spend(room->hall, cmd, "chat lines", room->hall->limits.chats_per_minute, 1, err))
        return false;
    events_add(&out->events, "chat",
               json_pack("{s:o, s:b, s:s}", "player", player_to_json(&cmd->actor), "has_account",
                         cmd->standing.has_account, "text", field_text(cmd->args, "text", "")),
               NULL);
    return true;
}

static bool decide_enter(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct common *common = &room->common;
    const char *invite = field_text(cmd->args, "invite", "");
    enum role role = secret_matches(invite, common->invite)         ? ROLE_EDITOR
                     : secret_matches(invite, common->watch_invite) ? ROLE_VIEWER
                                                                    : ROLE_NONE;
    if (role == ROLE_NONE)
        return error_set(err, ERR_FORBIDDEN, "bad_invite", "the invite is wrong or was replaced");
    if (role <= access_role(common, &cmd->actor))
        return true;
    common_decide_grant(&cmd->actor, role, out);
    return has_space_for_member(common, err);
}

struct grantee {
    struct store_op op;
    struct room *room;
    const char *id;
    struct player player;
};

static bool read_grantee(struct store_op *op, struct db *db, struct error *err)
{
    struct grantee *grantee = (struct grantee *)op;
    return db_read_player(db, grantee->id, &grantee->player, err);
}

static void grantee_read(struct store_op *op, const struct error *err)
{
    room_prepared(((struct grantee *)op)->room, err);
}

static void prepare_grant(struct room *room, struct command *cmd)
{
    struct grantee *grantee = cmd->prepared = xmalloc(sizeof *grantee);
    *grantee =
        (struct grantee){{read_grantee, grantee_read}, room, field_text(cmd->args, "player", "")};
    store_read(room->hall->store, &grantee->op);
}

static void release_grant(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    free(cmd->prepared);
}

static bool decide_grant(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    struct player player = ((const struct grantee *)cmd->prepared)->player;
    enum role role = (enum role)field_choice(cmd->args, "role", grantable_roles, ROLE_NONE);
    if (!player.id[0]) {
        /* A member whose account is gone can still be removed. */
        TEXT_COPY(player.id, field_text(cmd->args, "player", ""));
        if (role != ROLE_NONE || !json_object_get(room->common.members, player.id))
            return error_field(err, "player", "there is no player with that id");
    }
    enum role present = access_role(&room->common, &player);
    if (present == ROLE_OWNER)
        return error_field(err, "player", "the owner's role cannot change");
    if (present != role)
        common_decide_grant(&player, role, out);
    return present != ROLE_NONE || has_space_for_member(&room->common, err);
}

static bool decide_share(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const char *present = visibility_names[room->common.visibility];
    if (!room->common.owner.id[0] &&
        text_equal(field_text(cmd->args, "visibility", NULL), "private"))
        return error_field(err, "visibility", "nobody could open a private room that has no owner");
    events_add(&out->events, "shared",
               json_pack("{s:s}", "visibility", field_text(cmd->args, "visibility", present)),
               field_boolean(cmd->args, "new_invites", false) ? new_invites() : NULL);
    return true;
}

static bool decide_delete(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    (void)room, (void)cmd, (void)err;
    events_add(&out->events, "deleted", json_object(), NULL);
    return true;
}

const struct command_spec common_commands[] = {
    {"chat", ACCESS_WATCHER, api_chat_in_room, decide_chat},
    {"enter", ACCESS_INVITED, api_enter_room, decide_enter},
    {"grant", ACCESS_OWNER, api_grant_room_role, decide_grant, prepare_grant, release_grant},
    {"share", ACCESS_OWNER, api_share_room, decide_share},
    {"delete", ACCESS_OWNER, NULL, decide_delete},
    {"replace_player", ACCESS_SERVER, replacement_fields, replacement_decide},
    {0},
};

bool common_write(struct db *db, int64_t room, const struct event *event, struct error *err)
{
    const char *visibility = field_text(event->data, "visibility", ""),
               *role = field_text(event->data, "role", "");
    if (text_equal(event->type, "created"))
        return db_set_visibility(db, room, visibility, err) &&
               (!event->actor[0] || db_set_role(db, room, event->actor, true, true, err));
    if (text_equal(event->type, "shared"))
        return db_set_visibility(db, room, visibility, err);
    if (text_equal(event->type, "granted"))
        return db_set_role(db, room, field_text(json_object_get(event->data, "player"), "id", ""),
                           !text_equal(role, "none"), text_equal(role, "editor"), err);
    if (text_equal(event->type, "unlisted"))
        return db_unlist(db, room, event->actor, err);
    if (text_equal(event->type, "player_replaced"))
        return replacement_write(db, room, event, err);
    return !text_equal(event->type, "deleted") || db_delete_room(db, room, err);
}

static void apply_sharing(struct common *common, const json_t *data, const json_t *invites)
{
    common->visibility =
        (enum visibility)field_choice(data, "visibility", visibility_names, VISIBILITY_PRIVATE);
    if (!invites)
        return;
    TEXT_COPY(common->invite, field_text(invites, "invite", ""));
    TEXT_COPY(common->watch_invite, field_text(invites, "watch_invite", ""));
}

static void apply_grant(struct common *common, const json_t *data)
{
    struct player player = player_from_json(json_object_get(data, "player"));
    const char *role = field_text(data, "role", "none");
    if (text_equal(role, "none"))
        json_object_del(common->members, player.id);
    else
        json_object_set_new(common->members, player.id,
                            json_pack("{s:s, s:s}", "name", player.name, "role", role));
}

static void apply_chat(struct common *common, const struct event *event)
{
    json_array_append_new(common->chat,
                          json_pack("{s:I, s:I, s:O?, s:O*, s:s}", "seq", (json_int_t)event->seq,
                                    "at_ms", (json_int_t)event->at_ms, "player",
                                    json_object_get(event->data, "player"), "has_account",
                                    json_object_get(event->data, "has_account"), "text",
                                    field_text(event->data, "text", "")));
    if (json_array_size(common->chat) > CHAT_LINES)
        json_array_remove(common->chat, 0);
}

bool common_changes_access(const struct event *event)
{
    return text_equal(event->type, "shared") || text_equal(event->type, "granted");
}

bool common_apply(struct room *room, const struct event *event)
{
    struct common *common = &room->common;
    if (text_equal(event->type, "created")) {
        common->owner = player_from_json(json_object_get(event->data, "owner"));
        common->created_ms = event->at_ms;
        apply_sharing(common, event->data, event->secret);
    } else if (text_equal(event->type, "shared")) {
        apply_sharing(common, event->data, event->secret);
    } else if (text_equal(event->type, "granted")) {
        apply_grant(common, event->data);
    } else if (text_equal(event->type, "chat")) {
        apply_chat(common, event);
    } else if (text_equal(event->type, "deleted")) {
        common->deleted = true;
    } else if (text_equal(event->type, "player_replaced")) {
        replacement_apply(room, event);
    } else {
        return text_equal(event->type, "unlisted") || text_equal(event->type, "hidden");
    }
    return true;
}

static json_t *public_part(const struct common *common)
{
    return json_pack("{s:o, s:s, s:I, s:O, s:O}", "owner", player_to_json(&common->owner),
                     "visibility", visibility_names[common->visibility], "created_ms",
                     (json_int_t)common->created_ms, "members", common->members, "chat",
                     common->chat);
}

static void add_invites(const struct common *common, json_t *json)
{
    json_object_set_new(json, "invite", json_string(common->invite));
    json_object_set_new(json, "watch_invite", json_string(common->watch_invite));
}

void common_view(const struct common *common, const struct player *viewer,
                 const struct standing *standing, json_t *view)
{
    enum role role = access_standing_role(common, viewer, standing);
    json_object_update_new(view, public_part(common));
    json_object_set_new(view, "role", json_string(role_names[role]));
    /* With an invite, whoever holds a read-only token could write as a new guest. */
    if (role == ROLE_OWNER && !standing->is_read_only)
        add_invites(common, view);
}

json_t *common_save(const struct common *common)
{
    json_t *snapshot = public_part(common);
    add_invites(common, snapshot);
    return snapshot;
}

bool common_load(struct common *common, const json_t *snapshot)
{
    common->owner = player_from_json(json_object_get(snapshot, "owner"));
    common->created_ms = field_integer(snapshot, "created_ms", 0);
    apply_sharing(common, snapshot, snapshot);
    return json_object_update(common->members, json_object_get(snapshot, "members")) == 0 &&
           json_array_extend(common->chat, json_object_get(snapshot, "chat")) == 0;
}
