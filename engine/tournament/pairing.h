/* Who plays whom in the next round. */
#pragma once

#include "engine/tournament/record.h"

/* At least one game, top board first, and then the byes. */
struct paired_round {
    struct meeting meetings[TOURNAMENT_MAX_ENTRANTS];
    int count;
};

/* swiss.c. Nobody meets twice or has two byes: false only if that cannot be. Within that, in order:
 * the bye goes to the lowest score, the squares of the gaps in score are least, colours are
 * balanced, and the upper half of each score meets its lower half. If `is_followed`, a pairing that
 * would leave none for the round after gives way to one of the next best that does. */
bool swiss_pair(const struct tournament_record *record, bool is_followed,
                struct paired_round *round);
/* Enough to leave one player with a perfect score. */
int swiss_usual_rounds(int entrant_count);

/* round_robin.c. False once all who have not withdrawn have met. */
bool round_robin_pair(const struct tournament_record *record, struct paired_round *round);
/* 0 once all have met. After a late entry it may turn out to be too few. */
int round_robin_rounds_left(const struct tournament_record *record);
/* Everyone is due a bye for each opponent who has withdrawn, and one more if the first round had an
 * odd number. Returns those that have not been given, for the caller to free. */
struct meeting *round_robin_owed_byes(const struct tournament_record *record, size_t *count);

/* For those two. */

static inline struct meeting meeting_as_bye(int entrant, int absent)
{
    return (struct meeting){entrant, absent, true, SCORE_BLACK};
}

/* Positive for one who is due black, negative for white; the further from 0, the more so. */
static inline int entrant_color_wish(const struct entrant_tally *entrant)
{
    return -2 * entrant->color_lead - entrant->color_run;
}

/* Gives black to whoever is more due it, and else to `a`. */
static inline struct meeting meeting_in_due_colors(const struct tournament_tally *tally, int a,
                                                   int b)
{
    bool turns = entrant_color_wish(&tally->entrants[b]) > entrant_color_wish(&tally->entrants[a]);
    return (struct meeting){turns ? b : a, turns ? a : b, .score = SCORE_OPEN};
}
