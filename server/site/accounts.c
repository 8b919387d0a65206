/* Names and passwords. Each request reads an account, does its Argon2id work on the search pool,
 * and then writes. */
#include "engine/base/text.h"
#include "server/site/site.h"

#include <sodium.h>
#include <utf8proc.h>

enum { MIN_PASSWORD = 8, MAX_PASSWORD = 200, HASH_PASSES = 3, HASH_MEMORY = 32 << 20 };

_Static_assert(PASSWORD_HASH_SIZE >= crypto_pwhash_STRBYTES, "a hash must fit");

struct sign_in_attempt {
    struct store_op op;
    struct task task;
    struct chore outcome; /* written if the password is right; its command holds the attempt */
    char *login_key;
    bool signs_in; /* finds the account by its login, not by the sender */
    const char *given_password, *new_password;
    struct account account;
    bool passed, ran_out_of_memory;
};

/* The same text typed on another device may be composed differently. The caller frees it. */
static char *normalise(const char *text, bool folds_case)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    char *normal = (char *)(folds_case ? utf8proc_NFKC_Casefold(bytes) : utf8proc_NFKC(bytes));
    return normal ? normal : xstrdup(text);
}

static bool hash_password(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    char *normal = normalise(password, false);
    int status = crypto_pwhash_str_alg(hash, normal, strlen(normal), HASH_PASSES, HASH_MEMORY,
                                       crypto_pwhash_ALG_ARGON2ID13);
    free(normal);
    return status == 0;
}

static bool password_matches(const char *password, const char *hash)
{
    char *normal = normalise(password, false);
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

/* Stands between the command and its reply, to free the attempt however it ends. */
struct relay {
    reply_callback *reply;
    void *context;
    struct sign_in_attempt attempt;
};

static void relay_reply(void *context, uint64_t ticket, const struct reply *reply)
{
    struct relay *relay = context;
    if (relay->reply)
        relay->reply(relay->context, ticket, reply);
    free(relay->attempt.login_key);
    free(relay);
}

static struct sign_in_attempt *attempt_of(const struct chore *chore)
{
    return &((struct relay *)chore->cmd->context)->attempt;
}

static void password_checked(struct task *task)
{
    struct sign_in_attempt *attempt = CONTAINER_OF(task, struct sign_in_attempt, task);
    struct command *cmd = attempt->outcome.cmd;
    if (task_is_cancelled(task) || attempt->ran_out_of_memory)
        command_refuse(cmd, ERR_UNAVAILABLE, "busy", "the server is busy; try again shortly");
    else if (!attempt->passed)
        command_refuse(
            cmd, attempt->signs_in ? ERR_UNAUTHENTICATED : ERR_FORBIDDEN, "wrong_password",
            attempt->signs_in ? "the name or the password is wrong" : "the password is wrong");
    else
        chore_write(attempt->outcome);
}

static bool read_account(struct store_op *op, struct db *db, struct error *err)
{
    struct sign_in_attempt *attempt = (struct sign_in_attempt *)op;
    return db_read_account(db, attempt->signs_in ? NULL : attempt->outcome.cmd->actor.id,
                           attempt->signs_in ? attempt->login_key : NULL, &attempt->account, err);
}

static void account_read(struct store_op *op, const struct error *err)
{
    struct sign_in_attempt *attempt = (struct sign_in_attempt *)op;
    struct command *cmd = attempt->outcome.cmd;
    struct hall *hall = cmd->hall;
    struct error refusal;
    /* Guesses are throttled even where other rates are lifted. */
    if (err || !pool_has_room(hall->search, &refusal) ||
        !rates_spend(&hall->rates, "attempts at this account's password",
                     attempt->signs_in ? attempt->login_key : cmd->actor.id,
                     hall->limits.guesses_per_minute, 1, hall_now_ms(hall), &refusal))
        command_fail(cmd, err ? err : &refusal);
    else
        pool_submit(hall->search, &attempt->task);
}

static const char *trim(const char *text, char trimmed[NAME_SIZE])
{
    text_copy(trimmed, NAME_SIZE, text + strspn(text, " "));
    for (size_t length = strlen(trimmed); length && trimmed[length - 1] == ' ';)
        trimmed[--length] = '\0';
    return trimmed;
}

static void start_attempt(struct sign_in_attempt attempt)
{
    struct command *cmd = attempt.outcome.cmd;
    char login[NAME_SIZE];
    if (!site_admit_guess(cmd))
        return;
    attempt.op = (struct store_op){read_account, account_read};
    attempt.task = (struct task){check_password, password_checked};
    attempt.login_key = normalise(trim(field_text(cmd->args, "login", ""), login), true);
    task_serve(&attempt.task, cmd, TASK_INTERACTIVE);
    struct relay *relay = xmalloc(sizeof *relay);
    *relay = (struct relay){cmd->reply, cmd->context, attempt};
    cmd->reply = relay_reply;
    cmd->context = relay;
    store_read(cmd->hall->store, &relay->attempt.op);
}

static bool write_session(struct chore *chore, struct db *db, struct error *err)
{
    const struct player *player = &attempt_of(chore)->account.player;
    json_object_set_new(chore->body, "player", player_to_json(player));
    return chore_issue_token(chore, db, player->id, NULL, err);
}

static void sign_in(struct hall *hall, struct command *cmd)
{
    (void)hall;
    start_attempt((struct sign_in_attempt){
        .outcome = {.cmd = cmd, .work = write_session, .status = 201, .sets_cookie = true},
        .signs_in = true,
        .given_password = field_text(cmd->args, "password", "")});
}

static bool write_account(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    struct sign_in_attempt *attempt = attempt_of(chore);
    struct account *account = &attempt->account;
    bool is_new = !account->login[0];
    trim(field_text(cmd->args, "login", ""), account->login);
    if (!attempt->login_key[0])
        return error_field(err, "login", "login must hold something other than spaces");
    if (is_new)
        TEXT_COPY(account->player.name, account->login);
    json_object_update_new(chore->body,
                           json_pack("{s:o, s:s}", "player", player_to_json(&account->player),
                                     "login", account->login));
    if (db_save_account(db, account, attempt->login_key, err))
        return is_new || db_delete_other_sessions(db, cmd->actor.id, cmd->standing.token_id, err);
    if (err->kind == ERR_CONFLICT)
        error_format(err, ERR_CONFLICT, "login_taken", "that name is taken; choose another");
    return false;
}

static void disconnect_sender(struct chore *chore)
{
    chore_close_deleted(chore);
    identities_revoke(&chore->cmd->hall->identities, chore->cmd->actor.id, NULL);
}

static void save_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        start_attempt((struct sign_in_attempt){
            .outcome = {.cmd = cmd, .work = write_account, .after = disconnect_sender},
            .given_password = field_text(cmd->args, "current_password", ""),
            .new_password = field_text(cmd->args, "password", "")});
}

