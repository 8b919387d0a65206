/* Delivers letters, each exactly once in effect: a room deletes one in the transaction that acts on
 * it. Letters to one room arrive in order. One that the room refuses is dropped, and one that meets
 * a fault is tried again, ever more slowly. Loop thread only. */
#pragma once

#include "server/runtime/list.h"
#include "server/runtime/secret.h"
#include "server/runtime/table.h"

struct hall;

struct outbox {
    struct table under_way; /* by the letter's id */
    struct link waits;
    bool is_reading, reads_again;
};

/* Call after letters have been written, and now and then for those that others have left. */
void outbox_deliver(struct hall *hall);
/* Likewise, and calls `done` once each letter of `batch` has been tried, or after a few seconds. */
void outbox_deliver_batch(struct hall *hall, const char *batch, void (*done)(void *context),
                          void *context);
void outbox_stop(struct hall *hall);
