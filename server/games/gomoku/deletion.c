/* A match between two people is both of theirs. Each of them, and whoever seated them, takes it out
 * of their own lists, and it goes with the last. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"

static bool is_joint(const struct match *match)
{
    return match->seats[0].id[0] && match->seats[1].id[0] &&
           !text_equal(match->seats[0].id, match->seats[1].id);
}

static const struct player *holder(const struct room *room, int index)
{
    return index < 2 ? &((const struct match *)room->state)->seats[index] : &room->common.owner;
}

/* Whether any of its holders but the player `leaver` still has it. */
static bool is_wanted(const struct room *room, const char *leaver)
{
    const struct match *match = room->state;
    if (!is_joint(match) || match->report_to[0] ||
        (match->is_rated && match->result &&
         !match_was_not_played(field_text(match->result, "reason", ""))))
        return true;
    for (int i = 0; i < MATCH_HOLDERS; i++) {
        const struct player *player = holder(room, i);
        bool has_dropped = false;
        /* An heir may have dropped it as a player before they came to own it. */
        for (int j = 0; j < MATCH_HOLDERS; j++)
            has_dropped |= match->is_dropped_by[j] && text_equal(holder(room, j)->id, player->id);
        if (!has_dropped && !text_equal(player->name, DELETED_NAME) &&
            !text_equal(player->id, leaver))
            return true;
    }
    return false;
}

bool match_is_unwanted(const struct room *room)
{
    return ((const struct match *)room->state)->status == MATCH_OVER && !is_wanted(room, NULL);
}

void match_add_deletion(struct decision *out)
{
    events_add(&out->events, "deleted", json_object(), NULL);
}

static void add_dropping(const struct room *room, const char *player, struct decision *out)
{
    json_t *holders = json_array();
    for (int i = 0; i < MATCH_HOLDERS; i++)
        if (text_equal(holder(room, i)->id, player))
            json_array_append_new(holders, json_integer(i));
    events_add(&out->events, "dropped", NULL, holders);
    common_decide_unlisting(out);
}

bool match_decide_delete(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    const struct match *match = room->state;
    bool is_seated = match_color_of(match, &cmd->actor) != GOMOKU_EMPTY;
    if (!(is_joint(match) && is_seated) && !access_check(&room->common, cmd, ACCESS_OWNER, err))
        return false;
    if (!is_joint(match)) {
        if (match->status == MATCH_WAITING && match_awaits_invited(match))
            match_add_ending(room, match, cmd, GOMOKU_EMPTY, "aborted", NULL, out);
        match_add_deletion(out);
        return true;
    }
    if (is_seated && match->status == MATCH_PLAYING &&
        (match_has_begun(match) || match->report_to[0]))
        return error_set(err, ERR_CONFLICT, "match_running",
                         "finish or resign the match before deleting it");
    match_decide_departure(room, cmd, cmd->actor.id, out);
    if (is_wanted(room, cmd->actor.id))
        add_dropping(room, cmd->actor.id, out);
    else
        match_add_deletion(out);
    return true;
}
