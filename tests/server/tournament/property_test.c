/* Seeded tournaments, with entries, withdrawals, corrections, lost matches and restarts. */
#include "engine/base/random.h"
#include "server/games/games.h"
#include "tests/support/rig.h"

#include <stdio.h>

enum { TOURNAMENTS = 40, MOST_PLAYERS = 9, BYE = MOST_PLAYERS, HOUR_MS = 60 * 60 * 1000 };

struct tournament_trial {
    struct rig *rig;
    struct random random;
    char id[ID_SIZE];
    bool is_swiss, is_disturbed;
    int entered;
    bool has_met[MOST_PLAYERS + 1][MOST_PLAYERS + 1];
    int half_points[MOST_PLAYERS];
};

static const char *const names[] = {"p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", NULL};

struct direct_write {
    struct store_op op;
    const char *deleted_room; /* or NULL, to make the players */
};

static bool write_directly(struct store_op *op, struct db *db, struct error *err)
{
    const char *room = ((struct direct_write *)op)->deleted_room;
    json_t *ids = json_array();
    bool ok = !room || db_delete_room_by_id(db, room, ids, err);
    json_decref(ids);
    for (int i = 0; ok && !room && i < MOST_PLAYERS; i++) {
        struct player player = {0};
        TEXT_COPY(player.id, names[i]);
        TEXT_COPY(player.name, names[i]);
        ok = db_insert_player(db, &player, 0, 0, err);
    }
    return ok;
}

static void written(struct store_op *op, const struct error *err)
{
    (void)op;
    assert_null(err);
}

static void write_store(struct rig *rig, const char *deleted_room)
{
    struct direct_write write = {{write_directly, written}, deleted_room};
    store_write(rig->hall.store, &write.op);
    rig_settle(rig);
}

static json_t *view_of(struct tournament_trial *trial)
{
    assert_int_equal(rig_query(trial->rig, "org", trial->id, "", NULL), 200);
    json_t *view = json_deep_copy(trial->rig->body);
    json_object_del(view, "now_ms");
    return view;
}

static bool is_over(struct tournament_trial *trial)
{
    rig_query(trial->rig, "org", trial->id, "", NULL);
    return text_equal(field_text(trial->rig->body, "status", ""), "over");
}

static json_t *last_round(const json_t *view)
{
    json_t *rounds = json_object_get(view, "rounds");
    return json_array_get(rounds, json_array_size(rounds) - 1);
}

static int player_in(const json_t *json, const char *field)
{
    return field_is_given(json, field) ? text_index(names, field_text(json, field, "")) : BYE;
}

static void restart(struct tournament_trial *trial)
{
    json_t *before = view_of(trial);
    rig_restart(trial->rig, 1000);
    json_t *after = view_of(trial);
    assert_true(json_equal(before, after));
    json_decref(before);
    json_decref(after);
}

static void disturb(struct tournament_trial *trial)
{
    if (!trial->is_disturbed)
        return;
    uint32_t kind = random_below(&trial->random, 16);
    const char *player = names[random_below(&trial->random, (uint32_t)trial->entered)];
    if (kind == 0)
        restart(trial);
    else if (kind <= 2)
        rig_send(trial->rig, player, trial->id, kind == 1 ? "withdraw" : "join", NULL);
    else if (kind == 3 && trial->entered < MOST_PLAYERS)
        trial->entered +=
            rig_send(trial->rig, names[trial->entered], trial->id, "join", NULL) == 200;
}

static unsigned playing_set(const json_t *view)
{
    const json_t *standings = json_object_get(view, "standings");
    unsigned set = 0;
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const json_t *row = json_array_get(standings, i);
        if (!field_is_given(row, "withdrawn"))
            set |= 1u << player_in(json_object_get(row, "player"), "id");
    }
    return set;
}

static bool can_be_paired(const struct tournament_trial *trial, unsigned set)
{
    if (!set)
        return true;
    int first = __builtin_ctz(set);
    for (int other = first + 1; other <= BYE; other++)
        if (set >> other & 1 && !trial->has_met[first][other] &&
            can_be_paired(trial, set ^ 1u << first ^ 1u << other))
            return true;
    return false;
}

