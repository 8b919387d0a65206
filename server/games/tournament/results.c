/* How a game gets its result: from its match, from the organiser, or because its match is gone. */
#include "engine/base/text.h"
#include "server/games/tournament/tournament.h"

enum { FIRST_AUDIT_MS = 15000, LONGEST_AUDIT_GAP_MS = 60 * 60 * 1000, MOST_RESEATINGS = 2 };

/* What a decision has done so far. */
struct scoring {
    const struct room *room;
    struct decision *out;
    struct tournament_record after; /* with the withdrawals, but not the scores */
    int open_games;
};

static struct scoring begin_scoring(const struct room *room, struct decision *out)
{
    const struct tournament *tournament = room->state;
    return (struct scoring){room, out, tournament->record, tournament->open_games};
}

static void add_score(struct scoring *scoring, ptrdiff_t at, enum game_score score,
                      enum score_reason reason)
{
    const struct tournament *tournament = scoring->room->state;
    const struct meeting_table *table = &tournament->tables[at];
    bool ends_round = tournament->record.meetings[at].score == SCORE_OPEN && !--scoring->open_games;
    events_add(&scoring->out->events, "scored",
               json_pack("{s:i, s:s, s:s, s:s}", "round", table->round, "match", table->match,
                         "result", game_score_names[score], "reason", score_reason_names[reason]),
               NULL);
    if (ends_round)
        tournament_end_if_done(scoring->room, &scoring->after, tournament->settings.round_limit,
                               scoring->out);
}

/* For a game that was not played, and that neither player is to blame for. */
static enum game_score score_by_presence(const struct tournament_record *record, ptrdiff_t at)
{
    bool black_is_out = record->entrants[record->meetings[at].black].has_withdrawn,
         white_is_out = record->entrants[record->meetings[at].white].has_withdrawn;
    return black_is_out == white_is_out ? SCORE_NONE : black_is_out ? SCORE_WHITE : SCORE_BLACK;
}

bool tournament_decide_match_ended(const struct room *room, const struct command *cmd,
                                   struct decision *out, struct error *err)
{
    (void)err;
    const struct tournament *tournament = room->state;
    ptrdiff_t at = tournament_find_match(tournament, field_text(cmd->args, "match", ""));
    if (at < 0 || tournament->record.meetings[at].score != SCORE_OPEN)
        return true;
    const struct meeting *meeting = &tournament->record.meetings[at];
    const json_t *result = json_object_get(cmd->args, "result");
    const char *reason = field_text(result, "reason", "");
    bool white_won = text_equal(field_text(result, "winner", NULL), "white") !=
                     field_boolean(cmd->args, "swapped", false);
    enum game_score score = !field_is_given(result, "winner") ? SCORE_DRAW
                            : white_won                       ? SCORE_WHITE
                                                              : SCORE_BLACK;
    struct scoring scoring = begin_scoring(room, out);
    if (text_equal(reason, "no_show")) {
        /* Otherwise every later round would wait for them too. */
        int loser = white_won ? meeting->black : meeting->white;
        if (!tournament->record.entrants[loser].has_withdrawn)
            tournament_add_withdrawal(tournament, &scoring.after, loser, WITHDREW_BY_NO_SHOW, out);
        add_score(&scoring, at, score, SCORED_BY_FORFEIT);
    } else if (text_equal(reason, "aborted") || text_equal(reason, "expired")) {
        add_score(&scoring, at, score_by_presence(&tournament->record, at), SCORED_BY_FORFEIT);
    } else {
        add_score(&scoring, at, score, SCORED_BY_PLAY);
    }
    return true;
}

