#include "server/room/queries.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/room/lifecycle.h"

#include <inttypes.h>
#include <stdio.h>

enum { EVENTS_PER_PAGE = 1000, PAGE_BYTES = 1 << 20 };

static void answer_view(struct room *room, struct command *cmd)
{
    json_t *view = room_view(room, &cmd->actor, &cmd->standing);
    int status = cmd->repeated_status ? cmd->repeated_status : 200;
    command_reply(cmd, &(struct reply){.status = status, .seq = room->seq, .body = view});
    json_decref(view);
}

struct poll {
    struct store_op op;
    struct waiter waiter;
    struct timer timer;
    struct room *room; /* only while waiting */
    struct command *cmd;
    int64_t number, after, last, head;
    struct buffer page;
};

static bool refuse_trimmed(int64_t first_seq, struct error *err)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, first_seq);
    error_format(err, ERR_GONE, "events_trimmed",
                 "events before %s are no longer kept; get the view, and go on from its seq", text);
    error_add_fact(err, "first_seq", text);
    return false;
}

/* The whole answer is made here, since one event may be large. */
static bool read_events(struct store_op *op, struct db *db, struct error *err)
{
    struct poll *poll = (struct poll *)op;
    struct events events = {0};
    bool ok =
        db_read_public_events(db, poll->number, poll->after, poll->last, PAGE_BYTES, &events, err);
    if (ok && events.count && events.items[0].seq != poll->after + 1)
        ok = refuse_trimmed(events.items[0].seq, err);
    buffer_append_text(&poll->page, "{\"events\":[");
    for (size_t i = 0; ok && i < events.count; i++) {
        struct message *message = event_to_message(&events.items[i], NULL);
        buffer_append(&poll->page, ",", i > 0);
        buffer_append(&poll->page, message->bytes, message->size);
        message_release(message);
    }
    buffer_printf(&poll->page, "],\"seq\":%" PRId64 "}", poll->head);
    events_free(&events);
    return ok;
}

static void finish_poll(struct store_op *op, const struct error *err)
{
    struct poll *poll = (struct poll *)op;
    if (err)
        command_fail(poll->cmd, err);
    else
        command_answer_file(poll->cmd, &poll->page, "application/json", NULL);
    buffer_free(&poll->page);
    free(poll);
}

static void resume_poll(struct waiter *waiter, struct room *room, const struct error *err)
{
    struct poll *poll = CONTAINER_OF(waiter, struct poll, waiter);
    struct error refusal;
    timer_stop(poll->cmd->hall->loop, &poll->timer);
    poll->cmd->interrupt = NULL;
    if (err || !access_may_watch(&room->common, &poll->cmd->actor, &refusal) ||
        (poll->after < room->trimmed_seq && !refuse_trimmed(room->trimmed_seq + 1, &refusal))) {
        finish_poll(&poll->op, err ? err : &refusal);
        return;
    }
    audience_note_request(room, &poll->cmd->actor);
    poll->number = room->number;
    poll->head = room->seq;
    poll->last =
        room->seq - poll->after > EVENTS_PER_PAGE ? poll->after + EVENTS_PER_PAGE : room->seq;
    store_read(room->hall->store, &poll->op);
}

static void poll_timed_out(void *context)
{
    struct poll *poll = context;
    list_remove(&poll->waiter.link);
    resume_poll(&poll->waiter, poll->room, NULL);
}

static void interrupt_poll(struct command *cmd)
{
    struct poll *poll = cmd->prepared;
    timer_start(cmd->hall->loop, &poll->timer, 0, poll_timed_out, poll);
}

static void answer_events(struct room *room, struct command *cmd)
{
    struct poll *poll = cmd->prepared = xmalloc(sizeof *poll);
    *poll = (struct poll){.op = {read_events, finish_poll},
                          .waiter.resume = resume_poll,
                          .room = room,
                          .cmd = cmd,
                          .after = field_integer(cmd->args, "after", room->trimmed_seq)};
    double wait_s = MIN_OF(field_number(cmd->args, "wait", 0), (double)LONGEST_POLL_S);
    if (wait_s > 0 && poll->after >= room->seq && !cmd->revocation) {
        cmd->interrupt = interrupt_poll;
        list_append(&room->audience.pollers, &poll->waiter.link);
        timer_start(room->hall->loop, &poll->timer, cmd->received_at_ms + (int64_t)(wait_s * 1000),
                    poll_timed_out, poll);
    } else {
        resume_poll(&poll->waiter, room, NULL);
    }
}

const struct query_spec common_queries[] = {
    {"", NULL, answer_view},
    {"events", api_read_room_events, answer_events},
    {0},
};

const struct query_spec *query_find(const struct game *game, const char *name)
{
    const struct query_spec *const tables[] = {game->queries, common_queries};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct query_spec *spec = tables[i]; spec && spec->name; spec++)
            if (text_equal(spec->name, name))
                return spec;
    return NULL;
}

void room_query(struct room *room, struct command *cmd)
{
    const struct query_spec *spec = query_find(room->game, cmd->name);
    struct error refusal;
    if (!spec || (spec->is_internal && !cmd->from_server) ||
        (cmd->game && cmd->game != room->game)) {
        command_refuse(cmd, ERR_NOT_FOUND, "not_found", "there is no such room or query");
    } else if (((!cmd->from_server || (spec->is_internal && !spec->judges_access)) &&
                !access_may_watch(&room->common, &cmd->actor, &refusal)) ||
               !fields_check(cmd->args, spec->fields, NULL, &refusal)) {
        command_fail(cmd, &refusal);
    } else {
        /* An internal query is asked by the server, but with its player's rights alone. */
        cmd->from_server &= !spec->is_internal;
        audience_note_request(room, &cmd->actor);
        spec->answer(room, cmd);
    }
}
