/* Everyone meets everyone: by the circle schedule, and after a late entry by matchings. */
#include "engine/base/alloc.h"
#include "engine/tournament/matching.h"
#include "engine/tournament/pairing.h"

struct robin_field {
    const struct tournament_record *record;
    struct tournament_tally *tally;
    int games_left[TOURNAMENT_MAX_ENTRANTS];
    int most_left;
};

static bool is_playing(const struct tournament_record *record, int entrant)
{
    return entrant < record->entrant_count && !record->entrants[entrant].has_withdrawn;
}

static bool must_meet(const struct robin_field *field, int a, int b)
{
    return is_playing(field->record, a) && is_playing(field->record, b) &&
           !tournament_have_met(field->record, field->tally, a, b);
}

static struct robin_field survey(const struct tournament_record *record)
{
    struct robin_field field = {record, tournament_tally(record)};
    for (int a = 0; a < record->entrant_count; a++) {
        for (int b = 0; b < record->entrant_count; b++)
            field.games_left[a] += must_meet(&field, a, b);
        field.most_left = MAX_OF(field.most_left, field.games_left[a]);
    }
    return field;
}

/* An odd number has an empty place in the circle. */
static int circle_size(const struct tournament_record *record)
{
    return record->starter_count + record->starter_count % 2;
}

static bool is_on_schedule(const struct tournament_record *record)
{
    return record->entrant_count == record->starter_count &&
           record->round_count < circle_size(record) - 1;
}

/* The last place stays put while the others turn. Each has black and white nearly in turn. */
static struct meeting scheduled_game(int size, int round, int board)
{
    int turning = size - 1;
    int a = (round + board) % turning, b = board ? (round + turning - board) % turning : turning;
    bool turns = board ? board % 2 == 0 : round % 2;
    return (struct meeting){turns ? b : a, turns ? a : b, .score = SCORE_OPEN};
}

static bool is_person_playing(const struct tournament_record *record, int entrant)
{
    for (int i = 0; i < record->entrant_count; i++)
        if (record->entrants[i].person == record->entrants[entrant].person && is_playing(record, i))
            return true;
    return false;
}

/* `absent` may be NO_ENTRANT. */
static bool is_owed_bye(const struct robin_field *field, int entrant, int absent)
{
    const struct tournament_record *record = field->record;
    if (!is_playing(record, entrant))
        return false;
    if (absent == NO_ENTRANT)
        return record->starter_count % 2 && !field->tally->entrants[entrant].has_had_bye;
    return !is_playing(record, absent) &&
           !tournament_have_met(record, field->tally, entrant, absent) &&
           !is_person_playing(record, absent);
}

/* Counts it at once, so that it is not owed again. */
static struct meeting give_bye(struct robin_field *field, int entrant, int absent)
{
    const struct entrant_standing *entrants = field->record->entrants;
    if (absent != NO_ENTRANT)
        field->tally->have_met[entrants[entrant].person][entrants[absent].person] = true;
    return meeting_as_bye(entrant, absent);
}

static void follow_schedule(struct robin_field *field, struct paired_round *round)
{
    const struct tournament_record *record = field->record;
    int size = circle_size(record);
    for (int board = 0; board < size / 2; board++) {
        struct meeting game = scheduled_game(size, record->round_count, board);
        if (must_meet(field, game.black, game.white))
            round->meetings[round->count++] = game;
    }
    for (int board = 0; round->count && board < size / 2; board++) {
        struct meeting game = scheduled_game(size, record->round_count, board);
        bool is_black = is_playing(record, game.black);
        int present = is_black ? game.black : game.white;
        int absent = is_black ? game.white : game.black;
        if (absent == record->entrant_count)
            absent = NO_ENTRANT;
        if (is_owed_bye(field, present, absent))
            round->meetings[round->count++] = give_bye(field, present, absent);
    }
}

/* As many games as can be, and first for those who have the most left to play. */
static void catch_up(struct robin_field *field, struct paired_round *round)
{
    enum { GAME_WEIGHT = TOURNAMENT_MAX_ENTRANTS * TOURNAMENT_MAX_ENTRANTS };
    int count = field->record->entrant_count, mates[TOURNAMENT_MAX_ENTRANTS];
    int64_t *weights = xcalloc((size_t)count * (size_t)count, sizeof *weights);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            if (must_meet(field, a, b))
                weights[a * count + b] = GAME_WEIGHT + field->games_left[a] + field->games_left[b];
    matching_solve(count, weights, mates);
    free(weights);
    for (int a = 0; a < count; a++)
        if (mates[a] > a)
            round->meetings[round->count++] = meeting_in_due_colors(field->tally, a, mates[a]);
    for (int a = 0; a < count; a++)
        for (int absent = NO_ENTRANT; mates[a] == UNMATCHED && absent < count; absent++)
            if (is_owed_bye(field, a, absent)) {
                round->meetings[round->count++] = give_bye(field, a, absent);
                break;
            }
}

bool round_robin_pair(const struct tournament_record *record, struct paired_round *round)
{
    struct robin_field field = survey(record);
    round->count = 0;
    if (field.most_left && is_on_schedule(record))
        follow_schedule(&field, round);
    /* Withdrawals can leave a round of the schedule with no game in it. */
    if (field.most_left && !round->count)
        catch_up(&field, round);
    free(field.tally);
    return round->count > 0;
}

int round_robin_rounds_left(const struct tournament_record *record)
{
    struct robin_field field = survey(record);
    free(field.tally);
    int scheduled = circle_size(record) - 1 - record->round_count;
    return field.most_left && is_on_schedule(record) ? MAX_OF(scheduled, field.most_left)
                                                     : field.most_left;
}

struct meeting *round_robin_owed_byes(const struct tournament_record *record, size_t *count)
{
    struct robin_field field = {record, tournament_tally(record)};
    struct meeting *byes = NULL;
    size_t capacity = 0;
    *count = 0;
    for (int entrant = 0; entrant < record->entrant_count; entrant++)
        for (int absent = NO_ENTRANT; absent < record->entrant_count; absent++)
            if (is_owed_bye(&field, entrant, absent)) {
                byes = xgrow(byes, &capacity, *count + 1, sizeof *byes);
                byes[(*count)++] = give_bye(&field, entrant, absent);
            }
    free(field.tally);
    return byes;
}
