#include "server/players/identities.h"

#include "engine/base/text.h"

#include <sodium.h>

enum { KNOWN_CAPACITY = 20000 }; /* when full it is emptied, and refills from the store */

enum { APPLIED_MS = 10 * 60 * 1000 }; /* far longer than a change is stored */

struct lookup {
    struct store_op op;
    struct identities *identities;
    int64_t epoch;
    char digest[DIGEST_SIZE];
    unsigned char seal[SEAL_SIZE];
    struct identity identity;
    identity_callback *found;
    void *context;
    uint64_t ticket;
};

static bool read_holder(struct store_op *op, struct db *db, struct error *err)
{
    struct lookup *lookup = (struct lookup *)op;
    return db_read_token_holder(db, lookup->digest, &lookup->identity, err) &&
           (lookup->identity.player.id[0] ||
            error_set(err, ERR_UNAUTHENTICATED, "bad_token",
                      "the token is not known; POST /api/v1/guests gives a new one"));
}

static void note_visit(struct identities *identities, struct identity *identity)
{
    if (identity->standing.has_account || identity->visited_ms > identities->stale_visit_ms)
        return;
    identity->visited_ms = identities->running_ms;
    json_object_set_new(identities->visitors, identity->player.id, json_true());
}

static void holder_read(struct store_op *op, const struct error *err)
{
    struct lookup *lookup = (struct lookup *)op;
    struct table *known = &lookup->identities->known;
    memcpy(lookup->identity.standing.seal, lookup->seal, SEAL_SIZE);
    if (!err && lookup->epoch != lookup->identities->epoch) {
        /* The token may have been revoked while it was being read. */
        lookup->epoch = lookup->identities->epoch;
        store_read(lookup->identities->store, op);
        return;
    }
    if (!err && !table_get(known, lookup->digest)) {
        note_visit(lookup->identities, &lookup->identity);
        if (known->count >= KNOWN_CAPACITY)
            table_clear(known, free);
        table_add(known, lookup->digest, xmemdup(&lookup->identity, sizeof lookup->identity));
    }
    lookup->found(lookup->context, lookup->ticket, err ? NULL : &lookup->identity, err);
    free(lookup);
}

void identities_resolve(struct identities *identities, const char *token, identity_callback *found,
                        void *context, uint64_t ticket)
{
    struct lookup lookup = {.op = {read_holder, holder_read},
                            .identities = identities,
                            .epoch = identities->epoch,
                            .found = found,
                            .context = context,
                            .ticket = ticket};
    secret_digest(token, lookup.digest);
    crypto_generichash(lookup.seal, sizeof lookup.seal, (const unsigned char *)token, strlen(token),
                       NULL, 0);
    struct identity *known = table_get(&identities->known, lookup.digest);
    if (known) {
        note_visit(identities, known);
        lookup.identity = *known;
        found(context, ticket, &lookup.identity, NULL);
    } else {
        store_read(identities->store, xmemdup(&lookup, sizeof lookup));
    }
}

static bool drop_if_same(void *known, void *id)
{
    const struct identity *identity = known;
    if (!text_equal(identity->player.id, id) && !text_equal(identity->standing.manager, id))
        return false;
    free(known);
    return true;
}

void identities_forget_all(struct identities *identities)
{
    identities->epoch++;
    table_clear(&identities->known, free);
}

static bool drop_if_older(void *applied_ms, void *oldest_ms)
{
    if (*(int64_t *)applied_ms >= *(int64_t *)oldest_ms)
        return false;
    free(applied_ms);
    return true;
}

bool identities_take_change(struct identities *identities, const char *change, const char *player,
                            int64_t now_ms)
{
    if (table_get(&identities->applied, change))
        return false;
    if (now_ms - identities->swept_ms > APPLIED_MS) {
        identities->swept_ms = now_ms;
        table_sweep(&identities->applied, drop_if_older, &(int64_t){now_ms - APPLIED_MS});
    }
    table_add(&identities->applied, change, xmemdup(&now_ms, sizeof now_ms));
    identities->epoch++;
    if (player[0])
        table_sweep(&identities->known, drop_if_same, (void *)player);
    else
        identities_forget_all(identities);
    return true;
}

json_t *identities_take_visitors(struct identities *identities, int64_t stale_ms,
                                 int64_t running_ms)
{
    json_t *visitors = identities->visitors;
    identities->visitors = json_object();
    identities->stale_visit_ms = stale_ms;
    identities->running_ms = running_ms;
    return visitors;
}

void identities_free(struct identities *identities)
{
    table_clear(&identities->known, free);
    table_clear(&identities->applied, free);
    json_decref(identities->visitors);
}
