/* Named API tokens, and the end of a session. */
#include "generated/api_fields.h"
#include "server/site/site.h"

enum { MAX_API_TOKENS = 50 };

static bool read_tokens(struct chore *chore, struct db *db, struct error *err)
{
    json_t *items = json_array();
    json_object_set_new(chore->body, "items", items);
    return db_list_api_tokens(db, chore->cmd->actor.id, items, err);
}

static void list_tokens(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_tokens});
}

static bool write_token(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    json_t *held = json_array();
    bool has_room = db_lock(db, cmd->actor.id, err) &&
                    db_list_api_tokens(db, cmd->actor.id, held, err) &&
                    (json_array_size(held) < MAX_API_TOKENS ||
                     error_set(err, ERR_CONFLICT, "too_many_tokens",
                               "a player has at most %d API tokens; revoke one", MAX_API_TOKENS));
    json_decref(held);
    return has_room &&
           chore_issue_token(chore, db, cmd->actor.id, field_text(cmd->args, "name", ""), err);
}

static void create_token(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_session(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_token, .status = 201});
}

static const char *doomed_token(const struct command *cmd)
{
    return field_text(cmd->args, "id", cmd->standing.token_id);
}

static bool delete_token(struct chore *chore, struct db *db, struct error *err)
{
    return db_delete_token(db, chore->cmd->actor.id, doomed_token(chore->cmd), err) &&
           chore_change_identity(chore, db, IDENTITY_REVOKED, chore->cmd->actor.id,
                                 doomed_token(chore->cmd), err);
}

/* With no `id`, revokes the session that asks. */
static void revoke_token(struct hall *hall, struct command *cmd)
{
    (void)hall;
    bool signs_out = !field_is_given(cmd->args, "id");
    if ((signs_out && cmd->standing.is_managed) || site_needs_session(cmd))
        chore_write((struct chore){.cmd = cmd, .work = delete_token, .sets_cookie = signs_out});
}

const struct service_spec token_services[] = {
    {"GET", "/tokens", true, NULL, list_tokens},
    {"POST", "/tokens", true, api_create_token, create_token},
    {"POST", "/tokens/revoke", true, api_revoke_token, revoke_token},
    {"POST", "/sessions/end", true, NULL, revoke_token, .is_doorway = true, .serves_banned = true},
    {0},
};
