/* A player's profile. Ratings are public; lists and counts hold only what the visitor may see. */
#include "engine/base/text.h"
#include "server/games/gomoku/people/people.h"
#include "server/room/lists.h"
#include "server/store/blocks.h"
#include "server/store/results.h"

enum { MOST_PLAYED = 20 };

static const char *const colors[] = {"black", "white", NULL};
static const char *const outcomes[] = {"loss", "draw", "win", NULL};
static const char *const tally_fields[] = {"wins", "draws", "losses"};

static bool read_profile(struct db *db, const struct command *cmd, json_t *body, struct error *err)
{
    struct player player;
    bool may_be_rated, is_blocked;
    if (!people_read_subject(db, cmd, &player, err) ||
        !db_may_be_rated(db, player.id, &may_be_rated, err) ||
        !db_is_blocked(db, cmd->actor.id, player.id, &is_blocked, err))
        return false;
    json_object_update_new(body, player_to_json(&player));
    json_object_update_new(body, json_pack("{s:b, s:b, s:{}}", "guest", !may_be_rated, "blocked",
                                           is_blocked, "ratings"));
    for (const char *const *rule = gomoku_rule_names; *rule; rule++) {
        struct stored_rating rating;
        if (!people_read_rating(db, player.id, *rule, &rating, err))
            return false;
        json_object_set_new(json_object_get(body, "ratings"), *rule,
                            people_rating_to_json(&rating));
    }
    return true;
}

void people_answer_profile(struct hall *hall, struct command *cmd)
{
    (void)hall;
    people_answer(cmd, read_profile, json_object());
}

static bool read_filter(struct db *db, const struct command *cmd, struct result_filter *filter,
                        struct error *err)
{
    const json_t *args = cmd->args;
    const char *opponent = field_text(args, "opponent", NULL);
    struct player player;
    *filter = (struct result_filter){
        .player = cmd->room,
        .visitor = cmd->actor.id,
        .rule = field_text(args, "rule", NULL),
        .opening = field_text(args, "opening", NULL),
        .opponent = text_equal(opponent, opponent_names[OPPONENT_AI]) ? "" : opponent,
        .is_white = field_choice(args, "color", colors, -1),
        .score = field_choice(args, "result", outcomes, -1),
        .is_rated = field_is_given(args, "rated") ? field_boolean(args, "rated", false) : -1,
        .is_over = field_boolean(args, "finished", false),
        .since_ms = field_integer(args, "since_ms", 0),
        .until_ms = field_integer(args, "until_ms", INT64_MAX),
    };
    return people_read_subject(db, cmd, &player, err);
}

static json_t *empty_tallies(void)
{
    json_t *tally = json_pack("{s:i, s:i, s:i}", "wins", 0, "draws", 0, "losses", 0);
    return json_pack("{s:o, s:o}", "black", json_copy(tally), "white", tally);
}

static void add_to_tallies(json_t *tallies, const json_t *row)
{
    json_t *tally = json_object_get(tallies, colors[field_integer(row, "is_white", 0)]);
    for (size_t i = 0; i < COUNT_OF(tally_fields); i++)
        json_object_set_new(tally, tally_fields[i],
                            json_integer(field_integer(tally, tally_fields[i], 0) +
                                         field_integer(row, tally_fields[i], 0)));
}

static bool read_results(struct db *db, const struct command *cmd, json_t *body, struct error *err)
{
    struct result_filter filter;
    json_t *rows = json_array(), *openings = json_object_get(body, "openings"),
           *opponents = json_object_get(body, "opponents");
    bool ok = read_filter(db, cmd, &filter, err) && db_count_results(db, &filter, rows, err);
    filter.limit = MOST_PLAYED;
    ok = ok && db_count_results_by_opponent(db, &filter, opponents, err);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *opening = field_text(row, "opening", "");
        if (!json_object_get(openings, opening))
            json_object_set_new(openings, opening, empty_tallies());
        add_to_tallies(json_object_get(openings, opening), row);
        add_to_tallies(json_object_get(body, "colors"), row);
    }
    for (size_t i = 0; i < json_array_size(opponents); i++)
        people_nest_player(json_array_get(opponents, i));
    json_decref(rows);
    return ok;
}

void people_answer_results(struct hall *hall, struct command *cmd)
{
    (void)hall;
    people_answer(
        cmd, read_results,
        json_pack("{s:o, s:{}, s:[]}", "colors", empty_tallies(), "openings", "opponents"));
}

static bool read_matches(struct db *db, const struct command *cmd, int64_t before, int64_t limit,
                         json_t *rows, struct error *err)
{
    struct result_filter filter;
    if (!read_filter(db, cmd, &filter, err))
        return false;
    filter.before = before;
    filter.limit = limit;
    bool ok = db_list_results(db, &filter, rows, err);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        people_show_change(json_array_get(rows, i));
        /* For a summary of format 1, which does not say. */
        json_object_set_new(json_array_get(rows, i), "rated", json_false());
    }
    return ok;
}

void people_answer_matches(struct hall *hall, struct command *cmd)
{
    hall_answer_page(hall, cmd, read_matches);
}
