/* How queued writes share a transaction, and fail alone. On a store thread. */
#pragma once

#include "server/store/store.h"

static inline struct store_op *store_op_of(struct link *link)
{
    return CONTAINER_OF(link, struct store_op, message.link);
}

/* Runs and commits every operation in `batch`, setting each one's `failed` and `error`. False, with
 * all of them failed, if the transaction as a whole was. */
bool batch_commit(struct db *db, struct link *batch, struct error *err);
