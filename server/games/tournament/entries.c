/* Who plays in a tournament. */
#include "engine/base/text.h"
#include "server/games/tournament/tournament.h"
#include "server/store/managed.h"
#include "server/store/ratings.h"

enum { UNRATED_SEED = 1500, MOST_MEMBERS = 500 };

struct entry_subject {
    struct store_op op;
    struct room *room;
    const char *id, *rule;
    struct player player;
    char manager[ID_SIZE];
    bool may_be_rated;
    struct stored_rating rating;
};

static bool read_subject(struct store_op *op, struct db *db, struct error *err)
{
    struct entry_subject *subject = (struct entry_subject *)op;
    return db_read_player(db, subject->id, &subject->player, err) &&
           db_read_manager(db, subject->id, subject->manager, err) &&
           db_may_be_rated(db, subject->id, &subject->may_be_rated, err) &&
           db_read_rating(db, subject->id, subject->rule, &subject->rating, err);
}

static void subject_read(struct store_op *op, const struct error *err)
{
    room_prepared(((struct entry_subject *)op)->room, err);
}

void tournament_prepare_entry(struct room *room, struct command *cmd)
{
    const struct tournament *tournament = room->state;
    struct entry_subject *subject = cmd->prepared = xmalloc(sizeof *subject);
    *subject = (struct entry_subject){{read_subject, subject_read},
                                      room,
                                      field_text(cmd->args, "player", cmd->actor.id),
                                      field_text(tournament->terms, "rule", ""),
                                      .rating.rating = UNRATED_SEED};
    store_read(room->hall->store, &subject->op);
}

static bool speaks_for_subject(const struct command *cmd)
{
    const struct entry_subject *subject = cmd->prepared;
    return text_equal(subject->id, cmd->actor.id) || text_equal(subject->manager, cmd->actor.id);
}

static bool is_organiser(const struct room *room, const struct command *cmd)
{
    return access_role(&room->common, &cmd->actor) == ROLE_OWNER;
}

static bool check_invited(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct entry_subject *subject = cmd->prepared;
    const struct common *common = &room->common;
    return common->visibility == VISIBILITY_PUBLIC ||
           access_role(common, &cmd->actor) >= ROLE_EDITOR ||
           (speaks_for_subject(cmd) && access_role(common, &subject->player) >= ROLE_EDITOR) ||
           secret_matches(field_text(cmd->args, "invite", NULL), common->invite) ||
           error_set(err, ERR_FORBIDDEN, "bad_invite", "entering needs the tournament's invite");
}

static bool check_new_entry(const struct room *room, const struct entry_subject *subject,
                            struct error *err)
{
    const struct tournament *tournament = room->state;
    const struct tournament_record *record = &tournament->record;
    int round_limit = tournament->settings.round_limit;
    if (record->round_count && (!tournament->settings.allows_late_entry ||
                                (round_limit && record->round_count >= round_limit)))
        return error_set(err, ERR_CONFLICT, "entry_closed", "the tournament takes no more entries");
    if (record->entrant_count == TOURNAMENT_MAX_ENTRANTS)
        return error_set(err, ERR_CONFLICT, "tournament_full",
                         "a tournament has at most %d players", TOURNAMENT_MAX_ENTRANTS);
    return subject->may_be_rated || !field_boolean(tournament->terms, "rated", false) ||
           error_set(err, ERR_FORBIDDEN, "needs_account",
                     "a rated tournament is for accounts and managed players");
}

/* A role is also how the room learns that its holder has signed in, or has been deleted. */
static bool admit(const struct room *room, const struct player *player, enum role role,
                  struct decision *out, struct error *err)
{
    enum role present = access_role(&room->common, player);
    if (present < role)
        common_decide_grant(player, role, out);
    return present != ROLE_NONE || json_object_size(room->common.members) < MOST_MEMBERS ||
           error_set(err, ERR_CONFLICT, "too_many_members", "a room has at most %d members",
                     MOST_MEMBERS);
}

