/* Players whom an account makes for its own users, and the links that sign them in. */
#include "server/store/managed.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/site/departures.h"
#include "server/store/members.h"

enum { PAGE = 100, KEPT_TOKENS = 50, KEPT_SESSIONS = 50, LINK_MS = 10 * 60 * 1000 };

static bool admit_manager(struct command *cmd)
{
    struct hall *hall = cmd->hall;
    struct error err;
    if (!site_needs_account(cmd))
        return false;
    if (hall_spend(hall, cmd, "managed players and links", hall->limits.managed_per_minute, 1,
                   &err))
        return true;
    command_fail(cmd, &err);
    return false;
}

/* The manager's tokens are API tokens, so that asking for many never signs a browser out. */
static bool issue_token(struct chore *chore, struct db *db, const char *player, struct error *err)
{
    json_t *held = json_array();
    bool ok = db_list_api_tokens(db, player, held, err);
    for (size_t i = 0; ok && i + KEPT_TOKENS <= json_array_size(held); i++) {
        const char *id = field_text(json_array_get(held, i), "id", "");
        ok = db_delete_token(db, player, id, err) &&
             chore_change_identity(chore, db, IDENTITY_REVOKED, player, id, err);
    }
    json_decref(held);
    return ok && chore_issue_token(chore, db, player, "manager", err) &&
           json_object_del(chore->body, "id") == 0;
}

static bool rename_player(struct chore *chore, struct db *db, struct player *player,
                          const char *name, struct error *err)
{
    TEXT_COPY(player->name, name);
    struct player renamed = *player;
    return db_rename_player(db, &renamed, err) && db_read_player(db, renamed.id, player, err) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED, renamed.id, "", err);
}

static bool write_player(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    const char *name = field_text(cmd->args, "name", "");
    struct player player = site_invent_player(name);
    bool is_new;
    if (!db_settle_managed_player(db, cmd->actor.id, field_text(cmd->args, "external_id", ""),
                                  &player, &is_new, cmd->received_at_ms, err) ||
        !db_lock(db, player.id, err) ||
        (!is_new && name[0] && !text_equal(name, player.name) &&
         !rename_player(chore, db, &player, name, err)))
        return false;
    chore->status = is_new ? 201 : 200;
    json_object_set_new(chore->body, "player", player_to_json(&player));
    return issue_token(chore, db, player.id, err);
}

static void settle_player(struct hall *hall, struct command *cmd)
{
    /* Otherwise one invitation would let in any number of people. */
    if (hall->is_private && !cmd->standing.is_admin)
        command_refuse(cmd, ERR_FORBIDDEN, "needs_admin",
                       "on a private server only an admin can manage players");
    else if (admit_manager(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_player});
}

static bool read_players(struct chore *chore, struct db *db, struct error *err)
{
    json_t *items = json_array();
    bool ok = db_list_managed_players(
        db, chore->cmd->actor.id, field_text(chore->cmd->args, "cursor", ""), PAGE + 1, items, err);
    const char *next = json_array_remove(items, PAGE) == 0
                           ? field_text(json_array_get(items, PAGE - 1), "external_id", NULL)
                           : NULL;
    json_object_update_new(chore->body, json_pack("{s:o, s:s?}", "items", items, "next", next));
    return ok;
}

static void list_players(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_account(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_players});
}

static bool check_manages(const struct command *cmd, struct db *db, struct error *err)
{
    char manager[ID_SIZE];
    return db_read_manager(db, field_text(cmd->args, "player", ""), manager, err) &&
           (text_equal(manager, cmd->actor.id) ||
            error_set(err, ERR_NOT_FOUND, "not_found", "you manage no such player"));
}

static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    return check_manages(chore->cmd, db, err) &&
           departure_delete(chore, db, field_text(chore->cmd->args, "player", ""), err);
}

static void delete_player(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (admit_manager(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_deletion, .purges = true});
}

static bool write_link(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    int64_t expires_ms = cmd->received_at_ms + LINK_MS;
    char secret[SECRET_SIZE];
    return check_manages(cmd, db, err) &&
           db_create_sign_in_link(db, field_text(cmd->args, "player", ""), cmd->received_at_ms,
                                  expires_ms, secret, err) &&
           json_object_update_new(chore->body,
                                  json_pack("{s:s+, s:I}", "path", "account#link=", secret,
                                            "expires_ms", (json_int_t)expires_ms)) == 0;
}

