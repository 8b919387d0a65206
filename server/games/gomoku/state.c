/* How a match changes. Nothing here checks a rule, reads a clock or touches JSON. */
#include "engine/base/text.h"
#include "server/games/gomoku/match.h"

enum gomoku_color match_color_of(const struct match *match, const struct player *player)
{
    if (!player->id[0])
        return GOMOKU_EMPTY;
    bool black = text_equal(match->seats[0].id, player->id);
    bool white = text_equal(match->seats[1].id, player->id);
    if (black && white)
        return gomoku_opening_actor(&match->opening, match->move_count);
    return black ? GOMOKU_BLACK : white ? GOMOKU_WHITE : GOMOKU_EMPTY;
}

enum gomoku_color match_invited_color(const struct match *match, const char *player)
{
    if (!player[0])
        return GOMOKU_EMPTY;
    return text_equal(match->invited[0].id, player)   ? GOMOKU_BLACK
           : text_equal(match->invited[1].id, player) ? GOMOKU_WHITE
                                                      : GOMOKU_EMPTY;
}

void match_settle_status(struct match *match)
{
    bool is_full = match->seats[0].id[0] && match->seats[1].id[0];
    match->status = is_full || match->opponent == OPPONENT_AI ? MATCH_PLAYING : MATCH_WAITING;
}

enum gomoku_color match_ai_color(const struct match *match)
{
    if (match->opponent != OPPONENT_AI)
        return GOMOKU_EMPTY;
    return match->seats[0].id[0] ? GOMOKU_WHITE : GOMOKU_BLACK;
}

static void swap_colors(struct match *match)
{
    struct player player = match->seats[0];
    struct side side = match->sides[0];
    match->seats[0] = match->seats[1];
    match->sides[0] = match->sides[1];
    match->seats[1] = player;
    match->sides[1] = side;
    match->is_swapped = !match->is_swapped;
}

static void drop_proposal(struct match *match, enum proposal proposal)
{
    match->sides[0].proposes[proposal] = match->sides[1].proposes[proposal] = false;
}

void match_act(struct match *match, const struct gomoku_action *action)
{
    enum gomoku_color actor = match_turn(match);
    match_edit_side(match, actor)->has_acted = true;
    /* A move declines the other's offer of a draw, and leaves one's own standing. */
    match_edit_side(match, gomoku_opponent(actor))->proposes[PROPOSAL_DRAW] = false;
    drop_proposal(match, PROPOSAL_TAKEBACK);
    if (action->kind == GOMOKU_MOVE) {
        if (action->point != GOMOKU_PASS)
            match->board.stones[action->point] = (uint8_t)match_next_stone(match);
        match->moves[match->move_count++] = action->point;
    } else if (action->kind == GOMOKU_CHOOSE && action->choice == GOMOKU_SWAP) {
        swap_colors(match);
    }
    gomoku_opening_advance(&match->opening, action);
}

void match_take_back(struct match *match, int move_count)
{
    while (match->move_count > move_count) {
        int point = match->moves[--match->move_count];
        if (point != GOMOKU_PASS)
            match->board.stones[point] = GOMOKU_EMPTY;
    }
    drop_proposal(match, PROPOSAL_DRAW);
    drop_proposal(match, PROPOSAL_TAKEBACK);
}

void match_reset(struct match *match)
{
    match_take_back(match, match->given_moves);
    match->opening = gomoku_opening_start(match->opening.procedure);
    match->opening.stones = match->given_moves;
    if (match->is_swapped)
        swap_colors(match);
    for (int i = 0; i < 2; i++) {
        match->sides[i].clock = gomoku_clock_start(&match->control);
        match->sides[i].has_acted = false;
    }
}

void match_end(struct match *match)
{
    match->status = MATCH_OVER;
    drop_proposal(match, PROPOSAL_DRAW);
    drop_proposal(match, PROPOSAL_TAKEBACK);
    match->sides[0].left_ms = match->sides[1].left_ms = 0;
}

bool match_was_not_played(const char *reason)
{
    static const char *const reasons[] = {"aborted", "declined", "expired", "no_show", NULL};
    return text_index(reasons, reason) >= 0;
}

enum gomoku_foul match_open_foul(const struct match *match)
{
    if (match_next_stone(match) != GOMOKU_WHITE || match->move_count == match->given_moves ||
        match->moves[match->move_count - 1] == GOMOKU_PASS)
        return GOMOKU_NO_FOUL;
    int point = match->moves[match->move_count - 1];
    struct gomoku_board before = match->board;
    before.stones[point] = GOMOKU_EMPTY;
    return gomoku_foul_at(&before, point);
}
