#include "server/store/results.h"

#include "server/store/ratings.h"

bool db_save_results(struct db *db, int64_t room, const struct match_results *results,
                     struct error *err)
{
    bool ok = db_run(db, err, "DELETE FROM results WHERE room = ?", "i", room);
    for (int i = 0; ok && results && i < 2; i++)
        ok = db_run(db, err,
                    "INSERT INTO results (player, room, is_white, opponent, rule, opening, score,"
                    "  is_rated, is_kept, rating, deviation, rating_after)"
                    " SELECT id, ?, ?, ?, ?, ?, nullif(?, -1), ?, ?, nullif(?, 0), nullif(?, 0),"
                    "  nullif(?, 0) FROM players WHERE id = ? AND id <> ?3 AND is_gone = 0",
                    "iitttiiiiiit", room, (int64_t)i, results->players[!i], results->rule,
                    results->opening, (int64_t)results->scores[i], (int64_t)results->is_rated,
                    (int64_t)results->is_kept, rating_to_stored(results->ratings[i]),
                    rating_to_stored(results->deviations[i]),
                    rating_to_stored(results->ratings_after[i]), results->players[i]);
    return ok;
}

bool db_list_rating_changes(struct db *db, int64_t room, json_t *rows, struct error *err)
{
    return db_query(db, db_collect_rated, rows, err,
                    "SELECT player, rating, deviation, rating_after FROM results"
                    " WHERE room = ? AND rating_after IS NOT NULL",
                    "i", room);
}

#define FILTERED                                                                                   \
    " FROM results CROSS JOIN rooms WHERE number = results.room AND results.player = ?1"           \
    " AND (is_kept = 1 OR EXISTS (SELECT 1 FROM members"                                           \
    "  WHERE members.player = ?1 AND members.room = number AND is_listed = 1))"                    \
    " AND (visibility = 'public' OR EXISTS (SELECT 1 FROM members"                                 \
    "  WHERE members.player = ?2 AND members.room = number"                                        \
    "  AND (has_role = 1 OR (is_listed = 1 AND visibility <> 'private'))))"                        \
    " AND rule = coalesce(?3, rule) AND opening = coalesce(?4, opening)"                           \
    " AND opponent = coalesce(?5, opponent) AND ?6 IN (-1, is_white) AND ?7 IN (-1, score)"        \
    " AND ?8 IN (-1, is_rated) AND (?9 = 0 OR score IS NOT NULL)"                                  \
    " AND created_ms >= ?10 AND created_ms < ?11 AND results.room < ?12"
#define COUNTS                                                                                     \
    " count(*) FILTER (WHERE score = 2) AS wins, count(*) FILTER (WHERE score = 1) AS draws,"      \
    " count(*) FILTER (WHERE score = 0) AS losses"

static bool query(struct db *db, const char *sql, const struct result_filter *filter, json_t *rows,
                  struct error *err)
{
    return db_query(db, db_collect_rated, rows, err, sql, "tttttiiiiiiii", filter->player,
                    filter->visitor, filter->rule, filter->opening, filter->opponent,
                    (int64_t)filter->is_white, (int64_t)filter->score, (int64_t)filter->is_rated,
                    (int64_t)filter->is_over, filter->since_ms, filter->until_ms, filter->before,
                    filter->limit);
}

bool db_list_results(struct db *db, const struct result_filter *filter, json_t *rows,
                     struct error *err)
{
    return query(
        db,
        "SELECT number, node, id, seq, visibility, created_ms, updated_ms, summary, rating,"
        " rating_after" FILTERED " ORDER BY results.room DESC LIMIT ?13",
        filter, rows, err);
}

static struct result_filter all_finished(const struct result_filter *filter, int64_t limit)
{
    struct result_filter finished = *filter;
    finished.is_over = true;
    finished.before = INT64_MAX;
    finished.limit = limit;
    return finished;
}

bool db_count_results(struct db *db, const struct result_filter *filter, json_t *rows,
                      struct error *err)
{
    struct result_filter finished = all_finished(filter, INT64_MAX);
    return query(
        db, "SELECT is_white, opening," COUNTS FILTERED " GROUP BY 1, 2 ORDER BY 1, 2 LIMIT ?13",
        &finished, rows, err);
}

bool db_count_results_by_opponent(struct db *db, const struct result_filter *filter, json_t *rows,
                                  struct error *err)
{
    struct result_filter finished = all_finished(filter, filter->limit);
    return query(db,
                 "SELECT id, name, is_bot, wins, draws, losses FROM players"
                 " JOIN (SELECT opponent," COUNTS FILTERED " GROUP BY 1) AS met ON id = opponent"
                 " ORDER BY wins + draws + losses DESC, id LIMIT ?13",
                 &finished, rows, err);
}

bool db_move_results(struct db *db, const char *player, const char *successor, struct error *err)
{
    /* A match between the two has become one against oneself. */
    return (!successor || (db_run(db, err,
                                  "DELETE FROM results WHERE room IN"
                                  " (SELECT room FROM results WHERE player = ? AND opponent = ?)",
                                  "tt", player, successor) &&
                           db_run(db, err,
                                  "UPDATE results SET opponent = ?2 WHERE opponent = ?1"
                                  " AND room IN (SELECT room FROM results WHERE player = ?1)",
                                  "tt", player, successor) &&
                           db_run(db, err, "UPDATE results SET player = ?2 WHERE player = ?1", "tt",
                                  player, successor))) &&
           db_run(db, err, "DELETE FROM results WHERE player = ?", "t", player);
}