static void create_link(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (admit_manager(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_link, .status = 201});
}

/* Whom the sender would stop being: "player" for one who can sign in again, "guest" for one whose
 * games would be out of reach, or NULL if there is nothing to lose. */
static bool find_displaced(const struct command *cmd, struct db *db, const char *arrival,
                           const char **displaced, struct error *err)
{
    *displaced = NULL;
    if (!cmd->actor.id[0] || text_equal(cmd->actor.id, arrival))
        return true;
    if (cmd->standing.has_account || cmd->standing.is_managed) {
        *displaced = "player";
        return true;
    }
    /* A guest's rights go with their games, and the manager can act as the player who gets them. */
    if (cmd->standing.is_admin)
        return error_set(err, ERR_FORBIDDEN, "needs_account",
                         "an admin who is a guest cannot use this link; make an account first");
    json_t *rooms = json_array();
    bool ok = db_list_memberships(db, cmd->actor.id, rooms, err);
    *displaced = json_array_size(rooms) ? "guest" : NULL;
    json_decref(rooms);
    return ok;
}

/* Answers with what a link for the player `id`, which is empty for a bad one, would do. */
static bool describe_link(struct chore *chore, struct db *db, const char *id, struct error *err)
{
    struct player player, manager;
    char manager_id[ID_SIZE];
    const char *displaced;
    if (!db_read_manager(db, id, manager_id, err))
        return false;
    if (!manager_id[0])
        return error_set(err, ERR_FORBIDDEN, "bad_link", "the link has been used or has expired");
    return db_read_player(db, id, &player, err) && db_read_player(db, manager_id, &manager, err) &&
           find_displaced(chore->cmd, db, id, &displaced, err) &&
           json_object_update_new(chore->body,
                                  json_pack("{s:o, s:o, s:s?}", "player", player_to_json(&player),
                                            "manager", player_to_json(&manager), "replaces",
                                            displaced)) == 0;
}

static bool read_link(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    char id[ID_SIZE];
    return db_read_sign_in_link(db, field_text(cmd->args, "link", ""), cmd->received_at_ms, id,
                                err) &&
           describe_link(chore, db, id, err);
}

static void inspect_link(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_admit_guess(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_link});
}

static bool open_session(struct chore *chore, struct db *db, const char *player, struct error *err)
{
    json_t *ended = json_array();
    bool ok = db_hold_player(db, player, err) &&
              db_trim_sessions(db, player, KEPT_SESSIONS - 1, ended, err);
    for (size_t i = 0; ok && i < json_array_size(ended); i++)
        ok = chore_change_identity(chore, db, IDENTITY_REVOKED, player,
                                   json_string_value(json_array_get(ended, i)), err);
    json_decref(ended);
    return ok && chore_issue_token(chore, db, player, NULL, err);
}

/* A refusal undoes the write, and so leaves the link unused. */
static bool write_session(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    char id[ID_SIZE];
    if (!db_take_sign_in_link(db, field_text(cmd->args, "link", ""), cmd->received_at_ms, id,
                              err) ||
        !describe_link(chore, db, id, err))
        return false;
    const char *displaced = field_text(chore->body, "replaces", NULL);
    if (displaced && !text_equal(displaced, field_text(cmd->args, "replaces", NULL)))
        return error_set(err, ERR_CONFLICT, "signed_in",
                         "someone else is signed in here; ask them, and send replaces: %s",
                         displaced);
    struct player player = player_from_json(json_object_get(chore->body, "player"));
    return open_session(chore, db, id, err) &&
           (!text_equal(displaced, "guest") || cmd->standing.is_api_token ||
            departure_merge(chore, db, &player, err));
}

static void sign_in(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_admit_guess(cmd))
        chore_write(
            (struct chore){.cmd = cmd, .work = write_session, .status = 201, .sets_cookie = true});
}

const struct service_spec managed_services[] = {
    {"GET", "/managed-players", true, api_list_managed_players, list_players},
    {"POST", "/managed-players", true, api_settle_managed_player, settle_player},
    {"POST", "/managed-players/delete", true, api_delete_managed_player, delete_player},
    {"POST", "/managed-players/link", true, api_create_sign_in_link, create_link},
    {"POST", "/sessions/link/inspect", false, api_inspect_sign_in_link, inspect_link,
     .is_doorway = true},
    {"POST", "/sessions/link", false, api_sign_in_by_link, sign_in, .is_doorway = true},
    {0},
};
