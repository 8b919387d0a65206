#include "server/store/ratings.h"

#include "engine/base/alloc.h"

#include <math.h>

enum { UNIT = 1000000000, DAY_MS = 24 * 60 * 60 * 1000 };

int64_t rating_to_stored(double rating)
{
    return llround(rating * UNIT);
}

static double from_stored(int64_t stored)
{
    return (double)stored / UNIT;
}

bool db_collect_rated(const struct db_row *row, void *context, struct error *err)
{
    static const char *const names[] = {"rating", "deviation", "rating_after"};
    if (!db_collect_object(row, context, err))
        return false;
    json_t *object = json_array_get(context, json_array_size(context) - 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *stored = json_object_get(object, names[i]);
        if (json_is_integer(stored))
            json_object_set_new(object, names[i],
                                json_real(from_stored(json_integer_value(stored))));
    }
    return true;
}

static bool read_rating(const struct db_row *row, void *rating, struct error *err)
{
    (void)err;
    *(struct stored_rating *)rating =
        (struct stored_rating){from_stored(db_integer(row, 0)), from_stored(db_integer(row, 1)),
                               from_stored(db_integer(row, 2)), db_integer(row, 3)};
    return true;
}

bool db_read_rating(struct db *db, const char *player, const char *rule,
                    struct stored_rating *rating, struct error *err)
{
    return db_query(db, read_rating, rating, err,
                    "SELECT rating, deviation, volatility, games FROM ratings"
                    " WHERE player = ? AND rule = ?",
                    "tt", player, rule);
}

bool db_save_rating(struct db *db, const char *player, const char *rule,
                    const struct stored_rating *rating, int64_t now_ms, struct error *err)
{
    int64_t value = rating_to_stored(rating->rating),
            deviation = rating_to_stored(rating->deviation);
    return db_run(db, err,
                  "INSERT INTO ratings (player, rule, rating, deviation, volatility, games)"
                  " SELECT id, ?2, ?3, ?4, ?5, ?6 FROM players WHERE id = ?1 AND (is_gone = 0"
                  "  OR EXISTS (SELECT 1 FROM ratings WHERE player = ?1 AND rule = ?2))"
                  " ON CONFLICT (player, rule) DO UPDATE"
                  " SET rating = ?3, deviation = ?4, volatility = ?5, games = ?6",
                  "ttiiii", player, rule, value, deviation, rating_to_stored(rating->volatility),
                  rating->games) &&
           db_run(db, err,
                  "INSERT INTO rating_days (player, rule, at_ms, rating, deviation)"
                  " SELECT id, ?2, ?3, ?4, ?5 FROM players WHERE id = ?1 AND is_gone = 0"
                  " ON CONFLICT (player, rule, at_ms) DO UPDATE SET rating = ?4, deviation = ?5",
                  "ttiii", player, rule, now_ms - now_ms % DAY_MS, value, deviation);
}

bool db_list_rating_days(struct db *db, const char *player, json_t *rows, struct error *err)
{
    return db_query(db, db_collect_rated, rows, err,
                    "SELECT rule, at_ms, rating, deviation FROM rating_days WHERE player = ?"
                    " ORDER BY at_ms, rule",
                    "t", player);
}

bool db_list_leaders(struct db *db, const char *rule, double max_deviation, int64_t offset,
                     int64_t limit, json_t *rows, struct error *err)
{
    return db_query(db, db_collect_rated, rows, err,
                    "SELECT players.id, players.name, players.is_bot, rating, deviation, games"
                    " FROM ratings JOIN players ON players.id = player"
                    " LEFT JOIN players AS manager ON manager.id = players.manager"
                    " WHERE rule = ? AND players.is_gone = 0 AND players.is_banned = 0"
                    " AND coalesce(manager.is_banned, 0) = 0"
                    " ORDER BY deviation > ?, rating DESC, players.id LIMIT ? OFFSET ?",
                    "tiii", rule, rating_to_stored(max_deviation), limit, offset);
}

bool db_delete_rating_days(struct db *db, const char *player, struct error *err)
{
    return db_run(db, err, "DELETE FROM rating_days WHERE player = ?", "t", player);
}
