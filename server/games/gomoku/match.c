/* A match as a room: how its log becomes its state. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/games.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/study/running.h"
#include "server/games/gomoku/timing.h"

static void open_match(struct room *room)
{
    struct match *match = room->state = xcalloc(1, sizeof *match);
    match->move_names = json_array();
    match->forbidden = json_object();
}

static void close_match(struct room *room)
{
    struct match *match = room->state;
    json_decref(match->terms);
    json_decref(match->move_names);
    json_decref(match->forbidden);
    json_decref(match->result);
    free(match);
}

static bool apply_seating(struct match *match, const struct event *event)
{
    match_players_from_json(json_object_get(event->data, "players"), match->seats);
    match_players_from_json(json_object_get(event->data, "invited"), match->invited);
    match_settle_status(match);
    match->offered_ms = event->at_ms;
    return !match->result;
}

static bool apply_terms(struct match *match, const struct event *event)
{
    match->position_seq = event->seq;
    TEXT_COPY(match->report_to, field_text(event->secret, "report_to", ""));
    match->no_show_ms = field_integer(event->secret, "no_show_s", 0) * 1000;
    json_array_extend(match->move_names, json_object_get(event->data, "position"));
    json_object_update(match->forbidden, json_object_get(event->data, "forbidden"));
    return match_take_terms(match, event->data) && apply_seating(match, event);
}

/* Brings what views are made from into step with the board. */
static void note_position(struct match *match, const struct event *event)
{
    match->position_seq = event->seq;
    if (match_has_turn_limit(match))
        match->offered_ms = event->at_ms;
    while (json_array_size(match->move_names) > (size_t)match->move_count)
        json_array_remove(match->move_names, json_array_size(match->move_names) - 1);
    if (json_array_size(match->move_names) < (size_t)match->move_count)
        json_array_append(match->move_names, json_object_get(event->data, "point"));
    json_t *forbidden = json_object_get(event->data, "forbidden");
    if (forbidden) {
        json_decref(match->forbidden);
        match->forbidden = json_incref(forbidden);
    }
}

/* The rules are not asked again, so that a later correction to them cannot spoil a stored game. */
static bool apply_action(struct match *match, const struct event *event)
{
    enum gomoku_action_kind kind =
        (enum gomoku_action_kind)text_index(action_event_names, event->type);
    struct gomoku_action action;
    struct error err;
    if (match->status != MATCH_PLAYING || match->move_count == MATCH_MAX_MOVES ||
        !match_action_from_json(kind, event->data, match->board.size, &action, &err) ||
        action.count < 0 || action.count > GOMOKU_MAX_OFFERS)
        return false;
    match_act(match, &action);
    note_position(match, event);
    return true;
}

static bool apply_takeback(struct match *match, const struct event *event)
{
    int64_t move_count = field_integer(event->data, "move_count", -1);
    if (move_count < match->given_moves || move_count >= match->move_count)
        return false;
    match_take_back(match, (int)move_count);
    note_position(match, event);
    return true;
}

static bool apply_restart(struct match *match, const struct event *event)
{
    match_reset(match);
    note_position(match, event);
    return true;
}

static struct side *side_of_event(struct match *match, const struct event *event)
{
    return match_edit_side(match, gomoku_color_from_name(field_text(event->data, "color", "")));
}

static bool apply_proposal(struct match *match, const struct event *event)
{
    int proposal = field_choice(event->data, "proposal", proposal_names, -1);
    if (proposal < 0)
        return false;
    struct side *side = side_of_event(match, event);
    side->proposes[proposal] = text_equal(event->type, "proposed");
    if (side->proposes[proposal])
        side->proposed_at[proposal] = match->position_seq;
    return true;
}

static bool apply_attendance(struct match *match, const struct event *event)
{
    struct side *side = side_of_event(match, event);
    side->left_ms = text_equal(event->type, "left") ? event->at_ms : 0;
    side->left_running_ms = field_integer(event->secret, "running_ms", 0);
    side->heard_ms = event->at_ms;
    return true;
}

static bool apply_ending(struct match *match, const struct event *event)
{
    if (match->result)
        return false;
    match_end(match);
    match->result = json_deep_copy(json_object_get(event->data, "result"));
    return match->result != NULL;
}

