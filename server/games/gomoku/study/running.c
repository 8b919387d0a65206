#include "server/games/gomoku/study/running.h"

#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/match.h"

enum { MATCHES_PER_PAGE = 100 };

struct running_search {
    struct task task;
    struct hall *hall;
    struct player asker;
    json_t *boards; /* a string from each node that has any */
    void (*visit)(void *context, const struct running_match *match);
    void (*done)(void *context, const struct error *err);
    void *context;
};

struct board_search {
    int most_stones;
    struct buffer text;
};

bool running_match_is_guarded(const struct match *match)
{
    return match->status == MATCH_PLAYING && match->opponent == OPPONENT_HUMAN &&
           match->move_count >= STONES_OF_A_UNIQUE_POSITION;
}

/* There may be thousands, so each is one word: the id, the size, and two letters for each move. */
static void describe_board(struct room *room, void *context)
{
    struct board_search *search = context;
    const struct match *match = room->state;
    if (!running_match_is_guarded(match) ||
        gomoku_count_stones(&match->board) > search->most_stones)
        return;
    char text[ID_SIZE + 2 * MATCH_MAX_MOVES + 1], *end = mempcpy(text, room->id, ID_SIZE - 1);
    *end++ = (char)('A' + match->board.size);
    for (int i = 0; i < match->move_count; i++) {
        int code = match->moves[i] == GOMOKU_PASS ? GOMOKU_POINTS : match->moves[i];
        *end++ = (char)('0' + code / 64);
        *end++ = (char)('0' + code % 64);
    }
    *end++ = ' ';
    buffer_append(&search->text, text, (size_t)(end - text));
}

void running_matches_answer(struct hall *hall, const json_t *args, json_t *answers)
{
    struct board_search search = {(int)field_integer(args, "most_stones", 0)};
    hall_each_room(hall, &gomoku_game, describe_board, &search);
    if (search.text.size)
        json_array_append_new(answers, json_stringn_nocheck(search.text.data, search.text.size));
    buffer_free(&search.text);
}

static void visit_described(const struct running_search *search, const char *text, size_t size)
{
    struct running_match running = {0};
    struct gomoku_board board = {.size = text[ID_SIZE - 1] - 'A'};
    for (size_t at = ID_SIZE, move = 0; at + 1 < size; at += 2, move++) {
        int point = (text[at] - '0') * 64 + text[at + 1] - '0';
        if (point < GOMOKU_POINTS)
            board.stones[point] = move % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    }
    memcpy(running.id, text, ID_SIZE - 1);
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
    json_decref(search->boards);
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

static void visit_own_matches(struct running_search *search)
{
    if (search->asker.id[0])
        list_own_matches(search, NULL);
    else
        finish(search, NULL);
}

static void fail_as_busy(struct running_search *search)
{
    struct error err;
    error_format(&err, ERR_UNAVAILABLE, "busy",
                 "some running matches cannot be checked; try again shortly");
    finish(search, &err);
}

static void visit_boards(struct task *task)
{
    const struct running_search *search = CONTAINER_OF(task, struct running_search, task);
    for (size_t i = 0; i < json_array_size(search->boards); i++) {
        const char *text = json_string_value(json_array_get(search->boards, i));
        for (const char *end; (end = strchr(text, ' ')); text = end + 1)
            visit_described(search, text, (size_t)(end - text));
    }
}

static void boards_visited(struct task *task)
{
    struct running_search *search = CONTAINER_OF(task, struct running_search, task);
    if (task_is_cancelled(task))
        fail_as_busy(search);
    else
        visit_own_matches(search);
}

static void boards_gathered(void *context, const json_t *boards, bool is_whole)
{
    struct running_search *search = context;
    struct error err;
    if (is_whole && !json_array_size(boards)) {
        visit_own_matches(search);
    } else if (is_whole && pool_has_room(search->hall->search, &err)) {
        search->boards = json_copy((json_t *)boards);
        pool_submit(search->hall->search, &search->task);
    } else {
        fail_as_busy(search);
    }
}

void running_matches_find(const struct command *cmd, int most_stones,
                          void (*visit)(void *context, const struct running_match *match),
                          void (*done)(void *context, const struct error *err), void *context)
{
    struct running_search *search = xmalloc(sizeof *search);
    *search = (struct running_search){
        {visit_boards, boards_visited, TASK_INTERACTIVE},
        cmd->hall,
        cmd->actor,
        .visit = visit,
        done,
        context,
    };
    TEXT_COPY(search->task.caller, command_caller(cmd));
    if (most_stones >= STONES_OF_A_UNIQUE_POSITION)
        hall_gather(cmd->hall, "running_matches", json_pack("{s:i}", "most_stones", most_stones),
                    boards_gathered, search);
    else
        visit_own_matches(search);
}
