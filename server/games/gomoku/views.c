/* What a match shows. Events carry the fields that they change under the same names. */
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/timing.h"

/* No opening procedure reaches past this move. */
enum { OPENING_MOVES = 6 };

const char *const match_status_names[] = {"waiting", "playing", "over", NULL};

json_t *match_players_to_json(const struct player seats[2])
{
    return json_pack("{s:o, s:o}", "black", player_to_json(&seats[0]), "white",
                     player_to_json(&seats[1]));
}

void match_players_from_json(const json_t *json, struct player seats[2])
{
    seats[0] = player_from_json(json_object_get(json, "black"));
    seats[1] = player_from_json(json_object_get(json, "white"));
}

void match_describe_seats(const struct match *match, json_t *json)
{
    json_object_set_new(json, "players", match_players_to_json(match->seats));
    if (match_awaits_invited(match))
        json_object_set_new(json, "invited", match_players_to_json(match->invited));
}

json_t *match_proposals_to_json(const struct match *match)
{
    json_t *proposals = json_object();
    for (int kind = 0; kind < PROPOSAL_KINDS; kind++)
        for (int i = 0; i < 2; i++)
            if (match->sides[i].proposes[kind])
                json_object_set_new(proposals, proposal_names[kind],
                                    json_string(i ? "white" : "black"));
    return proposals;
}

static json_t *choices_to_json(const struct gomoku_opening *opening)
{
    json_t *choices = json_array();
    for (int choice = 0; gomoku_choice_names[choice]; choice++)
        if (gomoku_opening_allows_choice(opening, (enum gomoku_choice)choice))
            json_array_append_new(choices, json_string(gomoku_choice_names[choice]));
    return choices;
}

/* The sets of points of which an offer may hold only one each. */
static json_t *symmetric_sets_to_json(const struct gomoku_board *board)
{
    int classes[GOMOKU_POINTS], members[GOMOKU_POINTS];
    gomoku_symmetry_classes(board, classes);
    json_t *sets = json_array();
    for (int first = 0; first < GOMOKU_POINTS; first++) {
        int count = 0;
        for (int point = first; classes[first] == first && point < GOMOKU_POINTS; point++)
            if (classes[point] == first)
                members[count++] = point;
        if (count > 1)
            json_array_append_new(sets, gomoku_points_to_json(members, count));
    }
    return sets;
}

static json_t *step_to_json(const struct match *match)
{
    const struct gomoku_opening *opening = &match->opening;
    if (match->status != MATCH_PLAYING || opening->step == GOMOKU_STEP_PLAY)
        return json_null();
    json_t *step = json_pack("{s:s}", "kind", gomoku_step_names[opening->step]);
    if (gomoku_opening_radius(opening) != GOMOKU_ANYWHERE)
        json_object_set_new(step, "radius", json_integer(gomoku_opening_radius(opening)));
    if (opening->offer_count)
        json_object_set_new(step, "count", json_integer(opening->offer_count));
    if (opening->step == GOMOKU_STEP_CHOOSE)
        json_object_set_new(step, "choices", choices_to_json(opening));
    if (opening->step == GOMOKU_STEP_OFFER)
        json_object_set_new(step, "symmetric", symmetric_sets_to_json(&match->board));
    if (opening->step == GOMOKU_STEP_PICK)
        json_object_set_new(step, "points",
                            gomoku_points_to_json(opening->offers, opening->offer_count));
    return step;
}

static void describe_turn(const struct match *match, json_t *json)
{
    const char *turn = gomoku_color_name(match_turn(match));
    json_object_set_new(json, "turn", turn ? json_string(turn) : json_null());
    json_object_set_new(json, "step", step_to_json(match));
    json_object_set_new(json, "proposals", match_proposals_to_json(match));
}

const char *match_opening_name(const struct match *match)
{
    enum gomoku_procedure procedure = match->opening.procedure;
    bool is_named = match->board.rule == GOMOKU_RENJU || procedure == GOMOKU_OPEN_SOOSYRV8 ||
                    procedure == GOMOKU_OPEN_TARAGUCHI10;
    return is_named ? gomoku_opening_name(match->board.size, match->moves, match->move_count)
                    : NULL;
}

static void describe_opening(const struct match *match, json_t *json)
{
    const char *name = match_opening_name(match);
    json_object_set_new(json, "begun", json_boolean(match_has_begun(match)));
    json_object_set_new(json, "opening_moves", json_integer(match->opening.stones));
    json_object_set_new(json, "opening_name", name ? json_string(name) : json_null());
}

void match_describe(const struct match *match, json_t *json)
{
    describe_turn(match, json);
    if (match->move_count <= match->given_moves + OPENING_MOVES)
        describe_opening(match, json);
}

void match_describe_fouls(const struct match *match, json_t *json)
{
    if (match->board.rule == GOMOKU_RENJU && match->fouls == FOULS_BLOCK)
        json_object_set_new(json, "forbidden", gomoku_forbidden_to_json(&match->board));
}

/* What a view and a summary have in common. */
static void show_game(const struct room *room, json_t *json)
{
    const struct match *match = room->state;
    json_object_update(json, match->terms);
    match_describe_seats(match, json);
    json_object_set(json, "moves", match->move_names);
    json_object_set(json, "result", match->result ? match->result : json_null());
    json_object_set_new(json, "away", match_away_to_json(match, room));
    if (match->report_to[0])
        json_object_set_new(json, "tournament", json_string(match->report_to));
    if (match->no_show_ms)
        json_object_set_new(json, "no_show_s", json_integer(match->no_show_ms / 1000));
}

void match_summarise(const struct room *room, json_t *summary)
{
    const struct match *match = room->state;
    const char *turn = gomoku_color_name(match_turn(match));
    show_game(room, summary);
    json_object_set_new(summary, "turn", turn ? json_string(turn) : json_null());
    if (match_turn_ends_ms(room) != INT64_MAX)
        json_object_set_new(summary, "due_ms", json_integer(match_turn_ends_ms(room)));
}

const char *match_status(const struct room *room)
{
    return match_status_names[((const struct match *)room->state)->status];
}

void match_view(const struct room *room, const struct player *viewer, json_t *view)
{
    (void)viewer;
    const struct match *match = room->state;
    json_object_set_new(view, "status", json_string(match_status(room)));
    show_game(room, view);
    describe_turn(match, view);
    describe_opening(match, view);
    json_object_set(view, "forbidden", match->forbidden);
    json_object_set_new(view, "times", match_times_to_json(match, room, hall_now_ms(room->hall)));
    json_object_set_new(view, "next", match->next[0] ? json_string(match->next) : json_null());
}
