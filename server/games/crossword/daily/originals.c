#include "server/games/crossword/daily/originals.h"

#include "engine/base/text.h"
#include "engine/crossword/words/bank.h"
#include "server/games/crossword/daily/days.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/games.h"

#include <stdio.h>

/* The first look waits, so that a server that has just started gives its time to those who are
 * coming back. A day is looked for ten hours before the first time zone reaches it. */
enum { FIRST_LOOK_MS = 5 * 60 * 1000, LOOK_EVERY_MS = 60 * 60 * 1000 };

struct original_wait {
    struct link link;
    struct original_request request;
    char caller[CALLER_SIZE]; /* in whose turn it is made; empty if it is urgent */
};

/* Both are empty whenever no request is in flight. Across nodes, the original's alias decides. */
static struct link making = {&making, &making}, waiting = {&waiting, &waiting};

static struct original_wait *wait_at(struct link *link)
{
    return CONTAINER_OF(link, struct original_wait, link);
}

static bool want_same_day(const struct original_wait *one, const struct original_wait *other)
{
    return one->request.day == other->request.day &&
           text_equal(one->request.language, other->request.language);
}

static void end_wait(struct original_wait *wait, const char *room, const struct error *err)
{
    if (wait->request.found)
        wait->request.found(wait->request.context, room, err);
    free(wait);
}

static void start_waiting(void);

static void original_made(void *maker, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct original_wait *first = maker;
    struct link served;
    list_init(&served);
    list_remove(&first->link);
    list_append(&served, &first->link);
    LIST_EACH (at, &waiting) {
        if (want_same_day(first, wait_at(at))) {
            list_remove(at);
            list_append(&served, at);
        }
    }
    for (struct link *link; (link = list_take(&served));)
        end_wait(wait_at(link), field_text(reply->body, "id", NULL), reply->error);
    start_waiting();
}

static void make_original(struct original_wait *wait)
{
    const struct original_request *request = &wait->request;
    struct command *cmd =
        command_create(&crossword_game, NULL, NULL,
                       json_pack("{s:i, s:i, s:o, s:s, s:i, s:s, s:s}", "length", DAILY_LENGTH,
                                 "width", DAILY_WIDTH, "day", day_to_json(request->day), "seed",
                                 request->hall->site_secret, "seconds", JOB_MAX_SECONDS, "language",
                                 request->language, "visibility", "private"));
    snprintf(cmd->alias, sizeof cmd->alias, "daily-%s-%s", field_text(cmd->args, "day", ""),
             request->language);
    TEXT_COPY(cmd->address, wait->caller);
    cmd->from_server = cmd->wants_view = true;
    cmd->reply = original_made;
    cmd->context = wait;
    list_append(&making, &wait->link);
    hall_create(request->hall, cmd);
}

static bool may_start(const struct original_wait *wait)
{
    LIST_EACH (at, &making)
        if (want_same_day(wait, wait_at(at)) ||
            (wait->caller[0] && text_equal(wait->caller, wait_at(at)->caller)))
            return false;
    return true;
}

static struct original_wait *take_next(void)
{
    LIST_EACH (at, &waiting) {
        if (may_start(wait_at(at))) {
            list_remove(at);
            return wait_at(at);
        }
    }
    return NULL;
}

static void start_waiting(void)
{
    struct error gone;
    error_format(&gone, ERR_CONFLICT, "cancelled", "the job was cancelled");
    for (struct original_wait *wait; (wait = take_next());) {
        const struct command *asker = wait->request.asker;
        if (asker && asker->has_hung_up && asker->has_hung_up(asker->context, asker->ticket))
            end_wait(wait, NULL, &gone);
        else
            make_original(wait);
    }
}

void original_find(struct original_request request)
{
    struct original_wait *wait = xcalloc(1, sizeof *wait);
    wait->request = request;
    if (!request.asker)
        TEXT_COPY(wait->caller, "the dailies");
    else if (request.day < day_at(request.asker->received_at_ms) - 1)
        TEXT_COPY(wait->caller, command_caller(request.asker));
    list_append(&waiting, &wait->link);
    start_waiting();
}

static struct timer look_timer;

static void look_ahead(void *context)
{
    struct hall *hall = context;
    if (hall->stopping)
        return;
    int64_t now_ms = hall_now_ms(hall), today = day_at(now_ms);
    timer_start(hall->loop, &look_timer, now_ms + LOOK_EVERY_MS, look_ahead, hall);
    for (int64_t day = today - 1; day <= today + 1; day++)
        for (const char *const *language = crossword_language_names; *language; language++)
            original_find((struct original_request){hall, day, *language});
}

void originals_start(struct hall *hall)
{
    look_timer = (struct timer){0};
    timer_start(hall->loop, &look_timer, hall_now_ms(hall) + FIRST_LOOK_MS, look_ahead, hall);
}