bool tournament_decide_correction(const struct room *room, const struct command *cmd,
                                  struct decision *out, struct error *err)
{
    const struct tournament *tournament = room->state;
    ptrdiff_t at = tournament_find_match(tournament, field_text(cmd->args, "match", ""));
    if (at < 0)
        return error_field(err, "match", "that match is not one of this tournament's");
    enum game_score present = tournament->record.meetings[at].score;
    enum game_score score = (enum game_score)field_choice(cmd->args, "result", game_score_names, 0);
    struct scoring scoring = begin_scoring(room, out);
    if (score != present)
        add_score(&scoring, at, score, SCORED_BY_ORGANISER);
    if (present == SCORE_OPEN)
        decision_send(out, tournament->tables[at].match, "call_off", json_object());
    return true;
}

/* A match that an admin deletes, or that could not be made because a player went just then, sends
 * no result. So the open ones are looked for, ever less often as the round grows old. */
int64_t tournament_audit_ms(const struct tournament *tournament)
{
    int64_t age_ms = MAX_OF(tournament->audited_ms - tournament->round_changed_ms, 0);
    int64_t gap_ms = MIN_OF(MAX_OF(age_ms / 10, FIRST_AUDIT_MS), LONGEST_AUDIT_GAP_MS);
    return tournament->round_changed_ms + age_ms + gap_ms;
}

struct match_audit {
    struct store_op op;
    struct room *room;
    int count;
    struct audited_match {
        ptrdiff_t at;
        char id[ID_SIZE];
        bool is_gone;
    } matches[TOURNAMENT_MAX_ENTRANTS / 2];
};

static bool look_for_matches(struct store_op *op, struct db *db, struct error *err)
{
    struct match_audit *audit = (struct match_audit *)op;
    for (int i = 0; i < audit->count; i++) {
        /* In this order, since the letter goes as the room comes. */
        int64_t letters = 0;
        struct room_row row = {0};
        if (!db_count_founding_letters(db, audit->matches[i].id, &letters, err) ||
            !db_read_room(db, audit->matches[i].id, &row, err))
            return false;
        audit->matches[i].is_gone = !letters && !row.fence.number;
    }
    return true;
}

static void matches_found(struct store_op *op, const struct error *err)
{
    room_prepared(((struct match_audit *)op)->room, err);
}

void tournament_prepare_audit(struct room *room, struct command *cmd)
{
    struct tournament *tournament = room->state;
    struct match_audit *audit = cmd->prepared = xmalloc(sizeof *audit);
    *audit = (struct match_audit){{look_for_matches, matches_found}, room};
    tournament->audited_ms = hall_now_ms(room->hall);
    for (ptrdiff_t at = (ptrdiff_t)tournament->record.meeting_count - 1;
         audit->count < MIN_OF(tournament->open_games, (int)COUNT_OF(audit->matches)); at--) {
        if (tournament->record.meetings[at].score != SCORE_OPEN)
            continue;
        struct audited_match *match = &audit->matches[audit->count++];
        match->at = at;
        TEXT_COPY(match->id, tournament->tables[at].match);
    }
    store_read(room->hall->store, &audit->op);
}

bool tournament_decide_audit(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    (void)err;
    const struct tournament *tournament = room->state;
    const struct tournament_record *record = &tournament->record;
    const struct match_audit *audit = cmd->prepared;
    struct scoring scoring = begin_scoring(room, out);
    for (int i = 0; i < audit->count; i++) {
        if (!audit->matches[i].is_gone)
            continue;
        ptrdiff_t at = audit->matches[i].at;
        const struct meeting *meeting = &record->meetings[at];
        struct meeting_table table = tournament->tables[at];
        if (record->entrants[meeting->black].has_withdrawn ||
            record->entrants[meeting->white].has_withdrawn || table.reseatings >= MOST_RESEATINGS) {
            add_score(&scoring, at, score_by_presence(record, at), SCORED_BY_FORFEIT);
            continue;
        }
        tournament_seat(room, meeting, table.match, out);
        tournament_tell_round(tournament, meeting, &table, out);
        events_add(&out->events, "reseated",
                   json_pack("{s:i, s:s, s:s}", "round", table.round, "match", audit->matches[i].id,
                             "next", table.match),
                   NULL);
    }
    return true;
}
