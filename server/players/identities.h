/* Turns tokens into players, remembering recent ones. Loop thread only. */
#pragma once

#include "server/runtime/table.h"
#include "server/store/identity_changes.h"
#include "server/store/players.h"
#include "server/store/store.h"

/* Set `store` and zero the rest. */
struct identities {
    struct store *store;
    struct table known;   /* token digest to struct identity */
    int64_t epoch;        /* counts changes, so that a read which raced with one is repeated */
    struct table applied; /* the ids of recent changes, to when each was applied */
    int64_t swept_ms;
    json_t *visitors; /* keys: the guests whose visit is to be stored */
    int64_t stale_visit_ms, running_ms;
};

/* Exactly one of `identity` and `err` is set. */
typedef void identity_callback(void *context, uint64_t ticket, const struct identity *identity,
                               const struct error *err);

/* Calls `found`, from inside this call if the token is remembered. An unknown token is a 401. */
void identities_resolve(struct identities *identities, const char *token, identity_callback *found,
                        void *context, uint64_t ticket);

/* Forgets what is remembered of `player`, or of everyone if that is empty. False, having done
 * nothing, if the change of that id has been taken before. */
bool identities_take_change(struct identities *identities, const char *change, const char *player,
                            int64_t now_ms);
void identities_forget_all(struct identities *identities);

/* Gives the caller `visitors`. From now on, a guest whose stored visit is not after `stale_ms`
 * joins the next lot. */
json_t *identities_take_visitors(struct identities *identities, int64_t stale_ms,
                                 int64_t running_ms);

void identities_free(struct identities *identities);
