/* Who has met whom in a tournament, and with what result. Entrants are numbered from 0. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TOURNAMENT_MAX_ENTRANTS = 256, SWISS_MAX_ROUNDS = 50, NO_ENTRANT = -1 };

enum tournament_system { SYSTEM_SWISS, SYSTEM_ROUND_ROBIN };
/* Black is whoever was paired as black, whatever an opening's swap has made of it. */
enum game_score { SCORE_BLACK, SCORE_WHITE, SCORE_DRAW, SCORE_NONE, SCORE_OPEN };

extern const char *const tournament_system_names[];
/* SCORE_OPEN has none. */
extern const char *const game_score_names[];

/* A bye is black's win. Its white is NO_ENTRANT or, in a round robin, one who has withdrawn. */
struct meeting {
    int black, white;
    bool is_bye;
    enum game_score score;
    bool is_forfeit; /* so neither has had a colour */
};

struct tournament_record {
    enum tournament_system system;
    int entrant_count;
    int starter_count; /* the entrants when the first round was paired */
    struct entrant_standing {
        bool has_withdrawn;
        int rating; /* orders those of equal score in a Swiss */
        /* The first entrant who is the same person: themselves, unless two have turned out to be
         * one. Nobody meets a person twice. */
        int person;
    } entrants[TOURNAMENT_MAX_ENTRANTS];
    int round_count;          /* paired so far */
    struct meeting *meetings; /* in the order of their rounds */
    size_t meeting_count;
};

/* What pairing and ranking need to know of a record. */
struct tournament_tally {
    struct entrant_tally {
        int half_points, wins;
        bool has_had_bye; /* against nobody */
        int color_lead;   /* games as black, less those as white */
        int color_run;    /* how many of the latest were as black or, if negative, as white */
    } entrants[TOURNAMENT_MAX_ENTRANTS];
    bool have_met[TOURNAMENT_MAX_ENTRANTS][TOURNAMENT_MAX_ENTRANTS]; /* by person */
};

/* The caller frees it. */
struct tournament_tally *tournament_tally(const struct tournament_record *record);

static inline bool tournament_have_met(const struct tournament_record *record,
                                       const struct tournament_tally *tally, int a, int b)
{
    return tally->have_met[record->entrants[a].person][record->entrants[b].person];
}

static inline int meeting_half_points(const struct meeting *meeting, bool for_white)
{
    return meeting->score == SCORE_DRAW                                ? 1
           : meeting->score == (for_white ? SCORE_WHITE : SCORE_BLACK) ? 2
                                                                       : 0;
}
