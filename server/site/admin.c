/* What an admin may do. Inside someone's room an admin is a player like any other. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/runtime/log.h"
#include "server/site/recovery_codes.h"
#include "server/site/site.h"
#include "server/store/codes.h"
#include "server/store/members.h"

enum { DAY_MS = 24 * 60 * 60 * 1000, DEFAULT_INVITATION_DAYS = 7 };

static bool needs_admin(struct command *cmd)
{
    if (cmd->standing.is_admin)
        return true;
    command_refuse(cmd, ERR_FORBIDDEN, "needs_admin", "only an admin can do this");
    return false;
}

static int compare_costs(const void *a, const void *b)
{
    double first = field_number(*(json_t *const *)a, "cost", 0),
           second = field_number(*(json_t *const *)b, "cost", 0);
    return (first < second) - (first > second);
}

/* So that someone who has only drawn can be banned too. */
static bool read_people(struct chore *chore, struct db *db, struct error *err)
{
    const json_t *items = json_object_get(chore->body, "items");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        ok = db_list_recent_actors(db, field_text(item, "id", ""), json_object_get(item, "people"),
                                   err);
    }
    return ok;
}

static void costs_gathered(void *context, const json_t *answers, bool is_whole)
{
    (void)is_whole;
    struct command *cmd = context;
    json_t **rooms = xcalloc(json_array_size(answers) * COSTLY_ROOMS, sizeof(json_t *)),
           *items = json_array();
    size_t count = 0;
    json_int_t loaded = 0;
    for (size_t node = 0; node < json_array_size(answers); node++) {
        const json_t *answer = json_array_get(answers, node),
                     *own = json_object_get(answer, "items");
        loaded += field_integer(answer, "loaded", 0);
        for (size_t i = 0; i < MIN_OF(json_array_size(own), (size_t)COSTLY_ROOMS); i++)
            rooms[count++] = json_array_get(own, i);
    }
    qsort(rooms, count, sizeof(json_t *), compare_costs);
    for (size_t i = 0; i < MIN_OF(count, (size_t)COSTLY_ROOMS); i++) {
        json_t *item = json_deep_copy(rooms[i]);
        json_object_del(item, "cost");
        json_array_append_new(items, item);
    }
    free(rooms);
    chore_read((struct chore){
        .cmd = cmd,
        .work = read_people,
        .body = json_pack("{s:o, s:I, s:I, s:b}", "items", items, "loaded", loaded, "nodes",
                          (json_int_t)json_array_size(answers), "private", cmd->hall->is_private)});
}

static void list_rooms(struct hall *hall, struct command *cmd)
{
    if (needs_admin(cmd))
        hall_gather(hall, "costs", json_object(), costs_gathered, cmd);
}

static void control_answered(void *cmd, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    if (reply->error)
        command_fail(cmd, reply->error);
    else
        command_answer(cmd, json_object());
}

/* Sends the command that ends the route's path to a world, as the server. */
static void control_world(struct hall *hall, struct command *cmd)
{
    if (!needs_admin(cmd))
        return;
    const char *name = strrchr(cmd->service->path, '/') + 1;
    struct command *control = command_create(hall_find_game(hall, "world"),
                                             field_text(cmd->args, "room", ""), name, NULL);
    log_info("admin %s sends %s to room %s", cmd->actor.id, name, control->room);
    control->from_server = true;
    control->reply = control_answered;
    control->context = cmd;
    hall_submit(hall, control);
}

/* Goes to the store directly, so that it works on a room too damaged to load. */
static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    const char *room = field_text(chore->cmd->args, "room", "");
    json_t *deleted = json_array();
    json_object_set_new(chore->body, "deleted", deleted);
    log_info("admin %s deletes room %s", chore->cmd->actor.id, room);
    return db_delete_room_by_id(db, room, deleted, err) &&
           (json_array_size(deleted) ||
            error_set(err, ERR_NOT_FOUND, "not_found", "there is no such room"));
}

static void delete_room(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_deletion});
}

static bool write_ban(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    const char *player = field_text(cmd->args, "player", "");
    bool bans = field_boolean(cmd->args, "banned", true);
    log_info("admin %s %s player %s", cmd->actor.id, bans ? "bans" : "pardons", player);
    return db_ban_player(db, player, bans, err) &&
           chore_change_identity(chore, db, bans ? IDENTITY_BANNED : IDENTITY_UPDATED, player, "",
                                 err);
}

