#include "engine/tournament/ranking.h"

#include "engine/base/alloc.h"

static void count_opponent(struct ranked_entrant *row, double points, int half_points)
{
    row->buchholz += points;
    row->sonneborn_berger += points * half_points / 2;
}

/* Halves and quarters are exact in a double. */
static int compare_merit(const struct ranked_entrant *a, const struct ranked_entrant *b,
                         enum tournament_system system)
{
    const double leads[] = {a->points - b->points,
                            system == SYSTEM_SWISS ? a->buchholz - b->buchholz : 0,
                            a->sonneborn_berger - b->sonneborn_berger, a->wins - b->wins};
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if (leads[i] != 0)
            return leads[i] > 0 ? -1 : 1;
    return 0;
}

static int compare_rows(const void *first, const void *second, void *system)
{
    const struct ranked_entrant *a = first, *b = second;
    int order = compare_merit(a, b, *(enum tournament_system *)system);
    return order ? order : a->entrant - b->entrant;
}

void tournament_rank(const struct tournament_record *record, struct ranked_entrant *rows)
{
    enum tournament_system system = record->system;
    struct tournament_tally *tally = tournament_tally(record);
    for (int i = 0; i < record->entrant_count; i++)
        rows[i] = (struct ranked_entrant){i, .points = tally->entrants[i].half_points / 2.0,
                                          .wins = tally->entrants[i].wins};
    free(tally);
    for (size_t i = 0; i < record->meeting_count; i++) {
        const struct meeting *meeting = &record->meetings[i];
        struct ranked_entrant *black = &rows[meeting->black];
        if (meeting->white == NO_ENTRANT) {
            count_opponent(black, system == SYSTEM_SWISS ? black->points : 0, 2);
        } else if (meeting->score != SCORE_OPEN) {
            struct ranked_entrant *white = &rows[meeting->white];
            count_opponent(black, white->points, meeting_half_points(meeting, false));
            count_opponent(white, black->points, meeting_half_points(meeting, true));
        }
    }
    qsort_r(rows, (size_t)record->entrant_count, sizeof *rows, compare_rows, &system);
    for (int i = 0; i < record->entrant_count; i++)
        rows[i].rank =
            i && !compare_merit(&rows[i - 1], &rows[i], system) ? rows[i - 1].rank : i + 1;
}
