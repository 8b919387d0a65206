/* The state of a tournament, and what the files of its adapter share.
 *
 * Events name players by id for their readers, but are applied by the entrants' numbers in their
 * secrets: a guest who signs in has the log rewritten, and two entrants may then have one id. */
#pragma once

#include "engine/tournament/record.h"
#include "server/room/room.h"

enum tournament_status { TOURNAMENT_WAITING, TOURNAMENT_PLAYING, TOURNAMENT_OVER };
enum score_reason { SCORED_BY_PLAY, SCORED_BY_FORFEIT, SCORED_BY_ORGANISER };
enum withdrawal {
    WITHDREW_BY_CHOICE,
    WITHDREW_BY_NO_SHOW,
    WITHDREW_BY_REMOVAL,
    WITHDREW_BY_DELETION
};

enum { TOURNAMENT_NAME_CHARACTERS = 80, BY_HAND = -1 };

/* What the organiser can change. */
struct tournament_settings {
    char name[4 * TOURNAMENT_NAME_CHARACTERS + 1];
    int round_limit; /* 0 for a whole round robin, and in a Swiss until its start decides */
    bool allows_late_entry;
    int64_t no_show_s;
    int64_t starts_at_ms, pause_s; /* BY_HAND, or when rounds start by themselves */
};

struct entrant {
    struct player player;
    enum withdrawal withdrawal; /* if the record says that they have withdrawn */
};

/* What a room knows of a meeting beyond the record. */
struct meeting_table {
    char match[ID_SIZE]; /* empty for a bye */
    int round;           /* from 1 */
    enum score_reason reason;
    int reseatings;
};

struct tournament {
    struct tournament_settings settings;
    json_t *terms;
    enum tournament_status status;
    bool ran_out_of_pairings;

    struct tournament_record record;
    struct entrant entrants[TOURNAMENT_MAX_ENTRANTS];
    struct meeting_table *tables; /* one for each of the record's meetings */
    size_t meeting_capacity, table_capacity;
    int open_games;
    int64_t round_changed_ms; /* when the latest round began or, once it has, ended */

    /* Not logged. */
    int64_t audited_ms;
    struct wall *wall;
};

typedef bool tournament_decision(const struct room *room, const struct command *cmd,
                                 struct decision *out, struct error *err);
typedef void tournament_preparation(struct room *room, struct command *cmd);

extern const char *const tournament_status_names[];
extern const char *const score_reason_names[];
extern const char *const withdrawal_names[];
extern const struct command_spec tournament_commands[];
extern const struct query_spec tournament_queries[];

/* state.c */
bool tournament_apply(struct room *room, const struct event *event);
void tournament_replace_player(struct room *room, const char *old_id, const struct player *player);
json_t *tournament_save(const struct room *room);
bool tournament_load(struct room *room, const json_t *snapshot);
/* The player's entry that has not withdrawn, or else their first, or NO_ENTRANT. */
int tournament_find_entrant(const struct tournament *tournament, const char *player);
/* The index of the match's meeting, or -1. */
ptrdiff_t tournament_find_match(const struct tournament *tournament, const char *match);

/* settings.c */
tournament_decision tournament_decide_creation, tournament_decide_configuration,
    tournament_decide_finish;
json_t *tournament_settings_to_json(const struct tournament_settings *settings);
/* Changes those that `json` has. */
void tournament_settings_update(struct tournament_settings *settings, const json_t *json);

/* entries.c: preparing looks up the player who is meant. */
tournament_preparation tournament_prepare_entry;
tournament_decision tournament_decide_join, tournament_decide_withdrawal;
void tournament_decide_departure(const struct room *room, const struct command *cmd,
                                 const char *player, struct decision *out);
/* Also marks it in `after`. */
void tournament_add_withdrawal(const struct tournament *tournament, struct tournament_record *after,
                               int entrant, enum withdrawal why, struct decision *out);

/* rounds.c: preparing pairs the round, on a worker. */
tournament_preparation tournament_prepare_round;
tournament_decision tournament_decide_round;
/* When the next round starts by itself, or BY_HAND. */
int64_t tournament_next_round_ms(const struct tournament *tournament);
/* How many there will be, as things stand. */
int tournament_count_rounds(const struct tournament *tournament);
/* Has a match made for two entrants, and sets `match` to its id. */
void tournament_seat(const struct room *room, const struct meeting *meeting, char match[ID_SIZE],
                     struct decision *out);
void tournament_tell_round(const struct tournament *tournament, const struct meeting *meeting,
                           const struct meeting_table *table, struct decision *out);
/* For a decision that leaves no game open, and the record as `after`: ends the tournament if no
 * round is to come. */
void tournament_end_if_done(const struct room *room, const struct tournament_record *after,
                            int round_limit, struct decision *out);

/* results.c: preparing an audit looks for matches that no longer exist. */
tournament_preparation tournament_prepare_audit;
tournament_decision tournament_decide_match_ended, tournament_decide_correction,
    tournament_decide_audit;
/* When the open games should next be audited. */
int64_t tournament_audit_ms(const struct tournament *tournament);

/* sharing.c: who may see the games, and who may delete them. */
tournament_decision tournament_decide_share, tournament_decide_watch, tournament_decide_delete;

/* views.c */
void tournament_view(const struct room *room, const struct player *viewer, json_t *view);
void tournament_summarise(const struct room *room, json_t *summary);
void tournament_answer_standings(struct room *room, struct command *cmd);
void tournament_answer_preview(struct room *room, struct command *cmd);
/* {pairings, bye, byes}. `tables` may be NULL if all are byes. */
json_t *tournament_round_to_json(const struct tournament *tournament,
                                 const struct meeting *meetings, const struct meeting_table *tables,
                                 size_t count);

/* games.c: reads the summaries of matches without loading them. */
typedef void games_callback(void *context, json_t *rows, const struct error *err);
/* Those of `round`, or with 0 of all. `done` follows later, and takes `rows`: one for each match
 * that exists, in order, with its `round`. */
void tournament_read_games(const struct room *room, int round, games_callback *done, void *context);
/* Checks the `round` that `cmd` asks for, and charges for reading it or, without one, all. */
bool tournament_admit_reading(const struct room *room, const struct command *cmd,
                              struct error *err);
/* A new item, as a list of matches has it, or NULL. For any thread that has the row to
 * itself. */
json_t *tournament_game_from_row(const json_t *row);

/* wall.c */
void tournament_answer_boards(struct room *room, struct command *cmd);
void tournament_hurry_wall(struct room *room);

/* exports.c */
void tournament_answer_export(struct room *room, struct command *cmd);