bool tournament_decide_join(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    const struct entry_subject *subject = cmd->prepared;
    int entrant = tournament_find_entrant(tournament, subject->id);
    bool is_in = entrant != NO_ENTRANT && !tournament->record.entrants[entrant].has_withdrawn;
    bool was_removed = entrant != NO_ENTRANT && !is_in &&
                       tournament->entrants[entrant].withdrawal == WITHDREW_BY_REMOVAL;
    if (!check_invited(room, cmd, err))
        return false;
    if (was_removed && !is_organiser(room, cmd))
        return error_set(err, ERR_FORBIDDEN, "removed_from_tournament",
                         "only the organiser can bring back a player whom they have removed");
    if (!speaks_for_subject(cmd) && !(is_organiser(room, cmd) && (was_removed || is_in)))
        return error_set(err, ERR_FORBIDDEN, "forbidden",
                         "you can enter only yourself, or a player whom you manage");
    if (!subject->player.id[0])
        return error_field(err, "player", "there is no player with that id");
    if (!is_in && tournament->status == TOURNAMENT_OVER)
        return error_set(err, ERR_CONFLICT, "tournament_over", "the tournament has ended");
    if ((entrant == NO_ENTRANT && !check_new_entry(room, subject, err)) ||
        !admit(room, &subject->player, ROLE_EDITOR, out, err) ||
        (!text_equal(subject->id, cmd->actor.id) &&
         !admit(room, &cmd->actor, ROLE_VIEWER, out, err)))
        return false;
    if (!is_in)
        events_add(&out->events, "entered",
                   json_pack("{s:o}", "player", player_to_json(&subject->player)),
                   json_pack("{s:i, s:i}", "entrant",
                             entrant == NO_ENTRANT ? tournament->record.entrant_count : entrant,
                             "rating", (int)subject->rating.rating));
    return true;
}

void tournament_add_withdrawal(const struct tournament *tournament, struct tournament_record *after,
                               int entrant, enum withdrawal why, struct decision *out)
{
    after->entrants[entrant].has_withdrawn = true;
    events_add(&out->events, "withdrew",
               json_pack("{s:s, s:s}", "player", tournament->entrants[entrant].player.id, "reason",
                         withdrawal_names[why]),
               json_pack("{s:i}", "entrant", entrant));
}

static void take_out(const struct room *room, int entrant, enum withdrawal why,
                     struct decision *out)
{
    const struct tournament *tournament = room->state;
    struct tournament_record after = tournament->record;
    tournament_add_withdrawal(tournament, &after, entrant, why, out);
    if (!tournament->open_games)
        tournament_end_if_done(room, &after, tournament->settings.round_limit, out);
}

bool tournament_decide_withdrawal(const struct room *room, const struct command *cmd,
                                  struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    const struct entry_subject *subject = cmd->prepared;
    int entrant = tournament_find_entrant(tournament, subject->id);
    bool is_removal = !speaks_for_subject(cmd);
    if (is_removal && !is_organiser(room, cmd))
        return error_set(err, ERR_FORBIDDEN, "forbidden",
                         "only the organiser, or their manager, can withdraw another player");
    /* Whoever withdrew before the start still has their role, so their second tap is harmless. */
    if (entrant == NO_ENTRANT)
        return is_removal || access_role(&room->common, &subject->player) >= ROLE_EDITOR ||
               error_set(err, ERR_FORBIDDEN, "not_entered", "that player has not entered");
    if (tournament->status == TOURNAMENT_OVER)
        return error_set(err, ERR_CONFLICT, "tournament_over", "the tournament has ended");
    if (tournament->record.entrants[entrant].has_withdrawn &&
        !(is_removal && tournament->entrants[entrant].withdrawal < WITHDREW_BY_REMOVAL))
        return true;
    take_out(room, entrant, is_removal ? WITHDREW_BY_REMOVAL : WITHDREW_BY_CHOICE, out);
    if (is_removal && tournament->status == TOURNAMENT_WAITING)
        common_decide_grant(&tournament->entrants[entrant].player, ROLE_NONE, out);
    return true;
}

void tournament_decide_departure(const struct room *room, const struct command *cmd,
                                 const char *player, struct decision *out)
{
    (void)cmd;
    const struct tournament *tournament = room->state;
    int entrant = tournament_find_entrant(tournament, player);
    if (entrant != NO_ENTRANT && tournament->status != TOURNAMENT_OVER)
        take_out(room, entrant, WITHDREW_BY_DELETION, out);
}
