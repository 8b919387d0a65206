/* Making an account, signing in to it, getting it back, and deleting it. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/runtime/log.h"
#include "server/site/departures.h"
#include "server/site/guesses.h"
#include "server/site/passwords.h"
#include "server/site/recovery_codes.h"

static bool write_session(struct chore *chore, struct db *db, struct error *err)
{
    const struct password_attempt *attempt = chore->input;
    const struct standing *sender = &chore->cmd->standing;
    bool brings_guest = chore->cmd->actor.id[0] && !sender->has_account && !sender->is_managed &&
                        !sender->is_api_token && !sender->is_banned;
    struct player player = attempt->account.player;
    char device[DEVICE_SIZE];
    guesses_name_device(&attempt->account, device);
    return attempt_hold_account(attempt, db, err) && db_distinguish_name(db, &player, true, err) &&
           json_object_update_new(
               chore->body,
               json_pack("{s:o, s:s}", "player", player_to_json(&player), "device", device)) == 0 &&
           chore_issue_token(chore, db, player.id, NULL, err) &&
           (!brings_guest || departure_merge(chore, db, &player, err));
}

static void sign_in(struct hall *hall, struct command *cmd)
{
    (void)hall;
    attempt_start(
        (struct password_attempt){.outcome = {.cmd = cmd,
                                              .work = write_session,
                                              .status = 201,
                                              .sets_cookie = true,
                                              .is_harmless_twice = true},
                                  .claim = CLAIM_BY_LOGIN,
                                  .given_password = field_text(cmd->args, "password", "")});
}

static void trim(const char *text, char trimmed[NAME_SIZE])
{
    text_copy(trimmed, NAME_SIZE, text + strspn(text, " "));
    for (size_t length = strlen(trimmed); length && trimmed[length - 1] == ' ';)
        trimmed[--length] = '\0';
}

static bool end_other_sessions(struct chore *chore, struct db *db, const char *player,
                               struct error *err)
{
    json_t *ids = json_array();
    bool ok = db_delete_other_sessions(db, player, chore->cmd->standing.token_id, ids, err);
    for (size_t i = 0; ok && i < json_array_size(ids); i++)
        ok = chore_change_identity(chore, db, IDENTITY_REVOKED, player,
                                   json_string_value(json_array_get(ids, i)), err);
    json_decref(ids);
    return ok;
}

/* Whoever knew the old password may have made a recovery code with it, so a new one replaces that.
 */
static bool answer_new_password(struct chore *chore, struct db *db, struct account *account,
                                struct error *err)
{
    char device[DEVICE_SIZE];
    guesses_name_device(account, device);
    return db_distinguish_name(db, &account->player, true, err) &&
           json_object_update_new(chore->body, json_pack("{s:o, s:s, s:s}", "player",
                                                         player_to_json(&account->player), "login",
                                                         account->login, "device", device)) == 0 &&
           recovery_renew_code(db, account->player.id, chore->body, err);
}

static bool write_account(struct chore *chore, struct db *db, struct error *err)
{
    struct password_attempt *attempt = chore->input;
    struct account *account = &attempt->account;
    bool is_new = !account->login[0];
    trim(field_text(chore->cmd->args, "login", ""), account->login);
    char *login_key = name_fold(account->login);
    bool is_blank = !login_key[0];
    free(login_key);
    if (is_blank)
        return error_field(err, "login", "login must hold something other than spaces");
    if (is_new && site_is_given_name(account->player.name))
        TEXT_COPY(account->player.name, account->login);
    if (!attempt_hold_account(attempt, db, err))
        return false;
    if (!db_save_account(db, account, err))
        return err->kind == ERR_CONFLICT &&
               error_set(err, ERR_CONFLICT, "login_taken", "that name is taken; choose another");
    /* Any guest's name may have become an account's. */
    return answer_new_password(chore, db, account, err) &&
           (is_new || end_other_sessions(chore, db, account->player.id, err)) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED, "", "", err) &&
           chore_change_identity(chore, db, IDENTITY_RECONNECT, account->player.id, "", err);
}

static void save_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        attempt_start((struct password_attempt){
            .outcome = {.cmd = cmd, .work = write_account, .purges = cmd->standing.has_account},
            .given_password = field_text(cmd->args, "current_password", ""),
            .new_password = field_text(cmd->args, "password", "")});
}

static bool write_recovery_code(struct chore *chore, struct db *db, struct error *err)
{
    return attempt_hold_account(chore->input, db, err) &&
           recovery_renew_code(db, chore->cmd->actor.id, chore->body, err);
}

static void renew_recovery_code(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd) && site_needs_account(cmd))
        attempt_start(
            (struct password_attempt){.outcome = {.cmd = cmd, .work = write_recovery_code},
                                      .given_password = field_text(cmd->args, "password", "")});
}

static bool read_reset(struct chore *chore, struct db *db, struct error *err)
{
    struct account account;
    return recovery_read_account(db, chore->cmd, &account, err) &&
           json_object_set_new(chore->body, "login", json_string(account.login)) == 0;
}

static void inspect_reset(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_admit_guess(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_reset});
}

static bool write_reset(struct chore *chore, struct db *db, struct error *err)
{
    struct password_attempt *attempt = chore->input;
    struct account *account = &attempt->account;
    log_info("player %s resets their password", account->player.id);
    return attempt_hold_account(attempt, db, err) && db_save_account(db, account, err) &&
           answer_new_password(chore, db, account, err) &&
           end_other_sessions(chore, db, account->player.id, err);
}

static void reset_password(struct hall *hall, struct command *cmd)
{
    (void)hall;
    attempt_start(
        (struct password_attempt){.outcome = {.cmd = cmd, .work = write_reset, .purges = true},
                                  .claim = CLAIM_BY_CODE,
                                  .new_password = field_text(cmd->args, "password", "")});
}

static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    return attempt_hold_account(chore->input, db, err) &&
           departure_delete(chore, db, chore->cmd->actor.id, err);
}

static void delete_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        attempt_start(
            (struct password_attempt){.outcome = {.cmd = cmd,
                                                  .work = write_deletion,
                                                  .sets_cookie = true,
                                                  .purges = true,
                                                  .is_harmless_twice = true},
                                      .given_password = field_text(cmd->args, "password", "")});
}

const struct service_spec account_services[] = {
    {"POST", "/sessions", false, api_sign_in, sign_in, .is_doorway = true},
    {"POST", "/account", true, api_set_account, save_account},
    {"POST", "/account/recovery-code", true, api_renew_recovery_code, renew_recovery_code},
    {"POST", "/account/reset", false, api_reset_password, reset_password, .is_doorway = true},
    {"POST", "/account/reset/inspect", false, api_inspect_reset, inspect_reset, .is_doorway = true},
    {"POST", "/account/delete", true, api_delete_account, delete_account, .is_doorway = true},
    {0},
};
