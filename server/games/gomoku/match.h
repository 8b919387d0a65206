/* The state of a match, and what the files of its adapter share. */
#pragma once

#include "engine/gomoku/clock.h"
#include "engine/gomoku/opening.h"
#include "engine/gomoku/rules.h"
#include "server/room/room.h"

enum match_status { MATCH_WAITING, MATCH_PLAYING, MATCH_OVER };
enum opponent { OPPONENT_HUMAN, OPPONENT_AI, OPPONENT_SELF };
enum fouls { FOULS_BLOCK, FOULS_LOSE, FOULS_CLAIM };
enum proposal { PROPOSAL_DRAW, PROPOSAL_TAKEBACK, PROPOSAL_REMATCH, PROPOSAL_KINDS };

/* A pass can follow every stone. */
enum { MATCH_MAX_MOVES = 2 * GOMOKU_POINTS + 2 };

/* Those whose match it is: black, white and its owner. */
enum { MATCH_HOLDERS = 3 };

/* What goes with a player when the colours are swapped. */
struct side {
    struct gomoku_clock clock; /* as it stood when the turn began */
    bool has_acted;
    bool proposes[PROPOSAL_KINDS];
    int64_t proposed_at[PROPOSAL_KINDS]; /* the `position_seq` of the latest proposal */
    int64_t heard_ms;                    /* when the log last shows them here */
    int64_t left_ms, left_running_ms;    /* 0 while they are here */
};

/* A decision plays on a copy, to describe its outcome: only `apply` touches the last two groups. */
struct match {
    enum opponent opponent;
    int level;
    enum fouls fouls;
    bool has_clock;
    struct gomoku_time_control control;
    bool is_correspondence, is_rated;
    int given_moves;    /* so many of `moves` are the position that it started from */
    int64_t no_show_ms; /* in which each first action is due, or 0 */

    enum match_status status;
    struct player seats[2];   /* black, white; nobody for the AI or an open seat */
    struct player invited[2]; /* those for whom an open seat is kept */
    char report_to[ID_SIZE];  /* the room that is sent the result, if any */
    struct side sides[2];
    bool is_swapped;    /* whoever began as black now holds white */
    int64_t offered_ms; /* when the seat was offered or taken, or a turn with a limit began */
    bool is_dropped_by[MATCH_HOLDERS];

    struct gomoku_board board;
    struct gomoku_opening opening;
    int moves[MATCH_MAX_MOVES];
    int move_count;
    int64_t position_seq; /* of the last event that changed the position or the opening's step */

    int64_t turn_running_ms; /* when the turn began, by room_running_ms() */
    int64_t turn_at_ms;      /* and by the wall clock */
    char next[ID_SIZE];      /* the rematch */

    json_t *terms, *move_names, *forbidden, *result;

    struct ai_turn *ai_turn; /* the search that is running */
    struct socket_watch {
        bool is_open;
        int64_t closed_ms;
    } sockets[2]; /* by the colour that the player began with */
};

extern const char *const match_status_names[];
extern const char *const opponent_names[];
extern const char *const foul_handling_names[];
extern const char *const proposal_names[];
extern const struct command_spec match_commands[];
/* "seating" makes a match whose players need not join: see `matchSeating` in docs/api/matches.yaml.
 * Its end sends the room `report_to` the command "match_ended" {match, players, result, turn,
 * swapped}, where `players` holds ids, and `turn` is the colour that was still to act, or null. The
 * server's command "call_off" ends a match as aborted, unless it is rated and has begun. */
extern const struct command_spec match_creations[];
extern const struct query_spec match_queries[];
extern const struct question_spec match_questions[];
extern const struct service_spec gomoku_services[];

/* The colour of the player who must act, which in an opening need not be the next stone's. */
static inline enum gomoku_color match_turn(const struct match *match)
{
    return match->status == MATCH_PLAYING ? gomoku_opening_actor(&match->opening, match->move_count)
                                          : GOMOKU_EMPTY;
}

static inline enum gomoku_color match_next_stone(const struct match *match)
{
    return match->move_count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
}

static inline const struct player *match_seat(const struct match *match, enum gomoku_color color)
{
    return &match->seats[color == GOMOKU_WHITE];
}

