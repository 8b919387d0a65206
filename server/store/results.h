/* Matches as their players' profiles list and count them. */
#pragma once

#include "server/store/db.h"

struct match_results {
    const char *players[2]; /* black and white; empty for the AI */
    const char *rule, *opening;
    int scores[2]; /* in half points, or -1 while it runs */
    bool is_rated;
    bool is_kept;                                       /* in the profile of one who unlists it */
    double ratings[2], deviations[2], ratings_after[2]; /* 0 for none */
};

/* Replaces the room's rows, or with NULL deletes them. A player who is gone gets none. */
bool db_save_results(struct db *db, int64_t room, const struct match_results *results,
                     struct error *err);
/* Appends {player, rating, deviation, rating_after} for those whom the match has rated. */
bool db_list_rating_changes(struct db *db, int64_t room, json_t *rows, struct error *err);

/* A match counts only if the visitor may know of it: it is public, or they have a role in it, or it
 * is in their own lists. NULL or -1 is "any". */
struct result_filter {
    const char *player, *visitor; /* the visitor may be empty */
    const char *rule, *opening, *opponent;
    int is_white, score, is_rated;
    bool is_over;
    int64_t since_ms, until_ms; /* of its creation; the second is excluded */
    int64_t before, limit;      /* as in struct room_filter */
};

/* Appends what db_list_rooms() does, with `rating` and `rating_after`. */
bool db_list_results(struct db *db, const struct result_filter *filter, json_t *rows,
                     struct error *err);
/* Appends {is_white, opening, wins, draws, losses}, of all that are over. */
bool db_count_results(struct db *db, const struct result_filter *filter, json_t *rows,
                      struct error *err);
/* Appends {id, name, is_bot, wins, draws, losses} for the `limit` people most played. */
bool db_count_results_by_opponent(struct db *db, const struct result_filter *filter, json_t *rows,
                                  struct error *err);

/* Gives a guest's results to an account, or with no `successor` deletes them. */
bool db_move_results(struct db *db, const char *player, const char *successor, struct error *err);