static bool apply_rematch(struct match *match, const struct event *event)
{
    TEXT_COPY(match->next, field_text(event->data, "next", ""));
    match->sides[0].proposes[PROPOSAL_REMATCH] = match->sides[1].proposes[PROPOSAL_REMATCH] = false;
    return true;
}

static bool apply_dropping(struct match *match, const struct event *event)
{
    for (size_t i = 0; i < json_array_size(event->secret); i++) {
        json_int_t holder = json_integer_value(json_array_get(event->secret, i));
        if (holder < 0 || holder >= MATCH_HOLDERS)
            return false;
        match->is_dropped_by[holder] = true;
    }
    return true;
}

static const struct {
    const char *type;
    bool (*apply)(struct match *match, const struct event *event);
} appliers[] = {
    {"moved", apply_action},        {"chose", apply_action},      {"declared", apply_action},
    {"offered", apply_action},      {"arranged", apply_terms},    {"joined", apply_seating},
    {"took_back", apply_takeback},  {"restarted", apply_restart}, {"proposed", apply_proposal},
    {"declined", apply_proposal},   {"withdrew", apply_proposal}, {"left", apply_attendance},
    {"returned", apply_attendance}, {"ended", apply_ending},      {"rematched", apply_rematch},
    {"seated", apply_seating},      {"dropped", apply_dropping},
};

static bool apply(struct room *room, const struct event *event)
{
    struct match *match = room->state;
    size_t row = 0;
    while (row < COUNT_OF(appliers) && !text_equal(appliers[row].type, event->type))
        row++;
    if (row == COUNT_OF(appliers) || !appliers[row].apply(match, event))
        return false;
    match_apply_times(match, event);
    for (int i = 0; i < 2; i++)
        if (text_equal(match->seats[i].id, event->actor))
            match->sides[i].heard_ms = event->at_ms;
    return true;
}

static void replace_player(struct room *room, const char *old_id, const struct player *player)
{
    struct match *match = room->state;
    for (int i = 0; i < 2; i++) {
        if (text_equal(match->invited[i].id, old_id))
            match->invited[i] = *player;
        if (!text_equal(match->seats[i].id, old_id))
            continue;
        match->seats[i] = *player;
        if (text_equal(old_id, player->id))
            match->sides[0].proposes[PROPOSAL_REMATCH] =
                match->sides[1].proposes[PROPOSAL_REMATCH] = false;
    }
}

static json_t *clocks(const struct room *room)
{
    const struct match *match = room->state;
    return match->status == MATCH_OVER
               ? NULL
               : json_pack("{s:o, s:o}", "times",
                           match_times_to_json(match, room, hall_now_ms(room->hall)), "away",
                           match_away_to_json(match, room));
}

static struct plan plan(struct room *room)
{
    match_direct_ai(room);
    int64_t due_ms = match_plan_deadline(room);
    const struct match *match = room->state;
    /* Fair play sees only the matches in memory, and these are played on with nobody here. */
    return (struct plan){due_ms == INT64_MAX ? NULL : "deadline", due_ms, match->ai_turn != NULL,
                         .lingers = running_match_is_guarded(match) &&
                                    (match->is_correspondence || match->is_rated)};
}

const struct game gomoku_game = {
    .kind = "match",
    .collection = "matches",
    .create = {"create", ACCESS_WATCHER, api_create_match, match_decide_creation,
               match_prepare_creation, match_release_prepared},
    .commands = match_commands,
    .queries = match_queries,
    .services = gomoku_services,
    .open = open_match,
    .close = close_match,
    .apply = apply,
    .view = match_view,
    .summarise = match_summarise,
    .status = match_status,
    .plan = plan,
    .creations = match_creations,
    .questions = match_questions,
    .clocks = clocks,
    .replace_player = replace_player,
    .decide_departure = match_decide_departure,
    .save = match_save,
    .load = match_load,
    /* More than a game has, so that only a long chat or many restarts pay for one. */
    .snapshot_every = 1024,
    .ignores_quota = true,
    .stop = match_direct_ai,
};
