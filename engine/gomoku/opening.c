/* Every procedure is a path through the same few steps. B and W are whoever holds that colour at
 * the time, and a number is a stone that is placed:
 *
 *   Centre        B 1
 *   Swap2         B 1 2 3, W chooses; after add_two: W 4 5, B chooses
 *   Soosyrv-8     B 1 2 3, W chooses, W 4, W declares, B chooses, B offers, W picks
 *   Taraguchi-10  B 1, W chooses, W 2, B chooses, and so on to B 5, W chooses;
 *                 or, at the choice after 4, offer_ten: B offers, W picks
 *
 * They all exist because the first player wins a free game: whoever shapes the position must let
 * the other take either side of it, and so gains most by keeping it even. */
#include "engine/gomoku/opening.h"

#include "engine/base/alloc.h"

enum { FIRST_STONES = 3, FIFTH = 5 };

const char *const gomoku_procedure_names[] = {"center",   "free",        "swap2",
                                              "soosyrv8", "taraguchi10", NULL};
const char *const gomoku_step_names[] = {"play",  "place", "choose", "declare",
                                         "offer", "pick",  NULL};
const char *const gomoku_choice_names[] = {"keep", "swap", "add_two", "offer_ten", NULL};

static const struct {
    enum gomoku_action_kind takes;
    const char *demand;
} steps[] = {
    [GOMOKU_STEP_PLAY] = {GOMOKU_MOVE, "play a move"},
    [GOMOKU_STEP_PLACE] = {GOMOKU_MOVE, "place a stone with move"},
    [GOMOKU_STEP_CHOOSE] = {GOMOKU_CHOOSE, "choose whether to swap"},
    [GOMOKU_STEP_DECLARE] = {GOMOKU_DECLARE, "declare the number of fifth moves"},
    [GOMOKU_STEP_OFFER] = {GOMOKU_OFFER, "offer the fifth moves"},
    [GOMOKU_STEP_PICK] = {GOMOKU_MOVE, "pick an offered point with move"},
};

#define REFUSE(err, ...) error_set(err, ERR_CONFLICT, "opening_rule", __VA_ARGS__)

struct gomoku_opening gomoku_opening_start(enum gomoku_procedure procedure)
{
    return (struct gomoku_opening){procedure, procedure == GOMOKU_OPEN_FREE ? GOMOKU_STEP_PLAY
                                                                            : GOMOKU_STEP_PLACE};
}

bool gomoku_procedure_needs_center(enum gomoku_procedure procedure)
{
    return procedure != GOMOKU_OPEN_FREE && procedure != GOMOKU_OPEN_SWAP2;
}

enum gomoku_color gomoku_opening_actor(const struct gomoku_opening *opening, int move_count)
{
    enum gomoku_color next = move_count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    switch (opening->step) {
    case GOMOKU_STEP_PLACE:
        /* Elsewhere one player lays out stones of both colours, for the other to judge. */
        if (opening->procedure == GOMOKU_OPEN_TARAGUCHI10)
            return next;
        return move_count < FIRST_STONES ? GOMOKU_BLACK : GOMOKU_WHITE;
    case GOMOKU_STEP_CHOOSE:
        /* The choice is never with the one who placed the last stone. After Swap2's two more
         * stones that is white, although white is also to move. */
        return opening->adds_two ? GOMOKU_BLACK : next;
    case GOMOKU_STEP_DECLARE:
    case GOMOKU_STEP_PICK:
        return GOMOKU_WHITE;
    default:
        return next;
    }
}

/* The squares have sides 1, 3, 5, 7 and 9, so the radius is the number of stones so far. For three
 * stones that leaves just the 26 named openings, which Soosyrv-8 therefore need not look up. */
