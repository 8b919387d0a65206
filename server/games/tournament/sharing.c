/* A tournament's games are as open as it is, and once it has started it is its players' too. */
#include "engine/base/text.h"
#include "server/games/tournament/tournament.h"

/* Each change is a letter to every match. */
enum { VISIBILITY_CHANGES_PER_MINUTE = 4 };

static bool decide_as_any_room(const struct room *room, const struct command *cmd,
                               struct decision *out, struct error *err)
{
    const struct command_spec *spec = common_commands;
    while (!text_equal(spec->name, cmd->name))
        spec++;
    return spec->decide(room, cmd, out, err);
}

bool tournament_decide_share(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    const char *present = visibility_names[room->common.visibility];
    const char *wanted = field_text(cmd->args, "visibility", present);
    if (!decide_as_any_room(room, cmd, out, err))
        return false;
    if (text_equal(wanted, present) || !tournament->record.meeting_count)
        return true;
    if (!hall_spend(room->hall, cmd, "changes to a tournament's visibility",
                    VISIBILITY_CHANGES_PER_MINUTE, 1, err))
        return false;
    for (size_t i = tournament->record.meeting_count; i--;)
        if (tournament->tables[i].match[0])
            decision_send(out, tournament->tables[i].match, "share",
                          json_pack("{s:s}", "visibility", wanted));
    return true;
}

/* Letting every member into every private match would take 32,000 roles a round. */
bool tournament_decide_watch(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    ptrdiff_t at = tournament_find_match(tournament, field_text(cmd->args, "match", ""));
    if (at < 0)
        return error_field(err, "match", "that match is not one of this tournament's");
    if (room->common.visibility == VISIBILITY_PRIVATE)
        decision_send(out, tournament->tables[at].match, "admit",
                      json_pack("{s:o}", "player", player_to_json(&cmd->actor)));
    return true;
}

bool tournament_decide_delete(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    if (tournament->status == TOURNAMENT_WAITING)
        return access_check(&room->common, cmd, ACCESS_OWNER, err) &&
               decide_as_any_room(room, cmd, out, err);
    int entrant = tournament_find_entrant(tournament, cmd->actor.id);
    if (entrant == NO_ENTRANT && !access_check(&room->common, cmd, ACCESS_OWNER, err))
        return false;
    bool is_needed = access_role(&room->common, &cmd->actor) == ROLE_OWNER ||
                     (entrant != NO_ENTRANT && !tournament->record.entrants[entrant].has_withdrawn);
    if (tournament->status == TOURNAMENT_PLAYING && is_needed)
        return error_set(err, ERR_CONFLICT, "tournament_running",
                         "finish the tournament, or withdraw from it, before deleting it");
    common_decide_unlisting(out);
    return true;
}
