/* What outlasts a match: its players' results and ratings, and the routes that show them. */
#pragma once

#include "server/games/gomoku/match.h"
#include "server/store/ratings.h"

/* recording.c: has `match` stored for its players' profiles along with the decision's events.
 * `result` is NULL while it runs. A rated result changes their ratings in that same transaction,
 * and a match ends once, so it does so exactly once. */
void people_record(const struct match *match, const json_t *result, int64_t now_ms,
                   struct decision *out);

/* reading.c */

/* On a store thread. Adds to `body`. */
typedef bool people_reader(struct db *db, const struct command *cmd, json_t *body,
                           struct error *err);
/* Answers `cmd` with `body`, which it takes, once `read` has filled it in. */
void people_answer(struct command *cmd, people_reader *read, json_t *body);
/* The player whom the path names, or a 404. */
bool people_read_subject(struct db *db, const struct command *cmd, struct player *player,
                         struct error *err);
/* Moves a row's `id`, `name` and `is_bot` into its `player`. */
void people_nest_player(json_t *row);

/* ratings.c */

/* A newcomer's, if they have none. */
bool people_read_rating(struct db *db, const char *player, const char *rule,
                        struct stored_rating *rating, struct error *err);
/* {rating, deviation, games, provisional} */
json_t *people_rating_to_json(const struct stored_rating *rating);
/* Replaces a row's `rating` and `rating_after` by `rating_change`, if it has them. */
void people_show_change(json_t *row);
void people_answer_rating_history(struct hall *hall, struct command *cmd);
void people_answer_leaderboard(struct hall *hall, struct command *cmd);
void people_answer_match_ratings(struct room *room, struct command *cmd);

/* profile.c */
void people_answer_profile(struct hall *hall, struct command *cmd);
void people_answer_results(struct hall *hall, struct command *cmd);
void people_answer_matches(struct hall *hall, struct command *cmd);

/* download.c */
void people_answer_download(struct hall *hall, struct command *cmd);

/* turns.c */
void people_answer_turns(struct hall *hall, struct command *cmd);
