/* The decisions behind a match's commands, and what they share. */
#pragma once

#include "server/games/gomoku/match.h"

typedef bool match_decision(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err);

/* terms.c: a creation's arguments with every default filled in. Equal terms give equal JSON. */
json_t *match_terms_from_args(const json_t *args, struct error *err);

/* seating.c */
match_decision match_decide_creation, match_decide_join;
void match_prepare_creation(struct room *room, struct command *cmd);
void match_prepare_join(struct room *room, struct command *cmd);
/* Refuses a guest. */
bool match_check_ratable(const struct standing *standing, struct error *err);
/* Has the rematch of `room` made, and sets `id` to its id. */
void match_create_rematch(const struct room *room, struct decision *out, char id[ID_SIZE]);

/* challenges.c: a creation with `players`. */
void match_look_up_pair(struct room *room, struct command *cmd);
void match_release_prepared(struct room *room, struct command *cmd, bool committed);
/* Seats the sender and the players whom they manage, and keeps a seat for any other. */
bool match_seat_named_pair(const struct room *room, const struct command *cmd, struct match *match,
                           struct error *err);
match_decision match_decide_declining;
bool match_refuse_blocked(struct error *err);

/* news.c. Call after adding the event that brings the news. */
void match_tell_turn(const struct room *room, const struct match *after, struct decision *out);
void match_tell_challenges(const struct match *match, const struct player *by,
                           struct decision *out);
void match_tell_ending(const struct room *room, const struct match *match, const json_t *result,
                       struct decision *out);
/* That `sender` offers a rematch or, with its id in `next`, has agreed to one. */
void match_tell_rematch(const struct match *match, enum gomoku_color sender, const char *next,
                        struct decision *out);

/* play.c */
match_decision match_decide_action, match_decide_resign, match_decide_claim, match_decide_abort,
    match_decide_calling_off, match_decide_restart;
/* Ends the match, if it is not over, as the player's going would. */
void match_decide_departure(const struct room *room, const struct command *cmd, const char *player,
                            struct decision *out);
/* The sender's colour; the server speaks for the AI. GOMOKU_EMPTY, with `err` set, for a stranger.
 */
enum gomoku_color match_sender(const struct match *match, const struct command *cmd,
                               struct error *err);
/* Likewise, and refuses unless the match is being played and the command's `seq` is current. */
enum gomoku_color match_playing_sender(const struct room *room, const struct command *cmd,
                                       struct error *err);
/* Adds the event that leads to `after`, with its turn, forbidden points and clocks. Takes `data`.
 */
void match_add_position(const struct room *room, const struct match *after, const char *type,
                        json_t *data, struct decision *out);
/* Ends `match` as it stands at the command's time. Takes `details`, which may be NULL. */
void match_add_ending(const struct room *room, const struct match *match, const struct command *cmd,
                      enum gomoku_color winner, const char *reason, json_t *details,
                      struct decision *out);

/* deletion.c */
match_decision match_decide_delete;
/* True once nobody whose match it is has it any more, and no rating or tournament rests on it. */
bool match_is_unwanted(const struct room *room);
void match_add_deletion(struct decision *out);

/* proposals.c: draws, takebacks and rematches. */
match_decision match_decide_proposal, match_decide_accept, match_decide_decline;

/* deadlines.c: flags, absence and expiry. */
match_decision match_decide_deadline, match_decide_claim_win;
/* When the flag falls or the match expires, or INT64_MAX. */
int64_t match_turn_ends_ms(const struct room *room);
/* When the server must next send `deadline`, or INT64_MAX. */
int64_t match_plan_deadline(struct room *room);
bool match_is_present(const struct room *room, enum gomoku_color color);
/* {colour: when the countdown ends} for each player who has left. */
json_t *match_away_to_json(const struct match *match, const struct room *room);

/* ai_player.c: starts a search if the AI must act or answer, and cancels one that no longer
 * applies. */
void match_direct_ai(struct room *room);
void match_answer_hint(struct room *room, struct command *cmd);

/* pairing.c */
void match_answer_pairing(struct hall *hall, struct command *cmd);
node_question match_answer_open_seats;
