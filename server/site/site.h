/* The routes that belong to no game: players, accounts, tokens and administration. */
#pragma once

#include "server/room/room.h"

/* Tables of services, ended by NULL. */
extern const struct service_spec *const site_services[];

extern const struct service_spec player_services[], account_services[], token_services[],
    managed_services[], people_services[], webhook_services[], admin_services[];

/* A request that is one operation of the store. */
struct chore {
    struct store_op op;
    struct command *cmd;
    /* On a store thread. Adds to `body`, which is the answer. Rooms whose ids it lists in the
     * body's `deleted` are closed on every node. */
    bool (*work)(struct chore *chore, struct db *db, struct error *err);
    json_t *body;
    int status;             /* 200 if 0 */
    bool sets_cookie;       /* to the body's `token`, or to nothing if it has none */
    bool purges;            /* see struct store_op */
    bool is_harmless_twice; /* so a key needs no receipt */
    void *input;            /* for `work`; freed at the end */

    /* `work` may add to these, and the answer waits until they have taken effect. */
    struct letters letters;
    json_t *identity_changes;

    int64_t running_ms;
};

/* These copy `chore`, and answer its command. `body` may be NULL. A write that repeats an
 * idempotency key gets the first one's answer, and `work` is not called. */
void chore_read(struct chore chore);
void chore_write(struct chore chore);

/* Makes a token, and adds it and its `id` to `body`. `name` is NULL for a session. */
bool chore_issue_token(struct chore *chore, struct db *db, const char *player, const char *name,
                       struct error *err);
/* See db_note_identity_change(). */
bool chore_change_identity(struct chore *chore, struct db *db, enum identity_change_kind kind,
                           const char *player, const char *token, struct error *err);

/* A new id with `name` or, if that is empty, a name such as "Guest 1234". */
struct player site_invent_player(const char *name);
/* True for a name of the kind that a guest who chooses none is given. */
bool site_is_given_name(const char *name);
/* False, with `cmd` failed, for an API token or a managed player: only a player's own session may
 * manage accounts and tokens. */
bool site_needs_session(struct command *cmd);
/* False, with `cmd` failed, unless its sender has an account and a token that may write. */
bool site_needs_account(struct command *cmd);
/* Charges the sender's address for one password or code. False, with `cmd` failed, if too many. */
bool site_admit_guess(struct command *cmd);
