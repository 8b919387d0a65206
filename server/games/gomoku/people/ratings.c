/* Ratings as they are shown: a player's history, the leaderboard, and those of a match. */
#include "engine/base/text.h"
#include "engine/gomoku/glicko.h"
#include "server/games/gomoku/people/people.h"
#include "server/store/results.h"

#include <math.h>

enum { DEFAULT_LEADERS = 50 };

static json_t *tenths(double value)
{
    return json_real(round(value * 10) / 10);
}

/* Rounds the `rating` and `deviation` of `row`, and adds `provisional`. */
static json_t *present(json_t *row)
{
    double deviation = field_number(row, "deviation", 0);
    json_object_update_new(row, json_pack("{s:o, s:o, s:b}", "rating",
                                          tenths(field_number(row, "rating", 0)), "deviation",
                                          tenths(deviation), "provisional",
                                          deviation > GLICKO_SETTLED_DEVIATION));
    return row;
}

bool people_read_rating(struct db *db, const char *player, const char *rule,
                        struct stored_rating *rating, struct error *err)
{
    struct glicko first = GLICKO_NEWCOMER;
    *rating = (struct stored_rating){first.rating, first.deviation, first.volatility};
    return db_read_rating(db, player, rule, rating, err);
}

json_t *people_rating_to_json(const struct stored_rating *rating)
{
    return present(json_pack("{s:f, s:f, s:I}", "rating", rating->rating, "deviation",
                             rating->deviation, "games", (json_int_t)rating->games));
}

static json_t *change_of(const json_t *row)
{
    return tenths(field_number(row, "rating_after", 0) - field_number(row, "rating", 0));
}

void people_show_change(json_t *row)
{
    if (field_is_given(row, "rating_after"))
        json_object_set_new(row, "rating_change", change_of(row));
    json_object_del(row, "rating");
    json_object_del(row, "rating_after");
}

static bool read_history(struct db *db, const struct command *cmd, json_t *body, struct error *err)
{
    struct player player;
    json_t *items = json_object_get(body, "items");
    bool ok = people_read_subject(db, cmd, &player, err) &&
              db_list_rating_days(db, player.id, items, err);
    for (size_t i = 0; i < json_array_size(items); i++)
        present(json_array_get(items, i));
    return ok;
}

void people_answer_rating_history(struct hall *hall, struct command *cmd)
{
    (void)hall;
    people_answer(cmd, read_history, json_pack("{s:[]}", "items"));
}

static bool read_leaders(struct db *db, const struct command *cmd, json_t *body, struct error *err)
{
    json_t *items = json_object_get(body, "items");
    int64_t passed = field_integer(cmd->args, "cursor", 0);
    int64_t size = field_integer(cmd->args, "limit", DEFAULT_LEADERS);
    if (!db_list_leaders(db, field_text(cmd->args, "rule", gomoku_rule_names[GOMOKU_RENJU]),
                         GLICKO_SETTLED_DEVIATION, passed, size + 1, items, err))
        return false;
    if (json_array_remove(items, (size_t)size) == 0)
        json_object_set_new(body, "next", json_decimal(passed + size));
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = present(json_array_get(items, i));
        people_nest_player(item);
        json_object_set_new(item, "rank",
                            field_boolean(item, "provisional", true)
                                ? json_null()
                                : json_integer(passed + (json_int_t)i + 1));
    }
    return true;
}

void people_answer_leaderboard(struct hall *hall, struct command *cmd)
{
    (void)hall;
    people_answer(cmd, read_leaders, json_pack("{s:[], s:n}", "items", "next"));
}

/* `body` comes with what only the room knows, and leaves with `ratings` alone. */
static bool read_match_ratings(struct db *db, const struct command *cmd, json_t *body,
                               struct error *err)
{
    (void)cmd;
    json_t *ratings = json_object(), *changes = json_array(),
           *players = json_object_get(body, "ids");
    bool ok = db_list_rating_changes(db, field_integer(body, "room", 0), changes, err);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *change = json_array_get(changes, i);
        json_object_set_new(
            ratings, field_text(change, "player", ""),
            present(json_pack("{s:O, s:O, s:o}", "rating", json_object_get(change, "rating"),
                              "deviation", json_object_get(change, "deviation"), "change",
                              change_of(change))));
    }
    for (size_t i = 0; ok && !json_array_size(changes) && i < json_array_size(players); i++) {
        const char *player = json_string_value(json_array_get(players, i));
        struct stored_rating rating;
        ok = people_read_rating(db, player, field_text(body, "rule", ""), &rating, err);
        if (player[0] && (rating.games || field_boolean(body, "rated", false)))
            json_object_set_new(ratings, player, people_rating_to_json(&rating));
    }
    json_object_clear(body);
    json_object_set_new(body, "ratings", ratings);
    json_decref(changes);
    return ok;
}

void people_answer_match_ratings(struct room *room, struct command *cmd)
{
    const struct match *match = room->state;
    people_answer(cmd, read_match_ratings,
                  json_pack("{s:I, s:s, s:b, s:[s, s]}", "room", (json_int_t)room->number, "rule",
                            gomoku_rule_names[match->board.rule], "rated", match->is_rated, "ids",
                            match_seated_or_invited(match, 0)->id,
                            match_seated_or_invited(match, 1)->id));
}
