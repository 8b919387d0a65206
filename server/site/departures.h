/* The two ends of a player. Each is the `work` of a chore, or a part of one. */
#pragma once

#include "server/site/site.h"

/* Deletes the player, and the rooms that are theirs alone, which it lists in the body. */
bool departure_delete(struct chore *chore, struct db *db, const char *player, struct error *err);
/* Gives all that the sender, a guest, has to `account`. */
bool departure_merge(struct chore *chore, struct db *db, const struct player *account,
                     struct error *err);
