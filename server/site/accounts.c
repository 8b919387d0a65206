/* Names and passwords. Each request reads an account, does its Argon2id work on the search pool,
 * and then writes. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/site/departures.h"
#include "server/site/guesses.h"
#include "server/site/repeats.h"

#include <sodium.h>
#include <utf8proc.h>

enum { HASH_PASSES = 3, HASH_MEMORY = 32 << 20 };

_Static_assert(PASSWORD_HASH_SIZE >= crypto_pwhash_STRBYTES, "a hash must fit");

struct sign_in_attempt {
    struct store_op op;
    struct task task;
    struct chore outcome; /* written if the password is right, with the attempt as its input */
    bool signs_in;        /* finds the account by its login, not by the sender */
    const char *given_password, *new_password;
    struct account account;
    char verified_hash[PASSWORD_HASH_SIZE];
    json_t *earlier; /* the answer that this request has had before */
    bool passed, ran_out_of_memory;
};

/* The same text typed on another device may be composed differently. The caller frees it. */
static char *normalise(const char *text)
{
    char *normal = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)text);
    return normal ? normal : xstrdup(text);
}

static bool hash_password(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    char *normal = normalise(password);
    int status = crypto_pwhash_str_alg(hash, normal, strlen(normal), HASH_PASSES, HASH_MEMORY,
                                       crypto_pwhash_ALG_ARGON2ID13);
    free(normal);
    return status == 0;
}

static bool password_matches(const char *password, const char *hash)
{
    char *normal = normalise(password);
    int status = crypto_pwhash_str_verify(hash, normal, strlen(normal));
    free(normal);
    return status == 0;
}

static void check_password(struct task *task)
{
    struct sign_in_attempt *attempt = CONTAINER_OF(task, struct sign_in_attempt, task);
    char *hash = attempt->account.password_hash;
    if (hash[0])
        attempt->passed = password_matches(attempt->given_password, hash);
    else if (attempt->signs_in) /* an unknown name takes as long as a wrong password */
        attempt->ran_out_of_memory = !hash_password(attempt->given_password, hash);
    else
        attempt->passed = true;
    if (attempt->passed && attempt->new_password)
        attempt->ran_out_of_memory = !hash_password(attempt->new_password, hash);
}

static void refuse(struct sign_in_attempt *attempt, const struct error *err)
{
    command_fail(attempt->outcome.cmd, err);
    free(attempt);
}

static bool fail_as_wrong(const struct sign_in_attempt *attempt, struct error *err)
{
    return attempt->signs_in
               ? error_set(err, ERR_UNAUTHENTICATED, "wrong_password",
                           "the name or the password is wrong")
               : error_set(err, ERR_FORBIDDEN, "wrong_password", "the password is wrong");
}

static void password_checked(struct task *task)
{
    struct sign_in_attempt *attempt = CONTAINER_OF(task, struct sign_in_attempt, task);
    struct error err;
    if (task_is_cancelled(task) || attempt->ran_out_of_memory) {
        error_format(&err, ERR_UNAVAILABLE, "busy", "the server is busy; try again shortly");
        refuse(attempt, &err);
    } else if (attempt->passed || fail_as_wrong(attempt, &err)) {
        chore_write(attempt->outcome);
    } else {
        refuse(attempt, &err);
    }
}

/* The password may have been changed while this one was being checked. */
static bool hold_account(const struct sign_in_attempt *attempt, struct db *db, struct error *err)
{
    struct account now;
    const char *id = attempt->account.player.id;
    return db_lock(db, id, err) && db_read_account(db, id, NULL, &now, err) &&
           (text_equal(now.password_hash, attempt->verified_hash) || fail_as_wrong(attempt, err));
}

static bool read_account(struct store_op *op, struct db *db, struct error *err)
{
    struct sign_in_attempt *attempt = (struct sign_in_attempt *)op;
    const struct command *cmd = attempt->outcome.cmd;
    char *login_key = name_fold(field_text(cmd->args, "login", ""));
    /* A repeat of a change has the old password, and must not be judged by it. */
    bool ok = (attempt->outcome.is_harmless_twice ||
               repeat_find(db, cmd, false, &attempt->earlier, err)) &&
              db_read_account(db, attempt->signs_in ? NULL : cmd->actor.id,
                              attempt->signs_in ? login_key : NULL, &attempt->account, err);
    TEXT_COPY(attempt->verified_hash, attempt->account.password_hash);
    free(login_key);
    return ok;
}

static void account_read(struct store_op *op, const struct error *err)
{
    struct sign_in_attempt *attempt = (struct sign_in_attempt *)op;
    struct command *cmd = attempt->outcome.cmd;
    struct error refusal;
    char *login_key = name_fold(field_text(cmd->args, "login", ""));
    if (attempt->earlier) {
        command_answer(cmd, attempt->earlier);
        free(attempt);
    } else if (err || !pool_has_room(cmd->hall->search, &refusal) ||
               !guesses_admit(cmd, login_key, &attempt->account, &refusal)) {
        refuse(attempt, err ? err : &refusal);
    } else {
        pool_submit(cmd->hall->search, &attempt->task);
    }
    free(login_key);
}

