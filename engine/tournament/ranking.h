/* A tournament's standings. */
#pragma once

#include "engine/tournament/record.h"

struct ranked_entrant {
    int entrant;
    int rank; /* from 1; shared by those whom no tie-break parts */
    double points;
    /* The sum of the opponents' points, and the same with each weighted by the score against them.
     * A Swiss bye counts as a win against someone with the player's own points. */
    double buchholz, sonneborn_berger;
    int wins; /* of games that were played */
};

/* Fills in one row for each entrant, best first: by points, Buchholz in a Swiss, Sonneborn-Berger,
 * and wins. Games that are still open count for nothing. */
void tournament_rank(const struct tournament_record *record, struct ranked_entrant *rows);