static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    json_t *deleted = json_array();
    json_object_set_new(chore->body, "deleted", deleted);
    return db_delete_rooms_of(db, chore->cmd->actor.id, deleted, err) &&
           db_delete_player(db, chore->cmd->actor.id, err);
}

static void delete_account(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        start_attempt(
            (struct sign_in_attempt){.outcome = {.cmd = cmd,
                                                 .work = write_deletion,
                                                 .after = disconnect_sender,
                                                 .sets_cookie = true},
                                     .given_password = field_text(cmd->args, "password", "")});
}

static const struct field sign_in_fields[] = {
    {"login", FIELD_LINE, 1, NAME_MAX_CHARACTERS, true},
    {"password", FIELD_LINE, 1, MAX_PASSWORD, true},
    {0},
};
static const struct field account_fields[] = {
    {"login", FIELD_LINE, 1, NAME_MAX_CHARACTERS, true},
    {"password", FIELD_LINE, MIN_PASSWORD, MAX_PASSWORD, true},
    {"current_password", FIELD_LINE, 0, MAX_PASSWORD},
    {0},
};
static const struct field deletion_fields[] = {{"password", FIELD_LINE, 0, MAX_PASSWORD}, {0}};

const struct service_spec account_services[] = {
    {"POST", "/sessions", false, sign_in_fields, sign_in, .is_doorway = true},
    {"POST", "/account", true, account_fields, save_account},
    {"POST", "/account/delete", true, deletion_fields, delete_account, .is_doorway = true},
    {0},
};
