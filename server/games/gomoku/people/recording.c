/* A match's rows in its players' profiles, and what its result does to their ratings. */
#include "engine/base/text.h"
#include "engine/gomoku/glicko.h"
#include "server/games/gomoku/people/people.h"
#include "server/store/results.h"

enum { WIN = 2 };

static struct glicko glicko_of(const struct stored_rating *rating)
{
    return (struct glicko){rating->rating, rating->deviation, rating->volatility};
}

static bool rate(struct db *db, struct match_results *results, int64_t now_ms, struct error *err)
{
    struct stored_rating before[2];
    if (!db_lock(db, "ratings", err) ||
        !people_read_rating(db, results->players[0], results->rule, &before[0], err) ||
        !people_read_rating(db, results->players[1], results->rule, &before[1], err))
        return false;
    for (int i = 0; i < 2; i++) {
        struct glicko_game game = {glicko_of(&before[!i]), (double)results->scores[i] / WIN};
        struct glicko next = glicko_update(glicko_of(&before[i]), &game, 1);
        struct stored_rating after = {next.rating, next.deviation, next.volatility,
                                      before[i].games + 1};
        results->ratings[i] = before[i].rating;
        results->deviations[i] = before[i].deviation;
        results->ratings_after[i] = after.rating;
        if (!db_save_rating(db, results->players[i], results->rule, &after, now_ms, err))
            return false;
    }
    return true;
}

static bool write_record(struct db *db, int64_t room, int64_t last_seq, void *record,
                         struct error *err)
{
    (void)last_seq;
    if (field_boolean(record, "is_void", false))
        return db_save_results(db, room, NULL, err);
    int score = (int)field_integer(record, "score", -1);
    struct match_results results = {
        {field_text(record, "black", ""), field_text(record, "white", "")},
        field_text(record, "rule", ""),
        field_text(record, "opening", ""),
        {score, score < 0 ? score : WIN - score},
        field_boolean(record, "is_rated", false),
        field_boolean(record, "is_kept", false),
    };
    return (!results.is_rated || score < 0 ||
            rate(db, &results, field_integer(record, "at_ms", 0), err)) &&
           db_save_results(db, room, &results, err);
}

static const char *opening_of(const struct match *match)
{
    if (match->given_moves)
        return "position";
    const char *name = match_opening_name(match);
    return name ? name : gomoku_procedure_names[match->opening.procedure];
}

static int score_of_black(const json_t *result)
{
    const char *winner = field_text(result, "winner", NULL);
    return !result ? -1 : !winner ? WIN / 2 : text_equal(winner, "black") ? WIN : 0;
}

void people_record(const struct match *match, const json_t *result, int64_t now_ms,
                   struct decision *out)
{
    if (match->status == MATCH_WAITING || match->opponent == OPPONENT_SELF)
        return;
    /* A guest may have signed in to their opponent's account. */
    bool is_void = match_was_not_played(field_text(result, "reason", "")) ||
                   text_equal(match->seats[0].id, match->seats[1].id);
    json_decref(out->also);
    out->also_write = write_record;
    out->also = json_pack("{s:b, s:s, s:s, s:s, s:s, s:i, s:b, s:b, s:I}", "is_void", is_void,
                          "black", match->seats[0].id, "white", match->seats[1].id, "rule",
                          gomoku_rule_names[match->board.rule], "opening", opening_of(match),
                          "score", score_of_black(result), "is_rated", match->is_rated, "is_kept",
                          match->is_rated || match->report_to[0], "at_ms", (json_int_t)now_ms);
}