/* `seat` is 0 for black. */
static inline const struct player *match_seated_or_invited(const struct match *match, int seat)
{
    return match->seats[seat].id[0] ? &match->seats[seat] : &match->invited[seat];
}

static inline const struct side *match_side(const struct match *match, enum gomoku_color color)
{
    return &match->sides[color == GOMOKU_WHITE];
}

static inline struct side *match_edit_side(struct match *match, enum gomoku_color color)
{
    return &match->sides[color == GOMOKU_WHITE];
}

static inline bool match_has_begun(const struct match *match)
{
    return match->sides[0].has_acted && match->sides[1].has_acted;
}

/* Whether each action has a limit though no clock runs: before both have acted, or so that a match
 * without clocks cannot hold up its tournament. */
static inline bool match_has_turn_limit(const struct match *match)
{
    return match->status == MATCH_PLAYING &&
           (match_has_begun(match) ? match->report_to[0] && !match->has_clock
                                   : match->is_correspondence || match->no_show_ms);
}

static inline bool match_awaits_invited(const struct match *match)
{
    return match->invited[0].id[0] || match->invited[1].id[0];
}

/* Such a match gets no help from the engine while it runs. */
static inline bool match_is_between_people(const struct match *match)
{
    return match->opponent == OPPONENT_HUMAN;
}

/* state.c: the changes that a decision tries on its copy and `apply` then makes. */

/* The colour that `player` holds: with both, the one to act. GOMOKU_EMPTY for a spectator. */
enum gomoku_color match_color_of(const struct match *match, const struct player *player);
/* The colour of the seat that is kept for the player, or GOMOKU_EMPTY. */
enum gomoku_color match_invited_color(const struct match *match, const char *player);
/* Starts the match if no seat is open. */
void match_settle_status(struct match *match);
/* GOMOKU_EMPTY if the AI does not play. */
enum gomoku_color match_ai_color(const struct match *match);
void match_act(struct match *match, const struct gomoku_action *action);
void match_take_back(struct match *match, int move_count);
/* Back to the first position, with full clocks and the first colours. */
void match_reset(struct match *match);
void match_end(struct match *match);
/* What black's last move was, if white has not yet replied to it. */
enum gomoku_foul match_open_foul(const struct match *match);

/* True of the reason for an ending that leaves no game behind, even if it has a winner. */
bool match_was_not_played(const char *reason);

/* actions.c: an action has the same fields as a command and as an event. */
extern const char *const action_command_names[];
extern const char *const action_event_names[];
bool match_action_from_json(enum gomoku_action_kind kind, const json_t *json, int size,
                            struct gomoku_action *action, struct error *err);
json_t *match_action_to_json(const struct gomoku_action *action);

/* snapshot.c */
json_t *match_save(const struct room *room);
bool match_load(struct room *room, const json_t *snapshot);

/* terms.c: takes on the terms of an "arranged" event. False if they make no sense. */
bool match_take_terms(struct match *match, const json_t *terms);

/* views.c */
void match_view(const struct room *room, const struct player *viewer, json_t *view);
void match_summarise(const struct room *room, json_t *summary);
const char *match_status(const struct room *room);
json_t *match_players_to_json(const struct player seats[2]);
void match_players_from_json(const json_t *json, struct player seats[2]);
/* Adds `players`, and `invited` while a seat is kept for someone. */
void match_describe_seats(const struct match *match, json_t *json);
/* Which of Renju's 26 openings it is, or NULL. */
const char *match_opening_name(const struct match *match);
json_t *match_proposals_to_json(const struct match *match);
/* Adds to `json` the fields that follow from the turn: `turn`, `step`, `proposals` and so on. */
void match_describe(const struct match *match, json_t *json);

/* Adds `forbidden`, if the match blocks fouls. */
void match_describe_fouls(const struct match *match, json_t *json);

/* positions.c */
json_t *gomoku_points_to_json(const int *points, int count);
/* {point: kind of foul} for every point that black may not play. */
json_t *gomoku_forbidden_to_json(const struct gomoku_board *board);
/* Reads `rule` and `size` into an empty board. */
bool gomoku_board_from_json(const json_t *args, struct gomoku_board *board, struct error *err);
