#include "engine/tournament/record.h"

#include "engine/base/alloc.h"

const char *const tournament_system_names[] = {"swiss", "round_robin", NULL};
const char *const game_score_names[] = {"black", "white", "draw", "none", NULL};

static void count_side(const struct meeting *meeting, bool is_white, struct entrant_tally *entrant)
{
    int half_points = meeting_half_points(meeting, is_white), color = is_white ? -1 : 1;
    entrant->half_points += half_points;
    if (meeting->is_bye || meeting->is_forfeit)
        return;
    entrant->wins += half_points == 2;
    entrant->color_lead += color;
    entrant->color_run = color + (entrant->color_run * color > 0 ? entrant->color_run : 0);
}

struct tournament_tally *tournament_tally(const struct tournament_record *record)
{
    struct tournament_tally *tally = xcalloc(1, sizeof *tally);
    for (int i = 0; i < record->entrant_count; i++)
        tally->have_met[i][i] = true;
    for (size_t i = 0; i < record->meeting_count; i++) {
        const struct meeting *meeting = &record->meetings[i];
        count_side(meeting, false, &tally->entrants[meeting->black]);
        if (meeting->white == NO_ENTRANT) {
            tally->entrants[meeting->black].has_had_bye = true;
            continue;
        }
        count_side(meeting, true, &tally->entrants[meeting->white]);
        int black = record->entrants[meeting->black].person,
            white = record->entrants[meeting->white].person;
        tally->have_met[black][white] = tally->have_met[white][black] = true;
    }
    return tally;
}
