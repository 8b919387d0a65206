#include "server/games/gomoku/study/running.h"

#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/match.h"

enum { MATCHES_PER_PAGE = 100 };

struct running_search {
    struct hall *hall;
    struct player asker;
    int most_stones;
    void (*visit)(void *context, const struct running_match *match);
    void (*done)(void *context, const struct error *err);
    void *context;
};

static bool visit_loaded_room(void *value, void *context)
{
    const struct room *room = value;
    struct running_search *search = context;
    if (room->game != &gomoku_game || room->phase != ROOM_LIVE)
        return false;
    const struct match *match = room->state;
    if (match->status != MATCH_PLAYING || match->opponent != OPPONENT_HUMAN ||
        match->move_count < STONES_OF_A_UNIQUE_POSITION)
        return false;
    struct running_match running = {.stones = gomoku_stones_of(&match->board)};
    TEXT_COPY(running.id, room->id);
    running.is_askers = search->asker.id[0] && (text_equal(match->seats[0].id, search->asker.id) ||
                                                text_equal(match->seats[1].id, search->asker.id));
    if (running.stones.count <= search->most_stones)
        search->visit(search->context, &running);
    return false;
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

void running_matches_find(const struct command *cmd, int most_stones,
                          void (*visit)(void *context, const struct running_match *match),
                          void (*done)(void *context, const struct error *err), void *context)
{
    struct running_search *search = xmalloc(sizeof *search);
    *search = (struct running_search){cmd->hall, cmd->actor, most_stones, visit, done, context};
    if (most_stones >= STONES_OF_A_UNIQUE_POSITION)
        table_sweep(&cmd->hall->rooms, visit_loaded_room, search);
    if (search->asker.id[0])
        list_own_matches(search, NULL);
    else
        finish(search, NULL);
}
