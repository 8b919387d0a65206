/* Whose challenges a player refuses. */
#pragma once

#include "server/store/db.h"

/* Harmless twice. Past `most` of one player's, fails with "too_many_blocks". */
bool db_set_block(struct db *db, const char *player, const char *blocked, bool is_blocked,
                  int64_t most, struct error *err);
/* Whether `player` has blocked `other`, or the manager of `other`. */
bool db_is_blocked(struct db *db, const char *player, const char *other, bool *is_blocked,
                   struct error *err);
/* Appends {id, name}. */
bool db_list_blocked(struct db *db, const char *player, json_t *players, struct error *err);
/* Gives the blocks by and of a guest to an account, or with no `successor` deletes them. */
bool db_move_blocks(struct db *db, const char *player, const char *successor, struct error *err);