static void ban_player(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_ban});
}

static bool read_bans(struct chore *chore, struct db *db, struct error *err)
{
    return db_list_banned(db, json_object_get(chore->body, "items"), err);
}

static void list_bans(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_read(
            (struct chore){.cmd = cmd, .work = read_bans, .body = json_pack("{s:[]}", "items")});
}

static bool read_invitations(struct chore *chore, struct db *db, struct error *err)
{
    return db_list_codes(db, chore->cmd->received_at_ms, json_object_get(chore->body, "items"),
                         err);
}

static void list_invitations(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_read((struct chore){
            .cmd = cmd, .work = read_invitations, .body = json_pack("{s:[]}", "items")});
}

static bool write_invitation(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    struct code code = {.name = field_text(cmd->args, "name", ""),
                        .uses = field_integer(cmd->args, "uses", 1),
                        .expires_ms =
                            cmd->received_at_ms +
                            field_integer(cmd->args, "days", DEFAULT_INVITATION_DAYS) * DAY_MS};
    return db_create_code(db, &code, cmd->received_at_ms, err) &&
           json_object_update_new(chore->body,
                                  json_pack("{s:s, s:s}", "id", code.id, "code", code.secret)) == 0;
}

static void create_invitation(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_invitation, .status = 201});
}

static bool delete_invitation(struct chore *chore, struct db *db, struct error *err)
{
    return db_delete_code(db, field_text(chore->cmd->args, "id", ""), err);
}

static void revoke_invitation(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (needs_admin(cmd))
        chore_write((struct chore){.cmd = cmd, .work = delete_invitation});
}

static bool write_reset_link(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    const char *id = field_text(cmd->args, "player", NULL);
    char *login_key = name_fold(field_text(cmd->args, "login", "")), code[RECOVERY_CODE_SIZE];
    int64_t expires_ms = cmd->received_at_ms + DAY_MS;
    struct account account;
    bool ok = db_read_account(db, id, id ? NULL : login_key, &account, err);
    free(login_key);
    if (!ok)
        return false;
    if (!account.login[0])
        return error_set(err, ERR_NOT_FOUND, "no_account", "there is no such account");
    log_info("admin %s makes a reset link for player %s", cmd->actor.id, account.player.id);
    return db_hold_player(db, account.player.id, err) &&
           recovery_renew_link(db, account.player.id, expires_ms, code, err) &&
           json_object_update_new(chore->body,
                                  json_pack("{s:o, s:s, s:s+, s:I}", "player",
                                            player_to_json(&account.player), "login", account.login,
                                            "path", "account#reset=", code, "expires_ms",
                                            (json_int_t)expires_ms)) == 0;
}

/* The link gives a whole account, which is more than any API token may have. */
static void create_reset_link(struct hall *hall, struct command *cmd)
{
    (void)hall;
    struct error err;
    if (!needs_admin(cmd) || !site_needs_session(cmd))
        return;
    if (field_is_given(cmd->args, "login") != field_is_given(cmd->args, "player") ||
        error_field(&err, "login", "give either login or player"))
        chore_write((struct chore){.cmd = cmd, .work = write_reset_link, .status = 201});
    else
        command_fail(cmd, &err);
}

const struct service_spec admin_services[] = {
    {"GET", "/admin/rooms", true, NULL, list_rooms},
    {"POST", "/admin/rooms/pause", true, api_pause_any_world, control_world},
    {"POST", "/admin/rooms/run", true, api_run_any_world, control_world},
    {"POST", "/admin/rooms/cancel", true, api_cancel_any_jump, control_world},
    {"POST", "/admin/rooms/delete", true, api_delete_any_room, delete_room},
    {"GET", "/admin/bans", true, NULL, list_bans},
    {"POST", "/admin/bans", true, api_ban_player, ban_player},
    {"GET", "/admin/invitations", true, NULL, list_invitations},
    {"POST", "/admin/invitations", true, api_create_invitation, create_invitation},
    {"POST", "/admin/invitations/revoke", true, api_revoke_invitation, revoke_invitation},
    {"POST", "/admin/reset-links", true, api_create_reset_link, create_reset_link},
    {0},
};