static void note_meeting(struct tournament_trial *trial, int a, int b)
{
    assert_false(trial->has_met[a][b]);
    trial->has_met[a][b] = trial->has_met[b][a] = true;
}

static void play_game(struct tournament_trial *trial, const json_t *pairing)
{
    static const char *const results[] = {"white", "draw", "black"};
    const char *match = field_text(pairing, "match", "");
    int black = player_in(pairing, "black"), white = player_in(pairing, "white");
    int score = (int)random_below(&trial->random, 3);
    note_meeting(trial, black, white);
    if (score != 1)
        assert_int_equal(rig_send(trial->rig, names[score ? white : black], match, "resign", NULL),
                         200);
    if (score == 1 || random_below(&trial->random, 5) == 0) {
        score = (int)random_below(&trial->random, 3);
        assert_int_equal(
            rig_send(trial->rig, "org", trial->id, "correct",
                     json_of("{'match': '%s', 'result': '%s'}", match, results[score])),
            200);
    }
    trial->half_points[black] += score;
    trial->half_points[white] += 2 - score;
}

static void play_round(struct tournament_trial *trial, const char *command)
{
    json_t *before = view_of(trial);
    unsigned playing = playing_set(before), seated = 0;
    bool exists = __builtin_popcount(playing) >= 2 &&
                  can_be_paired(trial, playing | (unsigned)__builtin_parity(playing) << BYE);
    assert_int_equal(rig_send(trial->rig, "org", trial->id, command, NULL), 200);
    json_t *view = view_of(trial), *pairings = json_object_get(last_round(view), "pairings");
    bool is_paired = !field_boolean(view, "no_pairing", false);
    assert_int_equal(is_paired, exists || !trial->is_swiss);
    for (size_t i = 0; is_paired && i < json_array_size(pairings); i++) {
        const json_t *pairing = json_array_get(pairings, i);
        seated |= 1u << player_in(pairing, "black") | 1u << player_in(pairing, "white");
        disturb(trial);
        play_game(trial, pairing);
    }
    if (is_paired && trial->is_swiss && field_is_given(last_round(view), "bye")) {
        seated |= 1u << player_in(last_round(view), "bye");
        note_meeting(trial, player_in(last_round(view), "bye"), BYE);
    }
    assert_int_equal(seated, is_paired && trial->is_swiss ? playing : seated & playing);
    json_decref(before);
    json_decref(view);
}

static void check_ending(struct tournament_trial *trial)
{
    restart(trial);
    json_t *view = view_of(trial), *round, *item;
    size_t number, i;
    json_array_foreach (json_object_get(view, "rounds"), number, round)
        json_array_foreach (json_object_get(round, "byes"), i, item) {
            trial->half_points[player_in(item, "player")] += 2;
            if (!trial->is_swiss)
                note_meeting(trial, player_in(item, "player"), player_in(item, "absent"));
        }
    json_array_foreach (json_object_get(view, "standings"), i, item) {
        int player = player_in(json_object_get(item, "player"), "id");
        assert_int_equal(2 * field_number(item, "points", -1), trial->half_points[player]);
        for (int other = 0; !trial->is_swiss && other < trial->entered; other++)
            assert_true(other == player || trial->has_met[player][other] ||
                        field_is_given(item, "withdrawn"));
    }
    json_decref(view);
}

static void open_trial(struct tournament_trial *trial, const char *fields, int count)
{
    assert_int_equal(rig_create(trial->rig, &tournament_game, "org",
                                json_of("{'name': 'Open', 'visibility': 'public', %s}", fields),
                                trial->id),
                     201);
    while (trial->entered < count)
        assert_int_equal(rig_send(trial->rig, names[trial->entered++], trial->id, "join", NULL),
                         200);
}

static struct rig *open_rig(void)
{
    struct rig *rig = rig_open();
    write_store(rig, NULL);
    return rig;
}

