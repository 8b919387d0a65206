/* Players whom an account makes for its own users, and the links that sign them in. */
#pragma once

#include "server/store/players.h"

/* Finds the manager's player for `external_id`, or else makes `*player` that one. Either way
 * `*player` is then as stored. */
bool db_settle_managed_player(struct db *db, const char *manager, const char *external_id,
                              struct player *player, bool *is_new, int64_t now_ms,
                              struct error *err);
/* Appends {id, name, external_id}, in the order of `external_id`, from after `after`. */
bool db_list_managed_players(struct db *db, const char *manager, const char *after, int64_t limit,
                             json_t *players, struct error *err);
/* Leaves `manager` empty if the player has none. */
bool db_read_manager(struct db *db, const char *player, char manager[ID_SIZE], struct error *err);
/* Makes them guests, who keep their games and tokens. */
bool db_release_managed_players(struct db *db, const char *manager, struct error *err);
/* Deletes all but a player's newest sessions, and appends the ids of the rest. */
bool db_trim_sessions(struct db *db, const char *player, int64_t kept, json_t *ids,
                      struct error *err);

/* Makes `secret`, of which only a digest is stored. */
bool db_create_sign_in_link(struct db *db, const char *player, int64_t now_ms, int64_t expires_ms,
                            char secret[SECRET_SIZE], struct error *err);
/* Leaves `player` empty if the link is unknown, used or expired. */
bool db_read_sign_in_link(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                          struct error *err);
/* Likewise, and uses it up. */
bool db_take_sign_in_link(struct db *db, const char *secret, int64_t now_ms, char player[ID_SIZE],
                          struct error *err);
