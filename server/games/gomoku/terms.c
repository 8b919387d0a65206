/* A match's terms: read from a request, and taken on by its state. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"

enum { DEFAULT_LEVEL = 3, DEFAULT_MAIN_S = 1200, DEFAULT_BYOYOMI_S = 60, DAY_S = 86400 };

const char *const opponent_names[] = {"human", "ai", "self", NULL};
const char *const foul_handling_names[] = {"block", "lose", "claim", NULL};

static json_t *pack_clock(json_int_t main_s, json_int_t byoyomi_s, json_int_t periods,
                          json_int_t increment_s)
{
    return json_pack("{s:I, s:I, s:I, s:I}", "main_s", main_s, "byoyomi_s", byoyomi_s, "periods",
                     periods, "increment_s", increment_s);
}

/* One period of so many days. The other fields may repeat that, as they do in a view's clock. */
static json_t *correspondence_clock(json_t *asked, struct error *err)
{
    json_int_t days = field_integer(asked, "days_per_move", 0);
    json_t *clock = pack_clock(0, days * DAY_S, 1, 0), *value;
    const char *name;
    json_object_set_new(clock, "days_per_move", json_integer(days));
    json_object_foreach (clock, name, value)
        if (field_integer(asked, name, json_integer_value(value)) != json_integer_value(value)) {
            (void)error_field(err, "clock", "give days_per_move or %s, not both", name);
            json_decref(clock);
            return NULL;
        }
    return clock;
}

static json_t *clock_from_args(const json_t *args, int opponent, struct error *err)
{
    json_t *clock = json_object_get(args, "clock");
    if (clock ? json_is_null(clock) : opponent == OPPONENT_AI)
        return json_null();
    if (field_is_given(clock, "days_per_move"))
        return correspondence_clock(clock, err);
    json_int_t main_s = field_integer(clock, "main_s", DEFAULT_MAIN_S);
    json_int_t increment_s = field_integer(clock, "increment_s", 0);
    json_int_t byoyomi_s = field_integer(clock, "byoyomi_s", increment_s ? 0 : DEFAULT_BYOYOMI_S);
    json_int_t periods = field_integer(clock, "periods", byoyomi_s ? 1 : 0);
    if (!main_s && !(byoyomi_s && periods)) {
        (void)(error_field(err, "clock",
                           "a clock needs main time or byo-yomi; give null for no clock") ||
               error_cause(err, "no_time"));
        return NULL;
    }
    return pack_clock(main_s, byoyomi_s, periods, increment_s);
}

static bool read_procedure(const json_t *args, const struct match *match,
                           enum gomoku_procedure *procedure, struct error *err)
{
    int size = match->board.size;
    *procedure = (enum gomoku_procedure)field_choice(
        args, "opening", gomoku_procedure_names,
        size % 2 && !match->given_moves ? GOMOKU_OPEN_CENTER : GOMOKU_OPEN_FREE);
    if (match->given_moves && *procedure != GOMOKU_OPEN_FREE)
        return error_field(err, "opening", "a position takes the place of an opening");
    return size % 2 || !gomoku_procedure_needs_center(*procedure) ||
           error_field(err, "opening", "a board of size %d has no centre; open with free or swap2",
                       size) ||
           error_cause(err, "no_center");
}

/* Puts the stones of a `position` on the empty board. They are not judged as moves are. */
static bool lay_out(const json_t *position, struct match *match, struct error *err)
{
    for (size_t i = 0; i < json_array_size(position); i++) {
        const char *name = json_string_value(json_array_get(position, i));
        int point;
        if (!gomoku_point_from_name(name, match->board.size, &point))
            return error_field(err, "position", "position[%zu] is not a point of the %dx%d board",
                               i, match->board.size, match->board.size);
        if (point == GOMOKU_PASS && i && match->moves[i - 1] == GOMOKU_PASS)
            return error_field(err, "position", "position has two passes in a row");
        if (point != GOMOKU_PASS && !gomoku_is_vacant(&match->board, point))
            return error_field(err, "position", "position has two stones on %s", name);
        if (point != GOMOKU_PASS)
            match->board.stones[point] = (uint8_t)match_next_stone(match);
        match->moves[match->move_count++] = point;
    }
    match->given_moves = match->move_count;
    return true;
}