TEST(nobody_meets_twice_and_a_pairing_is_found_whenever_one_exists)
{
    struct rig *rig = open_rig();
    for (int seed = 0; seed < TOURNAMENTS; seed++) {
        struct tournament_trial trial = {rig, random_from_seed((uint64_t)seed), "", seed % 3, true};
        open_trial(&trial,
                   trial.is_swiss ? "'system': 'swiss', 'rounds': 7" : "'system': 'round_robin'",
                   2 + seed % 7);
        play_round(&trial, "start");
        for (disturb(&trial); !is_over(&trial); disturb(&trial))
            play_round(&trial, "next_round");
        check_ending(&trial);
    }
    rig_close(rig);
}

static void first_match(struct tournament_trial *trial, char match[ID_SIZE])
{
    json_t *view = view_of(trial);
    text_copy(
        match, ID_SIZE,
        field_text(json_array_get(json_object_get(last_round(view), "pairings"), 0), "match", ""));
    json_decref(view);
}

TEST(a_deleted_match_is_seated_again_but_not_for_ever)
{
    struct tournament_trial trial = {open_rig()};
    char match[ID_SIZE], earlier[ID_SIZE] = "";
    open_trial(&trial, "'system': 'swiss'", 2);
    rig_send(trial.rig, "org", trial.id, "start", NULL);
    for (int seating = 0; seating < 3; seating++) {
        assert_false(is_over(&trial));
        first_match(&trial, match);
        assert_string_not_equal(match, earlier);
        assert_int_equal(rig_send(trial.rig, "p0", match, "move", json_of("{'point': 'h8'}")), 200);
        TEXT_COPY(earlier, match);
        write_store(trial.rig, match);
        rig_restart(trial.rig, 1000);
        rig_pass(trial.rig, 30000);
    }
    assert_true(is_over(&trial));
    rig_close(trial.rig);
}

TEST(a_tournament_on_a_timer_ends_with_nobody_there)
{
    struct tournament_trial trial = {open_rig()};
    char match[ID_SIZE];
    open_trial(&trial, "'system': 'swiss', 'pause_s': 60, 'terms': {'clock': null}", 4);
    rig_send(trial.rig, "org", trial.id, "start", NULL);
    first_match(&trial, match);
    rig_send(trial.rig, "p0", match, "move", json_of("{'point': 'h8'}"));
    assert_int_equal(rig_send(trial.rig, "p2", match, "move", json_of("{'point': 'h9'}")), 200);
    rig_pass(trial.rig, HOUR_MS);
    assert_false(is_over(&trial));
    rig_pass(trial.rig, INT64_C(24) * HOUR_MS);
    assert_true(is_over(&trial));
    assert_int_equal(json_array_size(json_object_get(trial.rig->body, "rounds")), 2);
    rig_close(trial.rig);
}

TEST(one_who_entered_twice_goes_on_once_and_meets_nobody_again)
{
    struct tournament_trial trial = {open_rig(), .is_swiss = true};
    open_trial(&trial, "'system': 'swiss', 'rounds': 5", 6);
    play_round(&trial, "start");
    struct command *merge =
        rig_command(trial.rig, NULL, trial.id, "replace_player",
                    json_of("{'from': 'p1', 'player': {'id': 'p0', 'name': 'p0'}}"));
    merge->from_server = true;
    hall_submit(&trial.rig->hall, merge);
    rig_settle(trial.rig);
    for (int other = 2; other < 6; other++)
        trial.has_met[0][other] = trial.has_met[other][0] |= trial.has_met[other][1];
    restart(&trial);
    while (!is_over(&trial))
        play_round(&trial, "next_round");
    rig_close(trial.rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_meets_twice_and_a_pairing_is_found_whenever_one_exists),
        cmocka_unit_test(a_deleted_match_is_seated_again_but_not_for_ever),
        cmocka_unit_test(a_tournament_on_a_timer_ends_with_nobody_there),
        cmocka_unit_test(one_who_entered_twice_goes_on_once_and_meets_nobody_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
