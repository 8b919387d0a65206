/* Quick pairing: take the oldest open seat on the same terms, or open one. */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/decisions.h"

enum { QUEUE_CAPACITY = 1024, JOIN_ATTEMPTS = 3, RETRY_WINDOW_MS = 30000 };

struct seeker {
    struct link link;
    struct command *cmd;
    json_t *terms;
    int attempts;
};

/* Seekers are served one by one, and by one node, or two who came together would each open a seat.
 * The queue is empty whenever no request is in flight, so it keeps nothing of a hall. */
static struct {
    struct link waiting;
    size_t count;
    bool is_serving, is_advancing;
} queue = {{&queue.waiting, &queue.waiting}};

struct seat_search {
    const json_t *terms;
    struct player seeker;
    json_t *answers;
};

static void consider(struct room *room, void *context)
{
    const struct seat_search *search = context;
    const struct match *match = room->state;
    if (room->common.visibility != VISIBILITY_PUBLIC || match->status == MATCH_OVER ||
        match_has_begun(match) || match_awaits_invited(match) ||
        !json_equal(match->terms, search->terms))
        return;
    bool is_open = match->status == MATCH_WAITING;
    bool is_own = match_color_of(match, &search->seeker) != GOMOKU_EMPTY;
    /* A repeated request gets the seat that the first one took. */
    if (is_own ? is_open || hall_now_ms(room->hall) - match->offered_ms < RETRY_WINDOW_MS
               : is_open && match_is_present(room, match_color_of(match, &room->common.owner)))
        json_array_append_new(search->answers, json_pack("{s:s, s:I}", "id", room->id, "rank",
                                                         (json_int_t)(is_own ? 0 : room->number)));
}

/* Answers {id, rank} for each seat that the player could take. The lowest rank is the best. */
void match_answer_open_seats(struct hall *hall, const json_t *args, json_t *answers)
{
    struct seat_search search = {json_object_get(args, "terms"),
                                 player_from_json(json_object_get(args, "player")), answers};
    hall_each_room(hall, &gomoku_game, consider, &search);
}

static void advance(void);

static void seated(void *context, uint64_t was_join, const struct reply *reply)
{
    struct seeker *seeker = context;
    bool was_too_late = was_join && reply->error && reply->error->kind < ERR_RATE_LIMITED;
    if (was_too_late) {
        list_append(&queue.waiting, &seeker->link);
    } else {
        command_reply(seeker->cmd, reply);
        json_decref(seeker->terms);
        free(seeker);
        queue.count--;
    }
    queue.is_serving = false;
    advance();
}

/* If a node has not answered, its seats are passed over. */
static void take_seat(void *context, const json_t *seats, bool is_whole)
{
    (void)is_whole;
    struct seeker *seeker = context;
    struct hall *hall = seeker->cmd->hall;
    const json_t *best = NULL;
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (field_integer(json_array_get(seats, i), "rank", 0) <
            field_integer(best, "rank", INT64_MAX))
            best = json_array_get(seats, i);
    const char *room = field_text(best, "id", NULL);
    struct command *cmd = command_create(&gomoku_game, room, room ? "join" : NULL, NULL);
    cmd->standing = seeker->cmd->standing;
    cmd->actor = seeker->cmd->actor;
    TEXT_COPY(cmd->address, seeker->cmd->address);
    cmd->wants_view = true;
    cmd->reply = seated;
    cmd->context = seeker;
    cmd->ticket = room != NULL;
    if (room) {
        hall_submit(hall, cmd);
        return;
    }
    json_object_update(cmd->args, seeker->terms);
    json_object_update_new(cmd->args,
                           json_pack("{s:s, s:s}", "color", "random", "visibility", "public"));
    hall_create(hall, cmd);
}

static void serve(struct seeker *seeker)
{
    if (seeker->attempts++ < JOIN_ATTEMPTS)
        hall_gather(seeker->cmd->hall, "open_seats",
                    json_pack("{s:O, s:o}", "terms", seeker->terms, "player",
                              player_to_json(&seeker->cmd->actor)),
                    take_seat, seeker);
    else
        take_seat(seeker, NULL, true);
}

static void advance(void)
{
    /* A loop rather than recursion, however many are answered at once. */
    if (queue.is_advancing)
        return;
    queue.is_advancing = true;
    for (struct link *link; !queue.is_serving && (link = list_take(&queue.waiting));) {
        queue.is_serving = true;
        serve(CONTAINER_OF(link, struct seeker, link));
    }
    queue.is_advancing = false;
}

void match_answer_pairing(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (queue.count == QUEUE_CAPACITY) {
        command_refuse(cmd, ERR_UNAVAILABLE, "busy",
                       "too many are being paired; try again shortly");
        return;
    }
    struct error err;
    json_t *terms = match_terms_from_args(cmd->args, &err);
    if (!terms) {
        command_fail(cmd, &err);
        return;
    }
    struct seeker *seeker = xmalloc(sizeof *seeker);
    *seeker = (struct seeker){.cmd = cmd, .terms = terms};
    list_append(&queue.waiting, &seeker->link);
    queue.count++;
    advance();
}
