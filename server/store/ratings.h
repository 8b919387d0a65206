/* Each player's rating under each rule set, and its history. */
#pragma once

#include "server/store/db.h"

struct stored_rating {
    double rating, deviation, volatility;
    int64_t games;
};

/* Leaves `*rating` alone if there is none. Before a change, take db_lock() on "ratings". */
bool db_read_rating(struct db *db, const char *player, const char *rule,
                    struct stored_rating *rating, struct error *err);
/* Gives no first rating, and no history, to a player who is gone. */
bool db_save_rating(struct db *db, const char *player, const char *rule,
                    const struct stored_rating *rating, int64_t now_ms, struct error *err);
/* Appends {rule, at_ms, rating, deviation} for the end of each day, oldest first. `at_ms` is the
 * day's start. */
bool db_list_rating_days(struct db *db, const char *player, json_t *rows, struct error *err);
/* Appends {id, name, is_bot, rating, deviation, games}: those within `max_deviation` first, and
 * then by rating. Leaves out players who are gone or banned. */
bool db_list_leaders(struct db *db, const char *rule, double max_deviation, int64_t offset,
                     int64_t limit, json_t *rows, struct error *err);
/* A deleted player's present ratings stay, since a match that they leave is rated afterwards. */
bool db_delete_rating_days(struct db *db, const char *player, struct error *err);

/* Ratings are stored in billionths. The reader is db_collect_object(), but turns `rating`,
 * `deviation` and `rating_after` back. */
int64_t rating_to_stored(double rating);
db_row_reader db_collect_rated;
