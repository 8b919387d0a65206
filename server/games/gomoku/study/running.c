#include "server/games/gomoku/study/running.h"

#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/match.h"

enum { MATCHES_PER_PAGE = 100 };

struct running_search {
    struct hall *hall;
    struct player asker;
    void (*visit)(void *context, const struct running_match *match);
    void (*done)(void *context, const struct error *err);
    void *context;
};

struct board_search {
    int most_stones;
    json_t *answers;
};

/* There may be many, so each is one short string: the id, the size, and two letters for each move.
 */
static void describe_board(struct room *room, void *context)
{
    const struct board_search *search = context;
    const struct match *match = room->state;
    if (match->status != MATCH_PLAYING || match->opponent != OPPONENT_HUMAN ||
        match->move_count < STONES_OF_A_UNIQUE_POSITION ||
        gomoku_count_stones(&match->board) > search->most_stones)
        return;
    char text[ID_SIZE + 2 * MATCH_MAX_MOVES], *end = mempcpy(text, room->id, ID_SIZE - 1);
    *end++ = (char)('A' + match->board.size);
    for (int i = 0; i < match->move_count; i++) {
        int code = match->moves[i] == GOMOKU_PASS ? GOMOKU_POINTS : match->moves[i];
        *end++ = (char)('0' + code / 64);
        *end++ = (char)('0' + code % 64);
    }
    json_array_append_new(search->answers, json_stringn_nocheck(text, (size_t)(end - text)));
}

void running_matches_answer(struct hall *hall, const json_t *args, json_t *answers)
{
    struct board_search search = {(int)field_integer(args, "most_stones", 0), answers};
    hall_each_room(hall, &gomoku_game, describe_board, &search);
}

static void visit_described(const struct running_search *search, const json_t *described)
{
    const char *text = json_string_value(described);
    struct running_match running = {0};
    struct gomoku_board board = {.size = text[ID_SIZE - 1] - 'A'};
    for (size_t at = ID_SIZE, move = 0; at + 1 < json_string_length(described); at += 2, move++) {
        int point = (text[at] - '0') * 64 + text[at + 1] - '0';
        if (point < GOMOKU_POINTS)
            board.stones[point] = move % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    }
    TEXT_COPY(running.id, text);
    running.stones = gomoku_stones_of(&board);
    search->visit(search->context, &running);
}

static bool is_playing_in(const struct player *player, const json_t *listed)
{
    const json_t *seats = json_object_get(listed, "players");
    return text_equal(field_text(listed, "status", NULL), "playing") &&
           text_equal(field_text(listed, "opponent", NULL), opponent_names[OPPONENT_HUMAN]) &&
           (text_equal(field_text(json_object_get(seats, "black"), "id", NULL), player->id) ||
            text_equal(field_text(json_object_get(seats, "white"), "id", NULL), player->id));
}

static void visit_listed(const struct running_search *search, const json_t *listed)
{
    struct gomoku_board board = {.size = (int)field_integer(listed, "size", 0)};
    const json_t *moves = json_object_get(listed, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        int point;
        if (gomoku_point_from_name(json_string_value(json_array_get(moves, i)), board.size,
                                   &point) &&
            point != GOMOKU_PASS)
            board.stones[point] = i % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    }
    struct running_match running = {.is_askers = true, .stones = gomoku_stones_of(&board)};
    TEXT_COPY(running.id, field_text(listed, "id", ""));
    search->visit(search->context, &running);
}

static void finish(struct running_search *search, const struct error *err)
{
    search->done(search->context, err);
    free(search);
}

static void list_own_matches(struct running_search *search, json_t *cursor);

static void visit_page(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct running_search *search = context;
    const json_t *items = json_object_get(reply->body, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (is_playing_in(&search->asker, json_array_get(items, i)))
            visit_listed(search, json_array_get(items, i));
    if (field_is_given(reply->body, "next"))
        list_own_matches(search, json_object_get(reply->body, "next"));
    else
        finish(search, reply->error);
}

/* The list also has the matches that have left memory. */
static void list_own_matches(struct running_search *search, json_t *cursor)
{
    struct command *list =
        command_create(&gomoku_game, NULL, NULL,
                       json_pack("{s:s, s:s, s:i, s:O*}", "scope", "mine", "status", "playing",
                                 "limit", MATCHES_PER_PAGE, "cursor", cursor));
    list->actor = search->asker;
    list->reply = visit_page;
    list->context = search;
    hall_list(search->hall, list);
}

static void boards_gathered(void *context, const json_t *boards, bool is_whole)
{
    struct running_search *search = context;
    struct error err;
    for (size_t i = 0; i < json_array_size(boards); i++)
        visit_described(search, json_array_get(boards, i));
    if (!is_whole) {
        error_format(&err, ERR_UNAVAILABLE, "busy",
                     "some running matches cannot be checked; try again shortly");
        finish(search, &err);
    } else if (search->asker.id[0]) {
        list_own_matches(search, NULL);
    } else {
        finish(search, NULL);
    }
}

void running_matches_find(const struct command *cmd, int most_stones,
                          void (*visit)(void *context, const struct running_match *match),
                          void (*done)(void *context, const struct error *err), void *context)
{
    struct running_search *search = xmalloc(sizeof *search);
    *search = (struct running_search){cmd->hall, cmd->actor, visit, done, context};
    if (most_stones >= STONES_OF_A_UNIQUE_POSITION)
        hall_gather(cmd->hall, "running_matches", json_pack("{s:i}", "most_stones", most_stones),
                    boards_gathered, search);
    else
        boards_gathered(search, NULL, true);
}