int gomoku_opening_radius(const struct gomoku_opening *opening)
{
    bool is_confined =
        opening->step == GOMOKU_STEP_PLACE && gomoku_procedure_needs_center(opening->procedure) &&
        (opening->stones < FIRST_STONES || opening->procedure == GOMOKU_OPEN_TARAGUCHI10);
    return is_confined ? opening->stones : GOMOKU_ANYWHERE;
}

bool gomoku_opening_allows_choice(const struct gomoku_opening *opening, enum gomoku_choice choice)
{
    if (opening->step != GOMOKU_STEP_CHOOSE)
        return false;
    if (choice == GOMOKU_ADD_TWO)
        return opening->procedure == GOMOKU_OPEN_SWAP2 && !opening->adds_two;
    if (choice == GOMOKU_OFFER_TEN)
        return opening->procedure == GOMOKU_OPEN_TARAGUCHI10 && opening->stones == FIFTH - 1;
    return true;
}

/* Keeping and swapping lead to the same step, since it is asked of a colour and not of a person. A
 * count of offers that is already set is Soosyrv-8's declaration, which now falls due. */
static void choose(struct gomoku_opening *opening, enum gomoku_choice choice)
{
    if (choice == GOMOKU_ADD_TWO) {
        opening->adds_two = true;
        opening->step = GOMOKU_STEP_PLACE;
    } else if (choice == GOMOKU_OFFER_TEN || opening->offer_count) {
        opening->offer_count = opening->offer_count ? opening->offer_count : GOMOKU_MAX_OFFERS;
        opening->step = GOMOKU_STEP_OFFER;
    } else {
        bool is_last = opening->procedure == GOMOKU_OPEN_SWAP2 || opening->stones == FIFTH;
        opening->step = is_last ? GOMOKU_STEP_PLAY : GOMOKU_STEP_PLACE;
    }
}

/* Makes the choice that `action` implies, if one is open and the same player would act after it:
 * over the board, nobody announces that they keep their colour. Swap2's last choice cannot be
 * implied, because black makes it and white moves next. */
static void skip_choice(struct gomoku_opening *opening, const struct gomoku_action *action)
{
    if (opening->step != GOMOKU_STEP_CHOOSE || action->kind == GOMOKU_CHOOSE || opening->adds_two)
        return;
    bool offers_ten =
        action->kind == GOMOKU_OFFER && gomoku_opening_allows_choice(opening, GOMOKU_OFFER_TEN);
    choose(opening, offers_ten ? GOMOKU_OFFER_TEN : GOMOKU_KEEP);
}

/* A picked fifth move ends the opening with no swap: the pick was white's means of evening it. */
static enum gomoku_step step_after_stone(const struct gomoku_opening *opening)
{
    int stones = opening->stones;
    if (opening->step == GOMOKU_STEP_PICK || opening->procedure == GOMOKU_OPEN_CENTER)
        return GOMOKU_STEP_PLAY;
    if (opening->procedure == GOMOKU_OPEN_TARAGUCHI10 || stones == FIRST_STONES || stones == FIFTH)
        return GOMOKU_STEP_CHOOSE;
    return opening->procedure == GOMOKU_OPEN_SOOSYRV8 && stones > FIRST_STONES ? GOMOKU_STEP_DECLARE
                                                                               : GOMOKU_STEP_PLACE;
}

void gomoku_opening_advance(struct gomoku_opening *opening, const struct gomoku_action *action)
{
    skip_choice(opening, action);
    switch (action->kind) {
    case GOMOKU_MOVE:
        if (opening->step != GOMOKU_STEP_PLAY) {
            opening->stones++;
            opening->step = step_after_stone(opening);
        }
        break;
    case GOMOKU_CHOOSE:
        choose(opening, action->choice);
        break;
    case GOMOKU_DECLARE:
        opening->offer_count = action->count;
        opening->step = GOMOKU_STEP_CHOOSE;
        break;
    case GOMOKU_OFFER:
        for (int i = 0; i < action->count; i++)
            opening->offers[i] = action->points[i];
        opening->step = GOMOKU_STEP_PICK;
        break;
    }
}