static bool check_unfinished(const struct match *match, struct error *err)
{
    const struct gomoku_board *board = &match->board;
    bool is_over = gomoku_count_stones(board) == board->size * board->size;
    for (int i = 0; i < match->move_count; i++)
        is_over |= match->moves[i] != GOMOKU_PASS &&
                   gomoku_wins(board, match->moves[i], i % 2 ? GOMOKU_WHITE : GOMOKU_BLACK, NULL);
    return !is_over || error_field(err, "position", "the position has a five, or no free point") ||
           error_cause(err, "finished");
}

static bool check_rated(const struct match *match, int opponent, struct error *err)
{
    if (opponent != OPPONENT_HUMAN)
        return error_field(err, "rated", "only a match between two players can be rated");
    return !match->given_moves ||
           error_field(err, "rated", "a match from a position cannot be rated");
}

json_t *match_terms_from_args(const json_t *args, struct error *err)
{
    struct match match = {0};
    enum gomoku_procedure procedure;
    int opponent = field_choice(args, "opponent", opponent_names, OPPONENT_HUMAN);
    bool is_rated = field_boolean(args, "rated", false);
    if (!gomoku_board_from_json(args, &match.board, err) ||
        !lay_out(json_object_get(args, "position"), &match, err) ||
        !check_unfinished(&match, err) || !read_procedure(args, &match, &procedure, err) ||
        (is_rated && !check_rated(&match, opponent, err)))
        return NULL;
    json_t *clock = clock_from_args(args, opponent, err);
    if (!clock)
        return NULL;
    json_t *level = opponent == OPPONENT_AI
                        ? json_integer(field_integer(args, "level", DEFAULT_LEVEL))
                        : json_null();
    return json_pack(
        "{s:s, s:i, s:s, s:o, s:s, s:s, s:o, s:b, s:o*}", "rule",
        gomoku_rule_names[match.board.rule], "size", match.board.size, "opponent",
        opponent_names[opponent], "level", level, "fouls", field_text(args, "fouls", "block"),
        "opening", gomoku_procedure_names[procedure], "clock", clock, "rated", is_rated, "position",
        match.given_moves ? gomoku_points_to_json(match.moves, match.given_moves) : NULL);
}

bool match_take_terms(struct match *match, const json_t *terms)
{
    const json_t *clock = json_object_get(terms, "clock");
    struct error err;
    if (match->terms || !gomoku_board_from_json(terms, &match->board, &err) ||
        !lay_out(json_object_get(terms, "position"), match, &err))
        return false;
    match->is_rated = field_boolean(terms, "rated", false);
    match->terms = json_deep_copy(terms);
    json_object_del(match->terms, "players");
    json_object_del(match->terms, "invited");
    json_object_del(match->terms, "forbidden");
    json_object_set_new(match->terms, "rated", json_boolean(match->is_rated));
    match->opponent = (enum opponent)field_choice(terms, "opponent", opponent_names, 0);
    match->level = (int)field_integer(terms, "level", 0);
    match->fouls = (enum fouls)field_choice(terms, "fouls", foul_handling_names, 0);
    match->opening.procedure =
        (enum gomoku_procedure)field_choice(terms, "opening", gomoku_procedure_names, 0);
    match->has_clock = json_is_object(clock);
    match->is_correspondence = field_is_given(clock, "days_per_move");
    match->control = (struct gomoku_time_control){
        field_integer(clock, "main_s", 0) * 1000, field_integer(clock, "byoyomi_s", 0) * 1000,
        (int)field_integer(clock, "periods", 0), field_integer(clock, "increment_s", 0) * 1000};
    match_reset(match);
    return true;
}
