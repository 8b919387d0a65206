/* What all the worlds of this process share: memory, and the processor time of those that nobody
 * watches. Workers keep the account of memory themselves, since many jobs may wait at once and
 * each must see what the others have taken. */
#pragma once

#include "server/room/hall.h"

/* Sets one holder's part of the memory in use. `*share` starts and ends at 0. */
void capacity_account(size_t *share, size_t bytes);
/* The memory that cells which have `share` may grow to. */
size_t capacity_cap(const struct hall *hall, size_t share);
/* False with a 503 when there is no memory for more cells. */
bool capacity_admit(const struct hall *hall, struct error *err);
/* Blames the server for a "memory_cap" failure under a `cap` that was less than a world's due. */
void capacity_explain(const struct hall *hall, size_t cap, struct error *err);

/* Charges the work of an unwatched world, and returns when it may work again. Loop thread only. */
int64_t capacity_rest(const struct hall *hall, int64_t worked_us);
