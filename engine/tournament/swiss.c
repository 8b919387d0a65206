/* A Swiss round as one maximum-weight matching. With an odd number, the bye is one more vertex. */
#include "engine/base/alloc.h"
#include "engine/tournament/matching.h"
#include "engine/tournament/pairing.h"

#include <string.h>

/* An edge weighs a pair less its costs. One unit of each cost outweighs all the lesser ones of a
 * whole round: 128 pairs, with at most 255 in order, 15 in colour, and a gap of 100 half points. */
#define COLOR_UNIT (INT64_C(1) << 15)
#define SCORE_UNIT (COLOR_UNIT << 11)
#define BYE_UNIT (SCORE_UNIT << 21)
#define PAIR_WEIGHT (BYE_UNIT << 7)
_Static_assert(TOURNAMENT_MAX_ENTRANTS <= 256 && SWISS_MAX_ROUNDS <= 50, "the units need widening");

enum { MOST_COLOR_COST = 15, ALTERNATIVES = 8 };

struct swiss_field {
    const struct tournament_record *record;
    struct tournament_tally *tally;
    int count, vertex_count;
    struct swiss_place {
        int entrant, half_points, rating;
        int group_size; /* how many have the same score */
    } places[TOURNAMENT_MAX_ENTRANTS];
    int64_t *weights;
};

static int compare_places(const void *first, const void *second)
{
    const struct swiss_place *a = first, *b = second;
    return a->half_points != b->half_points ? b->half_points - a->half_points
           : a->rating != b->rating         ? b->rating - a->rating
                                            : a->entrant - b->entrant;
}

static void rank_field(struct swiss_field *field)
{
    const struct tournament_record *record = field->record;
    struct swiss_place *places = field->places;
    for (int i = 0; i < record->entrant_count; i++)
        if (!record->entrants[i].has_withdrawn)
            places[field->count++] = (struct swiss_place){i, field->tally->entrants[i].half_points,
                                                          record->entrants[i].rating};
    qsort(places, (size_t)field->count, sizeof *places, compare_places);
    for (int start = 0, end = 0; start < field->count; start = end) {
        while (end < field->count && places[end].half_points == places[start].half_points)
            end++;
        for (int i = start; i < end; i++)
            places[i].group_size = end - start;
    }
    field->vertex_count = field->count + field->count % 2;
}

/* The lesser wish of two who are due the same colour. */
static int color_cost(const struct entrant_tally *a, const struct entrant_tally *b)
{
    int first = entrant_color_wish(a), second = entrant_color_wish(b);
    int denied = first * second > 0 ? MIN_OF(abs(first), abs(second)) : 0;
    return MIN_OF(denied * denied / 2 + (denied > 0), MOST_COLOR_COST);
}

/* For places with `upper` before `lower`. */
static int64_t weigh_game(const struct swiss_field *field, int upper, int lower)
{
    const struct swiss_place *a = &field->places[upper], *b = &field->places[lower];
    if (tournament_have_met(field->record, field->tally, a->entrant, b->entrant))
        return 0;
    int gap = a->half_points - b->half_points;
    int order = gap ? lower - upper : abs(lower - upper - a->group_size / 2);
    return PAIR_WEIGHT - SCORE_UNIT * gap * gap - order -
           COLOR_UNIT *
               color_cost(&field->tally->entrants[a->entrant], &field->tally->entrants[b->entrant]);
}

static int64_t weigh_bye(const struct swiss_field *field, int place)
{
    const struct entrant_tally *entrant = &field->tally->entrants[field->places[place].entrant];
    return entrant->has_had_bye
               ? 0
               : PAIR_WEIGHT - BYE_UNIT * entrant->half_points - (field->count - 1 - place);
}

static void set_weight(const struct swiss_field *field, int64_t *weights, int a, int b,
                       int64_t weight)
{
    weights[a * field->vertex_count + b] = weights[b * field->vertex_count + a] = weight;
}

static bool match_all(const struct swiss_field *field, const int64_t *weights, int *mates)
{
    matching_solve(field->vertex_count, weights, mates);
    for (int i = 0; i < field->vertex_count; i++)
        if (mates[i] == UNMATCHED)
            return false;
    return true;
}

static bool leaves_a_round(const struct swiss_field *field, const int *mates)
{
    int size = field->vertex_count, fewest = size, next_mates[TOURNAMENT_MAX_ENTRANTS];
    int64_t *left = xcalloc((size_t)size * (size_t)size, sizeof *left);
    for (int a = 0; a < size; a++) {
        int opponents = 0;
        for (int b = 0; b < size; b++) {
            left[a * size + b] = field->weights[a * size + b] && mates[a] != b;
            opponents += (int)left[a * size + b];
        }
        fewest = MIN_OF(fewest, opponents);
    }
    /* By Dirac's theorem there is a cycle through all, if each may still meet half of them. */
    bool leaves = 2 * fewest >= size || match_all(field, left, next_mates);
    free(left);
    return leaves;
}

/* Tries doing without one pair at a time, from the lowest board up. */
static void avoid_dead_end(const struct swiss_field *field, int *mates)
{
    int size = field->vertex_count, others[TOURNAMENT_MAX_ENTRANTS];
    bool is_found = leaves_a_round(field, mates);
    for (int a = size - 1, tries = 0; !is_found && a >= 0 && tries < ALTERNATIVES; a--) {
        int b = mates[a];
        if (b < a)
            continue;
        tries++;
        int64_t weight = field->weights[a * size + b];
        set_weight(field, field->weights, a, b, 0);
        bool is_whole = match_all(field, field->weights, others);
        set_weight(field, field->weights, a, b, weight);
        is_found = is_whole && leaves_a_round(field, others);
        if (is_found)
            memcpy(mates, others, (size_t)size * sizeof *mates);
    }
}

static void list_meetings(const struct swiss_field *field, const int *mates,
                          struct paired_round *round)
{
    for (int upper = 0; upper < field->count; upper++) {
        if (mates[upper] < upper || mates[upper] == field->count)
            continue;
        /* Where neither is more due black, the upper player has it on every other board. */
        int pair[] = {field->places[upper].entrant, field->places[mates[upper]].entrant};
        int first = (round->count + field->record->round_count) % 2;
        round->meetings[round->count++] =
            meeting_in_due_colors(field->tally, pair[first], pair[!first]);
    }
    if (field->count % 2)
        round->meetings[round->count++] =
            meeting_as_bye(field->places[mates[field->count]].entrant, NO_ENTRANT);
}

bool swiss_pair(const struct tournament_record *record, bool is_followed,
                struct paired_round *round)
{
    struct swiss_field field = {record, tournament_tally(record)};
    rank_field(&field);
    int size = field.vertex_count, mates[TOURNAMENT_MAX_ENTRANTS];
    field.weights = xcalloc((size_t)size * (size_t)size + 1, sizeof *field.weights);
    for (int a = 0; a < size; a++)
        for (int b = a + 1; b < size; b++)
            set_weight(&field, field.weights, a, b,
                       b == field.count ? weigh_bye(&field, a) : weigh_game(&field, a, b));
    round->count = 0;
    if (field.count >= 2 && match_all(&field, field.weights, mates)) {
        if (is_followed)
            avoid_dead_end(&field, mates);
        list_meetings(&field, mates, round);
    }
    free(field.weights);
    free(field.tally);
    return round->count > 0;
}

int swiss_usual_rounds(int entrant_count)
{
    int rounds = 1;
    while (1 << rounds < entrant_count)
        rounds++;
    return rounds;
}
