/* Quick pairing: take the open seat on the same terms whose host is nearest in rating, or open one.
 */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/people/people.h"
#include "server/store/blocks.h"

#include <math.h>

enum { QUEUE_CAPACITY = 1024, JOIN_ATTEMPTS = 3, RETRY_WINDOW_MS = 30000 };

/* A host counts as one point nearer for so much waiting, so that nobody is passed over for ever. */
enum { WAIT_PER_POINT_MS = 500 };

struct seeker {
    struct store_op op;
    struct link link;
    struct command *cmd;
    json_t *terms;
    int attempts;
    json_t *seats;
    char best[ID_SIZE];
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
        json_array_append_new(search->answers,
                              json_pack("{s:s, s:s*, s:I, s:I}", "id", room->id, "host",
                                        is_own ? NULL : room->common.owner.id, "offered_ms",
                                        (json_int_t)match->offered_ms, "number",
                                        (json_int_t)room->number));
}

/* Answers {id, host, offered_ms, number} for each seat that the player could take. One of their own
 * has no `host`. */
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

static void take_seat(struct seeker *seeker, const char *room)
{
    struct hall *hall = seeker->cmd->hall;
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

/* The lower the better; infinite if either has blocked the other. */
static bool weigh_seat(struct db *db, const struct seeker *seeker, const json_t *seat, double *cost,
                       struct error *err)
{
    const char *player = seeker->cmd->actor.id, *host = field_text(seat, "host", NULL);
    const char *rule = field_text(seeker->terms, "rule", "");
    struct stored_rating own, hosts;
    bool blocks, is_blocked;
    *cost = -INFINITY;
    if (!host)
        return true;
    if (!people_read_rating(db, player, rule, &own, err) ||
        !people_read_rating(db, host, rule, &hosts, err) ||
        !db_is_blocked(db, player, host, &blocks, err) ||
        !db_is_blocked(db, host, player, &is_blocked, err))
        return false;
    int64_t waited_ms = seeker->cmd->received_at_ms - field_integer(seat, "offered_ms", 0);
    *cost = blocks || is_blocked
                ? INFINITY
                : fabs(own.rating - hosts.rating) - (double)waited_ms / WAIT_PER_POINT_MS;
    return true;
}

static bool choose_seat(struct store_op *op, struct db *db, struct error *err)
{
    struct seeker *seeker = (struct seeker *)op;
    double least = INFINITY, cost;
    int64_t oldest = 0;
    seeker->best[0] = '\0';
    for (size_t i = 0; i < json_array_size(seeker->seats); i++) {
        const json_t *seat = json_array_get(seeker->seats, i);
        int64_t number = field_integer(seat, "number", 0);
        if (!weigh_seat(db, seeker, seat, &cost, err))
            return false;
        if (cost < least || (cost == least && number < oldest)) {
            least = cost;
            oldest = number;
            TEXT_COPY(seeker->best, field_text(seat, "id", ""));
        }
    }
    return true;
}

static void seat_chosen(struct store_op *op, const struct error *err)
{
    struct seeker *seeker = (struct seeker *)op;
    json_decref(seeker->seats);
    if (err)
        seated(seeker, false, &(struct reply){.error = err});
    else
        take_seat(seeker, seeker->best[0] ? seeker->best : NULL);
}

/* If a node has not answered, its seats are passed over. */
static void seats_gathered(void *context, const json_t *seats, bool is_whole)
{
    (void)is_whole;
    struct seeker *seeker = context;
    seeker->seats = json_deep_copy(seats);
    seeker->op = (struct store_op){choose_seat, seat_chosen};
    store_read(seeker->cmd->hall->store, &seeker->op);
}

static void serve(struct seeker *seeker)
{
    if (seeker->attempts++ < JOIN_ATTEMPTS)
        hall_gather(seeker->cmd->hall, "open_seats",
                    json_pack("{s:O, s:o}", "terms", seeker->terms, "player",
                              player_to_json(&seeker->cmd->actor)),
                    seats_gathered, seeker);
    else
        take_seat(seeker, NULL);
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
    if (!terms ||
        (field_boolean(terms, "rated", false) && !match_check_ratable(&cmd->standing, &err))) {
        json_decref(terms);
        command_fail(cmd, &err);
        return;
    }
    struct seeker *seeker = xmalloc(sizeof *seeker);
    *seeker = (struct seeker){.cmd = cmd, .terms = terms};
    list_append(&queue.waiting, &seeker->link);
    queue.count++;
    advance();
}
