/* The matches between people in which it is the caller's turn, the most urgent first. */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/people/people.h"

enum { MATCHES_PER_PAGE = 100, MOST_TURNS = 100 };

struct turn_search {
    struct command *cmd;
    json_t *found;
};

static bool is_turn_of(const struct player *player, const json_t *match)
{
    const json_t *seat =
        json_object_get(json_object_get(match, "players"), field_text(match, "turn", ""));
    return text_equal(field_text(match, "opponent", NULL), opponent_names[OPPONENT_HUMAN]) &&
           text_equal(field_text(seat, "id", NULL), player->id);
}

/* Those without a deadline come last, the longest idle first. */
static int64_t urgency(const json_t *match)
{
    return field_integer(match, "due_ms", INT64_MAX / 2 + field_integer(match, "updated_ms", 0));
}

static void insert(json_t *found, const json_t *match)
{
    size_t place = json_array_size(found);
    while (place && urgency(json_array_get(found, place - 1)) > urgency(match))
        place--;
    json_array_insert_new(found, place, json_deep_copy(match));
    json_array_remove(found, MOST_TURNS);
}

static void read_page(struct turn_search *search, const char *cursor);

static void page_read(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct turn_search *search = context;
    const json_t *items = json_object_get(reply->body, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (is_turn_of(&search->cmd->actor, json_array_get(items, i)))
            insert(search->found, json_array_get(items, i));
    if (field_is_given(reply->body, "next")) {
        read_page(search, field_text(reply->body, "next", NULL));
        return;
    }
    if (reply->error)
        command_fail(search->cmd, reply->error);
    else
        command_answer(search->cmd, json_pack("{s:O}", "items", search->found));
    json_decref(search->found);
    free(search);
}

static void read_page(struct turn_search *search, const char *cursor)
{
    struct command *list =
        command_create(&gomoku_game, NULL, NULL,
                       json_pack("{s:s, s:s, s:i, s:s*}", "scope", "mine", "status", "playing",
                                 "limit", MATCHES_PER_PAGE, "cursor", cursor));
    list->actor = search->cmd->actor;
    list->reply = page_read;
    list->context = search;
    hall_list(search->cmd->hall, list);
}

void people_answer_turns(struct hall *hall, struct command *cmd)
{
    (void)hall;
    struct turn_search *search = xmalloc(sizeof *search);
    *search = (struct turn_search){cmd, json_array()};
    read_page(search, NULL);
}
