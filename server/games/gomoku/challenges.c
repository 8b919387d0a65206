/* A match made for two named players. Each seat is kept until its player has agreed to it. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"
#include "server/store/blocks.h"
#include "server/store/managed.h"

#include <stdio.h>

/* New guests cost nothing, so their address is counted too. A class may share one. */
enum { SENDERS_AT_ONE_ADDRESS = 5 };

static const char *const seat_fields[] = {"players.black", "players.white"};

struct named_pair {
    struct store_op op;
    struct room *room;
    const struct command *cmd;
    struct player players[2];
    char managers[2][ID_SIZE];
    bool may_be_rated[2], blocks_sender[2], blocks_other[2];
};

static bool read_pair(struct store_op *op, struct db *db, struct error *err)
{
    struct named_pair *pair = (struct named_pair *)op;
    const json_t *ids = json_object_get(pair->cmd->args, "players");
    for (int i = 0; i < 2; i++) {
        const char *id = field_text(ids, i ? "white" : "black", "");
        if (!db_read_player(db, id, &pair->players[i], err) ||
            !db_read_manager(db, id, pair->managers[i], err) ||
            !db_may_be_rated(db, id, &pair->may_be_rated[i], err) ||
            !db_is_blocked(db, id, pair->cmd->actor.id, &pair->blocks_sender[i], err) ||
            !db_is_blocked(db, id, field_text(ids, i ? "black" : "white", ""),
                           &pair->blocks_other[i], err))
            return false;
        if (!pair->players[i].id[0])
            return error_field(err, seat_fields[i], "%s is not the id of a player", seat_fields[i]);
    }
    return true;
}

static void pair_read(struct store_op *op, const struct error *err)
{
    room_prepared(((struct named_pair *)op)->room, err);
}

void match_look_up_pair(struct room *room, struct command *cmd)
{
    struct named_pair *pair = cmd->prepared = xmalloc(sizeof *pair);
    *pair = (struct named_pair){{read_pair, pair_read}, room, cmd};
    store_read(room->hall->store, &pair->op);
}

void match_release_prepared(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    free(cmd->prepared);
}

static bool charge_challenge(struct hall *hall, const char *sender, const char *target,
                             int64_t per_minute, struct error *err)
{
    char both[ADDRESS_SIZE + ID_SIZE];
    snprintf(both, sizeof both, "%s>%s", sender, target);
    return !hall->limits.rates_apply || rates_spend(&hall->rates, "challenges to one player", both,
                                                    per_minute, 1, hall_now_ms(hall), err);
}

bool match_refuse_blocked(struct error *err)
{
    return error_set(err, ERR_FORBIDDEN, "blocked", "that player takes no matches from you");
}

static bool is_senders(const struct named_pair *pair, int seat)
{
    const char *sender = pair->cmd->actor.id;
    return text_equal(pair->players[seat].id, sender) || text_equal(pair->managers[seat], sender);
}

/* A stranger is not told whom two others have blocked. */
static bool check_seat(const struct named_pair *pair, int seat, bool is_rated, struct error *err)
{
    if (is_rated && !pair->may_be_rated[seat])
        return error_set(err, ERR_FORBIDDEN, "needs_account",
                         "a rated match needs two accounts, and %s is a guest",
                         seat_fields[seat]) ||
               error_cause(err, "guest");
    return is_senders(pair, seat) ||
           !(pair->blocks_sender[seat] || (is_senders(pair, !seat) && pair->blocks_other[seat])) ||
           match_refuse_blocked(err);
}

bool match_seat_named_pair(const struct room *room, const struct command *cmd, struct match *match,
                           struct error *err)
{
    const struct named_pair *pair = cmd->prepared;
    int64_t per_minute = room->hall->limits.challenges_per_minute;
    if (match->opponent != OPPONENT_HUMAN)
        return error_field(err, "opponent", "with players, opponent must be human");
    if (field_is_given(cmd->args, "color"))
        return error_field(err, "color", "players already says who has which colour");
    if (text_equal(pair->players[0].id, pair->players[1].id))
        return error_field(err, "players", "black and white must be two different players");
    if (!check_seat(pair, 0, match->is_rated, err) || !check_seat(pair, 1, match->is_rated, err))
        return false;
    for (int i = 0; i < 2; i++) {
        const struct player *player = &pair->players[i];
        if (is_senders(pair, i))
            match->seats[i] = *player;
        else if (charge_challenge(room->hall, cmd->actor.id, player->id, per_minute, err) &&
                 charge_challenge(room->hall, cmd->address, player->id,
                                  per_minute * SENDERS_AT_ONE_ADDRESS, err))
            match->invited[i] = *player;
        else
            return false;
    }
    return true;
}

bool match_decide_declining(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    const struct match *match = room->state;
    if (!match_invited_color(match, cmd->actor.id))
        return error_set(err, ERR_FORBIDDEN, "no_challenge",
                         "no seat of this match is being kept for you");
    if (match->status == MATCH_OVER)
        return true;
    match_add_ending(room, match, cmd, GOMOKU_EMPTY, "declined", NULL, out);
    common_decide_unlisting(out);
    return true;
}
