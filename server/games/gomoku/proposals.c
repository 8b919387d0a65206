/* What needs both players: a draw, a takeback, a rematch. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/timing.h"

const char *const proposal_names[] = {"draw", "takeback", "rematch", NULL};

/* `draw`, `takeback` and `rematch` name it themselves; `accept` and `decline` in an argument. */
static enum proposal proposal_of(const struct command *cmd)
{
    return (enum proposal)text_index(proposal_names, field_text(cmd->args, "proposal", cmd->name));
}

static bool is_proposed_to(const struct match *match, enum gomoku_color color,
                           enum proposal proposal)
{
    return match_side(match, gomoku_opponent(color))->proposes[proposal];
}

/* The AI gives way on everything but a draw, and someone with both colours has nobody to ask. */
static bool needs_consent(const struct match *match, enum proposal proposal)
{
    return match->opponent == OPPONENT_HUMAN ||
           (match->opponent == OPPONENT_AI && proposal == PROPOSAL_DRAW);
}

static bool is_seated(const struct player *player)
{
    /* A deleted player keeps their seat, and loses their name. */
    return player->id[0] && !text_equal(player->name, DELETED_NAME);
}

static bool check_rematch(const struct match *match, struct error *err)
{
    if (match->status != MATCH_OVER)
        return error_set(err, ERR_CONFLICT, "match_running",
                         "a rematch follows the end of the match");
    return match->opponent != OPPONENT_HUMAN ||
           (is_seated(&match->seats[0]) && is_seated(&match->seats[1])) ||
           error_set(err, ERR_CONFLICT, "no_opponent",
                     "nobody joined this match, or they have deleted their account");
}

static enum gomoku_color find_sender(const struct room *room, const struct command *cmd,
                                     struct error *err)
{
    if (proposal_of(cmd) != PROPOSAL_REMATCH)
        return match_playing_sender(room, cmd, err);
    enum gomoku_color sender = match_sender(room->state, cmd, err);
    return sender && check_rematch(room->state, err) ? sender : GOMOKU_EMPTY;
}

/* How many moves remain when `asker` has their last one back. */
static int moves_after_takeback(const struct match *match, enum gomoku_color asker)
{
    bool was_answered = match->opponent != OPPONENT_SELF && match_next_stone(match) == asker;
    return match->move_count - (was_answered ? 2 : 1);
}

static bool check_takeback(const struct match *match, enum gomoku_color asker, struct error *err)
{
    if (match->is_rated)
        return error_set(err, ERR_CONFLICT, "rated_match", "a rated match has no takebacks");
    return (match->opening.step == GOMOKU_STEP_PLAY &&
            moves_after_takeback(match, asker) >= match->opening.stones) ||
           error_set(err, ERR_CONFLICT, "nothing_to_take_back",
                     "you have made no move since the opening");
}

static void add_takeback(const struct room *room, const struct command *cmd,
                         enum gomoku_color asker, struct decision *out)
{
    struct match after = *(const struct match *)room->state;
    enum gomoku_color timed = match_timed_color(&after);
    match_charge_turn(&after, room, cmd->received_at_ms, INT64_MAX);
    if (timed)
        gomoku_clock_press(&match_edit_side(&after, timed)->clock, &after.control, false);
    match_take_back(&after, moves_after_takeback(&after, asker));
    match_add_position(room, &after, "took_back",
                       json_pack("{s:i}", "move_count", after.move_count), out);
}

static bool add_agreement(const struct room *room, const struct command *cmd,
                          enum gomoku_color asker, struct decision *out, struct error *err)
{
    enum proposal proposal = proposal_of(cmd);
    char next[ID_SIZE];
    if (proposal == PROPOSAL_DRAW) {
        match_add_ending(room, room->state, cmd, GOMOKU_EMPTY, "agreement", NULL, out);
    } else if (proposal == PROPOSAL_TAKEBACK) {
        add_takeback(room, cmd, asker, out);
    } else {
        if (!hall_spend(room->hall, cmd, "new rooms", room->hall->limits.rooms_per_minute, 1, err))
            return false;
        match_create_rematch(room, out, next);
        events_add(&out->events, "rematched", json_pack("{s:s, s:{}}", "next", next, "proposals"),
                   NULL);
        match_tell_rematch(room->state, match_color_of(room->state, &cmd->actor), next, out);
    }
    return true;
}

/* Raises or drops the proposal of `proposer`. */
static void add_change(const struct match *match, const char *type, enum proposal proposal,
                       enum gomoku_color proposer, struct decision *out)
{
    struct match after = *match;
    bool *stands = &match_edit_side(&after, proposer)->proposes[proposal];
    *stands = !*stands;
    events_add(&out->events, type,
               json_pack("{s:s, s:s, s:o}", "proposal", proposal_names[proposal], "color",
                         gomoku_color_name(proposer), "proposals", match_proposals_to_json(&after)),
               NULL);
}

bool match_decide_proposal(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    const struct match *match = room->state;
    enum proposal proposal = proposal_of(cmd);
    enum gomoku_color sender = find_sender(room, cmd, err);
    if (!sender || (proposal == PROPOSAL_TAKEBACK && !check_takeback(match, sender, err)))
        return false;
    const struct side *side = match_side(match, sender);
    if (side->proposes[proposal] || match->next[0])
        return true;
    bool crosses = is_proposed_to(match, sender, proposal);
    /* Two requests for a takeback ask for different moves, so they are no agreement. */
    if (crosses && proposal == PROPOSAL_TAKEBACK)
        return error_set(err, ERR_CONFLICT, "proposal_open",
                         "first accept or decline your opponent's takeback");
    if (crosses || !needs_consent(match, proposal))
        return add_agreement(room, cmd, sender, out, err);
    if (proposal != PROPOSAL_REMATCH && side->proposed_at[proposal] == match->position_seq)
        return error_set(err, ERR_CONFLICT, "already_proposed",
                         "you can ask again after the next move");
    add_change(match, "proposed", proposal, sender, out);
    /* Only the first offer is news, or offering and withdrawing would fill the other's feed. */
    if (proposal == PROPOSAL_REMATCH && !side->proposed_at[proposal])
        match_tell_rematch(match, sender, NULL, out);
    return true;
}

static bool refuse_answer(const struct command *cmd, struct error *err)
{
    return error_set(err, ERR_CONFLICT, "no_proposal", "no %s is on offer",
                     proposal_names[proposal_of(cmd)]);
}

bool match_decide_accept(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    enum gomoku_color sender = find_sender(room, cmd, err);
    if (!sender)
        return false;
    if (!is_proposed_to(room->state, sender, proposal_of(cmd)))
        return refuse_answer(cmd, err);
    return add_agreement(room, cmd, gomoku_opponent(sender), out, err);
}

bool match_decide_decline(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    const struct match *match = room->state;
    enum proposal proposal = proposal_of(cmd);
    enum gomoku_color sender = find_sender(room, cmd, err);
    if (!sender)
        return false;
    if (is_proposed_to(match, sender, proposal))
        add_change(match, "declined", proposal, gomoku_opponent(sender), out);
    else if (match_side(match, sender)->proposes[proposal])
        add_change(match, "withdrew", proposal, sender, out);
    else
        return refuse_answer(cmd, err);
    return true;
}
