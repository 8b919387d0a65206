#include "server/site/site.h"

#include "server/site/repeats.h"

const struct service_spec *const site_services[] = {
    player_services, account_services, token_services, managed_services,
    people_services, webhook_services, admin_services, NULL};

static bool run_read(struct store_op *op, struct db *db, struct error *err)
{
    struct chore *chore = (struct chore *)op;
    return chore->work(chore, db, err);
}

static bool run_write(struct store_op *op, struct db *db, struct error *err)
{
    struct chore *chore = (struct chore *)op;
    json_t *earlier = NULL;
    if (!chore->is_harmless_twice && !repeat_find(db, chore->cmd, true, &earlier, err))
        return false;
    if (earlier)
        return json_object_update_new(chore->body, earlier) == 0;
    return chore->work(chore, db, err) && db_post_letters(db, &chore->letters, err) &&
           (chore->is_harmless_twice || repeat_keep(db, chore->cmd, chore->body, err));
}

static void finish(struct chore *chore, const struct error *err)
{
    struct reply reply = {.status = chore->status ? chore->status : 200,
                          .body = chore->body,
                          .session_token =
                              chore->sets_cookie ? field_text(chore->body, "token", "") : NULL};
    command_reply(chore->cmd, err ? &(struct reply){.error = err} : &reply);
    json_decref(chore->body);
    json_decref(chore->identity_changes);
    letters_free(&chore->letters);
    free(chore->input);
    free(chore);
}

static void letters_tried(void *chore)
{
    finish(chore, NULL);
}

/* A node that has not answered learns of the changes with its next heartbeat. */
static void changes_announced(void *context, const json_t *answers, bool is_whole)
{
    (void)answers, (void)is_whole;
    struct chore *chore = context;
    if (chore->letters.count)
        outbox_deliver_batch(chore->cmd->hall, chore->letters.batch, letters_tried, chore);
    else
        finish(chore, NULL);
}

static void work_done(struct store_op *op, const struct error *err)
{
    struct chore *chore = (struct chore *)op;
    json_t *deleted = json_object_get(chore->body, "deleted");
    if (!err && (deleted || json_array_size(chore->identity_changes)))
        hall_announce(chore->cmd->hall, chore->identity_changes, deleted, changes_announced, chore);
    else
        finish(chore, err);
}

static struct store_op *prepare(struct chore *chore, bool writes)
{
    chore->op =
        (struct store_op){writes ? run_write : run_read, work_done, .purges = chore->purges};
    chore->body = chore->body ? chore->body : json_object();
    chore->identity_changes = json_array();
    chore->running_ms = hall_running_ms(chore->cmd->hall, hall_now_ms(chore->cmd->hall));
    return xmemdup(chore, sizeof *chore);
}

void chore_read(struct chore chore)
{
    store_read(chore.cmd->hall->store, prepare(&chore, false));
}

void chore_write(struct chore chore)
{
    store_write(chore.cmd->hall->store, prepare(&chore, true));
}

bool chore_issue_token(struct chore *chore, struct db *db, const char *player, const char *name,
                       struct error *err)
{
    char token[TOKEN_SIZE], id[ID_SIZE], digest[DIGEST_SIZE];
    secret_generate(token, sizeof token);
    secret_generate(id, sizeof id);
    secret_digest(token, digest);
    json_object_update_new(chore->body,
                           json_pack("{s:s, s:s*}", "token", token, "id", name ? id : NULL));
    struct token_row row = {digest, id, player, name,
                            field_boolean(chore->cmd->args, "read_only", false)};
    return db_insert_token(db, &row, chore->cmd->received_at_ms, err);
}

bool chore_change_identity(struct chore *chore, struct db *db, enum identity_change_kind kind,
                           const char *player, const char *token, struct error *err)
{
    return db_note_identity_change(db, kind, player, token, chore->running_ms,
                                   chore->identity_changes, err);
}

bool site_needs_session(struct command *cmd)
{
    if (cmd->standing.is_managed)
        command_refuse(cmd, ERR_FORBIDDEN, "managed_player",
                       "a managed player cannot do this; their manager looks after them");
    else if (cmd->standing.is_api_token)
        command_refuse(cmd, ERR_FORBIDDEN, "needs_session",
                       "an API token cannot do this; use the token from signing in");
    else
        return true;
    return false;
}

bool site_needs_account(struct command *cmd)
{
    struct error err;
    if (access_may_write(cmd, &err) &&
        (cmd->standing.has_account || error_set(&err, ERR_FORBIDDEN, "needs_account",
                                                "this needs an account; POST /account makes one")))
        return true;
    command_fail(cmd, &err);
    return false;
}

bool site_admit_guess(struct command *cmd)
{
    struct hall *hall = cmd->hall;
    struct error err;
    if (!hall->limits.rates_apply ||
        rates_spend(&hall->rates, "passwords and codes", cmd->address,
                    hall->limits.passwords_per_minute, 1, hall_now_ms(hall), &err))
        return true;
    command_fail(cmd, &err);
    return false;
}
