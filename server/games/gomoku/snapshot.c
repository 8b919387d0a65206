/* A match's state, for one whose log has grown long. */
#include "engine/base/text.h"
#include "server/games/gomoku/match.h"

enum { SNAPSHOT_VERSION = 1 };

static json_t *save_side(const struct side *side)
{
    json_t *proposals = json_array();
    for (int kind = 0; kind < PROPOSAL_KINDS; kind++)
        json_array_append_new(proposals, json_pack("{s:b, s:I}", "stands", side->proposes[kind],
                                                   "seq", (json_int_t)side->proposed_at[kind]));
    return json_pack("{s:I, s:i, s:I, s:I, s:b, s:o, s:I, s:I, s:I}", "main_ms",
                     (json_int_t)side->clock.main_ms, "periods", side->clock.periods, "period_ms",
                     (json_int_t)side->clock.period_ms, "lag_ms", (json_int_t)side->clock.lag_ms,
                     "has_acted", side->has_acted, "proposals", proposals, "heard_ms",
                     (json_int_t)side->heard_ms, "left_ms", (json_int_t)side->left_ms,
                     "left_running_ms", (json_int_t)side->left_running_ms);
}

static struct side load_side(const json_t *json)
{
    struct side side = {{field_integer(json, "main_ms", 0), (int)field_integer(json, "periods", 0),
                         field_integer(json, "period_ms", 0), field_integer(json, "lag_ms", 0)},
                        .has_acted = field_boolean(json, "has_acted", false),
                        .heard_ms = field_integer(json, "heard_ms", 0),
                        .left_ms = field_integer(json, "left_ms", 0),
                        .left_running_ms = field_integer(json, "left_running_ms", 0)};
    for (size_t kind = 0; kind < PROPOSAL_KINDS; kind++) {
        const json_t *proposal = json_array_get(json_object_get(json, "proposals"), kind);
        side.proposes[kind] = field_boolean(proposal, "stands", false);
        side.proposed_at[kind] = field_integer(proposal, "seq", 0);
    }
    return side;
}

static json_t *save_opening(const struct gomoku_opening *opening)
{
    return json_pack("{s:s, s:i, s:b, s:i, s:o}", "step", gomoku_step_names[opening->step],
                     "stones", opening->stones, "adds_two", opening->adds_two, "offer_count",
                     opening->offer_count, "offers",
                     gomoku_points_to_json(opening->offers, opening->step == GOMOKU_STEP_PICK
                                                                ? opening->offer_count
                                                                : 0));
}

static bool load_points(const json_t *names, int size, int *points, size_t most)
{
    bool ok = json_array_size(names) <= most;
    for (size_t i = 0; ok && i < json_array_size(names); i++)
        ok = gomoku_point_from_name(json_string_value(json_array_get(names, i)), size, &points[i]);
    return ok;
}

static bool load_opening(const json_t *json, struct match *match)
{
    struct gomoku_opening *opening = &match->opening;
    opening->step =
        (enum gomoku_step)field_choice(json, "step", gomoku_step_names, GOMOKU_STEP_PLAY);
    opening->stones = (int)field_integer(json, "stones", 0);
    opening->adds_two = field_boolean(json, "adds_two", false);
    opening->offer_count = (int)field_integer(json, "offer_count", 0);
    return opening->offer_count >= 0 && opening->offer_count <= GOMOKU_MAX_OFFERS &&
           load_points(json_object_get(json, "offers"), match->board.size, opening->offers,
                       GOMOKU_MAX_OFFERS);
}

json_t *match_save(const struct room *room)
{
    const struct match *match = room->state;
    return json_pack(
        "{s:i, s:O, s:s, s:o, s:[o, o], s:b, s:I, s:o, s:O, s:O, s:O*, s:I, s:I, s:I, s:s, s:o, "
        "s:s, s:I, s:[b, b, b]}",
        "version", SNAPSHOT_VERSION, "terms", match->terms, "status", match_status(room), "players",
        match_players_to_json(match->seats), "sides", save_side(&match->sides[0]),
        save_side(&match->sides[1]), "is_swapped", match->is_swapped, "offered_ms",
        (json_int_t)match->offered_ms, "opening", save_opening(&match->opening), "moves",
        match->move_names, "forbidden", match->forbidden, "result", match->result, "position_seq",
        (json_int_t)match->position_seq, "turn_running_ms", (json_int_t)match->turn_running_ms,
        "turn_at_ms", (json_int_t)match->turn_at_ms, "next", match->next, "invited",
        match_players_to_json(match->invited), "report_to", match->report_to, "no_show_ms",
        (json_int_t)match->no_show_ms, "dropped_by", match->is_dropped_by[0],
        match->is_dropped_by[1], match->is_dropped_by[2]);
}

bool match_load(struct room *room, const json_t *snapshot)
{
    struct match *match = room->state;
    json_t *moves = json_object_get(snapshot, "moves");
    if (field_integer(snapshot, "version", 0) != SNAPSHOT_VERSION ||
        !match_take_terms(match, json_object_get(snapshot, "terms")) ||
        !load_opening(json_object_get(snapshot, "opening"), match) ||
        !load_points(moves, match->board.size, match->moves, MATCH_MAX_MOVES))
        return false;
    for (; (size_t)match->move_count < json_array_size(moves); match->move_count++)
        if (match->moves[match->move_count] != GOMOKU_PASS)
            match->board.stones[match->moves[match->move_count]] = (uint8_t)match_next_stone(match);
    match_players_from_json(json_object_get(snapshot, "players"), match->seats);
    match_players_from_json(json_object_get(snapshot, "invited"), match->invited);
    for (size_t i = 0; i < 2; i++)
        match->sides[i] = load_side(json_array_get(json_object_get(snapshot, "sides"), i));
    match->status =
        (enum match_status)field_choice(snapshot, "status", match_status_names, MATCH_OVER);
    match->is_swapped = field_boolean(snapshot, "is_swapped", false);
    match->offered_ms = field_integer(snapshot, "offered_ms", 0);
    match->position_seq = field_integer(snapshot, "position_seq", 0);
    match->turn_running_ms = field_integer(snapshot, "turn_running_ms", 0);
    match->turn_at_ms = field_integer(snapshot, "turn_at_ms", 0);
    match->result = json_deep_copy(json_object_get(snapshot, "result"));
    TEXT_COPY(match->report_to, field_text(snapshot, "report_to", ""));
    match->no_show_ms = field_integer(snapshot, "no_show_ms", 0);
    for (size_t i = 0; i < MATCH_HOLDERS; i++)
        match->is_dropped_by[i] =
            json_is_true(json_array_get(json_object_get(snapshot, "dropped_by"), i));
    TEXT_COPY(match->next, field_text(snapshot, "next", ""));
    return json_array_extend(match->move_names, moves) == 0 &&
           json_object_update(match->forbidden, json_object_get(snapshot, "forbidden")) == 0;
}