static bool check_vacant(const struct gomoku_board *board, int point, struct error *err)
{
    char name[GOMOKU_NAME_SIZE];
    return gomoku_is_vacant(board, point) ||
           error_set(err, ERR_CONFLICT, "occupied", "%s holds a stone",
                     gomoku_point_name(point, name));
}

static bool check_move(const struct gomoku_opening *opening, const struct gomoku_board *board,
                       int move_count, int point, struct error *err)
{
    /* Renju's limit on passing holds under every rule, so that no game is drawn on a bare board. */
    if (point == GOMOKU_PASS)
        return (opening->step == GOMOKU_STEP_PLAY && move_count >= FIRST_STONES) ||
               REFUSE(err, "there is no passing in the opening or the first three moves");
    if (!check_vacant(board, point, err))
        return false;
    if (opening->step == GOMOKU_STEP_PICK) {
        for (int i = 0; i < opening->offer_count; i++)
            if (opening->offers[i] == point)
                return true;
        return REFUSE(err, "the fifth move must be one of those offered");
    }
    int center = gomoku_center(board->size), radius = gomoku_opening_radius(opening);
    if (abs(gomoku_x(point) - gomoku_x(center)) <= radius &&
        abs(gomoku_y(point) - gomoku_y(center)) <= radius)
        return true;
    char name[GOMOKU_NAME_SIZE];
    return radius ? REFUSE(err, "move %d goes in the central %d by %d square", move_count + 1,
                           2 * radius + 1, 2 * radius + 1)
                  : REFUSE(err, "the first stone goes on %s", gomoku_point_name(center, name));
}

/* Symmetric fifth moves make the same game, and would leave white fewer choices than were due. */
static bool check_offer(const struct gomoku_opening *opening, const struct gomoku_board *board,
                        const struct gomoku_action *action, struct error *err)
{
    if (action->count != opening->offer_count)
        return REFUSE(err, "the number of fifth moves to offer is %d", opening->offer_count);
    int classes[GOMOKU_POINTS];
    gomoku_symmetry_classes(board, classes);
    char name[GOMOKU_NAME_SIZE], other[GOMOKU_NAME_SIZE];
    for (int i = 0; i < action->count; i++) {
        int point = action->points[i];
        if (!check_vacant(board, point, err))
            return false;
        for (int j = 0; j < i; j++)
            if (classes[action->points[j]] == classes[point])
                return REFUSE(err, "%s and %s are the same or symmetric; offer only one of them",
                              gomoku_point_name(action->points[j], other),
                              gomoku_point_name(point, name));
    }
    return true;
}

bool gomoku_opening_check(const struct gomoku_opening *opening, const struct gomoku_board *board,
                          int move_count, const struct gomoku_action *action, struct error *err)
{
    /* The action is judged after the choice that it implies, but a refusal names the step that the
     * player sees. */
    struct gomoku_opening chosen = *opening;
    skip_choice(&chosen, action);
    if (steps[chosen.step].takes != action->kind)
        return REFUSE(err, "%s must now %s",
                      gomoku_color_name(gomoku_opening_actor(opening, move_count)),
                      steps[opening->step].demand);
    switch (action->kind) {
    case GOMOKU_MOVE:
        return check_move(&chosen, board, move_count, action->point, err);
    case GOMOKU_CHOOSE:
        return gomoku_opening_allows_choice(opening, action->choice) ||
               REFUSE(err, "%s is not a choice at this step", gomoku_choice_names[action->choice]);
    case GOMOKU_DECLARE:
        return (action->count >= 1 && action->count <= GOMOKU_MAX_DECLARED) ||
               REFUSE(err, "declare from 1 to %d fifth moves", GOMOKU_MAX_DECLARED);
    default:
        return check_offer(&chosen, board, action, err);
    }
}
