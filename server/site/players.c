/* How someone becomes a player, changes their name, and is admitted. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/site/site.h"
#include "server/store/codes.h"
#include "server/store/recoveries.h"

#include <sodium.h>
#include <stdio.h>

#define GIVEN_NAME_PREFIX "Guest "

struct player site_invent_player(const char *name)
{
    struct player player = {0};
    secret_generate(player.id, sizeof player.id);
    TEXT_COPY(player.name, name);
    if (!name[0])
        snprintf(player.name, sizeof player.name, GIVEN_NAME_PREFIX "%u",
                 1000 + randombytes_uniform(9000));
    return player;
}

bool site_is_given_name(const char *name)
{
    size_t length = strlen(GIVEN_NAME_PREFIX);
    return strncmp(name, GIVEN_NAME_PREFIX, length) == 0 && strlen(name) == length + 4 &&
           strspn(name + length, "0123456789") == 4;
}

static bool answer_with_player(struct chore *chore, struct db *db, const char *id,
                               struct error *err)
{
    struct player player;
    return db_read_player(db, id, &player, err) &&
           json_object_set_new(chore->body, "player", player_to_json(&player)) == 0;
}

static bool write_guest(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    const char *code = field_text(cmd->args, "code", NULL);
    struct player player = site_invent_player(field_text(cmd->args, "name", ""));
    return db_insert_player(db, &player, cmd->received_at_ms, chore->running_ms, err) &&
           answer_with_player(chore, db, player.id, err) &&
           (!code || db_redeem_code(db, code, player.id, cmd->received_at_ms, err)) &&
           chore_issue_token(chore, db, player.id, NULL, err);
}

static void create_guest(struct hall *hall, struct command *cmd)
{
    struct error err;
    cmd->actor = (struct player){0}; /* so that the address is charged */
    cmd->standing = (struct standing){0};
    if ((field_is_given(cmd->args, "code") || hall_lets_in(hall, &(struct standing){0}, &err)) &&
        hall_spend(hall, cmd, "new guests", hall->limits.guests_per_minute, 1, &err))
        chore_write(
            (struct chore){.cmd = cmd, .work = write_guest, .status = 201, .sets_cookie = true});
    else
        command_fail(cmd, &err);
}

static bool read_login(struct chore *chore, struct db *db, struct error *err)
{
    struct account account;
    bool has_code;
    return db_read_account(db, chore->cmd->actor.id, NULL, &account, err) &&
           db_has_recovery_code(db, chore->cmd->actor.id, &has_code, err) &&
           json_object_update_new(chore->body, json_pack("{s:s, s:b}", "login", account.login,
                                                         "has_recovery_code", has_code)) == 0;
}

static void show_self(struct hall *hall, struct command *cmd)
{
    const struct standing *standing = &cmd->standing;
    json_t *body =
        json_pack("{s:o, s:n, s:b, s:b, s:b, s:b, s:b, s:I}", "player", player_to_json(&cmd->actor),
                  "login", "managed", standing->is_managed, "admin", standing->is_admin, "admitted",
                  !hall->is_private || standing->is_admitted, "read_only", standing->is_read_only,
                  "banned", standing->is_banned, "expiry_days", (json_int_t)hall->expiry_days);
    if (standing->has_account)
        chore_read((struct chore){.cmd = cmd, .work = read_login, .body = body});
    else
        command_answer(cmd, body);
}

static bool write_name(struct chore *chore, struct db *db, struct error *err)
{
    struct player player = chore->cmd->actor;
    TEXT_COPY(player.name, field_text(chore->cmd->args, "name", ""));
    /* An account's new name may be one that a guest has. */
    return db_rename_player(db, &player, err) && answer_with_player(chore, db, player.id, err) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED,
                                 chore->cmd->standing.has_account ? "" : player.id, "", err);
}

static void rename_self(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (hall_spend(hall, cmd, "changes of name", hall->limits.chats_per_minute, 1, &err))
        chore_write((struct chore){.cmd = cmd, .work = write_name});
    else
        command_fail(cmd, &err);
}

static bool write_redemption(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    return db_redeem_code(db, field_text(cmd->args, "code", ""), cmd->actor.id, cmd->received_at_ms,
                          err) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED, cmd->actor.id, "", err);
}

static void redeem_code(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd) && site_admit_guess(cmd))
        chore_write(
            (struct chore){.cmd = cmd, .work = write_redemption, .is_harmless_twice = true});
}

const struct service_spec player_services[] = {
    {"POST", "/guests", false, api_create_guest, create_guest, .is_doorway = true},
    {"GET", "/me", false, NULL, show_self, .is_doorway = true, .serves_banned = true},
    {"POST", "/me", true, api_rename_me, rename_self},
    {"GET", "/feed", true, api_read_feed, feeds_answer},
    {"POST", "/me/code", true, api_redeem_code, redeem_code, .is_doorway = true},
    {0},
};