static void start_attempt(struct sign_in_attempt given)
{
    struct command *cmd = given.outcome.cmd;
    if (!site_admit_guess(cmd))
        return;
    struct sign_in_attempt *attempt = xmemdup(&given, sizeof given);
    attempt->op = (struct store_op){read_account, account_read};
    attempt->task = (struct task){check_password, password_checked};
    attempt->outcome.input = attempt;
    task_serve(&attempt->task, cmd, TASK_INTERACTIVE);
    store_read(cmd->hall->store, &attempt->op);
}

static bool write_session(struct chore *chore, struct db *db, struct error *err)
{
    const struct sign_in_attempt *attempt = chore->input;
    const struct standing *sender = &chore->cmd->standing;
    bool brings_guest = chore->cmd->actor.id[0] && !sender->has_account && !sender->is_managed &&
                        !sender->is_api_token && !sender->is_banned;
    struct player player = attempt->account.player;
    char device[DEVICE_SIZE];
    guesses_name_device(&attempt->account, device);
    return hold_account(attempt, db, err) && db_distinguish_name(db, &player, true, err) &&
           json_object_update_new(
               chore->body,
               json_pack("{s:o, s:s}", "player", player_to_json(&player), "device", device)) == 0 &&
           chore_issue_token(chore, db, player.id, NULL, err) &&
           (!brings_guest || departure_merge(chore, db, &player, err));
}

static void sign_in(struct hall *hall, struct command *cmd)
{
    (void)hall;
    start_attempt(
        (struct sign_in_attempt){.outcome = {.cmd = cmd,
                                             .work = write_session,
                                             .status = 201,
                                             .sets_cookie = true,
                                             .is_harmless_twice = true},
                                 .signs_in = true,
                                 .given_password = field_text(cmd->args, "password", "")});
}

static void trim(const char *text, char trimmed[NAME_SIZE])
{
    text_copy(trimmed, NAME_SIZE, text + strspn(text, " "));
    for (size_t length = strlen(trimmed); length && trimmed[length - 1] == ' ';)
        trimmed[--length] = '\0';
}

static bool end_other_sessions(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    json_t *ids = json_array();
    bool ok = db_delete_other_sessions(db, cmd->actor.id, cmd->standing.token_id, ids, err);
    for (size_t i = 0; ok && i < json_array_size(ids); i++)
        ok = chore_change_identity(chore, db, IDENTITY_REVOKED, cmd->actor.id,
                                   json_string_value(json_array_get(ids, i)), err);
    json_decref(ids);
    return ok;
}

static bool write_account(struct chore *chore, struct db *db, struct error *err)
{
    struct sign_in_attempt *attempt = chore->input;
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
    if (!hold_account(attempt, db, err))
        return false;
    if (!db_save_account(db, account, err))
        return err->kind == ERR_CONFLICT &&
               error_set(err, ERR_CONFLICT, "login_taken", "that name is taken; choose another");
    char device[DEVICE_SIZE];
    guesses_name_device(account, device);
    /* Any guest's name may have become an account's. */
    return db_distinguish_name(db, &account->player, true, err) &&
           json_object_update_new(chore->body, json_pack("{s:o, s:s, s:s}", "player",
                                                         player_to_json(&account->player), "login",
                                                         account->login, "device", device)) == 0 &&
           (is_new || end_other_sessions(chore, db, err)) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED, "", "", err) &&
           chore_change_identity(chore, db, IDENTITY_RECONNECT, account->player.id, "", err);
}

static void save_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        start_attempt((struct sign_in_attempt){
            .outcome = {.cmd = cmd, .work = write_account, .purges = cmd->standing.has_account},
            .given_password = field_text(cmd->args, "current_password", ""),
            .new_password = field_text(cmd->args, "password", "")});
}

static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    return hold_account(chore->input, db, err) &&
           departure_delete(chore, db, chore->cmd->actor.id, err);
}

static void delete_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        start_attempt(
            (struct sign_in_attempt){.outcome = {.cmd = cmd,
                                                 .work = write_deletion,
                                                 .sets_cookie = true,
                                                 .purges = true,
                                                 .is_harmless_twice = true},
                                     .given_password = field_text(cmd->args, "password", "")});
}

const struct service_spec account_services[] = {
    {"POST", "/sessions", false, api_sign_in, sign_in, .is_doorway = true},
    {"POST", "/account", true, api_set_account, save_account},
    {"POST", "/account/delete", true, api_delete_account, delete_account, .is_doorway = true},
    {0},
};
